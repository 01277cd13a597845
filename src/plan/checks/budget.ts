import type { Rig } from '../../sim/kernel/stepper.js';
import type { WholeMotion } from '../arms/motion/whole-motion.js';
import { countOf, shortened } from '../gait/parts.js';
import { BUDGET, CHECK_LINKS, SPREAD } from '../tuning.js';
import { courseOf, hasFailed, VariantRuns } from './variant-run.js';
import { both, leftAlone, type Variant } from './variants.js';

/** The most of one error that passed, and the least that failed, if any did. */
export interface Allowance {
  most: number;
  failsAt?: number;
}

/** How much of each error, alone, a plan can take. Sizes are shares, delays seconds, and lengths metres of rope. */
export type Budget = Record<keyof typeof ERRORS, Allowance> & { skips: number };

const ERRORS = {
  small: { kind: 'size', variant: (share) => ({ size: both(-share) }) },
  large: { kind: 'size', variant: (share) => ({ size: both(share) }) },
  unequalSize: { kind: 'size', variant: (share) => ({ size: leftAlone(-share) }) },
  late: { kind: 'delay', variant: (time) => ({ delay: both(time) }) },
  early: { kind: 'delay', variant: (time) => ({ delay: both(-time) }) },
  unequalDelay: { kind: 'delay', variant: (time) => ({ delay: leftAlone(time) }) },
  short: { kind: 'length', variant: (metres, length) => ({ length: 1 - metres / length }) },
  long: { kind: 'length', variant: (metres, length) => ({ length: 1 + metres / length }) },
} satisfies Record<
  string,
  { kind: keyof typeof BUDGET.beyond; variant(amount: number, ropeLength: number): Omit<Variant, 'name'> }
>;

/** For a plan that has passed its check. Each round cuts what is in doubt into three, for all errors in one batch. */
export function errorBudget(rig: Rig, motion: WholeMotion): Budget {
  const { ropeLength, scenario } = rig;
  // Up to the first steady cycle of the gait, if that comes later.
  const [opening, gait] = shortened(motion.sections);
  const reach = gait && opening.steady === 1 ? countOf([opening, gait]) : BUDGET.skips;
  const skips = Math.min(motion.skips.length, reach);
  const checked = { ...scenario.robot.handError, length: SPREAD.alone.length * ropeLength };
  const units = { size: 1, delay: motion.jump.turnTime, length: ropeLength };
  const searches = Object.entries(ERRORS).map(([name, { kind, variant }]) => {
    const allowance: Allowance = { most: checked[kind] };
    return { name, variant, allowance, doubt: BUDGET.beyond[kind] * units[kind] };
  });
  for (let round = 0; round < BUDGET.rounds; round++) {
    const amounts = searches.map(({ allowance, doubt }) => [1, 2].map((rung) => allowance.most + (rung * doubt) / 3));
    const variants = searches.flatMap(({ name, variant }, i) =>
      amounts[i].map((amount) => ({ name, ...variant(amount, ropeLength) })),
    );
    const outcomes = new VariantRuns(rig, variants, CHECK_LINKS).run(courseOf(motion, skips));
    searches.forEach((search, i) => {
      const failure = outcomes.slice(2 * i, 2 * i + 2).findIndex(hasFailed);
      if (failure >= 0) search.allowance.failsAt = amounts[i][failure];
      if (failure !== 0) search.allowance.most = amounts[i][failure === 1 ? 0 : 1];
      search.doubt /= 3;
    });
  }
  return { ...Object.fromEntries(searches.map(({ name, allowance }) => [name, allowance])), skips } as Budget;
}
