import { expect, test } from 'vitest';
import { evolve } from '../../src/math/evolution.js';
import { Random } from '../../src/math/random.js';
import { expectAllNear } from '../support/numbers.js';

const search = (costOf, start, options) =>
  evolve((points) => points.map(costOf), start, { population: 24, enough: 0, random: new Random(1), ...options });

test("it follows Rosenbrock's bent valley to its end", () => {
  const valley = (point) =>
    point.slice(1).reduce((sum, x, i) => sum + 100 * (x - point[i] ** 2) ** 2 + (1 - point[i]) ** 2, 0);
  expectAllNear(search(valley, [-1, 1, 0, 0], { spread: 0.5, generations: 200 }).point, [1, 1, 1, 1], 1e-5);
});

test('it gets out of the pits that would hold a local search', () => {
  const pitted = (point) => point.reduce((sum, x) => sum + x * x + 2 * (1 - Math.cos(2 * Math.PI * x)), 0);
  expect(search(pitted, [4, -3], { spread: 3, generations: 80 }).cost).toBeLessThan(1e-9);
});
