import { BINARIES } from './binaries.js';
import type { Task } from './layout.js';

/** Single precision steps four ropes at once, and double precision two. */
export type Precision = 'single' | 'double';

/** What assembly/index.ts exports. Addresses are in bytes. */
interface Exports {
  memory: WebAssembly.Memory;
  firstFreeAddress(): number;
  configure(
    task: Task,
    links: number,
    isHalf: boolean,
    shapes: number,
    count: number,
    foot: number,
    contacts: number,
  ): void;
  begin(pack: number): void;
  advance(pack: number): number;
  measurePoses(table: number, row: number): void;
}

const PAGE = 65536;

class Kernel {
  readonly exports: Exports;
  readonly base: number;
  doubles!: Float64Array;
  /** The same memory, in the kernel's precision. */
  reals!: Float32Array | Float64Array;
  owner?: Workspace;
  private readonly precision: Precision;

  constructor(precision: Precision) {
    const binary = Uint8Array.from(atob(BINARIES[precision]), (char) => char.charCodeAt(0));
    this.precision = precision;
    this.exports = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports as unknown as Exports;
    this.base = this.exports.firstFreeAddress();
  }

  growTo(bytes: number): void {
    const { memory } = this.exports;
    if (bytes > memory.buffer.byteLength) memory.grow(Math.ceil((bytes - memory.buffer.byteLength) / PAGE));
    this.doubles = new Float64Array(memory.buffer);
    this.reals = this.precision === 'single' ? new Float32Array(memory.buffer) : this.doubles;
  }
}

const kernels: Partial<Record<Precision, Kernel>> = {};

/**
 * One batch's memory. An engine allows only so many WebAssembly memories, so batches take turns in one: the batch
 * that had it is copied out, where the garbage collector can free it.
 */
export class Workspace {
  readonly realBytes: number;
  /** The arguments of the kernel's `configure`. Set them, and reserve all room, before the first `claim`. */
  settings!: Parameters<Exports['configure']>;
  private readonly kernel: Kernel;
  private end: number;
  private keptEnd: number;
  private image?: Float64Array;

  constructor(precision: Precision) {
    kernels[precision] ??= new Kernel(precision);
    this.kernel = kernels[precision];
    this.realBytes = precision === 'single' ? 4 : 8;
    this.end = this.keptEnd = 0;
    this.reserve(this.kernel.base);
  }

  /** The address of so many bytes, which start as zeros. */
  reserve(bytes: number): number {
    const address = this.reserveScratch(bytes);
    this.keptEnd = this.end;
    return address;
  }

  /** The same for bytes that need not last from one call of the kernel to the next. Reserve them last. */
  reserveScratch(bytes: number): number {
    const address = this.end;
    this.end += 64 * Math.ceil(bytes / 64);
    return address;
  }

  /** The kernel, with this memory in it until another workspace claims it. */
  claim(): Kernel {
    if (this.kernel.owner !== this) this.moveIn();
    return this.kernel;
  }

  /** Saves copying a batch that will not be used again. */
  release(): void {
    if (this.kernel.owner === this) this.kernel.owner = undefined;
  }

  private moveIn(): void {
    const { kernel } = this;
    const first = Math.ceil(kernel.base / 8);
    if (kernel.owner) kernel.owner.image = kernel.doubles.slice(first, kernel.owner.keptEnd / 8);
    kernel.growTo(this.end);
    if (this.image) kernel.doubles.set(this.image, first);
    else kernel.doubles.fill(0, first, this.keptEnd / 8);
    this.image = undefined;
    kernel.owner = this;
    kernel.exports.configure(...this.settings);
  }
}
