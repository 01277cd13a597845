import { InputError } from '../math/errors.js';
import { metres } from '../math/format.js';
import { mirrorPoint, type PointSample, pointSample, UNSET } from '../math/trajectory.js';
import type { Range } from './bulge-fit.js';
import { type Jump, JumpSample } from './jump/jump.js';
import { reachOf, type Scenario } from './scenario.js';

/** A whole motion starts from rest and stops at rest; the closed form only skips. */
export const STAGES = ['start', 'skip', 'stop'] as const;
export type Stage = (typeof STAGES)[number];

export const SIDES = ['left', 'right'] as const;

/** The body and both hands. A hand is where the rope is attached. */
export interface MotionSample extends JumpSample {
  stage: Stage;
  left: PointSample;
  right: PointSample;
  handDistance: number;
  /** 0 straight down, growing behind and then overhead; not wrapped. */
  ropeAngle: number;
}

export function motionSample(): MotionSample {
  return Object.assign(new JumpSample(), {
    stage: 'skip' as Stage,
    left: pointSample(),
    right: pointSample(),
    handDistance: UNSET,
    ropeAngle: UNSET,
  });
}

export interface ArmSample extends MotionSample {
  /** Below the horizontal. */
  armAngle: number;
  armAngleRate: number;
  armAngleAcceleration: number;
}

/** Straight arms that keep the hands at the standing shoulder height, and so draw them in as the body rises. */
export class Arms {
  readonly reach: number;
  readonly handDistances: Range;
  private readonly shoulderWidth: number;
  private readonly handHeight: number;

  constructor(scenario: Scenario, jump: Jump) {
    this.reach = reachOf(scenario);
    this.shoulderWidth = scenario.robot.shoulderWidth;
    this.handHeight = scenario.robot.shoulderHeight;
    const travel = Math.max(jump.bodyHeight, jump.stance.dip);
    if (travel >= this.reach * (1 - 1e-12)) {
      const motion = jump.stance.dip > jump.bodyHeight ? 'dip' : 'jump';
      throw new InputError(
        `A ${motion} of ${metres(travel)} is more than the arms allow: to keep the hands at one height it must be ` +
          `below their reach of ${metres(this.reach)} (robot.armLength plus rope.handleLength).`,
      );
    }
    this.handDistances = {
      from: this.shoulderWidth + 2 * Math.sqrt(this.reach ** 2 - travel ** 2),
      to: this.shoulderWidth + 2 * this.reach,
    };
  }

  /** Sets the arms and hands of a sample whose jump is set. */
  fill(sample: ArmSample): void {
    const { z, vz, az, left } = sample;
    const out = Math.sqrt(this.reach * this.reach - z * z);
    const outRate = 0 - (z * vz) / out;
    sample.armAngle = Math.asin(z / this.reach);
    sample.armAngleRate = vz / out;
    sample.armAngleAcceleration = (az - sample.armAngleRate * outRate) / out;
    sample.handDistance = this.shoulderWidth + 2 * out;
    left.position.x = sample.x;
    left.position.y = sample.handDistance / 2;
    left.position.z = this.handHeight;
    left.velocity.x = sample.vx;
    left.velocity.y = outRate;
    left.velocity.z = 0;
    left.acceleration.x = sample.ax;
    left.acceleration.y = 0 - (vz * vz + z * az + outRate * outRate) / out;
    left.acceleration.z = 0;
    mirrorPoint(left, sample.right);
  }
}
