import { TURN } from './numbers.js';
import { Skyline } from './skyline.js';

const ORDER = 3;
const ORDER_FACTORIAL = 6;

/** With more samples than this to a period of the cutoff, rounding spoils the solve. */
export const MOST_SAMPLES_PER_CUTOFF = 400;

/**
 * Whittaker's smoother: the curve that is nearest to the samples for its squared jerk. It takes uneven times, has no
 * lag and needs no padding. Its gain at a frequency f is 1 / (1 + (f / cutoff)⁶), as that of a third-order Butterworth
 * filter run both ways.
 */
export function smoothed(times: Float64Array, values: Float64Array, cutoff: number): Float64Array {
  const matrix = new Skyline(Int32Array.from(times, (_, row) => Math.max(0, row - ORDER)));
  const { entries, offsets } = matrix;
  const stiffness = (TURN * cutoff) ** (-2 * ORDER);
  // Solving for the change keeps the digits that the stiff matrix would take from the values.
  const change = new Float64Array(times.length);
  const weights = new Float64Array(ORDER + 1);
  for (let row = 0; row < times.length; row++) entries[offsets[row] + row] = 1;
  for (let first = 0; first + ORDER < times.length; first++) {
    let jerk = 0;
    for (let i = 0; i <= ORDER; i++) {
      weights[i] = ORDER_FACTORIAL;
      for (let j = 0; j <= ORDER; j++) if (j !== i) weights[i] /= times[first + i] - times[first + j];
      jerk += weights[i] * (values[first + i] - values[first]);
    }
    for (let i = 0; i <= ORDER; i++) {
      change[first + i] -= stiffness * weights[i] * jerk;
      for (let j = 0; j <= i; j++) entries[offsets[first + i] + first + j] += stiffness * weights[i] * weights[j];
    }
  }
  matrix.solve(change);
  return change.map((step, row) => values[row] + step);
}
