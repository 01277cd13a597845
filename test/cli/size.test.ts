import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';

const KNEE = 'robot.limits.*_knee.effort';

test('size writes the plan at the least value, and says when that is only the end of the range', () => {
  const space = workspace();
  const { status, stdout } = space.run('size', 'hopper', '--least', `${KNEE}=300:301`, '--skips', '5', '--no-rehearse');
  expect(status).toBe(0);
  expect(stdout).toContain(`The least ${KNEE} that works is 300 N m. That is only the bottom of the range`);
  const summary = space.json('out/size/summary.json');
  expect([summary.least, summary.failsAt]).toEqual([300, undefined]);
  expect(space.json('out/size/plan.json').summary.scenario.robot.limits).toEqual({ '*_knee': { effort: 300 } });
  expect(space.text('out/size/report.html')).toContain('The values that were tried');
}, 300_000);

test('size exits with 1, and writes no plan, if nothing in the range works', () => {
  const space = workspace();
  const { status, stdout } = space.run('size', 'hopper', '--least', `${KNEE}=5:5.01`, '--no-report');
  expect(status).toBe(1);
  expect(stdout).toMatch(/None of the 2 values .* works[\s\S]*knee needs/);
  expect(space.json('out/size/summary.json')).not.toHaveProperty('least');
  expect(() => space.text('out/size/plan.json')).toThrow(/ENOENT/);
}, 300_000);

test.each([
  [['hopper', '--least', `${KNEE}=90:10`], /two numbers that rise/],
  [['hopper', '--least', `${KNEE}=10:90:5`], /must be from:to/],
  [['hopper', '--least', 'robot.limits.*_knie.effort=10:90'], /names "\*_knie"/],
  [['hopper', '--least', 'robot.armLength=0.4:0.6'], /robot.scale.arms/],
  [['g1', '--least', `${KNEE}=10:90`], /needs a robot/],
])('size refuses %j', (words, message) => {
  const { status, stderr } = workspace().run('size', ...words);
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});
