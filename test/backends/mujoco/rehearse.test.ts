import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import {
  handErrorFigure,
  InputError,
  parsePlan,
  Rehearsal,
  rehearsalScene,
  rehearse,
  simulate,
  torqueFigure,
  trackingFigure,
} from '../../../src/index.js';
import { isOver } from '../../../src/viz/reports/gauges.js';
import { rehearsalReport } from '../../../src/viz/reports/rehearsal-report.js';
import { advisedIn, runLine } from '../../support/advice.js';
import { describeInBrowser } from '../../support/browser.js';
import { workspace } from '../../support/cli.js';
import { sharedPlan } from '../../support/plans.js';
import { lacksPython, PYTHON } from '../../support/python.js';

const space = workspace();
let plan: ReturnType<typeof parsePlan>;

beforeAll(() => {
  cpSync(sharedPlan('hopper').path(), space.path('plan'), { recursive: true });
  plan = parsePlan(space.text('plan/plan.json'));
  const { status, stdout } = space.run('rehearse', '--plan', 'plan', '--skips', '10', '--out', 'run');
  expect(status, stdout).toBe(0);
});

const rowsOf = (folder) =>
  space
    .text(`${folder}/motion.csv`)
    .trim()
    .split('\n')
    .map((line) => line.split(',').map(Number));
const ropeLength = (nodes) =>
  Array.from({ length: nodes.length / 3 - 1 }, (_, i) =>
    Math.hypot(...[0, 1, 2].map((k) => nodes[3 * i + 3 + k] - nodes[3 * i + k])),
  ).reduce((a, b) => a + b);

async function until(t, options) {
  const rehearsal = await Rehearsal.start(plan, options);
  while (rehearsal.t < t && !rehearsal.isOver) rehearsal.tick();
  const frame = rehearsal.frame();
  rehearsal.dispose();
  return frame;
}

test('hopper makes more skips than its plan has, from rest to rest, and the files agree', () => {
  const { skips, fell, still, drift, duration } = space.json('run/summary.json');
  expect([skips, fell]).toEqual([{ asked: 10, clean: 10, touched: 0, missed: 0 }, false]);
  expect(still.after).toBeLessThan(4);
  expect(drift.largest).toBeLessThan(0.2);
  const [rows, { contacts, ropeAngle, fps }] = [rowsOf('run'), space.json('run/motion.json')];
  expect(rows.length).toBe(Math.ceil(duration * fps - 1e-6));
  rowsOf('plan')[0].forEach((value, i) => void expect(rows[0][i]).toBeCloseTo(value, 9));
  expect(
    contacts
      .map((feet) => Number(feet.includes(true)))
      .join('')
      .match(/0{4,}/g).length,
  ).toBe(10);
  expect(Math.abs(Math.max(...ropeAngle) / (2 * Math.PI) - 11)).toBeLessThan(1);
});

test('no motor saturates, though the swing takes each shoulder through its gimbal lock', () => {
  const { joints } = space.json('run/summary.json');
  expect(joints.filter(({ saturated }) => saturated > 0)).toEqual([]);
});

test("on the hands that MuJoCo's robot moved, our simulator's rope keeps the same phase; `stop` ends it well", async () => {
  const stopAt = plan.motion.takeoffs[3];
  const { frames, summary } = await rehearse(plan, { fps: 500, stopAt, ropeAngle: false });
  expect([summary.problems, summary.skips.asked, summary.skips.clean]).toEqual([[], 4, 4]);
  const skipping = frames.filter(({ t }) => t < stopAt);
  const hand = (at) => [0, 1, 2].map((axis) => Float64Array.from(skipping, ({ rope }) => rope.at(at + axis)));
  const hands = { t: Float64Array.from(skipping, ({ t }) => t), left: hand(-3), right: hand(0), lines: [] };
  // From the first skip on: before that the rope rests on the legs, which have friction only in MuJoCo.
  const first = Math.round(500 * plan.motion.takeoff);
  const { t, rope } = frames[first];
  const velocities = rope.map((_, i) => 250 * (frames[first + 1].rope[i] - frames[first - 1].rope[i]));
  const { scenario } = summary;
  const ours = simulate(scenario, { hands, start: { t, positions: rope, velocities }, body: false }).frames;
  expect(ours.length).toBeGreaterThan(60);
  for (const { t, motion } of ours) {
    const apart = motion.ropeAngle - frames[Math.round(500 * t)].ropeAngle;
    expect(Math.abs(Math.atan2(Math.sin(apart), Math.cos(apart)))).toBeLessThan(0.04);
  }
  for (const { rope } of skipping) expect(ropeLength(rope)).toBeCloseTo(plan.summary.rope.length, 2);
});

test('the seed alone decides a run, and a second rehearsal does not disturb the first', async () => {
  const rough = { noise: 1, delay: 0.0035, massError: 0.08, ropeMassError: 0.1 };
  const first = await Rehearsal.start(plan, rough);
  const [same, other] = [await until(0.05, rough), await until(0.05, { ...rough, seed: 2 })];
  while (first.t < 0.05) first.tick();
  expect(first.frame()).toEqual(same);
  expect(other.q).not.toEqual(same.q);
  first.dispose();
});

test('weak knees give no more than they have, and the robot falls', async () => {
  const { summary } = await rehearse(plan, { set: { 'robot.limits.*_knee.effort': 0.5 } });
  const knee = summary.joints.find(({ name }) => name === 'left_knee');
  expect([summary.verdict, summary.fell, summary.skips.clean, knee.peakTorque]).toEqual(['fails', true, 0, 0.5]);
  expect(summary.problems[0]).toMatch(/^From 0\.0\d+ s, \w+_knee was asked for more/);
  expect(summary.problems.at(-2)).toMatch(/fell/);
});

test('a fall after a push is told from the push on, and marked', async () => {
  const result = await rehearse(plan, { push: 1.5, skips: 5 });
  const { problems, pushes, drift, fell } = result.summary;
  expect([fell, problems[0]]).toEqual([true, expect.stringMatching(/^The robot was pushed at/)]);
  const times = problems.flatMap((problem) => problem.match(/[\d.]+(?= s)/) ?? []).map(Number);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  const feet = ({ poses }, axis) =>
    ['left foot', 'right foot'].reduce(
      (sum, foot) => sum + poses[12 * plan.robot.shapes.findIndex(({ name }) => name === foot) + axis] / 2,
      0,
    );
  const [first, last] = [result.frames[0], result.frames.at(-1)];
  expect(drift.final).toBeCloseTo(Math.hypot(...[0, 1].map((axis) => feet(last, axis) - feet(first, axis))), 1);
  for (const { layout } of [handErrorFigure, trackingFigure, torqueFigure].map((draw) => draw(result)))
    expect(layout.annotations[0]).toMatchObject({ text: expect.stringMatching(/^push at /), x: pushes[0].t });
  expect((await rehearsalScene(result, plan)).marks[0]).toEqual({ t: pushes[0].t, label: 'push', opens: true });
  const { gauges } = rehearsalReport(result);
  expect([gauges[0].label, gauges.every(isOver)]).toEqual(['Balance', true]);
});

test('the command that a failed rehearsal advises runs as printed', () => {
  const { stdout } = space.run(
    'rehearse',
    '--plan',
    'plan',
    '--skips',
    '1',
    '--set',
    'robot.limits.*_knee.effort=1',
    '--no-report',
  );
  expect(advisedIn(stdout).map((line) => runLine(space, line).status)).toEqual([0]);
});

test('a locked joint is welded', async () => {
  const joints = plan.robot.tree.joints.map((joint) => joint.name);
  const angle = plan.joints.sample(0).positions[3 + joints.indexOf('left_hip_yaw')];
  const set = { 'robot.limits': { left_hip_yaw: { lower: angle, upper: angle } } };
  const rehearsal = await Rehearsal.start(plan, { set });
  rehearsal.push(0, 2);
  while (rehearsal.t < 0.5 && !rehearsal.isOver) rehearsal.tick();
  const { frames } = rehearsal.result();
  rehearsal.dispose();
  for (const { q } of frames) expect(q[joints.indexOf('left_hip_yaw')]).toBeCloseTo(angle, 3);
});

test('a rope that the air holds back makes no clean skips, though the robot jumps', async () => {
  const { summary } = await rehearse(plan, {
    skips: 2,
    ropeAngle: false,
    set: { world: { airDensity: 10 }, rope: { massPerLength: 0.002 } },
  });
  expect([summary.verdict, summary.skips.asked, summary.skips.clean]).toEqual(['fails', 2, 0]);
});

test.each([
  [{ set: { jump: { height: 0.2 } } }, /cannot change jump.height: it shapes the plan/],
  [{ set: { world: { floorBounce: 0.5 } } }, /no restitution/],
  [{ set: { 'robot.motors.*.kp': 3 } }, /the controller sends/],
  [{ skips: 100_000 }, /frames; the limit/],
  [{ delay: -1 }, /delay is -1/],
])('%j is refused', async (options, message) => {
  const error = await rehearse(plan, options).catch((thrown) => thrown);
  expect([error instanceof InputError, error.message]).toEqual([true, expect.stringMatching(message)]);
});

test("a plan's own files are never overwritten", () => {
  const before = space.text('plan/summary.json');
  const { status, stderr } = space.run('rehearse', '--plan', 'plan', '--out', 'plan/.');
  expect([status, stderr]).toEqual([2, expect.stringMatching(/holds a plan/)]);
  expect(space.text('plan/summary.json')).toBe(before);
});

test.each([
  ['plan', 1e-6],
  ['run', 0.02],
])("the loop in the %s's motion.json joins up", (folder, seam) => {
  const [rows, { loop, fps, contacts }] = [rowsOf(folder), space.json(`${folder}/motion.json`)];
  expect((loop.to - loop.from) / fps).toBeCloseTo(loop.skips * plan.summary.scenario.jump.period, 2);
  expect(contacts[loop.from]).toEqual([false, false]);
  rows[loop.from].forEach((value, i) => void expect(Math.abs(value - rows[loop.to][i])).toBeLessThan(seam));
});

test.skipIf(lacksPython('native MuJoCo', 'mujoco'))(
  'native MuJoCo loads the scene, and the rope as the docs say',
  () => {
    const key = Math.round(space.json('plan/motion.json').fps * (plan.motion.takeoffs[4] - 0.1));
    const { stdout, stderr } = spawnSync(PYTHON, ['test/support/read_scenes.py', space.path('plan'), String(key)], {
      encoding: 'utf8',
    });
    expect(stderr).toBe('');
    const { actuators, velocityErrors, startError, length, lowest, warnings } = JSON.parse(stdout);
    expect([actuators, warnings]).toEqual([space.json('plan/motion.json').jointNames, 0]);
    expect(Math.max(...velocityErrors)).toBeLessThan(0.1);
    expect(startError).toBeLessThan(1e-5);
    expect(length).toBeCloseTo(plan.summary.rope.length, 3);
    expect(lowest).toBeGreaterThan(0.1);
  },
);

describeInBrowser("a rehearsal's report", (open) => {
  test('leads with the verdict, and draws its figures', async () => {
    const { page, faults } = await open(pathToFileURL(space.path('run/report.html')).href);
    expect(await page.textContent('.verdict')).toMatch(/ok 10 of 10 skips clean/);
    await page.getByText('The blue ghost is the plan').waitFor();
    await page.$$eval('details', (folds) => folds.map((fold) => fold.toggleAttribute('open', true)));
    await expect.poll(() => page.locator('.figure:has(.main-svg)').count(), { timeout: 60_000 }).toBe(3);
    expect(faults).toEqual([]);
  });
});
