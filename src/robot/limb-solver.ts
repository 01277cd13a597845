import { factorCholesky, solveCholesky } from '../math/cholesky.js';
import { clamp } from '../math/numbers.js';
import type { Vec3 } from '../math/spatial.js';
import type { Anchor, Kinematics } from './kinematics.js';
import type { Limb } from './limbs.js';
import type { Joint } from './tree.js';

export type Range = Pick<Joint, 'lower' | 'upper'>;

// Metres of position that a radian of a foot's tilt counts as.
const TILT_WEIGHT = 0.15;
const DAMPING = 5e-6;
const LONGEST_MOVE = 0.4;
// Beyond this a joint is all but at its limit, and would take long to come back.
const LARGEST_U = 2.6;
// A joint without limits, or with very wide ones, is kept within this of 0.
const WIDEST = 1.5 * Math.PI;

/**
 * Inverse kinematics for one limb: it puts the tip on a target by as small a move as it can.
 * Each joint is middle + half·tanh(u), so it slows smoothly towards its limits and never passes them.
 */
export class LimbSolver {
  readonly u: Float64Array;
  readonly angles: Float64Array;
  /** How readily each joint moves. */
  readonly freedom: Float64Array;
  private readonly pose: Kinematics;
  private readonly limb: Limb;
  readonly joints: Joint[];
  private readonly tip: Anchor;
  private readonly middle: Float64Array;
  private readonly half: Float64Array;
  /** The tip's orientation to hold, if any: the one that it has with all joints at 0. */
  private readonly level?: Float64Array;
  private readonly tiltWeights: Float64Array;
  private readonly rows: number;
  private readonly jacobian: Float64Array;
  private readonly normal: Float64Array;
  private readonly error: Float64Array;
  private readonly move: Float64Array;
  private readonly point = new Float64Array(3);

  /** `pose` must have all joints at 0. `limits` holds a range for each driven joint. */
  constructor(pose: Kinematics, limb: Limb, tip: Anchor, keepsLevel: boolean, limits: readonly Range[]) {
    this.pose = pose;
    this.limb = limb;
    this.tip = tip;
    this.level = keepsLevel ? pose.rotations[tip.link].slice() : undefined;
    this.joints = limb.driven.map((link) => pose.tree.links[link].joint);
    const ranges = limits.map(({ lower, upper }) => [Math.max(lower, -WIDEST), Math.min(upper, WIDEST)]);
    this.middle = Float64Array.from(ranges, ([lower, upper]) => (lower + upper) / 2);
    this.half = Float64Array.from(ranges, ([lower, upper]) => (upper - lower) / 2 + 1e-12);
    const count = limb.driven.length;
    // With fewer than six joints there is no ankle roll, and the foot rolls with the leg.
    this.tiltWeights = Float64Array.of(count < 6 ? 0 : TILT_WEIGHT, TILT_WEIGHT, TILT_WEIGHT);
    this.rows = keepsLevel ? 6 : 3;
    [this.u, this.angles, this.move] = [0, 0, 0].map(() => new Float64Array(count));
    // Equal freedom in angle, whatever the joint's range.
    this.freedom = this.half.map((half) => 1 / Math.max(half, 1) ** 2);
    this.jacobian = new Float64Array(this.rows * count);
    this.normal = new Float64Array(this.rows * this.rows);
    this.error = new Float64Array(this.rows);
  }

  /** Goes to these angles, or just inside their limits. */
  goTo(angles: ArrayLike<number>): void {
    const { u, middle, half } = this;
    const most = Math.tanh(LARGEST_U);
    for (let i = 0; i < u.length; i++) u[i] = Math.atanh(clamp((angles[i] - middle[i]) / half[i], -most, most));
    this.apply();
  }

  /** Brings the angles and the limb's links up to date with `u`. */
  apply(): void {
    const { pose, u, angles, joints } = this;
    for (let i = 0; i < u.length; i++)
      pose.q[joints[i].index] = angles[i] = this.middle[i] + this.half[i] * Math.tanh(u[i]);
    pose.update(this.limb.path);
  }

  /** Steps until the tip is within a tolerance of the target. Returns the miss, in metres. */
  solve(target: Vec3, steps: number, tolerance: number): number {
    for (let step = 0; ; step++) {
      const miss = this.measure(target);
      if (miss <= tolerance || step === steps) return miss;
      this.step(miss);
    }
  }

  /** One step of damped least squares. */
  private step(miss: number): void {
    const { jacobian, normal, error, move, freedom, rows, u } = this;
    const count = u.length;
    this.linearise();
    // Far from the target the step is damped more, which keeps a stretched limb from flailing.
    const damping = DAMPING + 0.5 * miss * miss;
    for (let row = 0; row < rows; row++) {
      for (let other = 0; other <= row; other++) {
        let sum = row === other ? damping : 0;
        for (let i = 0; i < count; i++) sum += jacobian[row * count + i] * freedom[i] * jacobian[other * count + i];
        normal[row * rows + other] = sum;
      }
    }
    factorCholesky(normal, rows);
    solveCholesky(normal, error, rows);
    let largest = LONGEST_MOVE;
    for (let i = 0; i < count; i++) {
      move[i] = 0;
      for (let row = 0; row < rows; row++) move[i] += freedom[i] * jacobian[row * count + i] * error[row];
      largest = Math.max(largest, Math.abs(move[i]));
    }
    for (let i = 0; i < count; i++) u[i] = clamp(u[i] + (move[i] * LONGEST_MOVE) / largest, -LARGEST_U, LARGEST_U);
    this.apply();
  }

  /** Sets the error, and returns its size. */
  private measure(target: Vec3): number {
    const { pose, error, level, point } = this;
    pose.place(this.tip, point, 0);
    let squares = 0;
    for (let axis = 0; axis < 3; axis++) {
      error[axis] = target[axis] - point[axis];
      squares += error[axis] * error[axis];
      if (!level) continue;
      // The skew part of the rotation from the tip's orientation to the level one.
      const rotation = pose.rotations[this.tip.link];
      const i = 3 * ((axis + 2) % 3);
      const j = 3 * ((axis + 1) % 3);
      let tilt = 0;
      for (let k = 0; k < 3; k++) tilt += level[i + k] * rotation[j + k] - level[j + k] * rotation[i + k];
      error[3 + axis] = (this.tiltWeights[axis] * tilt) / 2;
      squares += error[3 + axis] * error[3 + axis];
    }
    return Math.sqrt(squares);
  }

  private linearise(): void {
    const { pose, jacobian, level, angles, middle, half, point } = this;
    const count = angles.length;
    for (let i = 0; i < count; i++) {
      const slope = half[i] - (angles[i] - middle[i]) ** 2 / half[i];
      const axis = pose.axes[this.limb.driven[i]];
      const origin = pose.positions[this.limb.driven[i]];
      const isSlide = this.joints[i].kind === 'slide';
      for (let row = 0; row < 3; row++) {
        const a = (row + 1) % 3;
        const b = (row + 2) % 3;
        const swing = axis[a] * (point[b] - origin[b]) - axis[b] * (point[a] - origin[a]);
        jacobian[row * count + i] = slope * (isSlide ? axis[row] : swing);
        if (level) jacobian[(3 + row) * count + i] = isSlide ? 0 : slope * this.tiltWeights[row] * axis[row];
      }
    }
  }
}
