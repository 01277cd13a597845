// The one place where the user's inputs are kept, as typed. Every page shares them, and the URL carries them.
import { scenarioKeys } from 'skiprope';

/**
 * A name with a dot is a scenario's key. `preset`, or `file` with its `text`, is what those keys change; `robotFiles`
 * names the files in which `robot.urdf` is found, and `xacroArgs` has its arguments. Any other name is an option of a page, such as `skips`.
 */
export type Inputs = Readonly<Record<string, string>>;

export const USUAL_PRESET = 'g1';
export const AUTO_JUMP = { 'jump.height': 'auto', 'jump.cadence': 'auto' };
const SOURCES = ['preset', 'file', 'text', 'robotFiles', 'xacroArgs'];
const STORED_AS = 'skiprope.inputs';
// Browsers refuse an address that is rewritten as often as a slider moves.
const ADDRESS_DELAY = 150;
// Node's server takes 16 kB of headers in all.
const LONGEST_ADDRESS = 10_000;

export const isKey = (name: string): boolean => name.includes('.');
const rivalsOf = (name: string): readonly string[] => scenarioKeys.find((key) => key.name === name)?.rivals ?? [];
const parse = (query: string): Inputs => Object.fromEntries(new URLSearchParams(query));

const opening = parse(location.search || (localStorage.getItem(STORED_AS) ?? ''));
let current: Inputs = {};
let addressTimer: number | undefined;
const listeners: (() => void)[] = [];

export const inputs = (): Inputs => current;

/** Whether the user has given this key, or said the same with another. */
export const isSet = (name: string): boolean => [name, ...rivalsOf(name)].some((key) => key in current);

/** Those that make the scenario and its robot, without the pages' options. */
export const scenarioInputs = (): Inputs =>
  Object.fromEntries(Object.entries(current).filter(([name]) => isKey(name) || SOURCES.includes(name)));

/** Of this page with the present inputs, unless they are too long. */
export function address(): string | undefined {
  const url = new URL(location.href);
  url.search = String(new URLSearchParams(current));
  return url.href.length <= LONGEST_ADDRESS ? url.href : undefined;
}

/** Calls now, and after each change. */
export function watch(listener: () => void): void {
  listeners.push(listener);
  listener();
}

const remember = (): void => localStorage.setItem(STORED_AS, String(new URLSearchParams(current)));

export function replace(next: Inputs): void {
  current = next.file ? next : { preset: USUAL_PRESET, ...next };
  remember();
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => history.replaceState(null, '', address() ?? location.pathname), ADDRESS_DELAY);
  for (const listener of listeners) listener();
}

/** An empty value takes an input away. A key replaces the other ways of saying it. */
export function change(changes: Inputs): void {
  const next = { ...current };
  for (const [name, text] of Object.entries(changes)) {
    if (text.trim() === '') delete next[name];
    else {
      for (const rival of rivalsOf(name)) delete next[rival];
      next[name] = text;
    }
  }
  replace(next);
}

// Another tab, or a later page, may have stored its own. A link from this page must lead to this page's.
addEventListener('pageshow', remember);
addEventListener('focus', remember);
replace(opening);
