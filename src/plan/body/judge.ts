// What a posed motion must pass: a plan's own, and each of its ways out.
import type { Finding } from '../../findings/finding.js';
import { type Scenario, withRope } from '../../model/scenario.js';
import { Playback } from '../../motion/playback.js';
import type { RobotModel } from '../../robot/model.js';
import type { WholeMotion } from '../arms/motion/whole-motion.js';
import { Performance } from '../assemble.js';
import { type CheckedPlan, checkWhole } from '../checks/check.js';
import { steadyFromOf } from '../describe.js';
import { EffortMeter } from './efforts.js';
import type { WholeBodyMotion } from './optimise/whole-body-motion.js';
import { type EffortSummary, summariseEfforts } from './peaks.js';
import type { RobotPlanning } from './proxy/robot-planning.js';
import { steadySpansOf } from './steady-skip.js';
import { groundFindings, motorFindings } from './verdict.js';

export type Posed = Pick<WholeBodyMotion, 'sequence' | 'body' | 'findings'>;

export function checkRope(
  planning: RobotPlanning,
  scenario: Scenario,
  motion: WholeMotion,
  posed: Posed,
): { checked: CheckedPlan; performance: Performance } {
  const checked = checkWhole(planning, scenario, motion, posed);
  const used = withRope(scenario, { length: checked.rig.ropeLength });
  return { checked, performance: new Performance(posed.sequence, used, posed.body, steadyFromOf(motion)) };
}

/** `robot` has its own limits, where the planning's has stand-ins for those that are unknown. */
export function checkLoads(
  robot: RobotModel,
  { standing }: RobotPlanning,
  { sequence }: Posed,
  { checked, performance }: ReturnType<typeof checkRope>,
): { efforts: EffortSummary; ofMotors: Finding[]; ofGround: Finding[] } {
  const { scenario } = checked.rig;
  const meter = new EffortMeter(robot, scenario.world, new Playback(sequence), performance.rope.forces);
  const efforts = summariseEfforts(
    { ...standing, robot },
    meter,
    steadySpansOf(checked.motion),
    scenario.world.gravity,
  );
  return {
    efforts,
    ofMotors: motorFindings(robot, efforts.joints, scenario.robot.torqueReserve),
    ofGround: groundFindings(efforts, scenario, standing.height, checked.check.peakForce),
  };
}
