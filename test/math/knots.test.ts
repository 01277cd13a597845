import { test } from 'vitest';
import { curveSample, fillFromCurve, Knots } from '../../src/math/knots.js';
import { Random } from '../../src/math/random.js';
import { expectAllNear, randomList, sum } from '../support/numbers.js';

const TIMES = [0, 0.3, 0.4, 0.9, 1, 1.6, 1.8, 2.5, 2.6, 3];
const knots = new Knots(TIMES);
const controls = randomList(new Random(4), 2 * TIMES.length);

/** Cox and de Boor's recursion, for a derivative of the B-spline that starts at knot i. */
function basis(i, degree, order, t) {
  if (degree === 0) return TIMES[i] <= t && t < TIMES[i + 1] ? 1 : 0;
  const [rise, fall] = order > 0 ? [degree, -degree] : [t - TIMES[i], TIMES[i + degree + 1] - t];
  const lower = (j) => basis(j, degree - 1, Math.max(0, order - 1), t) / (TIMES[j + degree] - TIMES[j]);
  return rise * lower(i) + fall * lower(i + 1);
}

function sampled(curve, t) {
  const sample = { ...curveSample(curve.size), t };
  fillFromCurve(curve, sample);
  return [sample.values, sample.rates, sample.accelerations];
}

test('the curve is the B-spline of its control points, at knots and between them', () => {
  const curve = knots.through(knots.evaluate(controls, 2, 0), 2);
  for (const t of [0.9, 0.95, 1, 1.3, 1.6, 1.79]) {
    sampled(curve, t).forEach((list, order) => {
      const expected = [0, 1].map((n) =>
        sum([2, 3, 4, 5, 6, 7].map((k) => controls[2 * k + n] * basis(k - 2, 3, order, t))),
      );
      expectAllNear(list, expected, 1e-10, `order ${order} at ${t}`);
    });
  }
});

test('interpolating gives the control points back', () => {
  expectAllNear(knots.interpolate(knots.evaluate(controls, 2, 0), 2), controls, 1e-12);
});

test('it is at rest at both ends, and stays there beyond them', () => {
  const curve = knots.through(controls, 2);
  for (const t of [-1, 0, 3, 4]) {
    const end = t <= 0 ? controls.slice(0, 2) : controls.slice(-2);
    expectAllNear(
      sampled(curve, t).flatMap((list) => [...list]),
      [...end, 0, 0, 0, 0],
      0,
    );
  }
});

test('knots on a quintic give that quintic', () => {
  const orders = [(t) => t ** 5 - t ** 2, (t) => 5 * t ** 4 - 2 * t, (t) => 20 * t ** 3 - 2];
  const [values, rates, accelerations] = orders.map((f) => Float64Array.from(TIMES, f));
  const curve = { times: knots.times, size: 1, values, rates, accelerations };
  for (const t of [0.1, 0.7, 2.2, 2.99])
    expectAllNear(
      sampled(curve, t).map(([value]) => value),
      orders.map((f) => f(t)),
      1e-9,
    );
});
