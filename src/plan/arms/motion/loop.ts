import { TURN } from '../../../math/numbers.js';
import { mirrorPoint, Trajectory } from '../../../math/trajectory.js';
import { type MotionSample, motionSample } from '../../../model/arms.js';
import type { Body } from '../../../model/body.js';
import type { Jump } from '../../../model/jump/jump.js';
import type { Rig } from '../../../sim/kernel/stepper.js';
import type { JumpingModel } from '../planning-model.js';
import type { Hold } from './hold.js';

/** The path that the left hand repeats each turn, in the floor's frame. The right hand mirrors it. */
export interface HandLoop {
  centreX: number;
  centreZ: number;
  handDistance: number;
  radius: number;
  /** An ellipse: added to the radius along x and taken from it along z, and the same for the diagonals. */
  stretch: number;
  skew: number;
  /** Speed around the loop: the hand's angle is φ + modulationSine·sin φ + modulationCosine·cos φ, and φ grows steadily. */
  modulationSine: number;
  modulationCosine: number;
  /** The hand moves out by flareSine·sin φ + flareCosine·cos φ, so that its arm can swing round instead of folding. */
  flareSine: number;
  flareCosine: number;
  /** φ at take-off, from straight down, the way the rope turns. */
  phase: number;
}

export interface SteadyDesign {
  loop: HandLoop;
  ropeLength: number;
}

export interface HeldDesign extends SteadyDesign {
  holds: readonly Hold[];
}

/** The steady cycle: hands on their loop, and a take-off at t = 0 and every period. */
export class SteadyMotion extends Trajectory<MotionSample> {
  readonly loop: HandLoop;
  readonly angularSpeed: number;
  readonly jump: Jump;

  constructor(jump: Jump, loop: HandLoop) {
    super();
    this.loop = loop;
    this.jump = jump;
    this.angularSpeed = TURN / jump.turnTime;
  }

  createSample(): MotionSample {
    return motionSample();
  }

  fill(sample: MotionSample): void {
    this.jump.fill(sample);
    this.fillHands(sample);
  }

  fillHands(sample: MotionSample): void {
    const { loop, angularSpeed } = this;
    const steady = loop.phase + angularSpeed * sample.t;
    const steadySine = Math.sin(steady);
    const steadyCosine = Math.cos(steady);
    const modulation = loop.modulationSine * steadySine + loop.modulationCosine * steadyCosine;
    const rate = angularSpeed * (1 + loop.modulationSine * steadyCosine - loop.modulationCosine * steadySine);
    const rateChange = -angularSpeed * angularSpeed * modulation;
    const sine = Math.sin(steady + modulation);
    const cosine = Math.cos(steady + modulation);
    const wide = loop.radius + loop.stretch;
    const tall = loop.radius - loop.stretch;
    const { sense } = this.jump;
    const x = -sense * (wide * sine + loop.skew * cosine);
    const z = -tall * cosine - loop.skew * sine;
    const xSlope = sense * (loop.skew * sine - wide * cosine);
    const zSlope = tall * sine - loop.skew * cosine;
    const flare = loop.flareSine * steadySine + loop.flareCosine * steadyCosine;
    const { position, velocity, acceleration } = sample.left;
    position.x = loop.centreX + x;
    position.y = loop.handDistance / 2 + flare;
    position.z = loop.centreZ + z;
    velocity.x = xSlope * rate;
    velocity.y = angularSpeed * (loop.flareSine * steadyCosine - loop.flareCosine * steadySine);
    velocity.z = zSlope * rate;
    acceleration.x = xSlope * rateChange - x * rate * rate;
    acceleration.y = -angularSpeed * angularSpeed * flare;
    acceleration.z = zSlope * rateChange - z * rate * rate;
    mirrorPoint(sample.left, sample.right);
    sample.handDistance = 2 * position.y;
    sample.ropeAngle = 0;
  }
}

export function steadyRig({ scenario, jump }: JumpingModel, { loop, ropeLength }: SteadyDesign, body: Body): Rig {
  const handError = {
    centre: [loop.centreX, loop.handDistance / 2, loop.centreZ],
    size: [1, 1],
    delay: [0, 0],
  } as const;
  return { scenario, ropeLength, motion: new SteadyMotion(jump, loop), handError, floor: true, body };
}
