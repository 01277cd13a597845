import type { Command } from 'commander';
import { rowCount } from '../io/csv.js';
import { resolveScenario } from '../io/scenario.js';
import { whole } from '../io/scenario-keys.js';
import { CHECK_LINKS } from '../plan/check.js';
import { planSkipping, replay, SKIPS } from '../plan/plan.js';
import { planReport } from '../viz/plan-report.js';
import {
  type CommonOptions,
  checkedOption,
  deliver,
  exitWithVerdict,
  loadSettings,
  rateOption,
  scenarioCommand,
  titleOf,
} from './command.js';
import { frameFiles } from './frame-files.js';
import { checkOutput } from './output.js';
import { progressLine } from './progress.js';

interface Options extends CommonOptions {
  skips: number;
  rate: number;
  suggest: boolean;
}

async function run(source: string, options: Options): Promise<void> {
  const scenario = resolveScenario(loadSettings(source, options));
  const { skips, rate, suggest } = options;
  rowCount({ duration: skips * scenario.jump.period, rate });
  checkOutput(options.out, ['summary.json']);
  const progress = progressLine();
  const plan = planSkipping(scenario, { skips, suggest, onProgress: progress.update });
  progress.finish();
  const files = frameFiles(
    (times) => replay(plan).frames(times),
    { duration: plan.motion.duration, rate },
    CHECK_LINKS,
  );
  exitWithVerdict(await deliver(options, [files], () => planReport(plan, titleOf(source))));
}

export const planCommand = (): Command =>
  scenarioCommand('plan', 'hand motion, jump timing and rope length that work, from standing start to stop')
    .addOption(
      checkedOption('--skips <n>', 'jumps between the start and the stop', whole(1, SKIPS.most)).default(SKIPS.usual),
    )
    .option('--no-suggest', 'when the plan fails, do not look for a nearby jump that works')
    .addOption(rateOption())
    .action(run);
