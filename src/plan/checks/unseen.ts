import type { Clearance } from '../../geometry/scanner.js';
import { least } from '../../math/numbers.js';
import { Random } from '../../math/random.js';
import type { Scenario } from '../../model/scenario.js';
import type { Rig } from '../../sim/kernel/stepper.js';
import type { WholeMotion } from '../arms/motion/whole-motion.js';
import { UNSEEN } from '../tuning.js';
import { courseOf, hasFailed, type Outcome, VariantRuns } from './variant-run.js';
import { randomVariant, type Variant } from './variants.js';

/** Random worlds with every error at once. They are run once, on the finished plan, and no search hears of them. */
export interface UnseenCheck {
  cases: number;
  passed: number;
  links: number;
  /** The worst over the cases. */
  clearance: Clearance;
  outcomes: Outcome[];
}

/** Each jump and each `draw` has cases of its own, so that a design which is tried because another failed has not met them either. */
export function unseenVariants(scenario: Scenario, draw = 0): Variant[] {
  const { period, height } = scenario.jump;
  const random = new Random(Math.round(1e7 * period + 1e4 * height) + 2 ** 28 * draw);
  return Array.from({ length: UNSEEN.cases }, () => randomVariant(scenario, random));
}

export function checkUnseen(rig: Rig, motion: WholeMotion, draw: number): UnseenCheck {
  const outcomes = new VariantRuns(rig, unseenVariants(rig.scenario, draw), UNSEEN.links).run(courseOf(motion));
  return {
    cases: outcomes.length,
    passed: outcomes.length - outcomes.filter(hasFailed).length,
    links: UNSEEN.links,
    clearance: least(outcomes, ({ clearance }) => clearance.minimum).clearance,
    outcomes,
  };
}
