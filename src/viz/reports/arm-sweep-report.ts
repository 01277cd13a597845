import { gapLength, metres, percent, rounded, shareOfLimit } from '../../math/format.js';
import { least } from '../../math/numbers.js';
import type { ArmSweep } from '../../pipeline/arm-sweep.js';
import type { RobotDemand } from '../../plan/sweep.js';
import { NOISE } from '../../plan/tuning.js';
import type { Table } from './report.js';

const demandsOf = ({ rows }: ArmSweep): RobotDemand[] =>
  rows.flatMap(({ verdict, robot }) => (verdict === 'ok' && robot ? robot : []));

/** The lengths at which a figure is least, within the planner's noise. */
function leastAt(demands: RobotDemand[], figure: (demand: RobotDemand) => number): string {
  const lowest = figure(least(demands, figure));
  const tied = demands.filter((each) => figure(each) <= (1 + NOISE.share) * lowest).map(({ armLength }) => armLength);
  if (tied.length > 1 && tied.length === demands.length) return 'alike for all that work';
  return `least with arms of ${tied.map((length) => rounded(length, 3)).join(' or ')} m`;
}

/** One sentence. */
export function armsConclusion(sweep: ArmSweep): string {
  const demands = demandsOf(sweep);
  const { best } = sweep.summary;
  if (!best?.robot) return `No plan was found with any of these ${sweep.rows.length} lengths.`;
  const { share } = best.robot;
  return (
    `${demands.length} of ${sweep.rows.length} lengths skip: the busiest motor's share (${percent(share.value)} of ${share.joint}) is ${leastAt(demands, (each) => each.share.value)}, ` +
    `the arms' own is ${leastAt(demands, ({ shares }) => shares.arms ?? 0)}, and the energy is ${leastAt(demands, (each) => each.energyPerSkip)}.`
  );
}

/** The closed form knows no motors, so its answer is the most room for the rope. */
export function closedFormConclusion({ closedForm }: ArmSweep): string {
  const working = closedForm.filter(({ verdict }) => verdict === 'ok');
  if (working.length === 0) return `In the closed form, with straight arms, none works. ${closedForm[0].problems[0]}`;
  const gapOf = ({ result }: (typeof working)[number]): number => result?.summary.clearance.body ?? 0;
  const roomiest = least(working, (each) => -gapOf(each));
  return `The closed form, with straight arms and no motors, has most clearance with arms of ${metres(roomiest.armLength)}: ${gapLength(gapOf(roomiest))}.`;
}

export function armSweepTable({ rows, closedForm }: ArmSweep): Table {
  const orDash = (value: number | undefined, write: (value: number) => string): string =>
    value === undefined ? '–' : write(value);
  return {
    columns: [
      'arms',
      'verdict',
      "arms' share",
      "legs' share",
      "waist's share",
      'energy a skip',
      'rope',
      "closed form's rope",
      'its clearance',
    ],
    rows: rows.map(({ values, verdict, robot, ropeLength }, i) => [
      `× ${values[0]}, ${metres(closedForm[i].armLength)}`,
      verdict,
      ...[robot?.shares.arms, robot?.shares.legs, robot?.shares.waist].map((share) => orDash(share, shareOfLimit)),
      orDash(robot?.energyPerSkip, (energy) => `${rounded(energy, 3)} J`),
      orDash(ropeLength, metres),
      orDash(closedForm[i].result?.summary.rope.length, metres),
      orDash(closedForm[i].result?.summary.clearance.body, gapLength),
    ]),
  };
}
