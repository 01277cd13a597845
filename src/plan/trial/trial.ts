import type { Shape } from '../../geometry/shapes.js';
import type { Jump } from '../../model/jump/jump.js';
import { halved, type RopeState } from '../../sim/kernel/chain.js';
import { physicalStep, type Rig, Stepper } from '../../sim/kernel/stepper.js';
import { RopeAngle } from '../../sim/observers/rope-angle.js';
import { spinningState } from '../../sim/start.js';
import { CLEARANCE, TRIAL } from '../tuning.js';
import { ClearanceMonitor } from './clearance-monitor.js';
import type { RopeWindow } from './window.js';

/** How a search simulates. */
export interface Fidelity {
  /** Of an odd number, only the right half is simulated. An even number can sway sideways too. */
  links: number;
  /** Times the simulator's own step. */
  stepFactor: number;
  /** The share of a short wave's speed that each step takes away. It makes results smooth enough to have slopes. */
  damping?: number;
  /** Once the rope is under way. */
  ignoresBody?: boolean;
}

/** One rope to simulate, and the windows of time in which to measure it. */
export interface Trial {
  rig: Rig;
  fidelity: Fidelity;
  start: RopeState;
  /** About where a turning rope starts. Without it the rope is at rest, and the body is solid until it rises. */
  startAngle?: number;
  /** The first window begins with the start, and each other where the last ended. */
  windowEnds: readonly number[];
}

/** Simulates ropes that do not depend on each other. It is the searches' only way to the simulator. */
export function runTrials(trials: readonly Trial[]): RopeWindow[][] {
  return trials.map((trial) => {
    const run = new TrialRun(trial);
    return trial.windowEnds.map((end) => run.measureUntil(end));
  });
}

/** A rope launched in step with the jump. A whole one is nudged sideways too. */
export function launchedTrial(jump: Jump, rig: Rig, fidelity: Fidelity, windowEnds: readonly number[]): Trial {
  const spin = jump.ropeSpin(0);
  const start = spinningState(rig, fidelity.links, 0, spin);
  const { velocities } = start;
  for (let i = 4; fidelity.links % 2 === 0 && i < velocities.length - 3; i += 3)
    velocities[i] += TRIAL.nudge * Math.sin((Math.PI * i) / velocities.length);
  return { rig, fidelity, start, startAngle: spin.angle, windowEnds };
}

/** Once the rope is under way it passes through the body, so that a near miss has a size. */
class TrialRun {
  private readonly stepper: Stepper;
  private readonly rope: RopeAngle;
  private readonly monitor?: ClearanceMonitor;
  private readonly shapes: readonly Shape[];
  private readonly damping: number;

  // These count from the start of the window.
  private lowest = Infinity;
  private wasSlackOverhead = false;
  private floorTime = 0;
  private tensionTime = 0;
  /** Per kilogram. */
  private dampedEnergy = 0;

  constructor({ rig, fidelity, start, startAngle }: Trial) {
    const { links, stepFactor, damping = 0, ignoresBody } = fidelity;
    const step = stepFactor * physicalStep(rig.scenario, rig.ropeLength, links);
    const body = startAngle === undefined ? rig.body : undefined;
    this.stepper = new Stepper({ ...rig, step, body }, links % 2 === 0 || start.isHalf ? start : halved(start));
    this.stepper.chain.tolerance = TRIAL.lengthTolerance;
    this.damping = damping;
    this.shapes = rig.body?.shapes ?? [];
    if (rig.body && !ignoresBody) this.monitor = new ClearanceMonitor(this.stepper, rig.body, rig.scenario);
    this.rope = new RopeAngle(this.stepper.chain, startAngle ?? 0);
  }

  measureUntil(end: number): RopeWindow {
    const { stepper, monitor, rope } = this;
    const { t: from, chain } = stepper;
    if (monitor) monitor.leastGap = CLEARANCE.ample;
    this.lowest = chain.positions[3 * chain.middle + 2];
    this.wasSlackOverhead = false;
    this.floorTime = this.tensionTime = this.dampedEnergy = 0;
    stepper.until = end;
    while (stepper.advance()) {
      this.observe();
      if (this.damping > 0) this.damp();
      if (!stepper.contact) monitor?.observe();
      else if (Math.abs(rope.angle) > TRIAL.launchAngle) stepper.contact = undefined;
    }
    const gap = monitor?.leastGap ?? CLEARANCE.ample;
    return {
      gap: stepper.divergence ? -1 : gap,
      part: monitor && !stepper.divergence && gap < CLEARANCE.ample ? this.shapes[monitor.nearest].part : undefined,
      lowest: this.lowest,
      meanTension: this.tensionTime / (stepper.t - from || 1),
      wasSlackOverhead: this.wasSlackOverhead,
      floorTime: this.floorTime,
      ripple: Math.sqrt(this.dampedEnergy),
      slack: chain.slack(),
      angle: rope.angle,
      radius: rope.radius,
      handX: chain.positions[0],
    };
  }

  private damp(): void {
    const { velocities: v, lastStep } = this.stepper.chain;
    const share = (this.damping * lastStep) / this.stepper.longestStep;
    let taken = 0;
    for (let i = 6; i < v.length - 6; i++) {
      const bend = v[i - 3] - 2 * v[i] + v[i + 3];
      v[i - 3] -= share * bend;
      v[i] += 2 * share * bend;
      v[i + 3] -= share * bend;
      taken += bend * bend;
    }
    this.dampedEnergy += (3 * share * taken) / v.length;
  }

  private observe(): void {
    const { positions: x, tensions, links, middle, linkLength, lastStep, gravity, nodesOnFloor } = this.stepper.chain;
    const height = x[3 * middle + 2];
    const tension = (tensions[middle] * linkLength * linkLength) / gravity;
    this.rope.observe();
    this.tensionTime += (lastStep * tension) / (1 + tension);
    if (height < this.lowest) this.lowest = height;
    if (height > x[2] && tension <= 0) this.wasSlackOverhead = true;
    this.floorTime += (lastStep * nodesOnFloor) / links;
  }
}
