import { factorCholesky, solveCholesky } from '../../math/cholesky.js';
import { clamp } from '../../math/numbers.js';
import { writeTurn } from '../../math/rotation.js';
import { Frames, forwardKinematics } from '../kinematics.js';
import type { Range } from '../mimics.js';
import { followLeaders, ROOT_POSE, zeroConfiguration } from '../multibody.js';
import { type Chain, type Mover, moversOf } from './chain.js';

export type { Range };

/** What inverse kinematics asks of a limb. */
export interface LimbTask {
  chain: Chain;
  /** Of each driven joint, and how readily it moves. */
  ranges: readonly Range[];
  mobility: readonly number[];
  keepsLevel: boolean;
}

// Metres of position that a radian of a foot's tilt counts as.
const TILT_WEIGHT = 0.15;
const DAMPING = 1e-7;
const LONGEST_MOVE = 0.4;
// Beyond this a joint is all but at its limit, and would take long to come back.
const LARGEST_U = 2.6;

/**
 * One limb's posture, and damped least squares that puts its tip on a target by as small a move as it can.
 * Each joint is middle + half·tanh(u), so it slows smoothly towards its limits and never passes them.
 */
export class LimbPose {
  readonly frames: Frames;
  readonly u: Float64Array;
  readonly angles: Float64Array;
  /** How readily each u changes. */
  readonly weights: Float64Array;
  private readonly chain: Chain;
  private readonly q: Float64Array;
  private readonly middle: Float64Array;
  private readonly half: Float64Array;
  /** Of each angle against its u. */
  private readonly slopes: Float64Array;
  private readonly tiltWeights: Float64Array;
  private readonly movers: Mover[];
  private readonly rows: number;
  private readonly jacobian: Float64Array;
  private readonly normal: Float64Array;
  private readonly error = new Float64Array(6);
  private readonly move: Float64Array;
  private readonly point = new Float64Array(3);

  constructor({ chain, ranges, mobility, keepsLevel }: LimbTask) {
    const count = ranges.length;
    this.chain = chain;
    this.frames = new Frames(chain.body);
    this.q = zeroConfiguration(chain.body);
    this.middle = Float64Array.from(ranges, ({ lower, upper }) => (lower + upper) / 2);
    this.half = Float64Array.from(ranges, ({ lower, upper }) => (upper - lower) / 2 + 1e-12);
    // A foot rolls with the leg if its ankle cannot roll, or else yaws with it if the leg has fewer than six joints.
    const { links } = chain.body.tree;
    const ankle = chain.driven.slice(count > 6 ? -3 : -2);
    const rolls = ankle.some((link) => Math.abs(links[link].joint.axis[0]) > Math.SQRT1_2);
    this.tiltWeights = new Float64Array(3).fill(TILT_WEIGHT);
    if (!rolls) this.tiltWeights[0] = 0;
    else if (count < 6) this.tiltWeights[2] = 0;
    this.movers = moversOf(chain);
    this.rows = keepsLevel ? 6 : 3;
    [this.u, this.angles, this.move, this.slopes] = [0, 0, 0, 0].map(() => new Float64Array(count));
    // Equal mobility in angle, whatever the joint's range.
    this.weights = this.half.map((half, i) => mobility[i] / Math.max(half, 1) ** 2);
    this.jacobian = new Float64Array(this.rows * count);
    this.normal = new Float64Array(this.rows * this.rows);
  }

  /** Goes to these angles, or just inside their limits. */
  goTo(angles: ArrayLike<number>): void {
    const { u, middle, half } = this;
    const most = Math.tanh(LARGEST_U);
    for (let i = 0; i < u.length; i++) {
      const share = clamp((angles[i] - middle[i]) / half[i], -most, most);
      u[i] = Math.log((1 + share) / (1 - share)) / 2;
    }
    this.apply();
  }

  /** Brings the angles and the frames up to date with `u`. */
  apply(): void {
    const { q, u, angles, chain } = this;
    for (let i = 0; i < u.length; i++)
      q[ROOT_POSE + chain.ownJoints[i]] = angles[i] =
        this.middle[i] + this.half[i] * (1 - 2 / (Math.exp(2 * u[i]) + 1));
    followLeaders(chain.body, q);
    forwardKinematics(this.frames, q);
  }

  /** Steps until the tip is within a tolerance of the target. Returns the miss, in metres. */
  solve(target: Float64Array, steps: number, tolerance: number): number {
    const { u, move } = this;
    for (let step = 0, last = Infinity; ; step++) {
      const miss = this.measure(target);
      // A limb with too few joints for its target settles short of it.
      if (miss <= tolerance || step === steps || Math.abs(miss - last) < tolerance) return miss;
      last = miss;
      // Far from the target the step is damped more, which keeps a stretched limb from flailing.
      this.linearise(DAMPING + 0.5 * miss * miss);
      this.leastMove();
      let largest = LONGEST_MOVE;
      for (let i = 0; i < u.length; i++) largest = Math.max(largest, Math.abs(move[i]));
      for (let i = 0; i < u.length; i++) u[i] = clamp(u[i] + (move[i] * LONGEST_MOVE) / largest, -LARGEST_U, LARGEST_U);
      this.apply();
    }
  }

  /** Writes how the angles change, to first order, as the target goes from `from` to each of `targets`. */
  respond(from: Float64Array, targets: readonly Float64Array[], changes: readonly Float64Array[]): void {
    const { error, slopes, move, rows } = this;
    this.frames.place(this.chain.tip, this.point, 0);
    this.linearise(DAMPING);
    for (let n = 0; n < targets.length; n++) {
      const change = changes[n];
      if (rows > 3) writeTurn(from, 3, targets[n], 3, error, 3);
      for (let row = 0; row < rows; row++)
        error[row] = row < 3 ? targets[n][row] - from[row] : this.tiltWeights[row - 3] * error[row];
      this.leastMove();
      for (let i = 0; i < move.length; i++) change[i] = slopes[i] * move[i];
    }
  }

  /** Sets the error, and returns its size. */
  private measure(target: Float64Array): number {
    const { error, point, rows, frames } = this;
    frames.place(this.chain.tip, point, 0);
    if (rows > 3) writeTurn(frames.rotations, 9 * this.chain.tip.link, target, 3, error, 3);
    let squares = 0;
    for (let row = 0; row < rows; row++) {
      error[row] = row < 3 ? target[row] - point[row] : this.tiltWeights[row - 3] * error[row];
      squares += error[row] * error[row];
    }
    return Math.sqrt(squares);
  }

  private leastMove(): void {
    const { jacobian, error, move, weights, rows } = this;
    solveCholesky(this.normal, error, rows);
    for (let i = 0; i < move.length; i++) {
      let sum = 0;
      for (let row = 0; row < rows; row++) sum += jacobian[row * move.length + i] * error[row];
      move[i] = weights[i] * sum;
    }
  }

  private linearise(damping: number): void {
    const { jacobian, normal, angles, middle, half, slopes, weights, point, rows } = this;
    const { axes, positions, body } = this.frames;
    const count = angles.length;
    for (let i = 0; i < count; i++) slopes[i] = half[i] - (angles[i] - middle[i]) ** 2 / half[i];
    for (let i = 0; i < jacobian.length; i++) jacobian[i] = 0;
    for (let n = 0; n < this.movers.length; n++) {
      const { link, column: i, gain } = this.movers[n];
      const slope = gain * slopes[i];
      const at = 3 * link;
      const isSlide = body.slides[link] === 1;
      for (let row = 0; row < 3; row++) {
        const a = (row + 1) % 3;
        const b = (row + 2) % 3;
        const swing = axes[at + a] * (point[b] - positions[at + b]) - axes[at + b] * (point[a] - positions[at + a]);
        jacobian[row * count + i] += slope * (isSlide ? axes[at + row] : swing);
        if (rows > 3) jacobian[(3 + row) * count + i] += isSlide ? 0 : slope * this.tiltWeights[row] * axes[at + row];
      }
    }
    for (let row = 0; row < rows; row++) {
      for (let other = 0; other <= row; other++) {
        let sum = row === other ? damping : 0;
        for (let i = 0; i < count; i++) sum += jacobian[row * count + i] * weights[i] * jacobian[other * count + i];
        normal[row * rows + other] = sum;
      }
    }
    factorCholesky(normal, rows);
  }
}
