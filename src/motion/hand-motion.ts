import { smoothStep } from '../math/fade.js';
import { type CurveSample, curveSample } from '../math/knots.js';
import { type PointSample, Trajectory, type Vector } from '../math/trajectory.js';
import { type MotionSample, motionSample } from '../model/arms.js';
import { type HandClip, takeoffOf } from './clip.js';
import type { Cue } from './cue.js';
import type { Playback } from './playback.js';

function writeVector(from: Float64Array, to: Vector): void {
  to.x = from[0];
  to.y = from[1];
  to.z = from[2];
}

function writePoint({ values, rates, accelerations }: CurveSample, out: PointSample): void {
  writeVector(values, out.position);
  writeVector(rates, out.velocity);
  writeVector(accelerations, out.acceleration);
}

/** In the air they go over to the next clip's frame. */
function carrySoles({ clip, from }: Cue<HandClip>, sample: MotionSample): void {
  const takeoff = takeoffOf(clip);
  sample.soleX += clip.displacement[0] * smoothStep((sample.t - from - takeoff) / (clip.duration - takeoff));
}

/** The hands and the body at any time. The rope's angle is left at 0. */
export class HandMotion extends Trajectory<MotionSample> {
  readonly #playback: Playback<HandClip>;
  readonly #point = curveSample(3);

  constructor(playback: Playback<HandClip>) {
    super();
    this.#playback = playback;
  }

  createSample(): MotionSample {
    return motionSample();
  }

  fill(sample: MotionSample): void {
    const { takeoffs, landing } = this.#playback;
    const cue = this.#playback.cueAt(sample);
    const { grips, body, phases, displacement } = cue.clip;
    const point = this.#point;
    const { values, rates, accelerations } = point;
    const { t, left, right } = sample;
    point.t = t;
    for (let side = 0; side < 2; side++) {
      cue.fillPlace(grips[side], point);
      writePoint(point, side === 0 ? left : right);
    }
    sample.handDistance = Math.sqrt(
      (left.position.x - right.position.x) ** 2 +
        (left.position.y - right.position.y) ** 2 +
        (left.position.z - right.position.z) ** 2,
    );
    cue.fill(body, point);
    sample.soleX = cue.x;
    if (displacement[0] !== 0) carrySoles(cue, sample);
    sample.x = cue.x + values[0];
    sample.vx = rates[0];
    sample.ax = accelerations[0];
    sample.z = values[1];
    sample.vz = rates[1];
    sample.az = accelerations[1];
    sample.soleZ = values[2];
    sample.soleVz = rates[2];
    sample.soleAz = accelerations[2];
    sample.contact = cue.isDown(0, sample) || cue.isDown(1, sample);
    sample.stage = t < takeoffs[0] ? 'start' : t < landing ? 'skip' : 'stop';
    let phase = phases.length - 1;
    while (phase > 0 && t < cue.from + phases[phase].from) phase--;
    sample.phase = phases[phase].phase;
    sample.ropeAngle = 0;
  }
}
