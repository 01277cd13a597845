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
// In Newton's steps: how far the line search may go.
const FURTHEST = 2;

/** The edge of a band that a value is on or beyond, or NaN if it is inside. */
const edgeOf = (bands: Float64Array, at: number, value: number): number =>
  value <= bands[at + 1] ? bands[at + 1] : value >= bands[at + 2] ? bands[at + 2] : Number.NaN;

/** A band that its value enters or leaves along a direction: the only kind that makes the cost there other than a parabola. */
interface Crossing {
  block: Block;
  at: number;
  value: number;
  change: number;
}

/** By how much the weight of such a band, and its pull on its value, differ from what they would be had nothing been crossed. */
function surpriseOf({ block: { bands }, at, value, change }: Crossing, share: number): [weight: number, pull: number] {
  const there = value + share * change;
  const [before, after] = [edgeOf(bands, at, value), edgeOf(bands, at, there)];
  const [was, is] = [Number.isNaN(before) ? 0 : 1, Number.isNaN(after) ? 0 : 1];
  return [bands[at + 3] * (is - was), bands[at + 3] * ((is && after - there) - (was && before - there))];
}

/** The normal equations of the bands that are missed: the cost's curvature, and its pull on each unknown. */
class NormalEquations {
  readonly matrix: Skyline;
  readonly pulls: Float64Array;
  private readonly local: Float64Array;

  constructor(blocks: readonly Block[], damping: Float64Array, firsts: Int32Array, widest: number) {
    this.matrix = new Skyline(firsts);
    this.pulls = new Float64Array(damping.length);
    this.local = new Float64Array(widest * widest);
    for (const [unknown, own] of damping.entries()) this.matrix.entries[this.matrix.offsets[unknown] + unknown] = own;
    for (const block of blocks) {
      const { bands, values } = block;
      for (let at = 0; at < bands.length; ) {
        const row = bands[at] | 0;
        let weight = 0;
        let pull = 0;
        for (; at < bands.length && bands[at] === row; at += 4) {
          const edge = edgeOf(bands, at, values[row]);
          if (Number.isNaN(edge)) continue;
          weight += bands[at + 3];
          pull += bands[at + 3] * (edge - values[row]);
        }
        if (weight > 0) this.addRow(block, row, weight, pull);
      }
      this.flush(block);
    }
  }

  /** The matrix has it after the next `flush` of its block. */
  addRow({ unknowns, slopes }: Block, row: number, weight: number, pull: number): void {
    const { local, pulls } = this;
    const width = unknowns.length;
    for (let i = 0, from = row * width; i < width; i++) {
      const slope = slopes[from + i];
      if (slope === 0 || unknowns[i] < 0) continue;
      pulls[unknowns[i]] += pull * slope;
      const weighted = weight * slope;
      for (let j = from, entry = i * width; j <= from + i; j++) local[entry++] += weighted * slopes[j];
    }
  }

  flush({ unknowns }: Block): void {
    const { local } = this;
    const { entries, offsets } = this.matrix;
    const width = unknowns.length;
    for (let i = 0; i < width; i++) {
      const a = unknowns[i];
      for (let j = 0; j <= i && a >= 0; j++) {
        const b = unknowns[j];
        if (b >= 0)
          entries[a > b ? offsets[a] + b : offsets[b] + a] += (a === b && i !== j ? 2 : 1) * local[i * width + j];
        local[i * width + j] = 0;
      }
    }
  }
}

/** Writes how each value that has a band with an inside changes along a direction, and adds the bands that are crossed. */
function findCrossings(
  block: Block,
  part: Float64Array,
  values: Float64Array,
  changes: Float64Array,
  first: number,
  crossings: Crossing[],
): void {
  const { slopes, bands } = block;
  const width = block.unknowns.length;
  for (let at = 0, known = -1, change = 0; at < bands.length; at += 4) {
    const least = bands[at + 1];
    const most = bands[at + 2];
    if (least === most) continue;
    const row = bands[at] | 0;
    if (row !== known) {
      let i = 0;
      let from = row * width;
      let a = 0;
      let b = 0;
      let c = 0;
      for (; i + 2 < width; i += 3, from += 3) {
        a += slopes[from] * part[i];
        b += slopes[from + 1] * part[i + 1];
        c += slopes[from + 2] * part[i + 2];
      }
      for (; i < width; i++) a += slopes[from++] * part[i];
      changes[first + row] = change = a + b + c;
      known = row;
    }
    const value = values[first + row];
    const far = value + FURTHEST * change;
    if (value <= least !== far <= least || value >= most !== far >= most) crossings.push({ block, at, value, change });
  }
}

/** The share of Newton's step at which the cost is least. It is convex, so Newton's method inside a bracket finds that. */
function lineSearch(crossings: readonly Crossing[], curvature: number): number {
  let [share, lowest, highest] = [1, 0, FURTHEST];
  for (let search = 0; search < 8; search++) {
    let [fall, bend] = [(1 - share) * curvature, curvature];
    for (const crossing of crossings) {
      const [weight, pull] = surpriseOf(crossing, share);
      fall += pull * crossing.change;
      bend += weight * crossing.change ** 2;
    }
    const move = fall / bend;
    if (!(Math.abs(move) > 0.02 * share)) break;
    if (move > 0) lowest = share;
    else highest = share;
    share = share + move > lowest && share + move < highest ? share + move : (lowest + highest) / 2;
  }
  return share;
}

function firstsOf(blocks: readonly Block[], count: number): Int32Array {
  const firsts = Int32Array.from({ length: count }, (_, unknown) => unknown);
  for (const { unknowns } of blocks) {
    const first = unknowns.reduce((least, unknown) => (unknown < 0 ? least : Math.min(least, unknown)), Infinity);
    for (const unknown of unknowns) if (unknown >= 0) firsts[unknown] = Math.min(firsts[unknown], first);
  }
  return firsts;
}

/**
 * The step that minimises the weighted squares by which values miss their bands, plus `damping` times its own squares:
 * Newton's method on the bands that are missed, with a line search. The bands of one value must follow each other.
 * It stops when a pass gains a `negligible` cost.
 */
export function solveBands(blocks: readonly Block[], damping: Float64Array, negligible = 1): Float64Array {
  const firsts = firstsOf(blocks, damping.length);
  const widest = blocks.reduce((most, { unknowns }) => Math.max(most, unknowns.length), 0);
  const equations = new NormalEquations(blocks, damping, firsts, widest);
  const { matrix, pulls } = equations;
  const [factor, step, part] = [new Skyline(firsts), new Float64Array(damping.length), new Float64Array(widest)];
  // Those of all blocks, one after another.
  const values = new Float64Array(blocks.reduce((sum, block) => sum + block.values.length, 0));
  const changes = values.slice();
  for (let n = 0, first = 0; n < blocks.length; first += blocks[n++].values.length) values.set(blocks[n].values, first);
  for (let pass = 0, gained = 0; pass < MOST_PASSES; pass++) {
    const direction = pulls.slice();
    factor.entries.set(matrix.entries);
    factor.solve(direction);
    const crossings: Crossing[] = [];
    for (let n = 0, first = 0; n < blocks.length; first += blocks[n++].values.length) {
      const { unknowns } = blocks[n];
      for (let i = 0; i < unknowns.length; i++) part[i] = unknowns[i] < 0 ? 0 : direction[unknowns[i]];
      findCrossings(blocks[n], part, values, changes, first, crossings);
    }
    let curvature = 0;
    for (let i = 0; i < step.length; i++) curvature += pulls[i] * direction[i];
    const share = lineSearch(crossings, curvature);
    for (let i = 0; i < step.length; i++) {
      step[i] += share * direction[i];
      pulls[i] *= 1 - share;
    }
    const gain = share * curvature;
    gained = pass === 0 ? 0 : gained + gain;
    if (share > 0.9 && gain < negligible + SETTLED * gained) break;
    for (let i = 0; i < values.length; i++) values[i] += share * changes[i];
    let hasAdded = false;
    for (const [i, crossing] of crossings.entries()) {
      const { block, at } = crossing;
      const [weight, pull] = surpriseOf(crossing, share);
      if (weight !== 0 || pull !== 0) {
        equations.addRow(block, block.bands[at], weight, pull);
        hasAdded = true;
      }
      if (hasAdded && crossings[i + 1]?.block !== block) {
        equations.flush(block);
        hasAdded = false;
      }
    }
  }
  return step;
}
