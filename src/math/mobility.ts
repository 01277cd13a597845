/** J·Jᵀ of a point's Jacobian, which says how readily the joints move it in each direction. */
export class MobilityEllipsoid {
  /** Its adjugate: xx, yy, zz, xy, xz, yz. */
  private readonly adjugate = new Float64Array(6);
  private determinant = Number.NaN;

  /** `jacobian` has x, y and z for each of `columns`. `damping` is added to the diagonal. */
  set(jacobian: Float64Array, columns: number, damping: number): void {
    let [xx, yy, zz, xy, xz, yz] = [damping, damping, damping, 0, 0, 0];
    for (let i = 0; i < 3 * columns; i += 3) {
      const x = jacobian[i];
      const y = jacobian[i + 1];
      const z = jacobian[i + 2];
      xx += x * x;
      yy += y * y;
      zz += z * z;
      xy += x * y;
      xz += x * z;
      yz += y * z;
    }
    const { adjugate } = this;
    adjugate[0] = yy * zz - yz * yz;
    adjugate[1] = xx * zz - xz * xz;
    adjugate[2] = xx * yy - xy * xy;
    adjugate[3] = xz * yz - xy * zz;
    adjugate[4] = xy * yz - xz * yy;
    adjugate[5] = xy * xz - xx * yz;
    this.determinant = xx * adjugate[0] + xy * adjugate[3] + xz * adjugate[4];
  }

  /** One over the Frobenius norm of J's pseudo-inverse: about how far a radian moves the point in its worst direction. */
  get dexterity(): number {
    const { adjugate } = this;
    return Math.sqrt(Math.max(0, this.determinant) / (adjugate[0] + adjugate[1] + adjugate[2] + 1e-30));
  }

  /** Replaces a vector with the inverse times it. */
  solve(vector: Float64Array): void {
    const { adjugate: a, determinant } = this;
    const x = vector[0] / determinant;
    const y = vector[1] / determinant;
    const z = vector[2] / determinant;
    vector[0] = a[0] * x + a[3] * y + a[4] * z;
    vector[1] = a[3] * x + a[1] * y + a[5] * z;
    vector[2] = a[4] * x + a[5] * y + a[2] * z;
  }
}
