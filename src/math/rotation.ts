// Quaternions are x, y, z, w. Euler angles are roll about x, then pitch about y, then yaw about z, about fixed axes.

/** Writes the rotation matrix of the quaternion at `at`, which need not have unit length, to the start of `out`. */
export function writeRotation(quaternion: Float64Array, at: number, out: Float64Array): void {
  const x = quaternion[at];
  const y = quaternion[at + 1];
  const z = quaternion[at + 2];
  const w = quaternion[at + 3];
  const s = 2 / (x * x + y * y + z * z + w * w);
  out[0] = 1 - s * (y * y + z * z);
  out[1] = s * (x * y - z * w);
  out[2] = s * (x * z + y * w);
  out[3] = s * (x * y + z * w);
  out[4] = 1 - s * (x * x + z * z);
  out[5] = s * (y * z - x * w);
  out[6] = s * (x * z - y * w);
  out[7] = s * (y * z + x * w);
  out[8] = 1 - s * (x * x + y * y);
}

export function writeQuaternion(euler: Float64Array, from: number, out: Float64Array, at: number): void {
  const sr = Math.sin(euler[from] / 2);
  const cr = Math.cos(euler[from] / 2);
  const sp = Math.sin(euler[from + 1] / 2);
  const cp = Math.cos(euler[from + 1] / 2);
  const sy = Math.sin(euler[from + 2] / 2);
  const cy = Math.cos(euler[from + 2] / 2);
  out[at] = sr * cp * cy - cr * sp * sy;
  out[at + 1] = cr * sp * cy + sr * cp * sy;
  out[at + 2] = cr * cp * sy - sr * sp * cy;
  out[at + 3] = cr * cp * cy + sr * sp * sy;
}

export function eulerOf(m: ArrayLike<number>): [roll: number, pitch: number, yaw: number] {
  // Roll is taken from what the yaw leaves, so that the two agree even at a pitch of a quarter turn.
  const yaw = Math.atan2(m[3], m[0]);
  const [cosine, sine] = [Math.cos(yaw), Math.sin(yaw)];
  const roll = Math.atan2(sine * m[2] - cosine * m[5], cosine * m[4] - sine * m[1]);
  return [roll + 0, Math.atan2(-m[6], Math.hypot(m[0], m[3])) + 0, yaw + 0];
}

/** Turns the rates and accelerations of the Euler angles at `at` into angular velocity and acceleration, in place. */
export function toAngular(euler: Float64Array, rates: Float64Array, accelerations: Float64Array, at: number): void {
  const sp = Math.sin(euler[at + 1]);
  const cp = Math.cos(euler[at + 1]);
  const sy = Math.sin(euler[at + 2]);
  const cy = Math.cos(euler[at + 2]);
  const roll = rates[at];
  const pitch = rates[at + 1];
  const yaw = rates[at + 2];
  // In the frame that only yaws.
  const forward = accelerations[at] * cp - roll * pitch * sp - yaw * pitch;
  const sideways = accelerations[at + 1] + yaw * roll * cp;
  accelerations[at + 2] -= accelerations[at] * sp + roll * pitch * cp;
  accelerations[at] = cy * forward - sy * sideways;
  accelerations[at + 1] = sy * forward + cy * sideways;
  rates[at] = cy * roll * cp - sy * pitch;
  rates[at + 1] = sy * roll * cp + cy * pitch;
  rates[at + 2] = yaw - roll * sp;
}

/** Writes the small turn from one rotation matrix to another, in the world's axes: the skew part of to·fromᵀ. */
export function writeTurn(
  from: Float64Array,
  a: number,
  to: Float64Array,
  b: number,
  out: Float64Array,
  at: number,
): void {
  for (let axis = 0; axis < 3; axis++) {
    const i = 3 * ((axis + 2) % 3);
    const j = 3 * ((axis + 1) % 3);
    let twice = 0;
    for (let k = 0; k < 3; k++) twice += to[b + i + k] * from[a + j + k] - to[b + j + k] * from[a + i + k];
    out[at + axis] = twice / 2;
  }
}

/** Multiplies the quaternion at `at` by another on its right, in place: that turn comes first. */
export function turnFirst(first: readonly number[], out: Float64Array, at: number): void {
  const x = out[at];
  const y = out[at + 1];
  const z = out[at + 2];
  const w = out[at + 3];
  out[at] = w * first[0] + x * first[3] + y * first[2] - z * first[1];
  out[at + 1] = w * first[1] + y * first[3] + z * first[0] - x * first[2];
  out[at + 2] = w * first[2] + z * first[3] + x * first[1] - y * first[0];
  out[at + 3] = w * first[3] - x * first[0] - y * first[1] - z * first[2];
}

/** The matrix of a turn about a unit vector. */
export function rotationAbout(axis: readonly number[], angle: number): number[] {
  const matrix = new Float64Array(9);
  writeRotation(Float64Array.of(...axis.map((part) => part * Math.sin(angle / 2)), Math.cos(angle / 2)), 0, matrix);
  return [...matrix];
}

/** Writes the quaternion of a rotation matrix. Of the four ways to find it, that of its largest part is the most exact. */
export function writeQuaternionOf(m: ArrayLike<number>, out: Float64Array, at: number): void {
  const i = m[0] >= m[4] && m[0] >= m[8] ? 0 : m[4] >= m[8] ? 1 : 2;
  const j = (i + 1) % 3;
  const k = (i + 2) % 3;
  const trace = m[0] + m[4] + m[8];
  const isSmallTurn = trace > m[4 * i];
  out[at + i] = isSmallTurn ? m[3 * k + j] - m[3 * j + k] : 1 + 2 * m[4 * i] - trace;
  out[at + j] = isSmallTurn ? m[3 * i + k] - m[3 * k + i] : m[3 * i + j] + m[3 * j + i];
  out[at + k] = isSmallTurn ? m[3 * j + i] - m[3 * i + j] : m[3 * i + k] + m[3 * k + i];
  out[at + 3] = isSmallTurn ? 1 + trace : m[3 * k + j] - m[3 * j + k];
  const size = 2 * Math.sqrt(out[at + (isSmallTurn ? 3 : i)]);
  for (let part = at; part < at + 4; part++) out[part] /= size;
}

export function quaternionOf(m: ArrayLike<number>): [number, number, number, number] {
  const out = new Float64Array(4);
  writeQuaternionOf(m, out, 0);
  return [out[0], out[1], out[2], out[3]];
}

/** Writes a matrix, from `from` on, times a vector. The two vectors may be the same. */
export function writeTurned(
  m: Float64Array,
  from: number,
  vector: ArrayLike<number>,
  at: number,
  out: Float64Array,
  to: number,
): void {
  const x = vector[at];
  const y = vector[at + 1];
  const z = vector[at + 2];
  for (let row = 0, i = from; row < 3; row++, i += 3) out[to + row] = m[i] * x + m[i + 1] * y + m[i + 2] * z;
}

/** The same with the matrix's transpose, which undoes its turn. */
export function writeUnturned(
  m: Float64Array,
  from: number,
  vector: ArrayLike<number>,
  at: number,
  out: Float64Array,
  to: number,
): void {
  const x = vector[at];
  const y = vector[at + 1];
  const z = vector[at + 2];
  for (let row = 0, i = from; row < 3; row++, i++) out[to + row] = m[i] * x + m[i + 3] * y + m[i + 6] * z;
}

/** Turns a rotation matrix, in place, by the rotation vector at `at`, which is in the world's axes. */
export function turnBy(turn: Float64Array, at: number, m: Float64Array): void {
  const x = turn[at];
  const y = turn[at + 1];
  const z = turn[at + 2];
  const angle = Math.sqrt(x * x + y * y + z * z);
  if (angle === 0) return;
  const sine = Math.sin(angle) / angle;
  const versine = 2 * (Math.sin(angle / 2) / angle) ** 2;
  for (let i = 0; i < 3; i++) {
    const a = y * m[i + 6] - z * m[i + 3];
    const b = z * m[i] - x * m[i + 6];
    const c = x * m[i + 3] - y * m[i];
    m[i] += sine * a + versine * (y * c - z * b);
    m[i + 3] += sine * b + versine * (z * a - x * c);
    m[i + 6] += sine * c + versine * (x * b - y * a);
  }
}
