import { ConvergenceError, InputError, requireWithin } from '../math/errors.js';

export type Cell = number | string | boolean | undefined;
export type Column<Row> = readonly [name: string, read: (row: Row) => Cell];

export const MOST_ROWS = 5_000_000;
export const HIGHEST_RATE = 100_000;
const CHUNK_LENGTH = 1 << 16;

function formatCell(cell: Cell, column: string): string {
  if (typeof cell === 'number') {
    if (!Number.isFinite(cell)) throw new ConvergenceError(`The column ${column} came out as ${cell}.`);
    return `${cell}`;
  }
  if (typeof cell === 'boolean') return cell ? '1' : '0';
  // The apostrophe keeps a spreadsheet from running text as a formula.
  const text = (cell ?? '').replace(/^[=+\-@\t\r]/, "'$&");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const csvHeader = <Row>(columns: readonly Column<Row>[]): string =>
  `${columns.map(([name]) => name).join(',')}\n`;

export function csvLine<Row>(columns: readonly Column<Row>[], row: Row): string {
  return `${columns.map(([name, read]) => formatCell(read(row), name)).join(',')}\n`;
}

/** CSV text in chunks, so that no more than one is in memory. Numbers keep every digit. */
export function* csv<Row>(columns: readonly Column<Row>[], rows: Iterable<Row>): Generator<string> {
  let chunk = csvHeader(columns);
  for (const row of rows) {
    chunk += csvLine(columns, row);
    if (chunk.length >= CHUNK_LENGTH) {
      yield chunk;
      chunk = '';
    }
  }
  yield chunk;
}

export interface Sampling {
  duration: number;
  /** In Hz. */
  rate: number;
}

/** How many of the times 0, 1/rate, 2/rate … lie within the duration. Refuses more than the limit. */
export function rowCount({ duration, rate }: Sampling): number {
  requireWithin('The rate in Hz', rate, 0.01, HIGHEST_RATE);
  requireWithin('The duration in seconds', duration, 0, 1e9);
  const rows = Math.floor(duration * rate + 1e-6) + 1;
  if (rows <= MOST_ROWS) return rows;
  throw new InputError(`${duration} s at ${rate} Hz makes ${rows} rows; the limit is ${MOST_ROWS}.`);
}

/** Calls `read` at every `stride`th time. Each time is one division, so none drifts or repeats. */
export function sampleRows<Row>(sampling: Sampling, read: (t: number) => Row, stride = 1): Iterable<Row> {
  const rows = rowCount(sampling);
  return (function* () {
    for (let row = 0; row < rows; row += stride) yield read(row / sampling.rate);
  })();
}
