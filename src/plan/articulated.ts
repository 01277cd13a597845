import { centimetres, seconds } from '../math/format.js';
import { linspace } from '../math/numbers.js';
import { tripleOf } from '../math/spatial.js';
import { Spline } from '../math/spline.js';
import { scalarSample, Trajectory } from '../math/trajectory.js';
import type { MotionSample } from '../model/arms.js';
import type { Body } from '../model/body.js';
import { armOverlap, capsuleEnds, type LinkCapsule } from '../robot/capsules.js';
import type { Humanoid } from '../robot/humanoid.js';
import { REACH_TOLERANCE } from '../robot/poser.js';
import type { RobotSkipper } from './robot-skipper.js';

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
// One steady skip stands for all the rest but the last.
const SOLVED_SKIPS = SPIN_UP_SKIPS + 2;

// In rad/s: no turn at all, but a leap to another solution.
const FLIP_SPEED = 50;

const COMPLAINTS = {
  feet: 'The legs miss their path',
  hands: "The arms miss the hands' path",
  overlap: 'An arm goes into the trunk or head',
};
type Fault = keyof typeof COMPLAINTS;

/** A plan's motion in joint angles: solved densely, and joined by splines. It is also the body that the rope must miss. */
export class ArticulatedMotion extends Trajectory<JointSample> implements Body {
  readonly capsules: readonly LinkCapsule[];
  /** What the robot cannot do, of what the plan asks. */
  readonly problems: string[];
  private readonly motion: WholeMotion;
  private readonly solved: WholeMotion;
  private readonly splines: Spline[];
  private readonly ends: Float64Array[];
  private readonly scalar = scalarSample();

  constructor(robot: Humanoid, skipper: RobotSkipper, motion: WholeMotion) {
    super();
    this.capsules = robot.capsules;
    this.motion = motion;
    this.solved = new WholeMotion(skipper, motion.design, Math.min(motion.skips, SOLVED_SKIPS));
    const { poser, feet } = skipper;
    const { pose } = poser;
    const { duration, landing } = this.solved;

    const times = Float64Array.from(linspace(0, duration, 1 + Math.round(duration * SOLVES_PER_SECOND)));
    const columns = Array.from({ length: ROOT_COORDINATES + pose.q.length }, () => new Float64Array(times.length));
    const faults: Record<Fault, number[]> = { feet: [], hands: [], overlap: [] };
    const sample = motion.createSample();
    poser.stand();
    this.ends = [...times].map((t, row) => {
      const { z, left } = this.solved.sample(t, sample);
      feet.follow(sample);
      // A head start saves a pass or two.
      const lead = (axis: number): number => (row > 1 ? columns[axis][row - 1] - columns[axis][row - 2] : 0);
      pose.moveRoot(lead(0), lead(2));
      const misses = poser.solve({ z, soleZ: feet.soleZ, inward: feet.inward, hand: tripleOf(left.position) });
      for (let i = 0; i < columns.length; i++)
        columns[i][row] = i < ROOT_COORDINATES ? pose.positions[0][i] : pose.q[i - ROOT_COORDINATES];
      const ends = capsuleEnds(robot.capsules, pose);
      faults.feet.push(misses.feet);
      faults.hands.push(misses.hands);
      faults.overlap.push(armOverlap(robot.capsules, ends));
      return ends;
    });
    poser.stand();
    const flips = robot.anatomy.tree.joints.flatMap(({ name }, joint) => {
      const angles = columns[ROOT_COORDINATES + joint];
      const row = angles.findIndex((angle, i) => Math.abs(angle - angles[i - 1]) > FLIP_SPEED / SOLVES_PER_SECOND);
      return row < 0 ? [] : [`${name} flips at t = ${seconds(times[row])}.`];
    });
    this.splines = columns.map((column) => new Spline(times, column));
    this.problems = Object.entries(faults)
      .flatMap(([fault, amounts]) => {
        const worst = Math.max(...amounts);
        const solvedTime = times[amounts.indexOf(worst)];
        const t = solvedTime < landing ? solvedTime : solvedTime + motion.landing - landing;
        return worst > REACH_TOLERANCE
          ? [`${COMPLAINTS[fault as Fault]} by ${centimetres(worst)} at t = ${seconds(t)}.`]
          : [];
      })
      .concat(flips.slice(0, 1));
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
      Math.min(motion.skips - solved.skips, Math.floor((sample.t - motion.steadyFrom) / period)),
    );
    this.scalar.t =
      sample.t >= motion.duration - 1e-9
        ? solved.duration
        : Math.max(0, Math.min(solved.duration, sample.t - skipped * period));
  }
}
