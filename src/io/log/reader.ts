import { parse } from '@foxglove/rosmsg';
import { MessageReader } from '@foxglove/rosmsg2-serialization';
import { McapStreamReader, type McapTypes } from '@mcap/core';
import { InputError } from '../../math/errors.js';
import { EVENT, LOG_FORMAT, LOG_VERSION, type LogEvent, type LoggedTick, type LogHeader, TICK } from './format.js';

/** Two hours of a G1. */
export const MOST_LOG_BYTES = 4_500_000_000;

export type LogEntry = { header: LogHeader } | { tick: LoggedTick } | { event: LogEvent } | { damage: string };

const READERS = new Map(
  [TICK, EVENT].map(({ topic, definition }) => [topic, new MessageReader(parse(definition, { ros2: true }))]),
);

function headerOf({ metadata }: McapTypes.Metadata, name: string): LogHeader {
  const header: LogHeader = JSON.parse(metadata.get('header') ?? '');
  if (header.version > LOG_VERSION)
    throw new InputError(
      `${name} has version ${header.version}, and this skiprope reads up to ${LOG_VERSION}. Update skiprope.`,
    );
  return header;
}

/** The header, and then all that was logged, as far as the bytes go. Where they are damaged, that is the last entry. */
export async function* readLog(pieces: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<LogEntry> {
  const reader = new McapStreamReader();
  const topics = new Map<number, string>();
  const foreign = new InputError(
    `${name} is not a log of skiprope's. Give the .mcap file of \`unitree\`, or of \`control --log\`.`,
  );
  let hasHeader = false;
  try {
    for await (const piece of pieces) {
      reader.append(piece);
      for (let record = reader.nextRecord(); record; record = reader.nextRecord()) {
        if (record.type === 'Channel') topics.set(record.id, record.topic);
        if (record.type === 'Metadata' && record.name === LOG_FORMAT) {
          yield { header: headerOf(record, name) };
          hasHeader = true;
        }
        if (record.type !== 'Message') continue;
        if (!hasHeader) throw foreign;
        const topic = topics.get(record.channelId) ?? '';
        const message = READERS.get(topic)?.readMessage(record.data);
        if (message) yield topic === TICK.topic ? { tick: message as LoggedTick } : { event: message as LogEvent };
      }
    }
  } catch (error) {
    if (error instanceof InputError || 'syscall' in (error as Error)) throw error;
    if (hasHeader) yield { damage: (error as Error).message };
  }
  if (!hasHeader) throw foreign;
}
