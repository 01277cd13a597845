import type { Command } from 'commander';
import { caseSettings, readRange } from '../io/scenario/sweep-axes.js';
import { planRobot, type RobotPlan } from '../pipeline/plan-robot.js';
import { findLeast } from '../pipeline/size.js';
import { caseResultOf } from '../plan/body/sweep-case.js';
import { skipsOf } from '../plan/suggest.js';
import type { CaseResult } from '../plan/sweep.js';
import { planScene } from '../viz/player/scene.js';
import { robotReport } from '../viz/reports/robot-report.js';
import { sizeReport } from '../viz/reports/size-report.js';
import { deliver, exitWithVerdict, scenarioCommand, titleOf } from './command.js';
import { loaderOf, robotScenarioOf, splitAssignment } from './load.js';
import { checkPlanFiles, type PlanFileOptions, planFiles, withPlanFiles } from './plan-files.js';
import { progressLine } from './progress.js';
import { embedded } from './report-player.js';
import { type RobotOptions, withRobot } from './robot-options.js';
import { checkAxes } from './sweep-checks.js';
import { withWorkers } from './sweep-pool.js';

interface Options extends PlanFileOptions, RobotOptions {
  least: string;
}

// Most rounds have no more values than this.
const THREADS = 2;

async function run(source: string, options: Options): Promise<void> {
  const axis = readRange(...splitAssignment('--least', options.least, '"robot.limits.*_knee_joint.effort=10:139"'));
  const {
    key,
    unit,
    values: [from, to],
  } = axis;
  const { rehearse, fps } = options;
  const load = loaderOf(source, options, { choosesJump: true });
  const base = load({});
  for (const note of base.notes ?? []) console.error(note);
  const { scenario } = robotScenarioOf(base);
  const skips = skipsOf(scenario, options.skips);
  checkAxes({ using: 'plan', wholeBody: true, axes: [axis] }, [load]);
  checkPlanFiles(options, scenario, true);

  const progress = progressLine();
  let plan: RobotPlan | undefined;
  const confirm = async (value: number): Promise<CaseResult> => {
    const onProgress = (activity: string, share: number): void =>
      progress.update(`Confirming ${value}. ${activity}`, share);
    const tried = await planRobot(robotScenarioOf(load(caseSettings([axis], [value]))), {
      skips,
      rehearse,
      suggest: false,
      onProgress,
    });
    // Each that passes is lower than the one before.
    if (tried.summary.verdict === 'ok') plan = tried;
    return caseResultOf(tried);
  };
  const job = { source, options, using: 'plan' as const, axes: [{ key, unit }], skips };
  const sizing = await withWorkers(THREADS, (runTask) => {
    const probe = (values: number[]): Promise<CaseResult[]> => {
      if (values.length > 0) progress.update(`Planning with ${key} at ${values.join(', ')}`, 0);
      return Promise.all(values.map(async (value) => (await runTask({ job, cases: [[value]] })).rows[0]));
    };
    return findLeast(from, to, probe, confirm);
  });
  progress.finish();

  const found = sizing.least === undefined ? undefined : plan;
  const name = titleOf(source);
  const player = found && options.report ? embedded(await planScene(found, base.file?.surfaces)) : undefined;
  exitWithVerdict(
    await deliver(options, found ? planFiles(found, options) : [], () =>
      sizeReport(sizing, axis, name, found ? robotReport(found, name, fps, player) : scenario),
    ),
  );
}

export const sizeCommand = (): Command =>
  withPlanFiles(
    withRobot(
      scenarioCommand(
        'size',
        "the least value of a key with which a robot skips: a motor's torque or speed, or a length",
      ),
      'the robot to size',
    ),
  )
    .requiredOption('--least <key=from:to>', 'the key and the range to look in, such as robot.scale.arms=0.6:1')
    .action(run);
