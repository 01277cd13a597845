import { describe, expect, test } from 'vitest';
import { createScenario, parseHands, SimulationRun } from '../../src/index.js';
import { seconds } from '../../src/math/format.js';
import { linspace } from '../../src/math/numbers.js';
import { setUpSimulation } from '../../src/sim/setup.js';
import { advisedIn, runLine } from '../support/advice.js';
import { bytesPerCall, set, workspace } from '../support/cli.js';
import { MujocoRope, passTimes } from '../support/mujoco-rope.js';
import { expectNear, expectRelative } from '../support/numbers.js';
import { G1_RATE as RATE, sharedPlan } from '../support/plans.js';

describe('a plan for the G1', () => {
  const output = sharedPlan('g1');
  const plan = { status: output.status, summary: output.json('summary.json'), rows: output.csv('trajectory.csv') };

  test('works with 2 cm to spare for every checked rope and floor, and with imperfect hands', () => {
    expect([plan.status, plan.summary.problems, plan.summary.turns]).toEqual([0, [], 24]);
    expect(plan.summary.checks).toHaveLength(16);
    const ropes = plan.summary.checks.filter(({ variant }) => !variant.includes('hand'));
    expect(ropes).toHaveLength(10);
    for (const { variant, clearance } of ropes) expect(clearance.minimum, variant).toBeGreaterThan(0.02);
    expect(plan.summary.clearance.minimum).toBeGreaterThan(0.005);
  });

  test('says how its searches ended', () => {
    const { search, rope } = plan.summary;
    expect([search.loop.status, search.swing.status, rope.source]).toEqual(['solved', 'solved', 'search']);
    expect(search.loop.misses).toContainEqual(expect.objectContaining({ cost: 'loop radius', isPastLimit: false }));
  });

  test('goes from rest, with the rope behind the heels, through its jumps, to rest', () => {
    const { rows } = plan;
    expect([...new Set(rows.map(({ stage }) => stage))]).toEqual(['start', 'skip', 'stop']);
    expect(rows.filter(({ contact }, i) => contact === 0 && rows[i - 1].contact === 1)).toHaveLength(24);
    for (const row of [rows[0], rows.at(-1)]) {
      for (const key of ['z', 'vz', 'left_hand_vx', 'left_hand_vz', 'right_hand_ay'])
        expectNear(row[key], 0, 1e-12, key);
    }
    const middle = output.text('rope.csv').split('\n', 26)[25].split(',').map(Number);
    // Nothing but the body holds the hanging rope back. It slides in over or under the round heels as far as their
    // centres, which are here, and not only to their backs at -0.07.
    expect(middle[2]).toBeLessThan(-0.0425);
  });

  test('is continuous up to the acceleration, and its derivatives are true', () => {
    const { rows } = plan;
    for (const [x, v, a] of [
      ['z', 'vz', 'az'],
      ...['x', 'y', 'z'].map((axis) => ['', 'v', 'a'].map((order) => `left_hand_${order}${axis}`)),
    ]) {
      const largest = (misfit) => Math.max(...rows.slice(1).map((row, i) => Math.abs(misfit(rows[i], row))));
      expect(largest((before, row) => (row[x] - before[x]) * RATE - (row[v] + before[v]) / 2)).toBeLessThan(2e-3);
      expect(largest((before, row) => (row[v] - before[v]) * RATE - (row[a] + before[a]) / 2)).toBeLessThan(0.7);
      expect(largest((before, row) => row[a] - before[a])).toBeLessThan(4);
    }
  });

  test('loops without a seam', () => {
    const skipping = plan.rows
      .filter(({ stage }) => stage === 'skip')
      .filter(({ t }) => t > plan.summary.times.steadyFrom);
    for (const key of ['z', 'left_hand_x', 'left_hand_az'])
      expectNear(skipping[3][key], skipping[3 + 5 * RATE][key], 1e-9);
  });

  test('is confirmed by simulating its trajectory.csv', () => {
    const { status, stdout } = workspace().run(
      'simulate',
      output.path('summary.json'),
      '--hands',
      output.path('trajectory.csv'),
      '--no-report',
      '--json',
    );
    const { turns, hands } = JSON.parse(stdout);
    expect([status, turns]).toEqual([0, 24]);
    // The peak is a jerk, which 40 links and the check's 48 resolve a little differently.
    expectRelative(hands.left.peakForce, plan.summary.checks[0].peakForce, 0.05);
    expect(hands.left.stopPeakForce).toBeGreaterThan(0);
  });

  test("drives MuJoCo's rope for 20 turns, each within 15 ms of the plan", () => {
    const planned = plan.summary.passTimes.slice(4, 24);
    const [scenario, options] = [
      createScenario(plan.summary.scenario),
      {
        hands: parseHands(output.text('trajectory.csv')),
        links: 48,
      },
    ];
    const run = new SimulationRun(scenario, options);
    const [steady] = run.frames([planned[0] - 0.25]);
    const rope = new MujocoRope(setUpSimulation(scenario, options).rig, steady, 2e-4);
    const passes = passTimes(linspace(steady.t, steady.t + 10, 2501), (t) => rope.advanceTo(t));
    expect(passes).toHaveLength(20);
    for (const [i, t] of passes.entries()) expectNear(t, planned[i], 0.015);
  });
});

test('a plan keeps a given rope, and is sampled without allocating', () => {
  const setup = `const { motion, summary } = lib.planSkipping(lib.createScenario('t1', { 'rope.length': 2 }), { skips: 2, suggest: false });
    if (summary.verdict !== 'ok' || summary.rope.length !== 2) throw new Error(summary.problems);
    const sample = motion.createSample();`;
  expect(bytesPerCall(setup, 'sample.t = i * 5e-5; motion.fill(sample);')).toBeLessThan(1);
});

test('a plan that cannot work exits 1, says why, and offers a jump that does', () => {
  const space = workspace();
  const changes = set({ 'jump.height': '1 cm', 'jump.cadence': '120 rpm' });
  const { status, stdout } = space.run('plan', 'g1', '--skips', '2', ...changes);
  const { problems, suggestion, checks } = space.json('out/plan/summary.json');
  expect(status).toBe(1);
  expect(problems[0]).toMatch(/no loop was found that clears the body with a jump of 1.0 cm/);
  expect(problems[1]).toMatch(/the rope hits the feet, [\d.]+ cm short of clearing/);
  expect(stdout.match(/checked too, and works/g)).toHaveLength(1);
  const { part, t } = checks[0].findings.find(({ check }) => check === 'trip');
  expect(space.text('out/plan/report.html')).toContain(`"text":["hits the ${part} at ${seconds(t)}"]`);

  expect(advisedIn(stdout).map((line) => runLine(space, line).status)).toEqual([0]);
  const { height, period } = suggestion;
  expect(space.json('out/plan/suggested/summary.json')).toMatchObject({
    skips: 2,
    scenario: { jump: { height, period } },
  });
});

test.each([
  [{ 'jump.period': 20 }, /does not keep turning.*too slow to stay taut/],
  [{ 'jump.period': 2.5 }, /too slow to stay taut/],
  [{ 'jump.period': 1.43, 'jump.height': 2.2 }, /No hand loop was found.*the arms' reach/],
  [{ 'rope.length': 0.8 }, /rope of 0.8 m is too short/],
  [{ 'rope.length': 5 }, /rope of 5 m is too long/],
  [{ 'robot.maxHandSpeed': 0.3 }, /at or past robot.maxHandSpeed/],
])('the obstacle of %j is named', (changes, reason) => {
  const { status, stdout } = workspace().run(
    'plan',
    'g1',
    '--skips',
    '2',
    '--no-report',
    '--no-suggest',
    '--json',
    ...set(changes),
  );
  expect(status).toBe(1);
  const { problems, search } = JSON.parse(stdout);
  expect(problems[0]).toMatch(reason);
  expect(search.loop.status).not.toBe('solved');
  expect(problems[1]).toContain(search.loop.misses[0].text);
  expect(problems.join(' ')).not.toMatch(/ 0\.0 cm/);
});
