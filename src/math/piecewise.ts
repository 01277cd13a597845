import { type ScalarSample, scalarSample, Trajectory } from './trajectory.js';

/** A stretch of time τ from 0 to `duration`, in which the acceleration is constant + amplitude·sin(frequency·τ + phase). */
export interface Piece {
  duration: number;
  /** Where and how fast it starts. By default it carries on from the piece before. */
  value?: number;
  rate?: number;
  constant?: number;
  amplitude?: number;
  frequency?: number;
  phase?: number;
}

/** Pieces of acceleration from t = 0, integrated exactly. The last piece carries on for ever. */
export class Piecewise extends Trajectory<ScalarSample> {
  readonly duration: number = 0;
  /** Typed arrays, since V8 boxes numbers read from objects that mix whole and fractional values. */
  private readonly pieces: Float64Array[] = [];

  constructor(pieces: readonly Piece[]) {
    super();
    const end = Object.assign(scalarSample(), { value: 0, rate: 0 });
    for (const piece of pieces) {
      const { duration, value = end.value, rate = end.rate } = piece;
      const { constant = 0, amplitude = 0, frequency = 1, phase = 0 } = piece;
      this.pieces.push(Float64Array.of(this.duration, value, rate, constant, amplitude, frequency, phase));
      this.duration += duration;
      this.sample(this.duration, end);
    }
  }

  createSample(): ScalarSample {
    return scalarSample();
  }

  fill(sample: ScalarSample): void {
    let index = this.pieces.length - 1;
    while (index > 0 && sample.t < this.pieces[index][0]) index--;
    const piece = this.pieces[index];
    const tau = sample.t - piece[0];
    const rate = piece[2];
    const constant = piece[3];
    const amplitude = piece[4];
    const frequency = piece[5];
    const phase = piece[6];
    sample.value = piece[1] + tau * (rate + (tau * constant) / 2);
    sample.rate = rate + tau * constant;
    sample.acceleration = constant;
    if (amplitude === 0) return;
    const sine = Math.sin(frequency * tau + phase);
    const startCosine = Math.cos(phase);
    sample.value += (amplitude / frequency) * (tau * startCosine - (sine - Math.sin(phase)) / frequency);
    sample.rate += (amplitude / frequency) * (startCosine - Math.cos(frequency * tau + phase));
    sample.acceleration += amplitude * sine;
  }
}
