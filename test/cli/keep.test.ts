import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parsePlan } from '../../src/index.js';
import { readAxis } from '../../src/io/scenario/sweep-axes.js';
import { workspace } from '../support/cli.js';

test('--keep gives each case that passes a folder with its plan and exports, and clears those of an earlier sweep', () => {
  const space = workspace();
  const sweep = (values) =>
    space.run('sweep', 'hopper', '--using', 'plan', '--keep', '--format', 'npz', '--no-report', '--vary', values);
  expect(sweep('jump.height=1,0.09').status).toBe(0);
  expect(space.text('out/sweep/sweep.csv')).toMatch(/,folder\n1,fails,.*,\n0.09,ok,.*,case-2\n$/);
  expect(parsePlan(space.text('out/sweep/case-2/plan.json')).summary).toMatchObject({ verdict: 'ok', skips: 10 });
  for (const name of ['motion.csv', 'motion.json', 'motion.npz', 'summary.json'])
    expect(existsSync(space.path(`out/sweep/case-2/${name}`)), name).toBe(true);
  expect(existsSync(space.path('out/sweep/case-1'))).toBe(false);

  space.write('out/sweep/case-2/notes.txt', 'mine');
  sweep('jump.height=1,2');
  expect(existsSync(space.path('out/sweep/case-2/plan.json'))).toBe(false);
  expect(space.text('out/sweep/case-2/notes.txt')).toBe('mine');
});

test('lists can be swept', () => {
  expect(readAxis('jump.feet', '[both], [left, right]').values).toEqual(['[both]', '[left, right]']);
});
