// The parts that every input is made of. Their messages are worded to follow `key is value, `.
import * as z from 'zod';
import { InputError } from '../math/errors.js';
import { findName, suggestion } from './names.js';
import { QUANTITIES, type Quantity, toSi } from './units.js';
import { isMapping, parseYaml } from './yaml.js';

/** A bare number is SI; a string carries its unit. */
export type Amount = z.ZodType<number, number | string>;

/** The SI unit of each schema that has one, for the axes of a sweep. */
export const UNITS = z.registry<{ unit: string }>();

export const numberOrText = (error: string) => z.union([z.number(), z.string()], { error });

/** `otherKind` is taken too, as a sliding joint has a force where a hinge has a torque. */
export const quantity = (kind: Quantity, allowed: z.ZodNumber = z.number(), otherKind = kind): Amount =>
  numberOrText(`but must be a finite ${kind}, such as ${QUANTITIES[kind].example}`)
    .transform((value, context) => {
      const si = toSi(value, kind);
      if (typeof si === 'number') return si;
      const otherSi = toSi(value, otherKind);
      if (typeof otherSi === 'number') return otherSi;
      context.addIssue(si);
      return z.NEVER;
    })
    .pipe(allowed);

export function ranged(kind: Quantity, lowest: number, highest: number): Amount {
  const { unit } = QUANTITIES[kind];
  const error = `but must be from ${lowest} to ${highest} ${unit}`.trim();
  return quantity(kind, z.number({ error }).min(lowest).max(highest)).register(UNITS, { unit });
}

export function whole(lowest: number, highest: number): Amount {
  const error = `but must be a whole number from ${lowest} to ${highest}`;
  return quantity('number', z.number({ error }).int().min(lowest).max(highest));
}

export const positive = (kind: Quantity, otherKind?: Quantity): Amount =>
  quantity(kind, z.number().positive('but must be above 0'), otherKind);
export const notNegative = (kind: Quantity): Amount => quantity(kind, z.number().min(0, 'but must be 0 or more'));

export const text = numberOrText('but must be text').transform(String);

/** In any letter case, so the input is any string; editors still offer the choices. */
export const oneOf = <Name extends string>(choices: readonly Name[]): z.ZodType<Name, Name | (string & {})> =>
  z.preprocess(
    (value: string) => findName(String(value), choices) ?? value,
    z.enum(choices, `but must be one of: ${choices.join(', ')}`),
  );

/** Values between commas, as a flag takes them. */
export const listOf = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z.preprocess((list) => String(list).split(','), z.array(item));

/** A list, which `--set` gives as text in YAML's flow style. A lone value is a list of one. */
export const sequence = <Item, Given>(
  item: z.ZodType<Item, Given>,
  most: number,
): z.ZodType<Item[], readonly Given[] | string> =>
  z.preprocess(
    (given) => [typeof given === 'string' ? parseYaml(given, `"${given}"`) : given].flat(),
    z.array(item).min(1, 'but must not be empty').max(most, `but must have at most ${most} items`),
  ) as z.ZodType<Item[], readonly Given[] | string>;

export const NOT_A_MAPPING = 'but must hold keys and values';

/** The keys of `object`, in any letter case, and no others. */
export function mapping<Schema extends z.ZodObject>(object: Schema): z.ZodType<z.output<Schema>, z.input<Schema>> {
  const names = Object.keys(object.shape);
  const respell = (given: unknown, context: z.RefinementCtx): unknown => {
    if (!isMapping(given)) return context.addIssue(NOT_A_MAPPING);
    const unknown = Object.keys(given).find((key) => !findName(key, names));
    if (unknown === undefined) {
      const entries = Object.entries(given).filter(([, value]) => value !== undefined);
      return Object.fromEntries(entries.map(([key, value]) => [findName(key, names), value]));
    }
    const message = `has no key "${unknown}".${suggestion(unknown, names)} A key must be one of: ${names.join(', ')}`;
    return context.addIssue({ code: 'custom', message, params: { isAboutKey: true } });
  };
  return z.preprocess(respell, object) as z.ZodType<z.output<Schema>, z.input<Schema>>;
}

/** The part of the input that an issue is about, as it was typed. */
function partAt(input: unknown, step: PropertyKey): unknown {
  if (isMapping(input)) return input[step in input ? String(step) : (findName(String(step), Object.keys(input)) ?? '')];
  const list = typeof input === 'string' && input.trim().startsWith('[') ? parseYaml(input, input) : input;
  return Array.isArray(list) ? list[Number(step)] : input;
}

export function refusal(name: string, value: unknown, reason: string): InputError {
  const shown = typeof value === 'object' || typeof value === 'string' ? JSON.stringify(value) : String(value);
  return new InputError(`${name} is ${shown.slice(0, 80)}, ${reason}.`);
}

/** Checks and converts a value. `name` says in the `InputError` where it came from. */
export function read<Value>(name: string, schema: z.ZodType<Value>, input: unknown): Value {
  // Compiling a schema costs more than the few values that it reads.
  const { data, error } = schema.safeParse(input, { jitless: true });
  if (!error) return data;
  const [issue] = error.issues;
  const key = [name, ...issue.path.filter((step) => typeof step === 'string')].join('.');
  if (issue.code === 'custom' && issue.params?.isAboutKey) throw new InputError(`${key} ${issue.message}.`);
  throw refusal(key, issue.path.reduce(partAt, input), issue.message);
}
