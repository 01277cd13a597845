import { factorCholesky, solveCholesky } from '../math/cholesky.js';
import { massMatrix } from '../robot/dynamics.js';
import { dynamicsOf } from '../robot/model.js';
import { ROOT_DOFS } from '../robot/multibody.js';
import { RobotState } from '../robot/state.js';
import { SOLVED_SKIPS } from '../wholebody/embody.js';
import type { WholeBodyPlan } from '../wholebody/plan.js';
import { plannedStates } from './planned-states.js';
import { SERVO } from './tuning.js';

/** Of each motor's own PD loop. */
export interface Gains {
  kp: Float64Array;
  kd: Float64Array;
}

/** What each joint meets when all the others are free, as in flight: 1 / (M⁻¹)ᵢᵢ. */
function freeInertias(state: RobotState): number[] {
  const { dofs } = state.body;
  const [factor, column] = [new Float64Array(dofs * dofs), new Float64Array(dofs)];
  massMatrix(state, factor);
  factorCholesky(factor, dofs);
  return Array.from({ length: dofs - ROOT_DOFS }, (_, joint) => {
    column.fill(0)[ROOT_DOFS + joint] = 1;
    solveCholesky(factor, column, dofs);
    return 1 / column[ROOT_DOFS + joint];
  });
}

/**
 * Those of `robot.motors`, or else critical damping on the standing robot. Where two axes of a shoulder line up, only the
 * light link between them resists, and gains for the whole arm would shake it. So the plan's worst posture caps them.
 */
export function gainsOf(plan: WholeBodyPlan): Gains {
  const { robot, motion } = plan;
  const state = new RobotState(dynamicsOf(robot));
  const still = new Float64Array(state.body.dofs);
  const [standing, ...moving] = [...plannedStates(plan, Math.min(motion.skips, SOLVED_SKIPS))]
    .filter((_, tick) => tick % SERVO.ticksPerPosture === 0)
    .map(({ root, q }) => {
      state.set(Float64Array.of(...Array.from(root), ...Array.from(q)), still);
      return freeInertias(state);
    });
  const inertias = standing.map((usual, joint) =>
    Math.min(usual, ...moving.map((each) => (each[joint] * SERVO.mostDamping) / (2 * SERVO.frequency))),
  );
  return {
    kp: Float64Array.from(robot.motors, ({ kp }, i) => kp ?? inertias[i] * SERVO.frequency ** 2),
    kd: Float64Array.from(robot.motors, ({ kd }, i) => kd ?? 2 * inertias[i] * SERVO.frequency),
  };
}
