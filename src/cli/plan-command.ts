import type { Command } from 'commander';
import { resolveScenario } from '../io/scenario/resolve.js';
import { readSettings } from '../io/scenario/settings.js';
import { planRobot } from '../pipeline/plan-robot.js';
import { describeLimbs } from '../plan/body/plan.js';
import { planSkipping } from '../plan/plan.js';
import type { Remedy } from '../plan/result.js';
import type { RobotScenario } from '../robot/model.js';
import { planScene } from '../viz/player/scene.js';
import { planReport } from '../viz/reports/plan-report.js';
import { robotReport } from '../viz/reports/robot-report.js';
import { deliver, exitWithVerdict, scenarioCommand, titleOf } from './command.js';
import { warnOfMisfit } from './formats.js';
import { loaderOf, robotScenarioOf } from './load.js';
import { checkPlanFiles, type PlanFileOptions, planFiles, withPlanFiles } from './plan-files.js';
import { progressLine } from './progress.js';
import { embedded } from './report-player.js';
import { type RobotOptions, withRobot } from './robot-options.js';

interface Options extends PlanFileOptions, RobotOptions {
  suggest: boolean;
}

async function run(source: string, options: Options): Promise<void> {
  const load = loaderOf(source, options, { choosesJump: true });
  const { settings, robot, file, notes = [] } = load({});
  for (const note of notes) console.error(note);
  const scenario = resolveScenario(settings);
  const { skips, suggest, rehearse, fps } = options;
  checkPlanFiles(options, scenario, robot !== undefined);
  for (const [limb, { link, joints }] of Object.entries(robot ? describeLimbs(robot) : {}))
    console.error(`${limb}: ${link}, moved by ${joints.join(', ')}`);
  for (const assumption of robot?.assumptions ?? []) if (!notes.includes(assumption)) console.error(assumption);
  if (robot) warnOfMisfit(robot, fps);

  const progress = progressLine();
  const planning = { skips, suggest, onProgress: progress.update };
  const refit = (set: Remedy['set']): RobotScenario => robotScenarioOf(load(readSettings(set)));
  const wholeBody = robot && (await planRobot({ robot, scenario }, { ...planning, rehearse, refit }));
  const plan = wholeBody ?? planSkipping(scenario, planning);
  progress.finish();

  const name = titleOf(source);
  const player = wholeBody && options.report ? embedded(await planScene(wholeBody, file?.surfaces)) : undefined;
  exitWithVerdict(
    await deliver(options, planFiles(plan, options), () =>
      wholeBody ? robotReport(wholeBody, name, fps, player) : planReport(plan, name),
    ),
  );
}

export const planCommand = (): Command =>
  withPlanFiles(
    withRobot(
      scenarioCommand('plan', 'hand motion, jump timing and rope length that work, from standing start to stop'),
      'plans every joint, and writes motion.csv and motion.json',
    ),
  )
    .option('--no-suggest', 'when the plan fails, do not look for a change that works')
    .action(run);
