import { factorCholesky, solveCholesky } from '../math/cholesky.js';
import { clamp } from '../math/numbers.js';
import { cross, distance, multiply, subtract, type Triple, transpose } from '../math/spatial.js';
import type { Anchor, Kinematics } from './kinematics.js';
import type { Limb } from './limbs.js';

// Metres of position that a radian of a foot's tilt counts as.
const TILT_WEIGHT = 0.15;
const DAMPING = 5e-5;
const LONGEST_MOVE = 0.4;
// The share of the way to the preferred posture that the limb goes for each metre that its target moves.
const RELAXATION = 8;
const PUSH = 6;
// Beyond this a joint is all but at its limit, and would take long to come back.
const LARGEST_U = 2.6;
// A joint without limits, or with very wide ones, is kept within this of 0.
const WIDEST = 1.5 * Math.PI;

/**
 * Inverse kinematics for one limb: its tip on a target, while what freedom is left drifts towards a preferred posture.
 *
 * Each joint is middle + half·tanh(u), so it slows smoothly towards its limits and never passes them. Drifting
 * by the distance moved, and not all the way at once, keeps the limb from flipping and still when its target is.
 */
export class LimbSolver {
  readonly u: Float64Array;
  readonly preferred: Float64Array;
  /** How readily each joint moves. */
  readonly freedom: Float64Array;
  /** A link, such as an elbow, that the spare freedom keeps this far out from the middle of the body: signed, along y. */
  keepOut?: { link: number; y: number };
  /** How far the tip was from the target before the last step, in metres. */
  miss = 0;
  private readonly pose: Kinematics;
  private readonly limb: Limb;
  private readonly tip: Anchor;
  private readonly middle: number[];
  private readonly half: number[];
  /** The tip's orientation to hold, if any: the one that it has with all joints at 0. */
  private readonly level?: ArrayLike<number>;
  private readonly rows: number;
  private readonly jacobian: Float64Array;
  private readonly normal: Float64Array;
  private readonly error: Float64Array;
  private readonly move: Float64Array;

  /** `pose` must have all joints at 0. */
  constructor(pose: Kinematics, limb: Limb, tip: Anchor, keepsLevel: boolean) {
    this.pose = pose;
    this.limb = limb;
    this.tip = tip;
    this.level = keepsLevel ? pose.rotations[tip.link].slice() : undefined;
    const ranges = limb.driven
      .map((link) => pose.tree.links[link].joint)
      .map(({ lower, upper }) => [Math.max(lower, -WIDEST), Math.min(upper, WIDEST)]);
    this.middle = ranges.map(([lower, upper]) => (lower + upper) / 2);
    this.half = ranges.map(([lower, upper]) => (upper - lower) / 2 + 1e-12);
    const count = limb.driven.length;
    this.rows = keepsLevel ? 6 : 3;
    [this.u, this.preferred, this.move] = [0, 0, 0].map(() => new Float64Array(count));
    // Equal freedom in angle, whatever the joint's range.
    this.freedom = Float64Array.from(this.half, (half) => 1 / Math.max(half, 1) ** 2);
    this.jacobian = new Float64Array(this.rows * count);
    this.normal = new Float64Array(this.rows * this.rows);
    this.error = new Float64Array(this.rows);
  }

  get angles(): number[] {
    return this.middle.map((middle, i) => middle + this.half[i] * Math.tanh(this.u[i]));
  }

  /** Goes to these angles, or just inside their limits, and prefers them from now on. */
  prefer(angles: readonly number[]): void {
    this.preferred.set(
      angles.map((angle, i) => Math.atanh(clamp((angle - this.middle[i]) / this.half[i], -0.95, 0.95))),
    );
    this.reset();
  }

  reset(): void {
    this.u.set(this.preferred);
    this.apply();
  }

  /** The share of the way to the preferred posture that goes with a move to this target. */
  relaxationFor(target: Triple): number {
    return 1 - Math.exp(-RELAXATION * distance(target, this.pose.point(this.tip)));
  }

  /** Relaxes once, then steps until the tip is within a tolerance of the target. Returns the miss. */
  solve(target: Triple, relaxation: number, steps: number, tolerance: number): number {
    this.step(target, relaxation);
    for (let step = 0; step < steps && this.miss > tolerance; step++) this.step(target, 0);
    return this.miss;
  }

  /** One step of damped least squares, which also tries to go a share of the way to the preferred posture.
   * Returns the largest change in u. */
  step(target: Triple, relaxation: number): number {
    const { jacobian, normal, error, move, freedom, rows, u } = this;
    const count = u.length;
    this.linearise(target);
    // Far from the target the step is damped more, which keeps a stretched limb from flailing.
    const damping = DAMPING + 0.5 * this.miss * this.miss;
    for (let i = 0; i < count; i++) move[i] = relaxation * (this.preferred[i] - u[i]);
    if (relaxation > 0) this.pushOut(relaxation);
    for (let row = 0; row < rows; row++) {
      for (let i = 0; i < count; i++) error[row] -= jacobian[row * count + i] * move[i];
      for (let other = 0; other <= row; other++) {
        let sum = row === other ? damping : 0;
        for (let i = 0; i < count; i++) sum += jacobian[row * count + i] * freedom[i] * jacobian[other * count + i];
        normal[row * rows + other] = sum;
      }
    }
    factorCholesky(normal, rows);
    solveCholesky(normal, error, rows);
    let largest = 0;
    for (let i = 0; i < count; i++) {
      for (let row = 0; row < rows; row++) move[i] += freedom[i] * jacobian[row * count + i] * error[row];
      largest = Math.max(largest, Math.abs(move[i]));
    }
    for (let i = 0; i < count; i++)
      u[i] = clamp(u[i] + move[i] * Math.min(1, LONGEST_MOVE / largest), -LARGEST_U, LARGEST_U);
    this.apply();
    return largest;
  }

  private pushOut(relaxation: number): void {
    const { pose, keepOut, limb, move, u } = this;
    if (!keepOut) return;
    const point = pose.origin(keepOut.link);
    const depth = Math.max(0, 1 - point[1] / keepOut.y);
    limb.driven.forEach((link, i) => {
      if (link >= keepOut.link) return;
      const outward = cross(pose.axis(link), subtract(point, pose.origin(link)))[1] / keepOut.y;
      move[i] +=
        relaxation * PUSH * depth * depth * outward * this.freedom[i] * this.half[i] * (1 - Math.tanh(u[i]) ** 2);
    });
  }

  private linearise(target: Triple): void {
    const { pose, jacobian, error, level, u } = this;
    const tip = pose.point(this.tip);
    error.set(subtract(target, tip));
    if (level) {
      const turn = multiply(level, transpose(pose.rotations[this.tip.link]));
      error.set(
        [turn[7] - turn[5], turn[2] - turn[6], turn[3] - turn[1]].map((value) => (TILT_WEIGHT * value) / 2),
        3,
      );
    }
    this.miss = Math.sqrt(error.reduce((sum, value) => sum + value * value, 0));
    this.limb.driven.forEach((link, i) => {
      const slope = this.half[i] * (1 - Math.tanh(u[i]) ** 2);
      const axis = pose.axis(link);
      const isSlide = pose.tree.links[link].joint.kind === 'slide';
      const velocity = isSlide ? axis : cross(axis, subtract(tip, pose.origin(link)));
      for (let row = 0; row < 3; row++) {
        jacobian[row * u.length + i] = slope * velocity[row];
        if (level) jacobian[(3 + row) * u.length + i] = isSlide ? 0 : slope * TILT_WEIGHT * axis[row];
      }
    });
  }

  private apply(): void {
    const { pose, limb, u } = this;
    for (let i = 0; i < u.length; i++)
      pose.q[pose.tree.links[limb.driven[i]].joint.index] = this.middle[i] + this.half[i] * Math.tanh(u[i]);
    pose.update(limb.path);
  }
}
