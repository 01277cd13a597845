import { Approach } from '../math/segments.js';
import { add, between, distance, type Triple } from '../math/spatial.js';
import { type BodyPart, type CapsuleSpec, HAND_RADII, proportions } from '../model/body.js';
import type { Anatomy } from './anatomy.js';
import { type Anchor, Kinematics } from './kinematics.js';

export interface LinkCapsule extends CapsuleSpec {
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
    part: BodyPart,
    radius: number,
    link: number,
    from: Triple,
    to: Triple,
    toLink = link,
  ): LinkCapsule => ({
    part,
    radius,
    ends: [pose.anchor(link, from), pose.anchor(toLink, to)],
  });
  const hipHeight = pose.origin(legs[0].driven[1])[2];

  const legCapsules = legs.flatMap(({ sole, heel, toe, knee, driven }, side) => {
    const radius = footRadius(anatomy);
    const edge = (x: number, y: number): Triple => add(pose.point(sole), [x, side === 0 ? y : -y, radius]);
    const [kneePoint, ankle] = [pose.origin(knee), pose.point(sole)];
    const hip: Triple = [pose.origin(driven[1])[0], kneePoint[1], hipHeight];
    return [
      ...[radius, -radius].map((y) =>
        capsule('feet', radius, sole.link, edge(heel + radius, y), edge(toe - radius, y)),
      ),
      capsule('legs', size.shankRadius, knee, kneePoint, add(ankle, [0, 0, size.ankleHeight])),
      capsule('legs', size.thighRadius, tree.links[knee].parent, hip, kneePoint),
    ];
  });

  const chest = tree.links[arms[0].path[0]].parent;
  const pelvis = tree.links[legs[0].path[0]].parent;
  const [left, right] = arms.map(({ shoulder }) => pose.origin(shoulder));
  const [x, , neck] = left;
  const trunkCapsules = [
    capsule(
      'trunk',
      size.trunkRadius,
      pelvis,
      [x, 0, hipHeight + size.trunkRadius / 2],
      [x, 0, neck - size.trunkRadius + size.armRadius],
      chest,
    ),
    capsule('trunk', 1.3 * size.armRadius, chest, left, right),
    capsule(
      'head',
      size.headRadius,
      chest,
      [x, 0, neck + size.headRadius],
      [x, 0, dimensions.height - rootHeight - size.headRadius],
    ),
  ];

  const armCapsules = arms.flatMap(({ shoulder, elbow, grip }) => {
    const [elbowPoint, gripPoint] = [pose.origin(elbow), pose.point(grip)];
    const wrist = between(
      gripPoint,
      elbowPoint,
      Math.min(1, (HAND_RADII * size.armRadius) / distance(gripPoint, elbowPoint)),
    );
    return [
      capsule('arms', size.armRadius, shoulder, pose.origin(shoulder), elbowPoint, elbow),
      capsule('arms', size.armRadius, elbow, elbowPoint, wrist, grip.link),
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

/** How deep a forearm, and so an elbow, is inside the trunk or the head. Negative when they are apart. */
export function armOverlap(capsules: readonly CapsuleSpec[], ends: Float64Array): number {
  const approach = new Approach();
  const solids = ['trunk', 'head'].map((solid) => capsules.findIndex(({ part }) => part === solid));
  let deepest = -Infinity;
  for (const forearm of [capsules.length - 3, capsules.length - 1]) {
    for (const solid of solids) {
      approach.measure(ends, 6 * forearm, ends, 6 * solid);
      deepest = Math.max(deepest, capsules[forearm].radius + capsules[solid].radius - approach.distance);
    }
  }
  return deepest;
}
