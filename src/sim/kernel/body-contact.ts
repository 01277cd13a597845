import { ClearanceScanner, CONTACT } from '../../geometry/scanner.js';
import { HALF_AXES, POSE_SIZE } from '../../geometry/shapes.js';
import type { MotionSample } from '../../model/arms.js';
import { type Body, posesOf } from '../../model/body.js';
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

/** Watches the gap between the rope and each shape of a body, and pushes the rope out of them, without friction. */
export class BodyContact {
  readonly body: Body;
  /** Gaps under this are exact. A larger one is only a lower bound, since most of the rope is skipped. */
  interest = 0;
  readonly gaps: Float64Array;
  /** The shape with the least gap. */
  nearest = 0;
  private poses: Float64Array;
  private nextPoses: Float64Array;
  private readonly chain: Chain;
  private readonly scanner: ClearanceScanner;
  /** How many of the numbers in each shape's pose can change. */
  private readonly poseSizes: Int32Array;

  constructor(body: Body, chain: Chain, ropeRadius: number, start: MotionSample) {
    const scanner = new ClearanceScanner(body.shapes, ropeRadius);
    this.body = body;
    this.chain = chain;
    this.scanner = scanner;
    this.gaps = scanner.gaps;
    this.poseSizes = Int32Array.from(body.shapes, ({ kind }) => 3 + 3 * HALF_AXES[kind]);
    this.poses = posesOf(body, start);
    this.nextPoses = this.poses.slice();
    scanner.contacts = new Float64Array(CONTACT.size * body.shapes.length * chain.links);
    scanner.longestLink = scanner.contactRange = chain.linkLength;
    scanner.measure(chain.positions, this.poses);
  }

  /** Poses the body for the end of the step under way. */
  pose(sample: MotionSample): void {
    this.body.pose(sample, this.nextPoses);
  }

  /** Pushes the predicted rope out of what it touches, and raises the chain's strain if the step is too long for that. */
  resist(): void {
    const { chain, poses, nextPoses } = this;
    const { contacts, contactCount } = this.scanner;
    const { positions, velocities, next, freeHeights, links, floor, step, kick } = chain;
    for (let at = 0; at < CONTACT.size * contactCount; at += CONTACT.size) {
      const link = contacts[at + CONTACT.link] | 0;
      const shape = contacts[at + CONTACT.shape] | 0;
      const far = contacts[at + CONTACT.share];
      const gap = contacts[at + CONTACT.gap];
      const normalAt = at + CONTACT.normal;
      let closing = 0;
      let closingSpeed = 0;
      for (let axis = 0, i = 3 * link, j = POSE_SIZE * shape; axis < 3; axis++, i++, j++) {
        const normal = contacts[normalAt + axis];
        let limb = nextPoses[j] - poses[j];
        for (let half = 0, k = j + 3; half < 3; half++, k += 3)
          limb += contacts[at + CONTACT.local + half] * (nextPoses[k] - poses[k]);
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
        next[3 * node] += share * contacts[normalAt];
        next[3 * node + 1] += share * contacts[normalAt + 1];
        freeHeights[node] += share * contacts[normalAt + 2];
        next[3 * node + 2] = Math.max(freeHeights[node], floor);
      }
    }
  }

  /** After a step: lowers each gap's bound by how far things moved, and measures those that might now matter. */
  survey(): void {
    const { gaps, chain, scanner, poseSizes, poses: before, nextPoses: poses } = this;
    this.poses = poses;
    this.nextPoses = before;
    scanner.contactCount = 0;
    const ropeTravel = chain.fastestSpeed * chain.lastStep;
    let nearest = 0;
    for (let shape = 0, j = 0; shape < gaps.length; shape++, j += POSE_SIZE) {
      let travel = ropeTravel;
      for (let k = j + poseSizes[shape] - 1; k >= j; k--) travel += Math.abs(poses[k] - before[k]);
      gaps[shape] -= travel;
      // Links closer than this may touch within the next step.
      const range = 1.5 * travel + MOST_ADVANCE;
      if (gaps[shape] < range || gaps[shape] < this.interest) {
        scanner.contactRange = range;
        scanner.gap = this.interest;
        scanner.scan(chain.positions, poses, shape);
      }
      if (gaps[shape] < gaps[nearest]) nearest = shape;
    }
    this.nearest = nearest;
  }
}
