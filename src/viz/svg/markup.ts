// SVG's elements, paints and text.
import { color } from 'd3-color';
import { escapeMarkup } from '../../math/format.js';
import { type Font, type Stroke, undrawn } from './subset.js';

export const INK = '#1d2530';
export const FONT_SIZE = 12;
export const LINE_SPACING = 1.25;

export type Attributes = Record<string, string | number | undefined>;
export type Point = [x: number, y: number];

export const short = (value: number): number => Number(value.toFixed(2));

export function element(tag: string, attributes: Attributes, content?: string): string {
  const written = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : [` ${key}="${typeof value === 'number' ? short(value) : escapeMarkup(value)}"`],
  );
  return `<${tag}${written.join('')}${content === undefined ? '/>' : `>${content}</${tag}>`}`;
}

/** With the opacity apart, since drawing programs do not all read rgba(). */
export function paint(kind: 'fill' | 'stroke', name: string | undefined): Attributes {
  if (name === undefined) return { [kind]: 'none' };
  const parsed = color(name);
  if (!parsed) throw undrawn(`${name} is not a colour`);
  return { [kind]: parsed.formatHex(), [`${kind}-opacity`]: parsed.opacity < 1 ? parsed.opacity : undefined };
}

const DASHES = { solid: [], dash: [4, 2.5], dot: [1, 1.5], dashdot: [4, 1.5, 1, 1.5] };

export const stroked = ({ color = INK, width = 2, dash = 'solid' }: Stroke = {}): Attributes => ({
  ...paint('stroke', color),
  'stroke-width': width,
  'stroke-dasharray': DASHES[dash].map((length) => length * Math.max(1.5, width)).join(' ') || undefined,
});

export const segment = ([x1, y1]: Point, [x2, y2]: Point, stroke: Stroke): string =>
  element('line', { x1, y1, x2, y2, ...stroked(stroke) });

export const rectangle = ([x0, y0]: Point, [x1, y1]: Point, style: Attributes = {}): string =>
  element('rect', {
    x: Math.min(x0, x1),
    y: Math.min(y0, y1),
    width: Math.abs(x1 - x0),
    height: Math.abs(y1 - y0),
    ...style,
  });

const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"' };

/** Plotly's text as lines of runs. `<b>` and `<br>` are markup, and all else is text. */
const linesOf = (text: string): { words: string; isBold: boolean }[][] =>
  text.split('<br>').map((line) =>
    line.split(/<b>(.*?)<\/b>/).map((run, i) => ({
      // XML has no way to write a control character.
      words: run.replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' '),
      isBold: i % 2 === 1,
    })),
  );

/** In ems, near to Arial's and never much under: there is no browser to measure with. */
const advanceOf = (character: string): number =>
  /[ijlftr.,:;'|()/ ]/.test(character)
    ? 0.31
    : /[mwMW%\u2e80-\uffff]/.test(character)
      ? 0.92
      : /[A-Z]/.test(character)
        ? 0.72
        : 0.57;

export function sizeOf(text: string, size = FONT_SIZE): { width: number; height: number } {
  const widths = linesOf(text).map((runs) =>
    runs.flatMap(({ words }) => [...words]).reduce((sum, character) => sum + advanceOf(character), 0),
  );
  return { width: size * Math.max(...widths), height: size * LINE_SPACING * widths.length };
}

export interface Placing {
  across?: 'left' | 'center' | 'right';
  up?: 'top' | 'middle' | 'bottom';
  /** In degrees, clockwise. */
  angle?: number;
  font?: Font;
}

const ANCHORS = { left: undefined, center: 'middle', right: 'end' };
export const SHARE_BEFORE = { left: 0, top: 0, center: 0.5, middle: 0.5, right: 1, bottom: 1 };
// From the top of a line to its baseline, in ems. Drawing programs disagree on dominant-baseline.
const ASCENT = 0.97;

export function label(
  text: string,
  [x, y]: Point,
  { across = 'center', up = 'middle', angle, font }: Placing = {},
): string {
  if (!text) return '';
  const size = font?.size ?? FONT_SIZE;
  const top = y - SHARE_BEFORE[up] * sizeOf(text, size).height;
  const style = {
    'text-anchor': ANCHORS[across],
    'font-size': font?.size,
    ...(font?.color ? paint('fill', font.color) : {}),
    transform: angle ? `rotate(${angle} ${short(x)} ${short(y)})` : undefined,
  };
  const lines = linesOf(text).map((runs, i) => {
    const spans = runs.map(({ words, isBold }) =>
      isBold ? element('tspan', { 'font-weight': 'bold' }, escapeMarkup(words)) : escapeMarkup(words),
    );
    return element('text', { x, y: top + size * (ASCENT + i * LINE_SPACING), ...style }, spans.join(''));
  });
  return lines.join('');
}
