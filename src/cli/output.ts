import { createHash, type Hash } from 'node:crypto';
import { closeSync, createReadStream, createWriteStream, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { MANIFEST, manifestText } from './earlier-output.js';
import { openNameless, replaceOutput, writeFailure } from './out-folder.js';

/** A piece to append to the file of that name. */
export type Chunk = [name: string, content: string | Uint8Array];

export type Chunks = Iterable<Chunk> | AsyncIterable<Chunk>;

export function* fileOf(name: string, contents: Iterable<Chunk[1]>): Generator<Chunk> {
  for (const content of contents) yield [name, content];
}

/**
 * Writes all the files or none. Making a chunk can block for minutes, and a signal's handler would wait as long. So
 * chunks gather in nameless files, which need no handler to clear them, and are copied into the folder at the end.
 */
export async function writeOutput(directory: string, files: readonly Chunks[]): Promise<string[]> {
  const drafts = new Map<string, { fd: number; hash: Hash }>();
  const writing = async (name: string, write: () => unknown): Promise<void> => {
    try {
      await write();
    } catch (error) {
      throw writeFailure(join(directory, name), error);
    }
  };
  try {
    for (const chunks of files) {
      for await (const [name, content] of chunks) {
        const draft = drafts.get(name) ?? { fd: openNameless(directory), hash: createHash('sha256') };
        drafts.set(name, draft);
        const bytes = typeof content === 'string' ? Buffer.from(content) : content;
        draft.hash.update(bytes);
        await writing(name, () => writeFileSync(draft.fd, bytes));
      }
    }
    const names = [...drafts.keys()];
    const manifest = manifestText([...drafts].map(([name, { hash }]) => [name, hash.digest('hex')]));
    await replaceOutput(directory, names, async (scratch) => {
      for (const [name, { fd }] of drafts) {
        // The stream closes it, which frees its space for the next.
        drafts.delete(name);
        const draft = createReadStream('', { fd, start: 0, highWaterMark: 1 << 20 });
        await writing(name, () => pipeline(draft, createWriteStream(join(scratch, name))));
      }
      await writing(MANIFEST, () => writeFileSync(join(scratch, MANIFEST), manifest));
    });
    return names;
  } finally {
    for (const { fd } of drafts.values()) closeSync(fd);
  }
}
