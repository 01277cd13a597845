import { type Pair, pairOf } from '../../../math/pair.js';
import { writeTurned } from '../../../math/rotation.js';
import { inverseDynamics } from '../../../robot/dynamics.js';
import { PointMotion } from '../../../robot/jacobian.js';
import type { Frames } from '../../../robot/kinematics.js';
import { loadLeaders } from '../../../robot/mimics.js';
import type { RobotModel } from '../../../robot/model.js';
import { dampingTorque, hasMotor } from '../../../robot/motors.js';
import { ROOT_DOFS, ROOT_POSE } from '../../../robot/multibody.js';
import { RobotState } from '../../../robot/state.js';
import type { Limb } from '../../../robot/tree.js';
import { soleMiddles } from '../../body-state.js';
import type { OnboardMeasurement } from '../../messages.js';
import { SERVO } from '../../tuning.js';

// The accelerometer's reading has gravity in it already.
const WEIGHTLESS = { gravity: 0 };

/** A limb's joints that have a motor, and so a measured torque. */
export const sensedJoints = ({ tree, motors }: RobotModel, { path }: Limb): Int32Array =>
  Int32Array.from(path, (link) => tree.links[link].joint.index).filter(
    (joint) => joint >= 0 && hasMotor(motors[joint]),
  );

/**
 * All that one measurement says without any estimate. It is in the root's axes, in a frame that moves along with the
 * IMU: the laws of motion are the same there, so the robot's own speed is not needed.
 */
export class SensedBody {
  readonly state: RobotState;
  readonly q: Float64Array;
  readonly v: Float64Array;
  /** Since the last measurement. It is noisy, but the noise cancels in any average. */
  readonly a: Float64Array;
  readonly imu: PointMotion;
  /** The IMU's own. */
  readonly imuAxes = new Float64Array(9);
  /** The Jacobians of these have each mimic joint's column added to its leader's. */
  readonly feet: Pair<PointMotion>;
  readonly hands: Pair<PointMotion>;
  /** On each joint, from the world: what the motion took, less what the motor gave. */
  readonly externalTorques: Float64Array;
  /** The share of each joint's dry friction that acts, from −1 to 1. */
  readonly sliding: Float64Array;
  private readonly model: RobotModel;
  private readonly efforts: Float64Array;
  private readonly mounting: Float64Array;
  private readonly hasMimics: boolean;

  constructor(model: RobotModel, standing: Frames) {
    const { body } = standing;
    const soles = soleMiddles(model, standing);
    this.model = model;
    this.state = new RobotState(body);
    this.q = new Float64Array(body.dofs + 1);
    this.q[ROOT_POSE - 1] = 1;
    [this.v, this.a, this.efforts] = [0, 1, 2].map(() => new Float64Array(body.dofs));
    this.externalTorques = this.efforts.subarray(ROOT_DOFS);
    this.sliding = this.externalTorques.slice();
    this.imu = new PointMotion(model.imu, body.dofs);
    this.mounting = Float64Array.from(model.imu.rotation);
    this.feet = pairOf((side) => new PointMotion(soles[side], body.dofs));
    this.hands = pairOf((side) => new PointMotion(model.arms[side].hand, body.dofs));
    this.hasMimics = model.tree.joints.some(({ mimic }) => mimic);
  }

  /** `sample.step` is the time since the last, or 0 for the first. */
  read({ imu: sensed, q: angles, qd }: OnboardMeasurement, sample: { step: number }): void {
    const { state, q, v, a, imu, imuAxes } = this;
    for (let dof = 0; dof < v.length; dof++) a[dof] = -v[dof];
    v.fill(0, 0, ROOT_DOFS);
    for (let i = 0; i < angles.length; i++) {
      q[ROOT_POSE + i] = angles[i];
      v[ROOT_DOFS + i] = qd[i];
    }
    state.set(q, v);
    imu.follow(state);
    this.placeImuAxes();
    writeTurned(imuAxes, 0, sensed.gyro, 0, v, 3);
    for (let x = 0; x < 3; x++) v[3 + x] -= imu.velocity[3 + x];
    for (let x = 0; x < 3; x++) {
      const y = (x + 1) % 3;
      const z = (x + 2) % 3;
      v[x] = v[3 + z] * imu.position[y] - v[3 + y] * imu.position[z] - imu.velocity[x];
    }
    state.setVelocity(v);
    imu.follow(state);
    for (let side = 0; side < 2; side++) {
      this.follow(this.feet[side]);
      this.follow(this.hands[side]);
    }
    for (let dof = 3; dof < v.length; dof++) a[dof] = sample.step > 0 ? (a[dof] + v[dof]) / sample.step : 0;
    writeTurned(imuAxes, 0, sensed.acc, 0, a, 0);
    for (let x = 0; x < 3; x++) {
      a[x] -= imu.drift[x];
      for (let dof = 3; dof < v.length; dof++) a[x] -= imu.jacobian[x * v.length + dof] * a[dof];
    }
  }

  /** Given what each motor gave. It leaves each link's wrench, with all below it, in the state's scratch. */
  findExternalTorques(torques: ArrayLike<number>): void {
    const { state, v, externalTorques, sliding } = this;
    const { motors, tree } = this.model;
    inverseDynamics(state, this.a, WEIGHTLESS, this.efforts);
    for (let i = 0; i < motors.length; i++) {
      sliding[i] = Math.max(-1, Math.min(1, v[ROOT_DOFS + i] / SERVO.creep));
      externalTorques[i] += motors[i].friction * sliding[i] + dampingTorque(motors[i], v[ROOT_DOFS + i]);
    }
    loadLeaders(tree, externalTorques, 0);
    for (let i = 0; i < motors.length; i++) externalTorques[i] -= torques[i];
  }

  private follow(point: PointMotion): void {
    point.follow(this.state);
    for (let row = 0; this.hasMimics && row < 6; row++)
      loadLeaders(this.model.tree, point.jacobian, row * this.v.length + ROOT_DOFS);
  }

  private placeImuAxes(): void {
    const { imuAxes, mounting } = this;
    const { rotations } = this.state;
    for (let i = 0; i < 9; i++) {
      const column = i % 3;
      const row = 9 * this.imu.anchor.link + i - column;
      imuAxes[i] =
        rotations[row] * mounting[column] +
        rotations[row + 1] * mounting[3 + column] +
        rotations[row + 2] * mounting[6 + column];
    }
  }
}
