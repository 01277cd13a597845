// Controls hold no state: each writes to the store, and shows what is in it.

import { parseQuantity, type Scenario } from 'skiprope';
import { html } from './html.ts';
import { unlessRefused } from './load.ts';
import type { TypedOption } from './messages.ts';
import { change, inputs, isKey, watch } from './store.ts';

/** A scenario's key, or one of a page's own options, which has a `usual` value. */
export interface Option {
  name: string;
  label: string;
  usual?: string;
  /** Of a slider, in `unit`. Any other value can be typed. */
  range?: [lowest: number, highest: number, step: number];
  unit?: keyof typeof UNITS;
  choices?: readonly string[];
}

/** What each unit measures, and how many make one of SI's. */
const UNITS = {
  '': ['number', 1],
  count: ['count', 1],
  m: ['length', 1],
  cm: ['length', 100],
  s: ['time', 1],
  ms: ['time', 1000],
  Hz: ['frequency', 1],
  rpm: ['frequency', 60],
  'm/s': ['speed', 1],
} as const;

const tidy = (value: number, digits = 12): number => Number(value.toPrecision(digits));
const written = (amount: number, unit = ''): string => `${amount} ${unit === 'count' ? '' : unit}`.trim();
export const typed = ({ name, usual = '' }: Option): string => inputs()[name]?.trim() ?? usual;

export const typedOptions = (options: Option[]): Record<string, TypedOption> =>
  Object.fromEntries(
    options
      .filter(({ name }) => !isKey(name))
      .map((option) => [option.name, { text: typed(option), kind: option.range && UNITS[option.unit ?? ''][0] }]),
  );

let scenario: Scenario | undefined;
const redraws: (() => void)[] = [];

/** Lets the controls of keys that were not typed show the values that are in use. */
export function showScenario(latest: Scenario): void {
  scenario = latest;
  for (const redraw of redraws) redraw();
}

function valueInUse(key: string): unknown {
  if (key === 'jump.cadence') return scenario && 1 / scenario.jump.period;
  return key.split('.').reduce<unknown>((part, name) => (part as Record<string, unknown>)?.[name], scenario);
}

/** In the option's own unit. Nothing for `auto`, or for what the worker is about to refuse. */
function amountOf(option: Option): number | undefined {
  const [kind, perSi] = UNITS[option.unit ?? ''];
  return unlessRefused(() =>
    tidy(perSi * parseQuantity(option.name, typed(option), kind === 'count' ? 'number' : kind)),
  );
}

function slider(option: Option, [lowest, highest, step]: NonNullable<Option['range']>): [Node, () => void] {
  const { name, label, unit = '' } = option;
  const box = html<HTMLInputElement>`<input type="text" id=${name} name=${name} autocomplete="off" spellcheck="false">`;
  const range = html<HTMLInputElement>`<input type="range" aria-label=${label} step=${step}>`;
  box.oninput = () => change({ [name]: box.value });
  range.oninput = () => change({ [name]: written(range.valueAsNumber, unit) });
  const redraw = (): void => {
    const inUse = valueInUse(name);
    const found = typeof inUse === 'number' ? tidy(inUse * UNITS[unit][1], 4) : undefined;
    const amount = amountOf(option) ?? found;
    // The slider grows to hold a typed value, and keeps its length while it is dragged.
    if (document.activeElement !== range) {
      range.min = String(tidy(Math.min(lowest, step * Math.floor((amount ?? lowest) / step))));
      range.max = String(tidy(Math.max(highest, step * Math.ceil((amount ?? highest) / step))));
    }
    range.valueAsNumber = amount ?? lowest;
    box.placeholder = option.usual ?? (found === undefined ? String(inUse ?? 'none') : written(found, unit));
    range.ariaValueText = amount === undefined ? box.placeholder : written(amount, unit);
    const text = inputs()[name] ?? '';
    if (box.value.trim() !== text.trim()) box.value = text;
  };
  return [html.fragment`${box}${range}`, redraw];
}

function menu(option: Option, choices: readonly string[]): [Node, () => void] {
  const { name } = option;
  const select = html<HTMLSelectElement>`<select id=${name} name=${name} onchange=${() => change({ [name]: select.value })}>`;
  const redraw = (): void => {
    const chosen = typed(option) || String(valueInUse(name) ?? '');
    const listed = choices.includes(chosen) ? choices : [chosen, ...choices];
    select.replaceChildren(...listed.map((value) => new Option(value || "the scenario's", value)));
    select.value = chosen;
  };
  return [select, redraw];
}

export function controls(options: Option[]): HTMLElement {
  const rows = options.map((option) => {
    const [fields, redraw] = option.range ? slider(option, option.range) : menu(option, option.choices ?? []);
    redraws.push(redraw);
    watch(redraw);
    return html`<div class="control"><label for=${option.name} title=${option.name}>${option.label}</label>${fields}`;
  });
  return html`<div class="controls">${rows}`;
}

export const HEIGHT: Option = { name: 'jump.height', label: 'Jump height', range: [2, 30, 1], unit: 'cm' };
export const CADENCE: Option = { name: 'jump.cadence', label: 'Cadence', range: [40, 180, 5], unit: 'rpm' };
export const ROPE_LENGTH: Option = { name: 'rope.length', label: 'Rope length', range: [2, 4, 0.01], unit: 'm' };
// Five is the fewest with a steady skip, which a rehearsal repeats.
export const SKIPS: Option = { name: 'skips', label: 'Skips planned', usual: '5', range: [1, 20, 1], unit: 'count' };
