// Where each sole is, in any gait.
import { smoothStep } from '../../math/fade.js';
import { clamp } from '../../math/numbers.js';
import { type Pair, pairOf } from '../../math/pair.js';
import { add, type Vec3 } from '../../math/spatial.js';
import type { MotionSample } from '../../model/arms.js';
import type { Jump } from '../../model/jump/jump.js';
import { landsOn } from '../../model/scenario.js';
import { type Skip, skipAt } from '../arms/motion/spin-up.js';
import { landingOf, type WholeMotion } from '../arms/motion/whole-motion.js';
import { ONE_FOOT } from '../gait/tuning.js';
import type { Feet, FeetPath, FeetSample } from './feet.js';
import type { RobotPlanning } from './proxy/robot-planning.js';

const STANDING: Pick<Skip, 'feet' | 'x' | 'section'> = { feet: 'both', x: 0, section: 0 };

const blend = (from: number, to: number, share: number): number => from + (to - from) * share;

/** Flattens the top of a rise from 0 to 1, so that a foot can stay there with no jolt. */
const levelled = (share: number): number => share + share * share * (1 - share);

/** How high the soles go in a skip of a change: it goes over from one part's to the next's as the flight does. */
function liftBetween(from: RobotPlanning, to: RobotPlanning, { flightTime }: Jump): number {
  const growth = to.jump.flightTime - from.jump.flightTime;
  if (growth === 0) return Math.min(from.feet.highest, to.feet.highest);
  return blend(from.feet.highest, to.feet.highest, clamp((flightTime - from.jump.flightTime) / growth, 0, 1));
}

/** The feet through a whole motion. As a `FeetPath` it has them both make each jump, which is all that a proxy needs. */
export class Footsteps implements FeetPath {
  private readonly motion: WholeMotion;
  private readonly footprints: Pair<Vec3>;
  /** For each skip. */
  private readonly feet: Feet[];
  /** How far a foot that bears the robot alone is in from its footprint. */
  private readonly closing: number;

  /** `plannings` has one for each of the motion's sections. */
  constructor(plannings: readonly RobotPlanning[], motion: WholeMotion) {
    this.motion = motion;
    this.footprints = plannings[0].standing.footprints;
    this.feet = motion.skips.map(({ jump, section }) => {
      const [own, before] = [plannings[section], plannings[Math.max(0, section - 1)]];
      if (jump === own.jump) return own.feet;
      // The single skips that lead to several turns are quicker than either part, and haste would overwork the hips.
      const quickness = Math.min(1, jump.flightTime / Math.min(before.jump.flightTime, own.jump.flightTime));
      return own.feetFor(jump, liftBetween(before, own, jump), quickness ** 4);
    });
    this.closing = Math.min(...this.feet.map(({ closing }) => closing));
  }

  ease(ideal: MotionSample, out: FeetSample): void {
    this.feet[Math.max(0, skipAt(this.motion.skips, ideal.t))].ease(ideal, out);
  }

  follow(real: MotionSample, out: FeetSample): void {
    this.feet[Math.max(0, skipAt(this.motion.skips, real.t))].follow(real, out);
  }

  /** `both` is what `ease` gives for that time. */
  solesAt(t: number, both: FeetSample): Pair<Vec3> {
    const { skips } = this.motion;
    const index = skipAt(this.motion.skips, t);
    if (index < 0) return this.footprints;
    const [before, skip] = [skips[index - 1] ?? STANDING, skips[index]];
    const { highest } = this.feet[index];
    const flown = smoothStep((t - skip.takeoff) / skip.jump.flightTime);
    const isRising = t < skip.takeoff + skip.jump.apexTime;
    const nearest = isRising ? before : skip;
    const isPlain = before.feet === 'both' && skip.feet === 'both';
    const risen = levelled(both.soleZ / highest);
    const inward = isPlain ? both.inward : this.closing * (nearest.feet === 'both' ? risen : 1);
    const aside = blend(this.asideOf(before), this.asideOf(skip), flown);
    const body = this.motion.travelAt(t).value;
    return pairOf((side) => {
      // A foot in the air goes along with the body.
      const [from, to] = [before, skip].map(({ feet, x }) => (landsOn(feet, side) ? x : body));
      const lifted = isPlain ? both.soleZ : highest * risen;
      const z = landsOn(nearest.feet, side) ? lifted : this.carried(side, isRising ? index - 1 : index, t);
      return add(this.footprints[side], [blend(from, to, flown), aside + (side === 0 ? -inward : inward), z]);
    });
  }

  /** A robot that hops on one foot has it under its middle. */
  private asideOf({ feet, section }: typeof STANDING): number {
    const side = feet === 'left' ? 0 : 1;
    const hops = feet !== 'both' && this.motion.sections[section].feet.every((landing) => landing === feet);
    return hops ? (side === 0 ? this.closing : -this.closing) - this.footprints[side][1] : 0;
  }

  /** The height of a foot that stays up from one skip to the next. It changes only while the other is down. */
  private carried(side: number, index: number, t: number): number {
    const { skips } = this.motion;
    const [from, to] = [index, index + 1].map((i) => {
      const staysUp = !landsOn(skips[i - 1].feet, side) && !landsOn(skips[i].feet, side);
      return this.feet[i].highest * (staysUp ? ONE_FOOT.freeLift : 1);
    });
    const landing = landingOf(skips[index]);
    return blend(from, to, smoothStep((t - landing) / (skips[index + 1].takeoff - landing)));
  }
}
