// Shapes and annotations.
import { axisNamed, type Frame } from './axes.js';
import {
  element,
  INK,
  label,
  type Point,
  paint,
  rectangle,
  SHARE_BEFORE,
  segment,
  short,
  sizeOf,
  stroked,
} from './markup.js';
import type { Annotation, Shape } from './subset.js';

/** `ref` names an axis, an axis's domain, or the whole plotting area. */
function locate(frame: Frame, along: 'x' | 'y', ref: string = along, value: number | string): number {
  if (ref === 'paper') return along === 'x' ? frame.width * Number(value) : frame.height * (1 - Number(value));
  const [id, isShare] = ref.split(' ');
  const { span, pixelOf } = axisNamed(frame, id);
  return isShare ? span[0] + Number(value) * (span[1] - span[0]) : pixelOf(value);
}

const pointOf = (frame: Frame, { xref, yref }: Shape | Annotation, x: number | string, y: number | string): Point => [
  locate(frame, 'x', xref, x),
  locate(frame, 'y', yref, y),
];

export function shapeSvg(shape: Shape, frame: Frame): string {
  const [from, to] = [pointOf(frame, shape, shape.x0, shape.y0), pointOf(frame, shape, shape.x1, shape.y1)];
  const outline =
    shape.type === 'line'
      ? segment(from, to, shape.line ?? {})
      : rectangle(from, to, { ...paint('fill', shape.fillcolor), ...stroked(shape.line) });
  const { text = '', textangle: angle, font } = shape.label ?? {};
  const middle: Point = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  return element('g', { opacity: shape.opacity }, outline) + label(text, middle, { angle, font });
}

function arrowSvg(tail: Point, tip: Point, { arrowwidth: width = 1.5, arrowcolor: color = INK }: Annotation): string {
  const heading = Math.atan2(tip[1] - tail[1], tip[0] - tail[0]);
  const back = (turn: number, length: number): Point => [
    short(tip[0] - length * width * Math.cos(heading + turn)),
    short(tip[1] - length * width * Math.sin(heading + turn)),
  ];
  const points = [back(0, 0), back(0.45, 5), back(-0.45, 5)].join(' ');
  return segment(tail, back(0, 4), { width, color }) + element('polygon', { points, ...paint('fill', color) });
}

/** The annotation, and the top of its text, which may lie above the plotting area. */
export function annotationSvg(note: Annotation, frame: Frame): { svg: string; top: number } {
  const { text = '', font, showarrow = true, ax = -10, ay = -30, axref = 'pixel', ayref = 'pixel' } = note;
  const { xanchor: across = 'center', yanchor: up = 'middle', textangle: angle } = note;
  const [x, y] = pointOf(frame, note, note.x, note.y);
  const tip: Point = [x + (note.xshift ?? 0), y - (note.yshift ?? 0)];
  const tail: Point = [
    axref === 'pixel' ? tip[0] + ax : locate(frame, 'x', axref, ax),
    ayref === 'pixel' ? tip[1] + ay : locate(frame, 'y', ayref, ay),
  ];
  const at = showarrow ? tail : tip;
  const upright = sizeOf(text, font?.size);
  // Plotly anchors turned text by the box around it.
  const [cos, sin] = [Math.cos, Math.sin].map((part) => Math.abs(part(((angle ?? 0) * Math.PI) / 180)));
  const [width, height] = [upright.width * cos + upright.height * sin, upright.width * sin + upright.height * cos];
  const [left, top] = [at[0] - SHARE_BEFORE[across] * width, at[1] - SHARE_BEFORE[up] * height];
  const ground = note.bgcolor ?? (showarrow && text ? '#fff' : undefined);
  const svg = [
    showarrow ? arrowSvg(tail, tip, note) : '',
    ground ? rectangle([left, top], [left + width, top + height], paint('fill', ground)) : '',
    angle ? label(text, [left + width / 2, top + height / 2], { angle, font }) : label(text, at, { across, up, font }),
  ];
  return { svg: svg.join(''), top };
}
