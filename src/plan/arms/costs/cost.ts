import type { SolverStatus } from '../../../math/least-squares.js';
import type { Scenario } from '../../../model/scenario.js';
import { sizeOf } from '../../tuning.js';

/** One thing that a search asks of a motion. Its numbers are for a robot of size 1. */
export interface Cost {
  name: string;
  /** Empty for a ratio. */
  unit: string;
  /** How its numbers grow with a robot's size: as that to half this power. */
  growth: number;
  /** A value on the right side of this costs nothing. */
  aim: number;
  /** A miss of this much is a residual of 1. */
  scale: number;
  /** Past this, the motion is not expected to work. A cost whose limit is not a number is a preference. */
  limit: number;
  /** A second aim with a smaller scale: a margin may be traded for the rope's sake, but not the last of it. */
  steep?: { aim: number; scale: number };
  /** What is wrong, as a clause. */
  describe(value: number, where?: string): string;
}

// Under one gravity, times and speeds go as the root of lengths.
const GROWTHS: Record<string, number> = { m: 2, 'm of rope': 2, s: 1, 'm/s': 1 };

export const costNamed = (
  name: string,
  unit: string,
  { aim = 0, scale, limit = Number.NaN, steep }: Pick<Cost, 'scale'> & Partial<Cost>,
  describe: Cost['describe'],
): Cost => ({ name, unit, growth: GROWTHS[unit] ?? 0, aim, scale, limit, steep, describe });

/** A cost that a search left short of its aim, at its worst. */
export interface Miss {
  cost: string;
  unit: string;
  value: number;
  aim: number;
  /** False when only a margin or a preference is missed. */
  isPastLimit: boolean;
  text: string;
}

/** How a search ended. It is `solved` when no cost is past its limit. */
export interface SearchReport {
  status: SolverStatus;
  /** Those past their limits first, and then by residual. */
  misses: Miss[];
}

/** The residuals of one motion, each 0 or less where its aim is met. */
export class Tally {
  readonly residuals: number[] = [];
  /** Of those that are added next. */
  weight = 1;
  /** Times the aims of those that have a steep one: the room that the arms keep. */
  room = 1;
  /** The part of the body that those are about. */
  where?: string;
  private readonly factors: Float64Array;

  constructor(scenario: Scenario) {
    const size = sizeOf(scenario);
    this.factors = Float64Array.of(1, Math.sqrt(size), size);
  }

  /** A number of a cost's, at this robot's size. */
  sized({ growth }: Cost, value: number): number {
    return this.factors[growth] * value;
  }

  atMost(cost: Cost, value: number, aim = this.sized(cost, cost.aim)): void {
    this.add(cost, value, aim, (value - aim) / this.sized(cost, cost.scale), 1);
  }

  atLeast(cost: Cost, value: number, aim = this.sized(cost, cost.aim)): void {
    const { steep } = cost;
    const residual = ((steep ? this.room : 1) * aim - value) / this.sized(cost, cost.scale);
    this.add(
      cost,
      value,
      aim,
      steep
        ? Math.max(residual, (this.room * this.sized(cost, steep.aim) - value) / this.sized(cost, steep.scale))
        : residual,
      -1,
    );
  }

  /** To either side of 0. Two residuals keep each one smooth. */
  within(cost: Cost, value: number, aim = this.sized(cost, cost.aim)): void {
    this.atMost(cost, value, aim);
    this.atMost(cost, -value, aim);
  }

  /** `side` is 1 where the limit is above, and −1 where it is below. */
  add(_cost: Cost, _value: number, _aim: number, residual: number, _side: number): void {
    this.residuals.push(this.weight * residual);
  }

  /** Each residual at its worst over the items, so that their number does not depend on how many there are. */
  worstOver<Item>(items: readonly Item[], count: (item: Item) => void): void {
    const { residuals } = this;
    const from = residuals.length;
    count(items[0]);
    const to = residuals.length;
    for (const item of items.slice(1)) {
      count(item);
      for (let i = from; i < to; i++) residuals[i] = Math.max(residuals[i], residuals[i + to - from]);
      residuals.length = to;
    }
  }
}

/** A tally that can also say what was missed. */
export class ReportingTally extends Tally {
  private readonly worst = new Map<string, { miss: Miss; residual: number }>();

  override add(cost: Cost, value: number, aim: number, residual: number, side: number): void {
    super.add(cost, value, aim, residual, side);
    const isPastLimit = residual > 0 && side * value > side * this.sized(cost, cost.limit);
    const known = this.worst.get(cost.name);
    const isWorse = known?.miss.isPastLimit === isPastLimit ? residual > known.residual : isPastLimit || !known;
    if (!(residual > 0 && isWorse)) return;
    const text = cost.describe(value, this.where);
    this.worst.set(cost.name, { miss: { cost: cost.name, unit: cost.unit, value, aim, isPastLimit, text }, residual });
  }

  get misses(): Miss[] {
    return [...this.worst.values()]
      .sort((a, b) => Number(b.miss.isPastLimit) - Number(a.miss.isPastLimit) || b.residual - a.residual)
      .map(({ miss }) => miss);
  }

  report(status: SolverStatus): SearchReport {
    const { misses } = this;
    if (!misses.some(({ isPastLimit }) => isPastLimit)) return { status: 'solved', misses };
    return { status: status === 'solved' ? 'infeasible' : status, misses };
  }
}
