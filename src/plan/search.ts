import { clamp, least } from '../math/numbers.js';
import type { Body } from '../model/body.js';
import type { Rig } from '../sim/kernel/stepper.js';
import { type Check, type Standing, WholeCheck } from './check.js';
import type { Progress, Skipper } from './skipper.js';
import { steadyRig } from './steady.js';
import { findSteady, refineSteady, type SteadyTrial } from './steady-search.js';
import { withLowStop } from './stop.js';
import { decodeSwing, FIRST_GUESSES, type SwingChoice } from './swing.js';
import { SwingSearch } from './swing-search.js';
import { LEAST_CLEARANCE } from './variant-run.js';
import type { WholeMotion } from './whole-motion.js';

export interface SearchOptions {
  /** Makes the body that the final check runs against, when it is not the search's own, with what it cannot do. */
  embody?: (motion: WholeMotion) => Body & { problems: readonly string[] };
  /** Those to try. Each gets a round of search, and a round of refining. */
  guesses?: readonly SwingChoice[];
}

export interface CheckedPlan {
  steady: SteadyTrial;
  motion: WholeMotion;
  rig: Rig;
  check: Check;
}

// The clearance, in metres, at which a plan needs no more work; less where the loop itself has little.
const GOOD_CLEARANCE = { most: 0.0215, shareOfLoop: 0.75 };
// The search's body is only like the posed one, so more rounds would gain little.
const GOOD_POSED_CLEARANCE = 0.01;
// A loop whose rope goes this deep into the body, in metres, is not worth a swing.
const HOPELESS_DEPTH = 0.01;
// After these, more rounds are spent only on finding a plan at all.
const POLISHING_ROUNDS = 4;

/** A design whose check has begun. */
class Attempt {
  readonly steady: SteadyTrial;
  readonly motion: WholeMotion;
  standing: Standing;
  finished?: CheckedPlan;
  private readonly rig: Rig;
  private readonly check: WholeCheck;

  constructor(skipper: Skipper, steady: SteadyTrial, swing: SwingChoice, skips: number, { embody }: SearchOptions) {
    const design = { loop: steady.loop, ropeLength: steady.ropeLength, swing: decodeSwing(skipper, steady, swing) };
    this.steady = steady;
    this.motion = withLowStop(skipper, design, skips);
    const posed = embody?.(this.motion);
    this.rig = { ...steadyRig(skipper, design), motion: this.motion, body: posed ?? skipper.body };
    this.check = new WholeCheck(skipper, this.motion, this.rig, posed?.problems);
    this.check.begin();
    this.standing = this.check.standing();
  }

  finish(progress: Progress): CheckedPlan {
    const { steady, motion, rig } = this;
    const onProgress = (share: number): void => progress(`Checking ${motion.skips} skips`, share);
    this.finished ??= { steady, motion, rig, check: this.check.finish(onProgress) };
    this.standing = this.check.standing();
    return this.finished;
  }
}

/** Searches coarsely and checks finely. Where the check disagrees, the part at fault is searched again. */
export function findPlan(
  skipper: Skipper,
  skips: number,
  progress: Progress,
  options: SearchOptions = {},
): CheckedPlan {
  const { guesses = FIRST_GUESSES, embody } = options;
  const rounds = 2 * guesses.length;
  let steady = findSteady(skipper, progress);
  let [swing] = guesses;
  if (!steady.locks || !steady.keepsLimits || steady.gap < -HOPELESS_DEPTH)
    return new Attempt(skipper, steady, swing, skips, options).finish(progress);

  const attempts: Attempt[] = [];
  const best = (): Attempt => least(attempts, ({ standing }) => -standing.margin);
  const good = embody ? GOOD_POSED_CLEARANCE : GOOD_CLEARANCE.most;
  const isGood = ({ standing, steady: { gap } }: Attempt): boolean =>
    standing.margin >= clamp(GOOD_CLEARANCE.shareOfLoop * gap, LEAST_CLEARANCE, good);
  for (let round = 0; round < rounds; round++) {
    const search = new SwingSearch(skipper, steady);
    swing = round % 2 === 0 ? search.find(guesses[round / 2], progress) : search.refine(swing, progress);
    progress('Checking the start', 0);
    const attempt = new Attempt(skipper, steady, swing, skips, options);
    attempts.push(attempt);
    if (isGood(attempt)) attempt.finish(progress);
    if (isGood(attempt) || (round + 1 >= POLISHING_ROUNDS && best().standing.margin > LEAST_CLEARANCE)) break;
    const isLoopAtFault = attempt.standing.t > attempt.motion.steadyFrom + skipper.jump.period;
    if (isLoopAtFault && round + 1 < rounds) steady = refineSteady(skipper, steady, round + 1, progress);
  }
  // Finishing a check can lower its standing, and another attempt may then be the best.
  while (!best().finished && best().standing.margin > LEAST_CLEARANCE) best().finish(progress);
  return best().finish(progress);
}
