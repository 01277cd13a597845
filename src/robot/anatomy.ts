import { InputError } from '../math/errors.js';
import { metres } from '../math/format.js';
import { type Pair, pairOf } from '../math/pair.js';
import { add, distance, scale, subtract, unit, ZERO } from '../math/spatial.js';
import type { ImuOverrides, LinkOverrides } from '../model/scenario.js';
import { armJointsOf, fingertipOf } from './arm-joints.js';
import type { ContactRules } from './collision/model.js';
import { foldOf } from './folds.js';
import { findGrip } from './grips.js';
import type { Site } from './imu.js';
import type { Anchor, Frames } from './kinematics.js';
import { legJointsOf } from './leg-joints.js';
import type { Multibody } from './multibody.js';
import { AXES, asBalls, bodySurfaces, meshPoints, primitiveBalls, spanOf } from './outline.js';
import { type Foot, measureFoot } from './soles.js';
import type { Surface } from './surfaces.js';
import { fileKind, type Limb, subtree } from './tree.js';
import { standUp } from './upright.js';

export interface Leg extends Limb, Foot {
  knee: number;
  /** The knee's angle at which the leg is longest. */
  straightKnee: number;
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

/** What the user says, and the links' meshes. */
export interface Hints {
  height?: number;
  footLength?: number;
  handleLength: number;
  links: LinkOverrides;
  imu?: ImuOverrides;
  sites?: readonly Site[];
  surfaces?: readonly Surface[];
  contacts?: ContactRules;
  /** What was assumed for any of these that the user did not give. */
  assumptions?: readonly string[];
}

export interface Anatomy {
  legs: Pair<Leg>;
  arms: Pair<Arm>;
  /** The root's height in the upright pose, with the soles on the floor. */
  rootHeight: number;
  /** As a scenario's robot has them, with straight legs. */
  dimensions: Record<
    'shoulderHeight' | 'shoulderWidth' | 'armLength' | 'height' | 'mass' | 'footLength' | 'stanceWidth',
    number
  >;
  assumptions: string[];
}

function measureArm(upright: Frames, limb: Limb, side: number, hints: Hints, assumptions: Set<string>): Arm {
  const surfaces = bodySurfaces(hints.surfaces ?? []);
  const offset = side === 0 ? hints.links.leftGrip : hints.links.rightGrip;
  const given = offset && upright.point({ link: limb.end, offset });
  const joints = armJointsOf(upright, limb, given ?? fingertipOf(upright, limb, surfaces), AXES[1]);
  if (!joints) {
    throw new InputError(
      `This robot cannot skip: no joint folds the arm that ends at ${upright.body.tree.links[limb.end].name}, so its hand cannot ` +
        'follow a path. Give its elbow a range, in the file or in robot.limits.',
    );
  }
  const { shoulder, elbow } = joints;
  const place = given ?? findGrip(upright, limb, joints, surfaces, assumptions);
  const grip = upright.anchor(limb.end, place);
  const handle = scale(unit(subtract(place, upright.origin(elbow))), hints.handleLength);
  const hand = upright.anchor(limb.end, add(place, handle));
  const { longest: length } = foldOf(upright, elbow, { link: shoulder, offset: ZERO }, grip);
  return { ...limb, shoulder, elbow, grip, hand, length };
}

// In shoulder heights: the top of a usual head, and the least for a robot that has none.
const TOP = { usual: 1.22, least: 1.03 };

/** The height of the head's top. Meshes give it if they reach above every link of some weight. */
function topOf(upright: Frames, arms: Pair<Arm>, surfaces: readonly Surface[], floor: number, shoulderHeight: number) {
  const { tree } = upright.body;
  const inArms = new Set(arms.flatMap(({ path }) => subtree(tree, path[0])));
  const links = tree.links.map((_, link) => link).filter((link) => !inArms.has(link));
  const heightOf = (balls: Parameters<typeof spanOf>[0]): number => spanOf(balls, AXES[2])[1] - floor;
  const meshed = links.map((link) => heightOf(asBalls(meshPoints(upright, surfaces, [link]))));
  const centres = links.map((link) => upright.point({ link, offset: tree.links[link].centre }));
  const highest = Math.max(...meshed);
  const massTop = heightOf(asBalls(centres.filter((_, i) => tree.links[links[i]].mass > 0.005 * upright.body.mass)));
  if (highest < Math.max(massTop, 0.9 * shoulderHeight)) {
    const known = [...primitiveBalls(upright, links), ...asBalls(links.slice(1).map((link) => upright.origin(link)))];
    return {
      height: Math.max(heightOf(known), TOP.usual * shoulderHeight),
      source: 'an estimate; robot.height corrects it',
    };
  }
  const top = heightOf(asBalls(meshPoints(upright, surfaces, [links[meshed.indexOf(highest)]], 'fine')));
  return { height: Math.max(top, TOP.least * shoulderHeight), source: 'from the meshes' };
}

/**
 * Finds a humanoid's limbs, stands it upright and measures it. Where left and right differ, a dimension is the one that
 * is safer to plan with.
 */
export function measure({ tree, mass }: Multibody, hints: Hints): Anatomy & { upright: Frames } {
  if (!(mass > 0))
    throw new InputError(`No link of the ${fileKind(tree)} has a mass. Give the links their <inertial>.`);
  const assumptions = new Set(hints.assumptions);
  const { upright, ...limbs } = standUp(tree, hints.links, hints.surfaces ?? [], assumptions);
  const surfaces = bodySurfaces(hints.surfaces ?? []);
  const legs = pairOf((side): Leg => {
    const limb = limbs.legs[side];
    const { knee, ankle } = legJointsOf(upright, limb);
    return {
      ...limb,
      knee: knee.link,
      straightKnee: knee.straight,
      ...measureFoot(upright, limb, ankle, hints, assumptions),
    };
  });
  const arms = pairOf((side) => measureArm(upright, limbs.arms[side], side, hints, assumptions));

  const rootHeight = -Math.max(...legs.map(({ sole }) => upright.point(sole)[2]));
  const [left, right] = arms.map(({ shoulder }) => upright.origin(shoulder));
  const shoulderHeight = rootHeight + (left[2] + right[2]) / 2;
  const { height, source } = hints.height
    ? { height: hints.height, source: 'from the scenario' }
    : topOf(upright, arms, surfaces, -rootHeight, shoulderHeight);
  assumptions.add(`The top of the head is at ${metres(height)}, ${source}.`);
  if (hints.footLength) assumptions.add(`The feet are ${metres(hints.footLength)} long, from the scenario.`);
  const dimensions = {
    shoulderHeight,
    height,
    mass,
    shoulderWidth: distance(left, right),
    armLength: Math.min(...arms.map(({ length }) => length)),
    footLength: Math.max(...legs.map(({ heel, toe }) => toe - heel)),
    stanceWidth: distance(upright.point(legs[0].sole), upright.point(legs[1].sole)),
  };
  return { legs, arms, rootHeight, dimensions, assumptions: [...assumptions], upright };
}
