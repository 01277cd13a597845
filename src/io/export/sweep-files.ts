import type { SweepRow, SweepSummary } from '../../plan/sweep.js';
import { type Column, csv } from '../csv.js';

const HAND_COLUMNS: Column<SweepRow>[] = [
  ['hand_radius', ({ hands }) => hands?.radius],
  ['hand_force', ({ hands }) => hands?.peakForce],
  ['hand_power', ({ hands }) => hands?.meanPower],
];

const ROBOT_COLUMNS: Column<SweepRow>[] = [
  ['arm_length', ({ robot }) => robot?.armLength],
  ['mass', ({ robot }) => robot?.mass],
  ['jump_height', ({ robot }) => robot?.jump.height],
  ['jump_period', ({ robot }) => robot?.jump.period],
  ['clears_rope', ({ robot }) => robot && Number(robot.clearsRope)],
  ...(['torque', 'speed', 'power', 'share'] as const).flatMap((name): Column<SweepRow>[] => [
    [`worst_${name}`, ({ robot }) => robot?.[name].value],
    [`worst_${name}_joint`, ({ robot }) => robot?.[name].joint],
  ]),
];

// Scripts read columns by number, so these follow the problems.
const DESIGN_COLUMNS: Column<SweepRow>[] = [
  ['arm_share', ({ robot }) => robot?.shares.arms],
  ['leg_share', ({ robot }) => robot?.shares.legs],
  ['waist_share', ({ robot }) => robot?.shares.waist],
  ['energy_per_skip', ({ robot }) => robot?.energyPerSkip],
];

/** A row for each joint of each case. */
export function sweepJointsCsv({ axes }: SweepSummary, rows: readonly SweepRow[]): Iterable<string> {
  const joints = rows.flatMap(
    ({ values, verdict, robot }) => robot?.joints.map((joint) => ({ values, verdict, ...joint })) ?? [],
  );
  type Row = (typeof joints)[number];
  const columns: Column<Row>[] = [
    ...axes.map(({ key }, i): Column<Row> => [key, ({ values }) => values[i]]),
    ['verdict', (row) => row.verdict],
    ['joint', (row) => row.name],
    ['peak_torque', (row) => row.peakTorque],
    ['rms_torque', (row) => row.rmsTorque],
    ['peak_speed', (row) => row.peakSpeed],
    ['share', (row) => row.share],
  ];
  return csv(columns, joints);
}

export function sweepCsv(
  { axes, using, wholeBody, partial }: SweepSummary,
  rows: readonly SweepRow[],
): Iterable<string> {
  const columns: Column<SweepRow>[] = [
    ...axes.map(({ key }, i): Column<SweepRow> => [key, ({ values }) => values[i]]),
    ['verdict', (row) => row.verdict],
    ['rope_length', (row) => row.ropeLength],
    ['clearance', (row) => row.clearance?.minimum],
    ['clearance_part', (row) => row.clearance?.part],
    ['body_clearance', (row) => row.bodyClearance],
    ['window_early', (row) => row.timingWindow?.early],
    ['window_late', (row) => row.timingWindow?.late],
    ...(using === 'plan' ? HAND_COLUMNS : []),
    ...(wholeBody ? ROBOT_COLUMNS : []),
    ['problems', (row) => row.problems.join(' ')],
    ...(wholeBody ? DESIGN_COLUMNS : []),
  ];
  if (rows[0]?.folder !== undefined) columns.push(['folder', (row) => row.folder]);
  if (partial) columns.push(['partial_sweep', () => 1]);
  return csv(columns, rows);
}
