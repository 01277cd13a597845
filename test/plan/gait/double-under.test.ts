import { expect, test } from 'vitest';
import { set, workspace } from '../../support/cli.js';

test('a figure with no joints enters double-unders from single skips, and simulating its file confirms that', () => {
  const space = workspace();
  const keys = set({ 'jump.turns': 2, 'jump.height': 'auto', 'jump.cadence': 'auto' });
  expect(space.run('plan', 'g1', ...keys, '--skips', '14', '--no-suggest', '--no-report').status).toBe(0);
  const { turns, parts, lock } = space.json('out/plan/summary.json');
  expect(turns).toBe(14 + parts[0].steadySkips + 1);
  expect(lock.locked).toBe(true);
  const again = space.run('simulate', 'out/plan/summary.json', '--hands', 'out/plan/trajectory.csv', '--no-report');
  expect([again.status, space.json('out/simulate/summary.json').turns]).toEqual([0, turns]);
});
