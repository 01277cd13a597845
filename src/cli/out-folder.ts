// The folder that --out names: what may go into it, and how one run's files take the place of another's.
import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { constants } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../math/errors.js';
import { earlierOutput, MANIFEST } from './earlier-output.js';
import { filesRead } from './files.js';

const SCRATCH = { prefix: `.partial-${process.pid}-`, pattern: /^\.partial-(\d+)-[a-z\d]{6}$/i };
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
// A file with one of these names, left beside a run's, could be taken for a part of its result.
const OUTPUT_NAMES = [
  'summary.json',
  'report.html',
  'plan.json',
  'scene.xml',
  'rope.xml',
  'light-rope.xml',
  ...['trajectory', 'rope', 'jump', 'comparison', 'sweep', 'joints'].map((name) => `${name}.csv`),
  ...['csv', 'json', 'mcap', 'npz', 'mat'].map((format) => `motion.${format}`),
];

/** The system's error names no file, or one that the user never asked for. */
export function writeFailure(path: string, error: unknown): unknown {
  const [code, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  return code ? new InputError(`Cannot write ${path}: ${reason} (${code}).`) : error;
}

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

/** An open file on the folder's disk. It has no name, so the system frees it however the process ends. */
export function openNameless(directory: string): number {
  const path = join(nearestExisting(resolve(directory)), SCRATCH.prefix + randomUUID());
  try {
    const file = openSync(path, 'wx+');
    rmSync(path);
    return file;
  } catch (error) {
    throw writeFailure(`to ${directory}`, error);
  }
}

/**
 * Refuses a folder that these files cannot go into, and gives the earlier run's files, which they would displace.
 * Call it before long work too.
 */
export function checkOutput(directory: string, names: readonly string[]): string[] {
  const exists = existsSync(directory);
  if (exists && !statSync(directory).isDirectory()) {
    throw new InputError(`--out is ${directory}, which is a file. Give a folder.`);
  }
  closeSync(openNameless(directory));
  if (!exists) return [];
  const earlier = earlierOutput(directory);
  for (const name of new Set([...names, ...earlier])) {
    const path = join(directory, name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) continue;
    if (stats.isDirectory()) throw new InputError(`${path} is a folder, and is in the way of the output.`);
    if (stats.isFile() && filesRead.has(realpathSync(path))) {
      const fate = names.includes(name) ? 'overwritten' : "removed with the earlier run's files";
      throw new InputError(`${path} is an input of this run, and would be ${fate}. Give another --out.`);
    }
    if (earlier.includes(name)) continue;
    throw new InputError(
      existsSync(join(directory, MANIFEST))
        ? `${path} would be overwritten, but no earlier run wrote it as it is now. Move it, or give another --out.`
        : `${path} would be overwritten, but with no ${MANIFEST} in the folder, all its files count as yours. Move or remove any old results, or give another --out.`,
    );
  }
  return earlier;
}

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes the scratch folders of runs that were killed. */
function clearAbandoned(directory: string): void {
  for (const entry of readdirSync(directory, { withFileTypes: true })) {
    const [, pid] = SCRATCH.pattern.exec(entry.name) ?? [];
    if (pid && entry.isDirectory() && !isRunning(Number(pid)))
      rmSync(join(directory, entry.name), { recursive: true, force: true });
  }
}

/**
 * Puts these files in place of the earlier run's, all or none. `fill` makes them and their manifest in a scratch
 * folder, and must not block, since signals wait for it.
 */
export async function replaceOutput(
  directory: string,
  names: readonly string[],
  fill: (scratch: string) => Promise<void>,
): Promise<void> {
  const earlier = checkOutput(directory, names);
  const existing = nearestExisting(resolve(directory));
  let scratch: string | undefined;
  const cleanUp = (): void => {
    if (scratch) rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    let made = nearestExisting(resolve(directory));
    for (; made !== existing && readdirSync(made).length === 0; made = dirname(made)) rmdirSync(made);
  };
  const stop = (signal: (typeof SIGNALS)[number]): void => {
    cleanUp();
    process.exit(128 + constants.signals[signal]);
  };
  // A command that listens for a signal decides what it means.
  const signals = SIGNALS.filter((signal) => process.listenerCount(signal) === 0);
  for (const signal of signals) process.on(signal, stop);
  try {
    mkdirSync(directory, { recursive: true });
    clearAbandoned(directory);
    scratch = mkdtempSync(join(directory, SCRATCH.prefix));
    await fill(scratch);
    // In this order, a kill at any point leaves no files of two runs together, and none that the manifest lacks.
    for (const name of earlier) rmSync(join(directory, name), { force: true });
    for (const name of [MANIFEST, ...names]) renameSync(join(scratch, name), join(directory, name));
  } finally {
    cleanUp();
    for (const signal of signals) process.off(signal, stop);
  }
  for (const name of readdirSync(directory))
    if (OUTPUT_NAMES.includes(name) && !names.includes(name))
      console.error(`warning: ${join(directory, name)} is not from this run. It is kept, as a file of your own.`);
}
