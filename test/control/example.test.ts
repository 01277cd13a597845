import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { parsePlan, recordPlan, sceneXml } from '../../src/index.js';
import { CLI, workspace } from '../support/cli.js';
import { lacksPython, PYTHON } from '../support/python.js';
import { STORED_PLAN } from '../support/stored-plan.js';

test.skipIf(lacksPython('the Python loop', 'mujoco, numpy'))('the Python loop skips in native MuJoCo', () => {
  const space = workspace();
  space.write('plan.json', STORED_PLAN);
  space.write('scene.xml', sceneXml(recordPlan(parsePlan(STORED_PLAN), 1)));
  const words = ['examples/control_loop.py', space.path(), process.execPath, CLI];
  const { stdout, stderr } = spawnSync(PYTHON, words, { encoding: 'utf8' });
  expect(stdout, stderr).toMatch(/^5 skips in [\d.]+ s: done\n$/);
});
