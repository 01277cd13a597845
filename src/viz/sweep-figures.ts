import { rounded } from '../math/format.js';
import { bestOf, groupRows, type SweepAxis, type SweepRow, type SweepSummary } from '../plan/sweep.js';
import { axis, colour, type Figure, figure, type Layout, named, stacked, type Trace } from './figure.js';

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
const OF_JOINTS: Measure[] = [
  { title: 'motor used (%)', read: (row) => scaled(row.robot?.share.value, 100) },
  { title: 'torque (N·m)', read: (row) => row.robot?.torque.value },
  { title: 'speed (rad/s)', read: (row) => row.robot?.speed.value },
  { title: 'power (W)', read: (row) => row.robot?.power.value },
];

// With more points than these, markers hide what lies under them.
const MOST_MARKED = { curve: 60, map: 900, ticks: 7 };

export const axisTitle = ({ key, unit }: SweepAxis): string => (unit ? `${key} (${unit})` : key);

const isNumeric = ({ values }: SweepAxis): boolean => values.every((value) => typeof value === 'number');

/** Each value once: numbers rising, and names as they were given. */
function ticksOf(along: SweepAxis): SweepAxis['values'] {
  const distinct = [...new Set(along.values)];
  return isNumeric(along) ? distinct.sort((a, b) => Number(a) - Number(b)) : distinct;
}

const placesOf = (along: SweepAxis): Map<number | string, number> =>
  new Map(ticksOf(along).map((value, place) => [value, place]));

const scaleOf = (along: SweepAxis): Layout =>
  isNumeric(along) ? {} : { type: 'category', categoryorder: 'array', categoryarray: ticksOf(along) };

/** A map's cells reach halfway to their neighbours, so round ticks would hide which values were tried. */
function triedTicks(along: SweepAxis): Layout {
  const tickvals = ticksOf(along);
  if (!isNumeric(along) || tickvals.length > MOST_MARKED.ticks) return {};
  return { tickvals, ticktext: tickvals.map((value) => rounded(Number(value))) };
}

const star = (x: unknown, y: unknown, showlegend: boolean): Trace => ({
  ...{ type: 'scatter', mode: 'markers', name: 'best', x: [x], y: [y], showlegend },
  marker: { symbol: 'star', size: 16, color: colour(4), line: { color: '#000', width: 1 } },
});

const CROSSES: Trace = {
  ...{ type: 'scatter', name: 'fails', mode: 'markers' },
  marker: { symbol: 'x', color: colour(1), size: 8 },
};

function curves({ axes: [along], best }: SweepSummary, given: readonly SweepRow[], measures: Measure[]): Figure {
  const places = placesOf(along);
  const placeOf = ({ values }: SweepRow): number => places.get(values[0]) as number;
  const rows = given.toSorted((a, b) => placeOf(a) - placeOf(b));
  const points = (chosen: readonly SweepRow[], { read }: Measure): Trace => ({
    type: 'scatter',
    x: chosen.map(({ values }) => values[0]),
    y: chosen.map((row) => read(row) ?? null),
  });
  const failing = rows.filter(({ verdict }) => verdict === 'fails');
  const mode = rows.length > MOST_MARKED.curve ? 'lines' : 'lines+markers';
  const drawn = stacked(
    axisTitle(along),
    measures.map((measure, i) => ({
      title: measure.title,
      traces: [
        { ...points(rows, measure), name: measure.title, mode, line: { color: colour(0) }, showlegend: false },
        { ...points(failing, measure), ...CROSSES, showlegend: i === 0 },
        ...(best ? [star(best.values[0], measure.read(best), i === 0)] : []),
      ],
    })),
  );
  drawn.layout.xaxis = { ...(drawn.layout.xaxis as Layout), ...scaleOf(along) };
  return named('sweep', drawn);
}

/** Over the first two keys. Where more vary, each cell shows its best case. */
function map({ axes, best }: SweepSummary, rows: readonly SweepRow[], measure: Measure): Figure {
  const [x, y] = axes.map(ticksOf);
  const [columns, lines] = axes.map(placesOf);
  const z = y.map(() => x.map((): number | null => null));
  const failing: SweepRow['values'][] = [];
  for (const cell of groupRows(rows, ({ values }) => values.slice(0, 2))) {
    const [{ values }] = cell;
    const shown = bestOf(axes, cell);
    const value = shown && measure.read(shown);
    if (value === undefined) failing.push(values);
    else z[lines.get(values[1]) as number][columns.get(values[0]) as number] = Number(value.toPrecision(4));
  }
  const heatmap = {
    ...{ type: 'heatmap', x, y, z, colorscale: 'Viridis', hoverongaps: false },
    colorbar: { title: { text: measure.title, side: 'right' }, thickness: 12 },
  };
  const marked = x.length * y.length > MOST_MARKED.map ? [] : failing;
  const crosses = { ...CROSSES, x: marked.map(([across]) => across), y: marked.map(([, up]) => up), showlegend: true };
  const [xaxis, yaxis] = axes.map((each) =>
    axis(axisTitle(each), { showgrid: false, zeroline: false, ...scaleOf(each), ...triedTicks(each) }),
  );
  const drawn = figure([heatmap, crosses, ...(best ? [star(best.values[0], best.values[1], true)] : [])], {
    xaxis,
    yaxis,
  });
  return named(`map-${measure.title}`, drawn);
}

/** Curves for one key, and maps for more. */
export function sweepFigures(summary: SweepSummary, rows: readonly SweepRow[]): Figure[] {
  const { axes, using, wholeBody } = summary;
  const ofRope = using === 'plan' ? [CLEARANCE, RADIUS, WINDOW, POWER] : [CLEARANCE, WINDOW, LENGTH];
  if (axes.length === 1) return [curves(summary, rows, wholeBody ? [...OF_JOINTS, CLEARANCE] : ofRope)];
  return (wholeBody ? OF_JOINTS : ofRope.slice(0, 2)).map((measure) => map(summary, rows, measure));
}
