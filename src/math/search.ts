import { ConvergenceError } from './errors.js';

type Curve = (x: number) => number;

/** A zero of `f` between two points where its signs differ: false position with the Illinois rule, guarded by bisection. */
export function findRoot(f: Curve, from: number, to: number, tolerance = 1e-14): number {
  let [old, oldValue, latest, latestValue] = [from, f(from), to, f(to)];
  if (oldValue === 0) return old;
  if (!(oldValue * latestValue <= 0)) {
    throw new ConvergenceError(`No root is bracketed: f(${from}) = ${oldValue} and f(${to}) = ${latestValue}.`);
  }
  let checkedWidth = Math.abs(to - from);
  for (let step = 1; latestValue !== 0 && Math.abs(latest - old) > tolerance; step++) {
    let x = latest - (latestValue * (latest - old)) / (latestValue - oldValue);
    if (step % 4 === 0) {
      if (Math.abs(latest - old) > checkedWidth / 2) x = (old + latest) / 2;
      checkedWidth = Math.abs(latest - old);
    }
    if (!((x - old) * (latest - x) > 0)) x = (old + latest) / 2;
    if (x === old || x === latest) break;
    const value = f(x);
    if (Number.isNaN(value)) throw new ConvergenceError(`The function has no value at ${x}.`);
    if (value * latestValue < 0) [old, oldValue] = [latest, latestValue];
    else oldValue /= 2;
    [latest, latestValue] = [x, value];
  }
  return latest;
}

export interface Minimum {
  x: number;
  value: number;
}

const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** The lowest point of a curve with one dip, by golden section, which a kink at the bottom does not upset. */
export function findMinimum(f: Curve, from: number, to: number, tolerance: number): Minimum {
  let left = to - GOLDEN * (to - from);
  let right = from + GOLDEN * (to - from);
  let leftValue = f(left);
  let rightValue = f(right);
  for (let width = to - from; width > tolerance; width *= GOLDEN) {
    if (leftValue < rightValue) {
      right = left;
      rightValue = leftValue;
      left = right - GOLDEN ** 4 * width;
      leftValue = f(left);
    } else {
      left = right;
      leftValue = rightValue;
      right = left + GOLDEN ** 4 * width;
      rightValue = f(right);
    }
  }
  return leftValue < rightValue ? { x: left, value: leftValue } : { x: right, value: rightValue };
}
