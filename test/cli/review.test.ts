import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { McapStreamReader } from '@mcap/core';
import { beforeAll, expect, test } from 'vitest';
import { LogRing } from '../../src/cli/log-ring.js';
import { plannedSensors, plannedStates } from '../../src/control/planned-states.js';
import { parsePlan } from '../../src/index.js';
import { TickRecord } from '../../src/io/log/format.js';
import { CLI, workspace } from '../support/cli.js';
import { expectAllNear } from '../support/numbers.js';
import { sharedPlan } from '../support/plans.js';
import { lacksPython, PYTHON } from '../support/python.js';
import { STORED_PLAN } from '../support/stored-plan.js';

const space = workspace();
space.write('plan.json', STORED_PLAN);
const { reference, motion } = parsePlan(STORED_PLAN);
const linesOf = (states) => states.map((state) => `${JSON.stringify(state)}\n`).join('');
const control = (log) => [CLI, 'control', '--plan', space.path('plan.json'), '--skips', '2', '--log', space.path(log)];
const review = (log, ...words) => {
  const { status, stdout, stderr } = space.run('review', '--plan', 'plan.json', '--log', log, '--json', ...words);
  return { status, stderr, ...(status < 2 && JSON.parse(stdout)) };
};

const states = [...plannedStates(reference, 2)];
let answers: { tau: number[] }[];
beforeAll(() => {
  // From the second flight on, the rope is said to be half a turn out.
  const lost = states.map((state) => ({
    ...state,
    ropeAngle: state.ropeAngle + (state.t > motion.takeoffs[1] ? 3 : 0),
  }));
  const { stdout } = spawnSync(process.execPath, control('run.mcap'), {
    input: linesOf(lost),
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  answers = stdout.trimEnd().split('\n').slice(1).map(JSON.parse);
});

test('a review has every tick, the torques that were commanded, and why the run stopped', () => {
  const { status, ticks, skips, stages, controller, problems, joints, lateness, tracking } = review('run.mcap');
  expect([status, ticks, skips, stages.map(({ stage }) => stage)]).toEqual([
    1,
    states.length,
    { asked: 2, made: 2 },
    ['start', 'skip', 'stop', 'done'],
  ]);
  expect(controller.abort.t - motion.takeoffs[1]).toBeCloseTo(0.02, 2);
  expect(problems).toEqual([expect.stringMatching(/gave up at [\d.]+ s: (trip|stall)/)]);
  const peaks = joints.map((_, i) =>
    Math.max(
      ...answers.map(({ q, qd, kp, kd, tau }, n) =>
        Math.abs(tau[i] + kp[i] * (q[i] - states[n].q[i]) + kd[i] * (qd[i] - states[n].qd[i])),
      ),
    ),
  );
  expectAllNear(
    joints.map(({ peakTorque }) => peakTorque),
    peaks,
    1e-3,
  );
  expect([tracking.hands.most < 0.002, lateness.median > 0, lateness.p999 <= lateness.most]).toEqual([
    true,
    true,
    true,
  ]);
  expect(space.text('out/review/report.html')).toContain('Why it stopped');
});

test.skipIf(lacksPython('reading a log', 'rosbags'))('rosbags reads the log', () => {
  const { stdout, stderr } = spawnSync(PYTHON, ['test/support/read_log.py', space.path('run.mcap')], {
    encoding: 'utf8',
  });
  const { tau, ...rest } = JSON.parse(stdout || JSON.stringify({ stderr }));
  expect(rest).toEqual({ ticks: states.length, stage: 'done', events: [['end', 'the end of its input']] });
  expectAllNear(tau, answers.at(-1).tau, 1e-5);
});

test('the log of a run that is killed is a whole file, and lacks only its last ticks', async () => {
  const sensed = [...plannedSensors(reference, 2)].slice(0, 1500);
  const child = spawn(process.execPath, [...control('killed.mcap'), '--no-rope']);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  child.stdin.write(linesOf(sensed));
  for (let line = 0; line <= sensed.length; line++) await lines.next();
  const expected = ((sensed.length - 40) / states.length) * statSync(space.path('run.mcap')).size;
  while (statSync(space.path('killed.mcap')).size < 0.9 * expected) await setTimeout(20);
  await setTimeout(300);
  child.kill('SIGKILL');
  await once(child, 'exit');
  const reader = new McapStreamReader();
  reader.append(readFileSync(space.path('killed.mcap')));
  while (reader.nextRecord());
  expect(reader.done()).toBe(true);
  const { ticks, run, problems, standing } = review('killed.mcap', '--no-report');
  expect(sensed.length - ticks).toBeLessThan(40);
  expect([run.sensors, run.hasRope, problems]).toEqual(['onboard', false, [expect.stringMatching(/was killed at/)]]);
  expect(standing.gravity).toBeCloseTo(9.81, 2);
});

test('a log that is cut short or damaged is reviewed as far as it goes', () => {
  const bytes = readFileSync(space.path('run.mcap'));
  space.write('cut.mcap', bytes.subarray(0, bytes.length / 2));
  space.write('damaged.mcap', bytes.fill(7, Math.floor(bytes.length / 2), Math.floor(bytes.length / 2) + 50));
  const [cut, damaged] = ['cut.mcap', 'damaged.mcap'].map((log) => review(log, '--no-report'));
  for (const { ticks } of [cut, damaged]) expect(Math.abs(ticks - states.length / 2)).toBeLessThan(60);
  expect(damaged.events).toEqual([expect.objectContaining({ text: expect.stringContaining('damaged from here on') })]);
});

test('a log of version 1 opens', () => {
  space.write('stored.mcap', gunzipSync(readFileSync('test/fixtures/log-1.mcap.gz')));
  expect(review('stored.mcap', '--no-report')).toMatchObject({
    ticks: 20,
    run: { command: 'control', sensors: 'onboard' },
  });
});

test("another plan, another program's file and an existing log are refused by name", () => {
  const before = readFileSync(space.path('run.mcap'));
  const other = sharedPlan('hopper');
  expect(review('run.mcap', '--plan', other.path()).stderr).toMatch(/run with another plan/);
  for (const log of ['plan.json', other.path('motion.mcap')])
    expect(review(log).stderr).toMatch(/is not a log of skiprope's/);
  expect(spawnSync(process.execPath, control('run.mcap'), { encoding: 'utf8' }).stderr).toMatch(
    /exists, and a log never replaces/,
  );
  expect(readFileSync(space.path('run.mcap')).equals(before)).toBe(true);
  expect(space.run('control', '--plan', 'plan.json', '--skips', '0', '--log', 'never.mcap').status).toBe(2);
  expect(existsSync(space.path('never.mcap'))).toBe(false);
});

test('a ring that is not read drops ticks, and never waits', () => {
  const record = new TickRecord(2);
  const ring = LogRing.create(record);
  const pushed = Array.from({ length: 5000 }, (_, t) =>
    ring.push(Object.assign(record, { numbers: record.numbers.fill(t) })),
  );
  const times = [];
  while (ring.shift(record)) times.push(record.fields.t[0]);
  expect(times).toEqual([...pushed.keys()].filter((t) => pushed[t]));
  expect([times.length, ring.push(record)]).toEqual([4096, true]);
});
