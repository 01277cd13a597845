// The part of Python's values and functions that Xacro files use.
import { InputError } from '../../../math/errors.js';
import { MOST_ROBOT_BYTES } from '../xml.js';

export type Callable = (values: Value[], named: Map<Value, Value>) => Value;
export type Value = null | boolean | number | string | Value[] | Map<Value, Value> | Callable;

export function fail(reason: string): never {
  throw new InputError(reason);
}

export const bounded = <Sized extends { length: number }>(value: Sized): Sized =>
  value.length > MOST_ROBOT_BYTES ? fail(`it makes a value longer than the limit of ${MOST_ROBOT_BYTES}`) : value;

export function textOf(value: Value): string {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'function') return fail('it gives a function, and not a value');
  if (typeof value !== 'object') return String(value);
  const shown = (item: Value): string => (typeof item === 'string' ? `'${item}'` : textOf(item));
  if (Array.isArray(value)) return bounded(`[${value.map(shown).join(', ')}]`);
  return bounded(`{${[...value].map((entry) => entry.map(shown).join(': ')).join(', ')}}`);
}

/** Text that spells a number or a truth value is one. */
export function literal(value: Value): Value {
  if (typeof value !== 'string') return value;
  if (/^'.*'$/s.test(value)) return value.slice(1, -1);
  if (/^([Tt]rue|[Ff]alse)$/.test(value)) return /^t/i.test(value);
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(value.trim()) ? Number(value) : value;
}

export const numberOf = (value: Value): number =>
  typeof value === 'number' || typeof value === 'boolean'
    ? Number(value)
    : fail(`"${textOf(value).slice(0, 80)}" is not a number`);

export function itemsOf(value: Value): Value[] {
  if (value instanceof Map) return [...value.keys()];
  return typeof value === 'string' || Array.isArray(value) ? [...value] : fail(`${textOf(value)} is not a list`);
}

export const isTrue = (value: Value): boolean =>
  typeof value === 'object' && value ? itemsOf(value).length > 0 : Boolean(value);

export function areEqual(a: Value, b: Value): boolean {
  if (typeof a === 'object' && typeof b === 'object') return textOf(a) === textOf(b);
  return typeof a === 'boolean' || typeof b === 'boolean'
    ? typeof a !== 'string' && typeof b !== 'string' && Number(a) === Number(b)
    : a === b;
}

export function itemOf(owner: Value, key: Value): Value {
  const item = owner instanceof Map ? owner.get(key) : itemsOf(owner).at(numberOf(key));
  return item === undefined ? fail(`there is no item ${textOf(key)}`) : item;
}

const TEXT_METHODS = new Map<string, (text: string, ...values: string[]) => Value>([
  ['split', (text, mark) => (mark ? text.split(mark) : (text.match(/\S+/g) ?? []))],
  ['lower', (text) => text.toLowerCase()],
  ['upper', (text) => text.toUpperCase()],
  ['strip', (text) => text.trim()],
  ['startswith', (text, start) => text.startsWith(start)],
  ['endswith', (text, end) => text.endsWith(end)],
  ['find', (text, part) => text.indexOf(part)],
  ['replace', (text, old, fresh) => bounded(text.split(old).join(fresh))],
]);

export function memberOf(owner: Value, name: string): Value {
  if (owner instanceof Map && owner.has(name)) return itemOf(owner, name);
  if (owner instanceof Map && name === 'get') return ([key, otherwise = null]) => owner.get(key) ?? otherwise;
  if (owner instanceof Map && name === 'keys') return () => itemsOf(owner);
  const method = TEXT_METHODS.get(name);
  if (typeof owner === 'string' && method) return (values) => method(owner, ...values.map(textOf));
  return fail(`.${name} is not known`);
}

const numeric =
  (apply: (...values: number[]) => number): Callable =>
  (values) =>
    apply(...(Array.isArray(values[0]) ? values[0] : values).map(numberOf));

const SAME_IN_BOTH = [
  'sin',
  'cos',
  'tan',
  'asin',
  'acos',
  'atan',
  'atan2',
  'sinh',
  'cosh',
  'tanh',
  'sqrt',
  'exp',
  'log10',
  'pow',
  'hypot',
  'floor',
  'ceil',
  'trunc',
] as const;

const MATHS = new Map<Value, Value>([
  ...SAME_IN_BOTH.map((name) => [name, numeric(Math[name])] as const),
  ...Object.entries({ pi: Math.PI, tau: 2 * Math.PI, e: Math.E, inf: Infinity }),
  ['fabs', numeric(Math.abs)],
  ['log', numeric((value, base = Math.E) => Math.log(value) / Math.log(base))],
  ['copysign', numeric((size, sign) => Math.abs(size) * (sign < 0 ? -1 : 1))],
  ['radians', numeric((angle) => (angle * Math.PI) / 180)],
  ['degrees', numeric((angle) => (angle * 180) / Math.PI)],
]);

const PYTHON = new Map<Value, Value>([
  ...(['abs', 'min', 'max'] as const).map((name) => [name, numeric(Math[name])] as const),
  ['round', numeric((value, places = 0) => Number(value.toFixed(places)))],
  ['sum', numeric((...values) => values.reduce((sum, value) => sum + value, 0))],
  ['float', ([value]) => numberOf(literal(value))],
  ['int', ([value]) => Math.trunc(numberOf(literal(value)))],
  ['bool', ([value]) => isTrue(value)],
  ['str', ([value]) => textOf(value)],
  ['len', ([value]) => itemsOf(value).length],
  ['list', ([value = []]) => itemsOf(value)],
  ['dict', (_, named) => named],
]);

export const BUILT_IN = new Map<Value, Value>([
  ...MATHS,
  ...PYTHON,
  ...Object.entries({ math: MATHS, python: PYTHON, True: true, False: false, None: null }),
]);
