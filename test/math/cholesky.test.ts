import { expect, test } from 'vitest';
import { factorCholesky } from '../../src/math/cholesky.js';
import { Random } from '../../src/math/random.js';

test('finds the factor that a matrix was made from, at any size and with rows that begin with zeros', () => {
  const random = new Random(3);
  for (let size = 1; size <= 18; size++) {
    for (const sparseness of [0, 0.5, 1]) {
      const rows = Array.from({ length: size }, (_, row) => {
        const first = row * random.uniform(sparseness / 2, sparseness);
        return Array.from({ length: size }, (_, k) =>
          k === row ? 2 : k < first || k > row ? 0 : random.uniform(-1, 1),
        );
      });
      const product = (a, b) => a.reduce((sum, value, k) => sum + value * b[k], 0);
      const matrix = Float64Array.from(rows.flatMap((a, i) => rows.map((b, k) => (k > i ? 0 : product(a, b)))));
      factorCholesky(matrix, size);
      expect(Math.max(...rows.flat().map((value, i) => Math.abs(value - matrix[i])))).toBeLessThan(1e-12);
    }
  }
});
