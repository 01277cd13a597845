import { InputError } from '../math/errors.js';
import { linspace } from '../math/numbers.js';
import { evaluateCase, type SweepAxis, type SweepMethod, type SweepRow } from '../plan/sweep.js';
import { type Column, csv } from './csv.js';
import { resolveScenario } from './scenario.js';
import { KEYS, type Settings } from './scenario-keys.js';
import { read, UNITS, whole } from './schemas.js';
import { mergeSettings, readKey, readSettings } from './settings.js';

export const MOST_CASES = 100_000;

/** Reads `from:to:count` or `a,b,c` for a key. Values come out in SI. */
export function readAxis(name: string, text: string): SweepAxis {
  const key = readKey(name);
  if (key === 'robot.urdf') {
    throw new InputError(
      'robot.urdf cannot be varied: a sweep reads one robot. Run a sweep for each file, with --set robot.urdf=FILE.',
    );
  }
  const unit = UNITS.get(KEYS[key])?.unit;
  const scalar = (value: string): number | string => {
    const result = read<unknown>(key, KEYS[key], value.trim());
    if (typeof result === 'number' || typeof result === 'string') return result;
    throw new InputError(`${key} cannot be varied.`);
  };
  const parts = text.split(':');
  if (parts.length === 1) return { key, unit, values: text.split(',').map(scalar) };
  const [from, to] = parts.slice(0, 2).map(scalar);
  if (parts.length !== 3 || typeof from !== 'number' || typeof to !== 'number') {
    throw new InputError(
      `--vary ${key} is "${text}", but must be from:to:count with numbers, or a list such as a,b,c.`,
    );
  }
  const values = linspace(from, to, read(`The count for ${key}`, whole(1, MOST_CASES), parts[2])).map((value) =>
    Number(value.toPrecision(14)),
  );
  // The ends were checked, and only whole numbers can be wrong between them.
  return { key, unit, values: unit === undefined ? values.map((value) => scalar(`${value}`)) : values };
}

/** Refuses keys that repeat or conflict, and too many cases. */
export function countCases(axes: readonly SweepAxis[]): number {
  const repeated = axes.find(({ key }, i) => axes.findIndex((axis) => axis.key === key) !== i);
  if (repeated) throw new InputError(`${repeated.key} is varied twice.`);
  readSettings(
    Object.fromEntries(
      axes.map(({ key, unit, values: [first] }) => [key, typeof first === 'number' ? `${first} ${unit ?? ''}` : first]),
    ),
  );
  const cases = axes.reduce((product, { values }) => product * values.length, 1);
  if (cases > MOST_CASES) throw new InputError(`The sweep has ${cases} cases; the limit is ${MOST_CASES}.`);
  return cases;
}

/** The values of one case; the last axis changes fastest. */
export function caseValues(axes: readonly SweepAxis[], index: number): (number | string)[] {
  let rest = index;
  const reversed = axes.toReversed().map(({ values }) => {
    const value = values[rest % values.length];
    rest = Math.floor(rest / values.length);
    return value;
  });
  return reversed.reverse();
}

/** Some cases of a sweep, as a worker gets them. */
export interface SweepTask {
  settings: Settings;
  using: SweepMethod;
  keys: string[];
  cases: (number | string)[][];
}

export function runSweepTask({ settings, using, keys, cases }: SweepTask): SweepRow[] {
  return cases.map((values) => {
    const changes: Settings = Object.fromEntries(keys.map((key, i) => [key, values[i]]));
    return { values, ...evaluateCase(() => resolveScenario(mergeSettings(settings, changes)), using) };
  });
}

export function sweepCsv(axes: readonly SweepAxis[], using: SweepMethod, rows: readonly SweepRow[]): Iterable<string> {
  const handColumns: Column<SweepRow>[] = [
    ['hand_radius', ({ hands }) => hands?.radius],
    ['hand_force', ({ hands }) => hands?.peakForce],
    ['hand_power', ({ hands }) => hands?.meanPower],
  ];
  const columns: Column<SweepRow>[] = [
    ...axes.map(({ key }, i): Column<SweepRow> => [key, ({ values }) => values[i]]),
    ['verdict', (row) => row.verdict],
    ['rope_length', (row) => row.ropeLength],
    ['clearance', (row) => row.clearance?.minimum],
    ['clearance_part', (row) => row.clearance?.part],
    ['body_clearance', (row) => row.bodyClearance],
    ['window_early', (row) => row.timingWindow?.early],
    ['window_late', (row) => row.timingWindow?.late],
    ...(using === 'plan' ? handColumns : []),
    ['problems', (row) => row.problems.join(' ')],
  ];
  return csv(columns, rows);
}
