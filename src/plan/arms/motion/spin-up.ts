import { Fade } from '../../../math/fade.js';
import { clamp } from '../../../math/numbers.js';
import { findRoot } from '../../../math/search.js';
import { mirrorPoint, type ScalarSample, scalarSample, Trajectory } from '../../../math/trajectory.js';
import { UniformSpline } from '../../../math/uniform-spline.js';
import { type MotionSample, motionSample } from '../../../model/arms.js';
import { Jump } from '../../../model/jump/jump.js';
import type { Landing } from '../../../model/scenario.js';
import type { JumpingModel } from '../planning-model.js';
import { type HandLoop, SteadyMotion } from './loop.js';
import type { MotionRules } from './rules.js';

/** How the first skips differ from the steady cycle. Each difference fades, and is gone after them. */
export interface SpinUp {
  /** The time that they take beyond their periods: the rope starts slowly, which spares the arms a violent swing. */
  extra: number;
  /** At the first take-off: how far ahead the hands are in seconds, how much larger their loop is, and how much higher. */
  lead: number;
  gain: number;
  lift: number;
  /** Of the take-offs after the first, in seconds. */
  delays: number[];
  /** x and z of the control points of a B-spline that is added to the hands' path, to calm the rope. */
  corrections: number[];
}

/** One jump, and the landing that ends it. */
export interface Skip {
  takeoff: number;
  /** Its flight, and the rope's passes in it. */
  jump: Jump;
  feet: Landing;
  /** How far along the floor it lands. */
  x: number;
  /** Which of a routine's sections it is in. */
  section: number;
}

/** The last skip that has taken off, or −1. */
export function skipAt(skips: readonly Skip[], t: number): number {
  let [before, after] = [-1, skips.length];
  while (after - before > 1) {
    const middle = (before + after) >> 1;
    if (skips[middle].takeoff <= t) before = middle;
    else after = middle;
  }
  return before;
}

/** Skipping without end from a first take-off at t = 0, gathering speed until it is the steady cycle. */
export class Skipping extends Trajectory<MotionSample> {
  /** When the steady cycle begins. */
  readonly steadyFrom: number;
  private readonly spinUp: SpinUp;
  private readonly steady: SteadyMotion;
  /** The first jumps, and then the steady one, with the take-off of each. */
  private readonly jumps: Jump[];
  private readonly takeoffs: Float64Array;
  private readonly corrections: UniformSpline;
  private readonly fade: Fade;
  private readonly faded = scalarSample();

  constructor(model: JumpingModel, loop: HandLoop, spinUp: SpinUp, rules: MotionRules) {
    super();
    const { scenario, jump } = model;
    this.spinUp = spinUp;
    this.steady = new SteadyMotion(jump, loop);
    this.steadyFrom = rules.spinUpSkips * jump.period + spinUp.extra;
    this.fade = new Fade(this.steadyFrom);
    const knot = this.steadyFrom / rules.spinUpSkips / scenario.jump.turns / rules.correctionsPerTurn;
    const controls = [...Array(4).fill(0), ...spinUp.corrections, ...Array(6).fill(0)];
    this.corrections = new UniformSpline(2, controls, knot * (controls.length / 2 - 3));
    const leeway = (jump.period - jump.flightTime) * rules.takeoffLeeway;
    this.takeoffs = Float64Array.from(
      { length: rules.spinUpSkips + 1 },
      (_, i) => this.spunUpAt(i * jump.period) + clamp(spinUp.delays[i - 1] ?? 0, -leeway, leeway),
    );
    const periods = [...this.takeoffs.slice(1)].map((next, i) => next - this.takeoffs[i]);
    this.jumps = [...periods.map((period) => new Jump({ ...scenario, jump: { ...scenario.jump, period } })), jump];
  }

  /** When it has got as far as the steady cycle would have at `steadyTime`. */
  timeAt(steadyTime: number): number {
    return this.spunUpAt(steadyTime);
  }

  /** The other way round, once the rope is up to speed. */
  steadyTimeAt(t: number): number {
    return t - this.spinUp.extra;
  }

  /** How far along the floor the body should be, which no sample includes. */
  travelAt(_t: number): Omit<ScalarSample, 't'> {
    return { value: 0, rate: 0, acceleration: 0 };
  }

  skip(index: number): Skip {
    return { takeoff: this.openingTakeoff(index), jump: this.steady.jump, feet: 'both', x: 0, section: 0 };
  }

  takeoff(index: number): number {
    return this.openingTakeoff(index);
  }

  private spunUpAt(steadyTime: number): number {
    const { steadyFrom, spinUp } = this;
    if (steadyTime + spinUp.extra >= steadyFrom) return steadyTime + spinUp.extra;
    return findRoot((t) => t - spinUp.extra * (1 - (1 - t / steadyFrom) ** 3) - steadyTime, 0, steadyFrom);
  }

  private openingTakeoff(index: number): number {
    const steady = this.jumps.length - 1;
    return this.takeoffs[index] ?? this.steadyFrom + (index - steady) * this.jumps[steady].period;
  }

  createSample(): MotionSample {
    return motionSample();
  }

  fill(sample: MotionSample): void {
    const { t } = sample;
    let index = this.jumps.length - 1;
    while (index > 0 && t < this.takeoffs[index]) index--;
    sample.t = t - this.takeoffs[index];
    this.jumps[index].fill(sample);
    sample.t = t;
    this.fillHands(sample);
  }

  fillHands(sample: MotionSample): void {
    const { t } = sample;
    const { steadyFrom, faded, corrections } = this;
    const { extra, lead, gain, lift } = this.spinUp;
    // The hands' clock catches up along a cubic, so the rope gathers most of its speed early.
    const left = Math.max(0, 1 - t / steadyFrom);
    sample.t = t - extra + (extra + lead) * left * left * left;
    this.steady.fillHands(sample);
    sample.t = faded.t = t;
    if (left === 0) return;

    this.fade.fill(faded);
    corrections.fill(sample);
    const { centreX, centreZ } = this.steady.loop;
    const { position, velocity, acceleration } = sample.left;
    const pace = 1 - (3 * (extra + lead) * left * left) / steadyFrom;
    const paceChange = (6 * (extra + lead) * left) / (steadyFrom * steadyFrom);
    const size = 1 + gain * faded.value;
    const alongPath = size * paceChange + 2 * gain * faded.rate * pace;
    const x = position.x - centreX;
    const z = position.z - centreZ;
    const correction = corrections.values;
    acceleration.x =
      size * pace * pace * acceleration.x + alongPath * velocity.x + gain * x * faded.acceleration + correction[4];
    acceleration.z =
      size * pace * pace * acceleration.z +
      alongPath * velocity.z +
      (gain * z + lift) * faded.acceleration +
      correction[5];
    acceleration.y = pace * pace * acceleration.y + paceChange * velocity.y;
    velocity.y *= pace;
    velocity.x = size * pace * velocity.x + gain * x * faded.rate + correction[2];
    velocity.z = size * pace * velocity.z + (gain * z + lift) * faded.rate + correction[3];
    position.x = centreX + size * x + correction[0];
    position.z = centreZ + size * z + lift * faded.value + correction[1];
    mirrorPoint(sample.left, sample.right);
  }
}
