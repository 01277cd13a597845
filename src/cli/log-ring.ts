import type { TickRecord } from '../io/log/format.js';

// Eight seconds of ticks: a disk may stall for that long before any is lost.
const CAPACITY = 4096;
const [WRITTEN, READ] = [0, 1];
const COUNTERS = 8;

/** Ticks on their way from the controller's thread to the log's, in memory that both share. Neither ever waits. */
export class LogRing {
  private readonly counters: Int32Array;
  private readonly slots: Float64Array[];

  static create({ numbers }: TickRecord): LogRing {
    return new LogRing(new SharedArrayBuffer(COUNTERS + CAPACITY * numbers.byteLength));
  }

  constructor(readonly memory: SharedArrayBuffer) {
    const bytes = (memory.byteLength - COUNTERS) / CAPACITY;
    this.counters = new Int32Array(memory, 0, 2);
    this.slots = Array.from({ length: CAPACITY }, (_, i) => new Float64Array(memory, COUNTERS + i * bytes, bytes / 8));
  }

  /** False if it is full. */
  push({ numbers }: TickRecord): boolean {
    const written = Atomics.load(this.counters, WRITTEN);
    if (((written - Atomics.load(this.counters, READ)) | 0) === CAPACITY) return false;
    this.slots[written & (CAPACITY - 1)].set(numbers);
    Atomics.add(this.counters, WRITTEN, 1);
    return true;
  }

  /** False if it is empty. */
  shift({ numbers }: TickRecord): boolean {
    const read = Atomics.load(this.counters, READ);
    if (read === Atomics.load(this.counters, WRITTEN)) return false;
    numbers.set(this.slots[read & (CAPACITY - 1)]);
    Atomics.add(this.counters, READ, 1);
    return true;
  }
}
