import { constants } from 'node:os';
import { pipeline } from 'node:stream/promises';
import { Command } from 'commander';
import { Controller, type ControllerOptions } from '../control/controller.js';
import { answerLine, answerLines, headerLine } from '../io/control-protocol.js';
import { LoggedController } from '../io/log/logged-controller.js';
import { withControllerOptions } from './controller-options.js';
import { LogFile, NO_LOG } from './log-file.js';
import { readPlan } from './plan-folder.js';
import { warmUp } from './warm-up.js';

async function run(options: ControllerOptions & { plan: string; log?: string; rope: boolean }): Promise<void> {
  const plan = readPlan(options.plan);
  // This one refuses bad options before a log is made.
  const unlogged = new Controller(plan, options);
  const { skips = plan.motion.skips, rope: hasRope } = options;
  const log =
    options.log === undefined
      ? undefined
      : await LogFile.open(options.log, plan.reference, { command: 'control', skips, hasRope, drivesMotors: true });
  const controller = log ? new LoggedController(plan, options, log) : unlogged;
  warmUp(plan, ['given', 'onboard'], (trial) => {
    const each = log ? new LoggedController(plan, trial, NO_LOG) : new Controller(plan, trial);
    return (state) => answerLine(each, JSON.stringify(state));
  });
  for (const signal of log ? (['SIGINT', 'SIGTERM'] as const) : [])
    process.once(signal, () => log?.close(signal).finally(() => process.exit(128 + constants.signals[signal])));
  async function* converse(input: AsyncIterable<string>): AsyncGenerator<string> {
    yield headerLine(controller);
    yield* answerLines(controller, input);
  }
  await pipeline(process.stdin.setEncoding('utf8'), converse, process.stdout)
    .catch((error) => {
      if (error.code !== 'EPIPE' && error.code !== 'ECONNRESET') throw error;
    })
    .finally(() => log?.close('the end of its input'));
}

export const controlCommand = (): Command =>
  withControllerOptions(new Command('control'))
    .description('the controller: a line of JSON with the state in, and one with the motor commands out')
    .option('--wait', 'stay ready until a line has the command "start"')
    .option('--log <file>', 'write every tick to this new MCAP file, for `review`')
    .action(run);
