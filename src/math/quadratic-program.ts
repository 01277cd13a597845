import { UpperFactor } from './upper-factor.js';

/** `invalid` means a number that is not finite, or a Hessian that is not positive definite. */
export type QpStatus = 'solved' | 'infeasible' | 'out of iterations' | 'invalid';

// Of a constraint, in its own units.
const FEASIBLE = 1e-8;
// A constraint depends on those in the working set if less than this share of its squared length is new.
const DEPENDENT = 1e-11;
const ITERATIONS_PER_ROW = 6;

/**
 * Minimises ½xᵀHx + gᵀx subject to lower ≤ Ax ≤ upper, by the dual active-set method of Arnström, Bemporad and Axehill
 * (2022). With H = UUᵀ and y = Uᵀx + U⁻¹g it seeks the shortest y. Each solve starts from the last one's working set,
 * and none allocates. The caller fills the problem's arrays.
 */
export class QuadraticProgram {
  readonly size: number;
  readonly rows: number;
  /** By rows. Only its lower triangle is read. */
  readonly hessian: Float64Array;
  readonly gradient: Float64Array;
  /** By rows. Equal bounds make an equality, and infinite ones no bound. */
  readonly constraints: Float64Array;
  /** Of each row, a column before which it is all 0. It only saves time, and may be left at 0. */
  readonly firsts: Int32Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  readonly solution: Float64Array;
  /** Ax at the solution, for each row that has a bound. */
  readonly values: Float64Array;
  /** Changes of the working set in the last solve. */
  iterations = 0;

  private readonly factor: UpperFactor;
  private readonly shift: Float64Array;
  private readonly shifted: Float64Array;
  /** U⁻¹a of each row that has been in the working set, and the products of those. */
  private readonly normals: Float64Array;
  private readonly gram: Float64Array;
  /** Of each row: 1 at its upper bound, −1 at its lower, and 0 outside the working set. */
  private readonly sides: Int8Array;
  private readonly lastSides: Int8Array;
  private readonly multipliers: Float64Array;
  private readonly offsets: Float64Array;
  /** The working set, and the LDLᵀ factors of its Gram matrix. */
  private readonly working: Int32Array;
  private count = 0;
  /** How many of its rows those factors are up to date for. */
  private factored = 0;
  private readonly triangle: Float64Array;
  private readonly pivots: Float64Array;
  private readonly direction: Float64Array;

  constructor(size: number, rows: number) {
    const numbers = (count: number): Float64Array => new Float64Array(count);
    this.size = size;
    this.rows = rows;
    this.hessian = numbers(size * size);
    this.factor = new UpperFactor(size);
    [this.gradient, this.solution, this.shift, this.shifted] = [size, size, size, size].map(numbers);
    [this.constraints, this.normals] = [rows * size, rows * size].map(numbers);
    [this.gram, this.triangle] = [rows * rows, rows * rows].map(numbers);
    [this.multipliers, this.offsets, this.pivots, this.direction] = [rows, rows, rows, rows].map(numbers);
    this.values = numbers(rows);
    this.firsts = new Int32Array(rows);
    this.lower = numbers(rows).fill(-Infinity);
    this.upper = numbers(rows).fill(Infinity);
    this.sides = new Int8Array(rows);
    this.lastSides = new Int8Array(rows);
    this.working = new Int32Array(rows);
  }

  solve(): QpStatus {
    const status = this.iterate();
    if (status !== 'solved') this.sides.fill(0);
    return status;
  }

  private iterate(): QpStatus {
    const { factor, shift, size } = this;
    if (!factor.set(this.hessian)) return 'invalid';
    factor.divide(this.gradient, 0, shift);
    for (let i = 0; i < size; i++) if (!Number.isFinite(shift[i])) return 'invalid';
    for (let row = 0; row < this.rows; row++) {
      if (this.lower[row] > this.upper[row]) return 'infeasible';
      if (!(this.lower[row] <= this.upper[row])) return 'invalid';
    }
    this.warmStart();
    for (this.iterations = 0; this.iterations <= ITERATIONS_PER_ROW * this.rows; this.iterations++) {
      const isSingular = this.isLastDependent();
      if (isSingular) this.findNullDirection();
      else this.findNewtonDirection();
      if (this.stepToBlock(isSingular)) continue;
      if (isSingular) return 'infeasible';
      this.recoverSolution();
      const violated = this.mostViolated();
      if (violated < 0) return violated === -1 ? 'solved' : 'invalid';
      this.multipliers[violated] = 0;
      this.add(violated);
    }
    return 'out of iterations';
  }

  /** Equalities first, since they never leave. */
  private warmStart(): void {
    const { sides, lastSides, lower, upper, multipliers } = this;
    lastSides.set(sides);
    sides.fill(0);
    this.count = this.factored = 0;
    for (let pass = 0; pass < 2; pass++) {
      for (let row = 0; row < this.rows; row++) {
        const isEquality = lower[row] === upper[row];
        const side = isEquality ? 1 : lastSides[row];
        if (isEquality !== (pass === 0) || side === 0 || !Number.isFinite(side > 0 ? upper[row] : lower[row])) continue;
        if (isEquality || !(side * multipliers[row] > 0)) multipliers[row] = 0;
        sides[row] = side;
        this.add(row);
        if (this.isLastDependent()) this.remove(this.count - 1);
      }
    }
  }

  private add(row: number): void {
    const { normals, gram, working, shift, size, rows } = this;
    const at = row * size;
    this.factor.divide(this.constraints, at, normals);
    let offset = 0;
    for (let i = 0; i < size; i++) offset += normals[at + i] * shift[i];
    this.offsets[row] = offset;
    working[this.count++] = row;
    for (let place = 0; place < this.count; place++) {
      let product = 0;
      for (let i = 0, j = working[place] * size; i < size; i++, j++) product += normals[at + i] * normals[j];
      gram[row * rows + working[place]] = product;
    }
  }

  private remove(place: number): void {
    const { working } = this;
    this.sides[working[place]] = 0;
    this.count--;
    this.factored = Math.min(this.factored, place);
    for (let next = place; next < this.count; next++) working[next] = working[next + 1];
  }

  private factorRow(place: number): void {
    const { triangle, pivots, gram, working, rows } = this;
    const at = place * rows;
    let pivot = gram[working[place] * (rows + 1)];
    for (let other = 0; other < place; other++) {
      let sum = gram[working[place] * rows + working[other]];
      for (let k = 0; k < other; k++) sum -= triangle[at + k] * pivots[k] * triangle[other * rows + k];
      triangle[at + other] = sum / pivots[other];
      pivot -= sum * triangle[at + other];
    }
    pivots[place] = pivot;
  }

  /** Brings the factors up to date, too. */
  private isLastDependent(): boolean {
    while (this.factored < this.count) this.factorRow(this.factored++);
    const last = this.count - 1;
    if (last >= this.size) return true;
    return last >= 0 && this.pivots[last] <= DEPENDENT * this.gram[this.working[last] * (this.rows + 1)];
  }

  private backSubstitute(): void {
    const { direction, triangle, count, rows } = this;
    for (let place = count - 2; place >= 0; place--)
      for (let k = place + 1; k < count; k++) direction[place] -= triangle[k * rows + place] * direction[k];
  }

  /** From the multipliers to those that put the whole working set on its bounds. */
  private findNewtonDirection(): void {
    const { direction, triangle, working, count, rows } = this;
    for (let place = 0; place < count; place++) {
      const row = working[place];
      let sum = -(this.sides[row] > 0 ? this.upper[row] : this.lower[row]) - this.offsets[row];
      for (let k = 0; k < place; k++) sum -= triangle[place * rows + k] * direction[k];
      direction[place] = sum;
    }
    for (let place = 0; place < count; place++) direction[place] /= this.pivots[place];
    this.backSubstitute();
    for (let place = 0; place < count; place++) direction[place] -= this.multipliers[working[place]];
  }

  /** The change that gives the newest constraint some of the others' load, and leaves y where it is. */
  private findNullDirection(): void {
    this.direction.fill(0);
    this.direction[this.count - 1] = this.sides[this.working[this.count - 1]];
    this.backSubstitute();
  }

  /** Moves the multipliers until one would change its sign, and drops that constraint. False if none would. */
  private stepToBlock(isUnbounded: boolean): boolean {
    const { direction, multipliers, working, count } = this;
    let length = isUnbounded ? Infinity : 1;
    let blocking = -1;
    for (let place = 0; place < count; place++) {
      const row = working[place];
      if (this.lower[row] === this.upper[row] || this.sides[row] * direction[place] > -DEPENDENT) continue;
      const room = Math.max(0, -multipliers[row] / direction[place]);
      if (room >= length) continue;
      length = room;
      blocking = place;
    }
    if (length === Infinity) return false;
    for (let place = 0; place < count; place++) multipliers[working[place]] += length * direction[place];
    if (blocking >= 0) this.remove(blocking);
    return blocking >= 0;
  }

  private recoverSolution(): void {
    const { shifted: x, normals, working, size } = this;
    for (let i = 0; i < size; i++) x[i] = -this.shift[i];
    for (let place = 0; place < this.count; place++) {
      const multiplier = this.multipliers[working[place]];
      for (let i = 0, j = working[place] * size; i < size; i++, j++) x[i] -= multiplier * normals[j];
    }
    this.factor.divideTransposed(x, this.solution);
  }

  /** Also sets that row's side. It is −1 if all hold, and −2 if one is not a number. */
  private mostViolated(): number {
    const { solution: x, constraints, lower, upper, sides, size } = this;
    let worst = FEASIBLE;
    let violated = -1;
    let side = 0;
    for (let row = 0; row < this.rows; row++) {
      if (lower[row] === -Infinity && upper[row] === Infinity) continue;
      // Two sums, so that neither addition waits for the other.
      const first = this.firsts[row];
      const spare = (size - first) % 2;
      let even = spare * constraints[row * size + first] * x[first];
      let odd = 0;
      for (let i = first + spare, j = row * size + i; i < size; i = (i + 2) | 0, j = (j + 2) | 0) {
        even += constraints[j] * x[i];
        odd += constraints[(j + 1) | 0] * x[(i + 1) | 0];
      }
      const value = even + odd;
      this.values[row] = value;
      if (!Number.isFinite(value)) return -2;
      const excess = Math.max(value - upper[row], lower[row] - value);
      if (sides[row] !== 0 || excess <= worst) continue;
      worst = excess;
      violated = row;
      side = value > upper[row] ? 1 : -1;
    }
    if (violated >= 0) sides[violated] = side;
    return violated;
  }
}
