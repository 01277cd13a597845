/** Solves lower[i]·x[i−1] + diagonal[i]·x[i] + upper[i]·x[i+1] = right[i]. `right` becomes x; `diagonal` is used up. */
export function solveTridiagonal(
  lower: Float64Array,
  diagonal: Float64Array,
  upper: Float64Array,
  right: Float64Array,
): void {
  const last = right.length - 1;
  for (let i = 1; i <= last; i++) {
    const factor = lower[i] / diagonal[i - 1];
    diagonal[i] -= factor * upper[i - 1];
    right[i] -= factor * right[i - 1];
  }
  right[last] /= diagonal[last];
  for (let i = last - 1; i >= 0; i--) right[i] = (right[i] - upper[i] * right[i + 1]) / diagonal[i];
}
