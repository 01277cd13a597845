import type { MotorCommand, OnboardMeasurement } from '../../control/messages.js';
import { firstPosture, type Reference } from '../../motion/reference.js';
import { ROOT_DOFS } from '../../robot/multibody.js';
import { crcOf, IMU_STATE, LOW_COMMAND, LOW_STATE, MOTOR_COMMAND, MOTOR_STATE } from './messages.js';
import type { Wiring } from './robots.js';

/** In °C, as Unitree's SDK advises. */
const HOTTEST = { casing: 85, winding: 120 };

export const tickOf = (state: DataView): number => state.getInt32(LOW_STATE.at.tick, true);
export const machineOf = (state: DataView): number => state.getUint8(LOW_STATE.at.modeMachine);
export const keysOf = (state: DataView): number => state.getUint16(LOW_STATE.at.remote + 2, true);

/** Unitree's Python simulator leaves the CRC, the tick and `mode_machine` at 0. */
export const isSimulated = (state: DataView): boolean =>
  state.getInt32(LOW_STATE.at.crc, true) === 0 && tickOf(state) === 0 && machineOf(state) === 0;

export const isSound = (state: DataView): boolean =>
  isSimulated(state) || crcOf(state) === state.getInt32(LOW_STATE.at.crc, true);

export type Torques = Pick<MotorCommand, 'q' | 'qd' | 'kp' | 'kd' | 'tau'>;

/** Translates between the robot's messages, by slot, and the controller's, by joint. */
export class LowLevel {
  readonly measured: OnboardMeasurement & Record<'q' | 'qd' | 'tau', Float64Array>;
  /** The last command that was written. */
  readonly bytes = new Uint8Array(LOW_COMMAND.size);
  private readonly command = new DataView(this.bytes.buffer);
  private readonly imu = { gyro: new Float64Array(3), acc: new Float64Array(3), orientation: new Float64Array(4) };
  private readonly slots: Int32Array;
  private readonly names: string[];
  /** Of the accelerometer, over the states since the last that was read. */
  private readonly sums = new Float64Array(3);
  private summed = 0;

  constructor(reference: Reference, { slots }: Wiring) {
    // Joints with no slot are taken to stay as the plan has them.
    const q = firstPosture(reference).slice(ROOT_DOFS);
    this.measured = { t: 0, imu: this.imu, q, qd: new Float64Array(q.length), tau: new Float64Array(q.length) };
    this.slots = slots;
    this.names = reference.robot.tree.joints.map(({ name }) => name);
  }

  /** A state that comes between two ticks still counts in the mean acceleration. */
  pass(state: DataView): void {
    for (let x = 0; x < 3; x++)
      this.sums[x] += state.getFloat32(LOW_STATE.at.imu + IMU_STATE.at.accelerometer + 4 * x, true);
    this.summed++;
  }

  read(state: DataView): void {
    const { slots, sums } = this;
    const { q, qd, tau } = this.measured;
    const { gyro, acc, orientation } = this.imu;
    this.pass(state);
    for (let x = 0; x < 3; x++) {
      gyro[x] = state.getFloat32(LOW_STATE.at.imu + IMU_STATE.at.gyroscope + 4 * x, true);
      acc[x] = sums[x] / this.summed;
    }
    sums.fill(0);
    this.summed = 0;
    for (let i = 0; i < 4; i++)
      orientation[i] = state.getFloat32(LOW_STATE.at.imu + IMU_STATE.at.quaternion + 4 * ((i + 1) % 4), true);
    for (let joint = 0; joint < slots.length; joint++) {
      if (slots[joint] < 0) continue;
      const at = LOW_STATE.at.motors + slots[joint] * MOTOR_STATE.size;
      q[joint] = state.getFloat32(at + MOTOR_STATE.at.q, true);
      qd[joint] = state.getFloat32(at + MOTOR_STATE.at.dq, true);
      tau[joint] = state.getFloat32(at + MOTOR_STATE.at.tau, true);
    }
  }

  /** The first motor that reports a fault, or is too hot. */
  troubleIn(state: DataView): { kind: 'motor fault' | 'heat'; text: string } | undefined {
    const { slots, names } = this;
    for (let joint = 0; joint < slots.length; joint++) {
      if (slots[joint] < 0) continue;
      const at = LOW_STATE.at.motors + slots[joint] * MOTOR_STATE.size;
      const fault = state.getUint32(at + MOTOR_STATE.at.fault, true);
      const casing = state.getInt16(at + MOTOR_STATE.at.casing, true);
      const winding = state.getInt16(at + MOTOR_STATE.at.winding, true);
      if (fault !== 0)
        return { kind: 'motor fault', text: `The motor of ${names[joint]} reports the fault 0x${fault.toString(16)}.` };
      if (casing >= HOTTEST.casing || winding >= HOTTEST.winding) {
        const text = `The motor of ${names[joint]} is at ${casing} °C on its casing and ${winding} °C in its winding; the limits are ${HOTTEST.casing} and ${HOTTEST.winding}.`;
        return { kind: 'heat', text };
      }
    }
  }

  /** `mode_pr` stays 0, which commands ankles and waist as pitch and roll. */
  write({ q, qd, kp, kd, tau }: Torques, machine: number): Uint8Array {
    const { slots, command } = this;
    command.setUint8(LOW_COMMAND.at.modeMachine, machine);
    for (let joint = 0; joint < slots.length; joint++) {
      if (slots[joint] < 0) continue;
      if (!Number.isFinite(q[joint] + qd[joint] + kp[joint] + kd[joint] + tau[joint]))
        throw new Error(`The command for ${this.names[joint]} is not a number.`);
      const at = LOW_COMMAND.at.motors + slots[joint] * MOTOR_COMMAND.size;
      command.setUint8(at + MOTOR_COMMAND.at.mode, 1);
      command.setFloat32(at + MOTOR_COMMAND.at.q, q[joint], true);
      command.setFloat32(at + MOTOR_COMMAND.at.dq, qd[joint], true);
      command.setFloat32(at + MOTOR_COMMAND.at.tau, tau[joint], true);
      command.setFloat32(at + MOTOR_COMMAND.at.kp, kp[joint], true);
      command.setFloat32(at + MOTOR_COMMAND.at.kd, kd[joint], true);
    }
    command.setInt32(LOW_COMMAND.at.crc, crcOf(command), true);
    return this.bytes;
  }
}
