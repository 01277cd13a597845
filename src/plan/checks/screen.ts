import { least } from '../../math/numbers.js';
import type { Posing } from '../arms/motion/arm-track.js';
import { wholeDrive } from '../arms/motion/drive.js';
import { type Design, WholeMotion } from '../arms/motion/whole-motion.js';
import type { PlanningModel } from '../arms/planning-model.js';
import { CHECK_LINKS, CLEARANCE, SCREENED_SKIPS } from '../tuning.js';
import { demandFindings, startDemands } from './demands.js';
import { courseOf, hasFailed, VariantRuns } from './variant-run.js';
import { harshVariants } from './variants.js';

export interface Screening {
  /** The least clearance, less 1 if the arms pass their limits, and less the share of the ropes that fail. */
  margin: number;
  /** Whether the closest call comes after the start has had its say. */
  isLoopAtFault: boolean;
}

/** A short run of the check's ropes in worlds harsher than the check's, against the search's body. It ranks designs. */
export function screen(model: PlanningModel, design: Design, posing: Posing, keepsLimits: boolean): Screening {
  const motion = new WholeMotion(model, design, SCREENED_SKIPS);
  const { rig } = wholeDrive(model, motion, posing);
  const outcomes = new VariantRuns(rig, harshVariants(model.scenario), CHECK_LINKS).run(courseOf(rig, motion));
  const { clearance, firstTrip = clearance.t } = least(outcomes, (outcome) => outcome.clearance.minimum);
  const isNearMiss = ({ minimum }: typeof clearance): boolean => minimum > 0 && minimum < CLEARANCE.least;
  const failures = outcomes.filter((outcome) => hasFailed(outcome) && !isNearMiss(outcome.clearance)).length;
  const strains = keepsLimits && demandFindings(model, startDemands(model, motion)).length === 0 ? 0 : 1;
  return {
    margin: clearance.minimum - strains - failures / outcomes.length,
    isLoopAtFault: firstTrip > motion.steadyFrom,
  };
}
