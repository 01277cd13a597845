import { least } from '../../math/numbers.js';
import type { Posing } from '../arms/motion/arm-track.js';
import { wholeDrive } from '../arms/motion/drive.js';
import { type Design, openingAlone, WholeMotion } from '../arms/motion/whole-motion.js';
import type { PlanningModel } from '../arms/planning-model.js';
import { CHECK_LINKS, CLEARANCE, SCREENED_SKIPS, SPIN_UP_SKIPS } from '../tuning.js';
import { demandFindings, startDemands } from './demands.js';
import { courseOf, hasFailed, type Outcome, VariantRuns } from './variant-run.js';
import { checkedVariants, harshVariants, type Variant } from './variants.js';

export interface Screening {
  /** The least clearance, less 1 if the arms pass their limits, and less the share of the ropes that fail. */
  margin: number;
  /** Whether the closest call comes after the start has had its say. */
  isLoopAtFault: boolean;
}

/** A short run of the check's ropes in worlds harsher than the check's, against the search's body. It ranks designs. */
export function screen(model: PlanningModel, design: Design, posing: Posing, keepsLimits: boolean): Screening {
  const motion = new WholeMotion(openingAlone(model, design, SCREENED_SKIPS), design);
  const { rig } = wholeDrive(model, motion, posing);
  const run = (variants: Variant[], skips?: number): Outcome[] =>
    new VariantRuns(rig, variants, CHECK_LINKS).run(courseOf(motion, skips));
  const isNearMiss = ({ minimum }: Outcome['clearance']): boolean => minimum > 0 && minimum < CLEARANCE.least;
  const failuresIn = (some: Outcome[]): number =>
    some.filter((outcome) => hasFailed(outcome) && !isNearMiss(outcome.clearance)).length;
  const harsh = run(harshVariants(model.scenario));
  // A rope can be chaotic enough to pass the corners and fail between them, which is cheaper to learn here.
  const milder = failuresIn(harsh) <= 1 ? run(checkedVariants(model.scenario), SPIN_UP_SKIPS) : [];
  const failures = failuresIn(harsh) + 2 * Math.min(1, milder.filter(hasFailed).length);
  const { clearance, firstTrip = clearance.t } = least([...harsh, ...milder], (outcome) => outcome.clearance.minimum);
  const strains = keepsLimits && demandFindings(model, startDemands(model, motion)).length === 0 ? 0 : 1;
  return {
    margin: clearance.minimum - strains - failures / harsh.length,
    isLoopAtFault: firstTrip > motion.steadyFrom,
  };
}
