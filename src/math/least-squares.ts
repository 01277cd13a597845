import { type Block, solveBands } from './band-squares.js';
import { factorCholesky } from './cholesky.js';
import { least, toGrain } from './numbers.js';

/** The residuals at each of several points, so that they can be worked out as a batch. One of 0 or less costs nothing. */
export type Residuals = (points: number[][]) => number[][];

export interface LeastSquaresProblem {
  /** These are differenced for the Jacobian. */
  residuals: Residuals;
  /** Dearer versions of the same residuals. If given, they are what is minimised, with the Jacobian of the cheap ones. */
  exact?: readonly Residuals[];
}

export interface SolverOptions {
  /** Each takes a new Jacobian. */
  iterations: number;
  /** The cost at which the problem counts as solved. */
  enough?: number;
  /** The cost of a squared step away from the start. The usual one only settles coordinates on which nothing depends. */
  tether?: number;
  /** It has stalled after so many iterations that each keep more than this share of the cost. */
  stall?: typeof STALL;
  onProgress?: (share: number) => void;
}

/** `infeasible` means stalled with residuals left. That is local: another start may do better. */
export type SolverStatus = 'solved' | 'infeasible' | 'out of iterations';

export interface Solution {
  status: SolverStatus;
  point: number[];
  cost: number;
}

// Differences are first along the coordinates, whose useful range is a few units. They are never wider than the second.
const WIDTH = { first: 0.15, most: 0.7 };
// After that each is wide enough to change the residuals by this much, or by this share of their length.
const CHANGE = { least: 1, share: 0.25 };
const TETHER = 0.002;
// Of a squared difference, and times the cost. The tries, which are times that, go in one batch.
const FIRST_DAMPING = 0.007;
const TRIES = [0.05, 0.25, 1, 4];
// Times a step's damping, for the step that corrects it.
const CORRECTING = 4;
// In differences: a residual that is further below 0 than this is left out.
const LONG_STEP = 8;
const STALL = { iterations: 3, share: 0.98 };

/** The sum of the squared positive residuals. One that is not a number makes it none. */
export function costOf(residuals: readonly number[]): number {
  let sum = 0;
  for (let i = 0; i < residuals.length; i++) if (!(residuals[i] <= 0)) sum += residuals[i] * residuals[i];
  return sum;
}

interface Trial {
  point: number[];
  versions: number[][];
  cost: number;
  /** With the tether's. */
  total: number;
}

/** How the residuals change along each of some directions: by rows, with the length of each row. */
interface Jacobian {
  directions: number[][];
  slopes: Float64Array;
  lengths: Float64Array;
}

function jacobianOf(directions: number[][], here: number[], moved: number[][]): Jacobian {
  const size = directions.length;
  const [slopes, lengths] = [new Float64Array(size * here.length), new Float64Array(here.length)];
  for (let column = 0; column < size; column++) {
    const there = moved[column];
    for (let row = 0; row < here.length; row++) {
      const slope = there[row] - here[row];
      slopes[row * size + column] = slope;
      lengths[row] += slope * slope;
    }
  }
  return { directions, slopes, lengths: lengths.map(Math.sqrt) };
}

/** The residuals and the tether as linear functions of a step along the directions. */
function linearModel(
  strayed: number[],
  tether: number,
  versions: number[][],
  { directions, slopes, lengths }: Jacobian,
): Block {
  const size = strayed.length;
  const values = [...strayed];
  const bands = strayed.flatMap((_, row) => [row, 0, 0, tether]);
  const rows: number[] = [];
  for (let row = 0; row < lengths.length; row++) {
    for (const version of versions) {
      if (lengths[row] === 0 || version[row] < -LONG_STEP * lengths[row]) continue;
      bands.push(values.length, -Infinity, 0, 1 / versions.length);
      values.push(version[row]);
      rows.push(row);
    }
  }
  const kept = new Float64Array(size * values.length);
  kept.set(strayed.flatMap((_, row) => directions.map((direction) => direction[row])));
  for (const [i, row] of rows.entries()) kept.set(slopes.subarray(row * size, (row + 1) * size), (size + i) * size);
  return {
    unknowns: Int32Array.from(strayed.keys()),
    values: Float64Array.from(values),
    slopes: kept,
    bands: Float64Array.from(bands),
  };
}

/**
 * Directions that are conjugate in the cost's curvature, each as long as changes the residuals by about `change`. A
 * simulation is noisy, and along the floor of a narrow valley only a wide difference shows the slope.
 */
function conjugateDirections({ directions, slopes, lengths }: Jacobian, here: number[], change: number): number[][] {
  const size = directions.length;
  const metric = new Float64Array(size * size);
  for (let row = 0; row < lengths.length; row++) {
    if (here[row] < -lengths[row] || lengths[row] === 0) continue;
    for (let i = 0, at = row * size; i < size; i++)
      for (let j = 0; j <= i; j++) metric[i * size + j] += (slopes[at + i] * slopes[at + j]) / change ** 2;
  }
  // A difference that fell off a cliff says little of the curvature.
  const trust = directions.map((_, i) => Math.min(1, 3 / Math.sqrt(metric[i * size + i])));
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      const overlap = directions[i].reduce((sum, value, k) => sum + value * directions[j][k], 0) / WIDTH.most ** 2;
      metric[i * size + j] = 0.8 * (trust[i] * trust[j] * metric[i * size + j] + overlap) + (i === j ? 0.2 : 0);
    }
  }
  factorCholesky(metric, size);
  const next: number[][] = [];
  // Each turns round, so that the curvature does not mislead the same way twice.
  for (let i = 0; i < size; i++)
    next.push(
      directions[i].map(
        (value, k) =>
          next.reduce((sum, other, j) => sum - metric[i * size + j] * other[k], -value) / metric[i * size + i],
      ),
    );
  return next.map((direction) => direction.map(toGrain));
}

/** Minimises the sum of the squared positive residuals, averaged over the exact versions, by Levenberg and Marquardt's method. */
export function solveLeastSquares(
  { residuals, exact }: LeastSquaresProblem,
  start: readonly number[],
  { iterations, enough = 0, tether = TETHER, stall = STALL, onProgress }: SolverOptions,
): Solution {
  const strayedOf = (point: number[]): number[] => point.map((value, i) => value - start[i]);
  const evaluate = (points: number[][], kinds = exact ?? [residuals]): Trial[] => {
    const all = kinds.map((version) => version(points));
    return points.map((point, i) => {
      const versions = all.map((version) => version[i]);
      const cost = versions.reduce((sum, version) => sum + costOf(version), 0) / versions.length;
      return { point, versions, cost, total: cost + tether * Math.hypot(...strayedOf(point)) ** 2 };
    });
  };
  const stepFrom = ({ point, versions, total }: Trial, jacobian: Jacobian, damping: number): number[] => {
    const model = linearModel(strayedOf(point), tether, versions, jacobian);
    const step = solveBands([model], new Float64Array(point.length).fill(damping), 1e-2 * total);
    return point.map((value, k) =>
      toGrain(jacobian.directions.reduce((sum, direction, i) => sum + step[i] * direction[k], value)),
    );
  };
  let [best] = evaluate([[...start]]);
  let directions = start.map((_, i) => start.map((_, k) => (i === k ? WIDTH.first * (-1) ** i : 0)));
  let damping = FIRST_DAMPING;
  for (let iteration = 0, idle = 0; ; iteration++) {
    const from = best;
    const { point, cost, total } = from;
    if (cost <= enough) return { status: 'solved', point, cost };
    if (idle >= stall.iterations) return { status: 'infeasible', point, cost };
    if (iteration >= iterations) return { status: 'out of iterations', point, cost };
    onProgress?.(iteration / iterations);
    const neighbours = evaluate(
      directions.map((direction) => point.map((value, k) => value + direction[k])),
      [residuals],
    );
    const [here] = exact ? residuals([point]) : from.versions;
    const jacobian = jacobianOf(
      directions,
      here,
      neighbours.map(({ versions }) => versions[0]),
    );
    const dampings = TRIES.map((factor) => factor * damping * (total + enough));
    const tried = evaluate(dampings.map((each) => stepFrom(from, jacobian, each)));
    // A long step leaves the floor of a valley that bends, and a second one with the same slopes comes back to it.
    const corrected = evaluate(tried.map((trial, i) => stepFrom(trial, jacobian, CORRECTING * dampings[i])));
    const stepped = [...tried, ...corrected];
    const next = least(stepped, (trial) => trial.total);
    damping = Math.min(
      8 * FIRST_DAMPING,
      damping * (next.total < total ? 0.7 * TRIES[stepped.indexOf(next) % TRIES.length] : 2),
    );
    // A difference that happens to do well is kept, unless the point is to be held still.
    best = least([from, next, ...(exact || tether > 1 ? [] : neighbours)], (trial) => trial.total);
    idle = best.total < stall.share * total ? 0 : idle + 1;
    directions = conjugateDirections(jacobian, here, Math.max(CHANGE.least, CHANGE.share * Math.sqrt(best.cost)));
  }
}
