import { UNSET } from '../../math/trajectory.js';
import type { Jump } from '../../model/jump/jump.js';
import type { Scenario } from '../../model/scenario.js';

// In shoulder heights: how far the legs may extend after take-off, and the room between the feet at the apex.
const MOST_EXTENSION = 0.025;
const FEET_APART = 0.05;
// Easing over the whole rise extends the legs by this share of the jump's height.
const EXTENSION_SHARE = 0.3;

interface FootWork {
  /** The largest share of the rise that the soles take to catch up. */
  easing: number;
  /** How much higher than the jump's they go, as a share of it, if the legs can fold that far. */
  tuck: number;
}

/**
 * Real feet in flight. The jump's ideal soles leave and meet the floor at full speed; these do it at rest, and catch
 * up by the apex, while the legs make up the difference. They also draw together, since a rope is narrow at its middle.
 */
export class Feet {
  /** At the apex. */
  readonly highest: number;
  /** Set by `follow`: the soles' height, and how far each has moved in. */
  soleZ = UNSET;
  inward = UNSET;
  private readonly idealHeight: number;
  private readonly easedShare: number;
  private readonly closing: number;

  constructor(
    { robot, jump }: Scenario,
    { soleHeight, bodyHeight }: Jump,
    footWidth: number,
    { easing, tuck }: FootWork,
  ) {
    const { shoulderHeight, stanceWidth } = robot;
    this.idealHeight = soleHeight;
    this.highest = Math.max(soleHeight, Math.min((1 + tuck) * soleHeight, bodyHeight + jump.maxDip));
    this.easedShare = Math.min(easing, (MOST_EXTENSION * shoulderHeight) / (EXTENSION_SHARE * soleHeight));
    // No further than they rise, or a low jump would be all sideways.
    this.closing = Math.min(this.highest, Math.max(0, stanceWidth - footWidth - FEET_APART * shoulderHeight) / 2);
  }

  follow(ideal: { soleZ: number }): void {
    const share = ideal.soleZ / this.idealHeight;
    // Along a parabola, the share of the rise's time that it takes to get this high.
    const rise = 1 - Math.sqrt(Math.max(0, 1 - share));
    const u = Math.min(1, rise / this.easedShare);
    const eased = share * u * u * (6 - 8 * u + 3 * u * u);
    this.soleZ = this.highest * eased;
    this.inward = this.closing * Math.min(1, eased);
  }
}
