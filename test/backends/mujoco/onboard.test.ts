import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { estimateFigure, parsePlan, rehearse, type WholeBodyPlan } from '../../../src/index.js';
import { sharedPlan } from '../../support/plans.js';

let plan: WholeBodyPlan;
beforeAll(() => {
  plan = parsePlan(readFileSync(sharedPlan('hopper').path('plan.json'), 'utf8'));
});

const onboard = async (options) => (await rehearse(plan, { sensors: 'onboard', record: false, ...options })).summary;

test('with wrong masses, friction, rope length and a push, it skips with no false alarm, and knows where it is', async () => {
  const set = { 'robot.motors.*.friction': 0.6, 'rope.length': 1.01 * plan.summary.rope.length };
  const world = {
    start: 'standing',
    floor: 'hard',
    delay: 0.006,
    massError: 0.08,
    ropeMassError: 0.13,
    push: 0.2,
    set,
  };
  const result = await rehearse(plan, { sensors: 'onboard', skips: 8, seed: 2, ...world });
  const { problems, estimate, scenario } = result.summary;
  expect(problems).toEqual([]);
  expect(scenario.rope.length).toBe(set['rope.length']);
  expect([estimate.height.rms < 0.005, estimate.speed.rms < 0.05, estimate.place < 0.05]).toEqual([true, true, true]);
  const rope = result.frames[0].rope;
  const links = Array.from({ length: 48 }, (_, i) =>
    Math.hypot(...[0, 1, 2].map((x) => rope[3 * i + 3 + x] - rope[3 * i + x])),
  );
  expect(links.reduce((sum, link) => sum + link)).toBeCloseTo(set['rope.length'], 2);
  expect(estimateFigure(result).data).toHaveLength(9);
});

test('the felt pull is in proportion to the mass of the rope, and its phase keeps a light one in step', async () => {
  const set = { 'rope.massPerLength': 0.7 * plan.summary.scenario.rope.massPerLength };
  const [felt, blind] = [
    await onboard({ skips: 8, set }),
    await onboard({ skips: 8, set, sensors: 'given', ropeAngle: false }),
  ];
  expect(felt.problems).toEqual([]);
  expect(Math.abs(felt.estimate.pull.mean - 0.7)).toBeLessThan(0.15);
  expect(felt.ropeLag.rms).toBeLessThan(0.7 * blind.ropeLag.rms);
});

test('a caught rope is a trip within a second, after which the robot stands', async () => {
  const { controller, fell, still, findings, snaggedAt } = await onboard({ skips: 20, snagAt: 4.6 });
  expect([controller.abort.reason, controller.isDone, fell, findings[0].check]).toEqual(['trip', true, false, 'snag']);
  expect(controller.abort.t - snaggedAt).toBeLessThan(1);
  expect(still).toBeDefined();
});

test('a rope that never gets over is a stall', async () => {
  const { controller, fell, duration } = await onboard({ skips: 20, set: { 'world.airDensity': 10 } });
  expect([controller.abort.reason, controller.isDone, fell, duration < 6]).toEqual(['stall', true, false, true]);
});

test.each([
  [{ sensors: 'camera' }, /must be one of: given, onboard/],
  [{ snagAt: 1000 }, /snagAt/],
  [{ set: { 'rope.length': 'auto' } }, /Give a length/],
  [{ set: { 'rope.length': 0.1 } }, /hands start .* apart/],
])('%j is refused', async (options, cause) => {
  await expect(onboard(options)).rejects.toThrow(cause);
});
