import { MobilityEllipsoid } from '../../../math/mobility.js';
import type { SearchArm } from '../planning-model.js';

/**
 * How an arm with joints to spare holds itself while it skips: it keeps to a plane of three dimensions in its joint
 * space. So each place of the hand has one posture, however the hand came there, and the arm neither wanders nor flips.
 */
export interface Hold {
  /** One in that plane, before any `swivel`, and where it has the hand. */
  posture: Float64Array;
  hand: Float64Array;
  /** Orthonormal. The first three move the hand at that posture and span the plane; the rest swivel the arm. */
  axes: Float64Array[];
  /** For each of the rest: how far the plane is moved along it, and how much more for each reach forward, and up. */
  swivel: number[];
}

export const SWIVEL_NUMBERS = 3;

export const spareJoints = ({ size }: SearchArm): number => Math.max(0, size - 3);

export function holdAt(arm: SearchArm, posture: Float64Array): Hold {
  arm.place(posture, 0);
  const rows = [0, 1, 2].map((axis) => posture.map((_, joint) => arm.jacobian[3 * joint + axis] / arm.reach));
  const units = Array.from(posture, (_, joint) => posture.map((_, i) => Number(i === joint)));
  const axes: Float64Array[] = [];
  for (const vector of [...rows, ...units]) {
    for (const axis of axes) {
      const along = axis.reduce((sum, value, i) => sum + value * vector[i], 0);
      for (let i = 0; i < vector.length; i++) vector[i] -= along * axis[i];
    }
    const length = Math.hypot(...vector);
    if (length > 1e-3) axes.push(vector.map((value) => value / length));
  }
  return { posture, hand: arm.hand.slice(), axes, swivel: Array(SWIVEL_NUMBERS * spareJoints(arm)).fill(0) };
}

const MOST_STEPS = 10;

/** Inverse kinematics by Newton's method: within a hold's plane, or without one by the least move. It heeds no limit. */
export class Reaching {
  /** After `reach`, in reaches a radian. It is negative for an arm that has passed through a singular posture. */
  dexterity = Number.NaN;
  private readonly arm: SearchArm;
  private readonly hold?: Hold;
  private readonly axes: Float64Array[];
  private readonly jacobian: Float64Array;
  private readonly ellipsoid = new MobilityEllipsoid();
  private readonly error = new Float64Array(3);

  constructor(arm: SearchArm, hold?: Hold) {
    const joints = new Float64Array(arm.size);
    this.arm = arm;
    this.hold = hold;
    this.axes = hold?.axes.slice(0, 3) ?? Array.from(joints, (_, joint) => joints.with(joint, 1));
    this.jacobian = new Float64Array(3 * this.axes.length);
  }

  /** Moves the angles that begin at `at`. It ends with a step of less than `tolerance` reaches, and returns any miss. */
  reach(target: Float64Array, angles: Float64Array, at: number, tolerance: number): number {
    const { arm, axes, error, ellipsoid, jacobian } = this;
    this.enterPlane(target, angles, at);
    for (let step = 0; ; step++) {
      this.measure(angles, at);
      for (let i = 0; i < 3; i++) error[i] = target[i] - arm.hand[i];
      const miss = Math.sqrt(error[0] ** 2 + error[1] ** 2 + error[2] ** 2);
      if (step === MOST_STEPS) return miss;
      // A target that is not near by now may be out of reach, and this much damping settles at the nearest place.
      ellipsoid.set(jacobian, axes.length, 1e-12 + miss * (step < 3 ? miss : 0.3 * arm.reach));
      ellipsoid.solve(error);
      for (let n = 0; n < axes.length; n++) {
        const move = jacobian[3 * n] * error[0] + jacobian[3 * n + 1] * error[1] + jacobian[3 * n + 2] * error[2];
        for (let i = 0; i < arm.size; i++) angles[at + i] += move * axes[n][i];
      }
      if (miss < tolerance * arm.reach) return 0;
    }
  }

  /** Places the arm, and sets `dexterity`. */
  measure(angles: Float64Array, at: number): void {
    const { arm, axes, jacobian: j } = this;
    arm.place(angles, at);
    for (let n = 0; n < axes.length; n++) {
      for (let row = 0; row < 3; row++) {
        let sum = 0;
        for (let i = 0; i < arm.size; i++) sum += arm.jacobian[3 * i + row] * axes[n][i];
        j[3 * n + row] = sum;
      }
    }
    this.ellipsoid.set(j, axes.length, 0);
    const isFlipped =
      this.hold !== undefined &&
      j[0] * (j[4] * j[8] - j[5] * j[7]) + j[1] * (j[5] * j[6] - j[3] * j[8]) + j[2] * (j[3] * j[7] - j[4] * j[6]) < 0;
    this.dexterity = ((isFlipped ? -1 : 1) * this.ellipsoid.dexterity) / arm.reach;
  }

  private enterPlane(target: Float64Array, angles: Float64Array, at: number): void {
    if (!this.hold) return;
    const { posture, hand, axes, swivel } = this.hold;
    const forward = (target[0] - hand[0]) / this.arm.reach;
    const up = (target[2] - hand[2]) / this.arm.reach;
    for (let n = 3, k = 0; n < axes.length; n++, k += SWIVEL_NUMBERS) {
      let lack = swivel[k] + swivel[k + 1] * forward + swivel[k + 2] * up;
      for (let i = 0; i < posture.length; i++) lack -= axes[n][i] * (angles[at + i] - posture[i]);
      for (let i = 0; i < posture.length; i++) angles[at + i] += lack * axes[n][i];
    }
  }
}
