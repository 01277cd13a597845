import { createRequire } from 'node:module';
import type { QuadraticProgram } from '../../src/math/quadratic-program.js';

const { solveQP } = createRequire(import.meta.url)('quadprog');

type Problem = Pick<QuadraticProgram, 'size' | 'rows' | 'hessian' | 'gradient' | 'constraints' | 'lower' | 'upper'>;

/** Puts a problem in quadprog's form, which counts from 1. The solve that it gives can be called once. */
export function forQuadprog({
  size,
  rows,
  hessian,
  gradient,
  constraints,
  lower,
  upper,
}: Problem): () => number[] | undefined {
  const listOf = <Item>(count: number, item: (i: number) => Item) => [
    0,
    ...Array.from({ length: count }, (_, i) => item(i)),
  ];
  const all = Array.from({ length: rows }, (_, row) => row);
  const equalities = all.filter((row) => lower[row] === upper[row]).map((row) => ({ row, sign: 1, bound: lower[row] }));
  const inequalities = all
    .filter((row) => lower[row] !== upper[row])
    .flatMap((row) => [
      { row, sign: 1, bound: lower[row] },
      { row, sign: -1, bound: -upper[row] },
    ])
    .filter(({ bound }) => bound > -Infinity);
  const sides = [...equalities, ...inequalities];
  const matrix = listOf(size, (i) => listOf(size, (k) => hessian[Math.max(i, k) * size + Math.min(i, k)]));
  const pull = listOf(size, (i) => -gradient[i]);
  const normals = listOf(size, (i) =>
    listOf(sides.length, (k) => sides[k].sign * constraints[sides[k].row * size + i]),
  );
  const bounds = listOf(sides.length, (k) => sides[k].bound);
  return () => {
    const { solution, message } = solveQP(matrix, pull, normals, bounds, equalities.length);
    return message === '' ? solution.slice(1) : undefined;
  };
}
