import { execFile, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

export function secondsOf(job: () => unknown): number {
  const start = performance.now();
  job();
  return (performance.now() - start) / 1000;
}

/** The median of several runs, after one to warm up. */
export function typicalSeconds(job: () => unknown, runs = 5): number {
  job();
  return median(Array.from({ length: runs }, () => secondsOf(job)));
}

export function show(label: string, value: number, unit: string, target?: { atLeast?: number; atMost?: number }): void {
  const { atLeast = -Infinity, atMost = Infinity } = target ?? {};
  const bound = target?.atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
  const outcome = target ? `  (${bound}: ${value >= atLeast && value <= atMost ? 'met' : 'MISSED'})` : '';
  console.log(`  ${label.padEnd(62)}${String(Number(value.toPrecision(3))).padStart(8)} ${unit}${outcome}`);
}

const REPORT_MEMORY = `data:text/javascript,process.on('exit', () => console.error('maxRSS', process.resourceUsage().maxRSS))`;

interface Run {
  seconds: number;
  summary: ReturnType<typeof JSON.parse>;
  megabytes: number;
}

/** Runs the built command in a process of its own, start-up included. `read` sees its files before they are removed. */
export function withOutput<Result>(words: string[], read: (folder: string, run: Run) => Result): Result {
  const out = mkdtempSync(join(tmpdir(), 'skiprope-bench-'));
  const start = performance.now();
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--import', REPORT_MEMORY, 'dist/cli.js', ...words, '--out', out],
    {
      encoding: 'utf8',
    },
  );
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0 && status !== 1) throw new Error(stderr);
  const summary = JSON.parse(readFileSync(join(out, 'summary.json'), 'utf8'));
  const result = read(out, { seconds, summary, megabytes: Number(stderr.trim().split(' ').at(-1)) / 1024 });
  rmSync(out, { recursive: true });
  return result;
}

export const runCommand = (...words: string[]): Run => withOutput(words, (_, run) => run);

/** A benchmark that needs a maker's file, and says so if that is not there. */
export const withRobot = (file: string, job: () => Promise<void>) => async (): Promise<void> =>
  existsSync(file) ? job() : console.log(`  Skipped: there is no ${file}. Set SKIPROPE_ROBOTS.`);

/** Lends an empty folder to a job. */
export async function inScratch<Result>(job: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'skiprope-bench-'));
  return job(folder).finally(() => rmSync(folder, { recursive: true }));
}

/** Runs a job for each item, as many at once as there are cores. */
export async function onAllCores<Item, Result>(items: Item[], job: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  const waiting = items.entries();
  const work = async (): Promise<void> => {
    for (const [index, item] of waiting) results[index] = await job(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return results;
}

export const planInto = (folder: string, ...words: string[]): Promise<Run['summary']> =>
  runInto(folder, 'plan', ...words);

/** Runs the command in a process of its own, beside any others, and gives the summary, whatever its verdict. */
export async function runInto(folder: string, ...words: string[]): Promise<Run['summary']> {
  await promisify(execFile)(process.execPath, ['dist/cli.js', ...words, '--out', folder]).catch((error) => {
    if (error.code !== 1) throw error;
  });
  return JSON.parse(readFileSync(join(folder, 'summary.json'), 'utf8'));
}
