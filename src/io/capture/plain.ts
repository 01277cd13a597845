import { InputError } from '../../math/errors.js';
import { least } from '../../math/numbers.js';
import { AXES } from '../../math/trajectory.js';
import { SIDES } from '../../model/arms.js';
import { type Cells, columnName, type Sheet } from '../table.js';
import { type Layout, prefixedMarkers, splitHeading, unitNamed } from './layout.js';

const HAND_COLUMNS = SIDES.flatMap((side) => AXES.map((axis) => `${side}_hand_${axis}`));
const NO_UNIT = /^\s*[[(]?-[)\]]?\s*$/;
const TIME_NAMES = ['t', 'time', 'timestamp', 'time_stamp'];

/** A file with one row of headings, under which a row of units may stand. */
export function plainLayout(readings: { sheet: Sheet; head: Cells[] }[]): Layout {
  const candidates = readings.flatMap(({ sheet, head }) =>
    head.flatMap(({ line, cells }, i) => {
      if (i > 0 && !Number.isNaN(sheet.value(cells[0]))) return [];
      const headings = cells.map(splitHeading);
      const names = headings.map(({ name }) => columnName(name));
      const known = names.filter((name) => TIME_NAMES.includes(name) || HAND_COLUMNS.includes(name)).length;
      return { sheet, line, headings, names, below: head[i + 1], score: known + prefixedMarkers(headings).length };
    }),
  );
  if (candidates.length === 0) throw new InputError(`${readings[0].sheet.source} has no header.`);
  const { sheet, line, headings, names, below } = least(candidates, ({ score }) => -score);
  const hasUnits =
    below?.cells.every((cell) => !/\d/.test(cell)) && below.cells.some((cell) => unitNamed(cell) || NO_UNIT.test(cell));
  const labelled = headings.map(({ name, unit }, i) => ({
    name,
    unit: (hasUnits && below.cells[i]?.replace(NO_UNIT, '').trim()) || unit,
  }));
  const markers = prefixedMarkers(labelled).map((marker) =>
    HAND_COLUMNS.includes(`${columnName(marker.name)}_x`) ? { ...marker, name: columnName(marker.name) } : marker,
  );
  const timeName = TIME_NAMES.find((name) => names.includes(name));
  const missing = HAND_COLUMNS.filter((name) => !names.includes(name));
  const lacksHands = missing.length > 0 && (markers.length < 2 || missing.length < 3);
  if (!timeName || lacksHands) {
    throw sheet.error(
      line,
      `the header lacks ${[...(timeName ? [] : ['t']), ...(lacksHands ? missing : [])].join(', ')}. It needs t, and x, y and z ` +
        'for each hand, unless the file is a TRC, Motive, Vicon or Qualisys export with its header.',
    );
  }
  const column = names.indexOf(timeName);
  if (column !== names.lastIndexOf(timeName)) throw sheet.error(line, `the column ${timeName} is there twice.`);
  return {
    format: 'CSV',
    sheet,
    rows: sheet.body(hasUnits ? below.line : line, names.length),
    markers,
    time: { column, unit: labelled[column].unit },
    usual: { units: 'm', up: 'z' },
    columnNames: names,
  };
}
