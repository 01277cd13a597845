// One step of a descent: which way, and how far.
import { type Block, solveBands } from '../../../math/band-squares.js';
import { ROLL } from '../../../math/root-axes.js';
import { MOTOR_GROUPS } from '../motor-groups.js';
import { DESCENT, REACH } from '../tuning.js';
import { type Collocation, type Iterate, type Linearised, withValues } from './collocation.js';
import { standsOnOneFoot } from './costs.js';
import { levelBlocks } from './levels.js';

export const worstMiss = ({ misses }: Iterate): number =>
  misses.reduce((worst, { feet, hands }) => Math.max(worst, feet, hands), 0);

// A metre moves the body about as much as a few radians do.
export const leverOf = (coordinate: number): number => (coordinate < ROLL ? 1 : 1 / 4);

/** The measures as linear functions of the control points that `slots` leaves free. */
export interface LinearModel {
  slots: Int32Array;
  blocks: Linearised[];
}

/** A cost on the step's own speed. The dynamics bend with its square, so without this the steps shake the trunk and never settle. */
function calmingBlocks({ coordinates, instants, timeline }: Collocation, slots: Int32Array): Block[] {
  const weight = standsOnOneFoot(instants) ? DESCENT.onOneFoot.calming : DESCENT.calming;
  const { times } = timeline.knots;
  return [...slots.subarray(1)].flatMap((next, k) => {
    if (slots[k] < 0 && next < 0) return [];
    const rate = 1 / (times[k + 1] - times[k]);
    return coordinates.map((coordinate, n) => ({
      unknowns: Int32Array.from([slots[k], next], (slot) => (slot < 0 ? -1 : slot * coordinates.length + n)),
      values: new Float64Array(1),
      slopes: Float64Array.of(-rate, rate),
      bands: Float64Array.of(0, 0, 0, weight * leverOf(coordinate) ** 2),
    }));
  });
}

/** For each control point of the timeline. */
export function stepOf(
  problem: Collocation,
  { slots, blocks }: LinearModel,
  current: Iterate,
  damping: number,
): Float64Array {
  const { coordinates, levelled } = problem;
  const count = coordinates.length;
  const dampings = Array.from(
    { length: count * (1 + Math.max(...slots)) },
    (_, i) => damping * leverOf(coordinates[i % count]) ** 2,
  );
  const levels = levelBlocks(withValues(blocks, current), levelled, dampings.length);
  const step = solveBands(
    [...blocks.filter(({ unknowns }) => unknowns.length > 0), ...levels, ...calmingBlocks(problem, slots)],
    Float64Array.from([...dampings, ...MOTOR_GROUPS.map(() => 1)]),
  );
  return current.controls.map((_, i) => {
    const slot = slots[Math.floor(i / count)];
    return slot < 0 ? 0 : step[slot * count + (i % count)];
  });
}

/** As much of a step as keeps the limbs on their paths. */
export function stepped(
  problem: Collocation,
  current: Iterate,
  step: Float64Array,
  length: number,
): Iterate | undefined {
  const allowedMiss = Math.max(REACH.tolerance / 2, worstMiss(current));
  const first = Math.min(1, DESCENT.longestStep / length);
  for (let share = first; share > 0.1 * first; share /= 2) {
    const moved = current.controls.map((value, i) => value + share * step[i]);
    const tried = problem.evaluate(moved, current.postures.values);
    if (worstMiss(tried) <= 1.05 * allowedMiss) return tried;
  }
  return undefined;
}
