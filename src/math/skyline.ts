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
    for (let row = 0; row < right.length; row++) {
      const at = offsets[row];
      for (let column = firsts[row]; column <= row; column++) {
        const other = offsets[column];
        let sum = entries[at + column];
        for (let k = Math.max(firsts[row], firsts[column]); k < column; k++)
          sum -= entries[at + k] * entries[other + k];
        entries[at + column] = column === row ? Math.sqrt(sum) : sum / entries[other + column];
        right[row] =
          column === row ? right[row] / entries[at + row] : right[row] - entries[at + column] * right[column];
      }
    }
    for (let row = right.length - 1; row >= 0; row--) {
      right[row] /= entries[offsets[row] + row];
      for (let k = firsts[row]; k < row; k++) right[k] -= entries[offsets[row] + k] * right[row];
    }
  }
}
