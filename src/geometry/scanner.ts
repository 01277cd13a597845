import { clamp } from '../math/numbers.js';
import { Approach } from './distance.js';
import { type BodyPart, POSE_SIZE, type Shape } from './shapes.js';

/** The least distance over a motion: negative where the rope is inside the part. */
export interface Clearance {
  minimum: number;
  part: BodyPart | 'floor';
  t: number;
}

/** Where each of a contact's numbers is, as in `Approach`, and how many there are. */
export const CONTACT = { link: 0, shape: 1, gap: 2, share: 3, normal: 4, local: 7, size: 10 } as const;

// A stride uses only this share of the room that it has, so that the bound which it leaves lasts for a few steps.
const STRIDE_SHARE = 0.7;

/** Measures from the surface of a chain of links to the surfaces of shapes. Results are fields. */
export class ClearanceScanner {
  /** Set this first to the largest gap of interest: the lower it is, the more of the chain is skipped. */
  gap = Infinity;
  /** The nearest shape, or −1 when none is within the gap of interest. */
  nearest = -1;
  /** No link is longer than this. */
  longestLink = Infinity;
  /** Each shape's gap at its last scan. It is exact if it was of interest, and otherwise a lower bound. */
  readonly gaps: Float64Array;
  /** Each link that is closer than this to a shape is added to `contacts`, for which the caller makes room. */
  contactRange = -Infinity;
  contacts = new Float64Array(0);
  contactCount = 0;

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
    this.gaps = new Float64Array(shapes.length);
  }

  /** Lowers `gap` to that of the nearest watched shape. */
  measure(nodes: Float64Array, poses: Float64Array): void {
    this.nearest = -1;
    for (let i = 0; i < this.watched.length; i++) this.scan(nodes, poses, this.watched[i]);
  }

  /** The same for one shape. The chain cannot come closer faster than it goes along, so far stretches take one stride. */
  scan(nodes: Float64Array, poses: Float64Array, index: number): void {
    const { approach, contactRange, longestLink } = this;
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
    const strideScale = STRIDE_SHARE / longestLink;
    let least = 1e9;
    for (let link = 0; link < links; ) {
      const wx = nodes[3 * link] - poses[j];
      const wy = nodes[3 * link + 1] - poses[j + 1];
      const wz = nodes[3 * link + 2] - poses[j + 2];
      const along = clamp((wx * ux + wy * uy + wz * uz) * inverse, -1, 1);
      const dx = wx - along * ux;
      const dy = wy - along * uy;
      const dz = wz - along * uz;
      let gap = Math.sqrt(dx * dx + dy * dy + dz * dz) - bounding;
      const stride = ((gap - Math.max(this.gap, contactRange)) * strideScale) | 0;
      if (stride > 0) {
        gap -= stride * longestLink;
        link += stride;
      } else {
        approach.measure(nodes, 3 * link, shape, poses, index);
        gap = approach.distance - touching;
        if (gap < contactRange) this.addContact(link, index);
        if (gap < this.gap) {
          this.gap = gap;
          this.nearest = index;
        }
        link++;
      }
      if (gap < least) least = gap;
    }
    this.gaps[index] = least;
  }

  /**
   * Lowers `gap` to the height of a shape's underside above the chain, where the chain passes its edge of least y.
   * The plain distance is the same above a foot as below it; this one is signed, and so shows the way out.
   * The chain is followed back from node `from`, along which y must fall.
   */
  measureBelow(nodes: Float64Array, from: number, poses: Float64Array, index: number): void {
    const j = POSE_SIZE * index;
    let lengthwise = j + 3;
    let edge = poses[j + 1];
    let underside = poses[j + 2] - this.touching[index];
    for (let k = j + 3; k < j + POSE_SIZE; k += 3) {
      if (Math.abs(poses[k]) > Math.abs(poses[lengthwise])) lengthwise = k;
      edge -= Math.abs(poses[k + 1]);
      underside -= Math.abs(poses[k + 2]);
    }
    let i = 3 * from;
    while (i > 3 && nodes[i - 2] > edge) i -= 3;
    const share = Math.max(0, (edge - nodes[i + 1]) / (nodes[i - 2] - nodes[i + 1]));
    const along = (nodes[i] + share * (nodes[i - 3] - nodes[i]) - poses[j]) / poses[lengthwise];
    if (!(Math.abs(along) < 1)) return;
    // A pitched sole is lowest at only one end.
    underside += Math.abs(poses[lengthwise + 2]) + along * poses[lengthwise + 2];
    const gap = underside - nodes[i + 2] - share * (nodes[i - 1] - nodes[i + 2]);
    if (gap < this.gap) this.gap = gap;
  }

  private addContact(link: number, index: number): void {
    const { approach, contacts } = this;
    const at = CONTACT.size * this.contactCount++;
    contacts[at + CONTACT.link] = link;
    contacts[at + CONTACT.shape] = index;
    contacts[at + CONTACT.gap] = approach.distance - this.touching[index];
    contacts[at + CONTACT.share] = approach.share;
    for (let axis = 0; axis < 3; axis++) {
      contacts[at + CONTACT.normal + axis] = approach.normal[axis];
      contacts[at + CONTACT.local + axis] = approach.local[axis];
    }
  }
}
