// The least largest share of a motor, as a least-squares problem: each group of joints has a level, which is one more
// unknown. The level has a cost, and so has every share that is above it.
import type { Block } from '../../../math/band-squares.js';
import { MOTOR_GROUPS } from '../motor-groups.js';
import { LEVELS } from '../tuning.js';
import type { Linearised } from './collocation.js';
import type { Levelled } from './costs.js';

/** `levelled` has an entry for each measure that counts. The levels' unknowns begin at `first`. */
export function levelBlocks(
  blocks: readonly Linearised[],
  levelled: readonly (Levelled | undefined)[],
  first: number,
): Block[] {
  const peaks = MOTOR_GROUPS.map(() => 0);
  for (const { values, watched } of blocks) {
    for (let row = 0; row < values.length; row++) {
      const share = levelled[watched[row]];
      if (share) peaks[share.group] = Math.max(peaks[share.group], share.gain * Math.abs(values[row]));
    }
  }
  const highest = Math.max(...peaks);
  if (highest === 0) return [];
  const excesses = blocks.flatMap(({ unknowns, values, watched, slopes }): Block | [] => {
    const [width, rows] = [unknowns.length, [] as number[]];
    for (let row = 0; row < values.length; row++) {
      const share = levelled[watched[row]];
      if (share && share.gain * Math.abs(values[row]) > LEVELS.watched * peaks[share.group]) rows.push(row);
    }
    if (rows.length === 0) return [];
    const wide = width + peaks.length;
    const block = {
      unknowns: Int32Array.of(...unknowns, ...peaks.map((_, group) => first + group)),
      values: new Float64Array(rows.length),
      slopes: new Float64Array(rows.length * wide),
      bands: new Float64Array(4 * rows.length),
    };
    for (const [i, row] of rows.entries()) {
      const { group, gain } = levelled[watched[row]] as Levelled;
      const factor = (Math.sign(values[row]) * gain) / highest;
      block.values[i] = factor * values[row] - peaks[group] / highest;
      for (let column = 0; column < width; column++)
        block.slopes[i * wide + column] = factor * slopes[row * width + column];
      block.slopes[i * wide + width + group] = -1;
      block.bands.set([i, -Infinity, 0, 1 / LEVELS.excess ** 2], 4 * i);
    }
    return block;
  });
  // Weighted so that the cost goes as the fourth power: the busiest group comes first.
  const levels = peaks.map(
    (peak, group): Block => ({
      unknowns: Int32Array.of(first + group),
      values: Float64Array.of(peak / highest),
      slopes: Float64Array.of(1),
      bands: Float64Array.of(0, 0, 0, LEVELS.weight * blocks.length * (peak / highest) ** 2),
    }),
  );
  return [...excesses, ...levels];
}
