import { SCENE_STEP } from '../../io/export/mjcf/rope.js';
import type { RobotModel } from '../../robot/model.js';
import type { Plant } from './plant.js';
import type { MotorRecord } from './result.js';

// In seconds: a motor that is saturated for less than this has only met a jolt, and the floor's force is averaged over it.
const BLIP = 0.01;

/** What the motors and the floor have given so far. */
export class MotorLog {
  /** In N. */
  landingForce = 0;
  readonly #motors: RobotModel['motors'];
  readonly #joints: MotorRecord[];
  readonly #squares: Float64Array;
  readonly #forces = new Float64Array(Math.round(BLIP / SCENE_STEP));
  #steps = 0;
  #skippingSteps = 0;

  constructor({ tree, motors }: RobotModel) {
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

  /** After each step of the physics. */
  observe(plant: Plant, isSkipping: boolean): void {
    for (let i = 0; i < this.#joints.length; i++) {
      const joint = this.#joints[i];
      joint.peakTorque = Math.max(joint.peakTorque, Math.abs(plant.torques[i]));
      joint.peakSpeed = Math.max(joint.peakSpeed, Math.abs(plant.speeds[i]));
      joint.peakShare = Math.max(joint.peakShare, plant.shares[i], joint.peakSpeed / this.#motors[i].speedLimit);
      if (plant.shares[i] === 1) joint.saturated += SCENE_STEP;
      if (joint.saturated > BLIP) joint.saturatedAt ??= plant.t;
      if (isSkipping) this.#squares[i] += plant.torques[i] ** 2;
    }
    const forces = this.#forces;
    forces[this.#steps++ % forces.length] = plant.lift;
    if (!isSkipping) return;
    this.#skippingSteps++;
    let sum = 0;
    for (let i = 0; i < forces.length; i++) sum += forces[i];
    this.landingForce = Math.max(this.landingForce, sum / forces.length);
  }
}
