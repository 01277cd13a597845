// Tells the files that an earlier run wrote from the user's own.
import { createHash } from 'node:crypto';
import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Lists a run's files, as `sha256sum` does. */
export const MANIFEST = '.skiprope.sha256';

export const manifestText = (digests: [name: string, digest: string][]): string =>
  digests.map(([name, digest]) => `${digest}  ${name}\n`).join('');

/** The digest of each file that the folder's manifest lists, if it has one. */
export function listedOutput(directory: string): Map<string, string> {
  const path = join(directory, MANIFEST);
  const text = existsSync(path) && statSync(path).isFile() ? readFileSync(path, 'utf8') : '';
  return new Map([...text.matchAll(/^(\w{64}) {2}(.+)$/gm)].map(([, digest, name]) => [name, digest]));
}

/** Each block is valid until the next is read. */
function* blocksOf(path: string): Generator<Buffer> {
  const [file, buffer] = [openSync(path, 'r'), Buffer.allocUnsafe(1 << 20)];
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) yield buffer.subarray(0, size);
  } finally {
    closeSync(file);
  }
}

function digestOf(path: string): string {
  const hash = createHash('sha256');
  for (const block of blocksOf(path)) hash.update(block);
  return hash.digest('hex');
}

function headOf(path: string): string {
  const [block] = blocksOf(path);
  return block?.toString('utf8', 0, 4096) ?? '';
}

/** How each file begins, for folders with no manifest: those of version 0.1.0, and copies that left it behind. */
const BEGINNINGS = new Map(
  Object.entries({
    'summary.json': /^\{\s*"version": ?\d+,\s*"verdict":/,
    'report.html': /· skiprope<\/title>/,
    'trajectory.csv': /^t,contact,z,vz,az,hand_distance,rope_angle,/,
    'rope.csv': /^t,node,x,y,z/,
    'jump.csv': /^t,phase,contact,x,z,vz,az,sole_z,tuck,/,
    'comparison.csv': /^arm_length,verdict,/,
    'sweep.csv': /^.*,verdict,rope_length,/,
    'plan.json': /^\{"format":"skiprope/,
    'motion.json': /^\{"version":1,"fps":/,
    'motion.csv': /^[-\d]/,
    'motion.mcap': /^.MCAP0\r\n.{13}ros2.{4}skiprope/s,
    'motion.npz': /^PK.{20,28}fps\.npy/s,
    'motion.mat': /^MATLAB 5.0 MAT-file, written by skiprope/,
    'scene.xml':
      /^<mujoco model=".*">\n<compiler angle="radian" eulerseq="XYZ" inertiafromgeom="false" balanceinertia="true"\/>\n/,
    'rope.xml': /^<mujoco model="rope">/,
  }),
);

export const isOutputName = (name: string): boolean => name === MANIFEST || BEGINNINGS.has(name);

/** motion.csv looks like anyone's, so it must have the rows and columns that motion.json describes. */
function isDescribedMotion(directory: string): boolean {
  try {
    const { stage, jointNames } = JSON.parse(readFileSync(join(directory, 'motion.json'), 'utf8'));
    const rows = readFileSync(join(directory, 'motion.csv'), 'utf8').trimEnd().split('\n');
    return rows.length === stage.length && rows[0].split(',').length === 7 + jointNames.length;
  } catch {
    return false;
  }
}

/** The files in a folder that an earlier run wrote. With a manifest, one that has been changed since is the user's. */
export function earlierOutput(directory: string): string[] {
  const entries = readdirSync(directory, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isFile()).map(({ name }) => name);
  if (names.includes(MANIFEST)) {
    return [...listedOutput(directory)].flatMap(([name, digest]) =>
      names.includes(name) && digestOf(join(directory, name)) === digest ? [name] : [],
    );
  }
  const alike = names.filter((name) => BEGINNINGS.get(name)?.test(headOf(join(directory, name))));
  if (!alike.includes('summary.json')) return [];
  return alike.filter((name) => name !== 'motion.csv' || isDescribedMotion(directory));
}
