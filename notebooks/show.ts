import { html } from 'htl';
import Plotly from 'plotly.js-dist-min';
import { type Figure, InputError, type Summary, type Table } from 'skiprope';

const elements = new Map<string, HTMLElement>();

/** Draws into the same element for the same name: a new one for each slider move would use up WebGL contexts. */
export function plot(name: string, figure: Figure): HTMLElement {
  const element = elements.get(name) ?? html`<div class="figure">`;
  elements.set(name, element);
  element.style.height = `${figure.layout.height ?? (figure.frames ? 520 : 420)}px`;
  // Plotly measures its element, which is on the page only after the cell returns.
  requestAnimationFrame(() => Plotly.react(element, { ...figure, layout: { ...figure.layout, uirevision: name } }));
  return element;
}

export function table({ columns, rows }: Table): HTMLElement {
  const body = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}`)}`);
  return html`<div style="overflow-x: auto"><table><thead><tr>${columns.map((name) => html`<th>${name}`)}<tbody>${body}`;
}

export function verdict({ verdict, problems }: Summary): HTMLElement {
  return html`<p>Verdict: <b>${verdict}</b>. ${problems.join(' ')}`;
}

/** Shows why the sliders ask for the impossible, and leaves the cells that follow waiting instead of broken. */
export function attempt<Value>(compute: () => Value, display: (node: Node) => void): Value | Promise<never> {
  try {
    return compute();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    display(html`<p class="refusal">${error.message}`);
    return new Promise(() => {});
  }
}

export function downloadButton(name: string, chunks: () => Iterable<string>): HTMLElement {
  const save = (): void => {
    const href = URL.createObjectURL(new Blob([...chunks()], { type: 'text/csv' }));
    html`<a href=${href} download=${name}>`.click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return html`<button onclick=${save}>Download ${name}</button>`;
}

/** Makes a slider report when it is let go, and not all through a drag, for cells that take seconds. */
export function onRelease(input: HTMLElement): HTMLElement {
  for (const control of input.querySelectorAll('input')) {
    control.addEventListener('input', (event) => event.stopPropagation());
    control.addEventListener('change', () => input.dispatchEvent(new Event('input', { bubbles: true })));
  }
  return input;
}
