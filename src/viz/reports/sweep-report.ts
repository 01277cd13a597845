import {
  centimetres,
  fixed,
  gapLength,
  metres,
  percent,
  ropeLengthText,
  rounded,
  shareOfLimit,
} from '../../math/format.js';
import { MOTOR_GROUPS } from '../../plan/body/motor-groups.js';
import {
  bestMeans,
  groupRows,
  type RobotDemand,
  ratingAxis,
  type SweepAxis,
  type SweepRow,
  type SweepSummary,
  type WorstJoint,
} from '../../plan/sweep.js';
import { CLEARANCE } from '../../plan/tuning.js';
import { sweepFigures } from '../figures/sweep-figures.js';
import { axisTitle, quantityText, scaleOf, valueWriter } from '../figures/sweep-scales.js';
import { clearanceGauge, type Gauge } from './gauges.js';
import { KINEMATIC, windowText } from './model-report.js';
import type { Report, Section, Table } from './report.js';
import { handleNotes } from './rope-note.js';
import { SIMULATED } from './sim-report.js';

// A table of a page or a terminal; sweep.csv has every case.
const MOST_ROWS = 40;
const MOST_COLUMNS = 7;
const PROBLEMS_SHOWN = 2;

/** Writes a case's values, one for each axis. */
function cellWriter(axes: readonly SweepAxis[]): (values: SweepRow['values']) => string[] {
  const writers = axes.map(valueWriter);
  return (values) => values.map((value, i) => writers[i](value));
}

const leftOut = (count: number): string =>
  count > MOST_ROWS ? ` Only ${MOST_ROWS} of ${count} are shown; sweep.csv has them all.` : '';

const atJoint = ({ value, joint }: WorstJoint, unit: string): string => `${rounded(value, 3)} ${unit}, ${joint}`;
const SHARE = 'hardest-worked motor';
const shareText = ({ share }: RobotDemand): string => `${shareOfLimit(share.value)}, ${share.joint}`;
type Demand = [label: string, text: (demand: RobotDemand) => string];
const DEMANDS: Demand[] = [
  ['jump', ({ jump }) => `${centimetres(jump.height)} at ${rounded(60 / jump.period, 3)} rpm`],
  [SHARE, shareText],
  ...MOTOR_GROUPS.map(
    (group): Demand => [group, ({ shares }) => (shares[group] === undefined ? '' : shareOfLimit(shares[group]))],
  ),
  ['energy a skip', ({ energyPerSkip }) => `${rounded(energyPerSkip, 3)} J`],
  ['most torque', ({ torque }) => atJoint(torque, 'N·m')],
  ['most speed', ({ speed }) => atJoint(speed, 'rad/s')],
  ['most power', ({ power }) => atJoint(power, 'W')],
];

function demandTable({ axes }: SweepSummary, rows: readonly SweepRow[], demands: Demand[]): Table {
  const cellsOf = cellWriter(axes);
  return {
    columns: [...axes.map(axisTitle), 'verdict', ...demands.map(([label]) => label)],
    rows: rows
      .slice(0, MOST_ROWS)
      .map(({ values, verdict, robot }) => [
        ...cellsOf(values),
        robot?.clearsRope === false ? 'misses the rope' : verdict,
        ...demands.map(([, text]) => (robot ? text(robot) : '')),
      ]),
  };
}

/** For a few cases, spread over the sweep. */
function torqueSection({ axes }: SweepSummary, rows: readonly SweepRow[]): Section {
  const planned = rows.filter(({ robot }) => robot?.clearsRope);
  const count = Math.min(MOST_COLUMNS, planned.length);
  const shown = Array.from(
    { length: count },
    (_, i) => planned[Math.round((i * (planned.length - 1)) / Math.max(1, count - 1))],
  );
  const names = [...new Set(shown.flatMap(({ robot }) => robot?.joints.map(({ name }) => name) ?? []))];
  const cellOf = ({ robot }: SweepRow, name: string): string => {
    const joint = robot?.joints.find((each) => each.name === name);
    return joint ? `${fixed(joint.peakTorque, 1)} / ${fixed(joint.rmsTorque, 1)}` : '';
  };
  return {
    heading: "Each joint's torque",
    text: `In N·m: the peak from rest to rest, and the RMS of a steady skip. The columns are values of ${axes.map(axisTitle).join(' and ')}; joints.csv has every case.`,
    table: {
      columns: ['joint', ...shown.map(({ values }) => cellWriter(axes)(values).join(', '))],
      rows: names.map((name) => [name, ...shown.map((row) => cellOf(row, name))]),
    },
  };
}

function weakestTable({ axes }: SweepSummary, weakest: readonly SweepRow[]): Table {
  const rated = ratingAxis(axes);
  const cellsOf = cellWriter(axes);
  return {
    columns: [...axes.toSpliced(rated, 1).map(axisTitle), `least ${axisTitle(axes[rated])} that works`, SHARE],
    rows: weakest
      .slice(0, MOST_ROWS)
      .map(({ values, verdict, robot }) => [
        ...cellsOf(values).toSpliced(rated, 1),
        `${verdict === 'ok' ? '' : 'none up to '}${cellsOf(values)[rated]}`,
        robot ? `${shareText(robot)}${robot.clearsRope ? '' : '; misses the rope'}` : '',
      ]),
  };
}

/** Causes take turns, so that a rare one is not crowded out. */
function failureSection({ axes }: SweepSummary, failing: readonly SweepRow[]): Section {
  const causes = groupRows(failing, ({ findings: [{ check, part }] }) => [check, part]);
  const inTurn = causes.flatMap((cause) => cause.slice(0, MOST_ROWS).map((row, turn) => ({ row, turn })));
  const shown = new Set(
    inTurn
      .sort((a, b) => a.turn - b.turn)
      .slice(0, MOST_ROWS)
      .map(({ row }) => row),
  );
  const cellsOf = cellWriter(axes);
  const why = (problems: string[]): string =>
    problems.slice(0, PROBLEMS_SHOWN).join(' ') +
    (problems.length > PROBLEMS_SHOWN ? ` (${problems.length - PROBLEMS_SHOWN} more in sweep.csv)` : '');
  return {
    heading: 'Why cases fail',
    text: `${failing.length === 1 ? 'One case fails' : `${failing.length} cases fail`}.${leftOut(failing.length)}`,
    table: {
      columns: [...axes.map(axisTitle), 'why'],
      rows: failing.filter((row) => shown.has(row)).map(({ values, problems }) => [...cellsOf(values), why(problems)]),
      isProse: true,
    },
  };
}

/** The values of one key among the best cases: a range, if they are numbers with no other case between them. */
export function bestText({ axes, best, tied = best ? [best.values] : [] }: SweepSummary, index: number): string {
  const axis = axes[index];
  const { values } = scaleOf(axis, 'x', 'curve');
  const own = values.filter((value) => tied.some((each) => each[index] === value));
  const [first, last] = [own[0], own[own.length - 1]];
  const isRange =
    own.length > 2 && typeof first === 'number' && values.indexOf(last) - values.indexOf(first) < own.length;
  return isRange
    ? `${valueWriter(axis)(first)} to ${quantityText(axis, last)}`
    : own.map((value) => quantityText(axis, value)).join(', ');
}

function bestFacts(summary: SweepSummary): Report['facts'] {
  const { axes, best, tied = [] } = summary;
  if (!best?.timingWindow) return [];
  const facts: Report['facts'] = axes.map((axis, i) => [`Best ${axis.key}`, bestText(summary, i)]);
  const own = axes.map((axis, i) => quantityText(axis, best.values[i])).join(', ');
  if (tied.length > 1)
    facts.push([
      `Of those ${tied.length}, which tie within the planner's noise`,
      `${own} has the ${best.robot ? 'least energy' : 'smallest loop'}`,
    ]);
  if (best.robot) facts.push(['Its arms', metres(best.robot.armLength)], [`Its ${SHARE}`, shareText(best.robot)]);
  return [
    ...facts,
    ['Its clearance', gapLength(best.bodyClearance ?? 0)],
    ['Take-off may be', windowText(best.timingWindow)],
    ['Its rope', ropeLengthText(best.ropeLength ?? 0)],
  ];
}

function bestGauges({ best, scenario, using }: SweepSummary): Gauge[] {
  if (best?.bodyClearance === undefined) return [];
  const clearance = clearanceGauge(
    { minimum: best.bodyClearance, part: 'body' },
    scenario,
    using === 'plan' ? CLEARANCE.least : 0,
  );
  const motor = best.robot?.share;
  return [
    { ...clearance, label: 'Best case: clearance' },
    ...(motor ? [{ label: 'Best case: motor', share: motor.value, text: motor.joint }] : []),
  ];
}

function methodNotes(summary: SweepSummary): string[] {
  const { using, wholeBody, scenario, axes } = summary;
  if (wholeBody) {
    return [
      `Each case is a whole-body plan from rest to rest, which must leave ${percent(scenario.robot.torqueReserve)} of each motor's torque unused. A case that fails had no plan found, though one may exist.`,
      SIMULATED,
    ];
  }
  const varied = axes.find(({ key }) => key === 'rope.handleMass')?.values.find(Boolean);
  const handleMass = Number(varied ?? scenario.rope.handleMass);
  return [
    using === 'model' ? KINEMATIC : `Only the steady cycle is planned, not the start. ${SIMULATED}`,
    ...(scenario.robot.urdf
      ? ["Only the robot's dimensions count here. --using plan judges its joints and motors."]
      : []),
    ...handleNotes({ scenario: { ...scenario, rope: { ...scenario.rope, handleMass } } }),
  ];
}

function figureText({ axes, wholeBody, partial }: SweepSummary): string {
  return [
    wholeBody
      ? "Each figure is that of the worst joint. A motor's use is the share of its torque at that speed, or of its speed limit."
      : 'Clearance is from the body, and the window is early plus late.',
    ...(axes.length > 1 ? [partial ? 'Blank cells fail, or were not reached.' : 'Blank cells fail.'] : []),
    ...(axes.length > 2 ? ['Each cell shows its best case.'] : []),
  ].join(' ');
}

export function sweepReport(summary: SweepSummary, rows: readonly SweepRow[], name: string): Report {
  const { wholeBody, partial, weakest } = summary;
  const failing = rows.filter(({ verdict }) => verdict === 'fails');
  const head = weakest ? weakestTable(summary, weakest) : demandTable(summary, rows, DEMANDS.slice(0, -3));
  const loads = (): Section => ({
    heading: 'What each case asks of the joints',
    text: `The peaks from rest to rest. Those of a motion that misses the rope belong to no real skip.${leftOut(rows.length)}`,
    table: demandTable(summary, rows, DEMANDS),
  });
  return {
    title: `${partial ? 'Partial sweep' : 'Sweep'}: ${name}`,
    summary,
    headline: `${summary.working} of ${summary.cases} ${partial ? 'finished ' : ''}cases work.`,
    gauges: bestGauges(summary),
    advice: ['Widen the ranges of --vary, towards the cases that fail by least.'],
    caveats: methodNotes(summary),
    facts: bestFacts(summary),
    table: wholeBody ? head : undefined,
    notes: [`The best design has ${bestMeans(summary)}.${wholeBody ? leftOut((weakest ?? rows).length) : ''}`],
    sections: () => [
      { heading: 'Results', text: figureText(summary), figures: sweepFigures(summary, rows), isOpen: true },
      ...(wholeBody ? [loads(), torqueSection(summary, rows)] : []),
      ...(failing.length > 0 ? [{ ...failureSection(summary, failing), isOpen: summary.working === 0 }] : []),
    ],
  };
}
