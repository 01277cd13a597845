import { InputError } from '../../math/errors.js';
import { linspace } from '../../math/numbers.js';
import { casesOf, type SweepAxis } from '../../plan/sweep.js';
import { read, UNITS, whole } from '../schemas.js';
import { splitQuantity } from '../units.js';
import { isMapping } from '../yaml.js';
import { KEYS, type Key, type Settings } from './keys.js';
import { readSettings } from './settings.js';

export const MOST_CASES = 100_000;

// Of what robot.limits and robot.motors say of a joint.
const JOINT_UNITS = {
  'N m': ['effort', 'drivingTorque', 'brakingTorque', 'continuousTorque', 'friction'],
  'rad/s': ['velocity', 'fullTorqueSpeed', 'noLoadSpeed'],
  rad: ['lower', 'upper'],
  'kg m^2': ['armature'],
  'N m/rad': ['kp'],
  'N m s/rad': ['damping', 'kd'],
};

function unitOf(key: string): string | undefined {
  if (key in KEYS) return UNITS.get(KEYS[key as Key])?.unit;
  return Object.entries(JOINT_UNITS).find(([, names]) => names.some((name) => key.endsWith(`.${name}`)))?.[0];
}

/** A value in SI, and its key in the proper spelling, which goes on inside a mapping such as robot.limits. */
function readValue(name: string, text: string): { key: string; value: number | string } {
  let [[key, value]]: [string, unknown][] = Object.entries(readSettings({ [name]: text.trim() }));
  while (isMapping(value)) {
    const [[step, inner]] = Object.entries(value);
    [key, value] = [`${key}.${step}`, inner];
  }
  if (typeof value === 'number' || typeof value === 'string') return { key, value };
  if (Array.isArray(value)) return { key, value: text.trim() };
  throw new InputError(`${key} cannot be varied.`);
}

/** The first unit among values as they were typed, which are `inSi` when read. */
function typedUnit(texts: readonly string[], inSi: readonly (number | string)[]): Pick<SweepAxis, 'typed'> {
  const quantities = texts.map((text, i) => ({ ...splitQuantity(text), si: inSi[i] }));
  const first = quantities.find(({ amount, unit, si }) => unit !== '' && amount !== 0 && typeof si === 'number');
  return first ? { typed: { unit: first.unit, inSi: Number(first.si) / first.amount } } : {};
}

/** Reads `from:to:count` or `a,b,c` for a key. Values come out in SI. */
export function readAxis(name: string, text: string): SweepAxis {
  // A path may hold a colon, and a list of a key's own both that and commas.
  const isListed = /^\s*\[/.test(text);
  const parts = isListed || /^robot\.urdf$/i.test(name) ? [text] : text.split(':');
  const texts = parts.length === 1 ? text.split(isListed ? /(?<=\])\s*,(?=\s*\[)/ : ',') : parts.slice(0, 2);
  const given = texts.map((value) => readValue(name, value));
  const [{ key }] = given;
  const unit = unitOf(key);
  const listed = given.map(({ value }) => value);
  const named = { key, unit, ...typedUnit(texts, listed) };
  if (parts.length === 1) return { ...named, values: listed };
  const [from, to] = listed;
  if (parts.length !== 3 || typeof from !== 'number' || typeof to !== 'number') {
    throw new InputError(
      `--vary ${key} is "${text}", but must be from:to:count with numbers, or a list such as a,b,c.`,
    );
  }
  const values = linspace(from, to, read(`The count for ${key}`, whole(1, MOST_CASES), parts[2])).map((value) =>
    Number(value.toPrecision(14)),
  );
  // The ends were checked, and only whole numbers can be wrong between them.
  return { ...named, values: unit === undefined ? values.map((value) => readValue(key, `${value}`).value) : values };
}

/** Reads `from:to` for a key whose values are numbers. */
export function readRange(name: string, text: string): SweepAxis & { values: number[] } {
  const axis = text.split(':').length === 2 ? readAxis(name, text.replace(':', ',')) : undefined;
  const [from, to] = axis?.values ?? [];
  if (axis?.values.length !== 2 || typeof from !== 'number' || typeof to !== 'number' || !(from < to))
    throw new InputError(`--least ${name} is "${text}", but must be from:to, with two numbers that rise.`);
  return { ...axis, values: [from, to] };
}

/** The keys that one case changes. */
export const caseSettings = (
  axes: readonly Omit<SweepAxis, 'values'>[],
  values: readonly (number | string)[],
): Settings =>
  readSettings(
    Object.fromEntries(
      axes.map(({ key, unit = '' }, i) => [key, typeof values[i] === 'number' ? `${values[i]} ${unit}` : values[i]]),
    ),
  );

/** Refuses keys that repeat or conflict, and too many cases. */
export function countCases(axes: readonly SweepAxis[]): number {
  const repeated = axes.find(({ key }, i) => axes.findIndex((axis) => axis.key === key) !== i);
  if (repeated) throw new InputError(`${repeated.key} is varied twice.`);
  caseSettings(axes, caseValues(axes, 0));
  const cases = casesOf(axes);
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
