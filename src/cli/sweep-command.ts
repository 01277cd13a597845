import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { Tinypool } from 'tinypool';
import { resolveScenario } from '../io/scenario.js';
import { oneOf, whole } from '../io/schemas.js';
import { caseValues, countCases, readAxis, type SweepTask, sweepCsv } from '../io/sweep-files.js';
import { SWEEP_METHODS, type SweepAxis, type SweepMethod, type SweepRow, summariseSweep } from '../plan/sweep.js';
import { sweepReport } from '../viz/sweep-report.js';
import {
  type CommonOptions,
  checkDelivery,
  checkedOption,
  deliver,
  repeated,
  scenarioCommand,
  titleOf,
} from './command.js';
import { load, splitAssignment } from './load.js';
import { fileOf } from './output.js';
import { progressLine } from './progress.js';

interface Options extends CommonOptions {
  vary: string[];
  using: SweepMethod;
  workers: number;
}

const CASES_PER_TASK = { model: 25, plan: 1 };

async function runCases(
  shared: Omit<SweepTask, 'cases'>,
  axes: SweepAxis[],
  count: number,
  workers: number,
): Promise<SweepRow[]> {
  const size = CASES_PER_TASK[shared.using];
  const tasks = Math.ceil(count / size);
  const threads = Math.min(workers, tasks);
  const filename = new URL('./sweep-worker.js', import.meta.url).href;
  const pool = new Tinypool({ filename, minThreads: threads, maxThreads: threads });
  const progress = progressLine();
  let done = 0;
  const runTask = async (_: unknown, task: number): Promise<SweepRow[]> => {
    const cases = Array.from({ length: Math.min(size, count - task * size) }, (_, i) =>
      caseValues(axes, task * size + i),
    );
    const rows: SweepRow[] = await pool.run({ ...shared, cases });
    progress.update(`Sweeping ${count} cases`, ++done / tasks);
    return rows;
  };
  try {
    return (await Promise.all(Array.from({ length: tasks }, runTask))).flat();
  } finally {
    progress.finish();
    await pool.destroy();
  }
}

async function run(source: string, options: Options): Promise<void> {
  const settings = load(source, options).settings;
  const scenario = resolveScenario(settings);
  const axes = options.vary.map((assignment) => readAxis(...splitAssignment('--vary', assignment)));
  const count = countCases(axes);
  checkDelivery(options, ['sweep.csv']);
  const { using } = options;
  const rows = await runCases({ settings, using, keys: axes.map(({ key }) => key) }, axes, count, options.workers);
  await deliver(options, [fileOf('sweep.csv', sweepCsv(axes, using, rows))], () =>
    sweepReport(summariseSweep(scenario, using, axes, rows), rows, titleOf(source)),
  );
}

export const sweepCommand = (): Command =>
  scenarioCommand('sweep', 'vary scenario keys, and find the best design')
    .requiredOption('--vary <key=values>', 'key=from:to:count or key=a,b,c; repeatable', repeated)
    .addOption(
      checkedOption('--using <method>', 'model, or plan for its steady cycle', oneOf(SWEEP_METHODS)).default('model'),
    )
    .addOption(checkedOption('--workers <n>', 'threads', whole(1, 256)).default(Math.min(8, availableParallelism())))
    .action(run);
