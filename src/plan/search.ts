import type { Candidate } from '../math/evolution.js';
import type { Body } from '../model/body.js';
import type { Rig } from '../sim/stepper.js';
import { type Check, checkWhole } from './check.js';
import type { Skipper } from './skipper.js';
import { type Effort, type SteadySearch, type SteadyTrial, searchSteady, steadyRig, WANTED_GAP } from './steady.js';
import { decodeSwing, searchSwing } from './swing.js';
import { REFINED_VARIANTS, SEARCHED_VARIANTS } from './variants.js';
import { WholeMotion } from './whole-motion.js';

/** Told what is being done, and how much of it is done, from 0 to 1. */
export type Progress = (activity: string, share: number) => void;

/** The body that the final check runs against, when it is not the one that the search uses. */
export type Embody = (motion: WholeMotion) => Body;

export interface CheckedPlan {
  steady: SteadyTrial;
  motion: WholeMotion;
  rig: Rig;
  check: Check;
}

const COARSE = { links: 20, stepFactor: 1.5, jumps: 1, variants: SEARCHED_VARIANTS, spread: 1 };
const FINE = { links: 32, stepFactor: 1.3, jumps: 3, variants: REFINED_VARIANTS, spread: 0.5 };
// The clearance, in metres, at which a fine trial of the loop, and then the check of the whole plan, needs no more work.
const GOOD_GAP = 0.028;
const GOOD_CLEARANCE = 0.0215;
const ROUNDS = 3;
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

function refineSteady(
  skipper: Skipper,
  from: SteadySearch,
  seed: number,
  progress: Progress,
  enough: number,
): SteadySearch {
  return searchSteady(skipper, effortOf(FINE, 14, seed, progress, 'Refining the hand loop'), from.point, enough);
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
  return found.best.gap > 0 ? refineSteady(skipper, found, 1, progress, GOOD_GAP) : found;
}

/** Searches coarsely and checks finely. Where the check disagrees, the part at fault is searched again, finely. */
export function findPlan(skipper: Skipper, skips: number, progress: Progress, embody?: Embody): CheckedPlan {
  const checked = (steady: SteadyTrial, swing: readonly number[], count: number): CheckedPlan => {
    const design = { loop: steady.loop, ropeLength: steady.ropeLength, swing: decodeSwing(skipper, steady, swing) };
    const motion = new WholeMotion(skipper, design, count);
    const rig = { ...steadyRig(skipper, design), motion, body: embody?.(motion) ?? skipper.body };
    return {
      steady,
      motion,
      rig,
      check: checkWhole(skipper, motion, rig, (share) => progress(`Checking ${count} skips`, share)),
    };
  };
  let steady = findSteady(skipper, progress);
  if (steady.best.gap < -0.01 || steady.best.demandCost > 0.05) return checked(steady.best, [], skips);

  const score = ({ check }: CheckedPlan): number => check.clearance.minimum - (check.problems.length > 0 ? 1 : 0);
  const attempts: { plan: CheckedPlan; swing: number[] }[] = [];
  let swing: Candidate | undefined;
  for (let seed = 1; seed <= ROUNDS; seed++) {
    // A swing that the search itself could not make safe needs a fresh start, not a finer one.
    if (!swing || swing.cost > 0.015)
      swing = searchSwing(skipper, steady.best, effortOf(COARSE, 40, seed, progress, 'Searching for the swing'));
    const enough = seed === 1 ? undefined : 0.001;
    if (swing.cost < 0.05)
      swing = searchSwing(
        skipper,
        steady.best,
        effortOf(FINE, 14, seed, progress, 'Refining the swing'),
        swing.point,
        enough,
      );
    const plan = checked(steady.best, swing.point, Math.min(skips, REHEARSED_SKIPS));
    attempts.push({ plan, swing: swing.point });
    if (score(plan) >= Math.min(GOOD_CLEARANCE, 0.7 * steady.best.gap)) break;
    const isLoopAtFault =
      plan.check.turns >= plan.motion.skips && plan.check.clearance.t > plan.motion.takeoff + 2 * skipper.jump.period;
    if (isLoopAtFault && seed < ROUNDS) steady = refineSteady(skipper, steady, seed + 1, progress, WANTED_GAP);
  }
  const best = attempts.reduce((leader, attempt) => (score(attempt.plan) > score(leader.plan) ? attempt : leader));
  return skips === best.plan.motion.skips ? best.plan : checked(best.plan.steady, best.swing, skips);
}
