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
