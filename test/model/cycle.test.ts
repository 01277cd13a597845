import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Approach } from '../../src/geometry/distance.js';
import {
  analyseModel,
  Cycle,
  compareArms,
  comparisonCsv,
  createScenario,
  EllipticRope,
  fitBulge,
  presetNames,
} from '../../src/index.js';
import { linspace } from '../../src/math/numbers.js';
import { bytesPerCall } from '../support/cli.js';
import { between, expectNear, linkLengths, slopeOf, sum } from '../support/numbers.js';

const summaryOf = (changes, base = 'default') => analyseModel(createScenario(base, changes)).summary;

test('the default scenario has the published numbers', () => {
  const { verdict, rope, keyTimes, fit, clearance } = summaryOf({});
  expect(verdict).toBe('ok');
  expectNear(rope.length, 3.20144, 5e-6);
  expectNear(keyTimes.apex.handDistance, 1.53137, 5e-6);
  expectNear(keyTimes.apex.bulge, 1.32, 1e-12);
  expectNear(keyTimes.landing.bulge, 1.29907, 5e-6);
  expectNear(fit.slope, -0.305, 5e-4);
  expectNear(fit.maxResidual, 7e-5, 5e-6);
  expect(clearance.part).toBe('floor');
  expectNear(clearance.minimum, 0.03, 1e-9);
});

test.each(presetNames)('the preset %s clears its rope', (name) => expect(summaryOf({}, name).problems).toEqual([]));

test.each(['catenary', 'elliptic'])('the %s rope keeps its length and its ends at every time', (shape) => {
  const cycle = new Cycle(createScenario({ rope: { shape } }));
  fc.assert(
    fc.property(between(-1, 3), (t) => {
      const [coarse, fine] = [500, 1000].map((links) =>
        linkLengths(cycle.ropeNodes(t, new Float64Array(3 * links + 3))),
      );
      expectNear((4 * sum(fine) - sum(coarse)) / 3, cycle.ropeLength, 1e-9);
      expectNear(Math.min(...fine), Math.max(...fine), 1e-7);
      const { left, right } = cycle.sample(t);
      for (const axis of 'xyz') {
        expectNear(cycle.ropePoint(t, 0)[axis], right.position[axis], 1e-12);
        expectNear(cycle.ropePoint(t, 1)[axis], left.position[axis], 1e-12);
      }
    }),
    { numRuns: 15 },
  );
});

test('the rope goes down, behind, overhead, in front', () => {
  const cycle = new Cycle(createScenario());
  const [down, behind, overhead, front] = [0, 0.25, 0.5, 0.75].map((t) =>
    cycle.ropePoint(cycle.jump.apexTime + t, 0.5),
  );
  expectNear(down.z, 0.03, 1e-9);
  expect([behind.x < -1, overhead.z > 2.6, front.x > 1]).toEqual([true, true, true]);
});

test('the fitted rope stays within its residual of the elliptic one', () => {
  const [fitted, elliptic] = ['fitted', 'elliptic'].map((shape) => new Cycle(createScenario({ rope: { shape } })));
  for (const t of linspace(0, 1, 21)) expectNear(fitted.ropePoint(t, 0.3).z, elliptic.ropePoint(t, 0.3).z, 7.1e-5);
});

test('derivatives match finite differences', () => {
  const cycle = new Cycle(createScenario());
  const chains = [
    (s) => [s.z, s.vz, s.az],
    (s) => [s.armAngle, s.armAngleRate, s.armAngleAcceleration],
    (s) => [s.right.position.y, s.right.velocity.y, s.right.acceleration.y],
  ];
  for (const t of [0.01, 0.13, 0.3, 0.7, 2.39]) {
    for (const chain of chains) {
      for (const order of [0, 1]) {
        expectNear(
          slopeOf((time) => chain(cycle.sample(time))[order], t),
          chain(cycle.sample(t))[order + 1],
          1e-6,
        );
      }
    }
  }
});

test('sampling allocates nothing', () => {
  const setup = 'const cycle = new lib.Cycle(lib.createScenario()); const sample = cycle.createSample();';
  // Through `fill`, since V8 may box a number that is passed to `sample`.
  expect(bytesPerCall(setup, 'sample.t = i * 0.001; cycle.fill(sample);')).toBeLessThan(1);
});

describe('clearance', () => {
  /** Every link against every capsule at many times, with the body `delay` late. */
  function bruteForce(cycle, delay) {
    const approach = new Approach();
    let least = Infinity;
    for (const t of linspace(0, cycle.jump.period, 1500)) {
      const nodes = cycle.ropeNodes(t, new Float64Array(3 * 121));
      const turn = cycle.angularSpeed * delay;
      for (let i = 0; i < nodes.length; i += 3) {
        const [x, z] = [nodes[i], nodes[i + 2] - nodes[nodes.length - 1]];
        nodes[i] = x * Math.cos(turn) + z * Math.sin(turn);
        nodes[i + 2] += z * (Math.cos(turn) - 1) - x * Math.sin(turn);
      }
      const { body } = cycle.snapshot(t);
      cycle.body.shapes.forEach((shape, index) => {
        const { part, radius } = shape;
        for (let link = 0; link < 120 && part !== 'arms'; link++) {
          approach.measure(nodes, 3 * link, shape, body, index);
          least = Math.min(least, approach.distance - radius - cycle.scenario.rope.diameter / 2);
        }
      });
    }
    return least;
  }

  test.each([
    ['g1', {}],
    ['default', { jump: { turns: 2, height: 0.5, period: 0.75 } }],
  ])('and the timing window agree with brute force: %s %j', (base, changes) => {
    const { cycle, summary } = analyseModel(createScenario(base, changes));
    expect(summary.verdict).toBe('ok');
    // The brute force's rope is 120 chords, which cut inside the curve, and it looks at 1500 times only.
    expectNear(summary.clearance.body, bruteForce(cycle, 0), 5e-4);
    expectNear(bruteForce(cycle, summary.timingWindow.late), 0, 5e-4);
    expectNear(bruteForce(cycle, -summary.timingWindow.early), 0, 5e-4);
  });

  test.each([
    [{ 'jump.height': 0.03 }, /hits the feet/],
    [{ 'rope.length': 2.6 }, /hits the legs/],
    [{ 'rope.length': 3.6 }, /cm below the floor/],
    [{ 'robot.stanceWidth': 0.7 }, /hits the feet/],
    [{ 'robot.height': 2.8 }, /hits the head/],
    [{ 'jump.turns': 2 }, /2 passes span 0.5 s/],
  ])('%j fails and says why', (changes, reason) => {
    const { verdict, problems, timingWindow } = summaryOf(changes);
    expect([verdict, timingWindow]).toEqual(['fails', { early: 0, late: 0 }]);
    expect(problems.join(' ')).toMatch(reason);
  });
});

test('arms too short for the jump are a case that fails', () => {
  const cases = compareArms(createScenario(), [0.15, 0.6]);
  expect(cases.map(({ verdict }) => verdict)).toEqual(['fails', 'ok']);
  expect(cases[0].problems[0]).toMatch(/0\.2 m.*0\.15 m/);
});

describe('the fit B(a)', () => {
  test.each([1, 2, 3])('a fit of degree %i converges at its order', (degree) => {
    const [wide, narrow] = [0.04, 0.02].map((half) => fitBulge(3.2, { from: 1.5 - half, to: 1.5 + half }, { degree }));
    expect(Math.log2(wide.maxResidual / narrow.maxResidual)).toBeCloseTo(degree + 1, 1);
  });

  test("the fitted shape follows the scenario's polynomial, between its samples too", () => {
    const cycle = new Cycle(createScenario({ rope: { shape: 'fitted', fitDegree: 3, fitSamples: 7 } }));
    const { handDistance, bulge } = cycle.sample(0.1);
    const { centre, coefficients } = cycle.fit.polynomial;
    expect(cycle.fit.samples).toHaveLength(7);
    expect(bulge).toBeCloseTo(
      coefficients.reduce((sum, value, k) => sum + value * (handDistance - centre) ** k),
      12,
    );
    expect(bulge).toBeCloseTo(new EllipticRope({ handDistance, length: cycle.ropeLength }).bulge, 8);
  });

  test('a fit with too few samples to show an error is refused', () => {
    expect(() => new Cycle(createScenario({ rope: { fitDegree: 3, fitSamples: 4 } }))).toThrow(/at least 5 samples/);
    expect(() => fitBulge(3, { from: 1, to: 1.5 }, { degree: 0 })).toThrow(/degree/);
  });

  test("comparison.csv ends with each arm's line", () => {
    const cases = compareArms(createScenario({ rope: { fitSamples: 5 } }), [0.6]);
    const [header, row] = [...comparisonCsv(cases)].join('').trim().split('\n');
    const { slope, intercept, samples } = cases[0].result.summary.fit;
    expect(samples).toHaveLength(5);
    expect(header).toMatch(/,problems,fit_slope,fit_intercept$/);
    expect(row.split(',').slice(-2).map(Number)).toEqual([slope, intercept]);
  });
});
