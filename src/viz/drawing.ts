import { linspace, TURN } from '../math/numbers.js';
import type { CapsuleSpec } from '../model/body.js';
import { BODY_COLOUR, compact, GUIDE_COLOUR, type Interval, line, type Trace, unlisted } from './figure.js';

/** Each view's horizontal coordinate: x from the side, y from the front. */
export const SIDE = 0;
export const FRONT = 1;
export type View = typeof SIDE | typeof FRONT;

export const coordinates = (points: Float64Array, axis: number): number[] =>
  Array.from({ length: points.length / 3 }, (_, i) => points[3 * i + axis]);

const toMillimetre = (value: number): number => Math.round(value * 1000) / 1000;

/** The range of one coordinate over many sets of points, with a margin. */
export function extent(pointSets: Iterable<Float64Array>, axis: number, margin: number): Interval {
  let [from, to] = [Infinity, -Infinity];
  for (const points of pointSets) {
    for (let i = axis; i < points.length; i += 3) [from, to] = [Math.min(from, points[i]), Math.max(to, points[i])];
  }
  return [from - margin, to + margin];
}

export function ropeOutline(nodes: Float64Array, view: View): { x: number[]; y: number[] } {
  return { x: coordinates(nodes, view).map(toMillimetre), y: coordinates(nodes, 2).map(toMillimetre) };
}

export function ropeTrace(name: string, nodes: Float64Array, view: View, style: Trace): Trace {
  return line(name, coordinates(nodes, view), coordinates(nodes, 2), style);
}

const CAP_ANGLES = linspace(0, Math.PI, 6);

export function bodyOutline(capsules: readonly CapsuleSpec[], ends: Float64Array, view: View): Trace {
  const x: (number | null)[] = [];
  const y: (number | null)[] = [];
  capsules.forEach(({ radius }, i) => {
    const heading = Math.atan2(ends[6 * i + 5] - ends[6 * i + 2], ends[6 * i + 3 + view] - ends[6 * i + view]);
    for (const end of [0, 1]) {
      for (const angle of CAP_ANGLES) {
        const direction = heading + Math.PI / 2 + end * Math.PI + angle;
        x.push(toMillimetre(ends[6 * i + 3 * end + view] + radius * Math.cos(direction)));
        y.push(toMillimetre(ends[6 * i + 3 * end + 2] + radius * Math.sin(direction)));
      }
    }
    x.push(null);
    y.push(null);
  });
  return { x, y };
}

export function bodyTrace(capsules: readonly CapsuleSpec[], ends: Float64Array, view: View, fill = BODY_COLOUR): Trace {
  return {
    type: 'scatter',
    mode: 'lines',
    name: 'robot',
    ...bodyOutline(capsules, ends, view),
    fill: 'toself',
    fillcolor: fill,
    line: { width: 0.6, color: '#ffffff' },
    hoverinfo: 'skip',
    showlegend: false,
  };
}

export const floorTrace = (range: Interval): Trace =>
  unlisted({ ...line('floor', range, [0, 0], { color: GUIDE_COLOUR }), hoverinfo: 'skip' });

/** Joins rings of points into a surface of triangles. */
export function tubeMesh(tubes: number[][][][], style: Trace): Trace {
  const points: number[][] = [];
  const corners: number[][] = [];
  for (const rings of tubes) {
    const around = rings[0].length;
    rings.forEach((ring, index) => {
      const base = points.length;
      points.push(...ring);
      for (let at = base; index > 0 && at < base + around - 1; at++) {
        corners.push([at, at + 1, at - around], [at + 1, at + 1 - around, at - around]);
      }
    });
  }
  const [x, y, z] = [0, 1, 2].map((axis) => compact(points.map((point) => point[axis])));
  const [i, j, k] = [0, 1, 2].map((corner) => corners.map((triangle) => triangle[corner]));
  return { type: 'mesh3d', x, y, z, i, j, k, hoverinfo: 'skip', ...style };
}

export function bodyMesh(capsules: readonly CapsuleSpec[], ends: Float64Array): Trace {
  const tubes = capsules.map(({ radius }, index) => {
    const at = 6 * index;
    const [dx, dy, dz] = [0, 1, 2].map((axis) => ends[at + 3 + axis] - ends[at + axis]);
    const [yaw, tilt] = [Math.atan2(dy, dx), Math.atan2(Math.hypot(dx, dy), dz)];
    const along = [Math.sin(tilt) * Math.cos(yaw), Math.sin(tilt) * Math.sin(yaw), Math.cos(tilt)];
    const first = [Math.cos(tilt) * Math.cos(yaw), Math.cos(tilt) * Math.sin(yaw), -Math.sin(tilt)];
    const second = [-Math.sin(yaw), Math.cos(yaw), 0];
    return [0, 1].flatMap((end) =>
      linspace((end - 1) * (Math.PI / 2), end * (Math.PI / 2), 4).map((latitude) =>
        linspace(0, TURN, 11).map((angle) =>
          [0, 1, 2].map((axis) => {
            const across = Math.cos(angle) * first[axis] + Math.sin(angle) * second[axis];
            return (
              ends[at + 3 * end + axis] + radius * (Math.sin(latitude) * along[axis] + Math.cos(latitude) * across)
            );
          }),
        ),
      ),
    );
  });
  return tubeMesh(tubes, { name: 'robot', color: '#566476' });
}
