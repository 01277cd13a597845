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
  /** For several turns a jump, with θ going round once in each, from the apex: the loop rises by bob·cos θ, which spares the arms most of so high a jump. */
  bob?: number;
  /** And φ gains surgeSine·sin θ + surgeCosine·cos θ, which brings the passes nearer to the apex. */
  surgeSine?: number;
  surgeCosine?: number;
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

  /** `rhythm` is the share that it has of its bob and its surge. */
  fillHands(sample: MotionSample, rhythm = 1): void {
    const { loop, jump } = this;
    const { bob = 0, surgeSine = 0, surgeCosine = 0 } = loop;
    const jumpRate = TURN / jump.period;
    const jumpSine = bob === 0 ? 0 : rhythm * Math.sin(jumpRate * (sample.t - jump.apexTime));
    const jumpCosine = bob === 0 ? 0 : rhythm * Math.cos(jumpRate * (sample.t - jump.apexTime));
    const surge = surgeSine * jumpSine + surgeCosine * jumpCosine;
    const steady = loop.phase + this.angularSpeed * sample.t + surge;
    const speed = this.angularSpeed + jumpRate * (surgeSine * jumpCosine - surgeCosine * jumpSine);
    const speedChange = -jumpRate * jumpRate * surge;
    const steadySine = Math.sin(steady);
    const steadyCosine = Math.cos(steady);
    const modulation = loop.modulationSine * steadySine + loop.modulationCosine * steadyCosine;
    const gearing = 1 + loop.modulationSine * steadyCosine - loop.modulationCosine * steadySine;
    const rate = speed * gearing;
    const rateChange = speedChange * gearing - speed * speed * modulation;
    const sine = Math.sin(steady + modulation);
    const cosine = Math.cos(steady + modulation);
    const wide = loop.radius + loop.stretch;
    const tall = loop.radius - loop.stretch;
    const { sense } = jump;
    const x = -sense * (wide * sine + loop.skew * cosine);
    const z = -tall * cosine - loop.skew * sine;
    const xSlope = sense * (loop.skew * sine - wide * cosine);
    const zSlope = tall * sine - loop.skew * cosine;
    const flare = loop.flareSine * steadySine + loop.flareCosine * steadyCosine;
    const flareSlope = loop.flareSine * steadyCosine - loop.flareCosine * steadySine;
    const { position, velocity, acceleration } = sample.left;
    position.x = loop.centreX + x;
    position.y = loop.handDistance / 2 + flare;
    position.z = loop.centreZ + z + bob * jumpCosine;
    velocity.x = xSlope * rate;
    velocity.y = speed * flareSlope;
    velocity.z = zSlope * rate - bob * jumpRate * jumpSine;
    acceleration.x = xSlope * rateChange - x * rate * rate;
    acceleration.y = speedChange * flareSlope - speed * speed * flare;
    acceleration.z = zSlope * rateChange - z * rate * rate - bob * jumpRate * jumpRate * jumpCosine;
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
