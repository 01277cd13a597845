// One plan with every kind of change in it, since a plan takes long.
import { beforeAll, expect, test } from 'vitest';
import {
  motionJson,
  parsePlan,
  parseRobot,
  planJson,
  planWholeBody,
  recordPlan,
  rehearse,
  type WholeBodyPlan,
} from '../../../src/index.js';
import { HOPPER, read } from '../../support/robots.js';

const AUTO = { height: 'auto', cadence: 'auto' };
const ROUTINE = [
  { skips: 13, feet: ['left', 'right'], forwardSpeed: 0.3, ...AUTO },
  { skips: 8, turns: 2, ...AUTO },
];

let plan: WholeBodyPlan;
beforeAll(() => {
  const given = parseRobot(read(HOPPER), 'hopper', { routine: ROUTINE });
  plan = parsePlan(planJson(planWholeBody(given, { suggest: false })));
});

test('it passes, with a turn of the rope for each skip and two for each double-under', () => {
  const { problems, skips, turns, parts, passTimes } = plan.summary;
  expect([problems, skips, turns]).toEqual([[], 21, 21 + parts[1].steadySkips + 1]);
  const { takeoffs, landing } = plan.motion;
  expect(passTimes.filter((t) => t > takeoffs.at(-1) && t < landing)).toHaveLength(2);
  expect(plan.motion.sample(landing).ropeAngle).toBeGreaterThan(2 * Math.PI * turns);
});

test('a sole that is down stays where it landed, and one foot bears each running step', () => {
  const [{ from, to, period }] = plan.summary.parts;
  const stances = Array.from({ length: Math.round((to - from) / period) }, (_, i) => from + (i + 0.75) * period);
  const down = stances.map((t) => plan.effortAt(t).contacts);
  expect(down.map(([left, right]) => left !== right)).not.toContain(false);
  expect(down.slice(1).map(([left], i) => left !== down[i][0])).not.toContain(false);
  const soleAt = (t, side) => {
    const [{ poses }] = plan.replay([t]);
    const at = 12 * plan.shapes.findIndex(({ name }) => name === `${['left', 'right'][side]} foot`);
    return poses.subarray(at, at + 3);
  };
  const side = down[0].indexOf(true);
  const [first, later, next] = [-0.2, 0.2, 2].map((skips) => soleAt(stances[0] + skips * period, side));
  first.forEach((value, axis) => void expect(later[axis]).toBeCloseTo(value, 3));
  expect(next[0] - first[0]).toBeCloseTo(2 * period * 0.3, 3);
});

test("motion.json has each part's cycle, which joins up once it is moved by its displacement", () => {
  const { cycles } = JSON.parse(motionJson(recordPlan(plan, 200)));
  expect(cycles.map(({ landings, turns }) => [landings.length, turns])).toEqual([
    [2, 1],
    [1, 2],
  ]);
  for (const { rows, displacement, fps, period, landings } of cycles) {
    expect(rows.length / fps).toBeCloseTo(landings.length * period, 9);
    const steps = [...rows.slice(1), rows[0].with(0, rows[0][0] + displacement[0])].map((row, i) =>
      Math.abs(row[0] - rows[i][0]),
    );
    expect(steps.at(-1)).toBeLessThan(1.5 * Math.max(...steps.slice(0, -1)));
  }
  expect(cycles[0].displacement[0]).toBeCloseTo(0.3 * 2 * cycles[0].period, 9);
});

test('from a standing start and its own sensors, the robot skips all of it and keeps the course', async () => {
  const { summary } = await rehearse(plan, { sensors: 'onboard', start: 'standing', skips: 26, record: false });
  expect([summary.problems, summary.skips.clean]).toEqual([[], 26]);
  expect(summary.drift.largest).toBeLessThan(0.15);
});

test.each([
  ['the opening', ({ times }) => times.takeoff + 0.6, 2],
  ['running', ({ parts }) => parts[0].from + 0.1, 4],
])('it stops in %s, soon and on its feet', async (_, timeOf, most) => {
  const stopAt = timeOf(plan.summary);
  const { summary } = await rehearse(plan, { stopAt, record: false });
  expect(summary.problems).toEqual([]);
  expect(summary.skips.clean - plan.motion.takeoffs.filter((t) => t < stopAt).length).toBeLessThanOrEqual(most);
});
