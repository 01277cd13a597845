import { least } from '../math/numbers.js';
import { type Body, bodyEnds } from '../model/body.js';
import { GapGauge } from '../model/gap.js';
import type { Scenario } from '../model/scenario.js';
import type { Stepper } from '../sim/stepper.js';

/** Gaps larger than this, in metres, are all equally safe. */
export const AMPLE_GAP = 0.05;
// How far the rope moves between two looks near a foot, in metres.
const LOOK = 0.025;
// Above the legs the rope comes close only where it moves slowly, so one look in this many steps is enough.
const STEPS_PER_LOOK = 3;

/** Measures a search's rope against the right side and the middle of a body, as seldom as it safely can. */
export class Lookout {
  /** The caller resets it. */
  leastGap = AMPLE_GAP;
  private readonly stepper: Stepper;
  private readonly body: Body;
  private readonly ends: Float64Array;
  private readonly legs: GapGauge;
  private readonly rest: GapGauge;
  private readonly kneeHeight: number;
  /** Where the outer edge of the right foot is in `ends`. */
  private readonly foot: number;
  private readonly footRadius: number;

  constructor(stepper: Stepper, body: Body, { robot, rope }: Scenario) {
    const { capsules } = body;
    const ends = bodyEnds(body, stepper.sample);
    this.stepper = stepper;
    this.body = body;
    this.ends = ends;
    this.kneeHeight = robot.shoulderHeight / 3;
    const feet = capsules.flatMap(({ part }, i) => (part === 'feet' ? [6 * i] : []));
    this.foot = least(feet, (at) => ends[at + 1]);
    this.footRadius = capsules[this.foot / 6].radius + rope.diameter / 2;
    [this.legs, this.rest] = [true, false].map((isLeg) => {
      const gauge = new GapGauge(
        capsules,
        rope.diameter / 2,
        (part, i) => isLeg === (part === 'feet' || part === 'legs') && Math.min(ends[6 * i + 1], ends[6 * i + 4]) <= 0,
      );
      gauge.longestLink = stepper.chain.linkLength;
      return gauge;
    });
  }

  /** After a step. */
  look(): void {
    const { stepper, body, ends, legs, rest } = this;
    const { positions, middle, fastestSpeed } = stepper.chain;
    const looksUp = stepper.steps % STEPS_PER_LOOK === 0;
    const isLow = positions[3 * middle + 2] < this.kneeHeight;
    stepper.stepLimit = stepper.longestStep;
    if (!looksUp && !isLow) return;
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
}
