#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { InputError } from '../math/errors.js';
import { compareCommand } from './compare-command.js';
import { controlCommand } from './control-command.js';
import { jumpCommand } from './jump-command.js';
import { modelCommand } from './model-command.js';
import { planCommand } from './plan-command.js';
import { rehearseCommand } from './rehearse-command.js';
import { reviewCommand } from './review-command.js';
import { simulateCommand } from './simulate-command.js';
import { sizeCommand } from './size-command.js';
import { sweepCommand } from './sweep-command.js';
import { unitreeCommand } from './unitree-command.js';

const BAD_INPUT = 2;
// Apart from 1, which says that a motion does not work.
const INTERNAL_ERROR = 3;

const { version, description } = createRequire(import.meta.url)('skiprope/package.json');
const program = new Command('skiprope').description(description).version(version).exitOverride();
for (const command of [
  modelCommand(),
  compareCommand(),
  jumpCommand(),
  simulateCommand(),
  planCommand(),
  controlCommand(),
  rehearseCommand(),
  unitreeCommand(),
  reviewCommand(),
  sweepCommand(),
  sizeCommand(),
])
  program.addCommand(command.exitOverride());

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // A reader that has left, as `head` does, changes nothing about the verdict.
    if (error.code === 'EPIPE' || error.code === 'ECONNRESET' || stream === process.stderr) return;
    console.error(`error: Cannot write to standard output: ${error.message}`);
    process.exit(BAD_INPUT);
  });
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else if (error instanceof InputError || (error instanceof Error && 'syscall' in error)) {
    console.error(`error: ${error.message}`);
    process.exitCode = BAD_INPUT;
  } else {
    console.error(error);
    process.exitCode = INTERNAL_ERROR;
  }
}
