import type { Clearance } from '../geometry/scanner.js';
import { InputError, orRefusal } from '../math/errors.js';
import { least } from '../math/numbers.js';
import { analyseModel } from '../model/analysis.js';
import type { TimingWindow } from '../model/clearance.js';
import { judgeJump } from '../model/jump/jump-summary.js';
import type { Scenario } from '../model/scenario.js';
import { type Summary, summaryOf, type Verdict } from '../model/verdict.js';
import { scaledModel } from './planning-model.js';
import { findLoop } from './search/loop-search.js';
import { SAFE_CLEARANCE } from './tuning.js';
import { checkSteady } from './verify/check.js';
import { explainCheck } from './verify/explain.js';

export const SWEEP_METHODS = ['model', 'plan'] as const;
export type SweepMethod = (typeof SWEEP_METHODS)[number];

/** The figures are absent for a case that could not be built at all. */
export interface CaseResult {
  verdict: Verdict;
  problems: string[];
  ropeLength?: number;
  clearance?: Clearance;
  /** With the floor left out. */
  bodyClearance?: number;
  timingWindow?: TimingWindow;
  /** For `plan` only. */
  hands?: { radius: number; peakForce: number; meanPower: number };
}

export interface SweepAxis {
  key: string;
  unit?: string;
  values: (number | string)[];
}

/** `values` holds one for each axis. */
export type SweepRow = CaseResult & { values: (number | string)[] };

export interface SweepSummary extends Summary {
  using: SweepMethod;
  axes: SweepAxis[];
  cases: number;
  working: number;
  best?: SweepRow;
}

function modelCase(scenario: Scenario): CaseResult {
  const { verdict, problems, rope, clearance, timingWindow } = analyseModel(scenario).summary;
  const { minimum, part, t, body } = clearance;
  return {
    verdict,
    problems,
    ropeLength: rope.length,
    clearance: { minimum, part, t },
    bodyClearance: body,
    timingWindow,
  };
}

/** Searches for the steady cycle alone, and checks it as a whole plan's is checked. */
export function planCase(scenario: Scenario): CaseResult {
  const model = scaledModel(scenario);
  const best = findLoop(model, () => {});
  const check = checkSteady(model, best);
  const { clearance, timingWindow, peakForce, meanPower } = check;
  const { verdict, problems } = summaryOf(scenario, [
    ...explainCheck(model, check, best),
    ...judgeJump(model.jump, scenario.robot).problems,
  ]);
  const hands = { radius: best.loop.radius, peakForce, meanPower };
  return {
    verdict,
    problems,
    ropeLength: best.ropeLength,
    clearance,
    bodyClearance: clearance.minimum,
    timingWindow,
    hands,
  };
}

/** One case of a sweep. A scenario that is refused is a case that fails. */
export function evaluateCase(scenario: () => Scenario, using: SweepMethod): CaseResult {
  const result = orRefusal(() => (using === 'model' ? modelCase : planCase)(scenario()));
  return result instanceof InputError ? { verdict: 'fails', problems: [result.message] } : result;
}

export const BEST_MEANS = {
  model: 'the most clearance from the body',
  plan: 'the smallest hand loop with 2 cm of clearance',
};

export function summariseSweep(
  scenario: Scenario,
  using: SweepMethod,
  axes: SweepAxis[],
  rows: readonly SweepRow[],
): SweepSummary {
  const working = rows.filter(({ verdict }) => verdict === 'ok');
  const cost = ({ bodyClearance = 0, hands }: SweepRow): number =>
    hands && bodyClearance >= SAFE_CLEARANCE ? hands.radius - 1000 : -bodyClearance;
  const problems =
    working.length > 0 ? [] : [`None of the ${rows.length} cases works. The first: ${rows[0].problems[0]}`];
  const best = working.length > 0 ? least(working, cost) : undefined;
  return { ...summaryOf(scenario, problems), using, axes, cases: rows.length, working: working.length, best };
}
