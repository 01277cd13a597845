import { expect, test } from 'vitest';
import { parseRobot, planWholeBody, rehearse } from '../../../src/index.js';
import { HOPPER, read } from '../../support/robots.js';

test('a jump that is in the air for 72% of a skip obeys the dynamics, and is kept up after a push', async () => {
  const plan = planWholeBody(parseRobot(read(HOPPER), 'hopper', { 'jump.height': 0.16 }), { skips: 5, suggest: false });
  expect(plan.summary.problems).toEqual([]);
  const { summary: calm } = await rehearse(plan, { skips: 16, record: false });
  expect([calm.problems, calm.drift.largest < 0.05]).toEqual([[], true]);
  const { summary } = await rehearse(plan, { skips: 16, push: 0.05, sensors: 'onboard', record: false });
  expect([summary.problems, summary.drift.largest < 0.1]).toEqual([[], true]);
});
