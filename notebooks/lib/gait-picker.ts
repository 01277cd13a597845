// Buttons that set a gait's keys, and a table that builds a routine. Both only write to the store.
import { parseKeys } from 'skiprope';
import { html } from './html.ts';
import { unlessRefused } from './load.ts';
import { AUTO_JUMP, change, type Inputs, inputs, watch } from './store.ts';

type Part = Record<string, unknown>;

const ALTERNATE = { ...AUTO_JUMP, 'jump.feet': '[left, right]' };
const FORWARD = { 'jump.forwardSpeed': '0.35 m/s' };
const GAITS: Record<string, Inputs> = {
  Plain: {},
  Backward: { 'rope.direction': 'backward' },
  Forward: FORWARD,
  'Alternate feet': ALTERNATE,
  Running: { ...ALTERNATE, ...FORWARD },
  'One leg': { ...AUTO_JUMP, 'jump.feet': '[left]' },
  'Double-unders': { ...AUTO_JUMP, 'jump.turns': '2' },
  Routine: { routine: JSON.stringify(['105', '130', '115'].map((rate) => ({ skips: 10, cadence: `${rate} rpm` }))) },
};
const GAIT_KEYS = [...new Set(Object.values(GAITS).flatMap(Object.keys))];
const NONE = Object.fromEntries(GAIT_KEYS.map((key) => [key, '']));
const COLUMNS = {
  skips: 'Skips',
  cadence: 'Cadence',
  height: 'Height',
  feet: 'Feet',
  forwardSpeed: 'Speed',
  turns: 'Turns',
};

const partsNow = (): Part[] =>
  [
    unlessRefused(() => (parseKeys(`routine: ${inputs().routine ?? '[]'}`) as { routine: Part[] }).routine) ?? [],
  ].flat();

const setParts = (parts: Part[]): void => change({ routine: parts.length > 0 ? JSON.stringify(parts) : '' });

function rowOf(part: Part, index: number): HTMLElement {
  const cells = Object.entries(COLUMNS).map(([key, label]) => {
    const given = part?.[key] ?? '';
    const box = html<HTMLInputElement>`<input type="text" size="9" aria-label="${label} of part ${index + 1}" autocomplete="off">`;
    box.value = Array.isArray(given) ? `[${given.join(', ')}]` : String(given);
    box.onchange = () =>
      setParts(partsNow().with(index, { ...partsNow()[index], [key]: box.value.trim() || undefined }));
    return html`<td>${box}`;
  });
  const remove = (): void => setParts(partsNow().toSpliced(index, 1));
  return html`<tr>${cells}<td><button onclick=${remove} aria-label="Remove part ${index + 1}">Remove</button>`;
}

export function gaitPicker(): HTMLElement {
  const buttons = Object.entries(GAITS).map(([name, keys]) => {
    const button = html`<button onclick=${() => change({ ...NONE, ...keys })}>${name}</button>`;
    const isChosen = (key: string): boolean => key in AUTO_JUMP || (inputs()[key] ?? '') === (keys[key] ?? '');
    watch(() => button.setAttribute('aria-pressed', String(GAIT_KEYS.every(isChosen))));
    return button;
  });
  const rows = html`<tbody>`;
  const table = html`<table><thead><tr>${Object.values(COLUMNS).map((label) => html`<th>${label}`)}<th></thead>${rows}</table>`;
  watch(() => {
    table.hidden = partsNow().length === 0;
    // A box that is being typed in keeps its place.
    if (document.activeElement instanceof HTMLInputElement && rows.contains(document.activeElement)) return;
    rows.replaceChildren(...partsNow().map(rowOf));
  });
  const add = (): void => setParts([...partsNow(), { skips: 12 }]);
  return html`<div class="gaits"><div class="row">${buttons}</div><div class="parts">${table}</div>
    <div class="row"><button onclick=${add}>Add a part</button></div></div>`;
}
