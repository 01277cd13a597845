import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { analyseModel, createScenario } from '../../src/index.js';
import { CLI, workspace } from '../support/cli.js';
import { HOPPER, read } from '../support/robots.js';

test('a sweep has a row for each case, in order, on any number of workers', () => {
  const space = workspace();
  const words = [
    'sweep',
    '--no-report',
    '--vary',
    'robot.armLength=10 cm:0.8:15',
    '--vary',
    'jump.cadence=60 rpm,2 Hz,3 Hz',
  ];
  expect(['1', '2'].map((workers) => space.run(...words, '--workers', workers, '--out', workers).status)).toEqual([
    0, 0,
  ]);
  expect(space.text('1/sweep.csv')).toBe(space.text('2/sweep.csv'));
  const rows = space.csv('1/sweep.csv');
  expect(rows).toHaveLength(45);
  expect(rows[0]).toMatchObject({ verdict: 'fails', rope_length: '', problems: expect.stringMatching(/arms allow/) });
  const { rope } = analyseModel(createScenario()).summary;
  expect(rows[30]).toMatchObject({
    'robot.armLength': 0.6,
    'jump.cadence': 1,
    verdict: 'ok',
    rope_length: rope.length,
  });
  expect(space.json('1/summary.json').best.values[0]).toBe(0.8);
});

test('a sweep can plan the steady cycle', () => {
  const space = workspace();
  expect(space.run('sweep', 'g1', '--using', 'plan', '--vary', 'rope.preset=speed,pvc').status).toBe(0);
  expect(space.csv('out/sweep/sweep.csv').map(({ verdict, hand_radius }) => [verdict, hand_radius > 0.03])).toEqual([
    ['ok', true],
    ['ok', true],
  ]);
});

test.each([
  [['robot.armLenght=1,2'], /Did you mean robot\.armLength/],
  [['robot.armLength=1:2'], /from:to:count/],
  [['jump.turns=1:2:3'], /1\.5.*whole number/],
  [['jump.height=0.1,0.2', 'jump.flightTime=0.3'], /conflict/],
  [['jump.height=0.1:0.2:1000', 'robot.mass=1:2:1000'], /limit is 100000/],
  [['robot.urdf=nope1,nope2'], /no file .*nope1/],
  [['robot.scale.arms=1,1.1'], /--robot, or use robot\.armLength/],
  [['robot.limits.*.effort=5,10'], /Give one with --robot/],
])('--vary %j exits 2', (axes, message) => {
  const { status, stderr } = workspace().run('sweep', ...axes.flatMap((axis) => ['--vary', axis]));
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
});

test.each([
  [['--vary', 'robot.armLength=0.4,0.5'], /Vary robot\.scale\.arms/],
  [['--vary', 'robot.limits.*_knee.effort=5,10'], /add --using plan/],
  [['--using', 'plan', '--vary', 'robot.limits.*_nee.effort=5,10'], /names "\*_nee", but the joints are/],
  [['--using', 'plan', '--set', 'robot.limits.*.effort=90', '--vary', 'robot.motors.*.drivingTorque=5,10'], /outranks/],
])('with a robot file, %j exits 2', (words, message) => {
  const { status, stderr } = workspace().run('sweep', 'hopper', ...words);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test('each robot file of a sweep is loaded, and compare takes one too', () => {
  const space = workspace();
  space.write('long.urdf', read(HOPPER).replaceAll('0 0 -0.26', '0 0 -0.36'));
  const jump = ['--set', 'jump.height=0.1', '--no-report'];
  const { stdout } = space.run(
    'sweep',
    ...jump,
    '--vary',
    `robot.urdf=${HOPPER},long.urdf`,
    '--set',
    'rope.handleMass=0.1',
  );
  expect(stdout).toMatch(/rope\.handleMass has no effect/);
  const [short, long] = space.csv('out/sweep/sweep.csv');
  expect(long.rope_length).toBeGreaterThan(short.rope_length);
  expect(space.run('compare', '--urdf', 'long.urdf', ...jump).status).toBe(0);
  expect(space.json('out/compare/summary.json').cases[1].rope.length).toBeCloseTo(long.rope_length, 6);
});

test('a whole-body sweep fails weak knees, and finds the least that work', () => {
  const space = workspace();
  const key = 'robot.limits.*_knee.effort';
  expect(space.run('sweep', 'hopper', '--using', 'plan', '--vary', `${key}=400 N m,5`).status).toBe(0);
  const [strong, weak] = space.csv('out/sweep/sweep.csv');
  expect(strong).toMatchObject({ [key]: 400, verdict: 'ok', clears_rope: 1 });
  expect(strong.worst_share).toBeLessThan(1);
  // A joint's power is at most the product of the two peaks.
  expect(strong.worst_power).toBeGreaterThan(0.1 * strong.worst_torque * strong.worst_speed);
  expect(strong.worst_power).toBeLessThan(strong.worst_torque * strong.worst_speed);
  expect(weak).toMatchObject({ verdict: 'fails', worst_share_joint: expect.stringMatching(/knee/) });
  expect(weak.worst_share).toBeGreaterThan(2);
  expect(space.json('out/sweep/summary.json')).toMatchObject({ best: { values: [400] }, weakest: [{ values: [400] }] });
}, 300_000);

test('neighbouring arms give neighbouring answers, and the same rows on any number of workers', () => {
  const space = workspace();
  const [one, two] = ['1', '2'].map((workers) => {
    space.run(
      'sweep',
      'hopper',
      '--using',
      'plan',
      '--vary',
      'robot.scale.arms=0.99:1.01:3',
      '--workers',
      workers,
      '--no-report',
    );
    return space.text('out/sweep/sweep.csv') + space.text('out/sweep/joints.csv');
  });
  expect(two).toBe(one);
  const [short, usual, long] = space.csv('out/sweep/sweep.csv');
  for (const row of [short, long]) {
    expect(row.verdict).toBe('ok');
    for (const column of ['rope_length', 'hand_radius', 'worst_speed', 'energy_per_skip'])
      expect(Math.abs(row[column] / usual[column] - 1), column).toBeLessThan(0.03);
  }
  // A stretched arm's inertia goes as the cube of its length, so its share may rise by 3% a step, but evenly.
  const [first, second] = [usual.arm_share / short.arm_share, long.arm_share / usual.arm_share];
  expect(Math.abs(second - first)).toBeLessThan(0.01);
  expect(Math.max(first, second)).toBeLessThan(1.01 ** 4);
  expect(usual.worst_share).toBe(Math.max(usual.arm_share, usual.leg_share, usual.waist_share));
  const joints = space.csv('out/sweep/joints.csv').filter((row) => row['robot.scale.arms'] === 1);
  expect(Math.max(...joints.map((row) => row.peak_torque))).toBe(usual.worst_torque);
  expect(joints.every((row) => row.rms_torque <= row.peak_torque)).toBe(true);
}, 300_000);

test('Ctrl-C keeps the finished rows, and marks them as partial', async () => {
  const space = workspace();
  const child = spawn(process.execPath, [CLI, 'sweep', '--vary', 'jump.height=0.1:0.2:50000'], { cwd: space.path() });
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([130, null]);
  const rows = space.csv('out/sweep/sweep.csv');
  expect(rows.length).toBeGreaterThanOrEqual(25);
  expect(rows[0]).toMatchObject({ partial_sweep: 1, rope_length: expect.any(Number) });
  expect(space.json('out/sweep/summary.json')).toMatchObject({ partial: true, cases: rows.length, verdict: 'fails' });
  expect(space.text('out/sweep/report.html')).toContain('Partial sweep');
});
