import { InputError } from '../math/errors.js';
import { isOnBothFeet, type Scenario, withRope } from '../model/scenario.js';
import { steadyTrack } from './arms/motion/drive.js';
import { onlyModel, type Progress } from './arms/planning-model.js';
import { scaledModel } from './arms/scaled-model.js';
import { type Candidate, candidatesOf } from './arms/search/candidates.js';
import { withLowStop } from './arms/search/stop.js';
import { assemblePlan, Performance } from './assemble.js';
import { checkWhole, failedShare } from './checks/check.js';
import { cutHandClips } from './cut-clips.js';
import { describePlan, steadyFromOf } from './describe.js';
import { type Attempt, findPlan, type Planning, withoutObjection } from './find-plan.js';
import { withDetours } from './gait/detours.js';
import { openingOf, sectionsOf } from './gait/parts.js';
import { programmeOf } from './gait/search.js';
import type { Plan } from './result.js';
import { nearbyJumps, type PlanOptions, planOrSuggest, scenarioAlternatives } from './suggest.js';

function makePlan(scenario: Scenario, skips: number, progress: Progress): Planning<Plan> {
  const attempt = (candidate: Candidate): Attempt<Plan> => {
    const { model, steady } = candidate;
    const body = model.bodyOn(steadyTrack(model, steady));
    const programme = programmeOf(candidate, scenario, skips, progress);
    const sections = withDetours(candidate, sectionsOf(programme.opening, programme.parts, scenario), () => model);
    progress(`Checking ${skips} skips`, 0);
    const checked = checkWhole(model, programme.scenario, withLowStop(candidate, sections), { body });
    const { check, rig, motion } = checked;
    const reference = { segments: cutHandClips(motion) };
    const used = withRope(rig.scenario, { length: rig.ropeLength });
    const performance = new Performance(reference, used, body, steadyFromOf(motion));
    const plan = assemblePlan(reference, describePlan(candidate, programme, checked, performance), performance);
    return { plan, checked, shortfall: failedShare(check), isIncurable: check.findings.length === 0 };
  };
  return findPlan(candidatesOf(onlyModel(scaledModel(openingOf(scenario))), progress), attempt, progress);
}

/** Finds how to move the hands and when to jump, from standing start to stop. The same input gives the same plan. */
export function planSkipping(scenario: Scenario, options: PlanOptions = {}): Plan {
  if ((scenario.routine ?? [scenario.jump]).some(({ feet }) => !isOnBothFeet(feet)))
    throw new InputError('jump.feet needs a robot read from a file. Give one with --robot, or use the hopper.');
  return withoutObjection(
    planOrSuggest(
      scenario,
      options,
      (...rest) => makePlan(scenario, ...rest),
      () => scenarioAlternatives(scenario, nearbyJumps(scenario), makePlan),
    ),
  );
}
