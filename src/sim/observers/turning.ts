import { TURN, unwrap } from '../../math/numbers.js';
import { UNSET } from '../../math/trajectory.js';
import { type MotionSample, STAGES } from '../../model/arms.js';
import { senseOf } from '../../model/scenario.js';
import { STILL } from '../hands.js';
import { Field, Reading } from '../kernel/layout.js';
import type { Stepper } from '../kernel/stepper.js';

export interface Lock {
  locked: boolean;
  /** Since when the rope has kept the same lag behind the hands. */
  t?: number;
  /** Behind the hands, in turns, averaged over the last jump's turns. */
  lag?: number;
  /** The rope's slowest and fastest turning in its last turn, as shares of the mean. */
  speed?: { least: number; most: number };
}

// A rope is locked on when its lag has stayed within this many turns, for this many turns.
const LAG_TOLERANCE = 0.02;
const LOCK_TURNS = 3;
// Falling back this far is a stall, and so is making no headway for this long, in seconds.
const STALL_ANGLE = TURN / 4;
const STALL_WAIT = 2;
const MOST_LISTED = 1000;

/** Follows the angle of the rope's middle about the hands: its turns, its passes, its lock on the hands, and stalls. */
export class Turning {
  /** As the stepper gives it, at the last reading. */
  angle = 0;
  readonly startAngle: number;
  /** +1 for the usual way round, and −1 for backwards. */
  readonly direction: number;
  /** The furthest that the rope has turned, in its direction. */
  furthest = 0;
  /** How far the hands have moved up and down, in metres. Hands that circle must. */
  handTravel = 0;
  stallCount = 0;
  /** The first so many times at which the rope passed straight down, and at which it stalled. */
  readonly passes: number[] = [];
  readonly stalls: number[] = [];

  private readonly stepper: Stepper;
  /** Of the last reading. */
  private t = UNSET;
  private isTurning: boolean;
  private turnStartedTurning: boolean;
  /** The furthest angle since the rope was last turning, and when it last made a quarter turn. */
  private peak = 0;
  /** When the rope was furthest round: the time of a stall, if this proves to be one. */
  peakTime = 0;
  private milestone = 0;
  private milestoneTime = 0;
  /** The least angle since the rope stopped turning. */
  private trough = Infinity;
  private heading = 0;
  private readonly turnStart: { t: number; angle: number; heading: number };
  private lagIntegral = 0;
  /** Those of the latest turns, as many as a jump has: its turns need not be alike. */
  private readonly lags: Float64Array;
  private closed = 0;
  private slowest = Infinity;
  private fastest = -Infinity;
  private readonly steady = { lag: UNSET, t: 0, turns: 0 };
  private readonly lastTurn = { least: UNSET, most: UNSET, lag: UNSET };

  /** `spin` is the sign of the rope's turning at the start: 0 at rest. */
  constructor(stepper: Stepper, spin: number, { left, right, ropeAngle }: MotionSample) {
    const { routine, jump } = stepper.rig.scenario;
    this.lags = new Float64Array((routine?.at(-1) ?? jump).turns);
    this.stepper = stepper;
    this.direction = spin || senseOf(stepper.rig.scenario.rope);
    this.isTurning = this.turnStartedTurning = spin !== 0;
    stepper.set(Field.isUnderway, Math.abs(spin));
    stepper.countAngleFrom(ropeAngle);
    this.t = stepper.t;
    this.angle = stepper.angle;
    const [vx, vz] = [left.velocity.x + right.velocity.x, left.velocity.z + right.velocity.z];
    if (Math.hypot(vx, vz) >= 2 * STILL) this.heading = Math.atan2(this.direction * vz, -this.direction * vx);
    this.startAngle = this.angle;
    this.peak = this.milestone = this.direction * this.angle;
    this.milestoneTime = this.peakTime = stepper.t;
    this.turnStart = { t: stepper.t, angle: this.angle, heading: this.heading };
  }

  /** False for a rope that starts at rest, until it first rises level with the hands. */
  get underway(): boolean {
    return this.stepper.get(Field.isUnderway) > 0;
  }

  /** The whole turns in its angle. */
  get laps(): number {
    return Math.floor((this.direction * this.angle) / TURN);
  }

  get turns(): number {
    // A hundredth of a turn short, at the end of a run, is the step's error and not a missing turn.
    return Math.floor(this.furthest / TURN + 0.01);
  }

  lock(): Lock {
    const locked = this.isTurning && this.steady.turns >= LOCK_TURNS;
    const { lag, least, most } = this.lastTurn;
    return {
      locked,
      t: locked ? this.steady.t : undefined,
      lag: Number.isNaN(lag) ? undefined : lag,
      speed: Number.isNaN(least) ? undefined : { least, most },
    };
  }

  /** The reading is the numbers from `at`. */
  observe(readings: Float64Array, at: number): void {
    const { direction } = this;
    const t = readings[at + Reading.t];
    const elapsed = t - this.t;
    const before = direction * this.angle;
    const lagBefore = this.heading - this.angle;
    this.readAngles(readings, at);
    const angle = direction * this.angle;
    const bottom = TURN * Math.floor(angle / TURN);
    if (this.isTurning && before < bottom && this.peak < bottom && this.passes.length < MOST_LISTED) {
      this.passes.push(t - (elapsed * (angle - bottom)) / (angle - before));
    }
    if (STAGES[readings[at + Reading.stage] | 0] === 'stop') return;
    this.furthest = Math.max(this.furthest, angle - direction * this.startAngle);

    this.handTravel += (Math.abs(readings[at + Reading.handVz]) * elapsed) / 2;
    const rate = (angle - before) / elapsed;
    if (rate < this.slowest) this.slowest = rate;
    if (rate > this.fastest) this.fastest = rate;
    this.lagIntegral += ((lagBefore + this.heading - this.angle) * elapsed) / 2;
    if (angle - direction * this.turnStart.angle >= TURN) this.closeTurn();

    if (angle > this.peak) this.peak = angle;
    if (angle > this.milestone + TURN / 4) {
      this.milestone = angle;
      this.milestoneTime = t;
    }
    if (!this.isTurning) {
      // It is turning again once it has come over the top and down to the level of the hands.
      if (Math.floor(angle / TURN - 0.75) > Math.floor(before / TURN - 0.75) && angle > this.trough + TURN / 2)
        this.resume();
      this.trough = Math.min(this.trough, angle);
    } else if (angle < this.peak - STALL_ANGLE || t > this.milestoneTime + STALL_WAIT) {
      this.isTurning = false;
      this.trough = angle;
      this.steady.turns = 0;
      if (this.stallCount++ < MOST_LISTED) this.stalls.push(this.peakTime);
    } else if (angle === this.peak) {
      this.peakTime = t;
    }
  }

  private resume(): void {
    this.isTurning = true;
    this.peak = this.milestone = this.direction * this.angle;
    this.milestoneTime = this.peakTime = this.t;
  }

  private readAngles(readings: Float64Array, at: number): void {
    this.t = readings[at + Reading.t];
    this.angle =
      Math.atan2(readings[at + Reading.behind], readings[at + Reading.below]) + TURN * readings[at + Reading.laps];
    const vx = this.direction * readings[at + Reading.handVx];
    const vz = this.direction * readings[at + Reading.handVz];
    if (vx * vx + vz * vz < 4 * STILL * STILL) return;
    this.heading = unwrap(Math.atan2(vz, -vx), this.heading);
  }

  private closeTurn(): void {
    const { t, turnStart, steady, lastTurn } = this;
    const duration = t - turnStart.t;
    const mean = Math.abs(this.angle - turnStart.angle) / duration;
    const { lags } = this;
    lags[this.closed++ % lags.length] = (this.direction * this.lagIntegral) / duration / TURN;
    let lag = 0;
    for (let i = 0; i < lags.length; i++) lag += lags[i] / Math.min(this.closed, lags.length);
    const circled = this.direction * (this.heading - turnStart.heading) > TURN / 2;
    if (circled && this.turnStartedTurning && Math.abs(lag - steady.lag) < LAG_TOLERANCE) steady.turns++;
    else {
      steady.lag = lag;
      steady.t = this.turnStartedTurning ? turnStart.t : t;
      steady.turns = circled && this.turnStartedTurning ? 1 : 0;
    }
    lastTurn.lag = circled ? lag - Math.round(lag) : UNSET;
    lastTurn.least = this.slowest / mean;
    lastTurn.most = this.fastest / mean;
    this.turnStartedTurning = this.isTurning;
    turnStart.t = t;
    turnStart.angle = this.angle;
    turnStart.heading = this.heading;
    this.lagIntegral = 0;
    this.slowest = Infinity;
    this.fastest = -Infinity;
  }
}
