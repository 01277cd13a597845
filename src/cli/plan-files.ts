import type { Command } from 'commander';
import { FLAGS } from '../io/flags.js';
import { planJson } from '../io/plan/file.js';
import { rowCount } from '../math/sampling.js';
import type { Scenario } from '../model/scenario.js';
import { frameTimes, startRecording } from '../plan/body/record.js';
import { partsOf } from '../plan/gait/parts.js';
import type { Plan } from '../plan/result.js';
import { SKIPS, skipsOf } from '../plan/suggest.js';
import { CHECK_LINKS } from '../plan/tuning.js';
import { type CommonOptions, checkDelivery, checkedOption, rateOption } from './command.js';
import { type FormatOptions, formatOption, fpsOption, motionFiles, motionNames } from './formats.js';
import { frameFiles } from './frame-files.js';
import { type Chunks, fileOf } from './output.js';
import { PLAN_FILE } from './plan-folder.js';

export interface PlanFileOptions extends CommonOptions, FormatOptions {
  skips?: number;
  rate: number;
  rehearse: boolean;
}

/** Adds the options of every command that writes a plan. */
export const withPlanFiles = (command: Command): Command =>
  command
    .addOption(
      checkedOption(
        '--skips <n>',
        `jumps between the start and the stop (default: ${SKIPS.usual}, or ${SKIPS.inGait} in another gait)`,
        FLAGS['plan --skips'],
      ),
    )
    .option('--no-rehearse', 'with a robot, do not rehearse the plan in MuJoCo before calling it ok')
    .addOption(fpsOption())
    .addOption(formatOption())
    .addOption(rateOption());

/** Refuses now what could not be written after the search. */
export function checkPlanFiles(options: PlanFileOptions, scenario: Scenario, hasRobot: boolean): void {
  const { rate, fps, format } = options;
  const parts = partsOf(scenario, skipsOf(scenario, options.skips));
  const duration = parts.reduce((sum, { skips, jump }) => sum + skips * jump.period, 0);
  rowCount({ duration, rate });
  if (hasRobot || format) frameTimes({ duration, rate: fps });
  checkDelivery(options, ['trajectory.csv', 'rope.csv', ...motionNames(hasRobot, format), PLAN_FILE]);
}

export function planFiles(plan: Plan, { rate, fps, format }: FormatOptions & { rate: number }): Chunks[] {
  const recorder = ('robot' in plan || format) && startRecording(plan, fps);
  return [
    frameFiles(recorder ? recorder.replay : plan.replay, { duration: plan.motion.duration, rate }, CHECK_LINKS),
    // These are written second, when the replay has filled the recording.
    recorder ? motionFiles(recorder.recording, format) : [],
    fileOf(PLAN_FILE, [planJson(plan)]),
  ];
}
