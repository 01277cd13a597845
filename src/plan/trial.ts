import { least, TURN, unwrap } from '../math/numbers.js';
import type { Body } from '../model/body.js';
import { GapGauge } from '../model/gap.js';
import { halved, type RopeState } from '../sim/chain.js';
import { physicalStep, type Rig, Stepper } from '../sim/stepper.js';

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

// How far the rope moves between two looks near a foot, in metres.
const LOOK = 0.025;
// Above the legs the rope comes close only where it moves slowly, so one look in this many steps is enough.
const STEPS_PER_LOOK = 3;
// Gaps larger than this, in metres, are all equally safe.
const AMPLE_GAP = 0.05;
// Loose enough for one pass of the solver in most steps.
const LENGTH_TOLERANCE = 1e-4;
// A little before the check starts to count, so that the search cannot end a touch just too late.
const LAUNCH_ANGLE = 0.21 * TURN;

/** A quick run for the search. Once the rope is under way it passes through the body, so that a near miss has a size. */
export class Trial {
  readonly stepper: Stepper;
  /** Of the middle of the rope, about a point above the feet and level with the hands. */
  angle = 0;
  /** From the hands' axis to the middle of the rope. */
  radius = 0;

  // These count from `startMeasuring`.
  leastGap = AMPLE_GAP;
  /** The height of the middle of the rope at its lowest. */
  lowest = 1e3;
  /** The least tension at the middle of the rope overhead, in weights of a metre of rope. */
  leastPull = 1e3;
  /** How long the rope has been on the floor, weighted by the share of it that was. */
  floorTime = 0;
  /** The energy that damping took, per kilogram. A real rope would keep it, as kinks. */
  damped = 0;
  private pullTime = 0;
  private measuredFrom = 0;

  private readonly damping: number;
  private readonly body?: Body;
  private readonly ends: Float64Array;
  private readonly legs: GapGauge;
  private readonly rest: GapGauge;
  private readonly kneeHeight: number;
  /** Where the outer edge of the right foot is in `ends`. */
  private readonly foot: number;
  private readonly footRadius: number;

  constructor(rig: Rig, fidelity: Fidelity, state: RopeState, nearAngle: number | 'at rest') {
    const { links, stepFactor, damping = 0, ignoresBody } = fidelity;
    const step = stepFactor * physicalStep(rig.scenario, rig.ropeLength, links);
    const body = nearAngle === 'at rest' ? rig.body : undefined;
    this.stepper = new Stepper({ ...rig, step, body }, links % 2 === 0 || state.isHalf ? state : halved(state));
    this.stepper.chain.tolerance = LENGTH_TOLERANCE;
    this.damping = damping;
    this.body = ignoresBody ? undefined : rig.body;
    this.kneeHeight = rig.scenario.robot.shoulderHeight / 3;
    const capsules = rig.body?.capsules ?? [];
    const ends = new Float64Array(6 * capsules.length);
    rig.body?.pose(this.stepper.sample, ends);
    this.ends = ends;
    const feet = capsules.flatMap(({ part }, i) => (part === 'feet' ? [6 * i] : []));
    this.foot = feet.length > 0 ? least(feet, (at) => ends[at + 1]) : 0;
    this.footRadius = (capsules[this.foot / 6]?.radius ?? 0) + rig.scenario.rope.diameter / 2;
    // The motion is symmetric, so what is wholly on the left need not be measured.
    [this.legs, this.rest] = [true, false].map((isLeg) => {
      const gauge = new GapGauge(
        capsules,
        rig.scenario.rope.diameter / 2,
        (part, i) => isLeg === (part === 'feet' || part === 'legs') && Math.min(ends[6 * i + 1], ends[6 * i + 4]) <= 0,
      );
      gauge.longestLink = this.stepper.chain.linkLength;
      return gauge;
    });
    this.angle = nearAngle === 'at rest' ? 0 : nearAngle;
    this.follow();
  }

  startMeasuring(): void {
    this.leastGap = AMPLE_GAP;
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
      if (!stepper.contact) this.look();
      else if (Math.abs(this.angle) > LAUNCH_ANGLE) stepper.contact = undefined;
    }
    if (stepper.divergence) this.leastGap = -1;
  }

  /** The mean tension at the middle of the rope, in the unit of `leastPull`. It levels off at 1, so jerks count little. */
  meanPull(): number {
    return this.pullTime / (this.stepper.t - this.measuredFrom);
  }

  private look(): void {
    const { stepper, body, ends, legs, rest } = this;
    const { positions, middle, fastestSpeed } = stepper.chain;
    const looksUp = stepper.steps % STEPS_PER_LOOK === 0;
    const isLow = positions[3 * middle + 2] < this.kneeHeight;
    stepper.stepLimit = stepper.longestStep;
    if (!body || !(looksUp || isLow)) return;
    body.pose(stepper.sample, ends);
    // A long step would carry the rope past a toe unseen, and the search would learn to count on that.
    legs.gap = this.leastGap + (isLow ? fastestSpeed * stepper.longestStep : 0);
    legs.measure(positions, ends);
    if (legs.capsule >= 0) stepper.stepLimit = LOOK / fastestSpeed;
    rest.gap = Math.min(this.leastGap, legs.gap, isLow ? this.gapUnderFoot() : AMPLE_GAP);
    if (looksUp) rest.measure(positions, ends);
    this.leastGap = rest.gap;
  }

  /** The plain distance is the same above a foot as below it. This one is signed, and so shows the way out. */
  private gapUnderFoot(): number {
    const { ends, foot } = this;
    const { positions: x, middle } = this.stepper.chain;
    let i = 3 * middle;
    while (i > 3 && x[i - 2] > ends[foot + 1]) i -= 3;
    const share = Math.max(0, (ends[foot + 1] - x[i + 1]) / (x[i - 2] - x[i + 1]));
    const forward = x[i] + share * (x[i - 3] - x[i]);
    if (!(forward > ends[foot] && forward < ends[foot + 3])) return AMPLE_GAP;
    return ends[foot + 2] - this.footRadius - x[i + 2] - share * (x[i - 1] - x[i + 2]);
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
    const { positions: x, pulls, links, middle, linkLength, lastStep, gravity, nodesOnFloor } = this.stepper.chain;
    const height = x[3 * middle + 2];
    // From above the feet, not from the hands, so that a pass is the moment that the jump must be timed to.
    const behind = -x[3 * middle];
    const below = x[2] - height;
    this.angle = unwrap(Math.atan2(behind, below), this.angle);
    this.radius = Math.sqrt((behind + x[0]) ** 2 + below * below);
    const pull = (pulls[middle] * linkLength * linkLength) / gravity;
    this.pullTime += (lastStep * pull) / (1 + pull);
    if (height < this.lowest) this.lowest = height;
    if (below < 0 && pull < this.leastPull) this.leastPull = pull;
    this.floorTime += (lastStep * nodesOnFloor) / links;
  }
}
