export const TURN = 2 * Math.PI;

/** `count` evenly spaced values, both ends included. */
export function linspace(from: number, to: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => (i === count - 1 ? to : from + ((to - from) * i) / (count - 1)));
}

/** The item with the least score; the first of several. */
export function least<Item>(items: readonly Item[], score: (item: Item) => number): Item {
  return items.reduce((best, item) => (score(item) < score(best) ? item : best));
}

export const mean = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The value that this share of the others lies below. */
export const quantile = (values: ArrayLike<number>, share: number): number =>
  Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))];

export function clamp(value: number, lowest: number, highest: number): number {
  if (value < lowest) return lowest;
  if (value > highest) return highest;
  return value;
}

/** The angle that points the same way as `angle`, and is nearest to `near`. */
export const unwrap = (angle: number, near: number): number => angle + TURN * Math.round((near - angle) / TURN);

const GRAIN = 2 ** -18;

/** Engines round Math's functions differently. A search that keeps its points on this grid does not magnify that. */
export const toGrain = (value: number): number => GRAIN * Math.round(value / GRAIN);
