import type { Finding } from '../../findings/finding.js';
import { linspace } from '../../math/numbers.js';
import { lengthOf, type Trajectory } from '../../math/trajectory.js';
import type { MotionSample } from '../../model/arms.js';
import type { WholeMotion } from '../arms/motion/whole-motion.js';
import type { PlanningModel } from '../arms/planning-model.js';
import { INSTANTS } from '../tuning.js';

/** The most that a motion asks of the hands. */
export interface HandDemands {
  overreach: number;
  overreachTime: number;
  speed: number;
  acceleration: number;
}

export function handDemands(
  model: PlanningModel,
  motion: Trajectory<MotionSample>,
  times: readonly number[],
): HandDemands {
  const demands = { overreach: -Infinity, overreachTime: 0, speed: 0, acceleration: 0 };
  const sample = motion.createSample();
  for (const t of times) {
    const { velocity, acceleration } = motion.sample(t, sample).left;
    const overreach = model.overreach?.(sample) ?? 0;
    if (overreach > demands.overreach) Object.assign(demands, { overreach, overreachTime: t });
    demands.speed = Math.max(demands.speed, lengthOf(velocity));
    demands.acceleration = Math.max(demands.acceleration, lengthOf(acceleration));
  }
  return demands;
}

/** The skips between the first and the last are all alike. */
const openingTimes = ({ landing, steadyFrom, jump }: WholeMotion, count: number): number[] =>
  linspace(0, Math.min(landing, steadyFrom + jump.period), count);

export const startDemands = (model: PlanningModel, motion: WholeMotion): HandDemands =>
  handDemands(model, motion, openingTimes(motion, INSTANTS.check.start));

export function wholeDemands(model: PlanningModel, motion: WholeMotion): HandDemands {
  const { start, stop, stopJumps, cycle } = INSTANTS.check;
  const { landing, jump, skips } = motion;
  // Each later skip whose jump is not that of the one before, or of the one before that.
  const later = skips
    .filter((skip, i) => skip.section > 0 && skip.jump !== skips[i - 2].jump)
    .flatMap(({ takeoff, jump }) => linspace(takeoff - jump.period / 2, takeoff + jump.period, cycle));
  const stopping = linspace(landing, landing + stopJumps * jump.period, stop);
  return handDemands(model, motion, [...openingTimes(motion, start), ...later, ...stopping]);
}

export function demandFindings({ scenario: { robot } }: PlanningModel, demands: HandDemands): Finding[] {
  const { overreach, overreachTime: t, speed, acceleration } = demands;
  const findings: Finding[] = [];
  if (overreach > 0) findings.push({ check: 'arm reach', part: 'arms', t, value: overreach, limit: 0 });
  if (speed > robot.maxHandSpeed) findings.push({ check: 'hand speed', value: speed, limit: robot.maxHandSpeed });
  if (acceleration > robot.maxHandAcceleration)
    findings.push({ check: 'hand acceleration', value: acceleration, limit: robot.maxHandAcceleration });
  return findings;
}
