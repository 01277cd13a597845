/** Two first-order lags in a row, on each of some numbers. The second takes out what differencing a noisy signal adds. */
export class LowPass {
  readonly input: Float64Array;
  readonly output: Float64Array;
  /** After the first lag. The output moves towards it at `frequency` times the difference. */
  readonly between: Float64Array;
  /** In rad/s. */
  private readonly frequency: number;

  constructor(size: number, frequency: number) {
    [this.input, this.between, this.output] = [0, 1, 2].map(() => new Float64Array(size));
    this.frequency = frequency;
  }

  advance(clock: { step: number }): void {
    const { input, between, output } = this;
    const share = Math.min(1, this.frequency * clock.step);
    for (let i = 0; i < input.length; i++) {
      between[i] += share * (input[i] - between[i]);
      output[i] += share * (between[i] - output[i]);
    }
  }

  /** As if the input had always been what it is. */
  settle(): void {
    this.between.set(this.input);
    this.output.set(this.input);
  }
}
