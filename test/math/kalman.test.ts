import { expect, test } from 'vitest';
import { Histogram } from '../../src/math/histogram.js';
import { Kalman } from '../../src/math/kalman.js';
import { Random } from '../../src/math/random.js';
import { quaternionOf, rotationAbout, turnBy, writeRotation } from '../../src/math/rotation.js';
import { multiply, unit } from '../../src/math/spatial.js';
import { expectAllNear } from '../support/numbers.js';

test("with a wide prior, a Kalman filter's line and covariance are those of least squares", () => {
  const [random, kalman, noise] = [new Random(1), new Kalman([1e3, 1e3]), 0.04];
  const points = Array.from({ length: 30 }, (_, x) => [x, 2 - 0.3 * x + 0.2 * random.normal()]);
  for (const [x, y] of points) {
    kalman.row.set([1, x]);
    Object.assign(kalman, { value: y, noise }).correct();
  }
  const sum = (term) => points.reduce((total, point) => total + term(point), 0);
  const [n, x, y, xx, xy] = [() => 1, ([x]) => x, ([, y]) => y, ([x]) => x * x, ([x, y]) => x * y].map(sum);
  const determinant = n * xx - x * x;
  expectAllNear(kalman.state, [(xx * y - x * xy) / determinant, (n * xy - x * y) / determinant], 1e-6);
  expectAllNear(
    kalman.covariance,
    [xx, -x, -x, n].map((term) => (noise * term) / determinant),
    1e-8,
  );
});

test('a turn in place is the product with its matrix, and any rotation has its quaternion', () => {
  const random = new Random(2);
  for (let trial = 0; trial < 200; trial++) {
    const [first, second] = [0, 1].map(() => unit([random.normal(), random.normal(), random.normal()]));
    const [start, angle] = [rotationAbout(first, trial === 0 ? Math.PI : random.uniform(0, 7)), random.uniform(0, 4)];
    const [turned, again] = [Float64Array.from(start), new Float64Array(9)];
    turnBy(
      Float64Array.from(second, (part) => angle * part),
      0,
      turned,
    );
    expectAllNear(turned, multiply(rotationAbout(second, angle), start), 1e-14);
    writeRotation(Float64Array.from(quaternionOf(start)), 0, again);
    expectAllNear(again, start, 1e-14);
    expect(Math.hypot(...quaternionOf(start))).toBeCloseTo(1, 14);
  }
});

test("a histogram's quantiles are within 1% of a sorted list's", () => {
  const [random, histogram] = [new Random(3), new Histogram()];
  const values = Array.from({ length: 10_000 }, () => 1e-4 * Math.exp(random.normal())).sort((a, b) => a - b);
  for (const value of values) histogram.add(value);
  for (const share of [0.5, 0.999, 1])
    expect(Math.abs(histogram.quantile(share) / values[share * values.length - 1] - 1)).toBeLessThan(0.01);
});
