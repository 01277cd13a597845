import type { Random } from '../../../math/random.js';

/** Adds white noise to the first `count` numbers. */
export function blur(values: Float64Array, deviation: number, random: Random, count = values.length): void {
  for (let i = 0; i < count; i++) values[i] += deviation * random.normal();
}

/** Turns the quaternion at `at` by the rotation vector `turn`, which is in the world's axes. */
export function turnQuaternion(values: Float64Array, at: number, turn: Float64Array): void {
  const angle = Math.sqrt(turn[0] ** 2 + turn[1] ** 2 + turn[2] ** 2);
  const share = angle > 0 ? Math.sin(angle / 2) / angle : 0;
  const a = share * turn[0];
  const b = share * turn[1];
  const c = share * turn[2];
  const d = Math.cos(angle / 2);
  const x = values[at];
  const y = values[at + 1];
  const z = values[at + 2];
  const w = values[at + 3];
  values[at] = d * x + a * w + b * z - c * y;
  values[at + 1] = d * y + b * w + c * x - a * z;
  values[at + 2] = d * z + c * w + a * y - b * x;
  values[at + 3] = d * w - a * x - b * y - c * z;
}
