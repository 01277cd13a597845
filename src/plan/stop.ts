import { least, linspace } from '../math/numbers.js';
import { reachOf } from '../model/scenario.js';
import type { Skipper } from './skipper.js';
import { type Design, WholeMotion } from './whole-motion.js';
import { withinLimits } from './wishes.js';

// In reaches from the shoulder: low and close, so that the rope ends on the floor, where friction stops it.
const LOW_HAND = { out: 0.45, down: 0.8 };

/** The motion whose hands come to rest as low as their limits allow, from the middle of their loop. */
export function withLowStop(skipper: Skipper, design: Design, skips: number): WholeMotion {
  const { shoulderWidth, shoulderHeight } = skipper.scenario.robot;
  const reach = reachOf(skipper.scenario);
  const { x, y, z } = design.swing.end;
  const inward = y - shoulderWidth / 2 - LOW_HAND.out * reach;
  const down = Math.max(0, z - shoulderHeight + LOW_HAND.down * reach);
  const options = linspace(1, 0, 5).map((share) => {
    const end = { x: x - share * x, y: y - (inward > 0 ? share : 1) * inward, z: z - share * down };
    const motion = new WholeMotion(skipper, { ...design, swing: { ...design.swing, end } }, skips);
    const times = linspace(motion.landing, motion.landing + 3 * motion.jump.period, 90);
    return { motion, excess: Math.max(0, ...withinLimits(skipper, motion, times, false)) };
  });
  return least(options, ({ excess }) => excess).motion;
}
