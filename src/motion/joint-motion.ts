import { type CurveSample, curveSample } from '../math/knots.js';
import { ROLL } from '../math/root-axes.js';
import { toAngular, turnFirst, writeQuaternion } from '../math/rotation.js';
import { Trajectory, UNSET } from '../math/trajectory.js';
import { ROOT_DOFS } from '../robot/multibody.js';
import type { Tree, Upright } from '../robot/tree.js';
import type { PosedClip } from './clip.js';
import type { Playback } from './playback.js';

/** How many numbers of a `JointSample`'s lists come before the joints'. */
export const ROOT_COORDINATES = 3;

export interface JointSample {
  t: number;
  /** The root's x, y and z, then each movable joint in the robot file's order. */
  positions: Float64Array;
  velocities: Float64Array;
  accelerations: Float64Array;
  /** The root's: a quaternion x, y, z, w, and its rates in the world's axes. */
  orientation: Float64Array;
  angularVelocity: Float64Array;
  angularAcceleration: Float64Array;
}

/** The root and the joints at any time. */
export class JointMotion extends Trajectory<JointSample> {
  readonly #playback: Playback<PosedClip>;
  readonly #upright?: Upright;
  readonly #posture: CurveSample;

  constructor(playback: Playback<PosedClip>, { upright, joints }: Tree) {
    super();
    this.#upright = upright;
    this.#playback = playback;
    this.#posture = curveSample(ROOT_DOFS + joints.length);
  }

  createSample(): JointSample {
    const count = this.#posture.values.length - ROOT_DOFS + ROOT_COORDINATES;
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
    const cue = this.#playback.cueAt(sample);
    posture.t = sample.t;
    cue.fillPosture(cue.clip.postures, posture);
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
