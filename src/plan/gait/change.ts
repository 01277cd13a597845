// From one part to the next. A change begins and ends in mid-stance, with the rope overhead.
import { smoothStep } from '../../math/fade.js';
import { clamp, TURN } from '../../math/numbers.js';
import { findRoot } from '../../math/search.js';
import { AXES, mirrorPoint, type ScalarSample } from '../../math/trajectory.js';
import { UniformSpline } from '../../math/uniform-spline.js';
import { type MotionSample, motionSample } from '../../model/arms.js';
import type { SteadyMotion } from '../arms/motion/loop.js';
import { LOOP_GUESS } from '../arms/tuning.js';
import { CHANGE } from './tuning.js';

/** A quantity whose rate goes smoothly from one value to another. It is 0 at t = 0, and goes on evenly at either end. */
export class Ramp {
  constructor(
    private readonly from: number,
    private readonly to: number,
    private readonly duration: number,
  ) {}

  at(t: number): Omit<ScalarSample, 't'> {
    const { from, to, duration } = this;
    const u = clamp(t / duration, 0, 1);
    const gained = duration * u ** 4 * (2.5 - 3 * u + u * u) + Math.max(0, t - duration);
    return {
      value: from * t + (to - from) * gained,
      rate: from + (to - from) * smoothStep(u),
      acceleration: ((to - from) * 30 * (u * (1 - u)) ** 2) / duration,
    };
  }

  /** For rates above 0, and a value that is not below it. */
  timeOf(value: number): number {
    return value <= 0 ? 0 : findRoot((t) => this.at(t).value - value, 0, (2 * value) / Math.min(this.from, this.to));
  }
}

/** A detour widens the hands' circle, and moves it along x, y and z. */
export const DETOUR_SIZE = 4;

// In seconds, for the differences that give the hands' velocity and acceleration.
const STEP = 1e-4;

/** The hands go over from one loop to another while the rope changes its pace. Its times count from its own start. */
export class Change {
  readonly duration: number;
  /** The rope's turns so far. */
  readonly turns: Ramp;
  private readonly loops: readonly SteadyMotion[];
  private readonly count: number;
  private readonly detour: UniformSpline;
  private readonly steady = motionSample();

  constructor(from: SteadyMotion, to: SteadyMotion, turns: number, detour: readonly number[] = []) {
    const [first, last] = [from, to].map(({ jump }) => 1 / jump.turnTime);
    this.duration = (2 * turns) / (first + last);
    this.turns = new Ramp(first, last, this.duration);
    this.loops = [from, to];
    this.count = turns;
    const still = Array(3 * DETOUR_SIZE).fill(0);
    this.detour = new UniformSpline(DETOUR_SIZE, [...still, ...detour, ...still], this.duration);
  }

  fillHands(sample: MotionSample, t: number): void {
    const [before, now, after] = [t - STEP, t, t + STEP].map((time) => this.handAt(time));
    const { position, velocity, acceleration } = sample.left;
    for (const [i, axis] of AXES.entries()) {
      position[axis] = now[i];
      velocity[axis] = (after[i] - before[i]) / (2 * STEP);
      acceleration[axis] = (after[i] - 2 * now[i] + before[i]) / STEP ** 2;
    }
    mirrorPoint(sample.left, sample.right);
    sample.handDistance = 2 * position.y;
    sample.ropeAngle = 0;
  }

  /** The share that the second loop has of where the hands circle. That of several turns suits only their high jump, so it comes, or goes, in the two turns about its edge. */
  private placeShareAt(t: number, turns: number): number {
    const [before, after] = this.loops.map(({ jump }) => jump.passTimes.length);
    if (before === after) return smoothStep(t / this.duration);
    return smoothStep((turns - (after === 1 ? before - 1 : Math.max(0, this.count - after - 1))) / 2);
  }

  private handAt(t: number): number[] {
    const { steady } = this;
    const { value: turns, rate, acceleration } = this.turns.at(t);
    const shares = [smoothStep(t / this.duration), this.placeShareAt(t, turns)];
    this.detour.fill({ t });
    const [widening, ...hand] = this.detour.values.subarray(0, DETOUR_SIZE);
    for (const [i, motion] of this.loops.entries()) {
      const { jump, loop } = motion;
      const [ofShape, ofPlace] = shares.map((share) => (i === 0 ? 1 - share : share));
      steady.t = jump.passTimes[0] + (turns - i * this.count - 0.5) * jump.turnTime;
      motion.fillHands(steady, ofPlace);
      // A larger circle gives the rope the energy of its new pace at the same lag, so it stays in step with the jumps.
      const growth = (CHANGE.ropeLever * loop.centreZ * acceleration) / (TURN * rate ** 2 * Math.sin(LOOP_GUESS.lag));
      const size = ofShape * (1 + (growth + widening) / loop.radius);
      const { x, y, z } = steady.left.position;
      hand[0] += ofPlace * loop.centreX + size * (x - loop.centreX);
      hand[1] += ofPlace * y;
      hand[2] += ofPlace * loop.centreZ + size * (z - loop.centreZ);
    }
    return hand;
  }
}
