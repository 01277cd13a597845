import { type Finding, inTimeOrder } from '../findings/finding.js';
import type { Clearance } from '../geometry/scanner.js';
import { InputError } from '../math/errors.js';
import { TURN } from '../math/numbers.js';
import type { Vector } from '../math/trajectory.js';
import type { MotionSample } from '../model/arms.js';
import { posesOf } from '../model/body.js';
import type { TimingWindow } from '../model/clearance.js';
import type { RopeSource } from '../model/rope-source.js';
import { withRope } from '../model/scenario.js';
import { type Summary, summaryOf } from '../model/verdict.js';
import type { Capture } from './capture.js';
import { RopeBatch, spacingInTurns } from './kernel/batch.js';
import type { RopeState } from './kernel/chain.js';
import { actualSample } from './kernel/hand-error.js';
import { Field, Task } from './kernel/layout.js';
import { precisionFor, type Rig, type Stepper } from './kernel/stepper.js';
import { Incidents, type Trip } from './observers/incidents.js';
import { type EnergyBalance, type HandLoad, Loads } from './observers/loads.js';
import { type Lock, Turning } from './observers/turning.js';

export interface SimulationSummary extends Summary {
  rope: { length: number; links: number; source: RopeSource };
  /** From the body, which the rope may not touch. It may brush the floor. */
  clearance: Clearance;
  timingWindow: TimingWindow;
  turns: number;
  lock: Lock;
  stalls: number[];
  trips: Trip[];
  floorStrikes: number;
  slack: { seconds: number; first?: number };
  leastTension: number;
  hands: { left: HandLoad; right: HandLoad };
  energy: EnergyBalance;
  diverged: boolean;
  duration: number;
  longestStep: number;
  steps: number;
  computeSeconds: number;
  /** For hands from a file. */
  capture?: Capture;
}

/** One instant of a simulation. */
export interface SimulationFrame extends RopeState {
  tensions: Float64Array;
  /** Hands and body, with the simulated rope's angle. */
  motion: MotionSample;
  /** Twelve numbers for each of the result's shapes: its centre, then three half-axes. */
  poses: Float64Array;
  /** Of the rope on each hand. */
  forces: { left: Vector; right: Vector };
  /** Those forces, summed since the start. */
  impulses: { left: Vector; right: Vector };
  /** That each hand puts into the rope. */
  powers: { left: number; right: number };
}

// A rope whose middle moves slower than this, in m/s, is at rest.
const RESTING_SPEED = 0.3;

/** The sign of the rope's turning about the hands. */
function spinOf({ positions: x, velocities: v }: RopeState): number {
  const last = x.length - 3;
  const i = 3 * Math.floor(last / 6);
  const [forward, up] = [0, 2].map((axis) => x[i + axis] - (x[axis] + x[last + axis]) / 2);
  const speed = (up * v[i] - forward * v[i + 2]) / Math.hypot(forward, up);
  return Math.abs(speed) > RESTING_SPEED ? Math.sign(speed) : 0;
}

/** A rope being stepped, and all that is measured on the way. Its memory does not grow with time. */
export class Simulation {
  readonly rig: Rig;
  readonly stepper: Stepper;
  readonly turning: Turning;
  readonly incidents: Incidents;
  readonly loads: Loads;
  readonly start: RopeState;
  private readonly batch: RopeBatch;
  private computeSeconds = 0;
  /** The first stall, as things stood when it was seen. */
  private stall?: Finding;

  /** Alone, it is stepped in double precision. `place` is for `SimulationBatch`. */
  constructor(rig: Rig, start: RopeState, place?: { batch: RopeBatch; index: number }) {
    this.rig = rig;
    this.start = start;
    this.batch =
      place?.batch ??
      new RopeBatch([rig], [start], { task: Task.report, precision: 'double', onReadings: () => this.takeReadings() });
    this.stepper = this.batch.ropes[place?.index ?? 0];
    this.turning = new Turning(this.stepper, spinOf(start), actualSample(rig, start.t));
    this.incidents = new Incidents(this.stepper);
    this.loads = new Loads(this.stepper);
  }

  /** Steps this rope up to a time. False if it diverged, or was dropped, before that. */
  advanceTo(t: number): boolean {
    const began = performance.now();
    this.stepper.set(Field.until, t);
    this.batch.advance();
    this.computeSeconds += (performance.now() - began) / 1000;
    return !this.stepper.isStopped;
  }

  /** Catches up with what the kernel has seen. */
  takeReadings(): void {
    this.stepper.takeReadings(this.observe);
    if (this.turning.stallCount > 0) this.stall ??= this.stallFinding();
  }

  private readonly observe = (readings: Float64Array, at: number): void => {
    this.turning.observe(readings, at);
    this.incidents.observe(readings, at);
  };

  /** Steps to each time in turn, counted from the start. It stops early if the run diverges. */
  *frames(times: Iterable<number>): Generator<SimulationFrame> {
    let last = 0;
    for (const time of times) {
      if (!(Number.isFinite(time) && time >= last)) {
        throw new InputError(`A frame is asked for at ${time} s, but times must be finite and not before ${last} s.`);
      }
      last = time;
      if (!this.advanceTo(this.start.t + time)) return;
      const frame = this.frame();
      frame.t = frame.motion.t = this.start.t + time;
      yield frame;
    }
  }

  /** The present instant. */
  frame(): SimulationFrame {
    const { rig, stepper, loads } = this;
    const motion = actualSample(rig, stepper.t);
    const posedBy = rig.handError || rig.posedBy ? (rig.posedBy ?? rig.motion).sample(stepper.t) : motion;
    motion.ropeAngle = this.turning.angle;
    const { t, positions, velocities } = stepper.state();
    return {
      t,
      positions,
      velocities,
      tensions: loads.tensions(),
      motion,
      poses: rig.body ? posesOf(rig.body, posedBy) : new Float64Array(),
      forces: { left: loads.left.force, right: loads.right.force },
      impulses: { left: loads.left.push, right: loads.right.push },
      powers: { left: loads.left.power, right: loads.right.power },
    };
  }

  summary(timingWindow: TimingWindow, source: RopeSource): SimulationSummary {
    const { rig, stepper, turning, incidents, loads } = this;
    return {
      ...summaryOf(withRope(rig.scenario, { length: rig.ropeLength }), this.findings()),
      rope: { length: rig.ropeLength, links: stepper.links, source },
      clearance: incidents.clearance(),
      timingWindow,
      turns: turning.turns,
      lock: turning.lock(),
      stalls: turning.stalls,
      trips: incidents.trips,
      floorStrikes: incidents.floorStrikes,
      slack: { seconds: incidents.slackSeconds, first: incidents.firstSlack },
      leastTension: incidents.leastTension,
      hands: loads.hands(),
      energy: loads.balance(),
      diverged: stepper.divergence !== undefined,
      duration: stepper.t - this.start.t,
      longestStep: stepper.longestStep,
      steps: stepper.steps,
      computeSeconds: this.computeSeconds,
    };
  }

  /** What the rope itself did wrong, in order of time. */
  findings(): Finding[] {
    const { stepper, turning, incidents } = this;
    const found: Finding[] = [];
    if (this.stall) found.push(this.stall);
    else if (spinOf(this.start) === 0 && turning.furthest < TURN / 2)
      found.push({ check: 'swing-up', t: stepper.t, value: turning.furthest / TURN, limit: 0.5 });
    if (incidents.tripCount > 0) found.push({ check: 'trip', ...incidents.trips[0], count: incidents.tripCount });
    if (stepper.divergence) found.push(stepper.divergence);
    return inTimeOrder(found);
  }

  private stallFinding(): Finding {
    const { handWork, dragLoss, otherLoss } = this.loads.balance();
    const { firstSlack = Infinity, trips } = this.incidents;
    const { stalls, furthest, handTravel } = this.turning;
    const [t] = stalls;
    return {
      check: 'stall',
      t,
      turns: furthest / TURN,
      handWork,
      dragLoss,
      contactLoss: otherLoss,
      isUndriven: handTravel < 0.01,
      ropeLength: this.rig.ropeLength,
      slackFrom: firstSlack < t ? firstSlack : undefined,
      trippedOn: trips[0]?.t < t ? trips[0].part : undefined,
    };
  }
}

// Rows a turn. Between them the hands stray by some micrometres, and the body by a tenth of a millimetre.
const ROWS = { hands: 48, poses: 128 };

/**
 * Ropes with the same number of links, advanced together. Those that have the same motion and body
 * share the work of sampling them. Each rope does just what it would do in a batch of its own.
 */
export class SimulationBatch {
  readonly runs: Simulation[];
  private readonly batch: RopeBatch;

  /** With `dropsFailed`, a rope stops soon after it trips or stalls, so that its tiny steps hold up no other. */
  constructor(rigs: readonly Rig[], starts: readonly RopeState[], { dropsFailed = false } = {}) {
    const batch = new RopeBatch(rigs, starts, {
      task: Task.report,
      precision: precisionFor(rigs[0]),
      spacing: spacingInTurns(ROWS),
      onReadings: (index) => {
        const run = this.runs[index];
        run.takeReadings();
        if (dropsFailed && run.incidents.tripCount + run.turning.stallCount > 0) run.stepper.set(Field.isStopped, 1);
      },
    });
    this.batch = batch;
    this.runs = rigs.map((rig, index) => new Simulation(rig, starts[index], { batch, index }));
  }

  /** Steps land on this time, so results repeat exactly only for the same series of times. */
  advanceTo(t: number): void {
    this.batch.advanceTo(t);
  }
}
