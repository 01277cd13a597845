import { shapeGap } from '../geometry/distance.js';
import { type BodyPart, POSE_SIZE, type Shape, shapeIndex } from '../geometry/shapes.js';
import { add, between, distance, type Vec3 } from '../math/spatial.js';
import { SIDES } from '../model/arms.js';
import { HAND_RADII, proportions } from '../model/body.js';
import type { Anatomy } from './anatomy.js';
import { type Anchor, Kinematics } from './kinematics.js';

export interface LinkCapsule extends Shape {
  ends: [Anchor, Anchor];
}

/** A foot is two thin capsules along its edges, which keep its corners. */
const footRadius = ({ legs }: Anatomy): number => legs[0].halfWidth / 2;

/** The robot's body as capsules fixed to its links. The left foot's outer edge is first. */
export function capsulesOf(anatomy: Anatomy): LinkCapsule[] {
  const { tree, legs, arms, dimensions, rootHeight } = anatomy;
  const pose = new Kinematics(tree);
  const size = proportions(dimensions);
  const capsule = (
    name: string,
    part: BodyPart,
    radius: number,
    link: number,
    from: Vec3,
    to: Vec3,
    toLink = link,
  ): LinkCapsule => ({
    name,
    kind: 'capsule',
    part,
    radius,
    ends: [pose.anchor(link, from), pose.anchor(toLink, to)],
  });
  const hipHeight = pose.origin(legs[0].driven[1])[2];

  const legCapsules = legs.flatMap(({ sole, heel, toe, knee, driven }, side) => {
    const radius = footRadius(anatomy);
    const edge = (x: number, y: number): Vec3 => add(pose.point(sole), [x, side === 0 ? y : -y, radius]);
    const [kneePoint, ankle] = [pose.origin(knee), pose.point(sole)];
    const hip: Vec3 = [pose.origin(driven[1])[0], kneePoint[1], hipHeight];
    return [
      ...[radius, -radius].map((y) =>
        capsule(
          `${SIDES[side]} ${y > 0 ? 'foot' : 'instep'}`,
          'feet',
          radius,
          sole.link,
          edge(heel + radius, y),
          edge(toe - radius, y),
        ),
      ),
      capsule(`${SIDES[side]} shank`, 'legs', size.shankRadius, knee, kneePoint, add(ankle, [0, 0, size.ankleHeight])),
      capsule(`${SIDES[side]} thigh`, 'legs', size.thighRadius, tree.links[knee].parent, hip, kneePoint),
    ];
  });

  const chest = tree.links[arms[0].path[0]].parent;
  const pelvis = tree.links[legs[0].path[0]].parent;
  const [left, right] = arms.map(({ shoulder }) => pose.origin(shoulder));
  const [x, , neck] = left;
  const trunkCapsules = [
    capsule(
      'trunk',
      'trunk',
      size.trunkRadius,
      pelvis,
      [x, 0, hipHeight + size.trunkRadius / 2],
      [x, 0, neck - size.trunkRadius + size.armRadius],
      chest,
    ),
    capsule('shoulders', 'trunk', 1.3 * size.armRadius, chest, left, right),
    capsule(
      'head',
      'head',
      size.headRadius,
      chest,
      [x, 0, neck + size.headRadius],
      [x, 0, dimensions.height - rootHeight - size.headRadius],
    ),
  ];

  const armCapsules = arms.flatMap(({ shoulder, elbow, grip }, side) => {
    const [elbowPoint, gripPoint] = [pose.origin(elbow), pose.point(grip)];
    const wrist = between(
      gripPoint,
      elbowPoint,
      Math.min(1, (HAND_RADII * size.armRadius) / distance(gripPoint, elbowPoint)),
    );
    return [
      capsule(`${SIDES[side]} upper arm`, 'arms', size.armRadius, shoulder, pose.origin(shoulder), elbowPoint, elbow),
      capsule(`${SIDES[side]} forearm`, 'arms', size.armRadius, elbow, elbowPoint, wrist, grip.link),
    ];
  });
  return [...legCapsules, ...trunkCapsules, ...armCapsules];
}

/** The ends of each capsule's axis in a pose: six numbers a capsule. */
export function capsuleEnds(capsules: readonly LinkCapsule[], pose: Kinematics): Float64Array {
  const out = new Float64Array(6 * capsules.length);
  capsules.forEach(({ ends }, i) => {
    pose.place(ends[0], out, 6 * i);
    pose.place(ends[1], out, 6 * i + 3);
  });
  return out;
}

export function posesFromEnds(
  ends: Float64Array,
  poses: Float64Array = new Float64Array(2 * ends.length),
): Float64Array {
  for (let i = 0, at = 0; i < ends.length; i += 6, at += POSE_SIZE) {
    for (let axis = 0; axis < 3; axis++) {
      poses[at + axis] = (ends[i + axis] + ends[i + 3 + axis]) / 2;
      poses[at + 3 + axis] = (ends[i + 3 + axis] - ends[i + axis]) / 2;
    }
  }
  return poses;
}

/** How deep a forearm, and so an elbow, is inside the trunk or the head. Negative when they are apart. */
export function armOverlap(shapes: readonly Shape[], poses: Float64Array): number {
  let deepest = -Infinity;
  for (const forearm of ['left forearm', 'right forearm']) {
    for (const solid of ['trunk', 'head'])
      deepest = Math.max(deepest, -shapeGap(shapes, poses, shapeIndex(shapes, forearm), shapeIndex(shapes, solid)));
  }
  return deepest;
}
