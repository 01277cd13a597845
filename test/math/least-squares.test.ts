import { expect, test } from 'vitest';
import { solveLeastSquares } from '../../src/math/least-squares.js';
import { expectNear } from '../support/numbers.js';

const problemOf = (residualsAt) => ({
  residuals: (points) => points.map((point) => residualsAt(point).map((r) => 30 * r)),
});

test('residuals that pull apart are met halfway and called infeasible, and those that are met are ignored', () => {
  const problem = problemOf(([x, y, z]) => [x - y, y - x, 2 - x - y, 4 - z, z - 2, x - 50]);
  const { point, status } = solveLeastSquares(problem, [0, 0, 0], { iterations: 60 });
  expect(status).toBe('infeasible');
  for (const [i, exact] of [1, 1, 3].entries()) expectNear(point[i], exact, 1e-3);
});

test.each([
  [60, 'solved'],
  [1, 'out of iterations'],
])('with %i iterations a problem that can be met is %s', (iterations, status) => {
  expect(
    solveLeastSquares(
      problemOf(([x]) => [5 - x]),
      [0],
      { iterations, enough: 1e-3 },
    ).status,
  ).toBe(status);
});

test('all the points of a Jacobian are asked for in one call, and so are the steps tried and their corrections', () => {
  const sizes = [];
  const residuals = (points) => {
    sizes.push(points.length);
    return points.map((point) => point.map((value) => 1 - value));
  };
  solveLeastSquares({ residuals }, [0, 0, 0, 0], { iterations: 1 });
  expect(sizes).toEqual([1, 4, 4, 4]);
});
