import { ConvergenceError } from '../math/errors.js';

export type Cell = number | string | boolean | undefined;
export type Column<Row> = readonly [name: string, read: (row: Row) => Cell];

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
