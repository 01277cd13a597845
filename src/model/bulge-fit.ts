import { PolynomialRegression, SimpleLinearRegression } from 'ml-regression';
import { InputError, requireCount } from '../math/errors.js';
import { linspace } from '../math/numbers.js';
import { findRoot } from '../math/search.js';
import { type BulgeCurve, EllipticRope, fittedBulge } from './elliptic-rope.js';

export interface Range {
  from: number;
  to: number;
}

/** A least-squares curve through the elliptic rope's bulge B at hand distances a. */
export interface BulgeFit extends BulgeCurve {
  r2: number;
  maxResidual: number;
  samples: { handDistance: number; bulge: number; residual: number }[];
  /** The hand distances over which the curve stays within `tolerance` of the true bulge. */
  validRange: Range & { tolerance: number };
}

export interface FitOptions {
  /** 1, a line, by default. */
  degree?: number;
  samples?: number;
}

// Past the fifth degree the residuals of an ordinary jump are only rounding.
export const FIT_LIMITS = { degree: 5, samples: 1000 };
const SAMPLES = 21;
const TOLERANCE = 0.001;
// A tiny jump barely moves the hands, and a line through one point has no slope.
const NARROWEST_SHARE = 1e-4;

/** Fitted over −1 to 1, where the powers are far from alike. */
function polynomialThrough(distances: number[], bulges: number[], degree: number): BulgeCurve['polynomial'] {
  const [from, to] = [distances[0], distances[distances.length - 1]];
  const { coefficients } = new PolynomialRegression(linspace(-1, 1, distances.length), bulges, degree);
  return {
    centre: (from + to) / 2,
    coefficients: coefficients.map((value, power) => value / ((to - from) / 2) ** power),
  };
}

export function fitBulge(length: number, handDistances: Range, options: FitOptions = {}): BulgeFit {
  const { degree = 1, samples: count = SAMPLES } = options;
  requireCount("The fit's degree", degree, 1, FIT_LIMITS.degree);
  requireCount("The fit's number of samples", count, 3, FIT_LIMITS.samples);
  if (count < degree + 2) {
    throw new InputError(
      `A fit of degree ${degree} needs at least ${degree + 2} samples (rope.fitSamples): through ${count} it would show no error.`,
    );
  }
  const bulgeAt = (handDistance: number): number => new EllipticRope({ handDistance, length }).bulge;
  const { to } = handDistances;
  const from = Math.min(handDistances.from, to * (1 - NARROWEST_SHARE));
  const distances = linspace(from, to, count);
  const bulges = distances.map(bulgeAt);
  // Centred, because the library's sums of squares cancel on a narrow range.
  const middle = (from + to) / 2;
  const line = new SimpleLinearRegression(
    distances.map((distance) => distance - middle),
    bulges,
  );
  const curve: BulgeCurve = { slope: line.slope, intercept: line.intercept - line.slope * middle };
  if (degree > 1) curve.polynomial = polynomialThrough(distances, bulges, degree);
  const residualAt = (distance: number): number => bulgeAt(distance) - fittedBulge(curve, distance);
  const samples = distances.map((handDistance, i) => ({
    handDistance,
    bulge: bulges[i],
    residual: residualAt(handDistance),
  }));
  const maxResidual = Math.max(...samples.map(({ residual }) => Math.abs(residual)));
  const unexplained = samples.reduce((sum, { residual }) => sum + residual ** 2, 0);
  const spread = bulges.reduce((sum, bulge) => sum + (bulge - line.intercept) ** 2, 0);

  const tolerance = Math.max(TOLERANCE, maxResidual);
  const overshoot = (distance: number): number => Math.abs(residualAt(distance)) - tolerance;
  const edge = (inside: number, limit: number): number =>
    overshoot(limit) <= 0 ? limit : findRoot(overshoot, inside, limit, 1e-9);
  return {
    ...curve,
    r2: 1 - unexplained / spread,
    maxResidual,
    samples,
    validRange: { from: edge(from, from * 1e-3), to: edge(to, Math.max(to, length * (1 - 1e-9))), tolerance },
  };
}
