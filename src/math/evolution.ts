import { factorCholesky } from './cholesky.js';
import { Random } from './random.js';

export interface Candidate {
  point: number[];
  cost: number;
}

export interface EvolutionOptions {
  /** The spread of the first generation, the same in every coordinate. */
  spread: number;
  population: number;
  generations: number;
  seed: number;
  onGeneration?: (generation: number) => void;
  /** Asked before each generation. */
  isDone?: (best: Candidate, generation: number) => boolean;
}

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

/**
 * Minimises a rough function by CMA-ES, with Hansen's usual constants. The same seed gives the same result.
 * `cost` may stop early and return any value above `bar`, since such a point is unlikely to be selected.
 */
export function evolve(
  cost: (point: number[], bar: number) => number,
  start: number[],
  options: EvolutionOptions,
): Candidate {
  const size = start.length;
  const random = new Random(options.seed);
  const parents = options.population >> 1;
  const rawWeights = Array.from({ length: parents }, (_, rank) => Math.log((parents + 0.5) / (rank + 1)));
  const weights = rawWeights.map((weight) => weight / total(rawWeights));
  const effective = 1 / total(weights.map((weight) => weight * weight));
  const pathRate = (4 + effective / size) / (size + 4 + (2 * effective) / size);
  const spreadRate = (effective + 2) / (size + effective + 5);
  const pathWeight = 2 / ((size + 1.3) ** 2 + effective);
  const parentWeight = (2 * (effective - 2 + 1 / effective)) / ((size + 2) ** 2 + effective);
  const expectedNorm = Math.sqrt(size) * (1 - 1 / (4 * size));

  let { spread } = options;
  let mean = start;
  let [path, spreadPath] = [start.map(() => 0), start.map(() => 0)];
  let best: Candidate = { point: start, cost: cost(start, Infinity) };
  const covariance = Float64Array.from({ length: size * size }, (_, i) => (i % (size + 1) === 0 ? 1 : 0));
  for (let generation = 0; generation < options.generations && !options.isDone?.(best, generation); generation++) {
    options.onGeneration?.(generation);
    const factor = covariance.slice();
    factorCholesky(factor, size);
    const ranked: (Candidate & { noise: number[]; step: number[] })[] = [];
    for (let child = 0; child < options.population; child++) {
      const noise = start.map(() => random.normal());
      const step = noise.map((_, row) =>
        total(noise.slice(0, row + 1).map((value, column) => factor[row * size + column] * value)),
      );
      const point = mean.map((value, i) => value + spread * step[i]);
      ranked.push({ noise, step, point, cost: cost(point, ranked[parents - 1]?.cost ?? Infinity) });
      ranked.sort((a, b) => a.cost - b.cost);
    }
    if (ranked[0].cost < best.cost) best = { point: ranked[0].point, cost: ranked[0].cost };

    const blend = (pick: (parent: (typeof ranked)[number]) => number): number =>
      total(weights.map((weight, rank) => weight * pick(ranked[rank])));
    const follow = (old: number[], rate: number, key: 'noise' | 'step'): number[] =>
      old.map(
        (value, i) => (1 - rate) * value + Math.sqrt(rate * (2 - rate) * effective) * blend((parent) => parent[key][i]),
      );
    mean = mean.map((_, i) => blend(({ point }) => point[i]));
    path = follow(path, pathRate, 'step');
    spreadPath = follow(spreadPath, spreadRate, 'noise');
    for (let row = 0; row < size; row++) {
      for (let column = 0; column <= row; column++) {
        const learnt =
          pathWeight * path[row] * path[column] + parentWeight * blend(({ step }) => step[row] * step[column]);
        covariance[row * size + column] = (1 - pathWeight - parentWeight) * covariance[row * size + column] + learnt;
      }
    }
    spread *= Math.exp((spreadRate / (1 + spreadRate)) * (Math.hypot(...spreadPath) / expectedNorm - 1));
  }
  return best;
}
