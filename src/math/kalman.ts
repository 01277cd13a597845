import { UNSET } from './trajectory.js';

/** A Kalman filter's state and covariance, corrected by one number at a time. Nothing in it allocates. */
export class Kalman {
  readonly size: number;
  readonly state: Float64Array;
  /** By rows. */
  readonly covariance: Float64Array;
  /** The next measurement: `value` is `row` · state, plus noise of this variance. */
  readonly row: Float64Array;
  value = UNSET;
  noise = UNSET;
  /** Of the last measurement, against what the state had foretold. */
  innovation = UNSET;
  private readonly gain: Float64Array;

  /** The state starts at 0, with these standard deviations. */
  constructor(deviations: readonly number[]) {
    this.size = deviations.length;
    this.state = new Float64Array(this.size);
    this.row = new Float64Array(this.size);
    this.gain = new Float64Array(this.size);
    this.covariance = new Float64Array(this.size * this.size);
    for (const [i, deviation] of deviations.entries()) this.covariance[i * (this.size + 1)] = deviation * deviation;
  }

  /** Takes in the measurement, and clears `row` for the next. */
  correct(): void {
    const { size, state, covariance, row, gain } = this;
    let innovation = this.value;
    let variance = this.noise;
    gain.fill(0);
    for (let i = 0; i < size; i++) {
      const slope = row[i];
      if (slope === 0) continue;
      innovation -= slope * state[i];
      for (let j = 0, at = i * size; j < size; j++, at++) gain[j] += slope * covariance[at];
    }
    for (let i = 0; i < size; i++) variance += row[i] * gain[i];
    // Scaled by the root, the update is an outer product, and so stays exactly symmetric.
    const scale = 1 / Math.sqrt(variance);
    for (let i = 0; i < size; i++) gain[i] *= scale;
    for (let i = 0, at = 0; i < size; i++) {
      const own = gain[i];
      state[i] += own * scale * innovation;
      for (let j = 0; j < size; j++, at++) covariance[at] -= own * gain[j];
    }
    this.innovation = innovation;
    row.fill(0);
  }

  /** Makes one number of the state independent of the rest, with no variance. */
  forget(index: number): void {
    const { size, covariance } = this;
    for (let i = 0; i < size; i++) covariance[index * size + i] = covariance[i * size + index] = 0;
  }
}
