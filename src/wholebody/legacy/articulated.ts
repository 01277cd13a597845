import { seconds } from '../../math/format.js';
import { Spline } from '../../math/spline.js';
import { scalarSample, Trajectory } from '../../math/trajectory.js';
import type { MotionSample } from '../../model/arms.js';
import type { Body } from '../../model/body.js';
import { WholeMotion } from '../../plan/motion/whole-motion.js';
import { SPIN_UP_SKIPS } from '../../plan/tuning.js';
import type { LinkCapsule } from '../../robot/capsules.js';
import type { Humanoid } from '../../robot/humanoid.js';
import { solveJoints } from './joint-table.js';
import type { RobotSkipper } from './robot-skipper.js';

/** The root's x, y and z, then each movable joint in the URDF's order. The root stays upright. */
export interface JointSample {
  t: number;
  positions: Float64Array;
  velocities: Float64Array;
  accelerations: Float64Array;
}

// One steady skip stands for all the rest but the last.
const SOLVED_SKIPS = SPIN_UP_SKIPS + 2;

/** A plan's motion in joint angles: solved densely, and joined by splines. It is also the body that the rope must miss. */
export class ArticulatedMotion extends Trajectory<JointSample> implements Body {
  readonly shapes: readonly LinkCapsule[];
  /** What the robot cannot do, of what the plan asks. */
  readonly problems: string[];
  private readonly motion: WholeMotion;
  private readonly solved: WholeMotion;
  private readonly splines: Spline[];
  private readonly ends: Float64Array[];
  private readonly scalar = scalarSample();

  constructor(robot: Humanoid, skipper: RobotSkipper, motion: WholeMotion) {
    super();
    this.shapes = robot.capsules;
    this.motion = motion;
    this.solved = new WholeMotion(skipper, motion.design, Math.min(motion.skips, SOLVED_SKIPS));
    const { times, columns, ends, faults } = solveJoints(robot, skipper, this.solved);
    this.ends = ends;
    this.splines = columns.map((column) => new Spline(times, column));
    const { landing } = this.solved;
    this.problems = faults.map(
      ({ what, t }) => `${what} at t = ${seconds(t < landing ? t : t + motion.landing - landing)}.`,
    );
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
