import { planJson } from '../io/plan/file.js';
import { resolveScenario } from '../io/scenario/resolve.js';
import { caseSettings } from '../io/scenario/sweep-axes.js';
import { verdictOf } from '../model/verdict.js';
import type { CycleChoice } from '../plan/arms/search/loop-search.js';
import type { RobotSeed } from '../plan/body/options.js';
import { planWholeBody } from '../plan/body/plan.js';
import { caseResultOf, wholeBodyCase } from '../plan/body/sweep-case.js';
import { planSkipping } from '../plan/plan.js';
import type { Plan } from '../plan/result.js';
import {
  evaluateCase,
  modelCase,
  planCase,
  type Seeded,
  type SweepAxis,
  type SweepMethod,
  type SweepRow,
} from '../plan/sweep.js';
import { type Loader, type LoadOptions, loaderOf } from './load.js';

/** What all the cases of a sweep share. */
export interface SweepJob {
  source: string;
  options: LoadOptions;
  using: SweepMethod;
  axes: Omit<SweepAxis, 'values'>[];
  /** With it, each case is planned from nothing, as `plan` would with so many skips. */
  skips?: number;
  /** Whether a case that passes hands back its whole plan. */
  keeps?: boolean;
}

export type CaseSeed = RobotSeed | CycleChoice;

export interface SweepTask {
  job: SweepJob;
  cases: SweepRow['values'][];
  seed?: CaseSeed;
}

export interface TaskResult {
  rows: SweepRow[];
  /** plan.json, for a task of one case. */
  plan?: string;
  seed?: CaseSeed;
}

// A worker serves one sweep, and reads its files once.
let loader: Loader | undefined;

function runCase({ job, seed }: SweepTask, values: SweepRow['values']): Seeded<CaseSeed> & { plan?: Plan } {
  loader ??= loaderOf(job.source, job.options, { choosesJump: true });
  const { settings, robot } = loader(caseSettings(job.axes, values));
  const scenario = resolveScenario(settings);
  if (job.using === 'model') return { result: modelCase(scenario) };
  if (!robot) {
    const steady = planCase(scenario, seed as CycleChoice);
    if (!job.keeps || steady.result.verdict !== 'ok') return steady;
    // The steady cycle says nothing of the start from rest, which can still fail.
    const plan = planSkipping(scenario, { suggest: false });
    return { ...steady, result: { ...steady.result, ...verdictOf(plan.summary.findings) }, plan };
  }
  if (job.skips)
    return { result: caseResultOf(planWholeBody({ robot, scenario }, { skips: job.skips, suggest: false })) };
  return wholeBodyCase({ robot, scenario }, seed as RobotSeed, undefined, job.keeps);
}

export default function runTask(task: SweepTask): TaskResult {
  const done = task.cases.map((values) => evaluateCase(() => runCase(task, values), task.seed));
  const [{ seed, plan }] = done as ReturnType<typeof runCase>[];
  const kept = task.job.keeps && plan?.summary.verdict === 'ok' ? planJson(plan) : undefined;
  return { rows: done.map(({ result }, i) => ({ values: task.cases[i], ...result })), seed, plan: kept };
}
