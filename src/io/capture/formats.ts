// Each reader is given a file's first rows, and returns nothing if they are not of its format.
import { InputError } from '../../math/errors.js';
import { type Cells, columnName, type Sheet, shown } from '../table.js';
import { type Layout, type Marker, prefixedMarkers, splitHeading } from './layout.js';

type Reader = (sheet: Sheet, head: Cells[]) => Layout | undefined;

const startsWith =
  (...names: string[]) =>
  ({ cells }: Cells): boolean =>
    names.every((name, column) => columnName(cells[column]) === name);

const markerAt = (name: string, column: number, unit?: string): Marker => ({
  name: name.trim(),
  columns: [column, column + 1, column + 2],
  units: [unit, unit, unit],
});

const spells = (cells: string[], column: number, ...names: string[]): boolean =>
  names.every((name, i) => columnName(cells[column + i]) === name);

function framesAt(sheet: Sheet, rateCell: string | undefined, column?: number): Layout['frames'] {
  const rate = sheet.value(rateCell);
  return rate > 0 ? { column, rate } : undefined;
}

/** Motion Analysis's format, and OpenSim's: a row of keys over their values, a row of names, then X1, Y1, Z1… */
const trc: Reader = (sheet, head) => {
  const at = head.findIndex(startsWith('datarate', 'camerarate'));
  if (at < 0) return undefined;
  const [keys, values, names, axes] = head.slice(at);
  if (!axes || !columnName(names.cells[0]).startsWith('frame'))
    throw sheet.error(keys.line + 2, 'a TRC file must have Frame#, Time and the names of its markers here.');
  const unit = values.cells[keys.cells.map(columnName).indexOf('units')];
  const named = names.cells.flatMap((name, column) => (column > 1 && name.trim() ? [{ name, column }] : []));
  // Some writers leave out the two empty cells after each name.
  const isSpaced = named.every(({ column }) => column % 3 === 2);
  return {
    format: 'TRC',
    sheet,
    rows: sheet.body(Number.isNaN(sheet.value(axes.cells[0])) ? axes.line : names.line),
    markers: named.map(({ name, column }, i) => markerAt(name, isSpaced ? column : 2 + 3 * i, unit)),
    time: { column: 1, unit: 's' },
    frames: framesAt(sheet, values.cells[0], 0),
    usual: { units: 'mm', up: 'y' },
  };
};

/** OptiTrack's: one row of keys and values, then rows that give each column's type, name, ID, quantity and axis. */
const motive: Reader = (sheet, head) => {
  const at = head.findIndex(startsWith('format_version'));
  if (at < 0 || head[at].cells.length < 3) return undefined;
  const keys = head[at].cells.map(columnName);
  const setting = (key: string): string | undefined =>
    keys.includes(key) ? head[at].cells[keys.indexOf(key) + 1] : undefined;
  const axesAt = head.findIndex(startsWith('frame'));
  if (axesAt < at + 4)
    throw new InputError(`${sheet.source} is from Motive, but lacks the rows that name its columns.`);
  if (columnName(setting('coordinate_space')) === 'local')
    throw new InputError(`${sheet.source} has local coordinates. Export it from Motive with global ones.`);
  // Older versions leave these rows unlabelled.
  const labelled = head.findIndex(({ cells }) => cells.slice(0, 2).map(columnName).includes('name'));
  const namesAt = labelled > at + 1 ? labelled : at + 2;
  const [types, names, quantities, axes] = [namesAt - 1, namesAt, axesAt - 1, axesAt].map((row) => head[row].cells);
  const found = axes.flatMap((_, column) =>
    columnName(quantities[column]) === 'position' && spells(axes, column, 'x', 'y', 'z')
      ? [{ type: columnName(types[column]), marker: markerAt(names[column] ?? '', column, setting('length_units')) }]
      : [],
  );
  // A marker comes twice: as it was seen, and where its rigid body or bone would have it.
  const seen = new Set(found.filter(({ type }) => type === 'marker').map(({ marker }) => marker.name));
  return {
    format: 'Motive',
    sheet,
    rows: sheet.body(head[axesAt].line, axes.length),
    markers: found
      .filter(({ type, marker }) => !(type.endsWith('_marker') && seen.has(marker.name)))
      .map(({ marker }) => marker),
    time: { column: 1, unit: 's' },
    frames: framesAt(sheet, setting('export_frame_rate'), 0),
    usual: { units: 'm', up: 'y' },
  };
};

const isViconHeader = startsWith('frame', 'sub_frame');
// Trajectories are Nexus's markers, and Objects are Tracker's.
const VICON_SECTIONS = ['trajectories', 'objects', 'segments', 'model_outputs'];

function* untilNextSection(rows: Iterable<Cells>): Generator<Cells> {
  for (const row of rows) {
    if (/^[a-z]/i.test(row.cells[0]) && row.cells.slice(1).every((cell) => cell.trim() === '')) return;
    yield row;
  }
}

/** Sections, each with rows for its title, rate, names, axes and units. Force plates may come before the markers. */
const vicon: Reader = (sheet, head) => {
  if (!head.some(isViconHeader)) return undefined;
  const sections = new Map<string, Cells[]>();
  const recent: Cells[] = [];
  for (const row of sheet.body(0)) {
    if (recent.push(row) > 5) recent.shift();
    if (recent.length === 5 && isViconHeader(recent[3])) sections.set(columnName(recent[0].cells[0]), [...recent]);
    if (sections.has(VICON_SECTIONS[0])) break;
  }
  const section = VICON_SECTIONS.map((title) => sections.get(title)).find(Boolean);
  if (!section) throw new InputError(`${sheet.source} is from Vicon, but has no Trajectories. Export it with them.`);
  const [, rate, names, axes, units] = section;
  const markers: Marker[] = [];
  let owner = '';
  axes.cells.forEach((_, column) => {
    const name = names.cells[column]?.trim();
    owner = name || owner;
    const isPosition =
      (name && spells(axes.cells, column, 'x', 'y', 'z')) || spells(axes.cells, column, 'tx', 'ty', 'tz');
    if (isPosition) markers.push(markerAt(owner, column, units.cells[column]));
  });
  return {
    format: 'Vicon',
    sheet,
    rows: untilNextSection(sheet.body(units.line)),
    markers,
    frames: framesAt(sheet, rate.cells[0], 0),
    usual: { units: 'mm', up: 'z' },
  };
};

/** QTM's: a key and its values on each row. The row of headings, and the Frame and Time columns, are optional. */
const qualisys: Reader = (sheet, head) => {
  const values = (key: string): string[] => head.find(startsWith(key))?.cells.slice(1) ?? [];
  if (!head.some(startsWith('no_of_frames'))) return undefined;
  const namesAt = head.findIndex(startsWith('marker_names'));
  const [included = '3D'] = values('data_included');
  if (namesAt < 0 || columnName(included) !== '3d')
    throw new InputError(
      `${sheet.source} is from Qualisys, with ${shown(included)} data and no marker positions. Export its 3D data.`,
    );
  const names = values('marker_names').filter((name) => name.trim() !== '');
  const below = head.slice(namesAt + 1);
  const headings = below.find(({ cells }) => cells.some((cell) => / [XYZ]$/i.test(cell.trim())));
  const first = below.find(
    ({ cells }) => cells.some((cell) => !Number.isNaN(sheet.value(cell))) && !/^[a-z]+_|^event/i.test(cells[0]),
  );
  if (!first) throw new InputError(`${sheet.source} has no rows under its header.`);
  const spare = first.cells.length - 3 * names.length;
  if (!headings && (spare < 0 || spare > 3 || (spare % 2 === 1 && first.cells.at(-1)?.trim())))
    throw sheet.error(
      first.line,
      `it has ${first.cells.length} cells for ${names.length} markers. Export it with a column header.`,
    );
  const hasTimes = headings ? startsWith('frame', 'time')(headings) : spare >= 2;
  return {
    format: 'Qualisys',
    sheet,
    rows: sheet.body(first.line - 1),
    markers: headings
      ? prefixedMarkers(headings.cells.map(splitHeading))
      : names.map((name, i) => markerAt(name, (hasTimes ? 2 : 0) + 3 * i)),
    time: hasTimes ? { column: 1, unit: 's' } : undefined,
    frames: framesAt(sheet, values('frequency')[0], hasTimes ? 0 : undefined),
    usual: { units: 'mm', up: 'z' },
  };
};

export const CAPTURE_READERS: readonly Reader[] = [trc, motive, vicon, qualisys];
