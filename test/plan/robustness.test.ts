import { describe, expect, test, vi } from 'vitest';
import { budgetTable, createScenario, parseHands, planSkipping, simulate } from '../../src/index.js';
import { LOOP_SEARCH, SWING_SEARCH } from '../../src/plan/arms/tuning.js';
import { unseenVariants } from '../../src/plan/checks/unseen.js';
import { checkedVariants, randomVariant } from '../../src/plan/checks/variants.js';
import { CHECK_LINKS } from '../../src/plan/tuning.js';
import { setUpSimulation } from '../../src/sim/setup.js';
import { expectRelative } from '../support/numbers.js';
import { sharedPlan } from '../support/plans.js';

vi.mock('../../src/plan/checks/variants.js', async (original) => {
  const variants = await original();
  return { ...variants, randomVariant: vi.fn(variants.randomVariant) };
});

const g1 = sharedPlan('g1');
const summary = g1.json('summary.json');
const LEAST_GAP = 0.005;

describe('the unseen cases', () => {
  test('all pass, with a number of links that no search or check has', () => {
    const { cases, passed, links, outcomes, clearance } = summary.unseen;
    expect([cases, passed, outcomes.map(({ turns }) => turns)]).toEqual([16, 16, Array(16).fill(24)]);
    expect(clearance.minimum).toBe(Math.min(...outcomes.map(({ clearance }) => clearance.minimum)));
    expect(clearance.minimum).toBeGreaterThanOrEqual(LEAST_GAP);
    const searched = [...LOOP_SEARCH.fine.links, ...SWING_SEARCH.refining.exact.map(({ links }) => links)];
    expect(links).toBeGreaterThan(Math.max(CHECK_LINKS, ...searched));
    expect(outcomes.map(({ variant }) => variant)).toEqual(unseenVariants(summary.scenario).map(({ name }) => name));
  });

  test('each have every error at once, and fill their ranges', () => {
    const changes = { 'robot.handError.size': 0.08, 'robot.handError.delay': 0.02 };
    const cases = [0.08, 0.09, 0.1, 0.11].flatMap((height) =>
      unseenVariants(createScenario('g1', { ...changes, 'jump.height': height })),
    );
    expect(new Set(cases.map(({ name }) => name)).size).toBe(64);
    const shares = cases.map(({ mass, length, drag, friction, bounce, size, delay }) => [
      ...[(mass - 1) / 0.13, (length - 1) / 0.005, (drag - 1) / 0.1, Math.log2(friction), bounce / 0.4 - 1],
      ...[...size, size[0] - size[1]].map((share) => share / 0.08),
      ...[...delay, delay[0] - delay[1]].map((time) => time / 0.02),
    ]);
    expect(shares.flat().filter((share) => !(share !== 0 && Math.abs(share) <= 1))).toEqual([]);
    for (const column of shares[0].keys()) {
      const values = shares.map((row) => row[column]);
      expect(Math.max(...values) - Math.min(...values), `error ${column}`).toBeGreaterThan(1.5);
    }
  });

  test('a design that fails one is dropped, and the next meets new ones', () => {
    randomVariant.mockClear().mockReturnValueOnce({ name: 'still hands', size: [-1, -1] });
    const made = planSkipping(createScenario('t1'), { skips: 2, suggest: false }).summary;
    expect(randomVariant).toHaveBeenCalledTimes(32);
    expect([made.verdict, made.unseen.passed]).toEqual(['ok', 16]);
    const first = unseenVariants(made.scenario).map(({ name }) => name);
    expect(made.unseen.outcomes.filter(({ variant }) => first.includes(variant))).toEqual([]);
  });

  test('a plan whose every design fails one fails, and says so', () => {
    const real = randomVariant.getMockImplementation();
    let drawn = 0;
    randomVariant.mockImplementation((...given) =>
      drawn++ % 16 === 0 ? { name: 'still hands', size: [-1, -1] } : real(...given),
    );
    const made = planSkipping(createScenario('t1'), { skips: 2, suggest: false }).summary;
    randomVariant.mockImplementation(real);
    expect([made.verdict, made.unseen.passed]).toEqual(['fails', 15]);
    expect(made.problems[0]).toMatch(/^With still hands: /);
    expect(made.problems.at(-1)).toBe('1 of the 16 unseen cases fails.');
  });

  test('are the same each time, as all of a plan is', () => {
    const made = JSON.parse(JSON.stringify(planSkipping(createScenario('g1'), { skips: 24, suggest: false }).summary));
    // The other plan was made by another process.
    expect(summary.loop).toMatchObject(made.loop);
    for (const key of ['rope', 'times', 'search', 'checks', 'passTimes', 'hands', 'unseen', 'budget'])
      expect(made[key], key).toEqual(summary[key]);
  });
});

describe('the budget', () => {
  const { budget, loop, rope, scenario } = summary;
  const planned = parseHands(g1.text('trajectory.csv'));
  const rows = g1.csv('trajectory.csv');
  const landings = rows.filter(({ contact }, i) => contact === 1 && rows[i - 1]?.contact === 0);

  /** One hand's columns, scaled about the loop's centre and delayed. It shares no code with the planner's errors. */
  function erring(side, { size = 1, delay = 0 }) {
    const centre = [loop.centreX, ((side === 'left' ? 1 : -1) * loop.handDistance) / 2, loop.centreZ];
    const step = planned.t[1];
    return planned[side].map((values, axis) =>
      values.map((_, row) => {
        const nearest = Math.min(values.length - 1, Math.max(0, Math.round(row - delay / step)));
        const [velocity, acceleration] = ['v', 'a'].map(
          (order) => rows[nearest][`${side}_hand_${order}${'xyz'[axis]}`],
        );
        const rest = (row - nearest) * step - delay;
        const place = values[nearest] + velocity * rest + (acceleration * rest ** 2) / 2;
        return centre[axis] + size * (place - centre[axis]);
      }),
    );
  }

  // Left to itself, `simulate` would move the arms with the erring hands.
  const { rig } = setUpSimulation(createScenario(scenario), { hands: planned });
  const sample = rig.motion.createSample();
  const body = { shapes: rig.body.shapes, pose: ({ t }, poses) => rig.body.pose(rig.motion.sample(t, sample), poses) };

  function resimulate({ both = {}, left = both, extra = 0 }) {
    const hands = { ...planned, left: erring('left', left), right: erring('right', both) };
    const options = { hands, body, links: CHECK_LINKS, duration: landings[budget.skips - 1].t };
    return simulate(createScenario(scenario, { 'rope.length': rope.length + extra }), options).summary;
  }
  // A table only samples the plan, which moves a gap by a few tenths of a millimetre.
  const SAMPLING = 0.0005;
  // The budget is the rope's: `simulate` also objects to hands that have erred beyond the arms' reach.
  const passes = ({ problems, turns, clearance }, gap = LEAST_GAP - SAMPLING) =>
    problems.every((problem) => problem.includes('out of reach')) && turns === budget.skips && clearance.minimum >= gap;

  const ERRORS = {
    small: (share) => ({ both: { size: 1 - share } }),
    large: (share) => ({ both: { size: 1 + share } }),
    unequalSize: (share) => ({ left: { size: 1 - share } }),
    late: (delay) => ({ both: { delay } }),
    early: (lead) => ({ both: { delay: -lead } }),
    unequalDelay: (delay) => ({ left: { delay } }),
    short: (metres) => ({ extra: -metres }),
    long: (metres) => ({ extra: metres }),
  };

  test.each(Object.entries(ERRORS))('of "%s" is where a simulation of its own starts to fail', (name, error) => {
    const { most, failsAt } = budget[name];
    const within = resimulate(error(most));
    expect(passes(within), `with ${most}: ${JSON.stringify(within.clearance)} ${within.problems}`).toBe(true);
    if (failsAt === undefined) return;
    expect(failsAt).toBeGreaterThan(most);
    expect(passes(resimulate(error(failsAt)), LEAST_GAP + SAMPLING), `with ${failsAt}`).toBe(false);
  });

  test('finds the edge of most errors, and its table has a row for each', () => {
    const edges = Object.keys(ERRORS).filter((name) => budget[name].failsAt !== undefined);
    expect(edges.length).toBeGreaterThan(4);
    const { rows } = budgetTable(budget);
    expect([rows.length, rows.filter((row) => row[2] !== 'not found').length]).toEqual([8, edges.length]);
  });

  test('covers rope.tolerance: a rope cut that far off, either way, still skips', () => {
    expectRelative(rope.tolerance, 0.005 * rope.length, 1e-12);
    expect(Math.min(budget.short.most, budget.long.most)).toBeGreaterThan(rope.tolerance);
    for (const extra of [-rope.tolerance, rope.tolerance]) expect(passes(resimulate({ extra }))).toBe(true);
    expect(g1.stdout).toContain(`± ${(100 * rope.tolerance).toFixed(1)} cm, between the attachment points`);
  });
});

describe('robot.handError', () => {
  const ofHands = (names) => names.filter((name) => name.includes('hand'));

  test('is 5% and 10 ms by default, each checked either way and in one hand', () => {
    expect(ofHands(summary.checks.map(({ variant }) => variant))).toEqual([
      ...['hands 5% small', 'hands 5% large', 'the left hand alone 5% small'],
      ...['hands 10 ms late', 'hands 10 ms early', 'the left hand alone 10 ms late'],
    ]);
  });

  test('of 0 leaves the hands perfect', () => {
    const scenario = createScenario('g1', { 'robot.handError.size': 0, 'robot.handError.delay': 0 });
    expect(ofHands(checkedVariants(scenario).map(({ name }) => name))).toEqual([]);
    const errors = unseenVariants(scenario).flatMap(({ size, delay }) => [...size, ...delay]);
    expect(Math.max(...errors.map(Math.abs))).toBe(0);
  });

  test('that is larger is what a plan is checked against', () => {
    const scenario = createScenario('g1', { 'robot.handError.size': 0, 'robot.handError.delay': '15 ms' });
    const { checks, budget, problems } = planSkipping(scenario, { skips: 2, suggest: false }).summary;
    expect(problems).toEqual([]);
    const names = ofHands(checks.map(({ variant }) => variant));
    expect(names).toEqual(['hands 15 ms late', 'hands 15 ms early', 'the left hand alone 15 ms late']);
    const [given, late, early] = [checks[0].variant, ...names].map(
      (name) => checks.find(({ variant }) => variant === name).timingWindow,
    );
    // A rope that comes later lets the jump be later.
    expect([late.late > given.late, early.late < given.late]).toEqual([true, true]);
    expect(Math.min(budget.late.most, budget.early.most, budget.unequalDelay.most)).toBeGreaterThanOrEqual(0.015);
  });
});
