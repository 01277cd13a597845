import { type CurveSample, curveSample, fillFromCurve, type KnotCurve } from '../math/knots.js';
import { toAngular, turnFirst, writeQuaternion } from '../math/rotation.js';
import { Trajectory, UNSET } from '../math/trajectory.js';
import { type MotionSample, motionSample } from '../model/arms.js';
import { ROLL } from '../robot/ik/whole-body.js';
import { ROOT_DOFS } from '../robot/multibody.js';
import type { Tree, Upright } from '../robot/tree.js';

/** A whole-body motion as plain data. It holds at most one steady skip, which stands for all of them. */
export interface Reference {
  postures: KnotCurve;
  /** x and z of the centre of mass, from where it stands, and the height of the lowest point of the soles. */
  carriage: KnotCurve;
  /** That skip's take-off and period, and how many more times it is made. */
  cycle: { from: number; period: number; repeats: number };
}

/** Sets `out.t` to the time in the reference's curves that looks the same as `sample.t` in the whole motion. */
export function locate({ cycle }: Pick<Reference, 'cycle'>, sample: { t: number }, out: { t: number }): void {
  out.t =
    sample.t - cycle.period * Math.max(0, Math.min(cycle.repeats, Math.floor((sample.t - cycle.from) / cycle.period)));
}

/** How many numbers of a `JointSample`'s lists come before the joints'. */
export const ROOT_COORDINATES = 3;

export interface JointSample {
  t: number;
  /** The root's x, y and z, then each movable joint in the URDF's order. */
  positions: Float64Array;
  velocities: Float64Array;
  accelerations: Float64Array;
  /** The root's: a quaternion x, y, z, w, and its rates in the world's axes. */
  orientation: Float64Array;
  angularVelocity: Float64Array;
  angularAcceleration: Float64Array;
}

/** Kept beside each `JointMotion`, and so out of its user's reach. */
export const REFERENCES = new WeakMap<Trajectory<JointSample>, Reference>();

/** The root and the joints at any time. */
export class JointMotion extends Trajectory<JointSample> {
  readonly #reference: Reference;
  readonly #upright?: Upright;
  readonly #posture: CurveSample;

  constructor(reference: Reference, { upright }: Tree) {
    super();
    this.#upright = upright;
    this.#reference = reference;
    REFERENCES.set(this, reference);
    this.#posture = curveSample(reference.postures.size);
  }

  createSample(): JointSample {
    const count = this.#reference.postures.size - ROOT_DOFS + ROOT_COORDINATES;
    const [positions, velocities, accelerations, orientation, angularVelocity, angularAcceleration] = [
      count,
      count,
      count,
      4,
      3,
      3,
    ].map((size) => new Float64Array(size));
    return { t: UNSET, positions, velocities, accelerations, orientation, angularVelocity, angularAcceleration };
  }

  fill(sample: JointSample): void {
    const posture = this.#posture;
    const { values, rates, accelerations } = posture;
    locate(this.#reference, sample, posture);
    fillFromCurve(this.#reference.postures, posture);
    writeQuaternion(values, ROLL, sample.orientation, 0);
    if (this.#upright) turnFirst(this.#upright.orientation, sample.orientation, 0);
    toAngular(values, rates, accelerations, ROLL);
    for (let i = 0; i < sample.positions.length; i++) {
      const dof = i < ROOT_COORDINATES ? i : i + ROOT_DOFS - ROOT_COORDINATES;
      sample.positions[i] = values[dof];
      sample.velocities[i] = rates[dof];
      sample.accelerations[i] = accelerations[dof];
    }
    for (let axis = 0; axis < 3; axis++) {
      sample.angularVelocity[axis] = rates[ROLL + axis];
      sample.angularAcceleration[axis] = accelerations[ROLL + axis];
    }
  }
}

/** Planned hands, on the body as it is posed and not as the ideal jump has it. */
export class PosedMotion extends Trajectory<MotionSample> {
  private readonly hands: Trajectory<MotionSample>;
  private readonly reference: Reference;
  private readonly carriage = curveSample(3);

  constructor(hands: Trajectory<MotionSample>, reference: Reference) {
    super();
    this.hands = hands;
    this.reference = reference;
  }

  createSample(): MotionSample {
    return motionSample();
  }

  fill(sample: MotionSample): void {
    const { values, rates, accelerations } = this.carriage;
    this.hands.fill(sample);
    locate(this.reference, sample, this.carriage);
    fillFromCurve(this.reference.carriage, this.carriage);
    sample.x = values[0];
    sample.vx = rates[0];
    sample.ax = accelerations[0];
    sample.z = values[1];
    sample.vz = rates[1];
    sample.az = accelerations[1];
    if (sample.contact) return;
    sample.soleZ = values[2];
    sample.soleVz = rates[2];
    sample.soleAz = accelerations[2];
  }
}
