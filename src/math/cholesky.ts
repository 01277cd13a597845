/** Replaces the lower triangle of a symmetric positive definite matrix, stored by rows, with its Cholesky factor. */
export function factorCholesky(matrix: Float64Array, size: number): void {
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      let sum = matrix[row * size + column];
      for (let k = 0; k < column; k++) sum -= matrix[row * size + k] * matrix[column * size + k];
      matrix[row * size + column] = column === row ? Math.sqrt(sum) : sum / matrix[column * size + column];
    }
  }
}

/** Given that factor, replaces `right` with the solution of the system. */
export function solveCholesky(factor: Float64Array, right: Float64Array, size: number): void {
  for (let row = 0; row < size; row++) {
    for (let k = 0; k < row; k++) right[row] -= factor[row * size + k] * right[k];
    right[row] /= factor[row * size + row];
  }
  for (let row = size - 1; row >= 0; row--) {
    for (let k = row + 1; k < size; k++) right[row] -= factor[k * size + row] * right[k];
    right[row] /= factor[row * size + row];
  }
}
