// What stands around the data: grids, ticks, axis titles, the legend and the colour bar.
import { type Axis, axisNamed, type Frame, isCrowded, roundTicks, type Tick } from './axes.js';
import { FONT_SIZE, INK, LINE_SPACING, label, rectangle, segment, sizeOf, stroked } from './markup.js';
import type { Drawable, Heatmap } from './subset.js';
import { cellSvg, colourRange, KEY_WIDTH, keySvg } from './traces.js';

const RULE = { color: INK, width: 0.8 };
const GRID = { color: '#e6e9ee', width: 0.8 };
const ZERO_LINE = { color: '#c3c9d2', width: 0.8 };
const TICK = 4;
const GAP = 6;
const LINE = FONT_SIZE * LINE_SPACING;
const COLOUR_BAR = { width: 12, steps: 128 };

/** A guide, and the coordinate that it reaches out to, away from the plotting area. */
export interface Guide {
  svg: string;
  edge: number;
}

const widest = (ticks: readonly Tick[]): number => Math.max(0, ...ticks.map(({ text }) => sizeOf(text).width));
const middleOf = ({ span }: Axis): number => (span[0] + span[1]) / 2;

export function gridSvg(x: Axis, y: Axis): string {
  const linesOf = ({ spec, ticks, categories, pixelAt }: Axis, draw: (at: number, stroke: typeof GRID) => string) => {
    if (spec.visible === false || spec.showgrid === false) return [];
    const marksZero = spec.zeroline !== false && spec.type !== 'log' && !categories;
    return ticks.map(({ at }) => draw(at, marksZero && at === pixelAt(0) ? ZERO_LINE : GRID));
  };
  return [
    ...linesOf(x, (at, stroke) => segment([at, y.span[0]], [at, y.span[1]], stroke)),
    ...linesOf(y, (at, stroke) => segment([x.span[0], at], [x.span[1], at], stroke)),
  ].join('');
}

export const borderSvg = (x: Axis, y: Axis): string =>
  x.spec.visible === false && y.spec.visible === false
    ? ''
    : rectangle([x.span[0], y.span[0]], [x.span[1], y.span[1]], { fill: 'none', ...stroked(RULE) });

const shownAxes = (frame: Frame, along: string): Axis[] =>
  Object.entries(frame.axes).flatMap(([id, axis]) => (id[0] === along && axis.spec.visible !== false ? [axis] : []));

export function horizontalAxes(frame: Frame): Guide[] {
  return shownAxes(frame, 'x').map((axis) => {
    const [base] = axisNamed(frame, axis.spec.anchor ?? 'y').span;
    const isTurned = isCrowded(axis.ticks);
    const placing = isTurned ? ({ across: 'right', angle: -90 } as const) : ({ up: 'top' } as const);
    const ticks = axis.ticks.map(
      ({ at, text }) => segment([at, base], [at, base + TICK], RULE) + label(text, [at, base + GAP], placing),
    );
    const below = base + GAP + (isTurned ? widest(axis.ticks) : LINE) + GAP / 2;
    const title = axis.spec.title?.text ?? '';
    return {
      svg: ticks.join('') + label(title, [middleOf(axis), below], { up: 'top' }),
      edge: below + sizeOf(title).height,
    };
  });
}

/** The titles of axes above one another line up. */
export function verticalAxes(frame: Frame): Guide[] {
  const axes = shownAxes(frame, 'y');
  const baseOf = ({ spec }: Axis): number => axisNamed(frame, spec.anchor ?? 'x').span[0];
  return axes.map((axis) => {
    const base = baseOf(axis);
    const ticks = axis.ticks.map(
      ({ at, text }) =>
        segment([base - TICK, at], [base, at], RULE) + label(text, [base - GAP - 1, at], { across: 'right' }),
    );
    const beside = base - 2 * GAP - widest(axes.flatMap((other) => (baseOf(other) === base ? other.ticks : [])));
    const title = axis.spec.title?.text ?? '';
    return {
      svg: ticks.join('') + label(title, [beside, middleOf(axis)], { up: 'bottom', angle: -90 }),
      edge: beside - sizeOf(title).height,
    };
  });
}

export function colourBar(trace: Heatmap, { width, height }: Frame): Guide {
  const range = colourRange(trace);
  if (!range) return { svg: '', edge: width };
  const [left, right] = [width + 2 * GAP, width + 2 * GAP + COLOUR_BAR.width];
  const level = (step: number): number => height * (1 - step / COLOUR_BAR.steps);
  const strips = Array.from({ length: COLOUR_BAR.steps }, (_, i) =>
    cellSvg([left, level(i)], [right, level(i + 1)], (i + 0.5) / COLOUR_BAR.steps),
  );
  const ticks = roundTicks(range, 6);
  const marks = ticks.map(({ at, text }) => {
    const y = (height * (range[1] - at)) / (range[1] - range[0]);
    return segment([right, y], [right + TICK, y], RULE) + label(text, [right + GAP, y], { across: 'left' });
  });
  const beside = right + 2 * GAP + widest(ticks);
  const title = label(trace.colorbar?.title?.text ?? '', [beside, height / 2], { up: 'top', angle: -90 });
  return { svg: [...strips, ...marks, title].join(''), edge: beside + LINE };
}

/** In rows that end at `bottom`, above the data. A trace with no points has no entry. */
export function legend({ data, layout }: Drawable, width: number, bottom: number): Guide & { right: number } {
  const isWanted = layout.showlegend ?? (data.length > 1 || data[0]?.showlegend);
  let [x, row, right] = [0, 0, 0];
  const entries = data.flatMap((trace, index) => {
    const { name, showlegend = true } = trace;
    if (!isWanted || !showlegend || !name || trace.type === 'heatmap' || !trace.x?.length) return [];
    const length = KEY_WIDTH + GAP + sizeOf(name).width;
    if (x > 0 && x + length > width) [x, row] = [0, row + 1];
    const entry = { trace, index, name, x, row };
    right = Math.max(right, x + length);
    x += length + 2.5 * GAP;
    return [entry];
  });
  const pitch = LINE + GAP / 2;
  const top = entries.length > 0 ? bottom - GAP - pitch * (row + 1) : bottom;
  const drawn = entries.map(({ trace, index, name, x, row }) => {
    const y = top + pitch * (row + 0.5);
    return keySvg(trace, index, [x, y]) + label(name, [x + KEY_WIDTH + GAP, y], { across: 'left' });
  });
  return { svg: drawn.join(''), edge: top, right };
}
