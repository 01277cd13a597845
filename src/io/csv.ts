import { ConvergenceError } from '../math/errors.js';

export type Cell = number | string | boolean | undefined;
export type Column<Row> = readonly [name: string, read: (row: Row) => Cell];

export const CHUNK_LENGTH = 1 << 16;

/** The same text as `join` gives, sooner: JSON does not make and cache a string for each number. */
export const joinNumbers = (numbers: readonly number[]): string => JSON.stringify(numbers).slice(1, -1);

function formatText(cell = ''): string {
  // The apostrophe keeps a spreadsheet from running text as a formula.
  const text = cell.replace(/^[=+\-@\t\r]/, "'$&");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const csvHeader = <Row>(columns: readonly Column<Row>[]): string =>
  `${columns.map(([name]) => name).join(',')}\n`;

export function csvLine<Row>(columns: readonly Column<Row>[], row: Row): string {
  let line = '';
  let numbers: number[] = [];
  for (let i = 0; i < columns.length; i++) {
    const cell = columns[i][1](row);
    if (typeof cell === 'number' || typeof cell === 'boolean') {
      if (!Number.isFinite(+cell)) throw new ConvergenceError(`The column ${columns[i][0]} came out as ${cell}.`);
      numbers.push(+cell);
    } else {
      if (numbers.length > 0) line += `${joinNumbers(numbers)},`;
      line += formatText(cell) + (i < columns.length - 1 ? ',' : '');
      numbers = [];
    }
  }
  return `${line}${joinNumbers(numbers)}\n`;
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
