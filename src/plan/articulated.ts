import { centimetres, seconds } from '../math/format.js';
import { linspace } from '../math/numbers.js';
import { Approach } from '../math/segments.js';
import { tripleOf } from '../math/spatial.js';
import { Spline } from '../math/spline.js';
import { scalarSample, Trajectory } from '../math/trajectory.js';
import type { MotionSample } from '../model/arms.js';
import type { Body } from '../model/body.js';
import { capsuleEnds, type LinkCapsule } from '../robot/capsules.js';
import type { Humanoid } from '../robot/humanoid.js';
import { Poser, REACH_TOLERANCE } from '../robot/poser.js';
import type { Skipper } from './skipper.js';
import { SPIN_UP_SKIPS } from './spin-up.js';
import { WholeMotion } from './whole-motion.js';

/** The root's x, y and z, then each movable joint in the URDF's order. The root stays upright. */
export interface JointSample {
  t: number;
  positions: Float64Array;
  velocities: Float64Array;
  accelerations: Float64Array;
}

export const ROOT_COORDINATES = 3;
const SOLVES_PER_SECOND = 200;
// The arms settle within one steady skip, so the next stands for all the rest but the last.
const SOLVED_SKIPS = SPIN_UP_SKIPS + 3;
// The share of the flight over which the feet gain their speed after take-off, and lose it before landing.
const EASING_SHARE = 0.32;
// Meanwhile the legs extend, so the body may rise no more than this share of the shoulder height at its launch speed.
const EASING_RISE = 0.075;

/** The soles' height, eased so that they meet and leave the floor at rest. The legs make up the difference. */
function easedSoles(motion: WholeMotion, { vz, az, soleZ, contact }: MotionSample, size: number): number {
  const { flightTime } = motion.jump;
  const sinceTakeoff = flightTime / 2 + vz / az;
  const u = Math.max(
    0,
    Math.min(
      1,
      Math.min(sinceTakeoff, flightTime - sinceTakeoff) /
        Math.min(EASING_SHARE * flightTime, (EASING_RISE * size) / motion.jump.launchSpeed),
    ),
  );
  return contact ? 0 : soleZ * u * u * u * (10 - 15 * u + 6 * u * u);
}

/** A plan's motion in joint angles: solved densely, and joined by splines. It is also the body that the rope must miss. */
export class ArticulatedMotion extends Trajectory<JointSample> implements Body {
  readonly capsules: readonly LinkCapsule[];
  /** What the robot cannot do, of what the plan asks. */
  readonly problems: string[] = [];
  private readonly motion: WholeMotion;
  private readonly solved: WholeMotion;
  private readonly splines: Spline[];
  private readonly ends: Float64Array[];
  private readonly scalar = scalarSample();

  constructor(robot: Humanoid, skipper: Skipper, motion: WholeMotion) {
    super();
    this.capsules = robot.capsules;
    this.motion = motion;
    this.solved = new WholeMotion(skipper, motion.design, Math.min(motion.skips, SOLVED_SKIPS));
    const poser = new Poser(robot.anatomy);
    const { pose } = poser;
    const times = Float64Array.from(
      linspace(0, this.solved.duration, 1 + Math.round(this.solved.duration * SOLVES_PER_SECOND)),
    );
    const columns = Array.from({ length: ROOT_COORDINATES + pose.q.length }, () => new Float64Array(times.length));
    const worst = { feet: { amount: 0, t: 0 }, hands: { amount: 0, t: 0 }, overlap: { amount: 0, t: 0 } };
    let lastTargets = '';
    this.ends = [...times].map((t, row) => {
      const sample = this.solved.sample(t);
      const targets = {
        z: sample.z,
        soleZ: easedSoles(this.solved, sample, skipper.scenario.robot.shoulderHeight),
        hands: [tripleOf(sample.left.position), tripleOf(sample.right.position)] as const,
      };
      // Solving again would let a stance at rest creep by the solver's tolerance.
      const key = JSON.stringify(targets);
      if (row === 0) poser.ease(targets);
      const misses = key === lastTargets ? { feet: 0, hands: 0 } : poser.solve(targets);
      lastTargets = key;
      for (const [i, value] of [...pose.positions[0], ...pose.q].entries()) columns[i][row] = value;
      const ends = capsuleEnds(robot.capsules, pose);
      for (const [name, amount] of Object.entries({ ...misses, overlap: this.armOverlap(ends) }) as [
        keyof typeof worst,
        number,
      ][]) {
        if (amount > worst[name].amount)
          worst[name] = { amount, t: t < this.solved.landing ? t : t + motion.landing - this.solved.landing };
      }
      return ends;
    });
    this.splines = columns.map((column) => new Spline(times, column));
    const complaints = {
      feet: 'The legs miss their path',
      hands: "The arms miss the hands' path",
      overlap: 'An arm goes into the trunk or head',
    };
    for (const name of ['feet', 'hands', 'overlap'] as const) {
      const { amount, t } = worst[name];
      if (amount > REACH_TOLERANCE)
        this.problems.push(`${complaints[name]} by ${centimetres(amount)} at t = ${seconds(t)}.`);
    }
  }

  createSample(): JointSample {
    const [positions, velocities, accelerations] = [0, 0, 0].map(() => new Float64Array(this.splines.length));
    return { t: 0, positions, velocities, accelerations };
  }

  fill(sample: JointSample): void {
    const { scalar, splines, solved } = this;
    this.locate(sample);
    const isStill = scalar.t === 0 || scalar.t === solved.duration;
    for (let i = 0; i < splines.length; i++) {
      splines[i].fill(scalar);
      sample.positions[i] = scalar.value;
      sample.velocities[i] = isStill ? 0 : scalar.rate;
      sample.accelerations[i] = isStill ? 0 : scalar.acceleration;
    }
  }

  pose(sample: MotionSample, out: Float64Array): void {
    const { ends } = this;
    this.locate(sample);
    const place = (this.scalar.t / this.solved.duration) * (ends.length - 1);
    const row = Math.min(ends.length - 2, Math.floor(place));
    const before = ends[row];
    const after = ends[row + 1];
    for (let i = 0; i < out.length; i++) out[i] = before[i] + (place - row) * (after[i] - before[i]);
  }

  /** Sets the scalar's time to the time of the solved motion that looks the same. */
  private locate(sample: { t: number }): void {
    const { motion, solved } = this;
    const { period } = motion.jump;
    const skipped = Math.max(
      0,
      Math.min(motion.skips - solved.skips, Math.floor((sample.t - motion.steadyFrom) / period) - 1),
    );
    this.scalar.t =
      sample.t >= motion.duration - 1e-9
        ? solved.duration
        : Math.max(0, Math.min(solved.duration, sample.t - skipped * period));
  }

  /** How deep a forearm, and so an elbow, is inside the trunk or the head. */
  private armOverlap(ends: Float64Array): number {
    const { capsules } = this;
    const approach = new Approach();
    const forearms = [capsules.length - 3, capsules.length - 1];
    const solids = [
      capsules.findIndex(({ part }) => part === 'trunk'),
      capsules.findIndex(({ part }) => part === 'head'),
    ];
    const depths = forearms.flatMap((arm) =>
      solids.map((solid) => {
        approach.measure(ends, 6 * arm, ends, 6 * solid);
        return capsules[arm].radius + capsules[solid].radius - approach.distance;
      }),
    );
    return Math.max(...depths);
  }
}
