import { Approach } from '../math/segments.js';
import type { BodyPart, CapsuleSpec } from './body.js';

/** The least distance over a motion: negative where the rope is inside the part. */
export interface Clearance {
  minimum: number;
  part: BodyPart | 'floor';
  t: number;
}

/** Measures from the surface of a rope, given as nodes, to the surface of a body's capsules. Results are fields. */
export class GapGauge {
  /** Set this first to the largest gap of interest: the lower it is, the more of the rope is skipped. */
  gap = Infinity;
  /** The nearest capsule, or −1 when none is within the gap of interest. */
  capsule = -1;
  /** No link of the rope is longer than this. */
  longestLink = 0;
  private readonly watched: Int32Array;
  private readonly contactDistances: Float64Array;
  private readonly approach = new Approach();

  constructor(
    capsules: readonly CapsuleSpec[],
    ropeRadius: number,
    watches = (_part: BodyPart, _index: number): boolean => true,
  ) {
    this.watched = Int32Array.from(capsules.flatMap(({ part }, i) => (watches(part, i) ? [i] : [])));
    this.contactDistances = Float64Array.from(capsules, ({ radius }) => radius + ropeRadius);
  }

  measure(nodes: Float64Array, ends: Float64Array): void {
    const { approach, watched, longestLink } = this;
    const links = nodes.length / 3 - 1;
    let { gap } = this;
    this.capsule = -1;
    for (let i = 0; i < watched.length; i++) {
      const capsule = watched[i];
      for (let link = 0; link < links; link++) {
        approach.measure(nodes, 3 * link, ends, 6 * capsule);
        const distance = approach.distance - this.contactDistances[capsule];
        if (distance < gap) {
          gap = distance;
          this.capsule = capsule;
        }
        // The rope cannot come closer faster than it goes along.
        link += Math.min(links, (distance - gap) / longestLink) | 0;
      }
    }
    this.gap = gap;
  }
}
