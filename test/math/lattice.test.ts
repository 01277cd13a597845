import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Lattice } from '../../src/math/lattice.js';
import { between, expectNear } from '../support/numbers.js';

test('a lattice gives back any linear field exactly', () => {
  const field = ([x, y, z]) => 1 + 2 * x - 3 * y + 0.5 * z;
  const lattice = new Lattice(3, 0.3, field);
  fc.assert(
    fc.property(between(-3, 3), between(-3, 3), between(-3, 3), (...place) => {
      expectNear(lattice.read(Float64Array.from(place)), field(place), 1e-12);
    }),
  );
});

test('it measures only the corners of a simplex, and each of them once', () => {
  let measured = 0;
  const lattice = new Lattice(4, 1, () => ++measured);
  for (const shift of [0, 0.01]) lattice.read(Float64Array.of(0.1 + shift, 0.2, 0.3, 0.4));
  expect(measured).toBe(5);
});
