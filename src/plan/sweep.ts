import type { Finding } from '../findings/finding.js';
import type { Clearance } from '../geometry/scanner.js';
import { InputError, orRefusal } from '../math/errors.js';
import { least } from '../math/numbers.js';
import { analyseModel } from '../model/analysis.js';
import type { TimingWindow } from '../model/clearance.js';
import { judgeJump } from '../model/jump/jump-summary.js';
import type { Scenario } from '../model/scenario.js';
import { type Judgement, type Summary, summaryOf, verdictOf } from '../model/verdict.js';
import { onlyModel } from './arms/planning-model.js';
import { scaledModel } from './arms/scaled-model.js';
import { loopsOf } from './arms/search/candidates.js';
import { type CycleChoice, LoopSearch } from './arms/search/loop-search.js';
import { LOOP_SEARCH } from './arms/tuning.js';
import type { EffortSummary } from './body/peaks.js';
import { checkSteady } from './checks/check.js';
import { explainCheck } from './checks/explain.js';
import { NOISE, SAFE_CLEARANCE } from './tuning.js';

export const SWEEP_METHODS = ['model', 'plan'] as const;
export type SweepMethod = (typeof SWEEP_METHODS)[number];

export interface WorstJoint {
  joint: string;
  value: number;
}

/** What a whole-body plan asks of the joints, from rest to rest. */
export interface RobotDemand {
  armLength: number;
  mass: number;
  jump: { height: number; period: number };
  /** Where it does not, the loads are those of no real skip. */
  clearsRope: boolean;
  torque: WorstJoint;
  speed: WorstJoint;
  power: WorstJoint;
  /** Of the torque that a motor has at the speed of the moment, or of its speed limit. */
  share: WorstJoint;
  /** The largest of the arms', of the legs' and of the waist's. */
  shares: EffortSummary['shares'];
  energyPerSkip: number;
  joints: { name: string; peakTorque: number; rmsTorque: number; peakSpeed: number; share?: number }[];
}

/** The figures are absent for a case that could not be built at all. */
export interface CaseResult extends Judgement {
  ropeLength?: number;
  clearance?: Clearance;
  /** With the floor left out. */
  bodyClearance?: number;
  timingWindow?: TimingWindow;
  /** For `plan` only. */
  hands?: { radius: number; peakForce: number; meanPower: number };
  /** For `plan` with a robot from a file. */
  robot?: RobotDemand;
}

/** A case's result, and where its search ended, for its neighbours to start from. */
export interface Seeded<Seed> {
  result: CaseResult;
  seed?: Seed;
}

export interface SweepAxis {
  key: string;
  /** The SI unit, which `values` are in. */
  unit?: string;
  /** The unit that the values were typed in, and the size of one of it. */
  typed?: { unit: string; inSi: number };
  values: (number | string)[];
}

/** `values` holds one for each axis. In a sweep that keeps its plans, `folder` is empty for a case that fails. */
export type SweepRow = CaseResult & { values: (number | string)[]; folder?: string };

export interface Sweep {
  using: SweepMethod;
  /** Whether each case is a plan for a robot from a file. */
  wholeBody: boolean;
  axes: SweepAxis[];
}

export interface SweepSummary extends Summary, Sweep {
  /** Those that were finished. */
  cases: number;
  working: number;
  /** Whether it was interrupted, and so lacks some of its cases. */
  partial: boolean;
  best?: SweepRow;
  /** With `plan`: the values of the cases that are as good as `best`, within the planner's noise, and its own. */
  tied?: SweepRow['values'][];
  /** Where a motor's rating varies: for each choice of the other keys, the least rating that works, or else the highest tried. */
  weakest?: SweepRow[];
}

export function modelCase(scenario: Scenario): CaseResult {
  const { findings, rope, clearance, timingWindow } = analyseModel(scenario).summary;
  const { minimum, part, t, body } = clearance;
  return {
    ...verdictOf(findings),
    ropeLength: rope.length,
    clearance: { minimum, part, t },
    bodyClearance: body,
    timingWindow,
  };
}

/** Searches for the steady cycle alone, and checks it as a whole plan's is checked. */
export function planCase(scenario: Scenario, seed?: CycleChoice): Seeded<CycleChoice> {
  const model = scaledModel(scenario);
  const [best] = seed
    ? [new LoopSearch(onlyModel(model), 0).find(seed, () => {}, LOOP_SEARCH.adapting)]
    : loopsOf(onlyModel(model), () => {});
  const check = checkSteady(model, best);
  const { clearance, timingWindow, peakForce, meanPower } = check;
  const findings = [...judgeJump(model.jump, scenario.robot).findings, ...explainCheck(model, check, best)];
  if (seed && findings.length > 0) return planCase(scenario);
  const hands = { radius: best.loop.radius, peakForce, meanPower };
  const result = {
    ...verdictOf(findings),
    ropeLength: best.ropeLength,
    clearance,
    bodyClearance: clearance.minimum,
    timingWindow,
    hands,
  };
  return { result, seed: findings.length === 0 ? best.choice : undefined };
}

/** One case of a sweep. A scenario that is refused is a case that fails. */
export function evaluateCase<Seed>(evaluate: () => Seeded<Seed>, seed?: Seed): Seeded<Seed> {
  const done = orRefusal(evaluate);
  return done instanceof InputError ? { result: verdictOf([{ check: 'refused', message: done.message }]), seed } : done;
}

export const casesOf = (axes: readonly SweepAxis[]): number =>
  axes.reduce((product, { values }) => product * values.length, 1);

const RATING = /^robot\.(limits|motors)\..+\.(effort|velocity|\w+Torque|\w+Speed)$/;

/** The first axis that says how strong or fast a motor is, or −1. More of it is always easier, so the least is sought. */
export const ratingAxis = (axes: readonly SweepAxis[]): number => axes.findIndex(({ key }) => RATING.test(key));

export function bestMeans({ using, wholeBody, axes }: Sweep): string {
  if (using === 'model') return 'the most clearance from the body';
  if (!wholeBody) return 'the smallest hand loop with 2 cm of clearance';
  const rated = axes[ratingAxis(axes)];
  return `${rated ? `the least ${rated.key} that works, and then ` : ''}the most to spare in its hardest-worked motor, and among those that tie, the least energy`;
}

function costOf({ bodyClearance = 0, hands, robot }: SweepRow): number {
  if (robot) return robot.share.value;
  return hands && bodyClearance >= SAFE_CLEARANCE ? hands.radius - 1000 : -bodyClearance;
}

/** How much more a row may cost than this one, and be no worse as far as the planner can tell. */
function noiseOf({ bodyClearance = 0, hands, robot }: SweepRow): number {
  if (robot) return NOISE.share * robot.share.value;
  return hands && bodyClearance >= SAFE_CLEARANCE ? NOISE.handLoop * hands.radius : 0;
}

/** Of the rows that work, those that are as good as any. */
function tiedOf(axes: readonly SweepAxis[], rows: readonly SweepRow[]): SweepRow[] {
  const working = rows.filter(({ verdict }) => verdict === 'ok');
  if (working.length === 0) return [];
  const rated = ratingAxis(axes);
  const lowest = rated < 0 ? undefined : least(working, ({ values }) => Number(values[rated])).values[rated];
  const rivals = working.filter(({ values }) => values[rated] === lowest);
  const cheapest = least(rivals, costOf);
  return rivals.filter((row) => costOf(row) <= costOf(cheapest) + noiseOf(cheapest));
}

/** Of the rows that work, if any does. */
export function bestOf(axes: readonly SweepAxis[], rows: readonly SweepRow[]): SweepRow | undefined {
  const tied = tiedOf(axes, rows);
  return tied.length === 0 ? undefined : least(tied, (row) => row.robot?.energyPerSkip ?? costOf(row));
}

/** The rows that share a key, in the order that they first appear. */
export function groupRows(rows: readonly SweepRow[], keyOf: (row: SweepRow) => unknown): SweepRow[][] {
  const groups = new Map<string, SweepRow[]>();
  for (const row of rows) {
    const key = JSON.stringify(keyOf(row));
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return [...groups.values()];
}

function weakestOf(axes: readonly SweepAxis[], rows: readonly SweepRow[]): SweepRow[] | undefined {
  const rated = ratingAxis(axes);
  if (rated < 0) return undefined;
  return groupRows(rows, ({ values }) => values.toSpliced(rated, 1)).map(
    (group) => bestOf(axes, group) ?? least(group, ({ values }) => -values[rated]),
  );
}

/** `rows` are the cases that were finished, of which there is at least one. */
export function summariseSweep(scenario: Scenario, sweep: Sweep, rows: readonly SweepRow[]): SweepSummary {
  const { axes } = sweep;
  const working = rows.filter(({ verdict }) => verdict === 'ok').length;
  const partial = rows.length < casesOf(axes);
  const cases = rows.length;
  const findings: Finding[] = [];
  if (partial) findings.push({ check: 'interrupted', value: cases, limit: casesOf(axes) });
  if (working === 0) findings.push({ ...rows[0].findings[0], firstOf: cases });
  const [best, weakest] = [bestOf(axes, rows), weakestOf(axes, rows)];
  const tied = best && sweep.using === 'plan' ? tiedOf(axes, rows).map(({ values }) => values) : undefined;
  return { ...summaryOf(scenario, findings), ...sweep, cases, working, partial, best, tied, weakest };
}
