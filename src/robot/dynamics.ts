import { addCross, addScaled, type Cell, newCell, rotate, rotateBack } from '../math/cells.js';
import type { Vec3 } from '../math/spatial.js';
import type { Kinematics } from './kinematics.js';
import { pathTo } from './tree.js';

/** The root's rates are in the world's axes; the joints' are in the file's order. */
export interface Rates {
  rootAcceleration: Vec3;
  rootSpin?: Vec3;
  rootSpinRate?: Vec3;
  velocities: ArrayLike<number>;
  accelerations: ArrayLike<number>;
}

/** In the world's axes. The wrench is what the link needs with all below it, its moment about the world's origin. */
type LinkState = Record<'spin' | 'spinRate' | 'acceleration' | 'force' | 'moment' | 'centre', Cell> & {
  inertia: Float64Array;
};

const AT_REST = newCell();

/** Recursive Newton-Euler: the joint efforts, and the wrench on the root, that make a motion. */
export class Dynamics {
  readonly efforts: Float64Array;
  /** Its moment is about the world's origin. */
  readonly root: { force: Cell; moment: Cell };
  private readonly pose: Kinematics;
  private readonly gravity: number;
  private readonly states: LinkState[];
  private readonly links: readonly number[];
  private readonly spare = [newCell(), newCell(), newCell()];

  /** `links` may be only some, if each comes after its parent. The others then have no mass. */
  constructor(pose: Kinematics, gravity: number, links = pose.tree.links.map((_, link) => link)) {
    this.pose = pose;
    this.gravity = gravity;
    this.links = links;
    this.efforts = new Float64Array(pose.q.length);
    this.states = pose.tree.links.map(({ centre, inertia }) => {
      const [spin, spinRate, acceleration, force, moment] = [0, 0, 0, 0, 0].map(newCell);
      return {
        spin,
        spinRate,
        acceleration,
        force,
        moment,
        centre: Float64Array.from(centre),
        inertia: Float64Array.from(inertia),
      };
    });
    this.root = this.states[0];
  }

  /** For the pose as it is, with no contact. */
  solve(rates: Rates): void {
    const { pose, states, links } = this;
    const [root] = states;
    root.spin.set(rates.rootSpin ?? AT_REST);
    root.spinRate.set(rates.rootSpinRate ?? AT_REST);
    root.acceleration.set(rates.rootAcceleration);
    root.acceleration[2] += this.gravity;
    for (const link of links) {
      if (link > 0) this.follow(link, rates);
      this.weigh(link);
    }
    for (let i = links.length - 1; i > 0; i--) {
      const { parent, joint } = pose.tree.links[links[i]];
      const { force, moment } = states[links[i]];
      if (joint.kind !== 'fixed') this.efforts[joint.index] = this.effortFor(links[i], force, moment);
      addScaled(states[parent].force, force, 1);
      addScaled(states[parent].moment, moment, 1);
    }
  }

  /** Takes a force that the world puts on a link off the joints above it, and off the root. */
  apply(link: number, point: Vec3, push: Vec3): void {
    const [force, moment, place] = [Float64Array.from(push), newCell(), Float64Array.from(point)];
    addCross(moment, place, force, 1);
    for (const above of pathTo(this.pose.tree, link)) {
      const { kind, index } = this.pose.tree.links[above].joint;
      if (kind !== 'fixed') this.efforts[index] -= this.effortFor(above, force, moment);
    }
    addScaled(this.root.force, force, -1);
    addScaled(this.root.moment, moment, -1);
  }

  /** A link's motion, from its parent's and its joint's. */
  private follow(link: number, { velocities, accelerations }: Rates): void {
    const { pose, states } = this;
    const { parent, joint } = pose.tree.links[link];
    const { spin, spinRate, acceleration } = states[link];
    const [lever] = this.spare;
    for (let axis = 0; axis < 3; axis++) {
      spin[axis] = states[parent].spin[axis];
      spinRate[axis] = states[parent].spinRate[axis];
      lever[axis] = pose.positions[link][axis] - pose.positions[parent][axis];
    }
    this.carry(acceleration, states[parent], lever);
    if (joint.kind === 'fixed') return;
    const axis = pose.axes[link];
    const rate = velocities[joint.index];
    const changed = joint.kind === 'slide' ? acceleration : spinRate;
    addScaled(changed, axis, accelerations[joint.index]);
    addCross(changed, spin, axis, joint.kind === 'slide' ? 2 * rate : rate);
    if (joint.kind === 'hinge') addScaled(spin, axis, rate);
  }

  /** The wrench that a link alone needs. */
  private weigh(link: number): void {
    const state = this.states[link];
    const { spin, spinRate, force, moment, centre } = state;
    const [lever, momentum] = this.spare;
    rotate(lever, this.pose.rotations[link], centre);
    this.carry(force, state, lever);
    for (let axis = 0; axis < 3; axis++) force[axis] *= this.pose.tree.links[link].mass;
    this.resist(moment, link, spinRate);
    this.resist(momentum, link, spin);
    addCross(moment, spin, momentum, 1);
    addScaled(lever, this.pose.positions[link], 1);
    addCross(moment, lever, force, 1);
  }

  /** The acceleration of a point fixed to a link. */
  private carry(out: Cell, { spin, spinRate, acceleration }: LinkState, lever: Cell): void {
    const velocity = this.spare[2];
    for (let axis = 0; axis < 3; axis++) {
      velocity[axis] = 0;
      out[axis] = acceleration[axis];
    }
    addCross(velocity, spin, lever, 1);
    addCross(out, spinRate, lever, 1);
    addCross(out, spin, velocity, 1);
  }

  /** A link's inertia times a vector, in the world's axes. */
  private resist(out: Cell, link: number, vector: Cell): void {
    rotateBack(out, this.pose.rotations[link], vector);
    rotate(out, this.states[link].inertia, out);
    rotate(out, this.pose.rotations[link], out);
  }

  /** What a joint must supply to pass a wrench on to its link. */
  private effortFor(link: number, force: Cell, moment: Cell): number {
    const { axes, positions, tree } = this.pose;
    const [load] = this.spare;
    const isSlide = tree.links[link].joint.kind === 'slide';
    for (let axis = 0; axis < 3; axis++) load[axis] = isSlide ? force[axis] : moment[axis];
    if (!isSlide) addCross(load, positions[link], force, -1);
    return axes[link][0] * load[0] + axes[link][1] * load[1] + axes[link][2] * load[2];
  }
}
