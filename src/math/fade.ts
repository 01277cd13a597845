import type { ScalarSample } from './trajectory.js';

/** The quintic from 0 to 1 that is at rest at both ends, and stays there beyond them. */
export function smoothStep(share: number): number {
  const u = Math.max(0, Math.min(1, share));
  return u * u * u * (10 - 15 * u + 6 * u * u);
}

/** Falls from 1 at t = 0 to 0 at `duration` along a quintic, whose first two derivatives are 0 at both ends. */
export class Fade {
  readonly duration: number;

  constructor(duration: number) {
    this.duration = duration;
  }

  fill(sample: ScalarSample): void {
    const { duration } = this;
    const u = Math.max(0, Math.min(1, sample.t / duration));
    sample.value = 1 - u * u * u * (10 - 15 * u + 6 * u * u);
    sample.rate = (-30 * u * u * (1 - u) * (1 - u)) / duration;
    sample.acceleration = (-60 * u * (1 - u) * (1 - 2 * u)) / (duration * duration);
  }
}
