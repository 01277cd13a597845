/** A symmetric positive definite matrix whose rows are stored from their first entry that can differ from 0. */
export class Skyline {
  readonly entries: Float64Array;
  /** Add a column to a row's offset to find that entry. */
  readonly offsets: Int32Array;
  private readonly firsts: Int32Array;

  constructor(firsts: Int32Array) {
    let count = 0;
    this.firsts = firsts;
    this.offsets = firsts.map((first, row) => {
      count += row - first + 1;
      return count - row - 1;
    });
    this.entries = new Float64Array(count);
  }

  /** Replaces the entries with Cholesky's factor, and `right` with the solution of the system. */
  solve(right: Float64Array): void {
    const { entries, offsets, firsts } = this;
    this.factor();
    for (let row = 0; row < right.length; row++) {
      const at = offsets[row];
      let sum = right[row];
      for (let k = firsts[row]; k < row; k++) sum -= entries[at + k] * right[k];
      right[row] = sum / entries[at + row];
    }
    for (let row = right.length - 1; row >= 0; row--) {
      const at = offsets[row];
      const own = right[row] / entries[at + row];
      right[row] = own;
      for (let k = firsts[row]; k < row; k++) right[k] -= entries[at + k] * own;
    }
  }

  private factor(): void {
    const { entries, offsets, firsts } = this;
    for (let row = 0, shared = 0, together = 0; row < firsts.length; row++, together--) {
      const first = firsts[row];
      if (together <= 0 && firsts[row + 1] === first && firsts[row + 2] === first) {
        this.factorThree(row);
        [shared, together] = [row, 3];
      }
      const at = offsets[row];
      for (let column = together > 0 ? shared : first; column <= row; column++) {
        const other = offsets[column];
        let sum = entries[at + column];
        for (let k = Math.max(first, firsts[column]); k < column; k++) sum -= entries[at + k] * entries[other + k];
        entries[at + column] = column === row ? Math.sqrt(sum) : sum / entries[other + column];
      }
    }
  }

  /** The columns before a row, for it and the next two, which begin where it does. Sharing their reads halves the time. */
  private factorThree(row: number): void {
    const { entries, offsets, firsts } = this;
    const first = firsts[row];
    const a = offsets[row];
    const b = offsets[row + 1];
    const c = offsets[row + 2];
    for (let column = first; column < row; column++) {
      const other = offsets[column];
      let x = entries[a + column];
      let y = entries[b + column];
      let z = entries[c + column];
      for (let k = Math.max(first, firsts[column]); k < column; k++) {
        const entry = entries[other + k];
        x -= entries[a + k] * entry;
        y -= entries[b + k] * entry;
        z -= entries[c + k] * entry;
      }
      const inverse = 1 / entries[other + column];
      entries[a + column] = x * inverse;
      entries[b + column] = y * inverse;
      entries[c + column] = z * inverse;
    }
  }
}
