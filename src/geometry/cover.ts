// Capsules that cover points.
import { clamp, least } from '../math/numbers.js';
import { add, between, distance, dot, scale, subtract, unit, type Vec3, ZERO } from '../math/spatial.js';

export interface Capsule {
  ends: readonly [Vec3, Vec3];
  radius: number;
}

/** How far a point is from a capsule's surface. Negative inside. */
export function gapTo({ ends: [from, to], radius }: Capsule, point: Vec3): number {
  const along = subtract(to, from);
  const share = clamp(dot(subtract(point, from), along) / (dot(along, along) || 1), 0, 1);
  return distance(point, between(from, to, share)) - radius;
}

export const volumeOf = ({ ends, radius }: Capsule): number =>
  Math.PI * radius ** 2 * (distance(...ends) + (4 / 3) * radius);

/** The thinnest one with these ends. */
export const coverFrom = (ends: Capsule['ends'], points: readonly Vec3[]): Capsule => ({
  ends,
  radius: points.reduce((most, point) => Math.max(most, gapTo({ ends, radius: 0 }, point)), 0),
});

// Bădoiu and Clarkson's steps towards the centre of the least ball, which they find to about one part in as many.
const STEPS = 60;
// A capsule that is a little thicker than it must be can be much shorter.
const SWELLS = [1, 1.03, 1.07, 1.12, 1.2, 1.3];

/** A small one that points the way that `like` does. */
export function coverAlong(like: Capsule, points: readonly Vec3[]): Capsule {
  const axis = distance(...like.ends) > 0 ? unit(subtract(like.ends[1], like.ends[0])) : ([0, 0, 1] as const);
  const heights = points.map((point) => dot(point, axis));
  const across = points.map((point, i) => subtract(point, scale(axis, heights[i])));
  const furthest = (from: Vec3): Vec3 => {
    let [best, most] = [from, 0];
    for (const point of across) {
      const length = distance(point, from);
      if (length > most) [best, most] = [point, length];
    }
    return best;
  };
  let centre = scale(across.reduce(add, ZERO), 1 / points.length);
  for (let step = 0; step < STEPS; step++) centre = between(centre, furthest(centre), 1 / (step + 4));
  const thinnest = distance(centre, furthest(centre));
  const options = SWELLS.map((swell): Capsule => {
    const radius = swell * thinnest;
    let [from, to] = [Infinity, -Infinity];
    for (let i = 0; i < heights.length; i++) {
      const cap = Math.sqrt(Math.max(0, radius ** 2 - distance(across[i], centre) ** 2));
      from = Math.min(from, heights[i] + cap);
      to = Math.max(to, heights[i] - cap);
    }
    const at = (height: number): Vec3 => add(centre, scale(axis, height));
    return { ends: from < to ? [at(from), at(to)] : [at((from + to) / 2), at((from + to) / 2)], radius };
  });
  return least(options, volumeOf);
}
