import { clamp } from '../math/numbers.js';
import { Approach } from '../math/segments.js';
import type { MotionSample } from '../model/arms.js';
import type { Body } from '../model/body.js';
import type { Chain } from './chain.js';

// The most that one step may carry the rope into the body, in metres. Steps shorten to keep to it, so no limb is skipped.
const MOST_ADVANCE = 0.0015;
// The body is a damped spring that hardens with depth, given as a link's frequency on it in rad/s. It must yield a
// little: a rigid foot that lands on a taut rope which cannot stretch has no solution.
const SOFTEST = 250;
const HARDEST = 4000;
const SKIN = 0.0007;
// Of that spring's swing, in one step.
const MOST_PHASE = 0.55;
// A pair's numbers: link, capsule, the share along each, the normal, and the gap.
const PAIR = 8;

/** Watches the gap between the rope and each capsule of a body, and pushes the rope out of them, without friction. */
export class BodyContact {
  readonly body: Body;
  /** Gaps under this are exact. A larger one is only a lower bound, since most of the rope is skipped. */
  interest = 0;
  readonly gaps: Float64Array;
  /** The capsule with the least gap. */
  nearest = 0;
  ends: Float64Array;
  private nextEnds: Float64Array;
  private readonly chain: Chain;
  private readonly contactDistances: Float64Array;
  private readonly approach = new Approach();
  private readonly pairs: Float64Array;
  private pairCount = 0;
  /** Pairs closer than this may touch within the next step. */
  private reach = 0;

  constructor(body: Body, chain: Chain, ropeRadius: number, start: MotionSample) {
    this.body = body;
    this.chain = chain;
    const count = body.capsules.length;
    this.contactDistances = Float64Array.from(body.capsules, ({ radius }) => radius + ropeRadius);
    this.gaps = new Float64Array(count).fill(-1);
    this.pairs = new Float64Array(PAIR * count * chain.links);
    this.ends = new Float64Array(6 * count);
    body.pose(start, this.ends);
    this.nextEnds = this.ends.slice();
    this.reach = chain.linkLength;
    for (let capsule = 0; capsule < count; capsule++) this.scan(capsule);
  }

  /** Poses the body for the end of the step under way. */
  pose(sample: MotionSample): void {
    this.body.pose(sample, this.nextEnds);
  }

  /** Pushes the predicted rope out of what it touches, and raises the chain's strain if the step is too long for that. */
  resist(): void {
    const { chain, pairs, ends, nextEnds } = this;
    const { positions, velocities, next, freeHeights, links, floor, step, kick } = chain;
    for (let at = 0; at < PAIR * this.pairCount; at += PAIR) {
      const link = pairs[at] | 0;
      const capsule = pairs[at + 1] | 0;
      const far = pairs[at + 2];
      const along = pairs[at + 3];
      const gap = pairs[at + 7];
      let closing = 0;
      let closingSpeed = 0;
      for (let axis = 0, i = 3 * link, j = 6 * capsule; axis < 3; axis++, i++, j++) {
        const normal = pairs[at + 4 + axis];
        const limb = (1 - along) * (nextEnds[j] - ends[j]) + along * (nextEnds[j + 3] - ends[j + 3]);
        closing += normal * (limb - (1 - far) * (next[i] - positions[i]) - far * (next[i + 3] - positions[i + 3]));
        closingSpeed += normal * (limb / step - (1 - far) * velocities[i] - far * velocities[i + 3]);
      }
      chain.strain = Math.max(chain.strain, closing / (Math.max(gap, 0) + MOST_ADVANCE));
      if (gap > 0) continue;
      const frequency = Math.min(HARDEST, SOFTEST * Math.sqrt(1 + (gap / SKIN) * (gap / SKIN)));
      chain.strain = Math.max(chain.strain, (frequency * step) / MOST_PHASE);
      const push = frequency * (closingSpeed - frequency * gap) * kick * step;
      for (let node = Math.max(link, 1); push > 0 && node <= link + 1 && node < links; node++) {
        const share = push * (node === link ? 1 - far : far);
        next[3 * node] += share * pairs[at + 4];
        next[3 * node + 1] += share * pairs[at + 5];
        freeHeights[node] += share * pairs[at + 6];
        next[3 * node + 2] = Math.max(freeHeights[node], floor);
      }
    }
  }

  /** After a step: lowers each gap's bound by how far things moved, and measures those that might now matter. */
  survey(): void {
    const { gaps, chain, ends: before, nextEnds: ends } = this;
    this.ends = ends;
    this.nextEnds = before;
    this.pairCount = 0;
    const ropeTravel = chain.fastestSpeed * chain.lastStep;
    let nearest = 0;
    for (let capsule = 0, j = 0; capsule < gaps.length; capsule++, j += 6) {
      const first =
        Math.abs(ends[j] - before[j]) + Math.abs(ends[j + 1] - before[j + 1]) + Math.abs(ends[j + 2] - before[j + 2]);
      const second =
        Math.abs(ends[j + 3] - before[j + 3]) +
        Math.abs(ends[j + 4] - before[j + 4]) +
        Math.abs(ends[j + 5] - before[j + 5]);
      const travel = ropeTravel + Math.max(first, second);
      gaps[capsule] -= travel;
      this.reach = 1.5 * travel + MOST_ADVANCE;
      if (gaps[capsule] < this.reach || gaps[capsule] < this.interest) this.scan(capsule);
      if (gaps[capsule] < gaps[nearest]) nearest = capsule;
    }
    this.nearest = nearest;
  }

  /** Walks the rope past one capsule, in strides as long as the distance allows. */
  private scan(capsule: number): void {
    const { ends, approach, pairs, reach } = this;
    const { positions, links, linkLength } = this.chain;
    const contactDistance = this.contactDistances[capsule];
    const interest = Math.max(reach, this.interest);
    const j = 6 * capsule;
    const ux = ends[j + 3] - ends[j];
    const uy = ends[j + 4] - ends[j + 1];
    const uz = ends[j + 5] - ends[j + 2];
    const inverse = 1 / (ux * ux + uy * uy + uz * uz + 1e-30);
    const strideScale = 0.7 / linkLength;
    let least = 1e9;
    for (let link = 0; link < links; ) {
      const wx = positions[3 * link] - ends[j];
      const wy = positions[3 * link + 1] - ends[j + 1];
      const wz = positions[3 * link + 2] - ends[j + 2];
      const along = clamp((wx * ux + wy * uy + wz * uz) * inverse, 0, 1);
      const dx = wx - along * ux;
      const dy = wy - along * uy;
      const dz = wz - along * uz;
      let gap = Math.sqrt(dx * dx + dy * dy + dz * dz) - contactDistance;
      const stride = ((gap - interest) * strideScale) | 0;
      if (stride > 0) {
        gap -= stride * linkLength;
        link += stride;
      } else {
        approach.measure(positions, 3 * link, ends, j);
        gap = approach.distance - contactDistance;
        if (gap < reach && approach.distance > 0) {
          const at = PAIR * this.pairCount++;
          pairs[at] = link;
          pairs[at + 1] = capsule;
          pairs[at + 2] = approach.first;
          pairs[at + 3] = approach.second;
          pairs[at + 4] = approach.x / approach.distance;
          pairs[at + 5] = approach.y / approach.distance;
          pairs[at + 6] = approach.z / approach.distance;
          pairs[at + 7] = gap;
        }
        link++;
      }
      if (gap < least) least = gap;
    }
    this.gaps[capsule] = least;
  }
}
