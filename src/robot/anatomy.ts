import { InputError } from '../math/errors.js';
import { metres } from '../math/format.js';
import { least, linspace } from '../math/numbers.js';
import {
  add,
  between,
  distance,
  dot,
  norm,
  rotationOf,
  scale,
  subtract,
  transform,
  unit,
  type Vec3,
} from '../math/spatial.js';
import type { LinkOverrides } from '../model/scenario.js';
import { type Anchor, Frames, forwardKinematics, framesAt } from './kinematics.js';
import { findLimbs, type Limb, type Pair, pairOf } from './limbs.js';
import { followLeaders, type Multibody, ROOT_POSE, zeroConfiguration } from './multibody.js';
import type { Surface } from './surfaces.js';
import { pathTo, rigidGroup } from './tree.js';

export interface Leg extends Limb {
  knee: number;
  /** The knee's angle at which the leg is longest. */
  straightKnee: number;
  /** On the sole, under the ankle. The foot's extent is measured from here. */
  sole: Anchor;
  heel: number;
  toe: number;
  halfWidth: number;
  /** Of the ankle above the sole. */
  ankleHeight: number;
}

export interface Arm extends Limb {
  shoulder: number;
  elbow: number;
  grip: Anchor;
  /** The grip, plus the handle: where the rope is attached. */
  hand: Anchor;
  /** From the shoulder to the grip, at its longest. */
  length: number;
}

/** What only meshes know, and what the user says. */
export interface Hints {
  height?: number;
  footLength?: number;
  handleLength: number;
  links: LinkOverrides;
  surfaces?: readonly Surface[];
}

export interface Anatomy {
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
function cornersOf(zero: Frames, links: readonly number[]): Vec3[] {
  return links.flatMap((link) =>
    zero.body.tree.links[link].primitives.flatMap(({ position, rpy, half }) =>
      CORNERS.map(([x, y, z]) =>
        zero.point({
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

/** The elbow or knee: the joint that most changes a limb's length. Also the longest that it makes it, and where. */
function middleJoint(body: Multibody, { driven }: Limb, tip: Anchor): { link: number; length: number; angle: number } {
  const frames = new Frames(body);
  const links = Int32Array.from(pathTo(body.tree, tip.link).slice(1));
  const options = driven.slice(1).map((link) => {
    const { index, lower, upper } = body.tree.links[link].joint;
    const q = zeroConfiguration(body);
    const bends = linspace(Math.max(lower, -Math.PI), Math.min(upper, Math.PI), 61).map((angle) => {
      q[ROOT_POSE + index] = angle;
      followLeaders(body, q);
      forwardKinematics(frames, q, links);
      return { link, angle, length: distance(frames.origin(driven[1]), frames.point(tip)) };
    });
    return { longest: least(bends, ({ length }) => -length), shortest: least(bends, ({ length }) => length) };
  });
  return least(options, ({ longest, shortest }) => shortest.length - longest.length).longest;
}

// With no hand of its own, the last link's mass lies about this share of the way to where a hand would grip.
const MASS_SHARE = { hand: 0.47, forearm: 0.62 };
const WRISTLESS_JOINTS = 4;

function findGrip(zero: Frames, { end, driven }: Limb, assumptions: Set<string>): Vec3 {
  const { tree } = zero.body;
  const { links } = tree;
  const wrist = zero.origin(driven[driven.length - 1]);
  const group = rigidGroup(tree, driven[driven.length - 1]);
  const centreOf = (link: number): Vec3 => zero.point({ link, offset: links[link].centre });
  const solid = group.filter((link) => links[link].mass > 0);
  const last =
    links[end].joint.kind === 'fixed'
      ? end
      : least(solid.length > 0 ? solid : group, (link) => -distance(wrist, centreOf(link)));
  // The rope leaves a hand at its far end, which is about twice as far out as its centre of mass.
  if (last !== group[0]) return between(zero.origin(last), centreOf(last), 2);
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
  const extents = cornersOf(zero, group).map((corner) => dot(subtract(corner, wrist), unit(ahead)));
  const fromMass = norm(ahead) / (driven.length > WRISTLESS_JOINTS ? MASS_SHARE.hand : MASS_SHARE.forearm);
  return add(wrist, scale(unit(ahead), Math.max(fromMass, ...extents)));
}

function measureArm(
  zero: Frames,
  limb: Limb,
  offset: Vec3 | undefined,
  handleLength: number,
  assumptions: Set<string>,
): Arm {
  const place = offset ? zero.point({ link: limb.end, offset }) : findGrip(zero, limb, assumptions);
  const grip = zero.anchor(limb.end, place);
  const { link: elbow, length } = middleJoint(zero.body, limb, grip);
  const hand = zero.anchor(limb.end, add(place, scale(unit(subtract(place, zero.origin(elbow))), handleLength)));
  return { ...limb, shoulder: limb.driven[1], elbow, grip, hand, length };
}

function measureLeg(zero: Frames, limb: Limb, footLength: number | undefined, assumptions: Set<string>): Leg {
  const foot = limb.driven[limb.driven.length - 1];
  const [x, y, z] = zero.origin(foot);
  const legLength = zero.origin(limb.driven[0])[2] - z;
  let corners = cornersOf(zero, rigidGroup(zero.body.tree, foot));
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
  const { link: knee, angle: straightKnee } = middleJoint(zero.body, limb, zero.anchor(foot, [x, y, z]));
  return {
    ...{ ...limb, knee, straightKnee, sole: zero.anchor(foot, [x, y, bottom]), ankleHeight: z - bottom },
    ...{ heel: middle - length / 2, toe: middle + length / 2, halfWidth: Math.max(left - y, y - right, 0.18 * length) },
  };
}

/** Finds a humanoid's limbs and measures it. Where left and right differ, a dimension is the one that is safer to plan with. */
export function measure(body: Multibody, hints: Hints): Anatomy {
  if (!(body.mass > 0)) throw new InputError('No link of the URDF has a mass. Give the links their <inertial>.');
  const zero = framesAt(body);
  const limbs = findLimbs(zero, hints.links);
  const assumptions = new Set<string>();
  const legs = pairOf((side) => measureLeg(zero, limbs.legs[side], hints.footLength, assumptions));
  const grips = [hints.links.leftGrip, hints.links.rightGrip];
  const arms = pairOf((side) => measureArm(zero, limbs.arms[side], grips[side], hints.handleLength, assumptions));

  const rootHeight = -Math.max(...legs.map(({ sole }) => zero.point(sole)[2]));
  const [left, right] = arms.map(({ shoulder }) => zero.origin(shoulder));
  const shoulderHeight = rootHeight + (left[2] + right[2]) / 2;
  const everything = body.tree.links.map((_, link) => link);
  const top = rootHeight + span([...cornersOf(zero, everything), ...everything.map((link) => zero.origin(link))], 2)[1];
  const height = hints.height ?? Math.max(top, 1.22 * shoulderHeight);
  assumptions.add(
    `The top of the head is at ${metres(height)}, ${hints.height ? 'from the scenario' : 'an estimate; robot.height corrects it'}.`,
  );
  if (hints.footLength) assumptions.add(`The feet are ${metres(hints.footLength)} long, from the scenario.`);
  assumptions.add(
    "Meshes are not read: the feet are boxes, and limbs, trunk and head are capsules between the joints, as thick as a humanoid's usually are.",
  );
  const dimensions = {
    ...{ shoulderHeight, height, mass: body.mass, shoulderWidth: distance(left, right) },
    armLength: Math.min(...arms.map(({ length }) => length)),
    footLength: Math.max(...legs.map(({ heel, toe }) => toe - heel)),
    stanceWidth: distance(zero.point(legs[0].sole), zero.point(legs[1].sole)),
  };
  return { legs, arms, rootHeight, dimensions, assumptions: [...assumptions] };
}
