import { existsSync, readFileSync } from 'node:fs';
import { createScenario, motionCsv, parseRobot, planSkipping, planWholeBody, recordPlan } from '../src/index.js';
import { least } from '../src/math/numbers.js';
import type { JointUse } from '../src/robot/limits.js';
import { ArticulatedMotion } from '../src/wholebody/legacy/articulated.js';
import { summariseEfforts } from '../src/wholebody/legacy/efforts.js';
import { robotSkipper } from '../src/wholebody/legacy/robot-skipper.js';
import { median, show, typicalSeconds } from './measure.js';

const FOLDER = process.env.SKIPROPE_ROBOTS ?? '../shared/robots';
const G1 = `${FOLDER}/g1_29dof/g1_29dof_rev_1_0.urdf`;
const ROBOTS = [
  ['hopper', 'data/robots/hopper.urdf'],
  ['g1', G1],
  ['g1', `${FOLDER}/g1_23dof/g1_23dof_rev_1_0.urdf`],
  ['h1', `${FOLDER}/h1/h1.urdf`],
  ['t1', `${FOLDER}/booster_t1/T1_23dof.urdf`],
];

function showResult(preset: string, path: string): void {
  const { summary } = planWholeBody(parseRobot(readFileSync(path, 'utf8'), preset), { suggest: false });
  const { name, clearsRope, joints, residualMoment } = summary.robot;
  const outcome = `${summary.scenario.robot.manner}, ${clearsRope ? 'clears' : 'HITS'} the rope`;
  show(`${name} (${summary.computeSeconds.toFixed(1)} s): ${outcome}`, 100 * summary.clearance.minimum, 'cm');
  for (const kind of ['effort', 'velocity'] as const) {
    const share = (joint: JointUse): number => joint[kind].value / (joint[kind].limit.value as number);
    const worst = least(joints, (joint) => -share(joint));
    show(`  ${kind} of ${worst.name}, against its limit`, 100 * share(worst), '%');
  }
  show('  unexplained moment', residualMoment.value, 'N·m');
}

export function benchRobot(): void {
  if (!existsSync(G1)) {
    console.log(`  Skipped: there is no ${G1}. Set SKIPROPE_ROBOTS.`);
    return;
  }
  const fitted = parseRobot(readFileSync(G1, 'utf8'), 'g1');
  const plan = planWholeBody(fitted, { suggest: false });
  const { motion, robot, summary } = plan;
  const step = typicalSeconds(() => {
    new ArticulatedMotion(robot, robotSkipper(fitted), motion);
    summariseEfforts(robot, plan.effortAt, motion.duration, summary.scenario.world.gravity);
    motionCsv(recordPlan(plan, 50));
  });
  show("G1: the motion's length over the whole-body step's time", motion.duration / step, 'times', { atLeast: 10 });
  // In turns, so that neither alone pays for compiling the code or for a slow spell of the machine.
  const ratios = Array.from({ length: 5 }, () => {
    const plain = planSkipping(createScenario('g1'), { suggest: false }).summary.computeSeconds;
    return planWholeBody(fitted, { suggest: false }).summary.computeSeconds / plain;
  });
  const spread = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  show(`the whole plan against one without a URDF (${spread})`, median(ratios), 'times', { atMost: 2 });
  for (const [preset, path] of ROBOTS) showResult(preset, path);
}
