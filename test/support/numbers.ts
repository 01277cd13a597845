import fc from 'fast-check';
import { expect } from 'vitest';

export function expectNear(actual, expected, tolerance, what = '') {
  expect(Math.abs(actual - expected), `${what} ${actual} should be ${expected}`).toBeLessThanOrEqual(tolerance);
}

export function expectRelative(actual, expected, tolerance, what = '') {
  expectNear(actual, expected, tolerance * Math.abs(expected), what);
}

/** Evenly spread, unlike fc.double, which favours tiny numbers. */
export const between = (from, to) => fc.integer({ min: 0, max: 1e6 }).map((n) => from + ((to - from) * n) / 1e6);

export const slopeOf = (f, t, step = 1e-6) => (f(t + step) - f(t - step)) / (2 * step);

export function linkLengths(nodes) {
  const lengths = [];
  for (let i = 3; i < nodes.length; i += 3) {
    lengths.push(Math.hypot(nodes[i] - nodes[i - 3], nodes[i + 1] - nodes[i - 2], nodes[i + 2] - nodes[i - 1]));
  }
  return lengths;
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** One classical Runge-Kutta step of state' = slope(state). */
export function rungeKutta(slope, state, step) {
  const along = (rates, share) => state.map((value, i) => value + share * step * rates[i]);
  const a = slope(state);
  const b = slope(along(a, 0.5));
  const c = slope(along(b, 0.5));
  const d = slope(along(c, 1));
  return state.map((value, i) => value + (step * (a[i] + 2 * b[i] + 2 * c[i] + d[i])) / 6);
}

export function expectAllNear(actual, expected, tolerance, what = '') {
  expect(actual.length, what).toBe(expected.length);
  const gaps = Array.from(expected, (value, i) => Math.abs(actual[i] - value));
  const worst = gaps.findIndex((gap) => !(gap <= tolerance));
  expect(worst, `${what}[${worst}] ${actual[worst]} should be ${expected[worst]}`).toBe(-1);
}

export const randomList = (random, length, size = 1) =>
  Float64Array.from({ length }, () => random.uniform(-size, size));
