import { spawnSync } from 'node:child_process';

export const PYTHON = process.env.PYTHON ?? 'python3';

/** Whether to skip what needs these modules, with a warning if so. CI never skips. */
export function lacksPython(what, modules) {
  const lacks = !process.env.CI && spawnSync(PYTHON, ['-c', `import ${modules}`]).status !== 0;
  if (lacks) console.warn(`Skipping ${what}: set PYTHON to a Python that has ${modules}.`);
  return lacks;
}
