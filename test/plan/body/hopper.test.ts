import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { rosTime } from '../../../src/io/export/ros/bag-writer.js';
import { pointOf, transform } from '../../../src/math/spatial.js';
import { motorShare } from '../../../src/plan/body/peaks.js';
import { describeInBrowser } from '../../support/browser.js';
import { set, workspace } from '../../support/cli.js';
import { idOf, mujocoRobot, spinBetween } from '../../support/mujoco-robot.js';
import { mujoco } from '../../support/mujoco-rope.js';
import { expectAllNear, expectNear, expectRelative, sum } from '../../support/numbers.js';
import { ALL_FORMATS, RUNS_SLOW, sharedPlan } from '../../support/plans.js';
import { lacksPython, PYTHON } from '../../support/python.js';
import { HOPPER_FACTS } from '../../support/robot-facts.js';
import { HOPPER, read } from '../../support/robots.js';
import { expectConsistent } from '../../support/whole-body.js';

const plan = sharedPlan('hopper');
const closedForm = workspace();

beforeAll(() => {
  expect(closedForm.run('model', ...ALL_FORMATS, '--no-report', '--out', '.').status).toBe(0);
  expect(plan.status, plan.stdout).toBe(0);
});

test("our own robot's motion obeys MuJoCo's dynamics", () => {
  expectConsistent(plan, read(HOPPER), HOPPER_FACTS);
});

test('the keyframes of scene.xml put each link where motion.csv puts it on the URDF', () => {
  const frames = plan
    .text('motion.csv')
    .trim()
    .split('\n')
    .map((line) => line.split(',').map(Number));
  const { jointNames, grips } = plan.json('motion.json');
  const peer = mujocoRobot(read(HOPPER), jointNames);
  const model = mujoco.MjModel.from_xml_string(plan.text('scene.xml'));
  const data = new mujoco.MjData(model);
  expect(model.nkey).toBe(frames.length);
  // With an upright root, a wrong order of the quaternion's x, y and z would pass.
  expect(Math.max(...frames.map((frame) => Math.abs(frame[4])))).toBeGreaterThan(0.02);
  for (let k = 0; k < frames.length; k += 7) {
    mujoco.mj_resetDataKeyframe(model, data, k);
    mujoco.mj_kinematics(model, data);
    peer.place(frames[k]);
    mujoco.mj_kinematics(peer.model, peer.data);
    expectAllNear(data.qpos.slice(0, 7), peer.data.qpos.slice(0, 7), 1e-12, 'root');
    for (const side of ['left', 'right']) {
      const [foot, site] = [idOf(model, 'mjOBJ_BODY', `${side}_foot`), idOf(model, 'mjOBJ_SITE', `${side}_grip`)];
      expectAllNear(pointOf(data.xpos, foot), pointOf(peer.data.xpos, peer.bodyOf(`${side}_foot`)), 1e-9, 'foot');
      expectAllNear(
        pointOf(data.site_xpos, site),
        peer.pointOn(peer.bodyOf(grips[side].link), grips[side].offset),
        1e-9,
        'grip',
      );
    }
  }
});

test.each(Object.entries({ plan, closedForm }))(
  'the scene of %s runs in MuJoCo with its rope attached',
  (_, output) => {
    const model = mujoco.MjModel.from_xml_string(output.text('scene.xml'));
    const data = new mujoco.MjData(model);
    mujoco.mj_resetDataKeyframe(model, data, 0);
    for (let step = 0; step < 200; step++) mujoco.mj_step(model, data);
    const site = (name) => 3 * mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_SITE.value, name);
    expectNear(data.time, 0.1, 1e-9);
    for (const axis of [0, 1, 2])
      expectNear(data.site_xpos[site('left_grip') + axis], data.site_xpos[site('rope_left_end') + axis], 0.002);
  },
);

test.runIf(RUNS_SLOW)('a jump too high for the knees is named, with a gentler one that passes', () => {
  const changes = { 'robot.limits.*_knee.effort': 27, 'jump.height': 0.3, 'jump.period': 0.8 };
  const { status, stdout } = workspace().run(
    'plan',
    'hopper',
    ...set(changes),
    '--skips',
    '2',
    '--no-report',
    '--json',
  );
  const { problems, suggestion, scenario } = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(problems[0]).toMatch(/_knee needs .* the 27 N·m of robot.limits/);
  expect(suggestion.height).toBeLessThan(scenario.jump.height);
});

test('ten steps of 0.1 s are one second, not a billion nanoseconds', () => {
  expect(rosTime(sum(Array(10).fill(0.1)))).toEqual({ sec: 1, nanosec: 0 });
});

describeInBrowser('the whole-body report', (open) => {
  test('shows the motors nearest their limits, and draws the rest when they are unfolded', async () => {
    const { page, faults } = await open(pathToFileURL(plan.path('report.html')).href, 390);
    const { joints } = plan.json('summary.json').robot;
    const section = page.locator('.section', { has: page.locator('h2', { hasText: 'Each joint against its motor' }) });
    await section.locator('h2').click();
    await section.locator('.annotation-text').first().waitFor();
    const names = await section.locator('tbody td:first-child').allTextContents();
    const shares = names.map((name) => motorShare(joints.find((joint) => joint.name === name)).value);
    expect(shares).toEqual(joints.map((joint) => motorShare(joint).value).sort((a, b) => b - a));
    expect(await section.locator('.annotation-text').first().textContent()).toContain(names[0]);
    expect(await section.locator('.annotation-text').count()).toBe(4);
    await section.getByText('The other 16 motors').click();
    await expect.poll(() => section.locator('.annotation-text').count(), { timeout: 60_000 }).toBe(20);
    expect(await section.locator('details', { hasText: 'against time' }).locator('.figure').count()).toBe(20);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect(faults).toEqual([]);
  });
});

describe.skipIf(lacksPython("the exports' readers", 'scipy, rosbags'))('NumPy, SciPy and rosbags', () => {
  function readBack(output) {
    const { stdout, stderr } = spawnSync(PYTHON, ['test/support/read_exports.py', output.path()], {
      encoding: 'utf8',
      maxBuffer: 1e8,
    });
    expect(stderr).toBe('');
    return JSON.parse(stdout);
  }

  test('read a plan back, as its consumers need it', () => {
    const { npz, matDiffers, csv, topics, trajectory, roots, description } = readBack(plan);
    const { jointNames } = plan.json('motion.json');
    expect(matDiffers).toEqual([]);
    expect([npz.joint_names, trajectory.names]).toEqual([jointNames, jointNames]);
    for (const positions of [npz.joint_pos, trajectory.positions])
      expect(positions).toEqual(csv.map((row) => row.slice(7)));
    expect(topics).toMatchObject({ '/joint_trajectory': 1, '/joint_states': csv.length, '/tf': csv.length });
    expect(description).toBe(read(HOPPER));
    expect(trajectory.times).toEqual(csv.map((_, i) => [Math.floor(i / 500), (i % 500) * 2e6]));
    expect([trajectory.stamp, trajectory.efforts]).toEqual([[0, 0], 0]);
    const poses = csv.flatMap((row) => row.slice(0, 7));
    expectAllNear(roots.flat(), poses, 0, '/tf');
    expectAllNear(
      npz.root_pos.flatMap((place, k) => [...place, ...npz.root_quat_xyzw[k]]),
      poses,
      0,
      'npz',
    );
    const peer = mujocoRobot(read(HOPPER), jointNames);
    for (let k = 1; k < csv.length - 1; k++) {
      const [before, now, after] = csv.slice(k - 1, k + 2);
      peer.place(now);
      mujoco.mj_kinematics(peer.model, peer.data);
      const spin = transform(peer.data.xmat.slice(9, 18), spinBetween(before.slice(3), after.slice(3), 2 / 500));
      // A central difference is off by a sixth of the jerk times the square of its step.
      expectAllNear(
        npz.root_vel[k],
        [0, 1, 2].map((axis) => 250 * (after[axis] - before[axis])),
        0.005,
        'root_vel',
      );
      expectAllNear(npz.root_ang_vel[k], spin, 0.02, 'root_ang_vel');
    }
    expectAllNear(
      trajectory.lastVelocities,
      jointNames.map(() => 0),
      0,
      'last velocities',
    );
    // From rest to rest, the ground carries the weight on average.
    expectRelative(sum(npz.ground_force.map(([, , z]) => z)) / csv.length, 32.3 * 9.81, 0.01);
  });

  test('read the closed form back', () => {
    const { npz, matDiffers, ropeShape, topics } = readBack(closedForm);
    expect([matDiffers, ropeShape, topics, npz.phase[0]]).toEqual([
      [],
      [51, 41, 3],
      { '/tf': 51, '/rope': 51 },
      'rise',
    ]);
  });
});
