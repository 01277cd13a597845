import { factorCholesky, solveCholesky } from './cholesky.js';

/** The residuals at each of several points, so that they can be worked out as a batch. One of 0 or less costs nothing. */
export type Residuals = (points: number[][]) => number[][];

export interface LeastSquaresProblem {
  /** These are differenced for the Jacobian. */
  residuals: Residuals;
  /** Dearer versions of the same residuals. If given, they are what is minimised, with the Jacobian of the cheap ones. */
  exact?: readonly Residuals[];
}

export interface SolverOptions {
  iterations: number;
  /** The cost at which the problem counts as solved. */
  enough?: number;
  onProgress?: (share: number) => void;
}

/** `infeasible` means stalled with residuals left. That is local: another start may do better. */
export type SolverStatus = 'solved' | 'infeasible' | 'out of iterations';

export interface Solution {
  status: SolverStatus;
  point: number[];
  cost: number;
}

// Wide enough to see past a simulation's noise, in coordinates whose useful range is a few units.
const DIFFERENCE = 0.08;
// A weak prior at the origin settles the coordinates on which no residual depends.
const PRIOR = 0.002;
const FIRST_DAMPING = 0.3;
const TRIES = 3;
// It has stalled after this many iterations that each keep more than this share of the cost.
const STALL = { iterations: 3, share: 0.97 };

const costOf = (versions: number[][]): number =>
  versions.flat().reduce((sum, residual) => sum + Math.max(0, residual) ** 2, 0) / versions.length;

/** The step that is best if the residuals are linear: Newton's method, on those that each step leaves above 0. */
function bestStep(point: number[], versions: number[][], slopes: number[][], damping: number): Float64Array {
  const size = point.length;
  const step = new Float64Array(size);
  for (let pass = 0; pass < 10; pass++) {
    const normal = new Float64Array(size * size);
    const target = Float64Array.from(point, (value) => -PRIOR * value);
    for (let i = 0; i < size; i++) normal[i * (size + 1)] = damping + PRIOR;
    slopes.forEach((slope, index) => {
      let [change, share, residual] = [0, 0, 0];
      for (let i = 0; i < size; i++) change += slope[i] * step[i];
      for (const version of versions) {
        if (version[index] + change <= 0) continue;
        share += 1 / versions.length;
        residual += version[index] / versions.length;
      }
      for (let row = 0; share > 0 && row < size; row++) {
        target[row] -= residual * slope[row];
        for (let column = 0; column <= row; column++) normal[row * size + column] += share * slope[row] * slope[column];
      }
    });
    factorCholesky(normal, size);
    solveCholesky(normal, target, size);
    // Going only part of the way keeps the set of active residuals from cycling.
    for (let i = 0; i < size; i++) step[i] += (target[i] - step[i]) / (1 + pass / 3);
  }
  return step;
}

/** Minimises the sum of the squared positive residuals, averaged over the exact versions, by Levenberg and Marquardt's method. */
export function solveLeastSquares(
  { residuals, exact }: LeastSquaresProblem,
  start: number[],
  options: SolverOptions,
): Solution {
  const { iterations, enough = 0, onProgress } = options;
  const evaluate = (point: number[]) => {
    const versions = (exact ?? [residuals]).map((version) => version([point])[0]);
    return { point, versions, cost: costOf(versions) };
  };
  let best = evaluate(start);
  let damping = FIRST_DAMPING;
  for (let iteration = 0, idle = 0; ; iteration++) {
    const { point, versions, cost } = best;
    if (cost <= enough) return { status: 'solved', point, cost };
    if (idle >= STALL.iterations) return { status: 'infeasible', point, cost };
    if (iteration >= iterations) return { status: 'out of iterations', point, cost };
    onProgress?.(iteration / iterations);
    // The side and the width change each time, so that one misleading difference does not end the descent.
    const differences = point.map((_, i) => DIFFERENCE * (1 + idle) * (-1) ** (i + iteration));
    const neighbours = point.map((value, i) => point.with(i, value + differences[i]));
    const [here, ...moved] = exact ? residuals([point, ...neighbours]) : [versions[0], ...residuals(neighbours)];
    const slopes = here.map((residual, index) => moved.map((there, i) => (there[index] - residual) / differences[i]));
    for (let attempt = 0; attempt < TRIES && best.point === point; attempt++) {
      const step = bestStep(point, versions, slopes, damping * (cost + enough));
      const next = evaluate(point.map((value, i) => value + step[i]));
      if (next.cost < cost) best = next;
      damping *= next.cost < cost ? 0.4 : 4;
    }
    damping = Math.min(damping, 8 * FIRST_DAMPING);
    idle = best.cost < STALL.share * cost ? 0 : idle + 1;
  }
}
