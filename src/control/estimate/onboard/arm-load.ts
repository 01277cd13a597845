import { Kalman } from '../../../math/kalman.js';
import { LowPass } from '../../../math/low-pass.js';
import { writeUnturned } from '../../../math/rotation.js';
import { UNSET } from '../../../math/trajectory.js';
import type { RobotModel } from '../../../robot/model.js';
import { ROOT_DOFS } from '../../../robot/multibody.js';
import { CONTROL_RATE } from '../../messages.js';
import type { Target } from '../../track/target.js';
import { type SensedBody, sensedJoints } from './sensed-body.js';
import { FEEL, type Scale } from './tuning.js';

/** The rope's pull is the first two numbers of the state: its share along the planned pull, and a quarter turn behind that. */
export const [ALONG, BEHIND] = [0, 1];
const MASSES = 2;
// Each joint's own: an offset of its sensor, friction, damping and armature.
const OWN = 4;
// An innovation counts towards the noise as at most this many variances, so that a trip is not taken for noise.
const OUTLIER = 4;

/**
 * Finds the rope's pull on one hand from that arm's torques. An error of the model loads the joints as much as the rope
 * does, so the same filter learns those too: they stay as they are, while the pull may change.
 */
export class ArmLoad {
  readonly kalman: Kalman;
  private readonly side: number;
  private readonly joints: Int32Array;
  private readonly links: Int32Array;
  /** For each joint: its slopes by the pull, each link's mass and its own errors, and then its external torque. */
  private readonly rows: LowPass;
  private readonly width: number;
  /** Of each joint's smoothed torque, about what the filter foretells. */
  private readonly variances: Float64Array;
  /** The planned pull, and the same a quarter turn behind. */
  private readonly pulls = new Float64Array(6);
  private next = 0;
  private step = UNSET;

  constructor(model: RobotModel, side: number, { weight, height, mass }: Scale) {
    const torque = weight * height;
    const joints = sensedJoints(model, model.arms[side]);
    const own = [
      FEEL.offset * torque,
      FEEL.friction * torque,
      FEEL.damping * torque,
      FEEL.armature * mass * height ** 2,
    ];
    this.side = side;
    this.joints = joints;
    this.links = joints.map((joint) => model.tree.links.findIndex((link) => link.joint.index === joint));
    this.kalman = new Kalman([
      FEEL.pull,
      FEEL.pull,
      ...Array.from(joints, () => FEEL.mass),
      ...Array.from(joints, () => own).flat(),
    ]);
    this.kalman.state[ALONG] = 1;
    this.width = MASSES + joints.length + OWN + 1;
    this.rows = new LowPass(joints.length * this.width, FEEL.smoothing);
    this.variances = new Float64Array(joints.length).fill(
      ((FEEL.noise * torque) ** 2 * FEEL.smoothing) / CONTROL_RATE / 4,
    );
  }

  /** Straight after the external torques have been found. */
  observe(sensed: SensedBody, toWorld: Float64Array, target: Target, sample: { step: number }): void {
    const { pulls, kalman } = this;
    const planned = target.pulls[this.side];
    const left = target.hands[0].position;
    const right = target.hands[1].position;
    const span = Math.sqrt((left[0] - right[0]) ** 2 + (left[1] - right[1]) ** 2);
    const x = (target.sense * (left[0] - right[0])) / span;
    const y = (target.sense * (left[1] - right[1])) / span;
    pulls[3] = -planned[2] * y;
    pulls[4] = planned[2] * x;
    pulls[5] = planned[0] * y - planned[1] * x;
    writeUnturned(toWorld, 0, planned, 0, pulls, 0);
    writeUnturned(toWorld, 0, pulls, 3, pulls, 3);
    for (let n = 0; n < this.joints.length; n++) this.fillRow(n, sensed);
    this.rows.advance(sample);
    this.step = sample.step;
    for (let i = 0; i < MASSES; i++) kalman.covariance[i * (kalman.size + 1)] += sample.step * FEEL.wander ** 2;
    // The rows change slowly, so one joint a tick loses nothing.
    this.next = (this.next + 1) % this.joints.length;
    this.correct(this.next);
  }

  private fillRow(n: number, { state, hands, v, a, sliding, externalTorques }: SensedBody): void {
    const { joints, links, pulls } = this;
    const { input: row } = this.rows;
    const { jacobian } = hands[this.side];
    const { screws, scratch } = state;
    const dof = ROOT_DOFS + joints[n];
    let at = n * this.width;
    for (let i = 0; i < 6; i += 3)
      row[at++] =
        jacobian[dof] * pulls[i] +
        jacobian[v.length + dof] * pulls[i + 1] +
        jacobian[2 * v.length + dof] * pulls[i + 2];
    // A link's own wrench is that of all from it down, less that of all from the next.
    for (let k = links.length - 1, below = 0; k >= n; k--) {
      let whole = 0;
      for (let i = 0; i < 6; i++) whole += screws[6 * dof + i] * scratch.wrenches[6 * links[k] + i];
      row[at + k] = below - whole;
      below = whole;
    }
    at += links.length;
    row[at++] = 1;
    row[at++] = -sliding[joints[n]];
    row[at++] = -v[dof];
    row[at++] = -a[dof];
    row[at] = externalTorques[joints[n]];
  }

  private correct(n: number): void {
    const { kalman, variances, width, joints } = this;
    const { output } = this.rows;
    const shared = MASSES + joints.length;
    const interval = joints.length * this.step;
    for (let i = 0; i < width - 1; i++) kalman.row[i < shared ? i : i + OWN * n] = output[n * width + i];
    kalman.value = output[(n + 1) * width - 1];
    // Smoothed samples share their noise, so each counts for a part of one.
    kalman.noise = variances[n] * Math.max(1, 4 / (FEEL.smoothing * interval));
    kalman.correct();
    const square = Math.min(kalman.innovation ** 2, OUTLIER * variances[n]);
    variances[n] += Math.min(1, interval / FEEL.learning) * (square - variances[n]);
  }
}
