import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { plannedStates } from '../../src/control/planned-states.js';
import { Controller, parsePlan } from '../../src/index.js';
import { CLI, workspace } from '../support/cli.js';
import { STORED_PLAN } from '../support/stored-plan.js';

const space = workspace();
space.write('plan.json', STORED_PLAN);
const plan = parsePlan(STORED_PLAN);
const states = [...plannedStates(plan.reference, 1)];
const stopAt = 500 * plan.motion.takeoff;
const lineOf = (changes, state = states[0]) => JSON.stringify({ ...state, ...changes });

test('answers each line as the library does, and carries on past those that it cannot read', () => {
  const bad = [
    ['', /not JSON/],
    ['[1]', /must be a JSON object/],
    [lineOf({ t: 7 }).replace('7', 'NaN'), /not JSON/],
    [lineOf({ t: null }), /t is null/],
    [lineOf({ qd: undefined }), /qd is missing/],
    [lineOf({ q: states[0].q.with(2, null) }), /q\[2\] is null/],
    [lineOf({ root: [0, 0, 1] }), /must have 7, 6/],
    [lineOf({ root: undefined }), /root is missing, and there is no imu/],
    [lineOf({ root: null, imu: [0] }), /imu is .* gyro, acc and orientation/],
    [lineOf({ root: null, imu: { gyro: [0, 0, 0], orientation: [0, 0, 0, 1] } }), /imu.acc is missing/],
    [
      lineOf({ root: null, imu: { gyro: [0, 0], acc: [0, 0, 9], orientation: [0, 0, 0, 1] } }),
      /imu.gyro has 2 numbers/,
    ],
    [
      lineOf({ root: null, imu: { gyro: [0, 0, 0], acc: [0, 0, 9], orientation: [0, 0, 0, 1] } }),
      /first state had root/,
    ],
    [lineOf({ ropeAngle: '1' }), /ropeAngle is "1"/],
    [lineOf({ command: 'jump' }), /must be "start", "stop" or "damp"/],
    [lineOf({ padding: 'x'.repeat(1e6) }), /longer than/],
  ];
  const good = states.map((state, i) => lineOf({ ropeAngle: null, command: i > stopAt ? 'stop' : null }, state));
  const infinite = lineOf({ t: 7 }).replace('7', '1e999');
  const input = `\uFEFF${[good[0], ...bad.map(([line]) => line), ...good.slice(1), infinite].join('\r\n')}`;
  const words = [CLI, 'control', '--plan', space.path()];
  const { status, stdout, stderr } = spawnSync(process.execPath, words, { input, encoding: 'utf8', maxBuffer: 1e8 });
  expect([status, stderr]).toEqual([0, '']);
  const [header, ...answers] = stdout.trimEnd().split('\n').map(JSON.parse);
  const controller = new Controller(plan);
  expect(header).toEqual({ jointNames: controller.jointNames, rate: 500 });
  expect(answers.splice(1, bad.length)).toEqual(bad.map(([, reason]) => ({ error: expect.stringMatching(reason) })));
  expect(answers).toHaveLength(states.length + 1);
  states.forEach((state, i) => {
    if (i > stopAt) controller.stop();
    const { tau } = controller.step({ ...state, ropeAngle: undefined });
    if (i % 50 === 0) expect(answers[i].tau.join()).toBe(tau.join());
  });
  expect(Object.keys(answers[0])).toEqual(['q', 'qd', 'kp', 'kd', 'tau', 'stage', 'skips']);
  expect([...new Set(answers.map(({ stage }) => stage))]).toEqual(['start', 'skip', 'stop', 'done']);
  expect(answers.at(-1)).toMatchObject({ skips: 1, fallback: 'bad state' });
  expect(answers.at(-1).tau.every(Number.isFinite)).toBe(true);
});

test('answers at once, warns of a plan that fails, and ends quietly when no one listens', async () => {
  const file = JSON.parse(STORED_PLAN);
  space.write(
    'fails.json',
    JSON.stringify({ ...file, summary: { ...file.summary, verdict: 'fails', problems: ['Why.'] } }),
  );
  const child = spawn(process.execPath, [CLI, 'control', '--plan', space.path('fails.json')]);
  const errors = child.stderr.toArray();
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  await lines.next();
  child.stdin.write(`${lineOf()}\n`);
  expect(JSON.parse((await lines.next()).value).stage).toBe('start');
  child.stdout.destroy();
  child.stdin.write(`${lineOf()}\n`);
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect((await errors).join('')).toBe('warning: This plan fails its own check. Why.\n');
});

test('with --wait it is ready until it is told to start, and damps when it is told to', () => {
  const input = [null, null, 'start', 'damp'].map((command, i) => lineOf({ command }, states[i])).join('\n');
  const words = [CLI, 'control', '--plan', space.path(), '--wait'];
  const [, ...answers] = spawnSync(process.execPath, words, { input, encoding: 'utf8' }).stdout.trimEnd().split('\n');
  expect(answers.map((line) => JSON.parse(line).stage)).toEqual(['ready', 'ready', 'start', 'damp']);
});

test('refuses a folder with no plan, and a plan with no robot', () => {
  const { summary, ...file } = JSON.parse(STORED_PLAN);
  space.write('bare.json', JSON.stringify({ ...file, body: undefined, summary: { ...summary, robot: undefined } }));
  for (const [path, reason] of [
    ['nowhere', /There is no nowhere.plan.json/],
    ['bare.json', /planned without a robot file/],
  ])
    expect(space.run('control', '--plan', path)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(reason),
    });
});
