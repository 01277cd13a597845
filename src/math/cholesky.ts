// Rows that are worked on together. They share each load, and their sums do not wait for each other.
const BLOCK = 4;

/** Finishes the columns from `first` to before `top` of the four rows from `top`. */
function factorBlock(matrix: Float64Array, size: number, top: number, first: number): void {
  const a = top * size;
  const b = a + size;
  const c = b + size;
  const d = c + size;
  for (let column = first, at = first * size; column < top; column++, at += size) {
    let sumA = matrix[a + column];
    let sumB = matrix[b + column];
    let sumC = matrix[c + column];
    let sumD = matrix[d + column];
    for (let k = first; k < column; k++) {
      const shared = matrix[(at + k) | 0];
      sumA -= matrix[(a + k) | 0] * shared;
      sumB -= matrix[(b + k) | 0] * shared;
      sumC -= matrix[(c + k) | 0] * shared;
      sumD -= matrix[(d + k) | 0] * shared;
    }
    const pivot = matrix[at + column];
    matrix[a + column] = sumA / pivot;
    matrix[b + column] = sumB / pivot;
    matrix[c + column] = sumC / pivot;
    matrix[d + column] = sumD / pivot;
  }
}

/** Replaces the lower triangle of a symmetric positive definite matrix, stored by rows, with its Cholesky factor. */
export function factorCholesky(matrix: Float64Array, size: number): void {
  for (let top = 0; top < size; top += BLOCK) {
    const end = Math.min(size, top + BLOCK);
    // The zeros that these rows begin with stay zeros.
    let first = top;
    for (let row = top; row < end; row++) for (let k = 0; k < first; k++) if (matrix[row * size + k] !== 0) first = k;
    const isWhole = end - top === BLOCK;
    if (isWhole) factorBlock(matrix, size, top, first);
    for (let row = top, at = top * size; row < end; row++, at += size) {
      for (let column = isWhole ? top : first; column <= row; column++) {
        const other = column * size;
        let sum = matrix[at + column];
        for (let k = first; k < column; k++) sum -= matrix[(at + k) | 0] * matrix[(other + k) | 0];
        matrix[at + column] = column === row ? Math.sqrt(sum) : sum / matrix[other + column];
      }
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
