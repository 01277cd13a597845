import Papa from 'papaparse';
import { InputError } from '../math/errors.js';

export const MOST_TABLE_BYTES = 100_000_000;
const DELIMITERS = [',', ';', '\t', '|'];
// A title or a few notes may stand above the header.
const HEADER_SEARCH_LENGTH = 20_000;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** One row of a CSV file. */
export interface Row {
  /** As a spreadsheet counts them: from 1, with the header and empty rows. */
  line: number;
  has(column: string): boolean;
  text(column: string): string;
  number(column: string): number;
}

const columnName = (cell: string): string => cell.trim().toLowerCase().replace(/[ -]+/g, '_');

/** The first row, under any delimiter, with the most of the required columns. */
function findHeader(text: string, source: string, required: readonly string[]) {
  let best = { delimiter: ',', line: 1, names: [] as string[], missing: required };
  for (const delimiter of DELIMITERS) {
    Papa.parse<string[]>(text.slice(0, HEADER_SEARCH_LENGTH), { delimiter, newline: '\n' }).data.forEach(
      (cells, index) => {
        const names = cells.map(columnName);
        const missing = required.filter((name) => !names.includes(name));
        if (missing.length < best.missing.length) best = { delimiter, line: index + 1, names, missing };
      },
    );
  }
  if (best.missing.length > 0) {
    throw new InputError(
      `${source}, row ${best.line}: the header lacks ${best.missing.join(', ')}. It needs ${required.join(', ')}, in SI units.`,
    );
  }
  return best;
}

/** Visits each row under the header that is not empty, until `visit` returns false. */
export function readRows(raw: string, source: string, required: readonly string[], visit: (row: Row) => boolean): void {
  if (raw.length > MOST_TABLE_BYTES)
    throw new InputError(`${source} has ${raw.length} characters; the limit is ${MOST_TABLE_BYTES}.`);
  const text = raw.replace(/\r\n?/g, '\n');
  const { delimiter, line: headerLine, names } = findHeader(text, source, required);
  const indexOf = new Map(names.map((name, index) => [name, index]));
  const twice = required.find((name) => names.indexOf(name) !== indexOf.get(name));
  if (twice) throw new InputError(`${source}, row ${headerLine}: the column ${twice} is there twice.`);
  let cells: string[] = [];
  const row: Row = {
    line: 0,
    has: (column) => indexOf.has(column),
    text: (column) => (cells[indexOf.get(column) as number] ?? '').trim(),
    number(column) {
      // Where commas do not part the cells, spreadsheets use them for decimals.
      const digits = delimiter === ',' ? row.text(column) : row.text(column).replace(',', '.');
      if (NUMBER.test(digits) && Number.isFinite(Number(digits))) return Number(digits);
      throw new InputError(
        `${source}, row ${row.line}: ${column} is "${row.text(column)}", but must be a finite number.`,
      );
    },
  };
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step: ({ data, errors }, parser) => {
      cells = data;
      if (++row.line <= headerLine || cells.every((cell) => cell.trim() === '') || cells[0].startsWith('# ')) return;
      if (errors.length > 0) throw new InputError(`${source}, row ${row.line}: ${errors[0].message}.`);
      if (cells.slice(names.length).some((cell) => cell.trim() !== '')) {
        throw new InputError(
          `${source}, row ${row.line}: it has ${cells.length} cells, but the header has ${names.length}.`,
        );
      }
      if (!visit(row)) parser.abort();
    },
  });
}
