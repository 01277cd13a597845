import { clamp } from '../../math/numbers.js';

/** The robot and its rope at one time. */
export interface Moment {
  t: number;
  /** The root's x, y, z, qx, qy, qz, qw, and the joints in the URDF's order. */
  configuration: ArrayLike<number>;
  /** x, y, z of each node. */
  rope: ArrayLike<number>;
}

/** Moments at a fixed rate, with stretches cut out. A place on it counts its moments from 0, and may fall between two. */
export interface Track {
  fps: number;
  times: Float64Array;
  configurations: Float32Array;
  ropes: Float32Array;
}

// In seconds. The rope turns too far in a longer step for anything to be drawn in between.
const LONGEST_BLEND = 0.06;

const joined = (rows: readonly ArrayLike<number>[]): Float32Array => {
  const all = new Float32Array(rows.length * (rows[0]?.length ?? 0));
  for (const [i, row] of rows.entries()) all.set(row, i * row.length);
  return all;
};

export const trackOf = (moments: readonly Moment[], fps: number): Track => ({
  fps,
  times: Float64Array.from(moments, ({ t }) => t),
  configurations: joined(moments.map(({ configuration }) => configuration)),
  ropes: joined(moments.map(({ rope }) => rope)),
});

/** Whether the motion runs on from this moment to the next. */
const runsOn = ({ times, fps }: Track, index: number): boolean =>
  times[index + 1] - times[index] < Math.min(1.5 / fps, LONGEST_BLEND);

/** The place of a time, or of the last moment before it if it is cut out. */
export function placeOf(track: Track, t: number): number {
  const { times } = track;
  const index = Math.max(
    0,
    times.findLastIndex((time) => time <= t),
  );
  return index + (runsOn(track, index) ? clamp((t - times[index]) / (times[index + 1] - times[index]), 0, 1) : 0);
}

/** On the polynomial through the nearest moments, up to four: a straight line would cut the corners of the rope's circle. */
export function momentAt(track: Track, place: number): Moment {
  const { times } = track;
  const index = clamp(Math.floor(place), 0, times.length - 1);
  const nodes = [index];
  if (runsOn(track, index)) {
    nodes.push(index + 1);
    if (runsOn(track, index - 1)) nodes.push(index - 1);
    if (runsOn(track, index + 1)) nodes.push(index + 2);
  }
  const weights = nodes.map((node) =>
    nodes.reduce((weight, other) => (other === node ? weight : (weight * (place - other)) / (node - other)), 1),
  );
  const blend = (rows: Float32Array | Float64Array): Float64Array => {
    const size = rows.length / times.length;
    return new Float64Array(size).map((_, i) =>
      nodes.reduce((sum, node, n) => sum + weights[n] * rows[size * node + i], 0),
    );
  };
  return { t: blend(times)[0], configuration: blend(track.configurations), rope: blend(track.ropes) };
}
