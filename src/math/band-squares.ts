import { Skyline } from './skyline.js';

/** Linear measures that depend on only a few of the unknowns, and the bands that they should lie in. */
export interface Block {
  /** The unknown of each column; −1 for one that is held. Two columns may share one. */
  unknowns: Int32Array;
  values: Float64Array;
  /** A row for each value. */
  slopes: Float64Array;
  /** Four numbers a band: which value, its least, its most, and the weight of a squared miss. */
  bands: Float64Array;
}

const MOST_PASSES = 25;
const SETTLED = 1e-2;

/** The slope and the curvature of the cost, this far along a direction. */
function alongLine(
  blocks: readonly Block[],
  values: Float64Array[],
  changes: Float64Array[],
  share: number,
): [number, number] {
  let slope = 0;
  let curvature = 0;
  for (let n = 0; n < blocks.length; n++) {
    const { bands } = blocks[n];
    const [from, along] = [values[n], changes[n]];
    for (let at = 0; at < bands.length; at += 4) {
      const change = along[bands[at] | 0];
      const value = from[bands[at] | 0] + share * change;
      if (value > bands[at + 1] && value < bands[at + 2]) continue;
      slope += bands[at + 3] * change * (value - (value > bands[at + 1] ? bands[at + 2] : bands[at + 1]));
      curvature += bands[at + 3] * change * change;
    }
  }
  return [slope, curvature];
}

/**
 * Adds the pulls of the bands that are missed to `right`. The matrix has each row with the weight in `counted` already,
 * and few of those change from pass to pass.
 */
function accumulate(
  { unknowns, slopes, bands }: Block,
  values: Float64Array,
  counted: Float64Array,
  matrix: Skyline,
  right: Float64Array,
  local: Float64Array,
): void {
  const width = unknowns.length;
  const pulls = width * width;
  let hasChanged = false;
  for (let i = 0; i < width; i++) local[pulls + i] = 0;
  for (let at = 0; at < bands.length; ) {
    const index = bands[at] | 0;
    const value = values[index];
    const row = index * width;
    let weight = 0;
    let pull = 0;
    for (; at < bands.length && bands[at] === index; at += 4) {
      if (value > bands[at + 1] && value < bands[at + 2]) continue;
      weight += bands[at + 3];
      pull += bands[at + 3] * ((value > bands[at + 1] ? bands[at + 2] : bands[at + 1]) - value);
    }
    if (weight > 0) for (let i = 0; i < width; i++) local[pulls + i] += pull * slopes[row + i];
    const change = weight - counted[index];
    if (change === 0) continue;
    if (!hasChanged) local.fill(0, 0, pulls);
    hasChanged = true;
    counted[index] = weight;
    for (let i = 0; i < width; i++) {
      const weighted = change * slopes[row + i];
      for (let j = 0, entry = i * width; j <= i && weighted !== 0; j++) local[entry + j] += weighted * slopes[row + j];
    }
  }
  const { entries, offsets } = matrix;
  for (let i = 0; i < width; i++) {
    const a = unknowns[i];
    if (a < 0) continue;
    right[a] += local[pulls + i];
    for (let j = 0; j <= i && hasChanged; j++) {
      const b = unknowns[j];
      if (b >= 0)
        entries[a > b ? offsets[a] + b : offsets[b] + a] += (a === b && i !== j ? 2 : 1) * local[i * width + j];
    }
  }
}

/** How each value changes along a direction. */
function writeChanges(
  { unknowns, slopes }: Block,
  direction: Float64Array,
  part: Float64Array,
  changes: Float64Array,
): void {
  const width = unknowns.length;
  for (let i = 0; i < width; i++) part[i] = unknowns[i] < 0 ? 0 : direction[unknowns[i]];
  for (let index = 0, at = 0; index < changes.length; index++) {
    let sum = 0;
    for (let i = 0; i < width; i++) sum += slopes[at++] * part[i];
    changes[index] = sum;
  }
}

/**
 * The step that minimises the weighted squares by which values miss their bands, plus `damping` times its own squares:
 * Newton's method on the bands that are missed, with a line search. The bands of one value must follow each other.
 * It stops when a pass gains a `negligible` cost.
 */
export function solveBands(blocks: readonly Block[], damping: Float64Array, negligible = 1): Float64Array {
  const firsts = Int32Array.from(damping, (_, unknown) => unknown);
  for (const { unknowns } of blocks) {
    const first = unknowns.reduce((least, unknown) => (unknown < 0 ? least : Math.min(least, unknown)), Infinity);
    for (const unknown of unknowns) if (unknown >= 0) firsts[unknown] = Math.min(firsts[unknown], first);
  }
  const [matrix, factor] = [new Skyline(firsts), new Skyline(firsts)];
  for (let unknown = 0; unknown < damping.length; unknown++)
    matrix.entries[matrix.offsets[unknown] + unknown] = damping[unknown];
  const step = new Float64Array(damping.length);
  // One buffer serves all the blocks, since a typed array is dear to make.
  const perValue = (): Float64Array[] => {
    const all = new Float64Array(blocks.reduce((sum, { values }) => sum + values.length, 0));
    let end = 0;
    return blocks.map(({ values }) => {
      end += values.length;
      return all.subarray(end - values.length, end);
    });
  };
  const [values, changes, counted] = [perValue(), perValue(), perValue()];
  for (const [n, block] of blocks.entries()) values[n].set(block.values);
  const widest = blocks.reduce((most, { unknowns }) => Math.max(most, unknowns.length), 0);
  const [local, part] = [new Float64Array(widest * (widest + 1)), new Float64Array(widest)];
  for (let pass = 0, gained = 0; pass < MOST_PASSES; pass++) {
    const direction = step.map((value, unknown) => -damping[unknown] * value);
    for (let n = 0; n < blocks.length; n++) accumulate(blocks[n], values[n], counted[n], matrix, direction, local);
    factor.entries.set(matrix.entries);
    factor.solve(direction);
    for (let n = 0; n < blocks.length; n++) writeChanges(blocks[n], direction, part, changes[n]);
    const across = direction.reduce((sum, value, i) => sum + damping[i] * value * step[i], 0);
    const own = direction.reduce((sum, value, i) => sum + damping[i] * value * value, 0);
    // The cost is convex along the line, so Newton's method inside a bracket finds its least.
    let [share, lowest, highest] = [1, 0, 2];
    for (let search = 0; search < 8; search++) {
      const [slope, curvature] = alongLine(blocks, values, changes, share);
      const move = -(slope + across + share * own) / (curvature + own);
      if (!(Math.abs(move) > 0.02 * share)) break;
      if (move > 0) lowest = share;
      else highest = share;
      share = share + move > lowest && share + move < highest ? share + move : (lowest + highest) / 2;
    }
    const gain = -share * (alongLine(blocks, values, changes, 0)[0] + across);
    for (let i = 0; i < step.length; i++) step[i] += share * direction[i];
    values.forEach((list, n) => {
      for (let i = 0; i < list.length; i++) list[i] += share * changes[n][i];
    });
    gained = pass === 0 ? 0 : gained + gain;
    if (share > 0.9 && gain < negligible + SETTLED * gained) break;
  }
  return step;
}
