import { add, IDENTITY, pointOf, subtract, type Triple, transform, transpose } from '../math/spatial.js';
import { massOf, type Tree } from './tree.js';

/** A point fixed to a link. */
export interface Anchor {
  link: number;
  offset: Triple;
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
  /** For each link: its joint's rotation, position and axis, and its own centre of mass and share of the mass. */
  private readonly constants: Float64Array[];

  constructor(tree: Tree) {
    this.tree = tree;
    this.q = new Float64Array(tree.joints.length);
    this.positions = tree.links.map(() => new Float64Array(3));
    this.axes = tree.links.map(() => new Float64Array(3));
    this.rotations = tree.links.map(() => Float64Array.from(IDENTITY));
    this.everyLink = tree.links.map((_, link) => link).slice(1);
    const total = massOf(tree);
    this.constants = tree.links.map(({ joint, centre, mass }) =>
      Float64Array.of(...joint.rotation, ...joint.position, ...joint.axis, ...centre, mass / total),
    );
    this.update();
  }

  /** Brings links up to date with `q`, parents first. A joint that mimics another takes its value here. */
  update(links: readonly number[] = this.everyLink): void {
    const { q } = this;
    for (const link of links) {
      const { parent, joint } = this.tree.links[link];
      const c = this.constants[link];
      const above = this.rotations[parent];
      const r = this.rotations[link];
      if (joint.mimic) q[joint.index] = joint.mimic.multiplier * q[joint.mimic.index] + joint.mimic.offset;
      const value = joint.kind === 'fixed' ? 0 : q[joint.index];
      const slide = joint.kind === 'slide' ? value : 0;
      const sine = Math.sin(value - slide);
      const cosine = Math.cos(value - slide);
      for (let row = 0, i = 0; row < 3; row++, i += 3) {
        const x = above[i] * c[0] + above[i + 1] * c[3] + above[i + 2] * c[6];
        const y = above[i] * c[1] + above[i + 1] * c[4] + above[i + 2] * c[7];
        const z = above[i] * c[2] + above[i + 1] * c[5] + above[i + 2] * c[8];
        const along = x * c[12] + y * c[13] + z * c[14];
        this.axes[link][row] = along;
        this.positions[link][row] =
          this.positions[parent][row] + above[i] * c[9] + above[i + 1] * c[10] + above[i + 2] * c[11] + slide * along;
        // Rodrigues' formula, applied to a row.
        const kept = along * (1 - cosine);
        r[i] = x * cosine + kept * c[12] + sine * (y * c[14] - z * c[13]);
        r[i + 1] = y * cosine + kept * c[13] + sine * (z * c[12] - x * c[14]);
        r[i + 2] = z * cosine + kept * c[14] + sine * (x * c[13] - y * c[12]);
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

  origin(link: number): Triple {
    return pointOf(this.positions[link], 0);
  }

  axis(link: number): Triple {
    return pointOf(this.axes[link], 0);
  }

  point({ link, offset }: Anchor): Triple {
    return add(this.origin(link), transform(this.rotations[link], offset));
  }

  /** Writes that point into an array. */
  place({ link, offset }: Anchor, out: Float64Array, at: number): void {
    const r = this.rotations[link];
    for (let row = 0, i = 0; row < 3; row++, i += 3)
      out[at + row] = this.positions[link][row] + r[i] * offset[0] + r[i + 1] * offset[1] + r[i + 2] * offset[2];
  }

  /** Fixes a point of the world to a link. */
  anchor(link: number, point: Triple): Anchor {
    return { link, offset: transform(transpose(this.rotations[link]), subtract(point, this.origin(link))) };
  }

  centreOfMass(): Triple {
    const sum: [number, number, number] = [0, 0, 0];
    this.constants.forEach((c, link) => {
      const r = this.rotations[link];
      for (let row = 0, i = 0; row < 3; row++, i += 3)
        sum[row] += c[18] * (this.positions[link][row] + r[i] * c[15] + r[i + 1] * c[16] + r[i + 2] * c[17]);
    });
    return sum;
  }
}
