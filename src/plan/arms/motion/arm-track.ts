import { PITCH, X, Z } from '../../../math/root-axes.js';
import { lengthOf, type Trajectory } from '../../../math/trajectory.js';
import type { UniformSpline } from '../../../math/uniform-spline.js';
import type { MotionSample } from '../../../model/arms.js';
import type { ArmPath, PlanningModel, SearchArm, Track } from '../planning-model.js';
import { type Hold, Reaching } from './hold.js';
import { SteadyMotion } from './loop.js';
import { WholeMotion } from './whole-motion.js';

/** What gives the arms' postures for a motion of the hands. */
export interface Posing {
  /** One for each of the model's arms, from the first take-off on. */
  holds: readonly Hold[];
  /** The leading arm's angles up to then. */
  swing?: UniformSpline;
}

// In reaches. The last step leaves about the square of it.
export const TOLERANCES = { search: 4e-3, exact: 1e-6 };

/** Follows a motion's hands with the arms. */
export class ArmTrack implements Track {
  readonly times: readonly number[];
  readonly roots: Float64Array;
  readonly speeds: Float64Array;
  readonly accelerations: Float64Array;
  readonly paths: ArmPath[];
  /** Whether it is one cycle, with an instant more at each end. */
  private readonly repeats: boolean;
  private cursor = 0;

  constructor(
    { trunk, arms }: Pick<PlanningModel, 'trunk' | 'arms'>,
    motion: Trajectory<MotionSample>,
    { holds, swing }: Posing,
    times: readonly number[],
    tolerance = TOLERANCES.search,
  ) {
    const count = times.length;
    const takeoff = motion instanceof WholeMotion ? motion.takeoff : -Infinity;
    this.times = times;
    this.repeats = motion instanceof SteadyMotion;
    this.roots = new Float64Array(3 * count);
    this.speeds = new Float64Array(count);
    this.accelerations = new Float64Array(count);
    this.paths = arms.map(({ size }) => ({
      angles: new Float64Array(size * count),
      elbows: new Float64Array(3 * count),
      misses: new Float64Array(count),
      dexterities: new Float64Array(count),
    }));
    const sample = motion.createSample();
    const handsAt = (k: number): readonly Float64Array[] => {
      const { root, hands } = trunk.place(motion.sample(times[k], sample));
      this.roots[3 * k] = root[X];
      this.roots[3 * k + 1] = root[Z];
      this.roots[3 * k + 2] = root[PITCH];
      this.speeds[k] = lengthOf(sample.left.velocity);
      this.accelerations[k] = lengthOf(sample.left.acceleration);
      return hands;
    };
    const first = times.findIndex((t) => t >= takeoff);
    const held = arms.map((arm, n) => new Reaching(arm, holds[n]));
    for (let k = first; k < count; k++) {
      const hands = handsAt(k);
      for (let n = 0; n < arms.length; n++) {
        const { size, side } = arms[n];
        const { angles, misses } = this.paths[n];
        const at = size * k;
        // Going on as it went saves a step.
        const isSmooth = k > first + 1 && misses[k - 1] + misses[k - 2] === 0;
        const ahead = isSmooth ? Math.min(1, (times[k] - times[k - 1]) / (times[k - 1] - times[k - 2])) : 0;
        if (k === first || misses[k - 1] > 0) angles.set(holds[n].posture, at);
        else
          for (let i = at; i < at + size; i++)
            angles[i] = angles[i - size] + (isSmooth ? ahead * (angles[i - size] - angles[i - 2 * size]) : 0);
        misses[k] = held[n].reach(hands[side], angles, at, tolerance);
        this.keep(n, k, arms[n], held[n]);
      }
    }
    if (!swing) return;
    // The other arm follows the leader's hand back from the take-off, so that it arrives there in its hold.
    const free = arms.map((arm) => new Reaching(arm));
    for (let k = first - 1; k >= 0; k--) {
      const hands = handsAt(k);
      sample.t = times[k] - takeoff + swing.duration;
      swing.fill(sample);
      for (let n = 0; n < arms.length; n++) {
        const { size, side } = arms[n];
        const { angles, misses } = this.paths[n];
        for (let i = 0; i < size; i++) angles[size * k + i] = n === 0 ? swing.values[i] : angles[size * (k + 1) + i];
        misses[k] = free[n].reach(hands[side], angles, size * k, tolerance);
        this.keep(n, k, arms[n], free[n]);
      }
    }
  }

  elbowAt(arm: number, { t }: { t: number }, out: Float64Array): void {
    const { times } = this;
    const last = times.length - 1;
    const period = times[last - 1] - times[0];
    const time = this.repeats ? t - period * Math.floor((t - times[0]) / period) : t;
    while (this.cursor > 0 && time < times[this.cursor]) this.cursor--;
    while (this.cursor < last - 1 && time > times[this.cursor + 1]) this.cursor++;
    const k = this.cursor;
    const share = Math.max(0, Math.min(1, (time - times[k]) / (times[k + 1] - times[k])));
    const { elbows } = this.paths[arm];
    for (let axis = 0, i = 3 * k; axis < 3; axis++, i++) out[axis] = elbows[i] + share * (elbows[i + 3] - elbows[i]);
  }

  private keep(arm: number, k: number, { elbow }: SearchArm, { dexterity }: Reaching): void {
    const { elbows, dexterities } = this.paths[arm];
    for (let axis = 0; axis < 3; axis++) elbows[3 * k + axis] = elbow[axis];
    dexterities[k] = dexterity;
  }
}
