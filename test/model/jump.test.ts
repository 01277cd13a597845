import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyseJump, analyseModel, createScenario, Jump, PHASES, PosedJump, parsePoses } from '../../src/index.js';
import { linspace } from '../../src/math/numbers.js';
import { between, expectNear, slopeOf } from '../support/numbers.js';

const G = 9.81;
const DEGREE = Math.PI / 180;
const jumpOf = (jump) => new Jump(createScenario({ jump }));

const STYLES = [
  {},
  { fallMultiplier: 2 },
  { releaseTime: 0.08 },
  { apexSpeed: 0.5 },
  { apexSpeed: 3 },
  { arcScale: 1.4 },
  { fallMultiplier: 2, releaseTime: 0.17, lowJumpMultiplier: 3, apexSpeed: 0.6, apexGravity: 0.4, arcScale: 1.2 },
];

const anyJump = fc.record({
  height: between(0.01, 0.3),
  period: between(1.5, 3),
  distance: between(0, 1),
  stance: fc.constantFrom('flat', 'spring'),
  maxDip: between(0.01, 3),
  style: fc.record({
    fallMultiplier: between(0.7, 4),
    releaseTime: between(0, 0.3),
    apexSpeed: between(0, 1),
    arcScale: between(0.5, 2),
  }),
});

test('height, flight time, launch speed, or distance with speed give the same jump', () => {
  for (const way of [
    { height: G / 32 },
    { flightTime: 0.5 },
    { launchSpeed: G / 4 },
    { distance: 1, forwardSpeed: 2 },
  ]) {
    const { soleHeight, flightTime, launchSpeed } = jumpOf(way);
    expectNear(Math.hypot(soleHeight - G / 32, flightTime - 0.5, launchSpeed - G / 4), 0, 1e-14);
  }
});

test("a distance or a speed alone goes with the jump's own flight time", () => {
  expectNear(jumpOf({ flightTime: 0.4, distance: 1 }).sample(0.1).vx, 2.5, 1e-12);
  expectNear(jumpOf({ flightTime: 0.4, forwardSpeed: 2 }).sample(1.7).x, 1.6, 1e-12);
  expect(() => jumpOf({ height: 0.2, distance: 1, forwardSpeed: 2 })).toThrow(/conflict/);
  expectNear(new Jump(createScenario('default', { jump: { distance: 1, forwardSpeed: 2 } })).flightTime, 0.5, 1e-14);
});

test('hands and rope travel with the robot', () => {
  const { cycle } = analyseModel(createScenario({ jump: { distance: 0.5 } }));
  expectNear(cycle.ropePoint(2.3, 0.4).x - cycle.ropePoint(0.3, 0.4).x, 1, 1e-12);
  expect(cycle.sample(0.3).left.position.x).toBe(cycle.sample(0.3).x);
});

test.each(STYLES)('the soles follow a fine integration of the rule %j', (style) => {
  const {
    fallMultiplier = 1,
    releaseTime = 9,
    lowJumpMultiplier = 2.5,
    apexSpeed = 0,
    apexGravity = 0.5,
    arcScale = 1,
  } = style;
  const jump = jumpOf({ style });
  const step = 5e-8;
  let [z, speed] = [0, arcScale * Math.sqrt(2 * G * 0.2)];
  for (let i = 0; i * step < jump.flightTime; i++) {
    if (i % 100_000 === 0) expectNear(jump.sample(i * step).soleZ, z, 1e-6);
    let pull = G * arcScale * (Math.abs(speed) < apexSpeed ? apexGravity : 1);
    if (speed <= 0) pull *= fallMultiplier;
    else if (i * step > releaseTime) pull *= lowJumpMultiplier;
    z += step * (speed - (pull * step) / 2);
    speed -= pull * step;
  }
  expectNear(z, 0, 1e-6);
  expectNear(jump.sample(jump.flightTime / 2).z, (G * jump.flightTime ** 2) / 8, 1e-14);
});

describe('a spring stance', () => {
  test('is one bounce at a quick cadence, and two strokes past maxDip', () => {
    const quick = jumpOf({ stance: 'spring', period: 0.5, height: 0.1 });
    expectNear(quick.stance.dip, 0.111, 0.001);
    expectNear(quick.stance.peakForce, Math.PI / (2 * (1 - quick.flightTime / 0.5)), 1e-12);
    expectNear(jumpOf({ stance: 'spring', maxDip: 1 }).stance.dip, 0.494, 0.001);
    expectNear(jumpOf({ stance: 'spring' }).stance.dip, 0.15 * 1.35, 1e-12);
  });

  test('has a continuous force that never pulls, whose impulse is weight times period', () => {
    fc.assert(
      fc.property(anyJump, (keys) => {
        const jump = jumpOf({ ...keys, stance: 'spring' });
        const steps = 1_000_000;
        const step = (jump.period - jump.flightTime) / steps;
        const sample = jump.createSample();
        const takeoffSpeed = (G * jump.flightTime) / 2;
        let [z, speed, force, impulse, lowest, weakest, largestChange, largestError] = [
          0,
          -takeoffSpeed,
          0,
          0,
          0,
          0,
          0,
          0,
        ];
        for (let i = 1; i <= steps; i++) {
          const next = jump.sample(jump.flightTime + i * step, sample).az + G;
          z += step * (speed + step * ((2 * force + next) / 6 - G / 2));
          speed += step * ((force + next) / 2 - G);
          impulse += (step * (force + next)) / 2;
          largestChange = Math.max(largestChange, Math.abs(next - force));
          largestError = Math.max(largestError, Math.abs(z - sample.z));
          [force, lowest, weakest] = [next, Math.min(lowest, sample.z), Math.min(weakest, next)];
        }
        expectNear(impulse / G, jump.period, 1e-6);
        expect(largestError).toBeLessThan(1e-6);
        expect(largestChange / G).toBeLessThan(0.01 * jump.stance.peakForce);
        expect(weakest).toBeGreaterThan(-1e-9);
        expectNear(-lowest, jump.stance.dip, 1e-9);
        expect(jump.stance.dip).toBeLessThan(keys.maxDip + 1e-12);
      }),
      { numRuns: 12 },
    );
  });
});

test('the soles stay above the floor, and the phases come in order and fill the cycle', () => {
  fc.assert(
    fc.property(anyJump, fc.constantFrom(...PHASES), (jump, from) => {
      const motion = new PosedJump(createScenario({ jump }), { from });
      const samples = linspace(0, jump.period * (1 - 1e-9), 2000).map((t) => motion.sample(t));
      expect(Math.min(...samples.map(({ soleZ }) => soleZ))).toBeGreaterThanOrEqual(0);
      const order = samples.map(({ phase }) => phase).filter((phase, i, all) => phase !== all[i - 1]);
      expect(order).toEqual(PHASES.map((_, i) => PHASES[(PHASES.indexOf(from) + i) % 6]));
      expect(samples.every(({ phase, contact }) => contact === ['land', 'recover', 'crouch'].includes(phase))).toBe(
        true,
      );
    }),
  );
});

test('derivatives match finite differences', () => {
  const chains = [
    (s) => [s.x, s.vx, s.ax],
    (s) => [s.z, s.vz, s.az],
    (s) => [s.soleZ, s.soleVz, s.soleAz],
    ...[(s) => s.armSwing, (s) => s.armLift, (s) => s.legs[1]].map((pick) => (s) => Object.values(pick(s)).slice(1)),
  ];
  fc.assert(
    fc.property(anyJump, between(0.001, 1), fc.constantFrom(undefined, 'fall'), (jump, share, hold) => {
      const motion = new PosedJump(createScenario({ jump }), { hold });
      const t = share * 1.37;
      for (const chain of chains) {
        for (const order of [0, 1]) {
          const exact = chain(motion.sample(t))[order + 1];
          expectNear(
            slopeOf((time) => chain(motion.sample(time))[order], t, 1e-7),
            exact,
            1e-5 * (1 + Math.abs(exact)),
          );
        }
      }
    }),
  );
});

test('each phase ends in its pose, for every leg', () => {
  const motion = new PosedJump(createScenario({ robot: { legs: 6 } }));
  const legs = { crouch: 14, rise: -8, apex: -14, fall: 10, land: 14, recover: 0 };
  for (const { phase, end } of motion.jump.phases) {
    for (const leg of motion.sample(end - 1e-10).legs) expectNear(leg.value, legs[phase] * DEGREE, 1e-8);
  }
});

test.each([
  ['apex', 4, 0.4],
  ['fall', 8, 0.3],
])('a hold at %s freezes the body while the legs flutter', (hold, degrees, period) => {
  const motion = new PosedJump(createScenario(), { from: 'crouch', hold });
  const { phase, z, vz, legs } = motion.sample(motion.holdTime + 5.25 * period);
  expect([phase, z, vz]).toEqual([hold, motion.sample(motion.holdTime).z, 0]);
  expectNear(legs[0].value - legs[1].value, 2 * degrees * DEGREE, 1e-9);
});

test.each([
  [{ arcScale: 4 }, /must tuck by 60\.0 cm at t = 0\.202 s/],
  [{ apexSpeed: 1.5, apexGravity: 0.4 }, /must extend/],
])('a tuck that the legs cannot make fails: %j', (style, reason) => {
  const scenario = createScenario({ robot: { armLength: 1.2 }, jump: { style } });
  expect(analyseJump(scenario).summary.problems[0]).toMatch(reason);
  expect(analyseModel(scenario).summary.problems[0]).toMatch(reason);
});

test('a poses file replaces what it names, and its faults are named', () => {
  const { phases } = parsePoses('phases: {Apex: {legDegrees: 30}}');
  expect([phases.apex.legDegrees, phases.apex.easing, phases.fall.legDegrees]).toEqual([30, 'smooth', 10]);
  expect(() => parsePoses('phases: {hover: {}}')).toThrow(/crouch, rise, apex/);
  expect(() => parsePoses('phases: {apex: {duration: -1}}')).toThrow(/phases\.apex\.duration is -1/);
});
