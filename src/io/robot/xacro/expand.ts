import { InputError } from '../../../math/errors.js';
import type { Finder } from '../files.js';
import { type Element, MOST_ROBOT_BYTES, parseXml } from '../xml.js';
import { Scope } from './scope.js';
import { type Context, substitute } from './substitute.js';
import { fail, isTrue, literal, textOf, type Value } from './values.js';

// Far past any robot. They stop a macro or an include that calls itself.
const MOST = { elements: 300_000, depth: 300, characters: 10 * MOST_ROBOT_BYTES };
// These say nothing of the body, and often need packages and variables that only a simulator's machine has.
const FOR_OTHER_TOOLS = new Set(['gazebo', 'transmission', 'ros2_control', 'material', 'sensor']);
// name, name:=default, name:=^ or name:=^|default, after one star for a block and two for a block's content.
const PARAMETER = /(\*{0,2})([^\s:=]+)(?:\s*:?=(\^\|?)?((?:'[^']*'|"[^"]*"|\$\{[^}]*\}|\$\([^)]*\)|[^\s'"])*))?/g;

interface Place extends Context {
  depth: number;
  spent: { elements: number; characters: number };
}

type Directive = (element: Element, place: Place) => Element[] | undefined;

const refuse = ({ tag }: Element, { path }: Place, reason: string): never => fail(`In ${path}, <${tag}> ${reason}.`);

const valueIn = (element: Element, name: string, place: Place): Value =>
  substitute(element.attributes[name] ?? refuse(element, place, `has no ${name}`), place);
const textIn = (element: Element, name: string, place: Place): string => textOf(valueIn(element, name, place));

function lazily(name: string, work: () => Value): () => Value {
  let [state, value]: ['new' | 'working' | 'done', Value] = ['new', null];
  return () => {
    if (state === 'working') fail(`${name} is defined by itself`);
    if (state === 'new') {
      state = 'working';
      [value, state] = [work(), 'done'];
    }
    return value;
  };
}

function defineProperty(element: Element, place: Place): undefined {
  const { value, default: fallback, scope: reach, lazy_eval: isLazy } = element.attributes;
  const [name, text] = [textIn(element, 'name', place), value ?? fallback];
  const scope = reach === 'global' ? place.scope.global : (reach === 'parent' && place.scope.parent) || place.scope;
  const earlier = place.scope.find(({ properties }) => properties.get(name));
  if (text === undefined) scope.blocks.set(name, () => expandAll(element.children, place));
  else if (value !== undefined || !earlier) {
    const property = lazily(name, () => literal(substitute(text, place)));
    if (reach || isLazy?.toLowerCase() === 'false') property();
    scope.properties.set(name, property);
  }
}

function include(element: Element, place: Place): Element[] {
  const [reference, { ns, optional }] = [textIn(element, 'filename', place), element.attributes];
  if (literal(optional ?? '') === true && !place.finder.find(reference, place.path)) return [];
  const { path, text } = place.finder.include(reference, place.path, MOST_ROBOT_BYTES);
  place.spent.characters += text.length;
  const scope = ns ? new Scope(place.scope) : place.scope;
  if (ns) place.scope.namespaces.set(textIn(element, 'ns', place), scope);
  return expandAll(parseXml(text, path).children, { ...place, path, scope });
}

const conditional =
  (wanted: boolean): Directive =>
  (element, place) => {
    const value = literal(valueIn(element, 'value', place));
    if (typeof value === 'string' && value) refuse(element, place, `has the value "${value}", but needs true or false`);
    return isTrue(value) === wanted ? expandAll(element.children, place) : [];
  };

function callMacro(name: string, call: Element, place: Place): Element[] {
  const [, space, last] = /^(?:(\w+)\.)?(.*)$/s.exec(name) as string[];
  const home = (space && place.scope.find(({ namespaces }) => namespaces.get(space))) || place.scope;
  const macro =
    home.find(({ macros }) => macros.get(last)) ?? refuse(call, place, `calls ${name}, but no macro has that name`);
  const scope = new Scope(home);
  const blocks = expandAll(call.children, place, true);
  const unused = new Set(Object.keys(call.attributes).filter((key) => !key.startsWith('xmlns')));
  for (const [, stars, key, inherits, fallback] of (macro.attributes.params ?? '').matchAll(PARAMETER)) {
    if (stars) {
      const block = blocks.shift() ?? refuse(call, place, `lacks the block ${key}`);
      scope.blocks.set(key, () => (stars === '*' ? [block] : block.children));
      continue;
    }
    const isGiven = unused.delete(key);
    const inherited = !isGiven && inherits && place.scope.find(({ properties }) => properties.get(key));
    const text = isGiven ? call.attributes[key] : fallback?.replace(/^(['"])(.*)\1$/s, '$2');
    if (!inherited && (text === undefined || (!isGiven && inherits === '^')))
      refuse(call, place, `lacks the parameter ${key}`);
    const value = inherited ? inherited() : literal(substitute(text as string, place));
    scope.properties.set(key, () => value);
  }
  if (unused.size > 0) refuse(call, place, `is given ${[...unused].join(', ')}, which the macro does not take`);
  return expandAll(macro.children, { ...place, scope });
}

const without = (element: Element, name: string): Element => ({
  ...element,
  attributes: Object.fromEntries(Object.entries(element.attributes).filter(([key]) => key !== name)),
});

const DIRECTIVES = new Map<string, Directive>([
  ['property', defineProperty],
  ['include', include],
  ['if', conditional(true)],
  ['unless', conditional(false)],
  [
    'macro',
    (element, place) => void place.scope.macros.set(textIn(element, 'name', place).replace(/^xacro:/, ''), element),
  ],
  ['call', (element, place) => callMacro(textIn(element, 'macro', place), without(element, 'macro'), place)],
  [
    'element',
    (element, place) =>
      expandAll([{ ...without(element, 'xacro:name'), tag: textIn(element, 'xacro:name', place) }], place),
  ],
  [
    'arg',
    (element, place) => {
      const name = textIn(element, 'name', place);
      if (!place.args.has(name) && 'default' in element.attributes)
        place.args.set(name, textIn(element, 'default', place));
      return [];
    },
  ],
  [
    'insert_block',
    (element, place) => {
      const name = textIn(element, 'name', place);
      const block =
        place.scope.find(({ blocks }) => blocks.get(name)) ??
        refuse(element, place, `names ${name}, which is no block`);
      return expandAll(block(), place);
    },
  ],
]);

/** Files from before 2020 may leave out the prefix. */
function directiveName({ tag }: Element, scope: Scope): string | undefined {
  if (tag.startsWith('xacro:')) return tag.slice('xacro:'.length);
  const isOld = ['property', 'macro', 'include', 'insert_block', 'if', 'unless'].includes(tag);
  return isOld || (!URDF_TAGS.has(tag) && scope.find(({ macros }) => macros.get(tag))) ? tag : undefined;
}
const URDF_TAGS = new Set(
  'link joint inertial inertia mass origin visual collision geometry mesh box cylinder sphere capsule parent child axis limit dynamics mimic'.split(
    ' ',
  ),
);

/** `areBlocks` keeps each element's place, since a macro takes its blocks by their order. */
function expandAll(elements: Element[], outer: Place, areBlocks = false): Element[] {
  const place = { ...outer, depth: outer.depth + 1 };
  const { spent } = place;
  return elements.flatMap((element): Element[] => {
    if (place.depth > MOST.depth || ++spent.elements > MOST.elements || spent.characters > MOST.characters)
      throw new InputError(
        `${place.path} expands without end, at <${element.tag}>. A macro or an include may be calling itself.`,
      );
    if (FOR_OTHER_TOOLS.has(element.tag)) return areBlocks ? [{ ...element, children: [] }] : [];
    const name = directiveName(element, place.scope);
    if (name === undefined) return [expandElement(element, place)];
    const directive = DIRECTIVES.get(name);
    return directive ? (directive(element, place) ?? []) : callMacro(name, element, place);
  });
}

function expandElement(element: Element, place: Place): Element {
  // The children come first, since the root's own attributes may use what they define.
  const children = expandAll(
    element.children.filter(({ tag }) => tag !== 'xacro:attribute'),
    place,
  );
  const added = element.children
    .filter(({ tag }) => tag === 'xacro:attribute')
    .map((child) => [textIn(child, 'name', place), textIn(child, 'value', place)]);
  const own = Object.keys(element.attributes).map((name) => [name, textIn(element, name, place)]);
  for (const [, text] of own) place.spent.characters += text.length;
  return { ...element, children, attributes: Object.fromEntries([...own, ...added]) };
}

/** Whether the parts that describe the body have anything to expand. */
export const isXacro = ({ tag, attributes, children }: Element): boolean =>
  !FOR_OTHER_TOOLS.has(tag) &&
  (tag.startsWith('xacro:') ||
    Object.values(attributes).some((text = '') => /\$[{(]/.test(text)) ||
    children.some(isXacro));

export function expandXacro(root: Element, finder: Finder, args: Readonly<Record<string, string>> = {}): Element {
  const context = { finder, args: new Map(Object.entries(args)), path: finder.path, scope: new Scope() };
  return expandElement(root, { ...context, depth: 0, spent: { elements: 0, characters: 0 } });
}
