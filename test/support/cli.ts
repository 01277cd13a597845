import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const CLI = resolve('dist/cli.js');

const folders = [];

export function removeWorkspaces() {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
}

/** An empty folder to run the built command in. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), 'skiprope-'));
  folders.push(folder);
  return workspaceAt(folder);
}

export function workspaceAt(folder) {
  const path = (...names) => join(folder, ...names);
  const text = (name) => readFileSync(path(name), 'utf8');
  return {
    path,
    text,
    write: (name, content) => writeFileSync(path(name), content),
    json: (name) => JSON.parse(text(name)),
    csv: (name) => parseCsv(text(name)),
    run: (...words) => spawnSync(process.execPath, [CLI, ...words], { cwd: folder, encoding: 'utf8' }),
  };
}

export function parseCsv(text) {
  const [names, ...rows] = text
    .trim()
    .split('\n')
    .map((line) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/));
  const value = (cell) => (cell === '' || Number.isNaN(Number(cell)) ? cell : Number(cell));
  return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, value(row[i])])));
}

export const set = (changes) => Object.entries(changes).flatMap(([key, value]) => ['--set', `${key}=${value}`]);

/** Runs a module that can import the built package. Vitest's transform would distort what it measures. */
export function runModule(source, flags = []) {
  return spawnSync(process.execPath, [...flags, '--input-type=module', '-e', source], { encoding: 'utf8' });
}

/** Heap bytes per call of `body`, once it is compiled. `setup` is code that runs first, with the library as `lib`. */
export function bytesPerCall(setup, body, calls = 100_000) {
  const { stdout, stderr } = runModule(
    `import { getHeapSpaceStatistics } from 'node:v8';
    import * as lib from 'skiprope';
    ${setup}
    const run = () => { for (let i = 0; i < ${calls}; i++) { ${body} } };
    // New objects alone: the rest of the heap also grows with compiled code, and shrinks as it is swept.
    const used = () => getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space').space_used_size;
    const measure = () => { gc(); const before = used(); run(); return used() - before; };
    console.log(Math.min(...Array.from({ length: 6 }, measure)) / ${calls});`,
    ['--expose-gc', '--min-semi-space-size=256', '--max-semi-space-size=256', '--no-concurrent-recompilation'],
  );
  if (stderr) throw new Error(stderr);
  return Number(stdout);
}
