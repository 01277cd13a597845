import { least } from '../../math/numbers.js';
import { UNSET } from '../../math/trajectory.js';
import type { MotionSample } from '../../model/arms.js';
import type { Jump } from '../../model/jump/jump.js';
import { suitedJump } from '../../model/jump/suited.js';
import { isOnBothFeet, type Scenario } from '../../model/scenario.js';
import { framesAt } from '../../robot/kinematics.js';
import type { Standing } from './standing.js';
import { FEET } from './tuning.js';

interface FootWork {
  /** The largest share of the rise that the soles take to catch up. */
  easing: number;
  /** How much higher than the jump's they go, as a share of it, if the legs can fold that far. The low jump of a single foot has no time for it. */
  tuck: number;
  /** In shoulder heights: how high they go at least in the low jump of a single foot. */
  aloneTuck: number;
  /** From 0, for soles that close as they rise, to 1, for ones that are closed well before the apex. It costs the hips. */
  haste: number;
}

/** The soles' height, and how far each has moved in from where it stands. */
export interface FeetSample {
  soleZ: number;
  inward: number;
}

export const feetSample = (): FeetSample => ({ soleZ: UNSET, inward: UNSET });

/** Gives the real feet of a sample: from the ideal jump's soles, or from soles that are real already. */
export interface FeetPath {
  ease(ideal: MotionSample, out: FeetSample): void;
  follow(real: MotionSample, out: FeetSample): void;
}

/** From 0 to 1, which it leaves at rest and reaches with no acceleration. */
const eased = (u: number): number => u * u * (6 - 8 * u + 3 * u * u);

// With fewer joints than this a leg has none that swings it sideways.
const SIDEWAYS_JOINTS = 5;

/** The torque of the weaker of the hips' motors that swing a leg sideways. */
function abductionOf({ robot: { legs, tree, motors }, body }: Standing): number {
  const { axes } = framesAt(body);
  const rolls = legs.map(({ driven }) => least(driven.slice(0, 3), (link) => -Math.abs(axes[3 * link])));
  return Math.min(...rolls.map((link) => motors[tree.links[link].joint.index].drivingTorque));
}

/**
 * Real feet in flight. The jump's ideal soles leave and meet the floor at full speed; these do it at rest, and catch
 * up by the apex, while the legs make up the difference. They also draw together, since a rope is narrow at its middle.
 */
export class Feet implements FeetPath {
  /** At the apex. */
  readonly highest: number;
  readonly closing: number;
  private readonly idealHeight: number;
  private readonly easedShare: number;
  private readonly haste: number;

  constructor(
    standing: Standing,
    { robot, jump, world }: Scenario,
    { soleHeight, bodyHeight }: Jump,
    { easing, tuck, aloneTuck, haste }: FootWork,
    lowest = isOnBothFeet(jump.feet) ? 0 : aloneTuck * robot.shoulderHeight,
  ) {
    const { legs } = standing.robot;
    const { shoulderHeight, stanceWidth, mass } = robot;
    this.idealHeight = soleHeight;
    this.haste = Math.min(haste, abductionOf(standing) / (FEET.ampleHip * mass * world.gravity * shoulderHeight));
    const ample = FEET.ampleJump * suitedJump(shoulderHeight, world.gravity, 1).height;
    this.highest = Math.max(
      lowest,
      soleHeight,
      Math.min((isOnBothFeet(jump.feet) ? 1 + tuck : 1) * Math.min(soleHeight, ample), bodyHeight + jump.maxDip),
    );
    this.easedShare = Math.min(easing, (FEET.mostExtension * shoulderHeight) / (FEET.extensionShare * soleHeight));
    const room = stanceWidth - legs[0].halfWidth - legs[1].halfWidth - FEET.apart * shoulderHeight;
    const canClose = legs.every(({ driven }) => driven.length >= SIDEWAYS_JOINTS);
    // No further than they rise, or a low jump would be all sideways.
    this.closing = canClose ? Math.min(this.highest, Math.max(0, room) / 2, standing.mostInward) : 0;
  }

  ease(ideal: { soleZ: number }, out: FeetSample): void {
    const share = ideal.soleZ / this.idealHeight;
    // Along a parabola, the share of the rise's time that it takes to get this high.
    const rise = 1 - Math.sqrt(Math.max(0, 1 - share));
    const u = Math.min(1, rise / this.easedShare);
    out.soleZ = this.highest * share * eased(u);
    this.follow(out, out);
  }

  follow(real: { soleZ: number }, out: FeetSample): void {
    out.soleZ = real.soleZ;
    const share = Math.min(1, real.soleZ / this.highest);
    out.inward = this.closing * (share + this.haste * (eased(share) - share));
  }
}
