import type { Vec3 } from '../../math/spatial.js';
import type { Anchor, Frames } from '../kinematics.js';
import { setJoint } from '../mimics.js';
import { ROOT_DOFS } from '../multibody.js';
import type { Limb } from '../tree.js';
import { type Chain, chainOf, rangesOf, TARGET_SIZE, writeTarget } from './chain.js';
import { LimbPose } from './limb-pose.js';

const MOST_STEPS = 40;
const PRECISION = 1e-6;

/** Moves one limb of a posture by as little as puts its tip on a point. */
export class LimbMover {
  readonly tip: Anchor;
  private readonly chain: Chain;
  private readonly pose: LimbPose;
  private readonly target = new Float64Array(TARGET_SIZE);

  /** `zero` is the upright pose. */
  constructor(zero: Frames, limb: Limb, tip: Anchor, side: number, keepsLevel: boolean) {
    const chain = chainOf(zero, limb, tip, side === 1);
    this.tip = tip;
    this.chain = chain;
    this.pose = new LimbPose({ chain, ranges: rangesOf(chain), mobility: chain.joints.map(() => 1), keepsLevel });
  }

  /** The frames must be the posture's. It returns how far the tip is left from the point. */
  move(posture: Float64Array, frames: Frames, point: Vec3): number {
    const { chain, pose } = this;
    pose.goTo(chain.joints.map((joint) => posture[ROOT_DOFS + joint]));
    const miss = pose.solve(writeTarget(chain, frames, point, this.target), MOST_STEPS, PRECISION);
    for (const [i, joint] of chain.joints.entries())
      setJoint(frames.body.tree, joint, pose.angles[i], posture, ROOT_DOFS);
    return miss;
  }
}
