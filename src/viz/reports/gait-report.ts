import { centimetres, rounded, seconds } from '../../math/format.js';
import { isOnBothFeet } from '../../model/scenario.js';
import type { PartSummary, PlanSummary } from '../../plan/result.js';
import type { Table } from './report.js';

function feetName({ feet }: PartSummary): string {
  if (isOnBothFeet(feet)) return 'both feet';
  if (feet.every((landing) => landing === feet[0])) return `the ${feet[0]} foot`;
  return feet.length === 2 && !feet.includes('both') ? 'alternate feet' : feet.join(', ');
}

const gaitName = (part: PartSummary): string =>
  [
    feetName(part),
    ...(part.turns > 1 ? [`${part.turns} turns a jump`] : []),
    ...(part.speed > 0 ? [`forward at ${rounded(part.speed, 3)} m/s`] : []),
  ].join(', ');

/** None for plain skips. */
export function gaitFacts({ parts = [], scenario }: PlanSummary): [string, string][] {
  const isBackward = scenario.rope.direction === 'backward';
  const name = parts.length > 1 ? `a routine of ${parts.length} parts` : parts.map(gaitName).join('');
  if (!isBackward && ['', 'both feet'].includes(name)) return [];
  return [['Gait', isBackward ? `${name}; the rope turns backward, from before the toes` : name]];
}

/** A plan's parts, in order. */
export const partTable = ({ parts = [] }: PlanSummary): Table => ({
  columns: ['gait', 'jump', 'cadence', 'skips', 'steady skips', 'steady from', 'hand loop'],
  rows: parts.map((part) => [
    gaitName(part),
    centimetres(part.height),
    `${rounded(60 / part.period, 3)} rpm`,
    `${part.skips}`,
    `${part.steadySkips}`,
    seconds(part.from),
    centimetres(part.loop.radius),
  ]),
});
