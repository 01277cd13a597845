import { InputError } from '../../math/errors.js';
import { seconds } from '../../math/format.js';
import { quantile } from '../../math/numbers.js';
import { AXES } from '../../math/trajectory.js';
import { LATEST_TIME, SECONDS_IN, type TimeUnit } from '../../sim/capture.js';
import type { Cells } from '../table.js';
import type { Layout, Marker } from './layout.js';

/** A marker's x, y and z. They are NaN where it was not seen. */
export type Track = Float64Array[];

export interface Samples {
  t: Float64Array;
  timeOrigin: number;
  lines: number[];
  tracks: Track[];
}

const LOST = /^(|-?nan(\(ind\))?|#?n\/?a|null|none)$/i;
// In seconds. Times that are printed to two decimals are this far from their frame's, at most.
const TIME_ROUNDING = 0.0101;
// So many rows, with so many seconds between them, cannot be of a turning rope.
const TOO_SLOW = { rows: 20, step: 0.5 };

/** Numbers that take eight bytes each, however many there turn out to be. */
export class Series {
  private values = new Float64Array(1024);
  private length = 0;

  push(value: number): void {
    if (this.length === this.values.length) {
      const longer = new Float64Array(4 * this.length);
      longer.set(this.values);
      this.values = longer;
    }
    this.values[this.length++] = value;
  }

  packed(): Float64Array {
    return this.values.subarray(0, this.length);
  }
}

/** The difference of two times as they are typed, since a double has too few digits for a clock's fraction. */
function elapsed(from: string, to: string): number {
  const [start, end] = [from, to].map((digits) => /^(\d{1,30})(\.\d+)?$/.exec(digits));
  if (!start || !end) return Number(to) - Number(from);
  return Number(BigInt(end[1]) - BigInt(start[1])) + (Number(end[2] ?? 0) - Number(start[2] ?? 0));
}

function readPoint({ sheet }: Layout, row: Cells, { name, columns }: Marker, point: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    const cell = row.cells[columns[axis]] ?? '';
    point[axis] = sheet.value(cell);
    if (Number.isNaN(point[axis]) && !LOST.test(cell.trim())) sheet.number(row, columns[axis], `${name}_${AXES[axis]}`);
  }
  const isAtOrigin = point[0] === 0 && point[1] === 0 && point[2] === 0;
  if (isAtOrigin || Number.isNaN(point[0] + point[1] + point[2])) point.fill(Number.NaN);
}

export const usualStep = (t: Float64Array): number =>
  quantile(
    t.subarray(1).map((time, row) => time - t[row]),
    0.5,
  );

/** Refuses times in no stated unit that cannot be seconds. */
export function checkSeconds({ t, tracks }: Samples, source: string): void {
  if (t.length < TOO_SLOW.rows) return;
  const step = usualStep(t);
  const moves = tracks.flat().some((values) => values.some((value, row) => Math.abs(value - values[row - 1]) > 0));
  if (step < TOO_SLOW.step || !moves) return;
  const unit = (['ms', 'us'] as const).find((name) => step * SECONDS_IN[name] < TOO_SLOW.step) ?? 'ns';
  throw new InputError(
    `${source} has ${seconds(step)} between rows, which is too slow for a rope. If t is in ${unit}, give --time-units ${unit}.`,
  );
}

/** Reads the times, in seconds, and the markers' numbers. `visit` is shown each row too. */
export function readSamples(
  layout: Layout,
  markers: Marker[],
  timeUnit: TimeUnit,
  visit?: (row: Cells) => void,
): Samples {
  const { sheet, time, frames, format } = layout;
  if (!time && !frames) throw new InputError(`${sheet.source} has neither times nor a frame rate.`);
  const [times, frameTimes] = [new Series(), new Series()];
  const series = markers.map(() => AXES.map(() => new Series()));
  const lines: number[] = [];
  const point = new Float64Array(3);
  let first: { time: number; digits: string; frame: number; isClock: boolean } | undefined;
  let untimed: Cells | undefined;
  for (const row of layout.rows) {
    // Between timed rows, one whose time is lost is a missing row.
    untimed = first && time && LOST.test((row.cells[time.column] ?? '').trim()) ? row : undefined;
    if (untimed) continue;
    const frame = frames?.column === undefined ? lines.length : sheet.number(row, frames.column, 'the frame');
    const typed = time ? sheet.number(row, time.column, 't') : 0;
    const digits = time && first?.isClock !== false ? sheet.digits(row.cells[time.column]) : '';
    first ??= { time: typed, digits, frame, isClock: format !== 'CSV' || Math.abs(typed) >= LATEST_TIME };
    if (time) times.push((first.isClock ? elapsed(first.digits, digits) : typed) * SECONDS_IN[timeUnit]);
    if (frames) frameTimes.push((frame - first.frame) / frames.rate);
    lines.push(row.line);
    for (let i = 0; i < markers.length; i++) {
      readPoint(layout, row, markers[i], point);
      for (let axis = 0; axis < 3; axis++) series[i][axis].push(point[axis]);
    }
    visit?.(row);
  }
  if (untimed) throw sheet.error(untimed.line, 'it has no time.');
  if (!first || lines.length < 2)
    throw new InputError(`${sheet.source} has ${lines.length} rows of hands, but needs at least 2.`);
  // Rounded times would shake the hands, so frames keep the time wherever the two agree.
  const [typed, counted] = [times.packed(), frameTimes.packed()];
  const t = frames && typed.every((value, row) => Math.abs(value - counted[row]) < TIME_ROUNDING) ? counted : typed;
  const back = t.findIndex((value, row) => value <= t[row - 1]);
  if (back > 0)
    throw sheet.error(
      lines[back],
      `t is ${t[back]}, after ${t[back - 1]} in row ${lines[back - 1]}. Times must increase.`,
    );
  const clockTime = first.isClock ? first.time * SECONDS_IN[timeUnit] : 0;
  const timeOrigin = !time && frames?.column !== undefined ? (first.frame - 1) / frames.rate : clockTime;
  // With `t` first this would share a V8 shape with scalar samples, whose times would then be boxed.
  return { timeOrigin, t, lines, tracks: series.map((axes) => axes.map((values) => values.packed())) };
}
