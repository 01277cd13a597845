import { existsSync, readFileSync } from 'node:fs';
import { createScenario, motionCsv, parseRobot, planSkipping, planWholeBody, recordPlan } from '../src/index.js';
import { ArticulatedMotion } from '../src/plan/articulated.js';
import { summariseEfforts } from '../src/plan/efforts.js';
import { robotSkipper } from '../src/plan/robot-skipper.js';
import { secondsOf, show } from './measure.js';

const G1 = `${process.env.SKIPROPE_ROBOTS ?? '../shared/robots'}/g1_29dof/g1_29dof_rev_1_0.urdf`;

export function benchRobot(): void {
  if (!existsSync(G1)) {
    console.log(`  Skipped: there is no ${G1}. Set SKIPROPE_ROBOTS.`);
    return;
  }
  const fitted = parseRobot(readFileSync(G1, 'utf8'), 'g1');
  const plan = planWholeBody(fitted, { suggest: false });
  const { motion, robot, summary } = plan;
  const step = secondsOf(() => {
    new ArticulatedMotion(robot, robotSkipper(fitted), motion);
    summariseEfforts(robot, plan.effortAt, motion.duration, summary.scenario.world.gravity);
    motionCsv(recordPlan(plan, 50));
  });
  show("G1: the motion's length over the whole-body step's time", motion.duration / step, 'times', { atLeast: 10 });
  const plain = planSkipping(createScenario('g1'), { suggest: false }).summary.computeSeconds;
  show(
    `the whole plan (${summary.computeSeconds.toFixed(1)} s) against one without a URDF`,
    summary.computeSeconds / plain,
    'times',
    { atMost: 2 },
  );
}
