import { type ScalarSample, scalarSample, Trajectory } from './trajectory.js';
import { solveTridiagonal } from './tridiagonal.js';

/** Finds which interval of increasing times holds a time, in constant time when the times asked for are close. */
export class Cursor {
  private index = 0;
  private readonly times: Float64Array;

  constructor(times: Float64Array) {
    this.times = times;
  }

  seek(sample: { t: number }): number {
    const { times } = this;
    while (this.index > 0 && sample.t < times[this.index]) this.index--;
    while (this.index < times.length - 2 && sample.t >= times[this.index + 1]) this.index++;
    return this.index;
  }
}

/** The second derivative, at its first point, of the polynomial through up to four points. */
function endCurvature(times: number[], values: number[]): number {
  const divided = (from: number, to: number): number =>
    from === to ? values[from] : (divided(from + 1, to) - divided(from, to - 1)) / (times[to] - times[from]);
  if (times.length < 3) return 0;
  return 2 * divided(0, 2) + (times.length > 3 ? 2 * divided(0, 3) * (2 * times[0] - times[1] - times[2]) : 0);
}

/** The cubic spline through samples at any increasing times: smooth up to its acceleration, and exact for a cubic. */
export class Spline extends Trajectory<ScalarSample> {
  private readonly times: Float64Array;
  private readonly values: Float64Array;
  private readonly curvatures: Float64Array;
  private readonly cursor: Cursor;

  constructor(times: Float64Array, values: Float64Array) {
    super();
    this.times = times;
    this.values = values;
    this.cursor = new Cursor(times);
    const last = times.length - 1;
    const [lower, diagonal, upper, right] = [0, 1, 0, 0].map((start) => new Float64Array(last + 1).fill(start));
    right[0] = endCurvature([...times.slice(0, 4)], [...values.slice(0, 4)]);
    right[last] = endCurvature([...times.slice(-4).reverse()], [...values.slice(-4).reverse()]);
    for (let i = 1; i < last; i++) {
      lower[i] = times[i] - times[i - 1];
      upper[i] = times[i + 1] - times[i];
      diagonal[i] = 2 * (lower[i] + upper[i]);
      right[i] = 6 * ((values[i + 1] - values[i]) / upper[i] - (values[i] - values[i - 1]) / lower[i]);
    }
    solveTridiagonal(lower, diagonal, upper, right);
    this.curvatures = right;
  }

  createSample(): ScalarSample {
    return scalarSample();
  }

  fill(sample: ScalarSample): void {
    const { times, values, curvatures } = this;
    const i = this.cursor.seek(sample);
    const width = times[i + 1] - times[i];
    const tau = sample.t - times[i];
    const jerk = (curvatures[i + 1] - curvatures[i]) / width;
    const rate = (values[i + 1] - values[i]) / width - (width * (2 * curvatures[i] + curvatures[i + 1])) / 6;
    sample.value = values[i] + tau * (rate + tau * (curvatures[i] / 2 + (tau * jerk) / 6));
    sample.rate = rate + tau * (curvatures[i] + (tau * jerk) / 2);
    sample.acceleration = curvatures[i] + tau * jerk;
  }
}
