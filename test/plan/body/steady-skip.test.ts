import { expect, test } from 'vitest';
import { parsePlan } from '../../../src/index.js';
import { motorShare } from '../../../src/plan/body/peaks.js';
import { hardwareRemedy } from '../../../src/plan/body/remedies.js';
import { motorFindings } from '../../../src/plan/body/verdict.js';
import { expectNear } from '../../support/numbers.js';
import { sharedPlan } from '../../support/plans.js';

const planned = () => parsePlan(sharedPlan('hopper').text('plan.json'));

test('RMS torque, energy and landing force are those of the motion, and the energy lifts the body', () => {
  const { motion, summary, effortAt } = planned();
  const { robot, scenario } = summary;
  const { period, height } = scenario.jump;
  const frames = Array.from({ length: 1000 }, (_, k) => effortAt(motion.takeoffs.at(-2) + (period * k) / 1000));
  const mean = (of) => frames.reduce((sum, frame) => sum + of(frame), 0) / frames.length;
  for (const [i, { rmsTorque, effort }] of robot.joints.entries())
    expectNear(rmsTorque, Math.sqrt(mean(({ efforts }) => efforts[i] ** 2)), 0.02 * effort.value + 1e-6);
  const weight = scenario.robot.mass * scenario.world.gravity;
  // Over a cycle the floor bears the weight, and all of it in the stance.
  expectNear(mean(({ groundForce }) => groundForce[2]) / weight, 1, 0.02);
  expect(robot.landingForce).toBeGreaterThan((weight * period) / (period - summary.jump.flightTime));
  expect(robot.landingForce).toBeLessThanOrEqual(1.000001 * weight * robot.peakGroundForce.value);
  expect(robot.energyPerSkip).toBeGreaterThan(weight * height);
  expect(Math.max(...Object.values(robot.shares))).toBe(Math.max(...robot.joints.map(({ share = 0 }) => share)));
});

test('a continuous torque is judged against the RMS, and a remedy raises that alone', () => {
  const plan = planned();
  const { robot, summary } = plan;
  const knee = robot.tree.joints.findIndex(({ name }) => name === 'left_knee');
  const use = summary.robot.joints[knee];
  const findingsAt = (factor) => {
    use.continuousTorque = robot.motors[knee].continuousTorque = factor * use.rmsTorque;
    return motorFindings(robot, summary.robot.joints, 0.1);
  };
  expect(findingsAt(1.01)).toEqual([]);
  expect(findingsAt(0.8)).toMatchObject([{ check: 'continuous torque', part: 'left_knee', value: use.rmsTorque }]);
  expect(motorShare(use)).toMatchObject({ by: 'continuous torque', value: expect.closeTo(1.25, 9) });
  const { set } = hardwareRemedy(plan);
  expect(Object.keys(set)).toEqual(['robot.motors.left_knee.continuousTorque']);
  expect(Object.values(set)[0]).toBeGreaterThan(use.rmsTorque);
});
