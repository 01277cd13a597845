import { type Anchor, Frames, forwardKinematics, framesAt } from '../kinematics.js';
import { followLeaders, ROOT_POSE, zeroConfiguration } from '../multibody.js';
import { type Chain, type Mover, moversOf } from './chain.js';
import type { ArmTask } from './limb-tasks.js';

/** An arm whose wrist keeps still, as a function of the joints that come before it. Places are in its chain's coordinates. */
export class ArmKinematics {
  readonly size: number;
  readonly hand = new Float64Array(3);
  readonly elbow = new Float64Array(3);
  /** Of the hand: x, y and z for each joint. */
  readonly jacobian: Float64Array;
  private readonly chain: Chain;
  private readonly elbowLink: number;
  private readonly frames: Frames;
  private readonly q: Float64Array;
  private readonly movers: Mover[];
  private readonly links: Int32Array;
  private readonly tip: Anchor;

  constructor({ task: { chain, mobility }, easy, elbow }: ArmTask) {
    const { body, ownJoints } = chain;
    this.size = mobility.filter((value) => value === 1).length;
    this.jacobian = new Float64Array(3 * this.size);
    this.chain = chain;
    this.elbowLink = elbow;
    this.frames = new Frames(body);
    this.q = zeroConfiguration(body);
    for (const [i, joint] of ownJoints.entries()) this.q[ROOT_POSE + joint] = easy[i];
    followLeaders(body, this.q);
    this.movers = moversOf(chain).filter(({ column }) => column < this.size);
    const last = Math.max(elbow, ...this.movers.map(({ link }) => link));
    this.links = body.moving.filter((link) => link <= last);
    const atEase = framesAt(body, this.q);
    this.tip = atEase.anchor(last, atEase.point(chain.tip));
  }

  /** The angles begin at `at`. */
  place(angles: Float64Array, at: number): void {
    const { q, frames, hand, jacobian, movers } = this;
    const { body, ownJoints } = this.chain;
    for (let i = 0; i < this.size; i++) q[ROOT_POSE + ownJoints[i]] = angles[at + i];
    followLeaders(body, q);
    forwardKinematics(frames, q, this.links);
    frames.place(this.tip, hand, 0);
    for (let axis = 0; axis < 3; axis++) this.elbow[axis] = frames.positions[3 * this.elbowLink + axis];
    writeJacobian(frames, movers, hand, jacobian);
  }
}

/** Of a point that these joints move: x, y and z for each column. */
export function writeJacobian(frames: Frames, movers: readonly Mover[], point: Float64Array, out: Float64Array): void {
  const { axes, positions, body } = frames;
  for (let i = 0; i < out.length; i++) out[i] = 0;
  for (let n = 0; n < movers.length; n++) {
    const { link, column, gain } = movers[n];
    const at = 3 * link;
    const x = point[0] - positions[at];
    const y = point[1] - positions[at + 1];
    const z = point[2] - positions[at + 2];
    const slides = body.slides[link] === 1;
    out[3 * column] += gain * (slides ? axes[at] : axes[at + 1] * z - axes[at + 2] * y);
    out[3 * column + 1] += gain * (slides ? axes[at + 1] : axes[at + 2] * x - axes[at] * z);
    out[3 * column + 2] += gain * (slides ? axes[at + 2] : axes[at] * y - axes[at + 1] * x);
  }
}
