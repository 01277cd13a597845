import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CatenaryRope, EllipticRope, fitBulge } from '../../src/index.js';
import { FittedRope } from '../../src/model/elliptic-rope.js';
import reference from '../fixtures/rope.json';
import { between, expectNear, expectRelative, rungeKutta } from '../support/numbers.js';

const unitSpin = { massPerLength: 1, angularSpeed: 1 };

test.each(reference.cases)('a rope of $length over $handDistance matches mpmath', (expected) => {
  // A nearly taut rope's shape rests on length minus span, which cancels digits.
  const tolerance = expected.length / expected.handDistance < 1.01 ? 1e-9 : 1e-12;
  const elliptic = new EllipticRope(expected);
  const catenary = new CatenaryRope(expected);
  const actual = {
    m: elliptic.m,
    bulge: elliptic.bulge,
    radiusAtQuarterSpan: elliptic.radiusAt(expected.handDistance / 4),
    axialTensionPerMuOmega2: elliptic.tensionAt(elliptic.bulge, unitSpin),
    handTensionPerMuOmega2: elliptic.tensionAt(0, unitSpin),
    catenaryScale: catenary.scale,
    catenarySag: catenary.bulge,
  };
  expectRelative(elliptic.profile(new Float64Array(101))[75], expected.radiusAtQuarterSpan, tolerance);
  for (const name in actual) expectRelative(actual[name], expected[name], tolerance, name);
  expectRelative(catenary.radiusAt(0), expected.catenarySag, tolerance);
});

test('the catenary neither overflows nor loses its bracket', () => {
  expectRelative(new CatenaryRope({ length: 3, handDistance: 0.01 }).scale, 5.85348842e-4, 1e-8);
  expectRelative(new CatenaryRope({ length: 1.000001, handDistance: 1 }).scale, 204.124176, 1e-8);
});

describe.each([CatenaryRope, EllipticRope])('%o', (Shape) => {
  test('refuses a rope shorter than the span, and gives both', () => {
    expect(() => new Shape({ length: 1, handDistance: 1.6 })).toThrow(/1 m long.*1\.6 m/);
  });

  test('is solved from nearly taut to nearly folded', () => {
    fc.assert(
      fc.property(between(-12, 5), between(0.01, 0.99), (exponent, along) => {
        const shape = new Shape({ handDistance: 1, length: 1 + 10 ** exponent });
        const point = { along, y: 0, radius: 0 };
        shape.fillAlong(point);
        expectRelative(shape.radiusAt(point.y), point.radius, 1e-9);
        expect(shape.bulge).toBeLessThan(shape.length / 2);
      }),
    );
  });
});

test.each([
  [1.6, 3.2],
  [0.6, 2.4],
  [1, 1.1],
])('integrating the force balance gives the same curve: %s m, %s m', (handDistance, length) => {
  const rope = new EllipticRope({ handDistance, length });
  const axial = rope.tensionAt(rope.bulge, unitSpin);
  // Along the arc from the middle: position, and the radial part of the tension, which carries the load r.
  const slope = ([, r, radial]) => [axial / Math.hypot(axial, radial), radial / Math.hypot(axial, radial), -r];
  const steps = 4000;
  let state = [0, rope.bulge, 0];
  for (let step = 1; step <= steps; step++) {
    state = rungeKutta(slope, state, length / 2 / steps);
    if (step % 200 !== 0) continue;
    const point = { along: 0.5 + step / steps / 2, y: 0, radius: 0 };
    rope.fillAlong(point);
    expectNear(point.y, state[0], 1e-10);
    expectNear(point.radius, state[1], 1e-10);
    expectNear(rope.tensionAt(point.radius, unitSpin), Math.hypot(axial, state[2]), 1e-10);
  }
  expectNear(state[0], handDistance / 2, 1e-10);
});

test('a fitted rope with the exact bulge is the elliptic rope', () => {
  for (const { handDistance, length, bulge, m } of reference.cases) {
    const fitted = new FittedRope(handDistance, { slope: 0, intercept: bulge });
    expectRelative(fitted.m, m, 1e-11);
    expectRelative(fitted.length, length, 1e-11);
  }
});

test('the fit misses by its tolerance at the ends of its valid range', () => {
  const { slope, intercept, validRange } = fitBulge(3.2, { from: 1.5, to: 1.6 });
  for (const handDistance of [validRange.from, validRange.to]) {
    expectNear(slope * handDistance + intercept - new EllipticRope({ handDistance, length: 3.2 }).bulge, 0.001, 1e-8);
  }
});

test('a constant hand distance gives the tangent', () => {
  expectNear(fitBulge(3.2, { from: 1.6, to: 1.6 }).slope, fitBulge(3.2, { from: 1.59, to: 1.61 }).slope, 1e-4);
});
