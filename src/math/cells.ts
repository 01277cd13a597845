/** Three numbers that are changed in place, for inner loops that must not allocate. */
export type Cell = Float64Array;

export const newCell = (): Cell => new Float64Array(3);

export function addScaled(out: Cell, a: Cell, factor: number): void {
  for (let axis = 0; axis < 3; axis++) out[axis] += factor * a[axis];
}

export function addCross(out: Cell, a: Cell, b: Cell, factor: number): void {
  out[0] += factor * (a[1] * b[2] - a[2] * b[1]);
  out[1] += factor * (a[2] * b[0] - a[0] * b[2]);
  out[2] += factor * (a[0] * b[1] - a[1] * b[0]);
}

/** A matrix, by rows, times `a`, which may be `out` itself. */
export function rotate(out: Cell, m: Float64Array, a: Cell): void {
  const x = a[0];
  const y = a[1];
  const z = a[2];
  for (let row = 0; row < 3; row++) out[row] = m[3 * row] * x + m[3 * row + 1] * y + m[3 * row + 2] * z;
}

/** Its transpose times `a`. */
export function rotateBack(out: Cell, m: Float64Array, a: Cell): void {
  for (let column = 0; column < 3; column++)
    out[column] = m[column] * a[0] + m[3 + column] * a[1] + m[6 + column] * a[2];
}
