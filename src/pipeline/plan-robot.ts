import { rehearse } from '../backends/mujoco/rehearsal.js';
import type { RehearsalSummary } from '../backends/mujoco/result.js';
import type { Scenario } from '../model/scenario.js';
import { type Findings, worded } from '../model/verdict.js';
import type { Progress } from '../plan/arms/planning-model.js';
import { planWholeBody, type WholeBodyOptions, wholeBodyPlanning } from '../plan/body/plan.js';
import type { WholeBodyPlan } from '../plan/body/result.js';
import type { RobotScenario } from '../robot/model.js';

// A sway that grows from hop to hop can take dozens of them to show.
const REHEARSED_SKIPS = 50;
// A symmetric robot in a perfect world never begins to sway. With this seed the nudge is from the side, and early.
const DISTURBANCE = { sensors: 'onboard', push: 0.05, seed: 3 } as const;

/** A design that passed every check, and then did not skip. */
export interface RejectedDesign extends Findings {
  jump: Pick<Scenario['jump'], 'height' | 'period'>;
  manner: Scenario['robot']['manner'];
}

export type PlanRehearsal = Omit<RehearsalSummary, 'scenario' | 'computeSeconds'>;

export interface RobotPlan extends WholeBodyPlan {
  summary: WholeBodyPlan['summary'] & {
    /** Only a plan that passes its checks is rehearsed. */
    rehearsal?: PlanRehearsal;
    /** Those that were tried before or after this one. */
    rejected?: RejectedDesign[];
  };
}

export interface RobotPlanOptions extends WholeBodyOptions {
  /** True by default. */
  rehearse?: boolean;
}

/** A plan with no steady skip cannot be made longer, and no part of a routine is left out. */
function skipsToRehearse({ reference, motion, summary }: WholeBodyPlan): number {
  if (!reference.segments.some(({ kind }) => kind === 'cycle')) return motion.skips;
  return Math.max(REHEARSED_SKIPS, summary.scenario.routine ? motion.skips : 0);
}

async function rehearsalOf(plan: WholeBodyPlan, onProgress?: Progress): Promise<PlanRehearsal> {
  const { summary } = await rehearse(plan, { ...DISTURBANCE, skips: skipsToRehearse(plan), record: false, onProgress });
  const { scenario: _, computeSeconds: __, ...rehearsal } = summary;
  return rehearsal;
}

/** Plans for a robot from a file, and calls no plan `ok` until the controller has made it skip in MuJoCo. */
export async function planRobot(given: RobotScenario, options: RobotPlanOptions = {}): Promise<RobotPlan> {
  if (options.rehearse === false) return planWholeBody(given, options);
  const planning = wholeBodyPlanning(given, options);
  const rejected = new Map<PlanRehearsal, RejectedDesign>();
  let step = planning.next();
  while (!step.done) {
    const { summary }: RobotPlan = step.value;
    const rehearsal = await rehearsalOf(step.value, options.onProgress);
    // Every plan gets the nudge, so it says nothing of why this one fails.
    const faults = rehearsal.findings.filter(({ check }) => check !== 'push');
    const findings = faults.map((finding) => ({ ...finding, inRehearsal: true }));
    const { height, period } = summary.scenario.jump;
    const { manner } = summary.scenario.robot;
    if (findings.length > 0) rejected.set(rehearsal, { jump: { height, period }, manner, ...worded(findings) });
    summary.rehearsal = rehearsal;
    // Another swing from rest changes nothing that happens once the skips are steady.
    const isInCycle = findings.every(({ t = 0 }) => t > summary.times.steadyFrom);
    step = planning.next(findings.length > 0 ? { findings, isInCycle } : undefined);
  }
  const plan: RobotPlan = step.value;
  if (plan.summary.rehearsal) rejected.delete(plan.summary.rehearsal);
  if (rejected.size > 0) plan.summary.rejected = [...rejected.values()];
  return plan;
}
