import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { plannedStates } from '../../src/control/planned-states.js';
import { Transitions } from '../../src/control/supervise/transition.js';
import { Controller, InputError, parsePlan, rehearse, type WholeBodyPlan } from '../../src/index.js';
import { firstPosture } from '../../src/motion/reference.js';
import { dynamicsOf } from '../../src/robot/model.js';
import { expectAllNear } from '../support/numbers.js';
import { sharedPlan } from '../support/plans.js';
import { moved, runRig, shareAsked } from '../support/rig.js';

let plan: WholeBodyPlan;
let states: ReturnType<typeof moved>[];
beforeAll(() => {
  plan = parsePlan(readFileSync(sharedPlan('hopper').path('plan.json'), 'utf8'));
  states = [...plannedStates(plan.reference, 2)];
});

const commanding = (command, from) => (state, controller) => {
  if (state.t > from) controller[command]();
  return state;
};

describe('the first state', () => {
  test('is the origin of place, heading and time', () => {
    const [here, there] = [0, 1].map(() => new Controller(plan, { skips: 2 }));
    for (const state of states) {
      const [expected, actual] = [here.step(state), there.step({ ...moved(state, [3, -40], 2.4), t: state.t + 1000 })];
      expectAllNear(actual.tau, expected.tau, 1e-4);
      expect([actual.fallback, actual.abort]).toEqual([undefined, undefined]);
    }
  });

  test.each([
    [
      'a quaternion with w first',
      ({ root }) => ({ root: [...root.slice(0, 3), root[6], ...root.slice(3, 6)] }),
      /w first/,
    ],
    ['a height that counts from the start', ({ root }) => ({ root: root.with(2, 0) }), /count from the floor/],
    ['angles in degrees', ({ q }) => ({ q: q.map((angle) => (180 * angle) / Math.PI) }), /in radians/],
    ['a robot that lies down', () => ({ root: [0, 0, 0.1, 0, Math.SQRT1_2, 0, Math.SQRT1_2] }), /Stand it up/],
  ])('is refused with %s, and the next is taken', (_, spoil, cause) => {
    const [controller, first] = [new Controller(plan), moved(states[0], [1, 2], 0.7)];
    const step = () => controller.step({ ...first, ...spoil(first) });
    expect(step).toThrow(cause);
    expect(step).toThrow(InputError);
    expect(controller.step(first)).toMatchObject({ stage: 'start', abort: undefined });
  });

  test('is damped if its feet are off the floor', () => {
    const command = new Controller(plan).step({ ...states[0], root: states[0].root.with(2, states[0].root[2] + 0.2) });
    expect(command).toMatchObject({ stage: 'damp', abort: 'unsupported' });
    expect([...command.kp, ...command.tau].every((value) => value === 0)).toBe(true);
  });
});

describe('in MuJoCo', () => {
  test('from a standing pose it moves gently to the first posture, and waits', async () => {
    const { stages, fastest, ticks } = await runRig(plan, { until: 8, seed: 3, wait: true });
    expect(stages).toEqual(['prepare', 'ready']);
    expect(Math.max(...ticks[0].state.q.map((angle, i) => Math.abs(angle - states[0].q[i])))).toBeGreaterThan(0.6);
    expect(fastest).toBeLessThan(2);
    expect(Math.max(...ticks.map(({ command, state }) => shareAsked(plan.robot, command, state)))).toBeLessThan(0.3);
    expectAllNear(ticks.at(-1).state.q, states[0].q, 0.02);
  });

  test('on the way its hands are at their full height behind the heels, so the rope is not dragged under them', () => {
    const { robot, reference } = plan;
    const first = firstPosture(reference);
    const [{ values }] = new Transitions(robot, { state: { body: dynamicsOf(robot) }, sense: 1 }, first).liftRope(
      first.slice(),
    ).grips;
    const [xs, zs] = [0, 2].map((axis) => [...values.filter((_, i) => i % 3 === axis)]);
    expect(Math.min(...xs)).toBeLessThan(plan.summary.robot.centreOfPressure.heel - 0.03);
    expect(xs.at(-1)).toBeCloseTo(plan.motion.sample(0).left.position.x, 4);
    expect(Math.max(...zs) - Math.min(...zs)).toBeLessThan(1e-4);
  });

  test('and then skips, with a rope that was laid on the floor', async () => {
    const { summary } = await rehearse(plan, { start: 'standing', skips: 3, record: false });
    expect([summary.problems, summary.skips.clean]).toEqual([[], 3]);
  });

  test('it starts when it is told to', async () => {
    const tell = commanding('start', 0.3);
    const { ticks } = await runRig(plan, { until: 0.4, wait: true, tell });
    expect(ticks.find(({ command }) => command.stage !== 'ready')).toMatchObject({
      state: { t: expect.closeTo(0.302, 2) },
      command: { stage: 'start' },
    });
  });

  test.each([1, 0.35, 0.11])('stopped %f s before the first take-off, it stays standing', async (before) => {
    const tell = commanding('stop', plan.motion.takeoff - before);
    const { stages, last, rise, sink } = await runRig(plan, { until: 7, tell });
    expect([stages, last.skips, last.abort]).toEqual([['start', 'stop', 'done'], 0, undefined]);
    expect(Math.max(rise, Math.abs(sink))).toBeLessThan(0.04);
  });

  test('after a gap in its states in the crouch, it stands up and does not jump', async () => {
    const isLost = (t) => t > plan.motion.takeoff - 0.3 && t < plan.motion.takeoff - 0.25;
    const tell = (state) => (isLost(state.t) ? { ...state, root: state.root.fill(Number.NaN) } : state);
    const { last, sink } = await runRig(plan, { until: 7, tell });
    expect(last).toMatchObject({ stage: 'done', abort: 'bad state', skips: 0 });
    expect(Math.abs(sink)).toBeLessThan(0.04);
  });

  test.each([0, 3])(
    'in a sling that the state does not show, it is damped while its joints are slow (pose %i)',
    async (seed) => {
      const sling = 0.3;
      const tell = (state) => ({ ...state, root: state.root.with(2, state.root[2] - sling) });
      const { last, fastest } = await runRig(plan, { until: 1.5, seed, tell, sling });
      expect(last).toMatchObject({ stage: 'damp', abort: 'unsupported' });
      expect(fastest).toBeLessThan(15);
    },
  );
});

describe('faults', () => {
  test.each([
    ['with its clock', (frozen) => frozen],
    ['while its clock runs', (frozen, state) => ({ ...frozen, t: state.t })],
    ['in its joints alone', (frozen, state) => ({ ...state, q: frozen.q, qd: frozen.qd })],
    ['in its clock alone', (frozen, state) => ({ ...state, t: frozen.t })],
  ])('a state that freezes %s is a bad state within 60 ms', (_, freeze) => {
    const [controller, from] = [new Controller(plan), Math.round(500 * (plan.motion.takeoff + 0.3))];
    const aborts = states
      .slice(0, from + 30)
      .map((state, i) => controller.step(i > from ? freeze(states[from], state) : state).abort);
    expect([aborts[from], aborts.at(-1)]).toEqual([undefined, 'bad state']);
  });

  test('damp gives up at once, and for good', () => {
    const controller = new Controller(plan);
    controller.step(states[0]);
    controller.damp();
    controller.start();
    const { stage, kp, kd, tau } = controller.step(states[1]);
    expect([stage, Math.max(...kp, ...tau.map(Math.abs)), Math.min(...kd) > 0]).toEqual(['damp', 0, true]);
  });

  const offset = (list, by) => list.map((value, i) => value + by * Math.sin(7 * i + 1));
  const FAULTS = {
    'lost lines': () => undefined,
    'a rate of 167 Hz': (state, { tick }) => (tick % 3 === 0 ? state : undefined),
    'not a number': (state) => ({ ...state, qd: state.qd.with(3, Number.NaN) }),
    frozen: (_, { first }) => first,
    'frozen, with time': (state, { first }) => ({ ...first, t: state.t }),
    'a leap in time': (state, { size }) => ({ ...state, t: state.t + 100 * size }),
    'a leap of the joints': (state, { size }) => ({ ...state, q: offset(state.q, size) }),
    'wild speeds': (state, { size }) => ({ ...state, qd: offset(state.qd, 40 * size) }),
    'a leap of the root': (state, { size }) => ({
      ...state,
      root: state.root.map((value, i) => value + (i < 3 ? size / 4 : 0)),
    }),
    late: (state, { size }) => ({ ...state, delay: 0.05 * Math.abs(size) }),
    stop: (state, { controller }) => commanding('stop', 0)(state, controller),
    damp: (state, { controller }) => commanding('damp', 0)(state, controller),
  };

  test('whatever goes wrong, and whenever, the command is inside the motors and no target steps', () => {
    const fault = fc.record({
      kind: fc.constantFrom(...Object.keys(FAULTS)),
      from: fc.integer({ min: 1, max: 1100 }),
      length: fc.integer({ min: 1, max: 120 }),
      size: fc.integer({ min: -10, max: 10 }).map((tenths) => tenths / 10),
    });
    const holds = (faults) => {
      const controller = new Controller(plan, { skips: 2 });
      let [targets, answered] = [states[0].q, 0];
      for (const [tick, planned] of states.slice(0, 1250).entries()) {
        const { kind, from, size } = faults.find(({ from, length }) => tick >= from && tick < from + length) ?? {};
        const state = kind ? FAULTS[kind](planned, { tick, first: states[from], size, controller }) : planned;
        if (!state) continue;
        const command = controller.step(state);
        const { q, qd, kp, kd, tau, fallback } = command;
        const step = Math.max(...q.map((target, i) => Math.abs(target - targets[i])));
        // A change of delay moves the present too.
        const elapsed = faults.some(({ kind }) => /late|frozen|time/.test(kind)) ? 0.05 : 0.002 * (tick - answered);
        const share =
          fallback === 'bad state' || state.qd.some(Number.isNaN) ? 0 : shareAsked(plan.robot, command, state);
        const isSafe =
          [q, qd, kp, kd, tau].every((list) => list.every(Number.isFinite)) &&
          share <= 1 &&
          step <= 40 * elapsed + 1e-9;
        if (!isSafe) throw new Error(`At tick ${tick}, a share of ${share} and a step of ${step}.`);
        [targets, answered] = [q.slice(), tick];
      }
    };
    fc.assert(fc.property(fc.array(fault, { minLength: 1, maxLength: 4 }), holds), { numRuns: 30 });
  });
});
