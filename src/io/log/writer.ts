import { McapRecordBuilder } from '@mcap/core';
import { BagWriter, type Publish, rosString } from '../export/ros/bag-writer.js';
import { EVENT, LOG_FORMAT, type LogEvent, type LoggedTick, type LogHeader, TICK } from './format.js';

// About 25 ticks of a G1, which is all that a kill can lose.
const CHUNK_BYTES = 32_000;

/** What makes the bytes so far a whole file, though with no index. */
export function provisionalEnd(): Uint8Array {
  const records = new McapRecordBuilder();
  records.writeDataEnd({ dataSectionCrc: 0 });
  records.writeFooter({ summaryStart: 0n, summaryOffsetStart: 0n, summaryCrc: 0 });
  records.writeMagic();
  return records.buffer;
}

/** Turns a run into the bytes of its log, which `bag` keeps until they are taken. */
export class LogWriter {
  private constructor(
    readonly bag: BagWriter,
    private readonly ticks: Publish,
    private readonly events: Publish,
  ) {}

  static async start(header: LogHeader): Promise<LogWriter> {
    const bag = new BagWriter(CHUNK_BYTES);
    await bag.start();
    await bag.describe(LOG_FORMAT, { header: JSON.stringify(header) });
    return new LogWriter(bag, await bag.ownTopic(TICK), await bag.ownTopic(EVENT));
  }

  tick(tick: LoggedTick): Promise<void> {
    return this.ticks(tick.t, tick);
  }

  event(event: LogEvent): Promise<void> {
    return this.events(event.t, { ...event, text: rosString(event.text) });
  }
}
