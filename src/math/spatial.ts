import type { Vector } from './trajectory.js';

export type Vec3 = readonly [number, number, number];
/** A 3 × 3 matrix, by rows. */
export type Matrix = readonly number[];

export const ZERO: Vec3 = [0, 0, 0];
export const IDENTITY: Matrix = [1, 0, 0, 0, 1, 0, 0, 0, 1];

export const vec3Of = ({ x, y, z }: Vector): Vec3 => [x, y, z];
export const pointOf = (points: ArrayLike<number>, index: number): Vec3 => [
  points[3 * index],
  points[3 * index + 1],
  points[3 * index + 2],
];

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (a: Vec3, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
/** In the plane y = 0. */
export const mirrored = (a: Vec3): Vec3 => [a[0], -a[1], a[2]];
export const norm = (a: Vec3): number => Math.sqrt(dot(a, a));
export const unit = (a: Vec3): Vec3 => scale(a, 1 / norm(a));
export const distance = (a: Vec3, b: Vec3): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
export const between = (a: Vec3, b: Vec3, share: number): Vec3 => add(a, scale(subtract(b, a), share));

export function transform(m: ArrayLike<number>, [x, y, z]: Vec3): Vec3 {
  return [m[0] * x + m[1] * y + m[2] * z, m[3] * x + m[4] * y + m[5] * z, m[6] * x + m[7] * y + m[8] * z];
}

export const transpose = (m: ArrayLike<number>): Matrix => [m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8]];

export function multiply(a: ArrayLike<number>, b: ArrayLike<number>): Matrix {
  return IDENTITY.map(
    (_, i) => a[i - (i % 3)] * b[i % 3] + a[i - (i % 3) + 1] * b[3 + (i % 3)] + a[i - (i % 3) + 2] * b[6 + (i % 3)],
  );
}

/** Roll about x, then pitch about y, then yaw about z, all about fixed axes. */
export function rotationOf([roll, pitch, yaw]: Vec3): Matrix {
  const [cr, sr, cp, sp, cy, sy] = [roll, pitch, yaw].flatMap((angle) => [Math.cos(angle), Math.sin(angle)]);
  return [
    cy * cp,
    cy * sp * sr - sy * cr,
    cy * sp * cr + sy * sr,
    sy * cp,
    sy * sp * sr + cy * cr,
    sy * sp * cr - cy * sr,
    -sp,
    cp * sr,
    cp * cr,
  ];
}
