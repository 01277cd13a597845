import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { runModule } from '../support/cli.js';
import { missing, SURFACE } from './fixtures.js';

test('every export and preset is still there', () => {
  const { stdout } = runModule(`import * as lib from 'skiprope';
    const exports = Object.fromEntries(Object.entries(lib).map(([name, value]) => [name, typeof value]));
    console.log(JSON.stringify({ exports, presets: lib.presetNames, ropePresets: lib.ropePresetNames }));`);
  const { exports, presets, ropePresets } = JSON.parse(stdout);
  expect(exports).toMatchObject(SURFACE.exports);
  expect(missing(SURFACE.presets, presets)).toEqual([]);
  expect(missing(SURFACE.ropePresets, ropePresets)).toEqual([]);
});

test('a program written for 0.1.0 compiles against the built types, and runs', () => {
  const node = (...words) => spawnSync(process.execPath, words, { encoding: 'utf8' });
  const compiled = node('node_modules/typescript/bin/tsc', '-p', 'test/released/consumer');
  expect(compiled.stdout + compiled.stderr).toBe('');
  expect(compiled.status).toBe(0);
  expect(node('.cache/consumer/program.js')).toMatchObject({ stderr: '', stdout: 'done\n', status: 0 });
});
