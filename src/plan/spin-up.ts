import { clamp } from '../math/numbers.js';
import { findRoot } from '../math/search.js';
import { mirrorPoint, Trajectory } from '../math/trajectory.js';
import { type MotionSample, motionSample } from '../model/arms.js';
import { Jump } from '../model/jump.js';
import { type HandLoop, SteadyMotion } from './loop.js';
import type { Skipper } from './skipper.js';

/** How the first skips differ from the steady cycle. Each difference fades as a cubic, and is gone after them. */
export interface SpinUp {
  /** The time that they take beyond their periods: the rope starts slowly, which spares the arms a violent swing. */
  extra: number;
  /** At the first take-off: how far ahead the hands are in seconds, how much larger their loop is, and how much higher. */
  lead: number;
  gain: number;
  lift: number;
  /** Of the second take-off, in seconds. */
  delay: number;
}

export const SPIN_UP_SKIPS = 3;

/** Skipping without end from a first take-off at t = 0, gathering speed until it is the steady cycle. */
export class Skipping extends Trajectory<MotionSample> {
  /** When the steady cycle begins. */
  readonly steadyFrom: number;
  private readonly spinUp: SpinUp;
  private readonly steady: SteadyMotion;
  /** The first jumps, and then the steady one, with the take-off of each. */
  private readonly jumps: Jump[];
  private readonly takeoffs: Float64Array;

  constructor(skipper: Skipper, loop: HandLoop, spinUp: SpinUp) {
    super();
    const { scenario, jump } = skipper;
    this.spinUp = spinUp;
    this.steady = new SteadyMotion(skipper, loop);
    this.steadyFrom = SPIN_UP_SKIPS * jump.period + spinUp.extra;
    const leeway = (jump.period - jump.flightTime) / 4;
    this.takeoffs = Float64Array.from(
      { length: SPIN_UP_SKIPS + 1 },
      (_, i) => this.timeAt(i * jump.period) + (i === 1 ? clamp(spinUp.delay, -leeway, leeway) : 0),
    );
    const periods = [...this.takeoffs.slice(1)].map((next, i) => next - this.takeoffs[i]);
    this.jumps = [...periods.map((period) => new Jump({ ...scenario, jump: { ...scenario.jump, period } })), jump];
  }

  /** When it has got as far as the steady cycle would have at `steadyTime`. */
  timeAt(steadyTime: number): number {
    const { steadyFrom, spinUp } = this;
    if (steadyTime + spinUp.extra >= steadyFrom) return steadyTime + spinUp.extra;
    return findRoot((t) => t - spinUp.extra * (1 - (1 - t / steadyFrom) ** 3) - steadyTime, 0, steadyFrom);
  }

  takeoff(index: number): number {
    return this.takeoffs[index] ?? this.steadyFrom + (index - SPIN_UP_SKIPS) * this.jumps[SPIN_UP_SKIPS].period;
  }

  createSample(): MotionSample {
    return motionSample();
  }

  fill(sample: MotionSample): void {
    const { t } = sample;
    let index = SPIN_UP_SKIPS;
    while (index > 0 && t < this.takeoffs[index]) index--;
    sample.t = t - this.takeoffs[index];
    this.jumps[index].fill(sample);
    sample.t = t;
    this.fillHands(sample);
  }

  fillHands(sample: MotionSample): void {
    const { t } = sample;
    const { steadyFrom } = this;
    const { extra, lead, gain, lift } = this.spinUp;
    const left = Math.max(0, 1 - t / steadyFrom);
    const fade = left * left * left;
    const fadeRate = (-3 * left * left) / steadyFrom;
    const fadeChange = (6 * left) / (steadyFrom * steadyFrom);
    sample.t = t - extra + (extra + lead) * fade;
    this.steady.fillHands(sample);
    sample.t = t;
    if (left === 0) return;

    const { centreX, centreZ } = this.steady.loop;
    const { position, velocity, acceleration } = sample.left;
    const pace = 1 + (extra + lead) * fadeRate;
    const size = 1 + gain * fade;
    const alongPath = size * (extra + lead) * fadeChange + 2 * gain * fadeRate * pace;
    const x = position.x - centreX;
    const z = position.z - centreZ;
    acceleration.x = size * pace * pace * acceleration.x + alongPath * velocity.x + gain * fadeChange * x;
    acceleration.z = size * pace * pace * acceleration.z + alongPath * velocity.z + (gain * z + lift) * fadeChange;
    velocity.x = size * pace * velocity.x + gain * fadeRate * x;
    velocity.z = size * pace * velocity.z + (gain * z + lift) * fadeRate;
    position.x = centreX + size * x;
    position.z = centreZ + size * z + lift * fade;
    mirrorPoint(sample.left, sample.right);
  }
}
