import { parse } from 'yaml';
import { InputError } from '../../../math/errors.js';
import { MOST_YAML_BYTES } from '../../yaml.js';
import { type Finder, folderOf } from '../files.js';
import { words } from '../xml.js';
import { evaluate } from './expression.js';
import type { Scope } from './scope.js';
import { BUILT_IN, bounded, fail, literal, numberOf, textOf, type Value } from './values.js';

export interface Context {
  finder: Finder;
  args: Map<string, string>;
  /** The file being expanded. */
  path: string;
  scope: Scope;
}

// An escaped dollar, an expression, or a command.
const PLACES = /(\$\$+[{(]|\$\{[^}]*(?:\}|$)|\$\([^)]*(?:\)|$))/;

// What one of each of the units that Xacro adds to YAML is, in radians or metres.
const YAML_UNITS = { radians: 1, degrees: Math.PI / 180, meters: 1, millimeters: 0.001, foot: 0.3048, inches: 0.0254 };

function loadYaml(reference: Value, { finder, path }: Context): Value {
  const { text } = finder.include(textOf(reference), path, MOST_YAML_BYTES);
  const customTags = Object.entries(YAML_UNITS).map(([unit, size]) => ({
    tag: `!${unit}`,
    resolve: (source: string) =>
      size * numberOf(evaluate(source, (name) => BUILT_IN.get(name) ?? fail(`${name} is not defined`))),
  }));
  return parse(text, { customTags, merge: true, mapAsMap: true, uniqueKeys: false, logLevel: 'error' });
}

function lookUp(name: string, context: Context): Value {
  const property = context.scope.find(({ properties }) => properties.get(name));
  if (property) return property();
  const namespace = context.scope.find(({ namespaces }) => namespaces.get(name));
  if (namespace) return new Map([...namespace.properties].map(([key, value]) => [key, value()]));
  const own = new Map<Value, Value>([
    ['load_yaml', ([file]) => loadYaml(file, context)],
    ['arg', ([arg]) => command(`arg ${textOf(arg)}`, context)],
    ['dotify', ([value]) => value],
    ['error', (values) => fail(values.map(textOf).join(' '))],
    ['fatal', (values) => fail(values.map(textOf).join(' '))],
    ['message', () => ''],
    ['warning', () => ''],
  ]);
  if (name === 'xacro') return own;
  return BUILT_IN.has(name) ? (BUILT_IN.get(name) as Value) : (own.get(name) ?? fail(`${name} is not defined`));
}

function command(text: string, context: Context): string {
  const [verb, name, ...rest] = words(text);
  const given = context.args.get(name);
  if (verb === 'find' || verb === 'find-pkg-share') return `package://${name}`;
  if (verb === 'dirname') return folderOf(context.path);
  if (verb === 'eval')
    return textOf(
      evaluate(text.trim().slice(verb.length), (key) => literal(context.args.get(key) ?? lookUp(key, context))),
    );
  // The environment is not read, so that a file gives the same robot everywhere.
  if (verb === 'optenv') return given ?? rest.join(' ');
  if (verb === 'arg' || verb === 'env') return given ?? fail(`${name} has no value. Give it with --arg ${name}=VALUE`);
  return fail(`$(${verb}) is not known`);
}

class PlacedError extends InputError {}

function placeValue(place: string, context: Context): Value {
  if (place.startsWith('$$')) return place.slice(1);
  try {
    if (!/^\$(\{.*\}|\(.*\))$/s.test(place)) fail('it is not closed');
    const inner = textOf(substitute(place.slice(2, -1), context));
    return place[1] === '(' ? command(inner, context) : evaluate(inner, (name) => lookUp(name, context));
  } catch (error) {
    if (error instanceof PlacedError) throw error;
    const reason = (error as Error).message.split('\n')[0].replace(/[.:]$/, '');
    throw new PlacedError(`In ${context.path}, ${place.slice(0, 120)} cannot be worked out: ${reason}.`);
  }
}

/** Text with its expressions and commands worked out. One that stands alone keeps its type. */
export function substitute(text: string, context: Context): Value {
  const parts = text
    .split(PLACES)
    .flatMap((part, i): Value[] => (i % 2 === 1 ? [placeValue(part, context)] : part ? [part] : []));
  return parts.length === 1 ? parts[0] : bounded(parts.map(textOf).join(''));
}
