import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../math/errors.js';
import { filesRead } from './files.js';

/** A piece to append to the file of that name. */
export type Chunk = [name: string, content: string | Uint8Array];

export type Chunks = Iterable<Chunk> | AsyncIterable<Chunk>;

export function* fileOf(name: string, contents: Iterable<Chunk[1]>): Generator<Chunk> {
  for (const content of contents) yield [name, content];
}

const EXIT_CODES = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 };

/** Refuses a folder that these files cannot go into. Call it before long work too. */
export function checkOutput(directory: string, names: readonly string[]): void {
  if (existsSync(directory) && !statSync(directory).isDirectory()) {
    throw new InputError(`--out is ${directory}, which is a file. Give a folder.`);
  }
  for (const path of names.map((name) => join(directory, name)).filter(existsSync)) {
    if (statSync(path).isDirectory()) throw new InputError(`${path} is a folder, and is in the way of the output.`);
    if (filesRead.has(realpathSync(path))) {
      throw new InputError(`${path} is an input of this run, and would be overwritten. Give another --out.`);
    }
  }
}

/**
 * Writes all the files or none: they are made in a scratch folder, in order, and moved into place at the end.
 * An error or Ctrl-C before then leaves earlier output as it was.
 */
export async function writeOutput(directory: string, files: readonly Chunks[]): Promise<string[]> {
  checkOutput(directory, []);
  const handles = new Map<string, FileHandle>();
  const isNew = mkdirSync(directory, { recursive: true }) !== undefined;
  const scratch = mkdtempSync(join(directory, '.partial-'));
  const cleanUp = (): void => {
    rmSync(scratch, { recursive: true, force: true });
    if (isNew && readdirSync(directory).length === 0) rmdirSync(directory);
  };
  const stop = (signal: keyof typeof EXIT_CODES): void => {
    cleanUp();
    process.exit(EXIT_CODES[signal]);
  };
  for (const signal of Object.keys(EXIT_CODES)) process.on(signal, stop);
  try {
    try {
      for (const chunks of files) {
        for await (const [name, content] of chunks) {
          if (!handles.has(name)) handles.set(name, await open(join(scratch, name), 'a'));
          await handles.get(name)?.appendFile(content);
        }
      }
    } finally {
      await Promise.all([...handles.values()].map((handle) => handle.close()));
    }
    const names = [...handles.keys()];
    checkOutput(directory, names);
    for (const name of names) renameSync(join(scratch, name), join(directory, name));
    return names;
  } finally {
    cleanUp();
    for (const signal of Object.keys(EXIT_CODES)) process.off(signal, stop);
  }
}
