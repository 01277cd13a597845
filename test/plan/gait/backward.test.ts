import { expect, test } from 'vitest';
import { parseRobot, planWholeBody, rehearse } from '../../../src/index.js';
import { HOPPER, read } from '../../support/robots.js';

test('from a rope that lies before its toes, the hopper skips backward, and feels a heavy rope run ahead', async () => {
  const given = parseRobot(read(HOPPER), 'hopper', { 'rope.direction': 'backward' });
  const plan = planWholeBody(given, { skips: 5, suggest: false });
  expect(plan.summary.problems).toEqual([]);
  const set = { 'rope.massPerLength': 0.032 };
  const { summary, frames } = await rehearse(plan, { sensors: 'onboard', start: 'standing', skips: 8, set });
  expect([summary.problems, summary.skips.clean]).toEqual([[], 8]);
  expect(frames[0].rope[3 * 24]).toBeGreaterThan(plan.robot.legs[0].toe / 2);
  const skipping = frames.filter(({ stage }) => stage === 'skip');
  expect((skipping.at(-1).ropeAngle - skipping[0].ropeAngle) / (2 * Math.PI)).toBeCloseTo(-7.5, 0);
  const sumOf = (read) => skipping.reduce((sum, frame) => sum + read(frame), 0);
  expect([sumOf(({ ropeLag }) => ropeLag) < 0, sumOf(({ estimate }) => estimate.ropeLag) < 0]).toEqual([true, true]);
});
