import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linspace } from '../../src/math/numbers.js';
import { findMinimum, findRoot } from '../../src/math/search.js';
import { Approach } from '../../src/math/segments.js';
import { between, expectNear } from '../support/numbers.js';

test('finds a root of a very lopsided function', () => {
  expectNear(
    findRoot((x) => x ** 15 - 2, 0, 100),
    2 ** (1 / 15),
    1e-13,
  );
});

test('refuses a root that is not bracketed', () => expect(() => findRoot((x) => x * x + 1, -1, 1)).toThrow(/bracket/));

test('finds a minimum at a kink', () => expectNear(findMinimum((x) => Math.abs(x - 0.3), 0, 1, 1e-9).x, 0.3, 1e-8));

test('no pair of points on two segments is closer than their closest approach', () => {
  const coordinate = fc.oneof(between(-1, 1), fc.constantFrom(0, 1));
  fc.assert(
    fc.property(fc.array(coordinate, { minLength: 12, maxLength: 12 }), (numbers) => {
      const p = Float64Array.from(numbers);
      const approach = new Approach();
      approach.measure(p, 0, p, 6);
      const gap = (s, t) =>
        Math.hypot(...[0, 1, 2].map((i) => p[i] + s * (p[i + 3] - p[i]) - p[i + 6] - t * (p[i + 9] - p[i + 6])));
      const grid = linspace(0, 1, 31);
      expectNear(gap(approach.first, approach.second), approach.distance, 1e-12);
      expect(approach.distance).toBeLessThan(Math.min(...grid.flatMap((s) => grid.map((t) => gap(s, t)))) + 1e-9);
    }),
    { numRuns: 300 },
  );
});
