import { InputError } from '../math/errors.js';
import { findName, suggestion } from './names.js';
import { ALTERNATIVES, HEIGHT_KEYS, KEY_NAMES, KEYS, type Key, type Settings } from './scenario-keys.js';
import { isMapping } from './yaml.js';

const sectionOf = (key: string): string => key.slice(0, Math.max(0, key.lastIndexOf('.')));
const SECTIONS = [...new Set(KEY_NAMES.map(sectionOf))].filter((section) => section !== '');

// These hold mappings of their own, so a dotted key may go on inside them.
const INSIDE_LINKS = /^(robot\.links)\.(.+)$/i;
const INSIDE_LIMITS = /^(robot\.limits)\.(.+)\.(\w+)$/i;

function overlay(base: unknown, change: unknown): unknown {
  if (!isMapping(base) || !isMapping(change)) return change;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(change).map(([key, value]) => [key, overlay(base[key], value)])),
  };
}

function unknownKey(path: string): InputError {
  const section = findName(sectionOf(path), SECTIONS);
  const inSection = KEY_NAMES.filter((key) => sectionOf(key) === section).map((key) =>
    key.slice(sectionOf(key).length + 1),
  );
  const allowed = section
    ? `The keys of ${section} are ${inSection.join(', ')}.`
    : `The sections are ${SECTIONS.join(', ')}.`;
  return new InputError(`"${path}" is not a scenario key.${suggestion(path, [...KEY_NAMES, ...SECTIONS])} ${allowed}`);
}

export function readKey(path: string): Key {
  const key = findName(path, KEY_NAMES);
  if (key) return key;
  throw unknownKey(path);
}

function collect(mapping: unknown, section: string, settings: Record<string, unknown>): void {
  if (mapping === null || mapping === undefined) return;
  if (!isMapping(mapping)) {
    const what = section === '' ? 'A scenario' : section;
    throw new InputError(`${what} must hold keys and values, but is ${JSON.stringify(mapping).slice(0, 80)}.`);
  }
  for (const [name, value] of Object.entries(mapping)) {
    const path = section === '' ? name : `${section}.${name}`;
    const inner = findName(path, SECTIONS);
    if (inner) {
      collect(value, inner, settings);
    } else if (INSIDE_LINKS.test(path) || INSIDE_LIMITS.test(path)) {
      const [, outer, ...steps] = INSIDE_LINKS.exec(path) ?? (INSIDE_LIMITS.exec(path) as RegExpExecArray);
      const key = readKey(outer);
      settings[key] = overlay(
        settings[key],
        KEYS[key](
          key,
          steps.reduceRight((held, step) => ({ [step]: held }), value),
        ),
      );
    } else if (value !== undefined) {
      const key = readKey(path);
      if (key in settings) throw new InputError(`${key} is given twice.`);
      if (value === null || value === '') throw new InputError(`${key} has no value. Give one, or leave the key out.`);
      settings[key] = KEYS[key](key, value);
    }
  }
}

/** Reads nested or dotted keys, in any letter case. */
export function readSettings(input: unknown): Settings {
  const settings: Settings = {};
  collect(input, '', settings);
  for (const group of ALTERNATIVES) {
    const given = group.filter((key) => key in settings);
    if (given.length > 1) {
      throw new InputError(`${given.map((key) => `${key} (${settings[key]})`).join(' and ')} conflict: give only one.`);
    }
  }
  return settings;
}

/** Each change replaces the same key, and the other ways of saying it. */
export function mergeSettings(base: Settings, changes: Settings): Settings {
  const merged = { ...base };
  for (const group of ALTERNATIVES) {
    if (group.some((key) => key in changes)) for (const key of group) delete merged[key];
  }
  if (changes['rope.preset']) for (const key of ['rope.massPerLength', 'rope.diameter'] as const) delete merged[key];
  const forward = { ...base, ...changes };
  // A distance with a speed is one more way of giving the height.
  if (
    forward['jump.distance'] &&
    forward['jump.forwardSpeed'] &&
    (changes['jump.distance'] || changes['jump.forwardSpeed'])
  ) {
    for (const key of HEIGHT_KEYS) delete merged[key];
  }
  return overlay(merged, changes) as Settings;
}
