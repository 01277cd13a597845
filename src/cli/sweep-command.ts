import { availableParallelism, constants } from 'node:os';
import type { Command } from 'commander';
import { sweepCsv, sweepJointsCsv } from '../io/export/sweep-files.js';
import { resolveScenario } from '../io/scenario/resolve.js';
import { refuseScale } from '../io/scenario/scale-keys.js';
import { caseSettings, caseValues, countCases, readAxis } from '../io/scenario/sweep-axes.js';
import { oneOf, whole } from '../io/schemas.js';
import { InputError } from '../math/errors.js';
import { SWEEP_METHODS, type SweepMethod, summariseSweep } from '../plan/sweep.js';
import { sweepReport } from '../viz/reports/sweep-report.js';
import {
  type CommonOptions,
  checkDelivery,
  checkedOption,
  deliver,
  repeated,
  scenarioCommand,
  titleOf,
} from './command.js';
import { type FormatOptions, formatOption, fpsOption } from './formats.js';
import { KeptCases } from './kept-cases.js';
import { type Loader, type LoadOptions, loaderOf, splitAssignment } from './load.js';
import { fileOf } from './output.js';
import { withRobot } from './robot-options.js';
import { checkAxes } from './sweep-checks.js';
import { runCases } from './sweep-pool.js';

interface Options extends CommonOptions, LoadOptions, FormatOptions {
  keep?: boolean;
  vary: string[];
  using: SweepMethod;
  workers: number;
}

/** From now on a signal sets the exit code, as a shell would report it, and leaves the ending to the caller. */
const interruption = (): Promise<void> =>
  new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.on(signal, () => {
        process.exitCode = 128 + constants.signals[signal];
        resolve();
      });
    }
  });

async function run(source: string, options: Options): Promise<void> {
  const { using, keep } = options;
  if (keep && using !== 'plan') throw new InputError('--keep writes plans, so it needs --using plan.');
  if (options.format && !keep) throw new InputError('--format is for the plans that --keep writes.');
  const axes = options.vary.map((assignment) => readAxis(...splitAssignment('--vary', assignment)));
  const count = countCases(axes);
  const load = loaderOf(source, options, { choosesJump: true });
  const files = axes.find(({ key }) => key === 'robot.urdf')?.values;
  const loads = files?.map(
    (file): Loader =>
      (varied) =>
        load({ ...varied, 'robot.urdf': String(file) }),
  ) ?? [load];
  const bases = loads.map((each) => each({}));
  for (const note of new Set(bases.flatMap(({ notes = [] }) => notes))) console.error(note);
  const [{ settings, robot }] = bases;
  const scenario = resolveScenario(settings);
  const sweep = { using, wholeBody: using === 'plan' && robot !== undefined, axes };
  if (!robot) refuseScale(caseSettings(axes, caseValues(axes, 0)));
  checkAxes(sweep, robot ? loads : []);
  checkDelivery(options, ['sweep.csv', ...(sweep.wholeBody ? ['joints.csv'] : [])]);

  const job = { source, options, using, axes: axes.map(({ key, unit }) => ({ key, unit })), keeps: keep };
  const kept = new KeptCases(options, count);
  const rows = await runCases(job, axes, options.workers, interruption(), keep ? kept : undefined);
  if (rows.length < count) console.error(`Interrupted after ${rows.length} of ${count} cases.`);
  if (rows.length === 0) return;
  const summary = summariseSweep(scenario, sweep, rows);
  const joints = sweep.wholeBody ? [fileOf('joints.csv', sweepJointsCsv(summary, rows))] : [];
  await deliver(options, [fileOf('sweep.csv', sweepCsv(summary, rows)), ...joints], () =>
    sweepReport(summary, rows, titleOf(source)),
  );
  if (keep) kept.clearEarlier();
}

export const sweepCommand = (): Command =>
  withRobot(
    scenarioCommand('sweep', 'vary scenario keys, and find the best design'),
    'with --using plan, each row has the whole-body verdict',
  )
    .requiredOption('--vary <key=values>', 'key=from:to:count or key=a,b,c; repeatable', repeated)
    .addOption(
      checkedOption(
        '--using <method>',
        'model, or plan: the steady cycle, or with a robot file the whole body',
        oneOf(SWEEP_METHODS),
      ).default('model'),
    )
    .addOption(
      checkedOption('--workers <n>', 'threads, at most one a core', whole(1, 256)).default(
        Math.min(8, availableParallelism()),
      ),
    )
    .option('--keep', "with --using plan, write each passing case's plan and exports to a folder of its own")
    .addOption(fpsOption())
    .addOption(formatOption())
    .action(run);
