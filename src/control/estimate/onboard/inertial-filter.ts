import { Kalman } from '../../../math/kalman.js';
import { turnBy, writeRotation, writeTurned } from '../../../math/rotation.js';
import { UNSET } from '../../../math/trajectory.js';
import { CONTROL_RATE, type ImuReading } from '../../messages.js';
import { IMU, SOLE } from './tuning.js';

/**
 * Where each part of the state begins. The turn is a small one about the world's axes, and each sole has three numbers. The
 * lags are those of the accelerometer and the gyro behind the joints' angles.
 */
export const AT = { position: 0, velocity: 3, turn: 6, accBias: 9, gyroBias: 12, tiltBias: 15, lags: 17, soles: 19 };
const SIZE = AT.soles + 6;
// In metres: a sole that has just landed may be anywhere.
const UNKNOWN = 1;

const three = (value: number): number[] => [value, value, value];

/**
 * An error-state Kalman filter of the IMU's motion, its biases, and where each sole stands. The IMU's own heading is
 * not used: it drifts, or jumps with a compass, and the gyro and two planted feet do better.
 */
export class InertialFilter {
  /** Laid out by `AT`. The turn's place is not used. */
  readonly estimate = new Float64Array(SIZE);
  /** From the IMU's axes to the world's. */
  readonly rotation = new Float64Array(9);
  /** Of the estimate's error. */
  readonly kalman: Kalman;
  /** What the accelerometer felt, in the world's axes. */
  readonly force = new Float64Array(3);
  /** The last sample's acc, then its gyro. */
  private readonly last = new Float64Array(6);
  /** In the world's axes. */
  private readonly spin = new Float64Array(3);
  private readonly turn = new Float64Array(3);
  private readonly reported = new Float64Array(9);
  private readonly height: number;
  private readonly gravity: number;
  private step = UNSET;

  constructor(height: number, gravity: number) {
    const { bias, noise, firstSpeed } = IMU;
    const tilt = Math.hypot(bias.tilt, noise.tilt);
    this.height = height;
    this.gravity = gravity;
    this.kalman = new Kalman([
      ...[three(0), three(firstSpeed), [tilt, tilt, 0], three(bias.acc), three(bias.gyro)].flat(),
      ...[bias.tilt, bias.tilt, IMU.lag, IMU.lag, ...three(0), ...three(0)],
    ]);
    // The first tilt is the IMU's own, so it is off by that one's bias.
    for (let axis = 0; axis < 2; axis++) {
      const [i, j] = [AT.turn + axis, AT.tiltBias + axis];
      this.kalman.covariance[i * SIZE + j] = this.kalman.covariance[j * SIZE + i] = -(bias.tilt ** 2);
    }
  }

  start(position: readonly number[], rotation: readonly number[], { acc, gyro }: ImuReading): void {
    this.estimate.set(position, AT.position);
    this.rotation.set(rotation);
    this.last.set([...Array.from(acc), ...Array.from(gyro)]);
  }

  /** By one sample. `gap` is how long it has been without any before that. */
  advance(imu: ImuReading, sample: { step: number; gap: number }): void {
    const { estimate, rotation, force, turn, last } = this;
    const { step } = sample;
    this.step = step;
    for (let x = 0; x < 3; x++) {
      turn[x] = (step / 2) * ((imu.gyro[x] + last[3 + x]) / 2 - estimate[AT.gyroBias + x]);
      force[x] = imu.acc[x] - estimate[AT.accBias + x];
    }
    // The acceleration is the step's mean, so it belongs to its middle.
    writeTurned(rotation, 0, turn, 0, turn, 0);
    turnBy(turn, 0, rotation);
    writeTurned(rotation, 0, force, 0, force, 0);
    turnBy(turn, 0, rotation);
    writeTurned(rotation, 0, imu.gyro, 0, this.spin, 0);
    for (let x = 0; x < 3; x++) {
      const change = step * (x === 2 ? force[x] - this.gravity : force[x]);
      estimate[AT.position + x] += step * (estimate[AT.velocity + x] + change / 2);
      estimate[AT.velocity + x] += change;
    }
    this.carryErrors(SIZE, 1);
    this.carryErrors(1, SIZE);
    this.addNoise(imu, sample);
  }

  /** Where the IMU says that up is. */
  observeTilt({ orientation }: ImuReading): void {
    const { kalman, reported, turn: up } = this;
    for (let i = 0; i < 4; i++) reported[i] = orientation[i];
    writeRotation(reported, 0, reported);
    writeTurned(this.rotation, 0, reported, 6, up, 0);
    for (let axis = 0; axis < 2; axis++) {
      kalman.row[AT.turn + axis] = kalman.row[AT.tiltBias + axis] = 1;
      kalman.value = (axis === 0 ? up[1] : -up[0]) - this.estimate[AT.tiltBias + axis];
      kalman.noise = IMU.noise.tilt ** 2;
      kalman.correct();
    }
  }

  /** A sole that lies flat on a level floor. `normal` is its own, in the world. */
  observeLevel(normal: Float64Array): void {
    const { kalman } = this;
    for (let axis = 0; axis < 2; axis++) {
      kalman.row[AT.turn + axis] = 1;
      kalman.value = axis === 0 ? normal[1] : -normal[0];
      kalman.noise = SOLE.tilt ** 2;
      kalman.correct();
    }
  }

  /** Nothing else keeps the velocity of a robot that hangs from running away. */
  observeRest(): void {
    const { kalman } = this;
    for (let x = 0; x < 3; x++) {
      kalman.row[AT.velocity + x] = 1;
      kalman.value = -this.estimate[AT.velocity + x];
      kalman.noise = IMU.adrift.speed ** 2;
      kalman.correct();
    }
  }

  /** A sole has landed, at `reach` from the IMU. Heights count from the floor that it is on. */
  plant(side: number, reach: Float64Array, isOnNewFloor: boolean): void {
    const { kalman, estimate, height } = this;
    for (let x = 0, at = AT.soles + 3 * side; x < 3; x++, at++) {
      kalman.forget(at);
      kalman.covariance[at * (SIZE + 1)] = x === 2 ? (SOLE.height * height) ** 2 : UNKNOWN;
      estimate[at] = x === 2 ? 0 : estimate[AT.position + x] + reach[x];
    }
    if (isOnNewFloor) kalman.covariance[(AT.position + 2) * (SIZE + 1)] += (SOLE.step * height) ** 2;
  }

  /** A planted sole stays where it is, but for `wander`, which is a variance. */
  observeSole(side: number, sole: { reach: Float64Array; wander: number }): void {
    const { kalman, estimate, height, spin } = this;
    const { reach } = sole;
    for (let x = 0, at = AT.soles + 3 * side; x < 3; x++, at++) {
      kalman.covariance[at * (SIZE + 1)] += sole.wander;
      kalman.row[at] = 1;
      kalman.row[AT.position + x] = -1;
      kalman.row[AT.turn + ((x + 1) % 3)] = -reach[(x + 2) % 3];
      kalman.row[AT.turn + ((x + 2) % 3)] = reach[(x + 1) % 3];
      const moving = estimate[AT.velocity + x];
      const turning = spin[(x + 1) % 3] * reach[(x + 2) % 3] - spin[(x + 2) % 3] * reach[(x + 1) % 3];
      kalman.row[AT.lags] = -moving;
      kalman.row[AT.lags + 1] = -turning;
      const lagged = estimate[AT.lags] * moving + estimate[AT.lags + 1] * turning;
      kalman.value = estimate[AT.position + x] + reach[x] + lagged - estimate[at];
      kalman.noise = (SOLE.noise * height) ** 2;
      kalman.correct();
    }
  }

  /** The velocity may be off by this vector more. */
  doubtVelocity(error: Float64Array): void {
    const { covariance } = this.kalman;
    for (let i = 0; i < 3; i++)
      for (let j = 0; j < 3; j++) covariance[(AT.velocity + i) * SIZE + AT.velocity + j] += error[i] * error[j];
  }

  /** Moves the errors that this sample's measurements found into the estimate. */
  settle(): void {
    const { state } = this.kalman;
    turnBy(state, AT.turn, this.rotation);
    for (let i = 0; i < SIZE; i++) this.estimate[i] += state[i];
    state.fill(0);
  }

  /** Multiplies the covariance by the step's transition matrix: from the left or the right, by the strides. */
  private carryErrors(stride: number, across: number): void {
    const { rotation: r, force, step } = this;
    const { covariance: p } = this.kalman;
    for (let n = 0, first = 0; n < SIZE; n++, first += across) {
      const acc = first + AT.accBias * stride;
      const gyro = first + AT.gyroBias * stride;
      const turn = first + AT.turn * stride;
      for (let x = 0; x < 3; x++) {
        const y = (x + 1) % 3;
        const z = (x + 2) % 3;
        const velocity = first + (AT.velocity + x) * stride;
        const biased = r[3 * x] * p[acc] + r[3 * x + 1] * p[acc + stride] + r[3 * x + 2] * p[acc + 2 * stride];
        p[first + (AT.position + x) * stride] += step * p[velocity];
        p[velocity] += step * (p[turn + y * stride] * force[z] - p[turn + z * stride] * force[y] - biased);
      }
      for (let x = 0; x < 3; x++)
        p[turn + x * stride] -=
          step * (r[3 * x] * p[gyro] + r[3 * x + 1] * p[gyro + stride] + r[3 * x + 2] * p[gyro + 2 * stride]);
    }
  }

  private addNoise({ acc, gyro }: ImuReading, { step, gap }: { step: number; gap: number }): void {
    const { last } = this;
    const { covariance: p } = this.kalman;
    const { noise, wander, aliasing, unseen } = IMU;
    let jolt = 0;
    let twist = 0;
    for (let x = 0; x < 3; x++) {
      jolt += (acc[x] - last[x]) ** 2;
      twist += (gyro[x] - last[3 + x]) ** 2;
      last[x] = acc[x];
      last[3 + x] = gyro[x];
    }
    const sampled = step / CONTROL_RATE;
    for (let x = 0; x < 3; x++) {
      p[(AT.velocity + x) * (SIZE + 1)] += sampled * (noise.acc ** 2 + aliasing ** 2 * jolt) + (unseen.acc * gap) ** 2;
      p[(AT.turn + x) * (SIZE + 1)] += sampled * (noise.gyro ** 2 + aliasing ** 2 * twist) + (unseen.gyro * gap) ** 2;
      p[(AT.accBias + x) * (SIZE + 1)] += step * wander.acc ** 2;
      p[(AT.gyroBias + x) * (SIZE + 1)] += step * wander.gyro ** 2;
      if (x < 2) p[(AT.tiltBias + x) * (SIZE + 1)] += step * wander.tilt ** 2;
    }
  }
}
