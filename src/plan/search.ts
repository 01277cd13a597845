import { clamp, least } from '../math/numbers.js';
import type { Body } from '../model/body.js';
import type { Rig } from '../sim/stepper.js';
import { type Check, checkWhole } from './check.js';
import type { Skipper } from './skipper.js';
import { type Effort, type SteadySearch, type SteadyTrial, searchSteady, steadyRig, WANTED_GAP } from './steady.js';
import { decodeSwing, SWING_STYLES, type SwingChoice, searchSwing } from './swing.js';
import { CHECKED_VARIANTS, REFINED_VARIANTS, SEARCHED_VARIANTS, type Variant } from './variants.js';
import { type Design, WholeMotion } from './whole-motion.js';

/** Told what is being done, and how much of it is done, from 0 to 1. */
export type Progress = (activity: string, share: number) => void;

/** The body that the final check runs against, when it is not the search's own, and what it cannot do. */
export type Embody = (motion: WholeMotion) => Body & { problems: readonly string[] };

export interface CheckedPlan {
  steady: SteadyTrial;
  motion: WholeMotion;
  rig: Rig;
  check: Check;
}

const COARSE = { links: 20, stepFactor: 1.5, jumps: 1, variants: SEARCHED_VARIANTS, spread: 1 };
// The clearance, in metres, at which a fine trial of the loop, and then the check of the whole plan, needs no more work.
const GOOD_GAP = 0.028;
const GOOD_CLEARANCE = 0.0215;
// The search's body is only like the posed one, so more rounds would gain little.
const GOOD_POSED_CLEARANCE = 0.007;
const ROUNDS = 6;
// After these, more rounds are spent only on finding a plan at all.
const POLISHING_ROUNDS = 4;
const REHEARSED_SKIPS = 10;

const effortOf = (
  base: typeof COARSE,
  generations: number,
  seed: number,
  progress: Progress,
  activity: string,
): Effort => ({
  ...base,
  generations,
  seed,
  onGeneration: (generation) => progress(activity, generation / generations),
});

/** Each round has other links, always fewer than the check's, so that a result which was lucky with the last is found out. */
function fine({ scenario: { jump } }: Skipper, round: number, suspects: readonly Variant[]): typeof COARSE {
  // Gravity makes a slow rope take many more turns to find its lag.
  const jumps = round * clamp(Math.round(12 * (jump.period / jump.turns) ** 2), 3, 12);
  return {
    links: 32 + 4 * ((round - 1) % 4),
    stepFactor: 1.3,
    jumps,
    variants: [...suspects, ...REFINED_VARIANTS],
    spread: 0.5,
  };
}

function refineSteady(
  skipper: Skipper,
  from: SteadySearch,
  round: number,
  progress: Progress,
  suspects: readonly Variant[] = [],
): SteadySearch {
  const effort = effortOf(fine(skipper, round, suspects), 12, round, progress, 'Refining the hand loop');
  return searchSteady(skipper, effort, from.point, round === 1 ? GOOD_GAP : WANTED_GAP);
}

/** Searches coarsely, again and wider if that leaves little room, and then finely for as long as it takes. */
export function findSteady(skipper: Skipper, progress: Progress): SteadySearch {
  let found = searchSteady(skipper, effortOf(COARSE, 25, 1, progress, 'Searching for the hand loop'));
  if (found.best.gap < GOOD_GAP || found.best.demandCost > 0.002) {
    const wider = searchSteady(
      skipper,
      effortOf({ ...COARSE, spread: 1.5 }, 40, 2, progress, 'Searching wider'),
      found.point,
    );
    if (wider.best.cost < found.best.cost) found = wider;
  }
  return found.best.gap > 0 ? refineSteady(skipper, found, 1, progress) : found;
}

const score = ({ check }: CheckedPlan): number => check.clearance.minimum - (check.problems.length > 0 ? 1 : 0);

/** Searches coarsely and checks finely. Where the check disagrees, the part at fault is searched again, finely. */
export function findPlan(skipper: Skipper, skips: number, progress: Progress, embody?: Embody): CheckedPlan {
  const checkedDesign = (steady: SteadyTrial, design: Design, count: number): CheckedPlan => {
    const motion = new WholeMotion(skipper, design, count);
    const posed = embody?.(motion);
    const rig = { ...steadyRig(skipper, design), motion, body: posed ?? skipper.body };
    // A posed body knows its own reach better than the search's estimate does.
    const check = checkWhole(posed ? { ...skipper, overreach: () => 0 } : skipper, motion, rig, (share) =>
      progress(`Checking ${count} skips`, share),
    );
    check.problems.push(...(posed?.problems ?? []));
    return {
      steady,
      motion,
      rig,
      check,
    };
  };
  const checked = (steady: SteadyTrial, swing: SwingChoice, count: number): CheckedPlan =>
    checkedDesign(
      steady,
      { loop: steady.loop, ropeLength: steady.ropeLength, swing: decodeSwing(skipper, steady, swing) },
      count,
    );
  const inFull = (plan: CheckedPlan): CheckedPlan =>
    plan.motion.skips === skips ? plan : checkedDesign(plan.steady, plan.motion.design, skips);
  let steady = findSteady(skipper, progress);
  if (steady.best.gap < -0.01 || steady.best.demandCost > 0.05)
    return checked(steady.best, { style: SWING_STYLES[0], point: [] }, skips);

  const attempts: CheckedPlan[] = [];
  const isGood = (plan: CheckedPlan): boolean =>
    score(plan) >= Math.min(embody ? GOOD_POSED_CLEARANCE : GOOD_CLEARANCE, 0.8 * plan.steady.gap);
  let swing: (SwingChoice & { cost: number }) | undefined;
  let suspects: Variant[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    // A swing that the search itself could not make safe needs a fresh start, not a finer one.
    if (!swing || swing.cost > (embody ? 0.045 : 0.025)) {
      const guess = { style: SWING_STYLES[(round - 1) % SWING_STYLES.length], point: [] };
      swing = searchSwing(
        skipper,
        steady.best,
        effortOf(
          { ...COARSE, links: 24, spread: 0.8 },
          (embody ? 55 : 35) + 5 * round,
          round,
          progress,
          'Searching for the swing',
        ),
        guess,
      );
    }
    if (swing.cost < 0.05) {
      const effort = effortOf(fine(skipper, round, suspects), 12, round, progress, 'Refining the swing');
      swing = searchSwing(skipper, steady.best, effort, swing, round === 1 ? 0.012 : 0.004);
    }
    const rehearsal = checked(steady.best, swing, Math.min(skips, REHEARSED_SKIPS));
    const plan = isGood(rehearsal) ? inFull(rehearsal) : rehearsal;
    if (isGood(plan)) return plan;
    attempts.push(plan);
    if (round >= POLISHING_ROUNDS && attempts.some((attempt) => score(attempt) > 0)) break;
    const { variants, clearance } = plan.check;
    const worst = variants.findIndex((variant) => variant.clearance === clearance);
    suspects = [CHECKED_VARIANTS[worst]];
    const isLoopAtFault = (variants[worst].firstTrip ?? clearance.t) > plan.motion.steadyFrom + skipper.jump.period;
    if (isLoopAtFault && round < ROUNDS) steady = refineSteady(skipper, steady, round + 1, progress, suspects);
  }
  const best = (plans: CheckedPlan[]): CheckedPlan => least(plans, (plan) => -score(plan));
  return best([inFull(best(attempts)), ...attempts.filter(({ motion }) => motion.skips === skips)]);
}
