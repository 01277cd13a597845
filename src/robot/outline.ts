// The shapes of links as points, which is all that measuring and fitting need.
import { linspace, TURN } from '../math/numbers.js';
import { add, rotationOf, transform, type Vec3 } from '../math/spatial.js';
import type { Frames } from './kinematics.js';
import type { Surface } from './surfaces.js';
import type { Primitive } from './tree.js';

/** A point of a shape, and how far the shape swells round it: spheres and capsules are exact. */
export interface Ball {
  centre: Vec3;
  radius: number;
}

const SIGNS = [-1, 1];
// A rim of this many points is within 0.2% of its radius.
const RIM = linspace(0, TURN, 49).slice(1);

function ballsOf({ kind, half: [x, y, z] }: Primitive): Ball[] {
  const sharp = (centre: Vec3): Ball => ({ centre, radius: 0 });
  if (kind === 'box') return SIGNS.flatMap((i) => SIGNS.flatMap((j) => SIGNS.map((k) => sharp([i * x, j * y, k * z]))));
  if (kind === 'cylinder')
    return SIGNS.flatMap((end) => RIM.map((angle) => sharp([x * Math.cos(angle), y * Math.sin(angle), end * z])));
  return SIGNS.map((end) => ({ centre: [0, 0, end * (z - x)], radius: x }));
}

/** The collision primitives of some links, in the world. */
export const primitiveBalls = (frames: Frames, links: readonly number[]): Ball[] =>
  links.flatMap((link) =>
    frames.body.tree.links[link].primitives.flatMap((primitive) => {
      const rotation = rotationOf(primitive.rpy);
      return ballsOf(primitive).map(({ centre, radius }) => ({
        centre: frames.point({ link, offset: add(primitive.position, transform(rotation, centre)) }),
        radius,
      }));
    }),
  );

// A mesh is cut into this many cells along its longest side, and each cell keeps its outermost point.
const CELLS = { coarse: 20, fine: 200 };
type Detail = keyof typeof CELLS;

function thinned(triangles: Float32Array, detail: Detail): Vec3[] {
  const [low, high] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
  for (let i = 0; i < triangles.length; i++) {
    low[i % 3] = Math.min(low[i % 3], triangles[i]);
    high[i % 3] = Math.max(high[i % 3], triangles[i]);
  }
  const count = CELLS[detail];
  const size = Math.max(...high.map((end, axis) => end - low[axis]), 1e-9) / count;
  const [cx, cy, cz] = high.map((end, axis) => (end + low[axis]) / 2);
  const cells = new Map<number, { point: Vec3; out: number }>();
  const cellOf = (value: number, axis: number): number => Math.floor((value - low[axis]) / size);
  const keep = (x: number, y: number, z: number): void => {
    const key = (cellOf(x, 0) * (count + 1) + cellOf(y, 1)) * (count + 1) + cellOf(z, 2);
    const out = (x - cx) ** 2 + (y - cy) ** 2 + (z - cz) ** 2;
    if (out > (cells.get(key)?.out ?? -1)) cells.set(key, { point: [x, y, z], out });
  };
  for (let at = 0; at < triangles.length; at += 3) {
    const next = at % 9 === 6 ? at - 6 : at + 3;
    const [x, y, z] = [triangles[at], triangles[at + 1], triangles[at + 2]];
    const [dx, dy, dz] = [triangles[next] - x, triangles[next + 1] - y, triangles[next + 2] - z];
    // A long edge may run from one of the body's shapes into another, so it counts all along.
    const steps = detail === 'fine' ? 1 : Math.ceil(Math.sqrt(dx * dx + dy * dy + dz * dz) / size) || 1;
    for (let step = 0; step < steps; step++)
      keep(x + (dx * step) / steps, y + (dy * step) / steps, z + (dz * step) / steps);
  }
  return [...cells.values()].map(({ point }) => point);
}

const THINNED = { coarse: new WeakMap<Float32Array, Vec3[]>(), fine: new WeakMap<Float32Array, Vec3[]>() };

/** Points on the meshes of some links, in the world. */
export function meshPoints(
  frames: Frames,
  surfaces: readonly Surface[],
  links: readonly number[],
  detail: Detail = 'coarse',
): Vec3[] {
  return surfaces
    .filter(({ link }) => links.includes(link))
    .flatMap(({ link, triangles }) => {
      const points = THINNED[detail].get(triangles) ?? thinned(triangles, detail);
      THINNED[detail].set(triangles, points);
      const [origin, rotation] = [frames.origin(link), frames.rotation(link)];
      return points.map((point) => add(origin, transform(rotation, point)));
    });
}

/**
 * The meshes that show the real body: a link's visual ones, or else those for collisions, which are often cruder.
 * Primitives count only among meshes, since without them they are a sketch, or mark a few sensors.
 */
export function bodySurfaces(surfaces: readonly Surface[]): Surface[] {
  const meshes = surfaces.filter(({ isPrimitive }) => !isPrimitive);
  const real = 2 * meshes.length > surfaces.length ? surfaces : meshes;
  const seen = new Set(real.flatMap(({ link, role }) => (role === 'visual' ? [link] : [])));
  return real.filter(({ link, role }) => role === 'visual' || !seen.has(link));
}

export const asBalls = (points: readonly Vec3[]): Ball[] => points.map((centre) => ({ centre, radius: 0 }));

/** The least and the most that some balls reach along a unit vector. */
export function spanOf(balls: readonly Ball[], [x, y, z]: Vec3): [number, number] {
  let [from, to] = [Infinity, -Infinity];
  for (const { centre, radius } of balls) {
    const along = centre[0] * x + centre[1] * y + centre[2] * z;
    from = Math.min(from, along - radius);
    to = Math.max(to, along + radius);
  }
  return [from, to];
}

export const AXES: readonly [Vec3, Vec3, Vec3] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
