import type { Shape } from '../geometry/shapes.js';
import type { Snapshot } from '../model/body.js';
import {
  bodyCorners,
  bodyOutline,
  bodyTrace,
  extent,
  FRONT,
  floorTrace,
  ropeOutline,
  SIDE,
  type View,
} from './drawing.js';
import { type Figure, GUIDE_COLOUR, type Panel, ROPE_COLOUR, type Trace, toScale } from './figure.js';

export interface Animation {
  shapes: readonly Shape[];
  /** Evenly spaced in time. A label is shown beside the time. */
  snapshots: readonly (Snapshot & { label?: string })[];
  ropeName?: string;
  /** A second rope, drawn dotted for comparison. */
  ghost?: { name: string; ropes: readonly Float64Array[] };
}

// A rope at two turns a second is a blur in real time.
const SLOW_MOTION = 2;

function controls(labels: string[], frameMilliseconds: number): Record<string, unknown> {
  const timing = (duration: number): Trace => ({
    mode: 'immediate',
    frame: { duration, redraw: false },
    transition: { duration: 0 },
  });
  return {
    updatemenus: [
      {
        type: 'buttons',
        direction: 'left',
        showactive: false,
        ...{ x: 1, xanchor: 'right', y: 0, yanchor: 'top', pad: { t: 46 } },
        buttons: [
          { label: 'Play', method: 'animate', args: [null, { ...timing(frameMilliseconds), fromcurrent: true }] },
          { label: 'Pause', method: 'animate', args: [[null], timing(0)] },
        ],
      },
    ],
    sliders: [
      {
        ...{ x: 0, len: 1, y: 0, yanchor: 'top', pad: { t: 56 } },
        ...{ ticklen: 0, minorticklen: 0, tickcolor: 'transparent', font: { color: 'transparent', size: 1 } },
        currentvalue: { prefix: 't = ', font: { color: '#1d2530', size: 13 } },
        transition: { duration: 0 },
        steps: labels.map((label, i) => ({ label, method: 'animate', args: [[String(i)], timing(0)] })),
      },
    ],
  };
}

/** The robot and its rope from the side and the front, true to scale, with play and a time slider. */
export function animationFigure({ shapes, snapshots, ropeName = 'rope', ghost }: Animation): Figure {
  const everything = [
    ...snapshots.flatMap(({ rope, body }) => [rope, bodyCorners(shapes, body)]),
    ...(ghost?.ropes ?? []),
  ];
  const margin = 1.5 * Math.max(0.08, ...shapes.map(({ radius }) => radius));
  const moving = (frame: number, view: View): Trace[] => [
    bodyOutline(shapes, snapshots[frame].body, view),
    ropeOutline(ghost?.ropes[frame] ?? new Float64Array(), view),
    ropeOutline(snapshots[frame].rope, view),
  ];
  const panel = (view: View): Panel => {
    const range = extent(everything, view, margin);
    const [, ghostRope, rope] = moving(0, view);
    const style = {
      type: 'scatter',
      mode: 'lines',
      hoverinfo: 'skip',
      showlegend: view === SIDE && ghost !== undefined,
    };
    return {
      xTitle: view === SIDE ? 'side view: x (m)' : 'front view: y (m)',
      range,
      traces: [
        bodyTrace(shapes, snapshots[0].body, view),
        { ...style, ...ghostRope, name: ghost?.name, line: { color: GUIDE_COLOUR, dash: 'dot', width: 1.5 } },
        { ...style, ...rope, name: ropeName, line: { color: ROPE_COLOUR, width: 2.5 } },
        floorTrace(range),
      ],
    };
  };
  const [lowest, highest] = extent(everything, 2, margin);
  const labels = snapshots.map(({ t, label }) => `${t.toFixed(2)} s${label ? `, ${label}` : ''}`);
  const frameMilliseconds = 1000 * SLOW_MOTION * ((snapshots[1]?.t ?? snapshots[0].t) - snapshots[0].t);
  return {
    ...toScale([panel(SIDE), panel(FRONT)], 'z (m)', [Math.min(lowest, -margin), highest], {
      ...controls(labels, frameMilliseconds),
      margin: { l: 44, r: 12, t: 28, b: 124 },
      meta: { size: 'tall', frameMilliseconds },
    }),
    frames: snapshots.map((_, i) => ({
      name: String(i),
      data: [...moving(i, SIDE), ...moving(i, FRONT)],
      traces: [0, 1, 2, 4, 5, 6],
    })),
  };
}
