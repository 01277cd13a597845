import type { Block } from '../../../math/band-squares.js';
import { curveSample, type KnotCurve } from '../../../math/knots.js';
import { X } from '../../../math/root-axes.js';
import type { Scenario } from '../../../model/scenario.js';
import { type Misses, WholeBodyIk } from '../../../robot/ik/whole-body.js';
import type { Standing } from '../standing.js';
import { type PostureSample, Wrenches } from '../wrenches.js';
import { CloseCalls } from './close-calls.js';
import { costsOf, type Extent, type Instant, type KnotCost, type Levelled, type Measured } from './costs.js';
import type { Timeline } from './timeline.js';

/** One motion of root and waist, with the limbs that it leads to and what each cost measures. */
export interface Iterate {
  /** Of the varied coordinates. */
  controls: Float64Array;
  postures: KnotCurve;
  /** At each knot, for each varied coordinate: how the posture changes with it. */
  slopes: Float64Array;
  misses: Misses[];
  instants: Measured[];
  measures: Float64Array[];
}

/** `watched` says which of the measures each row is. */
export type Linearised = Block & { watched: Int32Array };

// Of a value, a rate and an acceleration: each in proportion to its size in a motion.
const NUDGES = [1e-7, 3e-6, 1e-4];

const sampleOf = ({ values, rates, accelerations }: KnotCurve, from: number, size: number): PostureSample => ({
  values: values.subarray(from, from + size),
  rates: rates.subarray(from, from + size),
  accelerations: accelerations.subarray(from, from + size),
});

/**
 * The motion as a function of few unknowns. Root and waist are splines; the limbs follow by inverse kinematics, so
 * hands and feet are always on their paths; and the costs are measured at each knot.
 */
export class Collocation {
  readonly costs: KnotCost[];
  readonly coordinates: readonly number[];
  /** For each measure. */
  readonly levelled: (Levelled | undefined)[];
  readonly timeline: Timeline;
  readonly instants: readonly Instant[];
  private readonly ik: WholeBodyIk;
  private readonly loads: Wrenches;
  private readonly closeCalls: CloseCalls;
  private readonly dofs: number;
  private readonly size: number;
  private readonly moved: PostureSample;
  private readonly there: Float64Array;

  constructor(
    standing: Standing,
    scenario: Scenario,
    timeline: Timeline,
    instants: readonly Instant[],
    coordinates: readonly number[],
  ) {
    this.closeCalls = new CloseCalls(standing);
    this.costs = costsOf(standing, scenario, coordinates, this.closeCalls.count, instants);
    this.levelled = this.costs.flatMap(({ size, levelled }) => levelled ?? Array(size).fill(undefined));
    this.coordinates = coordinates;
    this.timeline = timeline;
    this.instants = instants;
    this.ik = new WholeBodyIk(standing.robot, standing.tasks);
    this.loads = new Wrenches(standing.robot, standing.body, scenario.world);
    this.dofs = standing.body.dofs;
    this.size = this.costs.reduce((sum, { size }) => sum + size, 0);
    this.moved = curveSample(this.dofs);
    this.there = new Float64Array(this.size);
  }

  /** `near` has a posture for each knot: it gives the coordinates that are not varied, and the legs a start. */
  evaluate(controls: Float64Array, near: Float64Array): Iterate {
    const { coordinates, dofs, instants } = this;
    const { knots } = this.timeline;
    const count = coordinates.length;
    const varied = knots.evaluate(controls, count, 0);
    const values = near.slice();
    const slopes = new Float64Array(count * values.length);
    const misses = instants.map((instant, k) => {
      const posture = values.subarray(k * dofs, (k + 1) * dofs);
      for (let n = 0; n < count; n++) posture[coordinates[n]] = varied[k * count + n];
      posture[X] += instant.travel;
      return this.ik.solveWithSlopes(posture, instant, coordinates, slopes.subarray(k * count * dofs));
    });
    const postures = knots.through(values, dofs);
    const measured: Measured[] = [];
    const measures = instants.map((instant, k) => {
      const sample = sampleOf(postures, k * dofs, dofs);
      this.loads.solve(sample, instant.rope, instant.contacts);
      measured[k] = { ...instant, closeCalls: this.closeCalls.find(this.loads.state) };
      return this.measure(sample, measured[k], new Float64Array(this.size), 0);
    });
    return { controls, postures, slopes, misses, instants: measured, measures };
  }

  /** At each knot: the most by which the feet pass the share of the soles and of the friction that is planned for. */
  overloads({ measures }: Iterate): number[] {
    // The last measure of each only centres the pressure.
    const rows = this.rowsOf('support').flatMap((own) => own.slice(0, -1));
    return measures.map((values, k) =>
      this.instants[k].groundTime > 0 ? Math.max(0, ...rows.map((row) => values[row])) : 0,
    );
  }

  /** At each knot: the largest share of a motor that is used. */
  motorUses({ measures }: Iterate): number[] {
    const [rows] = this.rowsOf('torque');
    return measures.map((values) => Math.max(...rows.map((row) => Math.abs(values[row]))));
  }

  /** For each cost of a name: which of the measures are its own. */
  private rowsOf(name: string): number[][] {
    let end = 0;
    return this.costs.flatMap((cost) => {
      const rows = Array.from({ length: cost.size }, () => end++);
      return cost.name === name ? [rows] : [];
    });
  }

  /** The bands of flight and of stance, four numbers each as a `Block` has them, and the measures that have any. */
  private bandsFor(measures: readonly Float64Array[]): { bands: Float64Array; watched: Int32Array }[] {
    const [lowest, highest] = [measures[0].slice(), measures[0].slice()];
    for (const values of measures) {
      for (let i = 0; i < values.length; i++) {
        lowest[i] = Math.min(lowest[i], values[i]);
        highest[i] = Math.max(highest[i], values[i]);
      }
    }
    const extentOf = (at: number): Extent => ({
      from: lowest[at],
      to: highest[at],
      peak: Math.max(-lowest[at], highest[at]),
    });
    const all = this.costs.flatMap((cost) => Array.from({ length: cost.size }, (_, index) => ({ cost, index })));
    return [true, false].map((inFlight) => {
      const banded = all
        .map(({ cost, index }, at) => ({ at, own: cost.bands(index, inFlight, extentOf(at)) }))
        .filter(({ own }) => own.length > 0);
      const bands = banded.flatMap(({ own }, row) =>
        own.flatMap(([least, most, scale]) => [row, least, most, 1 / scale ** 2]),
      );
      return { bands: Float64Array.from(bands), watched: Int32Array.from(banded, ({ at }) => at) };
    });
  }

  /** The measures at each knot as linear functions of the three control points around it. One whose `slots` hold all three has no columns. */
  linearise(iterate: Iterate, slots: Int32Array): Linearised[] {
    const { slopes, measures } = iterate;
    const { dofs, coordinates } = this;
    const { knots } = this.timeline;
    const count = coordinates.length;
    const tangents = knots.through(slopes, count * dofs);
    const [flight, standing] = this.bandsFor(measures);
    return this.instants.map(({ groundTime }, k): Linearised => {
      const { bands, watched } = groundTime === 0 ? flight : standing;
      const isFree = slots.subarray(Math.max(0, k - 1), k + 2).some((slot) => slot >= 0);
      const unknowns = new Int32Array(isFree ? 3 * count : 0);
      for (let column = 0; column < unknowns.length; column++) {
        const slot = slots[k - 1 + Math.floor(column / count)] ?? -1;
        unknowns[column] = slot < 0 ? -1 : slot * count + (column % count);
      }
      const block = {
        unknowns,
        bands,
        watched,
        values: new Float64Array(watched.length),
        slopes: new Float64Array(watched.length * unknowns.length),
      };
      if (isFree) this.differentiate(k, iterate, tangents, block);
      return block;
    });
  }

  /** With S the posture's slope, a coordinate's change δ moves the posture by Sδ, its rates by (Sδ)′ and so on. */
  private differentiate(k: number, iterate: Iterate, tangents: KnotCurve, { watched, slopes }: Linearised): void {
    const { dofs, moved, there } = this;
    const [postures, instant, measures] = [iterate.postures, iterate.instants[k], iterate.measures[k]];
    const { stencils } = this.timeline.knots;
    const count = this.coordinates.length;
    // The highest order comes first, so that each call finds the lower ones as it needs them.
    for (let order = 2; order >= 0; order--) {
      const nudge = NUDGES[order];
      const [ofValue, ofRate, ofAcceleration] = [
        order === 0 ? nudge : 0,
        order === 1 ? nudge : 0,
        order === 2 ? nudge : 0,
      ];
      for (let n = 0; n < count; n++) {
        for (let i = 0, at = k * dofs, j = (k * count + n) * dofs; i < dofs; i++, at++, j++) {
          const slope = tangents.values[j];
          const slopeRate = tangents.rates[j];
          moved.values[i] = postures.values[at] + ofValue * slope;
          moved.rates[i] = postures.rates[at] + ofValue * slopeRate + ofRate * slope;
          moved.accelerations[i] =
            postures.accelerations[at] +
            ofValue * tangents.accelerations[j] +
            2 * ofRate * slopeRate +
            ofAcceleration * slope;
        }
        there.set(measures);
        this.loads.solve(moved, instant.rope, instant.contacts, order === 2 && n === 0 ? 0 : order);
        this.measure(moved, instant, there, order);
        const at = 9 * k + 3 * order;
        for (let row = 0, column = n; row < watched.length; row++, column += 3 * count) {
          const slope = (there[watched[row]] - measures[watched[row]]) / nudge;
          slopes[column] += slope * stencils[at];
          slopes[column + count] += slope * stencils[at + 1];
          slopes[column + 2 * count] += slope * stencils[at + 2];
        }
      }
    }
  }

  /** Only the costs that depend on a derivative of this order or above. The loads must be the sample's. */
  private measure(sample: PostureSample, instant: Measured, out: Float64Array, order: number): Float64Array {
    let at = 0;
    for (const cost of this.costs) {
      if (cost.order >= order) cost.measure(sample, this.loads, instant, out, at);
      at += cost.size;
    }
    return out;
  }
}

/** Gives the blocks the values of an iterate. Their slopes may be those of an earlier one. */
export function withValues(blocks: Linearised[], { measures }: Iterate): Linearised[] {
  blocks.forEach(({ values, watched }, k) => {
    for (let row = 0; row < values.length; row++) values[row] = measures[k][watched[row]];
  });
  return blocks;
}
