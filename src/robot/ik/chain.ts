import { rotationAbout } from '../../math/rotation.js';
import {
  IDENTITY,
  type Matrix,
  mirrored,
  multiply,
  scale,
  subtract,
  transform,
  transpose,
  type Vec3,
  ZERO,
} from '../../math/spatial.js';
import type { Anchor, Frames } from '../kinematics.js';
import { gearingBetween, leaderOf, type Range, rangeOf } from '../mimics.js';
import { type Multibody, multibodyOf, ROOT_POSE, zeroConfiguration } from '../multibody.js';
import { FIXED_JOINT, type Joint, type Limb, type Link, subtree } from '../tree.js';

/**
 * One limb as a robot of its own, and always as a left one: a right limb is its mirror image, with the same joint
 * angles. Its coordinates are the world's in the upright pose, carried along by the link that it hangs from.
 */
export interface Chain {
  body: Multibody;
  isMirrored: boolean;
  /** Its driven links, the place of each among its own joints, and among the robot's. */
  driven: number[];
  ownJoints: number[];
  joints: number[];
  tip: Anchor;
  /** The robot's link that it hangs from, and that link's pose in the upright pose. */
  base: { link: number; rotation: Matrix; position: Vec3 };
  /** Add it to a link of the robot to get the same link here. */
  shift: number;
}

const MIRROR: Matrix = [1, 0, 0, 0, -1, 0, 0, 0, 1];

export function chainOf(zero: Frames, limb: Limb, tip: Anchor, isMirrored: boolean): Chain {
  const { tree, carriers, armatures } = zero.body;
  const [top] = limb.path;
  const shift = 1 - top;
  const left = (point: Vec3): Vec3 => (isMirrored ? mirrored(point) : point);
  const jointLinks = limb.path.filter((link) => tree.links[link].joint.kind !== 'fixed');
  const originals = jointLinks.map((link) => tree.links[link].joint.index);
  const upright = zeroConfiguration(zero.body);
  const angles = originals.map((joint) => upright[ROOT_POSE + joint]);
  const driven = limb.driven.map((link) => tree.links[link].joint.index);
  /** Set back by its upright angle, so that at that angle its link has the world's axes. */
  const ownJoint = (joint: Joint, index: number): Joint => {
    const { kind, position, axis } = joint;
    const leader = driven.find((other) => leaderOf(tree, other) === leaderOf(tree, joint.index)) ?? joint.index;
    return {
      ...joint,
      ...rangeOf(tree, joint.index),
      index,
      rpy: ZERO,
      position: kind === 'slide' ? subtract(position, scale(axis, angles[index])) : position,
      rotation: kind === 'slide' ? IDENTITY : rotationAbout(axis, -angles[index]),
      mimic:
        leader === joint.index
          ? undefined
          : { ...gearingBetween(tree, joint.index, leader), index: originals.indexOf(leader) },
    };
  };
  const links = subtree(tree, top).map((link): Link => {
    const { parent, joint, centre, inertia, ...rest } = tree.links[link];
    const toChain = multiply(isMirrored ? MIRROR : IDENTITY, zero.rotation(link));
    const position = left(subtract(zero.origin(link), link === top ? ZERO : zero.origin(parent)));
    const index = jointLinks.indexOf(link);
    // A mirror turns a hinge the other way.
    const axis = scale(left(zero.axis(link)), isMirrored && joint.kind === 'hinge' ? -1 : 1);
    const own = index < 0 ? { ...FIXED_JOINT, position } : ownJoint({ ...joint, position, axis }, index);
    return {
      ...rest,
      parent: link === top ? 0 : parent + shift,
      joint: own,
      centre: transform(toChain, centre),
      inertia: multiply(toChain, multiply(inertia, transpose(toChain))),
    };
  });
  const root: Link = { ...links[0], parent: -1, joint: FIXED_JOINT, mass: 0, inertia: IDENTITY.map(() => 0) };
  const joints = jointLinks.map((link) => links[link + shift - 1].joint);
  const base = carriers[top];
  return {
    body: multibodyOf(
      { name: tree.name, links: [root, ...links], joints, upright: { orientation: [0, 0, 0, 1], y: 0, angles } },
      originals.map((joint) => armatures[joint]),
    ),
    isMirrored,
    driven: limb.driven.map((link) => link + shift),
    ownJoints: limb.driven.map((link) => jointLinks.indexOf(link)),
    joints: driven,
    tip: { link: tip.link + shift, offset: left(transform(zero.rotation(tip.link), tip.offset)) },
    base: { link: base, rotation: zero.rotation(base), position: zero.origin(base) },
    shift,
  };
}

// A joint without limits, or with very wide ones, is kept within this of 0.
const WIDEST = 1.5 * Math.PI;

export const rangesOf = ({ body, driven }: Chain): Range[] =>
  driven.map((link) => {
    const { lower, upper } = body.tree.links[link].joint;
    return { lower: Math.max(lower, -WIDEST), upper: Math.min(upper, WIDEST) };
  });

/** The link of a joint that moves the tip, the driven joint that it goes with, and by how much. */
export interface Mover {
  link: number;
  column: number;
  gain: number;
}

export const moversOf = ({ body, ownJoints }: Chain): Mover[] =>
  body.tree.links.flatMap(({ joint: { index, mimic } }, link) => {
    const column = ownJoints.indexOf(mimic?.index ?? index);
    return column < 0 ? [] : [{ link, column, gain: mimic?.multiplier ?? 1 }];
  });

/** Where a limb's tip is to be, in its chain's coordinates: the position, then the rotation of a level foot. */
export const TARGET_SIZE = 12;

/** Writes that target for a point of the world, with the robot's links where `frames` has them. */
export function writeTarget({ base, isMirrored }: Chain, frames: Frames, point: Vec3, out: Float64Array): Float64Array {
  const { rotations: r, positions: p } = frames;
  const { link, rotation, position } = base;
  for (let row = 0; row < 3; row++) {
    const side = isMirrored && row === 1 ? -1 : 1;
    let sum = position[row];
    for (let column = 0, i = 9 * link; column < 3; column++, i += 3) {
      const entry = rotation[3 * row] * r[i] + rotation[3 * row + 1] * r[i + 1] + rotation[3 * row + 2] * r[i + 2];
      sum += entry * (point[column] - p[3 * link + column]);
      out[3 + 3 * row + column] = (isMirrored && column === 1 ? -side : side) * entry;
    }
    out[row] = side * sum;
  }
  return out;
}
