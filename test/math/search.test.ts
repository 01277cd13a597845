import { expect, test } from 'vitest';
import { findMinimum, findRoot } from '../../src/math/search.js';
import { expectNear } from '../support/numbers.js';

test('finds a root of a very lopsided function', () => {
  expectNear(
    findRoot((x) => x ** 15 - 2, 0, 100),
    2 ** (1 / 15),
    1e-13,
  );
});

test('refuses a root that is not bracketed', () => expect(() => findRoot((x) => x * x + 1, -1, 1)).toThrow(/bracket/));

test('finds a minimum at a kink', () => expectNear(findMinimum((x) => Math.abs(x - 0.3), 0, 1, 1e-9).x, 0.3, 1e-8));
