import { TURN } from '../math/numbers.js';
import type { WholeBodyPlan } from '../wholebody/plan.js';
import { ROOT_COORDINATES } from '../wholebody/reference.js';
import { CONTROL_RATE, type RobotMeasurement } from './messages.js';

/** What would be measured, tick by tick, on a robot that followed its plan exactly and stopped after `skips` of it. */
export function* plannedStates({ motion, joints }: WholeBodyPlan, skips = motion.skips): Generator<RobotMeasurement> {
  const leftOut = motion.takeoffs[motion.skips - 1] - motion.takeoffs[skips - 1];
  for (let tick = 0; tick <= (motion.duration - leftOut) * CONTROL_RATE; tick++) {
    const t = tick / CONTROL_RATE;
    const planned = t < motion.landing - leftOut ? t : t + leftOut;
    const { positions, velocities, orientation, angularVelocity } = joints.sample(planned);
    const turns = motion.sample(planned).ropeAngle / TURN;
    yield {
      t,
      root: [...positions.subarray(0, ROOT_COORDINATES), ...orientation],
      rootVelocity: [...velocities.subarray(0, ROOT_COORDINATES), ...angularVelocity],
      q: [...positions.subarray(ROOT_COORDINATES)],
      qd: [...velocities.subarray(ROOT_COORDINATES)],
      ropeAngle: TURN * (turns - Math.floor(turns)),
    };
  }
}
