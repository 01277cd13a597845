import { factorCholesky, solveCholesky } from './cholesky.js';

/** Amounts by which wishes are missed. One of 0 or less is met, and costs nothing. */
export type Excesses = (point: number[]) => number[];

export interface Wishes {
  /** A cheap version, which is differenced for the slopes. */
  rough: Excesses;
  /** The versions that count, whose slopes are taken to be the rough one's. By default, that one. */
  exact?: readonly Excesses[];
}

export interface DescentOptions {
  iterations: number;
  /** It stops at this cost. */
  enough?: number;
  onProgress?: (share: number) => void;
}

// Wide enough to see past a simulation's noise, in coordinates whose useful range is a few units.
const DIFFERENCE = 0.08;
// A weak pull towards the origin settles the coordinates that no wish cares about.
const PRIOR = 0.002;
const FIRST_DAMPING = 0.3;
const TRIES = 3;
const PATIENCE = 3;

const costOf = (versions: number[][]): number =>
  versions.flat().reduce((sum, excess) => sum + Math.max(0, excess) ** 2, 0) / versions.length;

/** The step that is best if the excesses are linear: Newton's method, on those that each step leaves above 0. */
function bestStep(point: number[], versions: number[][], slopes: number[][], damping: number): Float64Array {
  const size = point.length;
  const step = new Float64Array(size);
  for (let pass = 0; pass < 10; pass++) {
    const normal = new Float64Array(size * size);
    const target = Float64Array.from(point, (value) => -PRIOR * value);
    for (let i = 0; i < size; i++) normal[i * (size + 1)] = damping + PRIOR;
    slopes.forEach((slope, wish) => {
      let [change, share, excess] = [0, 0, 0];
      for (let i = 0; i < size; i++) change += slope[i] * step[i];
      for (const version of versions) {
        if (version[wish] + change <= 0) continue;
        share += 1 / versions.length;
        excess += version[wish] / versions.length;
      }
      for (let row = 0; share > 0 && row < size; row++) {
        target[row] -= excess * slope[row];
        for (let column = 0; column <= row; column++) normal[row * size + column] += share * slope[row] * slope[column];
      }
    });
    factorCholesky(normal, size);
    solveCholesky(normal, target, size);
    // Going only part of the way keeps the set of missed wishes from cycling.
    for (let i = 0; i < size; i++) step[i] += (target[i] - step[i]) / (1 + pass / 3);
  }
  return step;
}

/** Minimises the sum of the squared excesses, averaged over the exact versions, by Levenberg and Marquardt's method. */
export function descend({ rough, exact }: Wishes, start: number[], options: DescentOptions): number[] {
  const { iterations, enough = 0, onProgress } = options;
  const evaluate = (point: number[]) => {
    const versions = (exact ?? [rough]).map((version) => version(point));
    return { point, versions, cost: costOf(versions) };
  };
  let best = evaluate(start);
  let damping = FIRST_DAMPING;
  for (let iteration = 0, idle = 0; iteration < iterations && idle < PATIENCE; iteration++) {
    if (best.cost <= enough) break;
    onProgress?.(iteration / iterations);
    const { point, versions, cost } = best;
    const here = exact ? rough(point) : versions[0];
    // The side and the width change each time, so that one misleading difference does not end the descent.
    const differences = point.map((_, i) => DIFFERENCE * (1 + idle) * (-1) ** (i + iteration));
    const moved = point.map((_, i) => rough(point.map((value, k) => (k === i ? value + differences[i] : value))));
    const slopes = here.map((excess, wish) => moved.map((there, i) => (there[wish] - excess) / differences[i]));
    for (let attempt = 0; attempt < TRIES && best.point === point; attempt++) {
      const step = bestStep(point, versions, slopes, damping * (cost + enough));
      const next = evaluate(point.map((value, i) => value + step[i]));
      if (next.cost < cost) best = next;
      damping *= next.cost < cost ? 0.4 : 4;
    }
    damping = Math.min(damping, 8 * FIRST_DAMPING);
    idle = best.cost < 0.97 * cost ? 0 : idle + 1;
  }
  return best.point;
}
