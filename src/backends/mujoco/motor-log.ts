import type { RobotModel } from '../../robot/model.js';
import type { MotorRecord } from './result.js';

// In seconds: a motor that is saturated for less than this has only met a jolt, and the floor's force is averaged over it.
const BLIP = 0.01;

// The controller asks for a hair less than all that there is.
const SATURATED = 0.995;

/** A torque as a share of the most that its motor has: 1 when it is at that, or would be past it. */
export const shareOf = (torque: number, most: number): number =>
  Math.abs(torque) < SATURATED * most ? Math.abs(torque) / most : Number(torque !== 0);

/** At one time: each motor's torque, that as a share of what it has, and its speed; and the floor's upward force. */
export interface MotorLoads extends Record<'torques' | 'shares' | 'speeds', Float64Array> {
  t: number;
  lift: number;
}

/** What the motors and the floor have given so far. */
export class MotorLog {
  /** In N. */
  landingForce = 0;
  readonly #motors: RobotModel['motors'];
  readonly #joints: MotorRecord[];
  readonly #squares: Float64Array;
  readonly #forces: Float64Array;
  readonly #step: number;
  #steps = 0;
  #skippingSteps = 0;

  /** `step` is the time from one observation to the next. */
  constructor({ tree, motors }: RobotModel, step: number) {
    this.#step = step;
    this.#forces = new Float64Array(Math.round(BLIP / step));
    this.#motors = motors;
    this.#joints = tree.joints.map(({ name }, i) => ({
      name,
      peakTorque: 0,
      peakSpeed: 0,
      peakShare: 0,
      saturated: 0,
      continuousTorque: motors[i].continuousTorque,
    }));
    this.#squares = new Float64Array(motors.length);
  }

  get joints(): MotorRecord[] {
    const steps = this.#skippingSteps;
    return this.#joints.map((joint, i) => ({
      ...joint,
      rmsTorque: steps > 0 ? Math.sqrt(this.#squares[i] / steps) : undefined,
    }));
  }

  observe(loads: MotorLoads, isSkipping: boolean): void {
    for (let i = 0; i < this.#joints.length; i++) {
      const joint = this.#joints[i];
      joint.peakTorque = Math.max(joint.peakTorque, Math.abs(loads.torques[i]));
      joint.peakSpeed = Math.max(joint.peakSpeed, Math.abs(loads.speeds[i]));
      joint.peakShare = Math.max(joint.peakShare, loads.shares[i], joint.peakSpeed / this.#motors[i].speedLimit);
      if (loads.shares[i] === 1) joint.saturated += this.#step;
      if (joint.saturated > BLIP) joint.saturatedAt ??= loads.t;
      if (isSkipping) this.#squares[i] += loads.torques[i] ** 2;
    }
    const forces = this.#forces;
    forces[this.#steps++ % forces.length] = loads.lift;
    if (!isSkipping) return;
    this.#skippingSteps++;
    let sum = 0;
    for (let i = 0; i < forces.length; i++) sum += forces[i];
    this.landingForce = Math.max(this.landingForce, sum / forces.length);
  }
}
