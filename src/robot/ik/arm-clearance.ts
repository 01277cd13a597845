import { SelfGaps, type WatchedPair } from '../collision/gaps.js';
import { Frames, forwardKinematics } from '../kinematics.js';
import { setJoint } from '../mimics.js';
import type { RobotModel } from '../model.js';
import { followLeaders, type Multibody, ROOT_POSE, zeroConfiguration } from '../multibody.js';
import { subtree } from '../tree.js';
import type { Chain } from './chain.js';

/** A limb, with a number for each of its driven joints. */
type Limb = readonly [chain: Chain, values: ArrayLike<number>];

/** How near an arm, or two that mirror each other, come to the rest of a standing robot and to themselves. */
export class ArmClearance {
  private readonly arms: readonly Limb[];
  private readonly gaps: SelfGaps;
  private readonly pairs: WatchedPair[];
  private readonly frames: Frames;
  private readonly q: Float64Array;

  /** Each arm has the signs that turn the first one's angles into its own, and each leg its angles. */
  constructor(robot: RobotModel, body: Multibody, arms: readonly Limb[], legs: readonly Limb[]) {
    this.arms = arms;
    this.gaps = new SelfGaps(body, robot.collision).withRoom(robot.dimensions.shoulderHeight);
    this.frames = new Frames(body);
    this.q = zeroConfiguration(body);
    for (const [{ joints }, angles] of legs)
      for (const [i, joint] of joints.entries()) setJoint(body.tree, joint, angles[i], this.q, ROOT_POSE);
    const moved = arms.flatMap(([{ driven, shift }]) => subtree(body.tree, driven[0] - shift));
    const unmoved = robot.arms
      .flatMap(({ path }) => subtree(body.tree, path[0]))
      .filter((link) => !moved.includes(link));
    this.pairs = this.gaps.pairs.filter(({ first, second }) => {
      const links = [first.link, second.link];
      return links.some((link) => moved.includes(link)) && !links.some((link) => unmoved.includes(link));
    });
  }

  /** What the nearest pair has to spare beyond its room, up to `ample`. */
  spareAt(angles: Float64Array, ample: number): number {
    this.place(angles);
    return this.gaps.nearest(this.pairs, ample)?.spare ?? ample;
  }

  private place(angles: Float64Array): void {
    const { frames, q } = this;
    for (const [{ joints }, signs] of this.arms)
      for (let i = 0; i < joints.length; i++) setJoint(frames.body.tree, joints[i], signs[i] * angles[i], q, ROOT_POSE);
    followLeaders(frames.body, q);
    forwardKinematics(frames, q);
    this.gaps.place(frames);
  }
}
