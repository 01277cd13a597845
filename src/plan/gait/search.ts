// A design for the opening, carried on through every part.
import { least } from '../../math/numbers.js';
import { Jump } from '../../model/jump/jump.js';
import { isOnBothFeet, type Scenario } from '../../model/scenario.js';
import { onlyModel, type PlanningModel, type Progress } from '../arms/planning-model.js';
import type { Candidate } from '../arms/search/candidates.js';
import { type LoopResult, LoopSearch } from '../arms/search/loop-search.js';
import { isPlain, opensItself, type Part, partsOf } from './parts.js';
import type { PlannedPart } from './routine.js';
import { CLOSE_PASS } from './tuning.js';

export interface SearchedPart<Model extends PlanningModel = PlanningModel> extends PlannedPart<Model> {
  steady: LoopResult<Model>;
}

/** A candidate's opening, and the scenario's parts, of which the first may be that opening. */
export interface Programme<Model extends PlanningModel = PlanningModel> {
  opening: SearchedPart<Model>;
  parts: SearchedPart<Model>[];
  /** The one that was asked for, with what the search has made of it. */
  scenario: Scenario;
}

/** What a hand loop is searched for. The feet count only by whether they are both used, and the travel not at all. */
const keyOf = ({ height, period, turns, style, maxDip, feet }: Part['jump']): string =>
  JSON.stringify([height, period, turns, style, maxDip, isOnBothFeet(feet)]);

/** Each part with a jump of its own gets a loop of its own, for the same rope and the same hold of the arms. */
export function programmeOf<Model extends PlanningModel>(
  { steady, seed }: Candidate<Model>,
  asked: Scenario,
  skips: number,
  progress: Progress,
): Programme<Model> {
  const { model } = steady;
  const [first, ...later] = partsOf(asked, skips);
  const { height, period } = model.scenario.jump;
  const sharesLoop = opensItself(first.jump);
  // `auto` may have changed it.
  if (sharesLoop) first.jump = { ...first.jump, height, period };
  const found = new Map(sharesLoop ? [[keyOf(first.jump), steady]] : []);
  const mayBeBolder = !asked.robot.manner && model.scenario.robot.manner === 'gentle';
  let latest = steady;
  const parts = [first, ...later].map((part): SearchedPart<Model> => {
    const search = (manner?: 'bold'): LoopResult<Model> => {
      const family = onlyModel(model.changed(part.jump, steady.ropeLength, manner) as Model);
      const from = { ...latest.choice, jump: [] };
      return new LoopSearch(family, seed.caution, true).find(from, progress);
    };
    const bestOf = (first: LoopResult<Model>): LoopResult<Model> =>
      mayBeBolder && first.gap < CLOSE_PASS ? least([first, search('bold')], ({ gap }) => -gap) : first;
    latest = found.get(keyOf(part.jump)) ?? bestOf(search());
    found.set(keyOf(part.jump), latest);
    return { ...part, model: latest.model, loop: latest.loop, steady: latest };
  });
  const own = parts[0].model.scenario;
  const jump = { ...own.jump, distance: first.speed * new Jump(own).flightTime };
  const lead = {
    jump: model.scenario.jump,
    speed: 0,
    skips: 0,
    model,
    loop: steady.loop,
    steady,
  };
  return {
    opening: isPlain(jump) ? parts[0] : lead,
    parts,
    scenario: { ...model.scenario, jump, ...(asked.routine && { routine: asked.routine }) },
  };
}
