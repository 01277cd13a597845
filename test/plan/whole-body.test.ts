import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { rosTime } from '../../src/io/mcap.js';
import { describeInBrowser } from '../support/browser.js';
import { workspace } from '../support/cli.js';
import { mujoco } from '../support/mujoco-rope.js';
import { expectNear, expectRelative, sum } from '../support/numbers.js';
import { expectSoundMotion } from '../support/whole-body.js';

const space = workspace();
const FORMATS = ['--format', 'mcap,npz,mat,mjcf'];
beforeAll(() => {
  expect(space.run('plan', 'hopper', '--skips', '8', '--rate', '50', ...FORMATS, '--out', 'a').status).toBe(0);
  expect(space.run('model', ...FORMATS, '--no-report', '--out', 'model').status).toBe(0);
});

test("our own robot's motion is sound in MuJoCo's kinematics", () => expectSoundMotion(space, 'a'));

test.each(['a', 'model'])('the scene of %s runs in MuJoCo with its rope attached', (folder) => {
  const model = mujoco.MjModel.from_xml_string(space.text(`${folder}/scene.xml`));
  const data = new mujoco.MjData(model);
  mujoco.mj_resetDataKeyframe(model, data, 0);
  for (let step = 0; step < 200; step++) mujoco.mj_step(model, data);
  const site = (name) => 3 * mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_SITE.value, name);
  expectNear(data.time, 0.1, 1e-9);
  for (const axis of [0, 1, 2])
    expectNear(data.site_xpos[site('left_grip') + axis], data.site_xpos[site('rope_left_end') + axis], 0.002);
});

test('a jump too hard for the knees is named, with a gentler one that passes', () => {
  const { value } = space.json('a/summary.json').robot.joints.find(({ name }) => name === 'left_knee').effort;
  const limit = Math.floor(0.9 * value);
  const words = ['--set', `robot.limits.*_knee.effort=${limit}`, '--skips', '4', '--no-report', '--out', 'weak'];
  expect(space.run('plan', 'hopper', ...words).status).toBe(1);
  const { problems, suggestion, scenario } = space.json('weak/summary.json');
  expect(problems[0]).toMatch(new RegExp(`left_knee needs .* over the ${limit} N·m of robot.limits`));
  expect(suggestion.height).toBeLessThan(scenario.jump.height);
});

test('ten steps of 0.1 s are one second, not a billion nanoseconds', () => {
  expect(rosTime(sum(Array(10).fill(0.1)))).toEqual({ sec: 1, nanosec: 0 });
});

describeInBrowser('the whole-body report', (open) => {
  test('plots each joint', async () => {
    const { page, faults } = await open(pathToFileURL(space.path('a/report.html')).href, 390);
    expect(await page.locator('.gtitle').count()).toBe(20);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect(faults).toEqual([]);
  });
});

const PYTHON = process.env.PYTHON ?? 'python3';
const skip = !process.env.CI && spawnSync(PYTHON, ['-c', 'import scipy, rosbags']).status !== 0;
if (skip) console.warn("Skipping the exports' readers: set PYTHON to a Python that has SciPy and rosbags.");

describe.skipIf(skip)('NumPy, SciPy and rosbags', () => {
  function readBack(folder) {
    const { stdout, stderr } = spawnSync(PYTHON, ['test/support/read_exports.py', space.path(folder)], {
      encoding: 'utf8',
      maxBuffer: 1e8,
    });
    expect(stderr).toBe('');
    return JSON.parse(stdout);
  }

  test('read a plan back, as its consumers need it', () => {
    const { npz, matDiffers, csv, topics, trajectory, lastRootHeight } = readBack('a');
    const { jointNames } = space.json('a/motion.json');
    expect(matDiffers).toEqual([]);
    expect([npz.joint_names, trajectory.names]).toEqual([jointNames, jointNames]);
    for (const positions of [npz.joint_pos, trajectory.positions])
      expect(positions).toEqual(csv.map((row) => row.slice(7)));
    expect(topics).toEqual({ '/joint_trajectory': 1, '/joint_states': csv.length, '/tf': csv.length });
    expect(trajectory.times).toEqual(csv.map((_, i) => [Math.floor(i / 50), (i % 50) * 2e7]));
    expect([trajectory.stamp, trajectory.efforts, lastRootHeight]).toEqual([[0, 0], 0, csv.at(-1)[2]]);
    expect(trajectory.lastVelocities).toEqual(jointNames.map(() => 0));
    // From rest to rest, the ground carries the weight on average.
    expectRelative(sum(npz.ground_force.map(([, , z]) => z)) / csv.length, 32.3 * 9.81, 0.01);
  });

  test('read the closed form back', () => {
    const { npz, matDiffers, ropeShape, topics } = readBack('model');
    expect([matDiffers, ropeShape, topics, npz.phase[0]]).toEqual([[], [51, 41, 3], { '/tf': 51 }, 'rise']);
  });
});
