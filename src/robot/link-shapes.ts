import { shapeGap } from '../geometry/distance.js';
import { type BodyPart, POSE_SIZE, type Shape } from '../geometry/shapes.js';
import { add, between, distance, type Vec3 } from '../math/spatial.js';
import { SIDES } from '../model/arms.js';
import { HAND_RADII, proportions } from '../model/body.js';
import type { Anatomy } from './anatomy.js';
import type { Anchor, Frames } from './kinematics.js';
import { hipOf } from './limbs.js';

/** A shape on the robot. A capsule's `points` are its ends; a box's are its centre and the ends of its half-axes. */
export interface LinkShape extends Shape {
  points: Anchor[];
}

// Of the foot's length: a foot is at least this thick.
const FOOT_THICKNESS = 0.15;

export function shapesOf(zero: Frames, { legs, arms, dimensions, rootHeight }: Anatomy): LinkShape[] {
  const { links } = zero.body.tree;
  const size = proportions(dimensions);
  type End = [link: number, point: Vec3];
  const capsule = (name: string, part: BodyPart, radius: number, ...ends: [End, End]): LinkShape => ({
    ...{ name, part, kind: 'capsule', radius },
    points: ends.map(([link, point]) => zero.anchor(link, point)),
  });
  const hipHeight = zero.origin(hipOf(zero, legs[0], legs[0].knee))[2];

  const legShapes = legs.flatMap(({ sole, heel, toe, halfWidth, ankleHeight, knee }, side): LinkShape[] => {
    const [kneePoint, under] = [zero.origin(knee), zero.point(sole)];
    const thickness = Math.max(ankleHeight, FOOT_THICKNESS * (toe - heel));
    const centre = add(under, [(heel + toe) / 2, 0, thickness / 2]);
    const reaches: Vec3[] = [
      [0, 0, 0],
      [(toe - heel) / 2, 0, 0],
      [0, halfWidth, 0],
      [0, 0, thickness / 2],
    ];
    const points = reaches.map((reach) => zero.anchor(sole.link, add(centre, reach)));
    const thigh = links[knee].parent;
    const hip: Vec3 = [zero.origin(hipOf(zero, legs[side], knee))[0], kneePoint[1], hipHeight];
    const ankle = add(under, [0, 0, size.ankleHeight]);
    return [
      { name: `${SIDES[side]} foot`, part: 'feet', kind: 'box', radius: 0, points },
      capsule(`${SIDES[side]} shank`, 'legs', size.shankRadius, [knee, kneePoint], [knee, ankle]),
      capsule(`${SIDES[side]} thigh`, 'legs', size.thighRadius, [thigh, hip], [thigh, kneePoint]),
    ];
  });

  const [chest, pelvis] = [arms, legs].map(([{ path }]) => links[path[0]].parent);
  const [left, right] = arms.map(({ shoulder }) => zero.origin(shoulder));
  const [x, , neck] = between(left, right, 0.5);
  const onSpine = (link: number, z: number): End => [link, [x, 0, z]];
  const { trunkRadius, armRadius, headRadius } = size;
  const trunkShapes = [
    capsule(
      'trunk',
      'trunk',
      trunkRadius,
      onSpine(pelvis, hipHeight + trunkRadius / 2),
      onSpine(chest, neck - trunkRadius + armRadius),
    ),
    capsule('shoulders', 'trunk', 1.3 * armRadius, [chest, left], [chest, right]),
    capsule(
      'head',
      'head',
      headRadius,
      onSpine(chest, neck + headRadius),
      onSpine(chest, dimensions.height - rootHeight - headRadius),
    ),
  ];

  const armShapes = arms.flatMap(({ shoulder, elbow, grip }, side) => {
    const [elbowPoint, gripPoint] = [zero.origin(elbow), zero.point(grip)];
    const wrist = between(
      gripPoint,
      elbowPoint,
      Math.min(1, (HAND_RADII * armRadius) / distance(gripPoint, elbowPoint)),
    );
    return [
      capsule(`${SIDES[side]} upper arm`, 'arms', armRadius, [shoulder, zero.origin(shoulder)], [elbow, elbowPoint]),
      capsule(`${SIDES[side]} forearm`, 'arms', armRadius, [elbow, elbowPoint], [grip.link, wrist]),
    ];
  });
  return [...legShapes, ...trunkShapes, ...armShapes];
}

export function poseShapes(shapes: readonly LinkShape[], frames: Frames, poses: Float64Array): Float64Array {
  for (let index = 0, at = 0; index < shapes.length; index++, at += POSE_SIZE) {
    const { kind, points } = shapes[index];
    for (let point = 0; point < points.length; point++) frames.place(points[point], poses, at + 3 * point);
    for (let i = at; i < at + 3; i++) {
      if (kind === 'capsule') poses[i] = (poses[i] + poses[i + 3]) / 2;
      for (let point = 1; point < points.length; point++) poses[i + 3 * point] -= poses[i];
    }
  }
  return poses;
}

/** Makes the measure of how deep a forearm, and so an elbow, is inside the trunk or the head. Negative when they are apart. */
export function armOverlap(shapes: readonly Shape[]): (poses: Float64Array) => number {
  const named = (pattern: RegExp): number[] => shapes.flatMap(({ name }, index) => (pattern.test(name) ? [index] : []));
  const pairs = named(/forearm$/).flatMap((forearm) => named(/^(trunk|head)$/).map((solid) => [forearm, solid]));
  return (poses) => pairs.reduce((deepest, [a, b]) => Math.max(deepest, -shapeGap(shapes, poses, a, b)), -Infinity);
}
