import { Fade } from '../../../math/fade.js';
import type { Piecewise } from '../../../math/piecewise.js';
import type { Vec3 } from '../../../math/spatial.js';
import { AXES, mirrorPoint, type ScalarSample, scalarSample, Trajectory } from '../../../math/trajectory.js';
import { UniformSpline } from '../../../math/uniform-spline.js';
import { type MotionSample, motionSample } from '../../../model/arms.js';
import type { Jump } from '../../../model/jump/jump.js';
import { countOf, type Section, shortened } from '../../gait/parts.js';
import { type PlannedPart, Routine } from '../../gait/routine.js';
import type { JumpingModel } from '../planning-model.js';
import { crouchOf } from './crouch.js';
import type { SteadyDesign } from './loop.js';
import { type MotionRules, TUNED_RULES } from './rules.js';
import { type Skip, Skipping, type SpinUp } from './spin-up.js';

/** The left hand's way from rest into its loop, which it joins at the first take-off. */
export interface Swing {
  duration: number;
  rest: Vec3;
  /** The free control points of a uniform cubic B-spline. Three more at each end give it the rest and the loop. */
  waypoints: Vec3[];
  /** Where the hand comes to rest after the last skip. */
  end: Vec3;
  spinUp: SpinUp;
}

export interface Design extends SteadyDesign {
  swing: Swing;
}

export const landingOf = ({ takeoff, jump }: Skip): number => takeoff + jump.flightTime;

/** So many skips of the opening, and nothing else. */
export function openingAlone(
  model: JumpingModel,
  { loop }: Design,
  skips: number,
  rules = TUNED_RULES,
): Section<PlannedPart>[] {
  const part = { jump: model.scenario.jump, speed: 0, skips, model, loop };
  return [{ part, feet: ['both'], speed: 0, changing: rules.spinUpSkips, steady: skips - rules.spinUpSkips }];
}

function skippingOf(sections: readonly Section<PlannedPart>[], spinUp: SpinUp, rules: MotionRules): Skipping {
  const { model, loop } = sections[0].part;
  return sections.length > 1 ? new Routine(sections, spinUp, rules) : new Skipping(model, loop, spinUp, rules);
}

/** From standing at rest, through the swing and the skips, to rest again, all on the spot. Outside its duration it stands still. */
export class WholeMotion extends Trajectory<MotionSample> {
  readonly design: Design;
  readonly rules: MotionRules;
  readonly sections: readonly Section<PlannedPart>[];
  readonly skips: readonly Skip[];
  /** When the opening's steady cycle begins, if the skips last that long, and its jump. */
  readonly steadyFrom: number;
  readonly jump: Jump;
  /** The first take-off, and the last landing. */
  readonly takeoff: number;
  readonly landing: number;
  readonly duration: number;
  private readonly skipping: Skipping;
  private readonly windUp: Piecewise;
  private readonly windDown: Piecewise;
  private readonly strokeTime: number;
  private readonly swing: UniformSpline;
  private readonly brakeStart: number;
  private readonly brake: Fade;
  private readonly end: Float64Array;
  private readonly scalar = scalarSample();
  /** Position, velocity and acceleration, each for x, y and z. */
  private readonly hand = new Float64Array(9);

  /** `skipping` saves making that of the sections again. */
  constructor(
    sections: readonly Section<PlannedPart>[],
    design: Design,
    rules = TUNED_RULES,
    skipping = skippingOf(sections, design.swing.spinUp, rules),
  ) {
    super();
    const { model } = sections[0].part;
    const { jump } = model;
    const count = countOf(sections);
    const { swing } = design;
    this.design = design;
    this.rules = rules;
    this.sections = sections;
    this.end = Float64Array.from(swing.end);
    this.jump = jump;
    this.skipping = skipping;

    const crouch = crouchOf(model, rules);
    this.takeoff = rules.still.before + Math.max(swing.duration, crouch.duration);
    this.skips = Array.from({ length: count }, (_, index) => {
      const skip = skipping.skip(index);
      return { ...skip, takeoff: this.takeoff + skip.takeoff };
    });
    this.landing = landingOf(this.lastSkip);
    this.steadyFrom = this.takeoff + this.skipping.steadyFrom;
    this.windUp = crouch.windUp(this.takeoff - crouch.duration);

    const { takeoff, jump: last } = this.lastSkip;
    const settling = last === jump ? crouch : crouchOf({ ...model, jump: last }, rules);
    this.strokeTime = settling.strokeTime;
    this.windDown = settling.windDown;
    const turns = last.passTimes.length;
    const turnTime = (skipping.takeoff(count) - skipping.takeoff(count - 1)) / turns;
    const lastPass = takeoff + last.apexTime + ((turns - 1) * turnTime) / 2;
    this.brakeStart = Math.max(this.landing, lastPass + rules.lastDrive * turnTime);
    this.brake = new Fade(rules.braking * turnTime);
    const end = Math.max(this.brakeStart + this.brake.duration, this.landing + settling.duration) + rules.still.after;
    this.duration = Math.ceil(10 * end) / 10;

    const { position, velocity, acceleration } = this.skipping.sample(0).left;
    const knot = swing.duration / (swing.waypoints.length + 3);
    const joining = [-1, 0, 1].flatMap((side) =>
      AXES.map(
        (axis) =>
          position[axis] +
          side * knot * velocity[axis] +
          (side === 0 ? -1 / 6 : 1 / 3) * knot ** 2 * acceleration[axis],
      ),
    );
    const points = [swing.rest, swing.rest, swing.rest, ...swing.waypoints];
    this.swing = new UniformSpline(3, [...points.flat(), ...joining], swing.duration);
  }

  get lastSkip(): Skip {
    return this.skips[this.skips.length - 1];
  }

  /** The rope's passes in the first so many skips. */
  passesIn(count = this.skips.length): number {
    return this.skips.slice(0, count).reduce((sum, { jump }) => sum + jump.passTimes.length, 0);
  }

  /** With each cycle made once. */
  shortened(): WholeMotion {
    return new WholeMotion(shortened(this.sections), this.design, this.rules);
  }

  travelAt(t: number): Omit<ScalarSample, 't'> {
    return this.skipping.travelAt(t - this.takeoff);
  }

  /** A clock that keeps to the rope's turns in every part, as the real one does in the opening. */
  turnClock(): { at(t: number): number; timeOf(reading: number): number } {
    const { skipping, takeoff, steadyFrom } = this;
    const lead = takeoff + this.design.swing.spinUp.extra;
    return {
      at: (t) => (t < steadyFrom ? t : lead + skipping.steadyTimeAt(t - takeoff)),
      timeOf: (reading) => (reading < steadyFrom ? reading : this.timeAt(reading - lead)),
    };
  }

  /** When the rope has turned as far as the opening's steady cycle would have, this long after a take-off. */
  timeAt(steadyTime: number): number {
    return this.takeoff + this.skipping.timeAt(steadyTime);
  }

  createSample(): MotionSample {
    return motionSample();
  }

  fill(sample: MotionSample): void {
    const { t } = sample;
    sample.t = t - this.takeoff;
    if (t >= this.takeoff && t < this.landing) {
      this.skipping.fill(sample);
      sample.stage = 'skip';
    } else if (t < this.takeoff) {
      this.scalar.t = t;
      this.stand(this.windUp, sample);
      this.scalar.t = sample.t + this.swing.duration;
      this.swing.fill(this.scalar);
      this.setHands(this.swing.values, sample);
      sample.stage = 'start';
      sample.phase = 'crouch';
    } else {
      this.scalar.t = t - this.landing;
      this.stand(this.windDown, sample);
      this.brakeHands(sample);
      sample.stage = 'stop';
      sample.phase = t < this.landing + this.strokeTime ? 'land' : 'recover';
    }
    sample.t = t;
  }

  private stand(height: Piecewise, sample: MotionSample): void {
    const { scalar } = this;
    height.fill(scalar);
    sample.contact = true;
    sample.z = scalar.value;
    sample.vz = scalar.rate;
    sample.az = scalar.acceleration;
    sample.x = sample.vx = sample.ax = sample.soleX = sample.soleZ = sample.soleVz = sample.soleAz = 0;
  }

  /** The loop shrinks to the last resting place. The sample's time counts from the first take-off. */
  private brakeHands(sample: MotionSample): void {
    this.skipping.fillHands(sample);
    const { hand, scalar } = this;
    const { end } = this;
    const { position, velocity, acceleration } = sample.left;
    scalar.t = sample.t + this.takeoff - this.brakeStart;
    this.brake.fill(scalar);
    const { value: size, rate, acceleration: change } = scalar;
    const x = position.x - end[0];
    const y = position.y - end[1];
    const z = position.z - end[2];
    hand[0] = end[0] + size * x;
    hand[1] = end[1] + size * y;
    hand[2] = end[2] + size * z;
    hand[3] = size * velocity.x + rate * x;
    hand[5] = size * velocity.z + rate * z;
    hand[6] = size * acceleration.x + 2 * rate * velocity.x + change * x;
    hand[8] = size * acceleration.z + 2 * rate * velocity.z + change * z;
    hand[4] = size * velocity.y + rate * y;
    hand[7] = size * acceleration.y + 2 * rate * velocity.y + change * y;
    this.setHands(hand, sample);
  }

  private setHands(hand: Float64Array, sample: MotionSample): void {
    const { position, velocity, acceleration } = sample.left;
    position.x = hand[0];
    position.y = hand[1];
    position.z = hand[2];
    velocity.x = hand[3];
    velocity.y = hand[4];
    velocity.z = hand[5];
    acceleration.x = hand[6];
    acceleration.y = hand[7];
    acceleration.z = hand[8];
    mirrorPoint(sample.left, sample.right);
    sample.handDistance = 2 * hand[1];
    sample.ropeAngle = 0;
  }
}
