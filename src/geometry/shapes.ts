import { add, pointOf, subtract, type Vec3 } from '../math/spatial.js';

export type BodyPart = 'feet' | 'legs' | 'trunk' | 'head' | 'arms';

/** All points within `radius` of a core: a segment, a box or a point. So a box's radius rounds its edges, and may be 0. */
export interface Shape {
  name: string;
  part: BodyPart;
  kind: 'capsule' | 'box' | 'sphere';
  radius: number;
}

/**
 * The numbers in a shape's pose: the centre of its core, then three orthogonal half-axes. A capsule uses only the
 * first and a sphere none, and unused ones are 0. Nearby poses can be blended linearly.
 */
export const POSE_SIZE = 12;

export const HALF_AXES = { sphere: 0, capsule: 1, box: 3 } as const;

export function setCapsule(poses: Float64Array, index: number, from: Vec3, to: Vec3): void {
  const at = POSE_SIZE * index;
  for (let axis = 0; axis < 3; axis++) {
    poses[at + axis] = (from[axis] + to[axis]) / 2;
    poses[at + 3 + axis] = (to[axis] - from[axis]) / 2;
  }
  poses.fill(0, at + 6, at + POSE_SIZE);
}

export function shapeIndex(shapes: readonly Shape[], name: string): number {
  const index = shapes.findIndex((shape) => shape.name === name);
  if (index < 0) throw new Error(`No shape is named "${name}". There are: ${shapes.map((s) => s.name).join(', ')}.`);
  return index;
}

export const centreOf = (poses: Float64Array, index: number): Vec3 => pointOf(poses, (POSE_SIZE / 3) * index);

/** Those that the shape uses. */
export const halfAxesOf = ({ kind }: Shape, poses: Float64Array, index: number): Vec3[] =>
  Array.from({ length: HALF_AXES[kind] }, (_, axis) => pointOf(poses, (POSE_SIZE / 3) * index + 1 + axis));

/** Of the core: a sphere's centre, a capsule's two ends, or a box's eight corners. */
export const cornersOf = (shape: Shape, poses: Float64Array, index: number): Vec3[] =>
  halfAxesOf(shape, poses, index).reduce<Vec3[]>(
    (corners, axis) => corners.flatMap((corner) => [subtract(corner, axis), add(corner, axis)]),
    [centreOf(poses, index)],
  );
