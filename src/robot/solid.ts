import { add, dot, type Matrix, scale, subtract, type Vec3, ZERO } from '../math/spatial.js';

export interface Solid {
  mass: number;
  centre: Vec3;
  /** About the centre of mass. */
  inertia: Matrix;
}

/** Solids that are given in one frame, as one. */
export function combine(solids: readonly Solid[]): Solid {
  const mass = solids.reduce((sum, solid) => sum + solid.mass, 0);
  const centre = solids.reduce((sum, solid) => add(sum, scale(solid.centre, solid.mass / (mass || 1))), ZERO);
  const moment = (row: number, column: number): number =>
    solids.reduce((sum, solid) => {
      const lever = subtract(solid.centre, centre);
      const shift = (row === column ? dot(lever, lever) : 0) - lever[row] * lever[column];
      return sum + solid.inertia[3 * row + column] + solid.mass * shift;
    }, 0);
  return { mass, centre, inertia: [0, 1, 2].flatMap((row) => [0, 1, 2].map((column) => moment(row, column))) };
}
