import { InputError } from '../math/errors.js';
import { AXES } from '../math/trajectory.js';
import { SIDES, STAGES, type Stage } from '../model/arms.js';
import { PHASES, type Phase } from '../model/jump/poses.js';
import type { HandTable } from '../sim/hands.js';
import type { RopeState } from '../sim/kernel/chain.js';
import { LINKS } from '../sim/setup.js';
import type { SimulationFrame } from '../sim/simulation.js';
import type { Column } from './csv.js';
import { findName } from './names.js';
import { MOTION_COLUMNS, type NodeRow, ROPE_COLUMNS } from './series.js';
import { readRows } from './table.js';

const HAND_COLUMNS = SIDES.flatMap((side) => AXES.map((axis) => `${side}_hand_${axis}`));

/** Reads `t` and the six hand positions. A trajectory.csv, known by its `contact` and `z`, brings the body and stages too. */
export function parseHands(text: string, source = 'The hands file'): HandTable {
  const t: number[] = [];
  const lines: number[] = [];
  const hands: number[][] = HAND_COLUMNS.map(() => []);
  const [x, z, soleX, soleZ]: number[][] = [[], [], [], []];
  const stages: (Stage | undefined)[] = [];
  const phases: (Phase | undefined)[] = [];
  readRows(text, source, ['t', ...HAND_COLUMNS], (row) => {
    const time = row.number('t');
    if (time <= t[t.length - 1]) {
      throw new InputError(
        `${source}, row ${row.line}: t is ${time}, after ${t.at(-1)} in row ${lines.at(-1)}. Times must increase.`,
      );
    }
    t.push(time);
    lines.push(row.line);
    for (const [i, column] of HAND_COLUMNS.entries()) hands[i].push(row.number(column));
    if (!row.has('contact') || !row.has('z')) return true;
    const optional = (column: string, otherwise: number): number => (row.has(column) ? row.number(column) : otherwise);
    z.push(row.number('z'));
    x.push(optional('x', 0));
    soleX.push(optional('sole_x', optional('x', 0)));
    soleZ.push(optional('sole_z', Math.max(0, row.number('z'))));
    stages.push(findName(row.text('stage'), STAGES));
    phases.push(findName(row.text('phase'), PHASES));
    return true;
  });
  if (t.length < 2) throw new InputError(`${source} has ${t.length} rows of hands, but needs at least 2.`);
  const packed = (values: number[]): Float64Array => Float64Array.from(values);
  const whole = <Label>(labels: (Label | undefined)[]): Label[] | undefined =>
    labels.length > 0 && !labels.includes(undefined) ? (labels as Label[]) : undefined;
  const body = { x: packed(x), z: packed(z), soleX: packed(soleX), soleZ: packed(soleZ), phases: whole(phases) };
  const [left, right] = [hands.slice(0, 3).map(packed), hands.slice(3).map(packed)];
  return { t: packed(t), lines, left, right, body: z.length > 0 ? body : undefined, stages: whole(stages) };
}

/** Reads the first time of a rope.csv. Without `vx`, `vy` and `vz` the rope is at rest. */
export function parseRopeState(text: string, source = 'The rope file'): RopeState {
  const positions: number[] = [];
  const velocities: number[] = [];
  let t: number | undefined;
  readRows(text, source, ['t', 'node', ...AXES], (row) => {
    t ??= row.number('t');
    if (row.number('t') !== t) return false;
    const node = positions.length / 3;
    if (row.number('node') !== node || node > LINKS.most) {
      throw new InputError(
        `${source}, row ${row.line}: node is ${row.text('node')}, but nodes must count up from 0, to ${LINKS.most} at most.`,
      );
    }
    const moves = AXES.some((axis) => row.has(`v${axis}`));
    positions.push(...AXES.map((axis) => row.number(axis)));
    velocities.push(...AXES.map((axis) => (moves ? row.number(`v${axis}`) : 0)));
    return true;
  });
  if (t === undefined) throw new InputError(`${source} has no rows under its header.`);
  return { t, positions: Float64Array.from(positions), velocities: Float64Array.from(velocities) };
}

export const FRAME_COLUMNS: readonly Column<SimulationFrame>[] = [
  ...MOTION_COLUMNS.map(([name, read]): Column<SimulationFrame> => [name, (frame) => read(frame.motion)]),
  ['stage', (frame) => frame.motion.stage],
  ...SIDES.flatMap((side): Column<SimulationFrame>[] => [
    ...AXES.map((axis): Column<SimulationFrame> => [`${side}_force_${axis}`, (frame) => frame.forces[side][axis]]),
    [`${side}_power`, (frame) => frame.powers[side]],
  ]),
];

export const SIMULATED_ROPE_COLUMNS: readonly Column<NodeRow<SimulationFrame>>[] = [
  ...ROPE_COLUMNS,
  ...AXES.map(
    (axis, i): Column<NodeRow<SimulationFrame>> => [`v${axis}`, ({ frame, node }) => frame.velocities[3 * node + i]],
  ),
  ['tension', ({ frame, node }) => frame.tensions[node]],
];
