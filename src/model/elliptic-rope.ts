import { Elliptic } from '../math/elliptic.js';
import { ConvergenceError } from '../math/errors.js';
import { type ProfilePoint, RopeShape, type RopeSize } from './rope-shape.js';

export interface Spin {
  massPerLength: number;
  /** In rad/s. */
  angularSpeed: number;
}

/** r(y) = B sn(K (1 + 2y/a) | m): the shape of a turning rope, whose load grows with the radius. */
export abstract class SnRope extends RopeShape {
  protected readonly elliptic = new Elliptic();

  /** The elliptic parameter m = k². */
  get m(): number {
    return this.elliptic.m;
  }

  /** The tension where the rope is `radius` from the axis: 0 is at the hands, `bulge` in the middle. */
  tensionAt(radius: number, { massPerLength, angularSpeed }: Spin): number {
    const { K, complement } = this.elliptic;
    const axial = (this.handDistance / (2 * K)) ** 2 / complement;
    return massPerLength * angularSpeed ** 2 * (axial + (this.bulge ** 2 - radius ** 2) / 2);
  }

  fillRadius(point: ProfilePoint): void {
    const { elliptic } = this;
    elliptic.u = elliptic.K * (1 - Math.abs((2 * point.y) / this.handDistance));
    elliptic.evaluate();
    point.radius = this.bulge * elliptic.sn;
  }

  override profile(radii: Float64Array): Float64Array {
    this.elliptic.fillArch(radii);
    for (let i = 0; i < radii.length; i++) radii[i] *= this.bulge;
    return radii;
  }

  /** Newton's method on the arc length, which is concave in u and so is approached from below. */
  fillAlong(point: ProfilePoint & { along: number }): void {
    const { elliptic } = this;
    const { K, complement } = elliptic;
    const scale = this.handDistance / (2 * K);
    const target = (Math.min(point.along, 1 - point.along) * this.length) / scale;
    elliptic.u = 0;
    for (let pass = 0; pass < 100; pass++) {
      elliptic.evaluate();
      const shortfall = target - ((2 * elliptic.epsilon) / complement - elliptic.u);
      if (shortfall <= 1e-14 * target) {
        point.y = (point.along < 0.5 ? scale : -scale) * (elliptic.u - K);
        point.radius = this.bulge * elliptic.sn;
        return;
      }
      elliptic.u += shortfall / ((2 * elliptic.dn * elliptic.dn) / complement - 1);
    }
    throw new ConvergenceError(`No point was found ${point.along} of the way along the rope.`);
  }
}

/** The exact shape of a rope of given length that turns steadily without gravity or drag: the troposkien. */
export class EllipticRope extends SnRope {
  constructor(size: RopeSize) {
    super(size);
    this.solve();
  }

  /** Solves for the odds m/(1 − m), which hold both m and 1 − m to full precision; the slack is concave in them. */
  solve(): void {
    this.requireSlack();
    const { elliptic } = this;
    const target = (this.length - this.handDistance) / this.handDistance;
    let odds = target;
    for (let pass = 0, change = Infinity; pass < 50; pass++) {
      elliptic.complement = 1 / (1 + odds);
      elliptic.m = odds * elliptic.complement;
      elliptic.prepare();
      const { m, complement, excess, K } = elliptic;
      if (Math.abs(change) < 1e-8 * odds) {
        this.bulge = (this.handDistance * Math.sqrt(m)) / (complement * K);
        return;
      }
      const ratio = complement + excess;
      const slope = 2 * ratio - (complement * (m - excess) + ratio * excess) / m;
      change = (target - (2 * excess) / complement) / slope;
      odds += change;
    }
    throw new ConvergenceError(`No turning rope of length ${this.length} was found over ${this.handDistance}.`);
  }
}

/** The bulge B against the hand distance a. */
export interface BulgeCurve {
  /** Of the best line, B ≈ slope·a + intercept, whatever the fit's degree. */
  slope: number;
  intercept: number;
  /** Takes the line's place in a fit of a higher degree: B ≈ Σ coefficients[k]·(a − centre)^k. */
  polynomial?: { centre: number; coefficients: number[] };
}

export function fittedBulge({ slope, intercept, polynomial }: BulgeCurve, handDistance: number): number {
  if (!polynomial) return slope * handDistance + intercept;
  const { centre, coefficients } = polynomial;
  let bulge = 0;
  for (let k = coefficients.length - 1; k >= 0; k--) bulge = bulge * (handDistance - centre) + coefficients[k];
  return bulge;
}

/** Takes its bulge from a curve in the hand distance, and m from that. Its length is whatever follows. */
export class FittedRope extends SnRope {
  private readonly curve: BulgeCurve;

  constructor(handDistance: number, curve: BulgeCurve) {
    super({ handDistance, length: 0 });
    this.curve = curve;
    this.solve();
  }

  solve(): void {
    const { elliptic } = this;
    this.bulge = fittedBulge(this.curve, this.handDistance);
    const target = this.bulge / this.handDistance;
    let odds = target;
    for (let pass = 0, change = Infinity; pass < 50; pass++) {
      elliptic.complement = 1 / (1 + odds);
      elliptic.m = odds * elliptic.complement;
      elliptic.prepare();
      const { m, complement, excess, K } = elliptic;
      if (Math.abs(change) < 1e-8) {
        this.length = this.handDistance * (1 + (2 * excess) / complement);
        return;
      }
      change = (2 * Math.log((target * complement * K) / Math.sqrt(m))) / (1 + m - excess);
      odds *= Math.exp(change);
    }
    throw new ConvergenceError(`No turning rope with a bulge of ${this.bulge} was found over ${this.handDistance}.`);
  }
}
