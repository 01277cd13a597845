import { expect, test } from 'vitest';
import { QuadraticProgram } from '../../src/math/quadratic-program.js';
import { Random } from '../../src/math/random.js';
import { forQuadprog } from '../support/quadprog.js';

const SEEDS = 200;
const range = (count) => Array.from({ length: count }, (_, i) => i);
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const rowOf = ({ constraints, size }, row) => constraints.subarray(row * size, (row + 1) * size);
const largestGap = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));

/** Fills a program so that `inside` is feasible, with rows of every kind. It leaves the last `spare` rows free. */
function randomise(program, random, spare = 0) {
  const { size, rows, hessian, gradient, lower, upper } = program;
  const vector = () => range(size).map(() => random.normal());
  const [root, inside] = [range(size).map(vector), vector()];
  for (const i of range(size))
    for (const k of range(i + 1)) hessian[i * size + k] = dot(root[i], root[k]) + (i === k ? 0.01 : 0);
  gradient.set(vector().map((value) => 20 * value));
  let equalities = 0;
  for (const row of range(rows)) {
    rowOf(program, row).set(vector());
    const value = dot(rowOf(program, row), inside);
    const kind = row >= rows - spare ? 3 : row === 0 ? 0 : Math.floor(random.uniform(0, 5));
    lower[row] = kind === 1 || kind === 3 ? -Infinity : value - random.uniform(0.01, 1);
    upper[row] = kind === 2 || kind === 3 ? Infinity : value + random.uniform(0.01, 1);
    if (kind === 4 && ++equalities < size) lower[row] = upper[row] = value;
  }
  return inside;
}

function* problems(spare = 0) {
  for (const seed of range(SEEDS)) {
    const random = new Random(7919 * seed + spare);
    const [size, rows] = [20, 40].map((most) => Math.ceil(random.uniform(0, most)));
    const program = new QuadraticProgram(size, rows + spare);
    yield { seed, random, program, rows, inside: randomise(program, random, spare) };
  }
}

/** The Karush-Kuhn-Tucker conditions, which prove a solution of a convex problem. */
function expectOptimal(program, seed) {
  const { size, rows, hessian, solution, lower, upper, sides, multipliers } = program;
  const slope = program.gradient.map(
    (value, i) =>
      value +
      dot(
        solution,
        range(size).map((k) => hessian[Math.max(i, k) * size + Math.min(i, k)]),
      ),
  );
  let worst = 0;
  for (const row of range(rows)) {
    const [value, multiplier] = [dot(rowOf(program, row), solution), sides[row] ? multipliers[row] : 0];
    const slack = multiplier > 1e-9 ? upper[row] - value : multiplier < -1e-9 ? value - lower[row] : 0;
    worst = Math.max(worst, lower[row] - value, value - upper[row], slack);
    for (const i of range(size)) slope[i] += multiplier * rowOf(program, row)[i];
  }
  expect(Math.max(worst, ...slope.map(Math.abs)), `seed ${seed}`).toBeLessThan(1e-6);
}

function expectSolves(program, expected, seed) {
  expect(program.solve(), `seed ${seed}`).toBe(expected ? 'solved' : 'infeasible');
  if (!expected) return;
  expect(largestGap(expected, program.solution), `seed ${seed}`).toBeLessThan(1e-6);
  expectOptimal(program, seed);
}

test('agrees with quadprog from a cold start, and after small and large changes', () => {
  const iterations = { cold: 0, warm: 0 };
  for (const { program, random, seed } of problems()) {
    expectSolves(program, forQuadprog(program)(), seed);
    iterations.cold += program.iterations;
    for (const list of [program.gradient, program.constraints])
      list.set(list.map((value) => value + 1e-4 * random.normal()));
    expectSolves(program, forQuadprog(program)(), seed);
    iterations.warm += program.iterations;
    randomise(program, random);
    expectSolves(program, forQuadprog(program)(), seed);
  }
  expect(iterations.warm).toBeLessThan(iterations.cold / 20);
});

test('rows that repeat or follow from others, and rows of zeros, change nothing', () => {
  for (const { program, random, seed, rows } of problems(6)) {
    const { lower, upper } = program;
    const expected = forQuadprog(program)();
    for (let row = rows; row < program.rows - 1; row++) {
      const [a, b] = [0, 1].map(() => Math.floor(random.uniform(0, rows)));
      const parts = [[[a, 1]], [[a, 2.5]], [a, b].map((other) => [other, random.uniform(0.5, 2)])][row % 3];
      const mix = (read) => parts.reduce((sum, [other, weight]) => sum + weight * read(other), 0);
      rowOf(program, row).set(range(program.size).map((i) => mix((other) => rowOf(program, other)[i])));
      [lower[row], upper[row]] = [mix((other) => lower[other]), mix((other) => upper[other])];
    }
    rowOf(program, program.rows - 1).fill(0);
    lower[program.rows - 1] = upper[program.rows - 1] = 0;
    for (const _ of ['cold', 'warm']) expectSolves(program, expected, seed);
  }
});

test('finds a problem infeasible when quadprog does, and solves the next', () => {
  let infeasible = 0;
  for (const { program, random, seed } of problems()) {
    for (const row of range(program.rows)) {
      const shift = random.normal();
      program.lower[row] += shift;
      program.upper[row] += shift;
    }
    const expected = forQuadprog(program)();
    if (!expected) infeasible++;
    expect(program.solve(), `seed ${seed}`).toBe(expected ? 'solved' : 'infeasible');
    randomise(program, random);
    expectSolves(program, forQuadprog(program)(), seed);
  }
  expect(infeasible).toBeGreaterThan(SEEDS / 10);
});

test('a row that contradicts its copy, or itself, is infeasible', () => {
  for (const { program, rows, seed } of problems(1)) {
    const { lower, upper } = program;
    rowOf(program, rows).set(rowOf(program, 0));
    if (seed % 2) lower[0] = upper[0];
    [lower[rows], upper[rows]] = [upper[0] + 0.01, [Infinity, upper[0] + 0.01, upper[0]][seed % 3]];
    expect(program.solve(), `seed ${seed}`).toBe('infeasible');
  }
});

test.each(['hessian', 'gradient', 'constraints', 'lower', 'upper'])(
  'a NaN in %s is invalid, and leaves no trace',
  (part) => {
    for (const { program, seed } of problems()) {
      program.solve();
      const [expected, sound] = [[...program.solution], program[part][0]];
      program[part][0] = Number.NaN;
      expect(program.solve(), `seed ${seed}`).toBe('invalid');
      program[part][0] = sound;
      expect(program.solve()).toBe('solved');
      expect(largestGap(expected, program.solution)).toBeLessThan(1e-6);
    }
  },
);

test.each([-1, 0, Infinity])(
  'a Hessian with %d on its diagonal is invalid, even with no gradient and no bounds',
  (value) => {
    const program = new QuadraticProgram(2, 1);
    program.hessian.set([1, 0, 0, value]);
    expect(program.solve()).toBe('invalid');
  },
);
