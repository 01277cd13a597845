import { InputError } from '../../math/errors.js';

/** Where a robot's includes and meshes are read from. Paths are joined by "/". */
export interface FileSource {
  /** A file's bytes, or nothing if it is not a file. It may throw rather than read more than `mostBytes`. */
  read(path: string, mostBytes: number): Uint8Array | undefined;
  /** The names in a folder, or none if it is not a folder. */
  list(folder: string): readonly string[];
}

/** What a robot's file needs beside its text. */
export interface RobotFiles {
  /** The file's own path in `source`. */
  path?: string;
  source?: FileSource;
  /** The folder of each ROS package that is not near the file. */
  packages?: Readonly<Record<string, string>>;
  /** Values for a Xacro file's arguments. */
  args?: Readonly<Record<string, string>>;
}

function segmentsOf(path: string): string[] {
  const segments: string[] = [];
  for (const segment of path.split(/[\\/]/)) {
    if (segment === '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return segments;
}

const pathOf = (segments: readonly string[]): string => `${/^\w:$/.test(segments[0]) ? '' : '/'}${segments.join('/')}`;
export const folderOf = (path: string): string => pathOf(segmentsOf(path).slice(0, -1));
export const isRelative = (reference: string): boolean => !/^([\\/]|\w+:)/.test(reference);

/** Files held in memory by their paths, as those of a folder that is dropped on a page. */
export function filesInMemory(files: Readonly<Record<string, Uint8Array | string>>): FileSource {
  const contents = new Map(Object.entries(files).map(([path, content]) => [pathOf(segmentsOf(path)), content]));
  return {
    read(path) {
      const content = contents.get(path);
      return typeof content === 'string' ? new TextEncoder().encode(content) : content;
    },
    list(folder) {
      const start = folder.replace(/\/?$/, '/');
      return [...contents.keys()].flatMap((path) =>
        path.startsWith(start) ? path.slice(start.length).split('/', 1) : [],
      );
    },
  };
}

// How many folders are tried, from the file's own upward: for a package, and for a path that has lost its start.
const REACH = { package: 7, tail: 3 };
const MOST_SEGMENTS = 40;

/** Finds the files that a robot's file refers to. It fetches nothing. */
export class Finder {
  readonly path: string;
  private readonly source: FileSource;
  private readonly packages: Map<string, string>;
  private readonly listings = new Map<string, readonly string[]>();

  constructor({ path = 'robot', source = filesInMemory({}), packages = {} }: RobotFiles) {
    [this.path, this.source, this.packages] = [pathOf(segmentsOf(path)), source, new Map(Object.entries(packages))];
  }

  /** The path as it is really spelt, since files made on Windows and macOS disregard letter case. */
  private spelt(path: string): string | undefined {
    const wanted = segmentsOf(path);
    if (wanted.length === 0) return undefined;
    const [name] = wanted.splice(-1);
    const folder = this.names(pathOf(wanted)).length > 0 ? pathOf(wanted) : this.spelt(pathOf(wanted));
    const names = folder === undefined ? [] : this.names(folder);
    const found = names.includes(name) ? name : names.find((other) => other.toLowerCase() === name.toLowerCase());
    return found && pathOf(segmentsOf(`${folder}/${found}`));
  }

  private names(folder: string): readonly string[] {
    const names = this.listings.get(folder) ?? this.source.list(folder);
    this.listings.set(folder, names);
    return names;
  }

  private candidates(reference: string, from: string): string[] {
    const above = (count: number): string[] =>
      Array.from({ length: count }, (_, up) => folderOf(from) + '/..'.repeat(up));
    const tails = (path: string): string[] =>
      segmentsOf(path).flatMap((_, at, parts) =>
        above(REACH.tail).map((folder) => `${folder}/${parts.slice(at).join('/')}`),
      );
    const path = reference.replace(/^file:\/\/(\/(?=\w:))?/, '');
    const [, name, rest] = /^(?:package|model):\/\/([^/]*)\/(.*)$/.exec(path) ?? [];
    if (name !== undefined) {
      if (this.packages.has(name)) return [`${this.packages.get(name)}/${rest}`];
      // A package's folder is often renamed, as by downloading it.
      const folders = above(REACH.package);
      return [
        ...folders.map((folder) => `${folder}/${name}/${rest}`),
        ...folders.map((folder) => `${folder}/${rest}`),
        ...tails(rest),
      ];
    }
    if (/^\w+:\/\//.test(path)) return [];
    // An absolute path is mostly one on the maker's own machine.
    return isRelative(path) ? above(REACH.tail).map((folder) => `${folder}/${path}`) : [path, ...tails(path)];
  }

  /** The file that a reference means in the file `from`: by a path, `file://` or `package://`. */
  find(reference: string, from = this.path): string | undefined {
    if (reference.split(/[\\/]/).length > MOST_SEGMENTS) return undefined;
    for (const candidate of this.candidates(reference.trim(), from)) {
      const path = this.spelt(candidate);
      if (path) return path;
    }
  }

  bytes(path: string, mostBytes: number): Uint8Array {
    const bytes = this.source.read(path, mostBytes);
    if (!bytes) throw new InputError(`${path} is not a file.`);
    if (bytes.length > mostBytes) throw new InputError(`${path} has ${bytes.length} bytes; the limit is ${mostBytes}.`);
    return bytes;
  }

  /** A file that the robot cannot do without. */
  include(reference: string, from: string, mostBytes: number): { path: string; text: string } {
    const path = this.find(reference, from);
    if (path) return { path, text: new TextDecoder().decode(this.bytes(path, mostBytes)) };
    throw new InputError(`${from} needs ${reference}, which was not found.${packageHint(reference)}`);
  }
}

export function packageHint(reference: string): string {
  const name = /package:\/\/([^/]+)/.exec(reference)?.[1];
  return name ? ` Give its package's folder with --package ${name}=DIR.` : '';
}
