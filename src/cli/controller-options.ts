import type { Command } from 'commander';
import { FLAGS } from '../io/flags.js';
import { checkedOption } from './command.js';

/** Those of every command that runs the controller on someone else's robot. */
export const withControllerOptions = (command: Command): Command =>
  command
    .requiredOption('--plan <dir>', 'the folder of a plan for a robot')
    .addOption(checkedOption('--skips <n>', "jumps to make (default: the plan's)", FLAGS['rehearse --skips']))
    .option('--no-rope', 'jump with empty hands');
