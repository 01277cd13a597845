import { MOTOR_GROUPS } from '../../plan/body/motor-groups.js';
import { bestOf, groupRows, type SweepRow, type SweepSummary } from '../../plan/sweep.js';
import { axis, colour, type Figure, figure, type Layout, named, stacked, type Trace } from './figure.js';
import { type Scale, scaleOf } from './sweep-scales.js';

interface Measure {
  name: string;
  unit: string;
  read(row: SweepRow): number | undefined;
}

const scaled = (value: number | undefined, factor: number): number | undefined =>
  value === undefined ? value : factor * value;
const CLEARANCE: Measure = { name: 'clearance', unit: 'cm', read: (row) => scaled(row.bodyClearance, 100) };
const WINDOW: Measure = { name: 'window', unit: 'ms', read: ({ timingWindow: w }) => w && 1000 * (w.early + w.late) };
const LENGTH: Measure = { name: 'rope', unit: 'm', read: (row) => row.ropeLength };
const RADIUS: Measure = { name: 'hand loop', unit: 'cm', read: (row) => scaled(row.hands?.radius, 100) };
const POWER: Measure = { name: 'power', unit: 'W', read: (row) => row.hands?.meanPower };
const OF_JOINTS: Measure[] = [
  { name: 'motor used', unit: '%', read: (row) => scaled(row.robot?.share.value, 100) },
  { name: 'torque', unit: 'N·m', read: (row) => row.robot?.torque.value },
  { name: 'speed', unit: 'rad/s', read: (row) => row.robot?.speed.value },
  { name: 'power', unit: 'W', read: (row) => row.robot?.power.value },
];

const ENERGY: Measure = { name: 'energy', unit: 'J a skip', read: (row) => row.robot?.energyPerSkip };
const OF_GROUPS = MOTOR_GROUPS.map(
  (name): Measure => ({ name, unit: '% of motor', read: (row) => scaled(row.robot?.shares[name], 100) }),
);

// With more points than these, markers hide what lies under them.
const MOST_MARKED = { curve: 60, map: 900 };

const titleOf = ({ name, unit }: Measure): string => `${name} (${unit})`;
const readingOf = ({ name, unit }: Measure, field: string): string => `${name}: %{${field}:.4~g} ${unit}`;

const hover = (scales: readonly Scale[], ...lines: string[]): Trace => ({
  hovertemplate: `${[...scales.map((scale) => scale.hover), ...lines].join('<br>')}<extra></extra>`,
});

const STAR: Trace = {
  type: 'scatter',
  mode: 'markers',
  name: 'best',
  marker: { symbol: 'star', size: 16, color: colour(4), line: { color: '#000', width: 1 } },
};

const CROSSES: Trace = {
  type: 'scatter',
  mode: 'markers',
  name: 'fails',
  marker: { symbol: 'x', color: colour(1), size: 8 },
};

function curves(name: string, { axes, best }: SweepSummary, given: readonly SweepRow[], measures: Measure[]): Figure {
  const scale = scaleOf(axes[0], 'x', 'curve');
  const rows = given.toSorted((a, b) => scale.indexOf(a.values[0]) - scale.indexOf(b.values[0]));
  const points = (chosen: readonly SweepRow[], measure: Measure, ...remarks: string[]): Trace => ({
    type: 'scatter',
    x: chosen.map(({ values }) => scale.plotted(values[0])),
    y: chosen.map((row) => measure.read(row) ?? null),
    ...hover([scale], readingOf(measure, 'y'), ...remarks),
  });
  const failing = rows.filter(({ verdict }) => verdict === 'fails');
  const mode = rows.length > MOST_MARKED.curve ? 'lines' : 'lines+markers';
  const drawn = stacked(
    scale.title,
    measures.map((measure, i) => ({
      title: titleOf(measure),
      traces: [
        { ...points(rows, measure), name: titleOf(measure), mode, line: { color: colour(0) }, showlegend: false },
        { ...points(failing, measure, 'fails'), ...CROSSES, showlegend: i === 0 },
        ...(best ? [{ ...points([best], measure, 'best'), ...STAR, showlegend: i === 0 }] : []),
      ],
    })),
  );
  drawn.layout.xaxis = { ...(drawn.layout.xaxis as Layout), ...scale.layout };
  return named(name, drawn);
}

/** Over the first two keys. Where more vary, each cell shows its best case. */
function map({ axes, best }: SweepSummary, rows: readonly SweepRow[], measure: Measure): Figure {
  const scales = [scaleOf(axes[0], 'x', 'map'), scaleOf(axes[1], 'y', 'map')];
  const [across, up] = scales;
  const z = up.values.map(() => across.values.map((): number | null => null));
  const failing: SweepRow[] = [];
  for (const cell of groupRows(rows, ({ values }) => values.slice(0, 2))) {
    const [{ values }] = cell;
    const shown = bestOf(axes, cell);
    const value = shown && measure.read(shown);
    if (value === undefined) failing.push(cell[0]);
    else z[up.indexOf(values[1])][across.indexOf(values[0])] = Number(value.toPrecision(4));
  }
  const heatmap = {
    type: 'heatmap',
    name: titleOf(measure),
    x: across.values.map(across.plotted),
    y: up.values.map(up.plotted),
    z,
    colorscale: 'Viridis',
    colorbar: { title: { text: titleOf(measure), side: 'right' }, thickness: 12 },
    hoverongaps: false,
    ...hover(scales, readingOf(measure, 'z')),
  };
  const points = (chosen: readonly SweepRow[], ...remarks: string[]): Trace => ({
    x: chosen.map(({ values }) => across.plotted(values[0])),
    y: chosen.map(({ values }) => up.plotted(values[1])),
    showlegend: true,
    ...hover(scales, ...remarks),
  });
  const marked = z.length * z[0].length > MOST_MARKED.map ? [] : failing;
  const stars = best
    ? [{ ...STAR, ...points([best], readingOf(measure, 'customdata'), 'best'), customdata: [measure.read(best)] }]
    : [];
  const [xaxis, yaxis] = scales.map(({ title, layout }) =>
    axis(title, { showgrid: false, zeroline: false, ...layout }),
  );
  const drawn = figure([heatmap, { ...CROSSES, ...points(marked, 'fails') }, ...stars], { xaxis, yaxis });
  return named(`map-${titleOf(measure)}`, drawn);
}

/** Curves for one key, and maps for more. */
export function sweepFigures(summary: SweepSummary, rows: readonly SweepRow[]): Figure[] {
  const { axes, using, wholeBody } = summary;
  const ofRope = using === 'plan' ? [CLEARANCE, RADIUS, WINDOW, POWER] : [CLEARANCE, WINDOW, LENGTH];
  if (!wholeBody)
    return axes.length === 1
      ? [curves('sweep', summary, rows, ofRope)]
      : ofRope.slice(0, 2).map((measure) => map(summary, rows, measure));
  const shares = [...OF_GROUPS.filter(({ read }) => rows.some((row) => read(row) !== undefined)), ENERGY];
  if (axes.length > 1) return [...OF_JOINTS, ...shares].map((measure) => map(summary, rows, measure));
  return [curves('shares', summary, rows, shares), curves('sweep', summary, rows, [...OF_JOINTS, CLEARANCE])];
}
