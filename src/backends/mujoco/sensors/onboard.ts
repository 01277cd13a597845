import type { OnboardMeasurement } from '../../../control/messages.js';
import type { Random } from '../../../math/random.js';
import { writeRotation, writeUnturned } from '../../../math/rotation.js';
import { UNSET } from '../../../math/trajectory.js';
import type { RobotScenario } from '../../../robot/model.js';
import { type Conditions, randomFor } from '../conditions.js';
import { emptyTruth, type ImuTruth, type Plant, type RobotTruth } from '../plant.js';
import type { Sensors } from './delay-line.js';
import { blur, turnQuaternion } from './noise.js';

// No measurements of a G1's sensors are published, so these are guesses on the harsh side, at a `noise` of 1.

/** Standard deviations of each sample. */
const NOISE = { gyro: 0.02, acc: 0.3, orientation: 0.005, qd: 0.1, tau: 0.5 };
/** Those of the errors that are drawn once. The heading's is in rad/s. */
const BIAS = { gyro: 0.003, acc: 0.1, tilt: 0.01, heading: 0.002, q: 0.003 };
const RANGE = { gyro: 34.9, acc: 157 };
const ENCODER_STEP = 0.0003;
// In kg·m. The torques' noise is that of a robot of this mass times height, and goes with it.
const G1_SIZE = 45;

type State = OnboardMeasurement &
  Record<'q' | 'qd' | 'tau', Float64Array> & {
    imu: Record<'gyro' | 'acc' | 'orientation', Float64Array>;
  };

/** An IMU, and each joint's angle, speed and torque: all that a real robot has. */
export class OnboardSensors implements Sensors<State> {
  readonly bias: Record<'gyro' | 'acc' | 'tilt' | 'q', Float64Array>;
  private readonly random: Random;
  private readonly noise: number;
  private readonly torqueNoise: number;
  private readonly gravity: number;
  private readonly heading: { first: number; drift: number };
  private readonly truth: RobotTruth;
  private readonly imu: ImuTruth = {
    orientation: new Float64Array(4),
    gyro: new Float64Array(3),
    velocity: new Float64Array(3),
  };
  private readonly last = { t: UNSET, velocity: new Float64Array(3), rotation: new Float64Array(9) };
  private readonly vector = new Float64Array(6);

  constructor({ robot, scenario }: RobotScenario, { noise, seed }: Pick<Conditions, 'noise' | 'seed'>) {
    const random = randomFor('noise', seed);
    const draw = (count: number, deviation: number): Float64Array =>
      Float64Array.from({ length: count }, () => noise * deviation * random.normal());
    this.random = random;
    this.noise = noise;
    this.torqueNoise = (noise * NOISE.tau * robot.dimensions.mass * robot.dimensions.height) / G1_SIZE;
    this.gravity = scenario.world.gravity;
    this.truth = emptyTruth(robot.motors.length);
    this.bias = {
      gyro: draw(3, BIAS.gyro),
      acc: draw(3, BIAS.acc),
      tilt: draw(2, BIAS.tilt),
      q: draw(robot.motors.length, BIAS.q),
    };
    this.heading = { first: random.uniform(-Math.PI, Math.PI), drift: draw(1, BIAS.heading)[0] };
  }

  blank(): State {
    const { q, qd } = emptyTruth(this.bias.q.length);
    const imu = { gyro: new Float64Array(3), acc: new Float64Array(3), orientation: new Float64Array(4) };
    return { t: 0, imu, q, qd, tau: q.slice() };
  }

  measure(plant: Plant, out: State): void {
    const { truth, bias, random, noise } = this;
    const step = noise * ENCODER_STEP;
    plant.read(truth);
    out.t = plant.t;
    for (let i = 0; i < out.q.length; i++)
      out.q[i] = step > 0 ? step * Math.round((truth.q[i] + bias.q[i]) / step) : truth.q[i];
    out.qd.set(truth.qd);
    out.tau.set(plant.torques);
    blur(out.qd, noise * NOISE.qd, random);
    blur(out.tau, this.torqueNoise, random);
    plant.readImu(this.imu);
    this.accelerate(out);
    out.imu.gyro.set(this.imu.gyro);
    this.spoil(out.imu.gyro, 'gyro');
    this.spoil(out.imu.acc, 'acc');
    this.orient(out);
  }

  /** The mean since the last sample, so that no impact falls between two. */
  private accelerate({ t, imu: { acc } }: State): void {
    const { imu, last, vector } = this;
    const isFirst = Number.isNaN(last.t);
    for (let x = 0; x < 3; x++)
      vector[x] = (isFirst ? 0 : (imu.velocity[x] - last.velocity[x]) / (t - last.t)) + (x === 2 ? this.gravity : 0);
    if (isFirst) writeRotation(imu.orientation, 0, last.rotation);
    writeUnturned(last.rotation, 0, vector, 0, acc, 0);
    writeRotation(imu.orientation, 0, last.rotation);
    writeUnturned(last.rotation, 0, vector, 0, vector, 3);
    for (let x = 0; x < 3; x++) acc[x] = (acc[x] + vector[3 + x]) / 2;
    last.t = t;
    last.velocity.set(imu.velocity);
  }

  private spoil(values: Float64Array, sensor: 'gyro' | 'acc'): void {
    blur(values, this.noise * NOISE[sensor], this.random);
    for (let x = 0; x < 3; x++)
      values[x] = Math.max(-RANGE[sensor], Math.min(RANGE[sensor], values[x] + this.bias[sensor][x]));
  }

  private orient({ t, imu: { orientation } }: State): void {
    const { vector: turn, heading } = this;
    orientation.set(this.imu.orientation);
    turn.fill(0).set(this.bias.tilt);
    blur(turn, this.noise * NOISE.orientation, this.random, 3);
    turnQuaternion(orientation, 0, turn);
    turn.fill(0)[2] = heading.first + heading.drift * t;
    turnQuaternion(orientation, 0, turn);
  }
}
