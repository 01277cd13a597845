import { clamp } from './numbers.js';

/** The closest approach of two segments, each six consecutive numbers of an array. Results are fields. */
export class Approach {
  /** How far along each segment the closest points lie, from 0 to 1. */
  first = 0;
  second = 0;
  /** From the second segment's point to the first's. */
  x = 0;
  y = 0;
  z = 0;
  distance = 0;

  measure(a: Float64Array, i: number, b: Float64Array, j: number): void {
    const ux = a[i + 3] - a[i];
    const uy = a[i + 4] - a[i + 1];
    const uz = a[i + 5] - a[i + 2];
    const vx = b[j + 3] - b[j];
    const vy = b[j + 4] - b[j + 1];
    const vz = b[j + 5] - b[j + 2];
    const wx = a[i] - b[j];
    const wy = a[i + 1] - b[j + 1];
    const wz = a[i + 2] - b[j + 2];
    // The small terms let either segment be a point, and the two be parallel.
    const uu = ux * ux + uy * uy + uz * uz + 1e-30;
    const vv = vx * vx + vy * vy + vz * vz + 1e-30;
    const uv = ux * vx + uy * vy + uz * vz;
    const uw = ux * wx + uy * wy + uz * wz;
    const vw = vx * wx + vy * wy + vz * wz;
    const onLines = clamp((uv * vw - vv * uw) / (uu * vv * (1 + 1e-14) - uv * uv), 0, 1);
    const second = clamp((uv * onLines + vw) / vv, 0, 1);
    const first = clamp((uv * second - uw) / uu, 0, 1);
    const x = wx + first * ux - second * vx;
    const y = wy + first * uy - second * vy;
    const z = wz + first * uz - second * vz;
    this.first = first;
    this.second = second;
    this.x = x;
    this.y = y;
    this.z = z;
    this.distance = Math.sqrt(x * x + y * y + z * z);
  }
}
