import { smoothStep } from '../../math/fade.js';
import { Trajectory } from '../../math/trajectory.js';
import { type MotionSample, SIDES } from '../../model/arms.js';
import { skipAt } from '../arms/motion/spin-up.js';
import type { WholeMotion } from '../arms/motion/whole-motion.js';

/** A motion that was made on the spot, carried along the floor. */
export class Travelling extends Trajectory<MotionSample> {
  /** `sizes` are those by which the simulator will scale each hand's path, and so its travel unless that is undone here. */
  constructor(
    readonly onTheSpot: WholeMotion,
    private readonly sizes: readonly number[] = [1, 1],
  ) {
    super();
  }

  createSample(): MotionSample {
    return this.onTheSpot.createSample();
  }

  fill(sample: MotionSample): void {
    const { onTheSpot } = this;
    onTheSpot.fill(sample);
    const { value, rate, acceleration } = onTheSpot.travelAt(sample.t);
    [sample.x, sample.vx, sample.ax] = [value, rate, acceleration];
    for (const [side, size] of this.sizes.entries()) {
      const hand = sample[SIDES[side]];
      hand.position.x += value / size;
      hand.velocity.x += rate / size;
      hand.acceleration.x += acceleration / size;
    }
    const index = skipAt(onTheSpot.skips, sample.t);
    if (index < 0) return;
    const { takeoff, jump, x } = onTheSpot.skips[index];
    const from = onTheSpot.skips[index - 1]?.x ?? 0;
    sample.soleX = from + (x - from) * smoothStep((sample.t - takeoff) / jump.flightTime);
  }
}

export const travelled = (motion: WholeMotion): Trajectory<MotionSample> =>
  motion.lastSkip.x === 0 ? motion : new Travelling(motion);
