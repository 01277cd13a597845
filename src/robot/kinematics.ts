import { add, IDENTITY, subtract, type Triple, transform, transpose } from '../math/spatial.js';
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
  private readonly everyLink: number[];
  private readonly mass: number;
  private readonly base = new Float64Array(9);

  constructor(tree: Tree) {
    this.tree = tree;
    this.q = new Float64Array(tree.joints.length);
    this.positions = tree.links.map(() => new Float64Array(3));
    this.rotations = tree.links.map(() => Float64Array.from(IDENTITY));
    this.everyLink = tree.links.map((_, link) => link).slice(1);
    this.mass = massOf(tree);
    this.update();
  }

  /** Brings links up to date with `q`, parents first. A joint that mimics another takes its value here. */
  update(links: readonly number[] = this.everyLink): void {
    const { q, base } = this;
    for (const link of links) {
      const { parent, joint } = this.tree.links[link];
      const { position, rotation, axis, mimic } = joint;
      const above = this.rotations[parent];
      const p = this.positions[link];
      const r = this.rotations[link];
      if (mimic) q[joint.index] = mimic.multiplier * q[mimic.index] + mimic.offset;
      const value = joint.kind === 'fixed' ? 0 : q[joint.index];
      const slide = joint.kind === 'slide' ? value : 0;
      const sine = Math.sin(value - slide);
      const cosine = Math.cos(value - slide);
      for (let row = 0, i = 0; row < 3; row++, i += 3) {
        for (let k = 0; k < 3; k++)
          base[i + k] = above[i] * rotation[k] + above[i + 1] * rotation[3 + k] + above[i + 2] * rotation[6 + k];
        const along = base[i] * axis[0] + base[i + 1] * axis[1] + base[i + 2] * axis[2];
        p[row] =
          this.positions[parent][row] +
          above[i] * position[0] +
          above[i + 1] * position[1] +
          above[i + 2] * position[2] +
          slide * along;
        // Rodrigues' formula, applied to a row.
        const kept = along * (1 - cosine);
        r[i] = base[i] * cosine + kept * axis[0] + sine * (base[i + 1] * axis[2] - base[i + 2] * axis[1]);
        r[i + 1] = base[i + 1] * cosine + kept * axis[1] + sine * (base[i + 2] * axis[0] - base[i] * axis[2]);
        r[i + 2] = base[i + 2] * cosine + kept * axis[2] + sine * (base[i] * axis[1] - base[i + 1] * axis[0]);
      }
    }
  }

  origin(link: number): Triple {
    const p = this.positions[link];
    return [p[0], p[1], p[2]];
  }

  /** Of the link's joint, in the world. */
  axis(link: number): Triple {
    return transform(this.rotations[link], this.tree.links[link].joint.axis);
  }

  point({ link, offset }: Anchor): Triple {
    return add(this.origin(link), transform(this.rotations[link], offset));
  }

  /** Fixes a point of the world to a link. */
  anchor(link: number, point: Triple): Anchor {
    return { link, offset: transform(transpose(this.rotations[link]), subtract(point, this.origin(link))) };
  }

  centreOfMass(): Triple {
    const sum: [number, number, number] = [0, 0, 0];
    this.tree.links.forEach(({ mass, centre }, link) => {
      const r = this.rotations[link];
      for (let row = 0; row < 3; row++) {
        sum[row] +=
          (mass / this.mass) *
          (this.positions[link][row] +
            r[3 * row] * centre[0] +
            r[3 * row + 1] * centre[1] +
            r[3 * row + 2] * centre[2]);
      }
    });
    return sum;
  }
}
