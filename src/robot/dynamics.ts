import { add, cross, dot, scale, subtract, type Triple, transform, transpose, ZERO } from '../math/spatial.js';
import type { Kinematics } from './kinematics.js';
import { pathTo } from './tree.js';

/** In the world's axes, with the moment about the world's origin. */
export interface Wrench {
  force: Triple;
  moment: Triple;
}

/** The root's rates are in the world's axes; the joints' are in the file's order. */
export interface Rates {
  rootAcceleration: Triple;
  rootSpin?: Triple;
  rootSpinRate?: Triple;
  velocities: ArrayLike<number>;
  accelerations: ArrayLike<number>;
}

export const forceAt = (point: Triple, force: Triple): Wrench => ({ force, moment: cross(point, force) });

/** What a joint must supply to pass a wrench on to its link. */
function effortFor(pose: Kinematics, link: number, { force, moment }: Wrench): number {
  const isSlide = pose.tree.links[link].joint.kind === 'slide';
  return dot(pose.axis(link), isSlide ? force : subtract(moment, cross(pose.origin(link), force)));
}

/** Recursive Newton-Euler: the joint efforts, and the wrench on the root, that make a motion with no contact. */
export function inverseDynamics(
  pose: Kinematics,
  rates: Rates,
  gravity: number,
): { efforts: Float64Array; root: Wrench } {
  const { links, joints } = pose.tree;
  const spins = [rates.rootSpin ?? ZERO];
  const spinRates = [rates.rootSpinRate ?? ZERO];
  const accelerations = [add(rates.rootAcceleration, [0, 0, gravity])];
  const carried = (link: number, lever: Triple): Triple =>
    add(accelerations[link], add(cross(spinRates[link], lever), cross(spins[link], cross(spins[link], lever))));

  const wrenches = links.map(({ parent, joint, mass, centre, inertia }, link): Wrench => {
    if (parent >= 0) {
      [spins[link], spinRates[link]] = [spins[parent], spinRates[parent]];
      accelerations[link] = carried(parent, subtract(pose.origin(link), pose.origin(parent)));
    }
    if (joint.kind !== 'fixed') {
      const rate = scale(pose.axis(link), rates.velocities[joint.index]);
      const change = scale(pose.axis(link), rates.accelerations[joint.index]);
      if (joint.kind === 'slide') {
        accelerations[link] = add(accelerations[link], add(change, scale(cross(spins[link], rate), 2)));
      } else {
        spinRates[link] = add(spinRates[link], add(change, cross(spins[link], rate)));
        spins[link] = add(spins[link], rate);
      }
    }
    const rotation = pose.rotations[link];
    const inverse = transpose(rotation);
    const spun = (vector: Triple): Triple => transform(rotation, transform(inertia, transform(inverse, vector)));
    const lever = transform(rotation, centre);
    const { force, moment } = forceAt(add(pose.origin(link), lever), scale(carried(link, lever), mass));
    return { force, moment: add(moment, add(spun(spinRates[link]), cross(spins[link], spun(spins[link])))) };
  });

  const efforts = new Float64Array(joints.length);
  for (let link = links.length - 1; link > 0; link--) {
    const { parent, joint } = links[link];
    if (joint.kind !== 'fixed') efforts[joint.index] = effortFor(pose, link, wrenches[link]);
    wrenches[parent] = {
      force: add(wrenches[parent].force, wrenches[link].force),
      moment: add(wrenches[parent].moment, wrenches[link].moment),
    };
  }
  return { efforts, root: wrenches[0] };
}

/** Takes a wrench that the world puts on a link off the joints above it, and off the root. */
export function applyExternal(
  pose: Kinematics,
  needs: { efforts: Float64Array; root: Wrench },
  link: number,
  wrench: Wrench,
): void {
  for (const above of pathTo(pose.tree, link)) {
    const { kind, index } = pose.tree.links[above].joint;
    if (kind !== 'fixed') needs.efforts[index] -= effortFor(pose, above, wrench);
  }
  needs.root = { force: subtract(needs.root.force, wrench.force), moment: subtract(needs.root.moment, wrench.moment) };
}
