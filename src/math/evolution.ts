import { toGrain } from './numbers.js';
import type { Random } from './random.js';

export interface EvolutionOptions {
  /** The first standard deviation, in every coordinate. */
  spread: number;
  population: number;
  generations: number;
  /** The cost at which it stops. */
  enough: number;
  random: Random;
  onProgress?: (share: number) => void;
}

/**
 * The best point that an evolution strategy meets, and its last mean, which owes less to luck where costs are rough. It is CMA-ES in Beyer and Sendhoff's form (2017), which adapts the
 * covariance's square root and so needs no decomposition. `costsOf` gets a whole generation at once.
 */
export function evolve(
  costsOf: (points: number[][]) => number[],
  start: readonly number[],
  { spread, population, generations, enough, random, onProgress }: EvolutionOptions,
): { point: number[]; cost: number; mean: number[] } {
  const size = start.length;
  const ranks = Array.from({ length: population >> 1 }, (_, rank) => Math.log((population + 1) / 2 / (rank + 1)));
  const total = ranks.reduce((sum, weight) => sum + weight);
  const weights = ranks.map((weight) => weight / total);
  const parents = 1 / weights.reduce((sum, weight) => sum + weight * weight, 0);
  const pathRate = (parents + 2) / (parents + size + 5);
  const rankOneRate = 2 / ((size + 1.3) ** 2 + parents);
  const parentsRate = Math.min(1 - rankOneRate, (2 * (parents - 2 + 1 / parents)) / ((size + 2) ** 2 + parents));

  let shape = start.map((_, row) => start.map((_, column): number => Number(row === column)));
  const shaped = (vector: number[]): number[] =>
    shape.map((row) => row.reduce((sum, entry, i) => sum + entry * vector[i], 0));
  let [mean, path, deviation] = [[...start], start.map(() => 0), spread];
  let best = { point: mean, cost: costsOf([mean])[0] };
  for (let generation = 0; generation < generations && best.cost > enough; generation++) {
    onProgress?.(generation / generations);
    const draws = Array.from({ length: population }, () => start.map(() => random.normal()));
    const steps = draws.map(shaped);
    const points = steps.map((step) => mean.map((value, i) => toGrain(value + deviation * step[i])));
    const costs = costsOf(points);
    const order = [...costs.keys()].sort((a, b) => costs[a] - costs[b]);
    if (costs[order[0]] < best.cost) best = { point: points[order[0]], cost: costs[order[0]] };

    const weighted = (of: (child: number) => number): number =>
      weights.reduce((sum, weight, rank) => sum + weight * of(order[rank]), 0);
    mean = mean.map((_, i) => weighted((child) => points[child][i]));
    const gain = Math.sqrt(parents * pathRate * (2 - pathRate));
    path = path.map((value, i) => (1 - pathRate) * value + gain * weighted((child) => draws[child][i]));
    const along = shaped(path);
    shape = shape.map((entries, row) =>
      entries.map(
        (entry, column) =>
          entry +
          (rankOneRate / 2) * (along[row] * path[column] - entry) +
          (parentsRate / 2) * (weighted((child) => steps[child][row] * draws[child][column]) - entry),
      ),
    );
    deviation *= Math.exp((pathRate / 2) * (Math.hypot(...path) ** 2 / size - 1));
  }
  return { ...best, mean: mean.map(toGrain) };
}
