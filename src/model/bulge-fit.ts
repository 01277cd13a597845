import { SimpleLinearRegression } from 'ml-regression';
import { linspace } from '../math/numbers.js';
import { findRoot } from '../math/search.js';
import { EllipticRope } from './elliptic-rope.js';

export interface Range {
  from: number;
  to: number;
}

/** The line B ≈ slope·a + intercept through the elliptic rope's bulge B at hand distances a. */
export interface BulgeFit {
  slope: number;
  intercept: number;
  r2: number;
  maxResidual: number;
  samples: { handDistance: number; bulge: number; residual: number }[];
  /** The hand distances over which the line stays within `tolerance` of the true bulge. */
  validRange: Range & { tolerance: number };
}

const SAMPLES = 21;
const TOLERANCE = 0.001;
// A tiny jump barely moves the hands, and a line through one point has no slope.
const NARROWEST_SHARE = 1e-4;

export function fitBulge(length: number, handDistances: Range): BulgeFit {
  const bulgeAt = (handDistance: number): number => new EllipticRope({ handDistance, length }).bulge;
  const { to } = handDistances;
  const from = Math.min(handDistances.from, to * (1 - NARROWEST_SHARE));
  const distances = linspace(from, to, SAMPLES);
  const bulges = distances.map(bulgeAt);
  // Centred, because the library's sums of squares cancel on a narrow range.
  const middle = (from + to) / 2;
  const line = new SimpleLinearRegression(
    distances.map((distance) => distance - middle),
    bulges,
  );
  const residualAt = (distance: number): number => bulgeAt(distance) - line.predict(distance - middle);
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
    slope: line.slope,
    intercept: line.intercept - line.slope * middle,
    r2: 1 - unexplained / spread,
    maxResidual,
    samples,
    validRange: { from: edge(from, from * 1e-3), to: edge(to, Math.max(to, length * (1 - 1e-9))), tolerance },
  };
}
