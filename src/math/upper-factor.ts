/**
 * H = UUᵀ with U upper triangular: Cholesky's method from the last unknown to the first. Where each unknown of a tree
 * comes after its parent, as a robot's joints do, that order keeps the zeros between its branches, and they are skipped.
 * Vectors that U⁻¹ has been applied to are kept in reverse order.
 */
export class UpperFactor {
  private readonly size: number;
  /** The lower factor of H with its rows and columns reversed and its diagonal inverted, and each row's first column in use. */
  private readonly factor: Float64Array;
  private readonly firsts: Int32Array;

  constructor(size: number) {
    this.size = size;
    this.factor = new Float64Array(size * size);
    this.firsts = new Int32Array(size);
  }

  /** Reads the lower triangle of a matrix by rows. False if it is not finite and positive definite. */
  set(matrix: Float64Array): boolean {
    const { factor, firsts, size } = this;
    const last = size * size - 1;
    for (let row = 0; row < size; row++) {
      const start = row * size;
      let first = 0;
      while (first < row && matrix[last - first * size - row] === 0) first++;
      firsts[row] = first;
      let pivot = matrix[last - start - row];
      for (let column = first; column < row; column++) {
        const other = column * size;
        let sum = matrix[last - other - row];
        for (let k = Math.max(first, firsts[column]); k < column; k++)
          sum -= factor[(start + k) | 0] * factor[(other + k) | 0];
        sum *= factor[other + column];
        factor[start + column] = sum;
        pivot -= sum * sum;
      }
      if (!(pivot > 0 && pivot < Infinity)) return false;
      factor[start + row] = 1 / Math.sqrt(pivot);
    }
    return true;
  }

  /** Writes U⁻¹ times the vector at `at` to the same place in `out`. */
  divide(vectors: Float64Array, at: number, out: Float64Array): void {
    const { factor, firsts, size } = this;
    for (let row = 0; row < size; row++) {
      const start = row * size;
      let sum = vectors[at + size - 1 - row];
      let k = firsts[row];
      if ((row - k) % 2 === 1) sum -= factor[start + k] * out[at + k++];
      for (; k < row; k = (k + 2) | 0)
        sum -= factor[(start + k) | 0] * out[(at + k) | 0] + factor[(start + k + 1) | 0] * out[(at + k + 1) | 0];
      out[at + row] = sum * factor[start + row];
    }
  }

  /** Writes U⁻ᵀ times such a vector, which is used up. */
  divideTransposed(reversed: Float64Array, out: Float64Array): void {
    const { factor, firsts, size } = this;
    for (let row = size - 1; row >= 0; row--) {
      const start = row * size;
      const value = reversed[row] * factor[start + row];
      out[size - 1 - row] = value;
      for (let k = firsts[row]; k < row; k++) reversed[k] -= factor[(start + k) | 0] * value;
    }
  }
}
