import { InputError } from './errors.js';

/**
 * Elliptic integrals and Jacobi functions for one parameter m = k².
 *
 * One arithmetic-geometric mean gives K, E and the Landen moduli, which every point of a curve then reuses.
 * Inputs and results are fields, so that nothing is allocated.
 */
export class Elliptic {
  m = 0;
  /** 1 − m, held apart because it carries the digits that m loses near 1. */
  complement = 1;
  K = Math.PI / 2;
  E = Math.PI / 2;
  /** E/K − (1 − m), summed without the cancellation that the difference has near m = 0. */
  excess = 0;

  u = 0;
  sn = 0;
  cn = 1;
  dn = 1;
  /** The incomplete integral E(am u | m). */
  epsilon = 0;

  private steps = 0;
  private mean = 1;
  private readonly moduli: number[] = [];
  private readonly oneLessModuli: number[] = [];

  /** Computes all that depends on `m` and `complement` alone. */
  prepare(): void {
    let a = 1;
    let b = Math.sqrt(this.complement);
    let cSquared = this.m;
    let sum = 0;
    let weight = 1;
    let steps = 0;
    do {
      const next = (a + b) / 2;
      const c = cSquared / (4 * next);
      this.moduli[steps] = c / next;
      this.oneLessModuli[steps] = b / next;
      b = Math.sqrt(a * b);
      a = next;
      cSquared = c * c;
      sum += weight * cSquared;
      weight *= 2;
      steps++;
    } while (cSquared > 1e-18 * a * a);
    this.steps = steps;
    this.mean = a;
    this.excess = this.m / 2 - sum;
    this.K = Math.PI / (2 * a);
    this.E = this.K * (this.complement + this.excess);
  }

  /** Computes sn, cn, dn and epsilon at `u`, by Gauss's transformation from the circular functions. */
  evaluate(): void {
    let sn = Math.sin(this.u * this.mean);
    let cn = Math.cos(this.u * this.mean);
    let dn = 1;
    let zeta = 0;
    for (let step = this.steps - 1; step >= 0; step--) {
      const k = this.moduli[step];
      const scale = 1 / (1 + k * sn * sn);
      const nextCn = cn * dn * scale;
      zeta = (2 * (zeta + k * sn * nextCn)) / (1 + k);
      // This is 1 − k·sn², in a form that keeps its digits when both are near 1.
      dn = (this.oneLessModuli[step] + k * cn * cn) * scale;
      sn *= (1 + k) * scale;
      cn = nextCn;
    }
    this.sn = sn;
    this.cn = cn;
    this.dn = dn;
    this.epsilon = zeta + this.u * (this.complement + this.excess);
  }

  /** Fills `values` with sn at evenly spaced u from 0 to 2K. A rotation stands in for the sines. */
  fillArch(values: Float64Array): void {
    const last = values.length - 1;
    const stepSine = Math.sin(Math.PI / last);
    const stepVersine = 2 * Math.sin(Math.PI / (2 * last)) ** 2;
    for (let i = 0, sine = 0, cosine = 1; 2 * i <= last; i++) {
      values[i] = sine;
      const nextSine = sine + (stepSine * cosine - stepVersine * sine);
      cosine -= stepSine * sine + stepVersine * cosine;
      sine = nextSine;
    }
    // The points are the inner loop, so that their divisions overlap.
    for (let step = this.steps - 1; step >= 0; step--) {
      const k = this.moduli[step];
      for (let i = 0; 2 * i <= last; i++) values[i] *= (1 + k) / (1 + k * values[i] * values[i]);
    }
    for (let i = 0; 2 * i < last; i++) values[last - i] = values[i];
  }
}

function prepared(m: number): Elliptic {
  if (!(m >= 0 && m < 1)) throw new InputError(`The elliptic parameter m is ${m}, but must be at least 0 and below 1.`);
  const elliptic = new Elliptic();
  elliptic.m = m;
  elliptic.complement = 1 - m;
  elliptic.prepare();
  return elliptic;
}

/** The complete integral of the first kind. The argument is the parameter m = k², not the modulus k. */
export const ellipticK = (m: number): number => prepared(m).K;

/** The complete integral of the second kind, of the parameter m = k². */
export const ellipticE = (m: number): number => prepared(m).E;

/** The Jacobi elliptic functions at `u`, of the parameter m = k². */
export function jacobi(u: number, m: number): { sn: number; cn: number; dn: number } {
  if (!Number.isFinite(u)) throw new InputError(`The argument u is ${u}, but must be finite.`);
  const elliptic = prepared(m);
  elliptic.u = u;
  elliptic.evaluate();
  return { sn: elliptic.sn, cn: elliptic.cn, dn: elliptic.dn };
}
