import { ConvergenceError } from '../math/errors.js';
import { LONGEST_NUMBER, writeDecimal } from './decimal.js';

export type Cell = number | string | boolean | undefined;
export type Column<Row> = readonly [name: string, read: (row: Row) => Cell];

const CHUNK_LENGTH = 1 << 18;
const [COMMA, NEWLINE] = [...',\n'].map((character) => character.charCodeAt(0));
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

function quoted(cell = ''): string {
  // The apostrophe keeps a spreadsheet from running text as a formula.
  const text = cell.replace(/^[=+\-@\t\r]/, "'$&");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Gathers a header and rows as CSV, until they are taken. Numbers keep every digit. */
export class CsvBuffer<Row> {
  private readonly columns: readonly Column<Row>[];
  private bytes = new Uint8Array(0);
  private length = 0;

  constructor(columns: readonly Column<Row>[]) {
    this.columns = columns;
    this.addText(`${columns.map(([name]) => name).join(',')}\n`);
  }

  /** Whether it holds enough to be worth a write. */
  get isFull(): boolean {
    return this.length >= CHUNK_LENGTH;
  }

  add(row: Row): void {
    const { columns } = this;
    for (let i = 0; i < columns.length; i++) {
      const cell = columns[i][1](row);
      if (typeof cell === 'number' || typeof cell === 'boolean') {
        if (!Number.isFinite(+cell)) throw new ConvergenceError(`The column ${columns[i][0]} came out as ${cell}.`);
        this.makeRoom(LONGEST_NUMBER);
        this.length = writeDecimal(+cell, this.bytes, this.length);
      } else {
        this.addText(quoted(cell));
      }
      this.bytes[this.length++] = i < columns.length - 1 ? COMMA : NEWLINE;
    }
  }

  take(): string {
    const text = decoder.decode(this.bytes.subarray(0, this.length));
    this.length = 0;
    return text;
  }

  private addText(text: string): void {
    // UTF-8 takes up to three bytes for each UTF-16 unit.
    this.makeRoom(3 * text.length);
    this.length += encoder.encodeInto(text, this.bytes.subarray(this.length)).written;
  }

  /** For a cell and its separator. */
  private makeRoom(size: number): void {
    if (this.length + size < this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + size + 1));
    larger.set(this.bytes);
    this.bytes = larger;
  }
}

/** CSV text in chunks, so that no more than one is in memory. */
export function* csv<Row>(columns: readonly Column<Row>[], rows: Iterable<Row>): Generator<string> {
  const buffer = new CsvBuffer(columns);
  for (const row of rows) {
    buffer.add(row);
    if (buffer.isFull) yield buffer.take();
  }
  yield buffer.take();
}
