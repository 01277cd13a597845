import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, mkdirSync, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { Worker } from 'node:worker_threads';
import { LOG_VERSION, type LogEvent, type LogHeader, TickRecord } from '../io/log/format.js';
import type { LogSink } from '../io/log/logged-controller.js';
import { InputError } from '../math/errors.js';
import type { Reference } from '../motion/reference.js';
import { LogRing } from './log-ring.js';
import { writeFailure } from './out-folder.js';

/** Of the joints and their motion, to a microradian: a later release that opens the same plan.json gives the same. */
export function planDigest({ robot, segments }: Reference): string {
  const postures = segments.flatMap(({ clips }) =>
    clips.map((clip) => [...clip.postures.values].map((value) => Math.round(1e6 * value))),
  );
  return createHash('sha256')
    .update(JSON.stringify([robot.tree.joints.map(({ name }) => name), postures]))
    .digest('hex');
}

function create(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !(stats.isFile() && stats.size === 0))
    throw new InputError(`${path} exists, and a log never replaces anything. Move it, or give another name.`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    return openSync(path, stats ? 'r+' : 'wx');
  } catch (error) {
    throw writeFailure(path, error);
  }
}

export const NO_LOG: LogSink = { tick() {}, event() {} };

/** A run's log, written by a thread of its own. A disk that fails costs the log, and never the run. */
export class LogFile implements LogSink {
  /** Why the log is not whole, if it is not. */
  failure: unknown;
  private readonly worker: Worker;
  private readonly ring: LogRing;
  private readonly exited: Promise<unknown>;
  private dropped = 0;
  private readonly lastTime = new Float64Array(1);

  static async open(
    path: string,
    reference: Reference,
    run: Omit<LogHeader, 'version' | 'date' | 'plan' | 'jointNames'>,
  ): Promise<LogFile> {
    const jointNames = reference.robot.tree.joints.map(({ name }) => name);
    const header = {
      version: LOG_VERSION,
      date: new Date().toISOString(),
      plan: planDigest(reference),
      jointNames,
      ...run,
    };
    const log = new LogFile(path, create(path), header);
    await once(log.worker, 'message').catch(() => Promise.reject(log.failure));
    return log;
  }

  private constructor(
    readonly path: string,
    private readonly file: number,
    header: LogHeader,
  ) {
    this.ring = LogRing.create(new TickRecord(header.jointNames.length));
    this.worker = new Worker(new URL('./log-worker.js', import.meta.url), {
      workerData: { file, header, memory: this.ring.memory },
    });
    this.worker.on('error', (error) => {
      this.failure = writeFailure(path, error);
      console.error(`warning: The log ends here. ${(this.failure as Error).message}`);
    });
    this.exited = new Promise((resolve) => this.worker.on('exit', resolve));
  }

  tick(record: TickRecord): void {
    if (!this.ring.push(record)) this.dropped++;
    this.lastTime[0] = record.fields.t[0];
  }

  event(event: LogEvent): void {
    this.worker.postMessage(event);
  }

  /** `reason` says why the run ended. */
  async close(reason: string): Promise<void> {
    const [t] = this.lastTime;
    if (this.dropped > 0)
      this.event({ t, kind: 'dropped', text: `The disk was too slow for ${this.dropped} ticks, which the log lacks.` });
    this.event({ t, kind: 'end', text: reason });
    await this.exited;
    closeSync(this.file);
    if (this.failure) throw this.failure;
  }
}
