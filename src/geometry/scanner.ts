import { clamp } from '../math/numbers.js';
import { Approach } from './distance.js';
import { type BodyPart, POSE_SIZE, type Shape } from './shapes.js';

/** The least distance over a motion: negative where the rope is inside the part. */
export interface Clearance {
  minimum: number;
  part: BodyPart | 'floor';
  t: number;
}

/** Measures from the surface of a chain of links to the surfaces of shapes. Results are fields. */
export class ClearanceScanner {
  /** Set this first to the largest gap of interest: the lower it is, the more of the chain is skipped. */
  gap = Infinity;
  /** The nearest shape, or −1 when none is within the gap of interest. */
  nearest = -1;
  /** No link is longer than this. */
  longestLink = Infinity;

  private readonly shapes: readonly Shape[];
  private readonly watched: Int32Array;
  /** From a link's axis to each shape's core, when they touch. */
  private readonly touching: Float64Array;
  private readonly approach = new Approach();

  constructor(
    shapes: readonly Shape[],
    linkRadius: number,
    watches = (_shape: Shape, _index: number): boolean => true,
  ) {
    this.shapes = shapes;
    this.watched = Int32Array.from(shapes.flatMap((shape, i) => (watches(shape, i) ? [i] : [])));
    this.touching = Float64Array.from(shapes, ({ radius }) => radius + linkRadius);
  }

  /** Lowers `gap` to that of the nearest watched shape. */
  measure(nodes: Float64Array, poses: Float64Array): void {
    this.nearest = -1;
    for (let i = 0; i < this.watched.length; i++) this.scan(nodes, poses, this.watched[i]);
  }

  /** The same for one shape. The chain cannot come closer faster than it goes along, so far stretches take one stride. */
  scan(nodes: Float64Array, poses: Float64Array, index: number): void {
    const { approach, longestLink } = this;
    const shape = this.shapes[index];
    const links = nodes.length / 3 - 1;
    const touching = this.touching[index];
    const j = POSE_SIZE * index;
    const ux = poses[j + 3];
    const uy = poses[j + 4];
    const uz = poses[j + 5];
    const inverse = 1 / (ux * ux + uy * uy + uz * uz + 1e-30);
    // Strides are taken against the capsule around the first half-axis that holds the whole shape.
    let girth = 0;
    if (shape.kind === 'box') for (let k = j + 6; k < j + POSE_SIZE; k++) girth += poses[k] * poses[k];
    const bounding = touching + Math.sqrt(girth);
    for (let link = 0; link < links; ) {
      const wx = nodes[3 * link] - poses[j];
      const wy = nodes[3 * link + 1] - poses[j + 1];
      const wz = nodes[3 * link + 2] - poses[j + 2];
      const along = clamp((wx * ux + wy * uy + wz * uz) * inverse, -1, 1);
      const dx = wx - along * ux;
      const dy = wy - along * uy;
      const dz = wz - along * uz;
      const stride = ((Math.sqrt(dx * dx + dy * dy + dz * dz) - bounding - this.gap) / longestLink) | 0;
      if (stride > 0) {
        link += stride;
        continue;
      }
      approach.measure(nodes, 3 * link++, shape, poses, index);
      if (approach.distance - touching < this.gap) {
        this.gap = approach.distance - touching;
        this.nearest = index;
      }
    }
  }
}
