// The thread that writes a run's log, so that no tick waits for a disk.
import { writeSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { type LogEvent, type LogHeader, TickRecord } from '../io/log/format.js';
import { LogWriter, provisionalEnd } from '../io/log/writer.js';
import { LogRing } from './log-ring.js';

// In ms.
const PAUSE = 20;

const { file, header, memory } = workerData as { file: number; header: LogHeader; memory: SharedArrayBuffer };
const port = parentPort as MessagePort;
const [ring, record, end] = [new LogRing(memory), new TickRecord(header.jointNames.length), provisionalEnd()];
const writer = await LogWriter.start(header);
let size = 0;

/** One write puts the new bytes in place of the last end, with an end of their own. So a kill leaves a whole file. */
function flush(ending: Uint8Array[]): void {
  const pieces = writer.bag.take();
  if (pieces.length === 0) return;
  const bytes = Buffer.concat([...pieces, ...ending]);
  for (let at = 0; at < bytes.length; ) at += writeSync(file, bytes, at, bytes.length - at, size + at);
  size += pieces.reduce((sum, { length }) => sum + length, 0);
}

flush([end]);
port.postMessage('ready');
for (let hasEnded = false; !hasEnded; ) {
  await setTimeout(PAUSE);
  const events: LogEvent[] = [];
  for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) events.push(next.message);
  while (ring.shift(record)) await writer.tick(record.message());
  for (const event of events) await writer.event(event);
  hasEnded = events.some(({ kind }) => kind === 'end');
  flush([end]);
}
await writer.bag.end();
flush([]);
