import { readFileSync, realpathSync, statSync } from 'node:fs';
import { InputError } from '../math/errors.js';

/** The real path of every file that this run has read, so that no output replaces one. */
export const filesRead = new Set<string>();

/** Refuses what cannot be an input, and notes that it is one. */
export function checkFile(path: string, mostBytes: number): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`There is no file ${path}.`);
  if (!stats.isFile()) throw new InputError(`${path} is not a file.`);
  if (stats.size > mostBytes) throw new InputError(`${path} has ${stats.size} bytes; the limit is ${mostBytes}.`);
  filesRead.add(realpathSync(path));
}

export function readBytes(path: string, mostBytes: number): Uint8Array {
  checkFile(path, mostBytes);
  return readFileSync(path);
}

export function readText(path: string, mostBytes: number): string {
  const bytes = readBytes(path, mostBytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${path} is not UTF-8 text. Save it with that encoding.`);
  }
}
