// Nodes to each side of the origin. A point beyond them reads the last.
const HALF_WIDTH = 40;

/**
 * A dear function of a few coordinates, measured only at the nodes of a lattice that are asked about, and remembered.
 * It is linear in each simplex of a cell, so a reading needs one node more than there are coordinates.
 */
export class Lattice {
  private readonly spacing: number;
  private readonly measure: (node: Float64Array) => number;
  private readonly known = new Map<number, number>();
  private readonly strides: number[];
  private readonly cells: Int32Array;
  private readonly shares: Float64Array;

  constructor(size: number, spacing: number, measure: (node: Float64Array) => number) {
    this.spacing = spacing;
    this.measure = measure;
    this.strides = Array.from({ length: size }, (_, axis) => (2 * HALF_WIDTH + 1) ** axis);
    this.cells = new Int32Array(size);
    this.shares = new Float64Array(size);
  }

  /** At the point whose coordinates begin at `at`. */
  read(points: Float64Array, at = 0): number {
    const { cells, shares, spacing, strides } = this;
    let key = 0;
    for (let axis = 0; axis < cells.length; axis++) {
      const place = Math.max(-HALF_WIDTH, Math.min(HALF_WIDTH - 1, points[at + axis] / spacing));
      cells[axis] = Math.floor(place);
      shares[axis] = place - cells[axis];
      key += strides[axis] * cells[axis];
    }
    // From the cell's lowest corner to its highest, along the axes in the order of their shares.
    let last = this.valueAt(key);
    let sum = last;
    for (let step = 0; step < cells.length; step++) {
      let axis = 0;
      for (let other = 1; other < cells.length; other++) if (shares[other] > shares[axis]) axis = other;
      cells[axis]++;
      key += strides[axis];
      const next = this.valueAt(key);
      sum += shares[axis] * (next - last);
      last = next;
      shares[axis] = -1;
    }
    return sum;
  }

  private valueAt(key: number): number {
    let value = this.known.get(key);
    if (value === undefined) {
      value = this.measure(Float64Array.from(this.cells, (cell) => cell * this.spacing));
      this.known.set(key, value);
    }
    return value;
  }
}
