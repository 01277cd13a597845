import { add, IDENTITY, pointOf, subtract, transform, transpose, type Vec3 } from '../math/spatial.js';
import { type Joint, massOf, type Tree } from './tree.js';

/** A point fixed to a link. */
export interface Anchor {
  link: number;
  offset: Vec3;
}

/** All that updating a link takes, in one place. `above` and `origin` are its parent's rotation and position. */
interface Frame extends Record<'above' | 'origin' | 'rotation' | 'position' | 'axis', Float64Array> {
  /** Its joint's rotation, position and axis, then its own centre of mass and share of the mass. */
  constants: Float64Array;
  index: number;
  slides: boolean;
  mimic: Joint['mimic'];
}

/** Where every link is, for one set of joint values. Link 0's pose is the caller's to set. */
export class Kinematics {
  readonly tree: Tree;
  /** In the file's order. */
  readonly q: Float64Array;
  readonly positions: Float64Array[];
  readonly rotations: Float64Array[];
  /** Of each link's joint, in the world. */
  readonly axes: Float64Array[];
  private readonly everyLink: number[];
  private readonly frames: Frame[];

  constructor(tree: Tree) {
    this.tree = tree;
    this.q = new Float64Array(tree.joints.length);
    this.positions = tree.links.map(() => new Float64Array(3));
    this.axes = tree.links.map(() => new Float64Array(3));
    this.rotations = tree.links.map(() => Float64Array.from(IDENTITY));
    this.everyLink = tree.links.map((_, link) => link).slice(1);
    const total = massOf(tree);
    this.frames = tree.links.map(({ parent, joint, centre, mass }, link) => ({
      above: this.rotations[Math.max(0, parent)],
      origin: this.positions[Math.max(0, parent)],
      rotation: this.rotations[link],
      position: this.positions[link],
      axis: this.axes[link],
      constants: Float64Array.of(...joint.rotation, ...joint.position, ...joint.axis, ...centre, mass / total),
      index: joint.index,
      slides: joint.kind === 'slide',
      mimic: joint.mimic,
    }));
    this.update();
  }

  /** Brings links up to date with `q`, parents first. A joint that mimics another takes its value here. */
  update(links: readonly number[] = this.everyLink): void {
    const { q, frames } = this;
    for (let at = 0; at < links.length; at++) {
      const { above, origin, rotation: r, position, axis, constants: c, index, slides, mimic } = frames[links[at]];
      if (mimic) q[index] = mimic.multiplier * q[mimic.index] + mimic.offset;
      const slide = slides ? q[index] : 0;
      const turns = index >= 0 && !slides;
      const sine = turns ? Math.sin(q[index]) : 0;
      const cosine = turns ? Math.cos(q[index]) : 1;
      const ax = c[12];
      const ay = c[13];
      const az = c[14];
      for (let row = 0, i = 0; row < 3; row++, i += 3) {
        const first = above[i];
        const second = above[i + 1];
        const third = above[i + 2];
        const x = first * c[0] + second * c[3] + third * c[6];
        const y = first * c[1] + second * c[4] + third * c[7];
        const z = first * c[2] + second * c[5] + third * c[8];
        const along = x * ax + y * ay + z * az;
        axis[row] = along;
        position[row] = origin[row] + first * c[9] + second * c[10] + third * c[11] + slide * along;
        // Rodrigues' formula, applied to a row.
        const kept = along * (1 - cosine);
        r[i] = x * cosine + kept * ax + sine * (y * az - z * ay);
        r[i + 1] = y * cosine + kept * ay + sine * (z * ax - x * az);
        r[i + 2] = z * cosine + kept * az + sine * (x * ay - y * ax);
      }
    }
  }

  /** Carries every link along, which is quicker than an update. */
  moveRoot(forward: number, up: number): void {
    for (const position of this.positions) {
      position[0] += forward;
      position[2] += up;
    }
  }

  origin(link: number): Vec3 {
    return pointOf(this.positions[link], 0);
  }

  axis(link: number): Vec3 {
    return pointOf(this.axes[link], 0);
  }

  point({ link, offset }: Anchor): Vec3 {
    return add(this.origin(link), transform(this.rotations[link], offset));
  }

  /** Writes that point into an array. */
  place({ link, offset }: Anchor, out: Float64Array, at: number): void {
    const r = this.rotations[link];
    for (let row = 0, i = 0; row < 3; row++, i += 3)
      out[at + row] = this.positions[link][row] + r[i] * offset[0] + r[i + 1] * offset[1] + r[i + 2] * offset[2];
  }

  /** Fixes a point of the world to a link. */
  anchor(link: number, point: Vec3): Anchor {
    return { link, offset: transform(transpose(this.rotations[link]), subtract(point, this.origin(link))) };
  }

  centreOfMass(): Vec3 {
    const sum: [number, number, number] = [0, 0, 0];
    for (const { constants: c, rotation: r, position } of this.frames) {
      for (let row = 0, i = 0; row < 3; row++, i += 3)
        sum[row] += c[18] * (position[row] + r[i] * c[15] + r[i + 1] * c[16] + r[i + 2] * c[17]);
    }
    return sum;
  }
}
