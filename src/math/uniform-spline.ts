/** A uniform cubic B-spline in several dimensions, from t = 0. Outside its duration it holds the state at its ends. */
export class UniformSpline {
  readonly duration: number;
  /** After `fill`: the position in each dimension, then the velocity, then the acceleration. */
  readonly values: Float64Array;
  private readonly size: number;
  private readonly controls: Float64Array;

  /** `controls` holds `size` numbers for each control point. */
  constructor(size: number, controls: readonly number[], duration: number) {
    this.size = size;
    this.controls = Float64Array.from(controls);
    this.duration = duration;
    this.values = new Float64Array(3 * size);
  }

  fill(sample: { t: number }): void {
    const { controls, values, size } = this;
    const spans = controls.length / size - 3;
    const pace = spans / this.duration;
    const progress = Math.max(0, Math.min(spans, pace * sample.t));
    const span = Math.min(spans - 1, Math.floor(progress));
    const u = progress - span;
    for (let axis = 0, i = size * span; axis < size; axis++, i++) {
      const first = controls[i];
      const second = controls[i + size];
      const third = controls[i + 2 * size];
      const slope = (third - first) / 2;
      const bend = first - 2 * second + third;
      const jerk = controls[i + 3 * size] - first + 3 * (second - third);
      values[axis] = second + bend / 6 + u * (slope + u * (bend / 2 + (u * jerk) / 6));
      values[size + axis] = pace * (slope + u * (bend + (u * jerk) / 2));
      values[2 * size + axis] = pace * pace * (bend + u * jerk);
    }
  }
}
