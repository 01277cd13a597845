// The mass and inertia of shapes of unit density.
import { add, cross, dot, type Matrix, pointOf, scale, subtract, type Vec3, ZERO } from '../../../math/spatial.js';
import type { Solid } from '../../../robot/solid.js';
import type { Form, MeshForm } from '../description.js';

export const diagonal = ([x, y, z]: Vec3): Matrix => [x, 0, 0, 0, y, 0, 0, 0, z];

export const scaledSolid = ({ mass, centre, inertia }: Solid, factor: number): Solid => ({
  mass: mass * factor,
  centre,
  inertia: inertia.map((moment) => moment * factor),
});

/** From the mean square of each coordinate. */
const centred = (mass: number, [x, y, z]: number[]): Solid => ({
  mass,
  centre: ZERO,
  inertia: diagonal(scale([y + z, x + z, x + y], mass)),
});

export function primitiveSolid({ kind, half }: Exclude<Form, MeshForm>): Solid {
  const [x, y, z] = half;
  if (kind === 'box')
    return centred(
      8 * x * y * z,
      half.map((size) => size ** 2 / 3),
    );
  if (kind === 'cylinder') return centred(2 * Math.PI * x * x * z, [x ** 2 / 4, x ** 2 / 4, z ** 2 / 3]);
  if (kind !== 'capsule')
    return centred(
      (4 / 3) * Math.PI * x * y * z,
      half.map((size) => size ** 2 / 5),
    );
  const reach = z - x;
  const [shaft, caps] = [2 * Math.PI * x * x * reach, (4 / 3) * Math.PI * x ** 3];
  const across = ((shaft / 4 + caps / 5) * x ** 2) / (shaft + caps);
  const along = ((shaft * reach ** 2) / 3 + caps * (reach ** 2 + 0.75 * reach * x + x ** 2 / 5)) / (shaft + caps);
  return centred(shaft + caps, [across, across, along]);
}

/**
 * A mesh, as the tetrahedra between a point and its faces. Unless `isExact`, each counts whichever way it faces, which is
 * MuJoCo's default and too much for a hollow shape.
 */
export function meshSolid(triangles: Float32Array, isExact: boolean): Solid {
  const eachFace = (apex: Vec3, visit: (corners: Vec3[], volume: number, area: number) => void): void => {
    for (let at = 0; at < triangles.length / 3; at += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => subtract(pointOf(triangles, at + corner), apex));
      const normal = cross(subtract(b, a), subtract(c, a));
      const volume = dot(a, normal) / 6;
      visit([a, b, c], isExact ? volume : Math.abs(volume), Math.hypot(...normal) / 2);
    }
  };
  const meanFrom = (apex: Vec3, by: 'area' | 'volume'): Vec3 => {
    let [total, moment] = [0, ZERO];
    eachFace(apex, (corners, volume, area) => {
      total += by === 'area' ? area : volume;
      moment = add(moment, scale(corners.reduce(add), by === 'area' ? area / 3 : volume / 4));
    });
    return add(apex, scale(moment, 1 / total));
  };
  const centre = meanFrom(meanFrom(ZERO, 'area'), 'volume');
  let mass = 0;
  const products = new Array<number>(9).fill(0);
  eachFace(centre, (corners, volume) => {
    mass += volume;
    for (const point of [...corners, corners.reduce(add)])
      for (let i = 0; i < 9; i++) products[i] += (volume / 20) * point[Math.floor(i / 3)] * point[i % 3];
  });
  const trace = products[0] + products[4] + products[8];
  // A mirrored mesh is inside out.
  return scaledSolid(
    { mass, centre, inertia: products.map((product, i) => (i % 4 === 0 ? trace : 0) - product) },
    Math.sign(mass),
  );
}
