// From one part to the next. A change begins and ends in mid-stance, with the rope overhead.
import { smoothStep } from '../../math/fade.js';
import { clamp, TURN } from '../../math/numbers.js';
import { findRoot } from '../../math/search.js';
import { AXES, mirrorPoint, type ScalarSample } from '../../math/trajectory.js';
import { type MotionSample, motionSample } from '../../model/arms.js';
import type { SteadyMotion } from '../arms/motion/loop.js';
import { LOOP_GUESS } from '../arms/tuning.js';
import { CHANGE } from './tuning.js';

/** A quantity whose rate goes smoothly from one value to another. It is 0 at t = 0, and goes on evenly at either end. */
export class Ramp {
  constructor(
    private readonly from: number,
    private readonly to: number,
    private readonly duration: number,
  ) {}

  at(t: number): Omit<ScalarSample, 't'> {
    const { from, to, duration } = this;
    const u = clamp(t / duration, 0, 1);
    const gained = duration * u ** 4 * (2.5 - 3 * u + u * u) + Math.max(0, t - duration);
    return {
      value: from * t + (to - from) * gained,
      rate: from + (to - from) * smoothStep(u),
      acceleration: ((to - from) * 30 * (u * (1 - u)) ** 2) / duration,
    };
  }

  /** For rates above 0, and a value that is not below it. */
  timeOf(value: number): number {
    return value <= 0 ? 0 : findRoot((t) => this.at(t).value - value, 0, (2 * value) / Math.min(this.from, this.to));
  }
}

// In seconds, for the differences that give the hands' velocity and acceleration.
const STEP = 1e-4;

/** The hands go over from one loop to another while the rope changes its pace. Its times count from its own start. */
export class Change {
  readonly duration: number;
  /** The rope's turns so far. */
  readonly turns: Ramp;
  private readonly loops: readonly SteadyMotion[];
  private readonly steady = motionSample();

  constructor(from: SteadyMotion, to: SteadyMotion, turns: number) {
    const [first, last] = [from, to].map(({ jump }) => 1 / jump.turnTime);
    this.duration = (2 * turns) / (first + last);
    this.turns = new Ramp(first, last, this.duration);
    this.loops = [from, to];
  }

  fillHands(sample: MotionSample, t: number): void {
    const [before, now, after] = [t - STEP, t, t + STEP].map((time) => this.handAt(time));
    const { position, velocity, acceleration } = sample.left;
    for (const [i, axis] of AXES.entries()) {
      position[axis] = now[i];
      velocity[axis] = (after[i] - before[i]) / (2 * STEP);
      acceleration[axis] = (after[i] - 2 * now[i] + before[i]) / STEP ** 2;
    }
    mirrorPoint(sample.left, sample.right);
    sample.handDistance = 2 * position.y;
    sample.ropeAngle = 0;
  }

  private handAt(t: number): number[] {
    const { steady } = this;
    const { value: turns, rate, acceleration } = this.turns.at(t);
    const share = smoothStep(t / this.duration);
    const hand = [0, 0, 0];
    for (const [i, motion] of this.loops.entries()) {
      const { jump, loop } = motion;
      steady.t = jump.passTimes[0] + (turns - 0.5) * jump.turnTime;
      motion.fillHands(steady);
      // A larger circle gives the rope the energy of its new pace at the same lag, so it stays in step with the jumps.
      const growth = (CHANGE.ropeLever * loop.centreZ * acceleration) / (TURN * rate ** 2 * Math.sin(LOOP_GUESS.lag));
      const [weight, size] = [i === 0 ? 1 - share : share, 1 + growth / loop.radius];
      const { x, y, z } = steady.left.position;
      hand[0] += weight * (loop.centreX + size * (x - loop.centreX));
      hand[1] += weight * y;
      hand[2] += weight * (loop.centreZ + size * (z - loop.centreZ));
    }
    return hand;
  }
}
