import { InputError } from '../math/errors.js';
import { metres } from '../math/format.js';
import { least, linspace } from '../math/numbers.js';
import {
  add,
  between,
  distance,
  dot,
  rotationOf,
  scale,
  subtract,
  transform,
  unit,
  type Vec3,
  ZERO,
} from '../math/spatial.js';
import type { LinkOverrides } from '../model/scenario.js';
import { type Anchor, Kinematics } from './kinematics.js';
import { findLimbs, type Limb, type Pair, pairOf } from './limbs.js';
import { massOf, rigidGroup, type Tree } from './tree.js';

export interface Leg extends Limb {
  knee: number;
  /** On the sole, under the ankle. The foot's extent is measured from here. */
  sole: Anchor;
  heel: number;
  toe: number;
  halfWidth: number;
}

export interface Arm extends Limb {
  shoulder: number;
  elbow: number;
  grip: Anchor;
  /** The grip, plus the handle: where the rope is attached. */
  hand: Anchor;
}

/** What only meshes know, and what the user says. */
export interface Hints {
  height?: number;
  footLength?: number;
  handleLength: number;
  links: LinkOverrides;
}

export interface Anatomy {
  tree: Tree;
  legs: Pair<Leg>;
  arms: Pair<Arm>;
  /** The root's height with all joints at 0 and the soles on the floor. */
  rootHeight: number;
  /** As a scenario's robot has them, with straight legs. */
  dimensions: Record<
    'shoulderHeight' | 'shoulderWidth' | 'armLength' | 'height' | 'mass' | 'footLength' | 'stanceWidth',
    number
  >;
  assumptions: string[];
}

const CORNERS = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => [x, y, z])));

/** The corners of the boxes around the collision primitives of some links, in the world. */
function cornersOf(pose: Kinematics, links: readonly number[]): Vec3[] {
  return links.flatMap((link) =>
    pose.tree.links[link].shapes.flatMap(({ position, rpy, half }) =>
      CORNERS.map(([x, y, z]) =>
        pose.point({
          link,
          offset: add(position, transform(rotationOf(rpy), [x * half[0], y * half[1], z * half[2]])),
        }),
      ),
    ),
  );
}

const span = (points: Vec3[], axis: number): [number, number] => [
  Math.min(...points.map((p) => p[axis])),
  Math.max(...points.map((p) => p[axis])),
];

/** The elbow or knee: the joint that most changes a limb's length. Also the longest that it makes it. */
function middleJoint(pose: Kinematics, { driven, path }: Limb, tip: Anchor): { link: number; longest: number } {
  const options = driven.slice(1).map((link) => {
    const { index, lower, upper } = pose.tree.links[link].joint;
    const lengths = linspace(Math.max(lower, -Math.PI), Math.min(upper, Math.PI), 61).map((value) => {
      pose.q[index] = value;
      pose.update(path);
      return distance(pose.origin(driven[1]), pose.point(tip));
    });
    pose.q[index] = 0;
    pose.update(path);
    return { link, longest: Math.max(...lengths), range: Math.max(...lengths) - Math.min(...lengths) };
  });
  return least(options, ({ range }) => -range);
}

// With no hand of its own, the last link's mass lies about this share of the way to where a hand would grip.
const MASS_SHARE = { hand: 0.47, forearm: 0.62 };
const WRISTLESS_JOINTS = 4;

function findGrip(pose: Kinematics, { end, driven }: Limb, assumptions: Set<string>): Vec3 {
  const { links } = pose.tree;
  const wrist = pose.origin(driven[driven.length - 1]);
  const group = rigidGroup(pose.tree, driven[driven.length - 1]);
  const centreOf = (link: number): Vec3 => pose.point({ link, offset: links[link].centre });
  const solid = group.filter((link) => links[link].mass > 0);
  const last =
    links[end].joint.kind === 'fixed'
      ? end
      : least(solid.length > 0 ? solid : group, (link) => -distance(wrist, centreOf(link)));
  // The rope leaves a hand at its far end, which is about twice as far out as its centre of mass.
  if (last !== group[0]) return between(pose.origin(last), centreOf(last), 2);
  const ahead = subtract(centreOf(last), wrist);
  if (dot(ahead, ahead) < 1e-8) {
    assumptions.add(
      'The arms end in nothing that has a length, so each grip is at the last joint; robot.links.leftGrip and rightGrip move them.',
    );
    return wrist;
  }
  assumptions.add(
    "The arms have no hand link, so each grip is estimated from the last link's mass and shapes; robot.links.leftGrip and rightGrip move them.",
  );
  const extents = cornersOf(pose, group).map((corner) => dot(subtract(corner, wrist), unit(ahead)));
  return add(
    wrist,
    scale(
      unit(ahead),
      Math.max(
        distance(ahead, ZERO) / (driven.length > WRISTLESS_JOINTS ? MASS_SHARE.hand : MASS_SHARE.forearm),
        ...extents,
      ),
    ),
  );
}

function measureLeg(pose: Kinematics, limb: Limb, footLength: number | undefined, assumptions: Set<string>): Leg {
  const foot = limb.driven[limb.driven.length - 1];
  const [x, y, z] = pose.origin(foot);
  const legLength = pose.origin(limb.driven[0])[2] - z;
  let corners = cornersOf(pose, rigidGroup(pose.tree, foot));
  if (corners.length === 0) {
    const [length, depth] = [footLength ?? 0.32 * legLength, 0.07 * legLength];
    assumptions.add(
      `The feet have no collision primitives, so each is taken to be ${metres(length)} long, with its sole ${metres(depth)} under the ankle.`,
    );
    corners = [
      [x - 0.3 * length, y, z - depth],
      [x + 0.7 * length, y, z - depth],
    ];
  } else if (footLength === undefined) {
    assumptions.add(
      'The feet are as long as their collision shapes, which may be smaller than the real ones; robot.footLength corrects that.',
    );
  }
  const [[heel, toe], [right, left], [bottom]] = [0, 1, 2].map((axis) => span(corners, axis));
  const length = footLength ?? toe - heel;
  const middle = (heel + toe) / 2 - x;
  const sole = pose.anchor(foot, [x, y, bottom]);
  const halfWidth = Math.max(left - y, y - right, 0.18 * length);
  return {
    ...limb,
    sole,
    knee: middleJoint(pose, limb, sole).link,
    heel: middle - length / 2,
    toe: middle + length / 2,
    halfWidth,
  };
}

/** Finds a humanoid's limbs and measures it. */
export function measure(tree: Tree, hints: Hints): Anatomy {
  if (!(massOf(tree) > 0)) throw new InputError('No link of the URDF has a mass. Give the links their <inertial>.');
  const pose = new Kinematics(tree);
  const limbs = findLimbs(pose, hints.links);
  const assumptions = new Set<string>();
  const legs = pairOf((side) => measureLeg(pose, limbs.legs[side], hints.footLength, assumptions));
  let armLength = 0;
  const arms = pairOf((side): Arm => {
    const limb = limbs.arms[side];
    const offset = hints.links[side === 0 ? 'leftGrip' : 'rightGrip'];
    const grip = offset ? { link: limb.end, offset } : pose.anchor(limb.end, findGrip(pose, limb, assumptions));
    const elbow = middleJoint(pose, limb, grip);
    armLength = elbow.longest;
    const outward = unit(subtract(pose.point(grip), pose.origin(elbow.link)));
    const hand = pose.anchor(limb.end, add(pose.point(grip), scale(outward, hints.handleLength)));
    return { ...limb, shoulder: limb.driven[1], elbow: elbow.link, grip, hand };
  });

  const rootHeight = -pose.point(legs[0].sole)[2];
  const shoulderHeight = rootHeight + pose.origin(arms[0].shoulder)[2];
  const everything = tree.links.map((_, link) => link);
  const top = rootHeight + span([...cornersOf(pose, everything), ...everything.map((link) => pose.origin(link))], 2)[1];
  const height = hints.height ?? Math.max(top, 1.22 * shoulderHeight);
  assumptions.add(
    `The top of the head is at ${metres(height)}, ${hints.height ? 'from the scenario' : 'an estimate; robot.height corrects it'}.`,
  );
  if (hints.footLength) assumptions.add(`The feet are ${metres(hints.footLength)} long, from the scenario.`);
  assumptions.add(
    "Meshes are not read: limbs, trunk and head are capsules between the joints, as thick as a humanoid's usually are.",
  );
  const dimensions = {
    ...{ shoulderHeight, armLength, height, mass: massOf(tree), footLength: legs[0].toe - legs[0].heel },
    shoulderWidth: distance(pose.origin(arms[0].shoulder), pose.origin(arms[1].shoulder)),
    stanceWidth: distance(pose.point(legs[0].sole), pose.point(legs[1].sole)),
  };
  return { tree, legs, arms, rootHeight, dimensions, assumptions: [...assumptions] };
}
