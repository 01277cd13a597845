import { createReadStream } from 'node:fs';
import { Command } from 'commander';
import { MOST_LOG_BYTES, readLog } from '../io/log/reader.js';
import { InputError } from '../math/errors.js';
import { review } from '../pipeline/review.js';
import { reviewScene } from '../viz/player/scene.js';
import { reviewReport } from '../viz/reports/review-report.js';
import { type CommonOptions, checkDelivery, deliver, exitWithVerdict, withOutput } from './command.js';
import { checkFile } from './files.js';
import { planDigest } from './log-file.js';
import { readPlan, refusePlanFolder } from './plan-folder.js';
import { embedded, findSurfaces } from './report-player.js';

async function run(options: CommonOptions & { plan: string; log: string }): Promise<void> {
  const { plan: folder, log, out } = options;
  refusePlanFolder(out);
  checkFile(log, MOST_LOG_BYTES);
  checkDelivery(options, []);
  const plan = readPlan(folder);
  const result = await review(plan, readLog(createReadStream(log), log), (header) => {
    if (header.plan !== planDigest(plan.reference))
      throw new InputError(
        `${log} is of a run with another plan than that in ${folder}. Give the --plan that it ran with.`,
      );
  });
  const player = options.report ? embedded(await reviewScene(result, plan, findSurfaces(plan))) : undefined;
  exitWithVerdict(await deliver(options, [], () => reviewReport(result, player)));
}

export const reviewCommand = (): Command =>
  withOutput(
    new Command('review')
      .description('a logged run against its plan: tracking, torques, the estimate, lateness, and why it stopped')
      .requiredOption('--plan <dir>', 'the folder of the plan that ran')
      .requiredOption('--log <file>', 'the .mcap file of `unitree`, or of `control --log`'),
  ).action(run);
