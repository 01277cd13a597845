import { type CurveSample, fillFromCurve, type KnotCurve } from '../math/knots.js';
import { YAW } from '../math/root-axes.js';
import { UNSET } from '../math/trajectory.js';
import type { Footfalls } from './clip.js';

/** A clip, with when it starts and where its frame lies. None of its methods allocates. */
export class Cue<Kind extends Footfalls> {
  clip: Kind;
  from = UNSET;
  x = UNSET;
  y = UNSET;
  yaw = UNSET;

  constructor(clip: Kind) {
    this.clip = clip;
    this.from = this.x = this.y = this.yaw = 0;
  }

  /** Takes another cue's time and place. */
  replace(other: Cue<Kind>, clip: Kind): this {
    this.clip = clip;
    this.from = other.from;
    this.x = other.x;
    this.y = other.y;
    this.yaw = other.yaw;
    return this;
  }

  /** Starts when and where another ends. */
  follow(before: Cue<Kind>, clip: Kind): this {
    const { duration, displacement } = before.clip;
    const cosine = Math.cos(before.yaw);
    const sine = Math.sin(before.yaw);
    this.replace(before, clip);
    this.from += duration;
    this.x += cosine * displacement[0] - sine * displacement[1];
    this.y += sine * displacement[0] + cosine * displacement[1];
    this.yaw += displacement[2];
    return this;
  }

  /** Whether a foot is on the floor. Before the clip and after it, it is as at that end. */
  isDown(side: number, at: { t: number }): boolean {
    const { contacts, duration } = this.clip;
    const spans = contacts[side];
    for (let i = 0; i < spans.length; i++) {
      const hasLanded = spans[i][0] === 0 || at.t >= this.from + spans[i][0];
      if (hasLanded && (spans[i][1] === duration || at.t < this.from + spans[i][1])) return true;
    }
    return false;
  }

  /** One of the clip's curves at `sample.t`, as it is in the clip's own frame. */
  fill(curve: KnotCurve, sample: CurveSample): void {
    const { t } = sample;
    sample.t = t - this.from;
    fillFromCurve(curve, sample);
    sample.t = t;
  }

  /** The same in the world, for a curve that begins with x and y. */
  fillPlace(curve: KnotCurve, sample: CurveSample): void {
    this.fill(curve, sample);
    this.turn(sample.values, 0);
    this.turn(sample.rates, 0);
    this.turn(sample.accelerations, 0);
    sample.values[0] += this.x;
    sample.values[1] += this.y;
  }

  fillPosture(postures: KnotCurve, sample: CurveSample): void {
    this.fillPlace(postures, sample);
    sample.values[YAW] += this.yaw;
  }

  /** Turns the x and y at `at` from the clip's axes to the world's. */
  turn(vector: Float64Array, at: number): void {
    if (this.yaw === 0) return;
    const x = vector[at];
    const y = vector[at + 1];
    vector[at] = Math.cos(this.yaw) * x - Math.sin(this.yaw) * y;
    vector[at + 1] = Math.sin(this.yaw) * x + Math.cos(this.yaw) * y;
  }
}
