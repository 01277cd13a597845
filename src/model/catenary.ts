import { ConvergenceError } from '../math/errors.js';
import { type ProfilePoint, RopeShape, type RopeSize } from './rope-shape.js';

/** The first approximation, which takes the centrifugal load to be the same all along the rope. */
export class CatenaryRope extends RopeShape {
  /** c in r(y) = c (cosh(a/2c) − cosh(y/c)). */
  scale = 0;

  constructor(size: RopeSize) {
    super(size);
    this.solve();
  }

  /** Newton's method on ln(sinh u / u) = ln(L/a), which is convex and cannot overflow. */
  solve(): void {
    this.requireSlack();
    const target = Math.log1p((this.length - this.handDistance) / this.handDistance);
    let u = Math.sqrt(6 * target) + target;
    for (let pass = 0; pass < 50; pass++) {
      let value: number;
      let slope: number;
      if (u < 1) {
        // The series of sinh(u)/u − 1 keeps the digits of a nearly taut rope.
        let sum = 0;
        let sumSlope = 0;
        for (let n = 2, term = (u * u) / 6; n <= 18; n += 2, term *= (u * u) / (n * (n + 1))) {
          sum += term;
          sumSlope += (n * term) / u;
        }
        value = Math.log1p(sum);
        slope = sumSlope / (1 + sum);
      } else {
        value = u + Math.log(-Math.expm1(-2 * u) / (2 * u));
        slope = 1 / Math.tanh(u) - 1 / u;
      }
      const change = (target - value) / slope;
      u += change;
      if (Math.abs(change) < 1e-9 * u) {
        this.scale = this.handDistance / (2 * u);
        this.bulge = (this.length / 2) * Math.tanh(u / 2);
        return;
      }
    }
    throw new ConvergenceError(`No catenary of length ${this.length} was found over ${this.handDistance}.`);
  }

  fillRadius(point: ProfilePoint): void {
    const { scale, handDistance } = this;
    const toLeft = (handDistance / 2 - point.y) / (2 * scale);
    const toRight = (handDistance / 2 + point.y) / (2 * scale);
    point.radius = 2 * scale * Math.sinh(toLeft) * Math.sinh(toRight);
  }

  fillAlong(point: ProfilePoint & { along: number }): void {
    const { scale } = this;
    const half = this.length / 2;
    const arc = (point.along - 0.5) * this.length;
    point.y = scale * Math.asinh(arc / scale);
    point.radius =
      ((half - arc) * (half + arc)) / (Math.sqrt(scale * scale + half * half) + Math.sqrt(scale * scale + arc * arc));
  }
}
