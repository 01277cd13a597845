// Bins are 1% wide, from a nanosecond to a day.
const [WIDTH, LEAST, BINS] = [Math.log(1.01), 1e-9, 3300];

/** The quantiles of positive numbers that are not kept, to within 1%. */
export class Histogram {
  most = 0;
  private count = 0;
  private readonly bins = new Uint32Array(BINS);

  add(value: number): void {
    this.bins[Math.max(0, Math.min(BINS - 1, Math.round(Math.log(value / LEAST) / WIDTH)))]++;
    this.count++;
    this.most = Math.max(this.most, value);
  }

  quantile(share: number): number {
    let left = share * this.count;
    const bin = this.bins.findIndex((count) => {
      left -= count;
      return left <= 0;
    });
    return Math.min(this.most, LEAST * Math.exp(bin * WIDTH));
  }
}
