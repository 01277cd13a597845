import type { Block } from '../math/band-squares.js';
import type { KnotCurve } from '../math/knots.js';
import type { Scenario } from '../model/scenario.js';
import { type Misses, WholeBodyIk } from '../robot/ik/whole-body.js';
import { type Cost, costsOf, type Instant } from './costs.js';
import { Loads, type PostureSample } from './loads.js';
import type { Stance } from './stance.js';
import type { Timeline } from './timeline.js';

/** One motion of root and waist, with the limbs that it leads to and what each cost measures. */
export interface Iterate {
  /** Of the varied coordinates. */
  controls: Float64Array;
  postures: KnotCurve;
  /** At each knot, for each varied coordinate: how the posture changes with it. */
  slopes: Float64Array;
  misses: Misses[];
  measures: Float64Array[];
}

const NUDGE = 1e-7;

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
  readonly costs: Cost[];
  readonly coordinates: readonly number[];
  private readonly timeline: Timeline;
  private readonly instants: readonly Instant[];
  private readonly ik: WholeBodyIk;
  private readonly loads: Loads;
  private readonly dofs: number;
  private readonly size: number;

  constructor(
    stance: Stance,
    scenario: Scenario,
    timeline: Timeline,
    instants: readonly Instant[],
    coordinates: readonly number[],
  ) {
    this.costs = costsOf(stance, scenario, coordinates);
    this.coordinates = coordinates;
    this.timeline = timeline;
    this.instants = instants;
    this.ik = new WholeBodyIk(stance.robot, stance.tasks);
    this.loads = new Loads(stance.robot, stance.body, scenario.world);
    this.dofs = stance.body.dofs;
    this.size = this.costs.reduce((sum, { size }) => sum + size, 0);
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
      return this.ik.solveWithSlopes(posture, instant, coordinates, slopes.subarray(k * count * dofs));
    });
    const postures = knots.through(values, dofs);
    const measures = instants.map((instant, k) =>
      this.measure(sampleOf(postures, k * dofs, dofs), instant, new Float64Array(this.size), 0),
    );
    return { controls, postures, slopes, misses, measures };
  }

  /** Visits each measured number: its cost, its place in the cost, and its place among all. */
  eachMeasure(visit: (cost: Cost, index: number, at: number) => void): void {
    let at = 0;
    for (const cost of this.costs) for (let index = 0; index < cost.size; index++) visit(cost, index, at++);
  }

  /** The measures at each knot as linear functions of the three control points around it. */
  linearise({ postures, slopes, measures }: Iterate, previous?: readonly Block[]): Block[] {
    const { dofs, coordinates } = this;
    const { knots, slots } = this.timeline;
    const count = coordinates.length;
    const tangents = knots.through(slopes, count * dofs);
    const peaks = new Float64Array(this.size);
    for (const values of measures)
      for (let i = 0; i < peaks.length; i++) peaks[i] = Math.max(peaks[i], Math.abs(values[i]));
    return this.instants.map((instant, k): Block => {
      const bands: number[] = [];
      this.eachMeasure((cost, index, at) => {
        for (const [least, most, scale] of cost.bands(index, instant, peaks[at]))
          bands.push(at, least, most, 1 / (scale * scale));
      });
      const unknowns = Int32Array.from({ length: 3 * count }, (_, column) => {
        const slot = slots[k - 1 + Math.floor(column / count)] ?? -1;
        return slot < 0 ? -1 : slot * count + (column % count);
      });
      const block = { unknowns, values: measures[k], bands: Float64Array.from(bands) };
      if (previous) return { ...block, slopes: previous[k].slopes };
      const rows = new Float64Array(this.size * 3 * count);
      for (let n = 0; n < count && unknowns.some((unknown) => unknown >= 0); n++)
        this.differentiate(
          k,
          n,
          sampleOf(postures, k * dofs, dofs),
          sampleOf(tangents, (k * count + n) * dofs, dofs),
          measures[k],
          rows,
        );
      return { ...block, slopes: rows };
    });
  }

  /** With S the posture's slope, a coordinate's change δ moves the posture by Sδ, its rates by (Sδ)′ and so on. */
  private differentiate(
    k: number,
    n: number,
    here: PostureSample,
    tangent: PostureSample,
    measures: Float64Array,
    rows: Float64Array,
  ): void {
    const { dofs, size } = this;
    const { stencils } = this.timeline.knots;
    const count = this.coordinates.length;
    const moved = { values: here.values.slice(), rates: here.rates.slice(), accelerations: here.accelerations.slice() };
    const there = new Float64Array(size);
    for (let order = 2; order >= 0; order--) {
      // Each nudge is about as large as a change of that order is in a motion.
      const nudge = NUDGE * 30 ** order;
      const [ofValue, ofRate, ofAcceleration] = [
        order === 0 ? nudge : 0,
        order === 1 ? nudge : 0,
        order === 2 ? nudge : 0,
      ];
      for (let i = 0; i < dofs; i++) {
        const slope = tangent.values[i];
        moved.values[i] = here.values[i] + ofValue * slope;
        moved.rates[i] = here.rates[i] + ofValue * tangent.rates[i] + ofRate * slope;
        moved.accelerations[i] =
          here.accelerations[i] +
          ofValue * tangent.accelerations[i] +
          2 * ofRate * tangent.rates[i] +
          ofAcceleration * slope;
      }
      there.set(measures);
      this.measure(moved, this.instants[k], there, order);
      for (let i = 0, at = n; i < size; i++, at += 3 * count) {
        const slope = (there[i] - measures[i]) / nudge;
        rows[at] += slope * stencils[9 * k + 3 * order];
        rows[at + count] += slope * stencils[9 * k + 3 * order + 1];
        rows[at + 2 * count] += slope * stencils[9 * k + 3 * order + 2];
      }
    }
  }

  /** Only the costs that depend on a derivative of this order or above. */
  private measure(sample: PostureSample, instant: Instant, out: Float64Array, order: number): Float64Array {
    this.loads.solve(sample, instant.rope, instant.groundTime > 0);
    let at = 0;
    for (const cost of this.costs) {
      if (cost.order >= order) cost.measure(sample, this.loads, instant, out, at);
      at += cost.size;
    }
    return out;
  }
}
