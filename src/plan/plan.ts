import type { Scenario } from '../model/scenario.js';
import { describePlan } from './describe.js';
import { type Progress, scaledModel } from './planning-model.js';
import type { Plan } from './result.js';
import { findPlan } from './search/find-plan.js';
import { nearbyJumps, type PlanOptions, planOrSuggest } from './suggest.js';

/** Finds how to move the hands and when to jump, from standing start to stop. The same input gives the same plan. */
export function planSkipping(scenario: Scenario, options: PlanOptions = {}): Plan {
  const make = (given: Scenario, skips: number, progress: Progress): Plan => {
    const model = scaledModel(given);
    return describePlan(model, findPlan(model, skips, progress));
  };
  return planOrSuggest(scenario, options, make, () => nearbyJumps(scenario));
}
