import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';

test("--figures writes files with no report, which the next run clears, but for the user's", () => {
  const space = workspace();
  const run = (...words) => space.run('jump', '--no-report', '--out', '.', ...words);
  const figures = () => readdirSync(space.path()).filter((name) => name.startsWith('figure'));
  space.write('figure-1.svg', 'mine');
  expect(run('--figures', 'svg,PNG').status).toBe(0);
  expect(figures()).toEqual([
    'figure-1.svg',
    'figure-jump.png',
    'figure-jump.svg',
    'figure-poses.png',
    'figure-poses.svg',
  ]);
  const png = readFileSync(space.path('figure-jump.png'));
  expect(png.readUInt32BE(16)).toBe(4 * Number(/width="(\d+)"/.exec(space.text('figure-jump.svg'))[1]));
  expect(0.0254 * png.readUInt32BE(png.indexOf('pHYs') + 4)).toBeCloseTo(384);

  space.write('figure-poses.svg', 'retouched');
  expect(run('--figures', 'svg').stderr).toMatch(/figure-poses.svg would be overwritten/);
  expect(run().status).toBe(0);
  expect(figures().map(space.text)).toEqual(['mine', 'retouched']);
});
