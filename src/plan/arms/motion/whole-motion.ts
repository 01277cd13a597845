import { Fade } from '../../../math/fade.js';
import type { Piecewise } from '../../../math/piecewise.js';
import type { Vec3 } from '../../../math/spatial.js';
import { AXES, mirrorPoint, scalarSample, Trajectory } from '../../../math/trajectory.js';
import { UniformSpline } from '../../../math/uniform-spline.js';
import { type MotionSample, motionSample } from '../../../model/arms.js';
import type { Jump } from '../../../model/jump/jump.js';
import type { JumpingModel } from '../planning-model.js';
import { crouchOf } from './crouch.js';
import type { SteadyDesign } from './loop.js';
import { type MotionRules, TUNED_RULES } from './rules.js';
import { Skipping, type SpinUp } from './spin-up.js';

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

/** From standing at rest, through the swing and the skips, to rest again. Outside its duration it stands still. */
export class WholeMotion extends Trajectory<MotionSample> {
  readonly design: Design;
  readonly rules: MotionRules;
  readonly skips: number;
  /** When the steady cycle begins, if the skips last that long. */
  readonly steadyFrom: number;
  readonly jump: Jump;
  /** The first take-off, and the last landing. */
  readonly takeoff: number;
  readonly landing: number;
  readonly duration: number;
  /** Every take-off, in order. */
  readonly takeoffs: number[];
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

  constructor(
    model: JumpingModel,
    design: Design,
    skips: number,
    rules = TUNED_RULES,
    skipping = new Skipping(model, design.loop, design.swing.spinUp, rules),
  ) {
    super();
    const { jump, scenario } = model;
    const { swing } = design;
    this.design = design;
    this.rules = rules;
    this.skips = skips;
    this.end = Float64Array.from(swing.end);
    this.jump = jump;
    this.skipping = skipping;

    const crouch = crouchOf(model, rules);
    this.strokeTime = crouch.strokeTime;
    this.takeoff = rules.still.before + Math.max(swing.duration, crouch.duration);
    this.takeoffs = Array.from({ length: skips }, (_, skip) => this.takeoff + this.skipping.takeoff(skip));
    this.landing = this.takeoffs[skips - 1] + jump.flightTime;
    this.steadyFrom = this.takeoff + this.skipping.steadyFrom;
    this.windUp = crouch.windUp(this.takeoff - crouch.duration);
    this.windDown = crouch.windDown;

    const turnTime = (this.skipping.takeoff(skips) - this.skipping.takeoff(skips - 1)) / scenario.jump.turns;
    const lastPass = this.landing - jump.flightTime + jump.apexTime + ((scenario.jump.turns - 1) * turnTime) / 2;
    this.brakeStart = Math.max(this.landing, lastPass + rules.lastDrive * turnTime);
    this.brake = new Fade(rules.braking * turnTime);
    const end = Math.max(this.brakeStart + this.brake.duration, this.landing + crouch.duration) + rules.still.after;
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

  /** When the motion has got as far as the steady cycle would have, this long after a take-off. */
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
