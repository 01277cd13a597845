import { clamp, least } from '../../math/numbers.js';
import type { Body } from '../../model/body.js';
import type { Rig } from '../../sim/kernel/stepper.js';
import { steadyRig } from '../motion/loop.js';
import { decodeSwing, FIRST_GUESSES, type SwingChoice } from '../motion/swing-coordinates.js';
import type { WholeMotion } from '../motion/whole-motion.js';
import type { PlanningModel, Progress } from '../planning-model.js';
import { CLEARANCE, POLISHING_ROUNDS } from '../tuning.js';
import { type Check, type Standing, WholeCheck } from '../verify/check.js';
import { findLoop, type LoopResult, refineLoop } from './loop-search.js';
import { withLowStop } from './stop.js';
import { type SwingResult, SwingSearch } from './swing-search.js';

export interface SearchOptions {
  /** Makes the body that the final check runs against, when it is not the search's own, with what it cannot do. */
  embody?: (motion: WholeMotion) => Body & { problems: readonly string[] };
  /** Those to try. Each gets a round of search, and a round of refining. */
  guesses?: readonly SwingChoice[];
}

export interface CheckedPlan {
  steady: LoopResult;
  swing: SwingResult;
  motion: WholeMotion;
  rig: Rig;
  check: Check;
}

/** A design whose check has begun. */
class Attempt {
  readonly steady: LoopResult;
  readonly swing: SwingResult;
  readonly motion: WholeMotion;
  standing: Standing;
  finished?: CheckedPlan;
  private readonly rig: Rig;
  private readonly check: WholeCheck;

  constructor(model: PlanningModel, steady: LoopResult, swing: SwingResult, skips: number, { embody }: SearchOptions) {
    const design = {
      loop: steady.loop,
      ropeLength: steady.ropeLength,
      swing: decodeSwing(model, steady, swing.choice),
    };
    this.steady = steady;
    this.swing = swing;
    this.motion = withLowStop(model, design, skips);
    const posed = embody?.(this.motion);
    this.rig = { ...steadyRig(model, design), motion: this.motion, body: posed ?? model.body };
    this.check = new WholeCheck(model, this.motion, this.rig, posed?.problems);
    this.check.begin();
    this.standing = this.check.standing();
  }

  finish(progress: Progress): CheckedPlan {
    const { steady, swing, motion, rig } = this;
    const onProgress = (share: number): void => progress(`Checking ${motion.skips} skips`, share);
    this.finished ??= { steady, swing, motion, rig, check: this.check.finish(onProgress) };
    this.standing = this.check.standing();
    return this.finished;
  }
}

/** Searches coarsely and checks finely. Where the check disagrees, the part at fault is searched again. */
export function findPlan(
  model: PlanningModel,
  skips: number,
  progress: Progress,
  options: SearchOptions = {},
): CheckedPlan {
  const { guesses = FIRST_GUESSES, embody } = options;
  const rounds = 2 * guesses.length;
  let steady = findLoop(model, progress);
  let swing: SwingResult = { choice: guesses[0] };
  if (!steady.locks || !steady.keepsLimits || steady.gap < -CLEARANCE.hopelessDepth)
    return new Attempt(model, steady, swing, skips, options).finish(progress);

  const attempts: Attempt[] = [];
  const best = (): Attempt => least(attempts, ({ standing }) => -standing.margin);
  const good = embody ? CLEARANCE.goodPlan.mostIfPosed : CLEARANCE.goodPlan.most;
  const isGood = ({ standing, steady: { gap } }: Attempt): boolean =>
    standing.margin >= clamp(CLEARANCE.goodPlan.shareOfLoop * gap, CLEARANCE.least, good);
  for (let round = 0; round < rounds; round++) {
    const search = new SwingSearch(model, steady);
    swing = round % 2 === 0 ? search.find(guesses[round / 2], progress) : search.refine(swing.choice, progress);
    progress('Checking the start', 0);
    const attempt = new Attempt(model, steady, swing, skips, options);
    attempts.push(attempt);
    if (isGood(attempt)) attempt.finish(progress);
    if (isGood(attempt) || (round + 1 >= POLISHING_ROUNDS && best().standing.margin > CLEARANCE.least)) break;
    const isLoopAtFault = attempt.standing.t > attempt.motion.steadyFrom + model.jump.period;
    if (isLoopAtFault && round + 1 < rounds) steady = refineLoop(model, steady, round + 1, progress);
  }
  // Finishing a check can lower its standing, and another attempt may then be the best.
  while (!best().finished && best().standing.margin > CLEARANCE.least) best().finish(progress);
  return best().finish(progress);
}
