import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UpperFactor } from '../../src/math/upper-factor.js';

const entries = (count) =>
  fc.array(fc.double({ min: -1, max: 1, noNaN: true }), { minLength: count, maxLength: count });

test('the two divisions solve a system in which each unknown meets only those above it in a tree', () => {
  const size = 9;
  const picks = fc.array(fc.nat(), { minLength: size, maxLength: size });
  fc.assert(
    fc.property(picks, entries(size * size), entries(size), (picks, values, right) => {
      const matrix = new Float64Array(size * size);
      for (let row = 0; row < size; row++) {
        matrix[row * size + row] = size;
        for (let above = row; above > 0; ) {
          above = picks[above] % above;
          matrix[row * size + above] = values[row * size + above];
        }
      }
      const [factor, between, solution] = [new UpperFactor(size), new Float64Array(size), new Float64Array(size)];
      expect(factor.set(matrix)).toBe(true);
      factor.divide(Float64Array.from(right), 0, between);
      factor.divideTransposed(between, solution);
      right.forEach((wanted, i) => {
        const product = solution.reduce((sum, x, k) => sum + matrix[Math.max(i, k) * size + Math.min(i, k)] * x, 0);
        expect(product).toBeCloseTo(wanted, 12);
      });
    }),
  );
});

test.each([[[1, 0, 2, 1]], [[1, 0, Number.NaN, 1]]])('%j is not positive definite', (matrix) => {
  expect(new UpperFactor(2).set(Float64Array.from(matrix))).toBe(false);
});
