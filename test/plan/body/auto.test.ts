import { expect, test } from 'vitest';
import { createScenario, hopperUrdf, parsePlan, parseRobot } from '../../../src/index.js';
import { loopsOf } from '../../../src/plan/arms/search/candidates.js';
import { familyOf } from '../../../src/plan/body/options.js';
import { legLoadsOf } from '../../../src/plan/body/proxy/leg-load.js';
import { robotPlannings } from '../../../src/plan/body/proxy/robot-planning.js';
import { standingOf } from '../../../src/plan/body/standing.js';
import { sharedPlan } from '../../support/plans.js';

const legsShare = (standing, scenario) => legLoadsOf(robotPlannings(standing, scenario)(scenario)).largest;

const AUTO = { jump: { height: 'auto', cadence: 'auto' } };

test('without a robot file, auto is the jump that suits the size: times grow as its root', () => {
  const [small, large] = [0.5, 2].map((shoulderHeight) => createScenario({ robot: { shoulderHeight } }, AUTO).jump);
  expect(large.period / small.period).toBeCloseTo(2, 9);
  expect(large.height).toBeGreaterThan(small.height);
});

test('a height that is given is kept, and an automatic cadence leaves time for its flight', () => {
  const { jump, auto } = createScenario({ jump: { height: 0.6, cadence: 'auto' } });
  expect([jump.height, auto]).toEqual([0.6, ['period']]);
  expect(jump.period).toBeGreaterThan(Math.sqrt((8 * 0.6) / 9.81));
});

test("the estimate of the legs' load is near that of the whole plan", () => {
  const { robot: own, scenario: used } = sharedPlan('hopper').json('summary.json');
  const { robot, scenario } = parseRobot(hopperUrdf, 'hopper', { 'robot.manner': used.robot.manner });
  const shares = own.joints
    .filter(({ name }) => /hip|knee|ankle/.test(name))
    .flatMap(({ utilisation, velocity }) => [utilisation.value, velocity.value / velocity.limit.value]);
  expect(legsShare(standingOf(robot), scenario) / Math.max(...shares)).toBeCloseTo(1, 0);
});

test('weak knees get a cadence that asks less of them than the one that suits the size', () => {
  const changes = { 'robot.limits.*_knee.effort': 40, 'jump.cadence': 'auto', 'robot.manner': 'bold' };
  const { robot, scenario } = parseRobot(hopperUrdf, 'hopper', changes);
  const stance = standingOf(robot);
  const [{ model }] = loopsOf(familyOf(robotPlannings(stance, scenario), scenario, { manner: 'bold' }), () => {});
  expect(model.legLoads.largest).toBeLessThan(0.97 * legsShare(stance, scenario));
});

test('a stored plan whose jump was chosen loads, with that jump', () => {
  const file = sharedPlan('hopper').json('plan.json');
  file.summary.scenario.auto = ['height', 'period'];
  expect(parsePlan(JSON.stringify(file)).summary.scenario.jump).toEqual(file.summary.scenario.jump);
});
