import { TURN } from '../math/numbers.js';
import { halved, type RopeState } from '../sim/kernel/chain.js';
import { physicalStep, type Rig, Stepper } from '../sim/kernel/stepper.js';
import { RopeAngle } from '../sim/observers/rope-angle.js';
import { AMPLE_GAP, Lookout } from './lookout.js';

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

// Loose enough for one pass of the solver in most steps.
const LENGTH_TOLERANCE = 1e-4;
// A little before the check starts to count, so that the search cannot end a touch just too late.
const LAUNCH_ANGLE = 0.21 * TURN;

/** A quick run for the search. Once the rope is under way it passes through the body, so that a near miss has a size. */
export class Trial {
  readonly stepper: Stepper;
  private readonly rope: RopeAngle;

  // These count from `startMeasuring`.
  /** The height of the middle of the rope at its lowest. */
  lowest = 1e3;
  /** The least tension at the middle of the rope overhead, in weights of a metre of rope. */
  leastPull = 1e3;
  /** How long the rope has been on the floor, weighted by the share of it that was. */
  floorTime = 0;
  /** The energy that damping took, per kilogram. The checked rope would keep it, as kinks. */
  damped = 0;
  private pullTime = 0;
  private measuredFrom = 0;

  private readonly damping: number;
  private readonly lookout?: Lookout;

  constructor(rig: Rig, fidelity: Fidelity, state: RopeState, nearAngle: number | 'at rest') {
    const { links, stepFactor, damping = 0, ignoresBody } = fidelity;
    const step = stepFactor * physicalStep(rig.scenario, rig.ropeLength, links);
    const body = nearAngle === 'at rest' ? rig.body : undefined;
    this.stepper = new Stepper({ ...rig, step, body }, links % 2 === 0 || state.isHalf ? state : halved(state));
    this.stepper.chain.tolerance = LENGTH_TOLERANCE;
    this.damping = damping;
    if (rig.body && !ignoresBody) this.lookout = new Lookout(this.stepper, rig.body, rig.scenario);
    this.rope = new RopeAngle(this.stepper.chain, nearAngle === 'at rest' ? 0 : nearAngle);
    this.follow();
  }

  get angle(): number {
    return this.rope.angle;
  }

  get radius(): number {
    return this.rope.radius;
  }

  /** The angle at which the rope's middle would now be under the feet, since the hands are not above them. */
  get angleUnderFeet(): number {
    return Math.atan2(this.stepper.chain.positions[0], this.rope.radius);
  }

  /** A rope that has diverged counts as deep in the body. */
  get leastGap(): number {
    return this.stepper.divergence ? -1 : (this.lookout?.leastGap ?? AMPLE_GAP);
  }

  startMeasuring(): void {
    if (this.lookout) this.lookout.leastGap = AMPLE_GAP;
    this.leastPull = this.lowest = 1e3;
    this.floorTime = this.pullTime = this.damped = 0;
    this.measuredFrom = this.stepper.t;
  }

  advanceTo(t: number): void {
    const { stepper } = this;
    stepper.until = t;
    while (stepper.advance()) {
      this.follow();
      if (this.damping > 0) this.damp();
      if (!stepper.contact) this.lookout?.look();
      else if (Math.abs(this.rope.angle) > LAUNCH_ANGLE) stepper.contact = undefined;
    }
  }

  /** The mean tension at the middle of the rope, in the unit of `leastPull`. It levels off at 1, so jerks count little. */
  meanPull(): number {
    return this.pullTime / (this.stepper.t - this.measuredFrom || 1);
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
    this.damped += (3 * share * taken) / v.length;
  }

  private follow(): void {
    const { positions: x, tensions, links, middle, linkLength, lastStep, gravity, nodesOnFloor } = this.stepper.chain;
    const height = x[3 * middle + 2];
    this.rope.observe();
    const pull = (tensions[middle] * linkLength * linkLength) / gravity;
    this.pullTime += (lastStep * pull) / (1 + pull);
    if (height < this.lowest) this.lowest = height;
    if (height > x[2] && pull < this.leastPull) this.leastPull = pull;
    this.floorTime += (lastStep * nodesOnFloor) / links;
  }
}
