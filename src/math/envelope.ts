/** One quantity over time. */
export interface Series {
  t: number[];
  values: number[];
}

// About two for each pixel of a chart.
const MOST_POINTS = 2000;

type Point = [t: number, value: number];

/** Keeps a quantity over a run of any length in bounded space: of each stretch, the least and the greatest value. */
export class Envelope {
  readonly #stretch: number;
  readonly #stretches: { end: number; least: Point; most: Point }[] = [];

  constructor(duration: number) {
    this.#stretch = (2 * duration) / MOST_POINTS;
  }

  /** Takes rising times. */
  add(t: number, value: number): void {
    const last = this.#stretches.at(-1);
    const point: Point = [t, value];
    if (!last || t >= last.end) this.#stretches.push({ end: t + this.#stretch, least: point, most: point });
    else if (value < last.least[1]) last.least = point;
    else if (value > last.most[1]) last.most = point;
  }

  series(): Series {
    const points = this.#stretches.flatMap(({ least, most }) =>
      least === most ? [least] : least[0] < most[0] ? [least, most] : [most, least],
    );
    return { t: points.map(([t]) => t), values: points.map(([, value]) => value) };
  }
}
