import { TURN } from '../../../math/numbers.js';
import { type Pair, pairOf } from '../../../math/pair.js';
import { UNSET } from '../../../math/trajectory.js';
import type { RobotModel } from '../../../robot/model.js';
import type { Target } from '../../track/target.js';
import { ALONG, ArmLoad, BEHIND } from './arm-load.js';
import type { SensedBody } from './sensed-body.js';
import type { Scale } from './tuning.js';

/** What both arms feel of the rope, against the pull that the plan has. */
export class RopeFeel {
  /** As shares of the planned pull: along that, a quarter turn behind it, and their standard deviation. */
  share = UNSET;
  behind = UNSET;
  deviation = UNSET;
  /** Of the pull behind the planned one, in turns. */
  lag = UNSET;
  readonly arms: Pair<ArmLoad>;

  constructor(model: RobotModel, scale: Scale) {
    this.arms = pairOf((side) => new ArmLoad(model, side, scale));
    this.combine();
  }

  observe(sensed: SensedBody, toWorld: Float64Array, target: Target, sample: { step: number }): void {
    for (let side = 0; side < 2; side++) this.arms[side].observe(sensed, toWorld, target, sample);
    this.combine();
  }

  private combine(): void {
    const left = this.arms[0].kalman;
    const right = this.arms[1].kalman;
    this.share = (left.state[ALONG] + right.state[ALONG]) / 2;
    this.deviation = Math.sqrt(left.covariance[ALONG] + right.covariance[ALONG]) / 2;
    this.behind = (left.state[BEHIND] + right.state[BEHIND]) / 2;
    this.lag = Math.atan2(this.behind, this.share) / TURN;
  }
}
