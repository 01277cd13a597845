// A robot's files, dropped or chosen, on their way to the shelf.
import { InputError } from 'skiprope';
import { shelve } from './shelf.ts';

export type Chosen = [path: string, file: File][];

const DESCRIPTION = /\.(urdf|xacro|xml|mjcf)$/i;
const USED = /\.(urdf|xacro|xml|mjcf|stl|obj|dae|ya?ml)$/i;
const MOST_BYTES = 500_000_000;

export const isDescription = (path: string): boolean => DESCRIPTION.test(path) && !/(^|\/)package\.xml$/.test(path);

export async function filesUnder(entry: FileSystemEntry): Promise<Chosen> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Chosen = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    for (const inner of batch) if (!inner.name.startsWith('.')) found.push(...(await filesUnder(inner)));
  }
}

/** Keeps the files that a robot can use, and gives a tag that depends on their content alone. */
export async function shelveRobot(chosen: Chosen): Promise<string> {
  const used = chosen.filter(([path]) => USED.test(path)).sort(([a], [b]) => (a < b ? -1 : 1));
  const size = used.reduce((sum, [, file]) => sum + file.size, 0);
  if (size > MOST_BYTES)
    throw new InputError(`These files have ${size} bytes; the limit is ${MOST_BYTES}. Choose one robot's folder.`);
  const hash = async (bytes: BufferSource): Promise<string> =>
    new DataView(await crypto.subtle.digest('SHA-256', bytes)).getBigUint64(0).toString(36);
  const files: Record<string, Uint8Array<ArrayBuffer>> = {};
  let listing = '';
  for (const [path, file] of used) {
    files[path] = new Uint8Array(await file.arrayBuffer());
    listing += `${path} ${await hash(files[path])}\n`;
  }
  const tag = await hash(new TextEncoder().encode(listing));
  await shelve('robot', tag, files);
  await shelve('descriptions', tag, Object.keys(files).filter(isDescription));
  return tag;
}
