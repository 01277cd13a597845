import type { Piece } from '../../math/piecewise.js';
import { findRoot } from '../../math/search.js';

export interface Stance {
  pieces: Piece[];
  /** How far the body sinks. */
  dip: number;
  /** In body weights. A flat stance has none: its landing is an impulse. */
  peakForce?: number;
  /** How long the landing and the push-off each take, when a pause parts them. */
  strokeTime?: number;
}

export interface Landing {
  speed: number;
  /** Until the next take-off. */
  duration: number;
  gravity: number;
}

export const flatStance = ({ duration }: Landing): Stance => ({ pieces: [{ duration, value: 0, rate: 0 }], dip: 0 });

// A pause that is over at once would only be a notch in the force.
const LEAST_PAUSE_SHARE = 0.1;
// Below this peak, in body weights, a stroke cannot stop the body.
const LEAST_PEAK = 1.3802;

function strokeSize(peak: number, { speed, gravity }: Omit<Landing, 'duration'>) {
  const angle = Math.PI - Math.asin(1 / peak);
  const frequency = (gravity * (peak * (1 - Math.cos(angle)) - angle)) / speed;
  const depth = (speed * angle) / frequency - (gravity * (peak * angle - 1 - angle ** 2 / 2)) / frequency ** 2;
  return { angle, frequency, depth, duration: angle / frequency };
}

/** A half-sine of force that stops the body, cut off where it has come back down to the body's weight. */
export function stroke(peak: number, body: Omit<Landing, 'duration'>) {
  const { speed, gravity } = body;
  const { angle, frequency, depth, duration } = strokeSize(peak, body);
  const force = { duration, constant: -gravity, amplitude: gravity * peak, frequency };
  const landing: Piece = { ...force, value: 0, rate: -speed };
  const pushOff: Piece = { ...force, value: -depth, rate: 0, phase: Math.PI - angle };
  return { peak, depth, duration, landing, pushOff };
}

/** The gentlest stroke that is neither too deep nor too long. */
export function gentlestStroke(landing: Omit<Landing, 'duration'>, deepest: number, longest: number) {
  const excess = (logPeak: number): number => {
    const { depth, duration } = strokeSize(Math.exp(logPeak), landing);
    return Math.log(Math.max(depth / deepest, duration / longest));
  };
  const lowest = Math.log(LEAST_PEAK);
  return stroke(Math.exp(excess(lowest) <= 0 ? lowest : findRoot(excess, lowest, 60)), landing);
}

/** One half-sine bounce if that sinks no more than `maxDip`; otherwise a landing stroke, a pause and a push-off. */
export function springStance(landing: Landing, maxDip: number): Stance {
  const { speed, duration, gravity } = landing;
  const period = duration + (2 * speed) / gravity;
  const dip = gravity * duration * (period / (2 * Math.PI) - duration / 8);
  if (dip <= maxDip) {
    const peakForce = (Math.PI * period) / (2 * duration);
    const bounce = { constant: -gravity, amplitude: gravity * peakForce, frequency: Math.PI / duration };
    return { pieces: [{ duration, value: 0, rate: -speed, ...bounce }], dip, peakForce };
  }
  const chosen = gentlestStroke(landing, maxDip, (duration * (1 - LEAST_PAUSE_SHARE)) / 2);
  const pause = { duration: duration - 2 * chosen.duration, value: -chosen.depth, rate: 0 };
  return {
    pieces: [chosen.landing, pause, chosen.pushOff],
    dip: chosen.depth,
    peakForce: chosen.peak,
    strokeTime: chosen.duration,
  };
}
