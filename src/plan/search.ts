import type { Body } from '../model/body.js';
import type { Rig } from '../sim/stepper.js';
import { type Check, checkWhole } from './check.js';
import type { Skipper } from './skipper.js';
import { type Effort, type SteadySearch, type SteadyTrial, searchSteady, steadyRig, WANTED_GAP } from './steady.js';
import { decodeSwing, searchSwing } from './swing.js';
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

const COARSE = { links: 20, stepFactor: 1.5, spread: 1 };
const FINE = { links: 32, stepFactor: 1.2, spread: 0.4 };
// The clearance, in metres, at which a checked plan needs no more work.
const GOOD_CLEARANCE = 0.023;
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

/** A second, wider search if the first leaves little room. */
export function findSteady(skipper: Skipper, progress: Progress): SteadySearch {
  const first = searchSteady(skipper, effortOf(COARSE, 30, 1, progress, 'Searching for the hand loop'));
  if (first.best.gap > 0.8 * WANTED_GAP && first.best.demandCost < 0.002) return first;
  const second = searchSteady(
    skipper,
    effortOf({ ...COARSE, spread: 1.5 }, 45, 2, progress, 'Searching wider'),
    first.point,
  );
  return second.best.cost < first.best.cost ? second : first;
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
  if (steady.best.gap <= 0 || steady.best.demandCost > 0.05) return checked(steady.best, [], skips);

  const score = ({ check }: CheckedPlan): number => check.clearance.minimum - (check.problems.length > 0 ? 1 : 0);
  const attempts: { plan: CheckedPlan; swing: number[]; cost: number }[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const last = attempts.at(-1);
    const seed = round + 1;
    if (
      last &&
      last.plan.check.clearance.t > last.plan.motion.takeoff + 2 * skipper.jump.period &&
      last.plan.check.turns === last.plan.motion.skips
    ) {
      const refined = searchSteady(skipper, effortOf(FINE, 12, seed, progress, 'Refining the hand loop'), steady.point);
      if (refined.best.gap > 0) steady = refined;
    }
    // A swing that the search itself could not make safe needs a fresh start, not a finer one.
    const isRefining = last && last.cost < 0.015;
    const effort = isRefining
      ? effortOf(FINE, 20, seed, progress, 'Refining the swing')
      : effortOf(COARSE, 50, seed, progress, 'Searching for the swing');
    const { point: swing, cost } = searchSwing(skipper, steady.best, effort, isRefining ? last.swing : []);
    const plan = checked(steady.best, swing, Math.min(skips, REHEARSED_SKIPS));
    attempts.push({ plan, swing, cost });
    if (score(plan) >= Math.min(GOOD_CLEARANCE, 0.7 * steady.best.gap)) break;
  }
  const best = attempts.reduce((leader, attempt) => (score(attempt.plan) > score(leader.plan) ? attempt : leader));
  return skips === best.plan.motion.skips ? best.plan : checked(best.plan.steady, best.swing, skips);
}
