import { percent, rounded, smallLength } from '../../../math/format.js';
import type { ArmTrack } from '../motion/arm-track.js';
import type { PlanningModel, SearchArm } from '../planning-model.js';
import { COSTS } from '../tuning.js';
import { costNamed, type SearchReport, type Tally } from './cost.js';

export const REACH = costNamed('reach', 'm', COSTS.reach, (value) =>
  value > 0
    ? `the hands go ${smallLength(value)} outside the arms' reach`
    : `the hands come within ${smallLength(-value)} of the edge of the arms' reach`,
);

const DEXTERITY = costNamed('dexterity', '', COSTS.dexterity, (value) =>
  value > 0
    ? `an arm is so near to straight or to locked that a radian moves its hand by ${percent(value)} of its reach`
    : 'an arm must flip to follow its hand',
);

export const JOINT_RANGE = costNamed('joint range', 'rad', COSTS.range, (value, joint) =>
  value < 0
    ? `${joint} goes ${rounded(-value, 2)} rad past its stop`
    : `${joint} comes within ${rounded(value, 2)} rad of its stop`,
);

export const SELF_GAP = costNamed('self gap', 'm', COSTS.selfGap, (value) =>
  value < 0
    ? `an arm comes ${smallLength(-value)} too near to the rest of the robot`
    : `an arm has only ${smallLength(value)} to spare from the rest of the robot`,
);

export const HAND_SPEED = costNamed(
  'hand speed',
  '',
  COSTS.handRate,
  (value) => `the hands need ${percent(value)} of robot.maxHandSpeed`,
);

export const HAND_ACCELERATION = costNamed(
  'hand acceleration',
  '',
  COSTS.handRate,
  (value) => `the hands need ${percent(value)} of robot.maxHandAcceleration`,
);

const LIMITS = [REACH, DEXTERITY, JOINT_RANGE, SELF_GAP, HAND_SPEED, HAND_ACCELERATION].map(({ name }) => name);

/** Whether the arms can make a motion at all, whatever their motors say. */
export const keepsLimits = ({ misses }: Pick<SearchReport, 'misses'>): boolean =>
  !misses.some(({ cost, isPastLimit }) => isPastLimit && LIMITS.includes(cost));

/** All but the gap to the robot. The angles begin at `at`. */
export function tallyPosture(
  tally: Tally,
  arm: SearchArm,
  angles: Float64Array,
  at: number,
  miss: number,
  dexterity: number,
): void {
  tally.atMost(REACH, miss, 0);
  tally.atLeast(DEXTERITY, dexterity);
  arm.tallyLimits(tally, angles, at);
}

/** The limits of hands and arms at each instant. */
export function tallyArms(
  tally: Tally,
  { scenario, arms }: Pick<PlanningModel, 'scenario' | 'arms'>,
  track: ArmTrack,
): void {
  const { maxHandSpeed, maxHandAcceleration } = scenario.robot;
  for (let k = 0; k < track.times.length; k++) {
    tally.atMost(HAND_SPEED, track.speeds[k] / maxHandSpeed);
    tally.atMost(HAND_ACCELERATION, track.accelerations[k] / maxHandAcceleration);
    for (let n = 0; n < arms.length; n++) {
      const { angles, misses, dexterities } = track.paths[n];
      tallyPosture(tally, arms[n], angles, arms[n].size * k, misses[k], dexterities[k]);
      tally.atLeast(SELF_GAP, arms[n].selfGapAt(angles, arms[n].size * k));
    }
  }
}
