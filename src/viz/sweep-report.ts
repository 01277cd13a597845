import { centimetres, metres, rounded } from '../math/format.js';
import { BEST_MEANS, type SweepAxis, type SweepRow, type SweepSummary } from '../plan/sweep.js';
import { axis, colour, type Figure, figure, stacked, type Trace } from './figure.js';
import { KINEMATIC, windowText } from './model-report.js';
import type { Report } from './report.js';
import { SIMULATED } from './sim-report.js';

interface Measure {
  title: string;
  read(row: SweepRow): number | undefined;
}

const scaled = (value: number | undefined, factor: number): number | undefined =>
  value === undefined ? value : factor * value;
const CLEARANCE: Measure = { title: 'clearance (cm)', read: (row) => scaled(row.bodyClearance, 100) };
const WINDOW: Measure = { title: 'window (ms)', read: ({ timingWindow: w }) => w && 1000 * (w.early + w.late) };
const LENGTH: Measure = { title: 'rope (m)', read: (row) => row.ropeLength };
const RADIUS: Measure = { title: 'hand loop (cm)', read: (row) => scaled(row.hands?.radius, 100) };
const POWER: Measure = { title: 'power (W)', read: (row) => row.hands?.meanPower };

const titleOf = ({ key, unit }: SweepAxis): string => (unit ? `${key} (${unit})` : key);
const star = (x: unknown, y: unknown, showlegend: boolean): Trace => ({
  ...{ type: 'scatter', mode: 'markers', name: 'best', x: [x], y: [y], showlegend },
  marker: { symbol: 'star', size: 16, color: colour(4), line: { color: '#000', width: 1 } },
});

function curves({ axes: [along], best }: SweepSummary, rows: readonly SweepRow[], measures: Measure[]): Figure {
  const points = (chosen: readonly SweepRow[], { read }: Measure): Trace => ({
    type: 'scatter',
    x: chosen.map(({ values }) => values[0]),
    y: chosen.map((row) => read(row) ?? null),
  });
  const failing = rows.filter(({ verdict }) => verdict === 'fails');
  return stacked(
    titleOf(along),
    measures.map((measure, i) => ({
      title: measure.title,
      traces: [
        {
          ...points(rows, measure),
          name: measure.title,
          mode: rows.length > 60 ? 'lines' : 'lines+markers',
          line: { color: colour(0) },
          showlegend: false,
        },
        {
          ...points(failing, measure),
          name: 'fails',
          mode: 'markers',
          marker: { symbol: 'x', color: colour(1), size: 8 },
          showlegend: i === 0,
        },
        ...(best ? [star(best.values[0], measure.read(best), i === 0)] : []),
      ],
    })),
  );
}

/** Over the first two keys. Where more vary, each cell shows its working case with the most clearance. */
function map({ axes: [across, up], best }: SweepSummary, rows: readonly SweepRow[], measure: Measure): Figure {
  const perCell = rows.length / across.values.length / up.values.length;
  const cell = (column: number, line: number): number | null => {
    const first = (column * up.values.length + line) * perCell;
    const working = rows.slice(first, first + perCell).filter(({ verdict }) => verdict === 'ok');
    const value =
      working.length > 0
        ? measure.read(working.reduce((a, b) => ((b.bodyClearance ?? 0) > (a.bodyClearance ?? 0) ? b : a)))
        : undefined;
    return value === undefined ? null : Number(value.toPrecision(4));
  };
  const heatmap = {
    ...{ type: 'heatmap', x: across.values, y: up.values, colorscale: 'Viridis', hoverongaps: false },
    z: up.values.map((_, line) => across.values.map((_, column) => cell(column, line))),
    colorbar: { title: { text: measure.title, side: 'right' }, thickness: 12 },
  };
  const plain = { showgrid: false, zeroline: false };
  return figure([heatmap, ...(best ? [star(best.values[0], best.values[1], true)] : [])], {
    xaxis: axis(titleOf(across), plain),
    yaxis: axis(titleOf(up), plain),
  });
}

export function sweepReport(summary: SweepSummary, rows: readonly SweepRow[], name: string): Report {
  const { axes, best, using } = summary;
  const measures = using === 'plan' ? [CLEARANCE, RADIUS, WINDOW, POWER] : [CLEARANCE, WINDOW, LENGTH];
  const facts: Report['facts'] = axes.flatMap(({ key, unit = '' }, i) => {
    const value = best?.values[i];
    return value === undefined
      ? []
      : [[`Best ${key}`, typeof value === 'number' ? `${rounded(value)} ${unit}` : value]];
  });
  if (best?.timingWindow) {
    facts.push(
      ['Its clearance', centimetres(best.bodyClearance ?? 0)],
      ['Take-off may be', windowText(best.timingWindow)],
      ['Its rope', metres(best.ropeLength ?? 0)],
    );
  }
  return {
    title: `Sweep: ${name}`,
    summary,
    headline: `${summary.working} of ${summary.cases} cases work.`,
    facts,
    notes: [
      `The best design has ${BEST_MEANS[using]}.`,
      using === 'model' ? KINEMATIC : `Only the steady cycle is planned, not the start. ${SIMULATED}`,
    ],
    sections: () => [
      {
        heading: 'Results',
        text: `Clearance is from the body, and the window is early plus late.${axes.length > 1 ? ' Blank cells fail.' : ''}${axes.length > 2 ? ' Each cell shows its case with the most clearance.' : ''}`,
        figures:
          axes.length === 1
            ? [curves(summary, rows, measures)]
            : measures.slice(0, 2).map((measure) => map(summary, rows, measure)),
      },
    ],
  };
}
