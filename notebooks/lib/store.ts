// The one place where the user's inputs are kept, as typed. Every page shares them, and the URL carries them.
import { scenarioKeys } from 'skiprope';

/**
 * A name with a dot, or `routine`, is a scenario's key. `preset`, or `file` with its `text`, is what those keys change; `robotFiles`
 * names the files in which `robot.urdf` is found, and `xacroArgs` has its arguments. Any other name is an option of a page, such as `skips`.
 */
export type Inputs = Readonly<Record<string, string>>;

export const USUAL_PRESET = 'g1';
export const AUTO_JUMP = { 'jump.height': 'auto', 'jump.cadence': 'auto' };
const SOURCES = ['preset', 'file', 'text', 'robotFiles', 'xacroArgs'];
const STORED_AS = 'skiprope.inputs';
const LATEST_VISIT = 'skiprope.visit';
// Browsers refuse an address that is rewritten as often as a slider moves.
const ADDRESS_DELAY = 150;
// Node's server takes 16 kB of headers in all.
const LONGEST_ADDRESS = 10_000;

export const isKey = (name: string): boolean => name.includes('.') || name === 'routine';
const rivalsOf = (name: string): readonly string[] => scenarioKeys.find((key) => key.name === name)?.rivals ?? [];
const parse = (query: string): Inputs => Object.fromEntries(new URLSearchParams(query));

// A visit is the pages that one link led to. They share their inputs, whatever each one's address was when it was left.
const returningTo: string | undefined = history.state?.visit;
const visit =
  returningTo ?? ((!location.search && sessionStorage.getItem(LATEST_VISIT)) || `${STORED_AS}.${Date.now()}`);

function openingInputs(): Inputs {
  const latest = returningTo && sessionStorage.getItem(visit);
  return parse(latest || location.search || (localStorage.getItem(STORED_AS) ?? ''));
}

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

function remember(): void {
  const query = String(new URLSearchParams(current));
  localStorage.setItem(STORED_AS, query);
  sessionStorage.setItem(visit, query);
  sessionStorage.setItem(LATEST_VISIT, visit);
}

const writeAddress = (): void => history.replaceState({ visit }, '', address() ?? location.pathname);

export function replace(next: Inputs): void {
  current = next.file ? next : { preset: USUAL_PRESET, ...next };
  remember();
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(writeAddress, ADDRESS_DELAY);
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

// Back may wake the page as it was left, without loading it.
addEventListener('pageshow', ({ persisted }) => persisted && replace(parse(sessionStorage.getItem(visit) ?? '')));
// A heading's link makes another entry in the history, with no visit, and Back from there an old address.
addEventListener('popstate', writeAddress);
// Another tab may have stored its own. A link from this page must lead to this page's.
addEventListener('focus', remember);
replace(openingInputs());
writeAddress();
