import { factorCholesky, solveCholesky } from '../../../math/cholesky.js';
import { LowPass } from '../../../math/low-pass.js';
import { writeTurned, writeUnturned } from '../../../math/rotation.js';
import { UNSET } from '../../../math/trajectory.js';
import type { RobotModel } from '../../../robot/model.js';
import { ROOT_DOFS } from '../../../robot/multibody.js';
import type { Target } from '../../track/target.js';
import { type SensedBody, sensedJoints } from './sensed-body.js';
import { CONTACT, type Scale } from './tuning.js';

/** Finds the floor's force on a foot from its leg's torques and the plan together, and so whether it is planted. */
export class FootContact {
  /** In the world's axes. */
  readonly force: Float64Array;
  /** The rate of its upward part, over that part. */
  loading = UNSET;
  isLoaded = true;
  /** Loaded, and not about to leave the floor: its place can be relied on. */
  isPlanted = true;
  private readonly side: number;
  private readonly joints: Int32Array;
  private readonly smoothed = new LowPass(3, CONTACT.smoothing);
  private readonly normal = new Float64Array(36);
  private readonly wrench = new Float64Array(6);
  /** Of each part of the wrench against the plan's, and then of a torque: one over the variance. */
  private readonly weights: Float64Array;
  private readonly weight: number;
  private unexpectedFor = UNSET;

  constructor(model: RobotModel, side: number, { weight, height }: Scale) {
    const { heel, toe } = model.legs[side];
    const [force, moment] = [1, (toe - heel) / 2].map((lever) => CONTACT.force * weight * lever);
    this.side = side;
    this.weight = weight;
    this.joints = sensedJoints(model, model.legs[side]);
    this.weights = Float64Array.of(force, force, force, moment, moment, moment, CONTACT.torque * weight * height).map(
      (size) => size ** -2,
    );
    this.force = this.smoothed.output;
    this.smoothed.input[2] = weight / 2;
    this.smoothed.settle();
    this.unexpectedFor = this.loading = 0;
  }

  /** `toWorld` turns the root's axes into the world's. */
  observe(
    sensed: SensedBody,
    toWorld: Float64Array,
    target: Target,
    isNearFloor: boolean,
    sample: { step: number },
  ): void {
    const { wrench, smoothed, weight, side } = this;
    const share = target.contacts[side] ? (target.contacts[1 - side] ? 0.5 : 1) : 0;
    wrench.fill(0);
    for (let x = 0; x < 3; x++) wrench[x] = share * target.wrench[x];
    const isExpected = isNearFloor && wrench[2] > CONTACT.loaded * weight;
    writeUnturned(toWorld, 0, wrench, 0, wrench, 0);
    this.fitWrench(sensed);
    writeTurned(toWorld, 0, wrench, 0, smoothed.input, 0);
    smoothed.advance(sample);
    this.isLoaded = this.force[2] > (this.isLoaded ? CONTACT.unloaded : CONTACT.loaded) * weight;
    this.loading =
      (CONTACT.smoothing * (smoothed.between[2] - this.force[2])) / Math.max(this.force[2], CONTACT.unloaded * weight);
    this.unexpectedFor = this.isLoaded && !isExpected ? this.unexpectedFor + sample.step : 0;
    this.isPlanted = this.isLoaded && (isExpected || this.unexpectedFor > CONTACT.unexpected);
  }

  /** Replaces the planned wrench by the one that best fits both it and the torques. */
  private fitWrench({ feet, externalTorques, v }: SensedBody): void {
    const { normal, wrench, weights, joints } = this;
    const { jacobian } = feet[this.side];
    normal.fill(0);
    for (let i = 0; i < 6; i++) {
      normal[7 * i] = weights[i];
      wrench[i] *= weights[i];
      for (let n = 0; n < joints.length; n++) {
        const dof = ROOT_DOFS + joints[n];
        const slope = weights[6] * jacobian[i * v.length + dof];
        wrench[i] += slope * externalTorques[joints[n]];
        for (let j = 0; j <= i; j++) normal[6 * i + j] += slope * jacobian[j * v.length + dof];
      }
    }
    factorCholesky(normal, 6);
    solveCholesky(normal, wrench, 6);
  }
}
