import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { workspaceAt } from './cli.js';
import { MEASURABLE } from './whole-body.js';

/** For tests that take half a minute each, which CI cannot spare. */
export const RUNS_SLOW = !process.env.CI;

export const G1_RATE = 500;
export const ALL_FORMATS = ['--format', 'mcap,npz,mat,mjcf'];

const WORDS = {
  g1: ['--skips', '24', '--rate', `${G1_RATE}`, '--no-suggest', '--no-rehearse'],
  hopper: [...MEASURABLE, ...ALL_FORMATS],
};

const CACHE = resolve('.cache/plans');
const sleep = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

/** A folder for this build and these words. Those of other builds are removed. */
function currentFolder() {
  const hash = createHash('sha256').update(JSON.stringify(WORDS));
  for (const name of readdirSync('dist')) if (name.endsWith('.js')) hash.update(readFileSync(join('dist', name)));
  const key = hash.digest('hex');
  mkdirSync(join(CACHE, key), { recursive: true });
  for (const other of readdirSync(CACHE))
    if (other !== key) rmSync(join(CACHE, other), { recursive: true, force: true });
  return join(CACHE, key);
}

/**
 * The output folder of a plan that several test files read, with the command's `status`, `stdout` and `stderr`.
 * The first to ask makes it, and others wait. Write nothing into it.
 */
export function sharedPlan(preset: keyof typeof WORDS) {
  const cache = workspaceAt(currentFolder());
  const record = `${preset}.json`;
  // Named after this run of the tests, so that one which was interrupted blocks no other.
  const lock = cache.path(`${preset}-${process.ppid}.lock`);
  // Only the call that makes the folder returns its path.
  while (!mkdirSync(lock, { recursive: true })) sleep(50);
  try {
    if (!existsSync(cache.path(record))) {
      const { status, stdout, stderr } = cache.run('plan', preset, ...WORDS[preset], '--out', preset);
      if (status !== 0 && status !== 1) throw new Error(`The plan for ${preset} was not made. ${stderr}`);
      cache.write(record, JSON.stringify({ status, stdout, stderr }));
    }
    return { ...workspaceAt(cache.path(preset)), ...cache.json(record) };
  } finally {
    rmSync(lock, { recursive: true });
  }
}
