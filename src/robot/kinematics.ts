import { writeRotation } from '../math/rotation.js';
import { add, type Matrix, pointOf, subtract, transform, transpose, type Vec3 } from '../math/spatial.js';
import { type Multibody, PLACEMENT_SIZE, ROOT_POSE, zeroConfiguration } from './multibody.js';

/** A point fixed to a link. */
export interface Anchor {
  link: number;
  offset: Vec3;
}

/** Where links are in the world. Whoever makes one owns it, and `forwardKinematics` fills it. */
export class Frames {
  readonly body: Multibody;
  /** Nine numbers a link, by rows. */
  readonly rotations: Float64Array;
  readonly positions: Float64Array;
  /** Of each link's joint. */
  readonly axes: Float64Array;

  constructor(body: Multibody) {
    const count = body.carriers.length;
    this.body = body;
    this.rotations = new Float64Array(9 * count);
    this.positions = new Float64Array(3 * count);
    this.axes = new Float64Array(3 * count);
  }

  origin(link: number): Vec3 {
    return pointOf(this.positions, link);
  }

  axis(link: number): Vec3 {
    return pointOf(this.axes, link);
  }

  rotation(link: number): Matrix {
    return Array.from(this.rotations.subarray(9 * link, 9 * link + 9));
  }

  point({ link, offset }: Anchor): Vec3 {
    return add(this.origin(link), transform(this.rotation(link), offset));
  }

  /** Writes that point into an array. */
  place({ link, offset }: Anchor, out: Float64Array, at: number): void {
    const { rotations: r, positions } = this;
    for (let row = 0, i = 9 * link; row < 3; row++, i += 3)
      out[at + row] = positions[3 * link + row] + r[i] * offset[0] + r[i + 1] * offset[1] + r[i + 2] * offset[2];
  }

  /** A point of the world, in a link's frame. */
  local(link: number, point: Vec3): Vec3 {
    return transform(transpose(this.rotation(link)), subtract(point, this.origin(link)));
  }

  /** Fixes a point of the world to a link, or to its carrier if the link has no joint of its own. */
  anchor(link: number, point: Vec3): Anchor {
    const holder = link > 0 && this.body.jointIndices[link] < 0 ? this.body.carriers[link] : link;
    return { link: holder, offset: this.local(holder, point) };
  }
}

/** Places the root and `links`, each of which must come after its carrier. */
export function forwardKinematics(frames: Frames, q: Float64Array, links: Int32Array = frames.body.moving): void {
  const { rotations: r, positions: p, axes } = frames;
  const { placements: c, carriers, jointIndices, slides } = frames.body;
  p[0] = q[0];
  p[1] = q[1];
  p[2] = q[2];
  writeRotation(q, 3, r);
  for (let n = 0; n < links.length; n++) {
    const link = links[n];
    const at = PLACEMENT_SIZE * link;
    const carrier = carriers[link];
    const value = jointIndices[link] < 0 ? 0 : q[ROOT_POSE + jointIndices[link]];
    const slide = slides[link] * value;
    const sine = Math.sin(value - slide);
    const cosine = Math.cos(value - slide);
    const ax = c[at + 12];
    const ay = c[at + 13];
    const az = c[at + 14];
    for (let row = 0, i = 9 * carrier, j = 9 * link; row < 3; row++, i += 3, j += 3) {
      const first = r[i];
      const second = r[i + 1];
      const third = r[i + 2];
      const x = first * c[at] + second * c[at + 3] + third * c[at + 6];
      const y = first * c[at + 1] + second * c[at + 4] + third * c[at + 7];
      const z = first * c[at + 2] + second * c[at + 5] + third * c[at + 8];
      const along = x * ax + y * ay + z * az;
      axes[3 * link + row] = along;
      p[3 * link + row] =
        p[3 * carrier + row] + first * c[at + 9] + second * c[at + 10] + third * c[at + 11] + slide * along;
      // Rodrigues' formula, applied to a row.
      const kept = along * (1 - cosine);
      r[j] = x * cosine + kept * ax + sine * (y * az - z * ay);
      r[j + 1] = y * cosine + kept * ay + sine * (z * ax - x * az);
      r[j + 2] = z * cosine + kept * az + sine * (x * ay - y * ax);
    }
  }
}

/** New frames of every link, fixed ones too. */
export function framesAt(body: Multibody, q = zeroConfiguration(body)): Frames {
  const frames = new Frames(body);
  forwardKinematics(frames, q, body.carriers.map((_, link) => link).subarray(1));
  return frames;
}
