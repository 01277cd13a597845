import { InputError } from '../math/errors.js';
import { type ArmCase, compareArms } from '../model/comparison.js';
import type { Progress } from '../plan/arms/planning-model.js';
import type { RobotSeed } from '../plan/body/options.js';
import type { WholeBodyPlan } from '../plan/body/result.js';
import { wholeBodyCase } from '../plan/body/sweep-case.js';
import { type SweepRow, type SweepSummary, summariseSweep } from '../plan/sweep.js';
import { neighboursOf } from '../plan/sweep-order.js';
import type { RobotScenario } from '../robot/model.js';

/** Each list has an item for each length of the arms. */
export interface ArmSweep {
  summary: SweepSummary;
  rows: SweepRow[];
  plans: WholeBodyPlan[];
  closedForm: ArmCase[];
}

/** Plans one robot with each of several `robot.scale.arms`, as `skiprope sweep --using plan` does, and keeps the plans. */
export function sweepArms(robots: readonly RobotScenario[], onProgress: Progress = () => {}): ArmSweep {
  const values = robots.map(({ scenario }) => scenario.robot.scale?.arms ?? 1);
  if (values.length === 0 || new Set(values).size < values.length)
    throw new InputError(`The arms' scales are [${values.join(', ')}], but must be one or more that differ.`);
  const axes = [{ key: 'robot.scale.arms', values }];
  const neighbours = neighboursOf(axes);
  const cases: ReturnType<typeof wholeBodyCase>[] = [];
  const caseAt = (index: number): (typeof cases)[number] => {
    const from = neighbours[index];
    const seed: RobotSeed | undefined = from === undefined ? undefined : caseAt(from).seed;
    cases[index] ??= wholeBodyCase(robots[index], seed, (activity, share) =>
      onProgress(`Arms × ${values[index]}. ${activity}`, share),
    );
    return cases[index];
  };
  const rows = values.map((value, index) => ({ values: [value], ...caseAt(index).result }));
  const { scenario } = robots[(robots.length - 1) >> 1];
  return {
    summary: summariseSweep(scenario, { using: 'plan', wholeBody: true, axes }, rows),
    rows,
    plans: cases.map(({ plan }) => plan),
    closedForm: robots.flatMap(({ scenario }) => compareArms(scenario, [scenario.robot.armLength])),
  };
}
