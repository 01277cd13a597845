// All that a notebook's cells use beside the library.

import { createPlayer, type PlayerScene, type Summary, type Table } from 'skiprope';
import { Computation, type Remote } from './computation.ts';
import { controls, typed } from './controls.ts';
import { figureView } from './figure-view.ts';
import { html } from './html.ts';
import { liveView } from './live-view.ts';
import type { Option } from './options.ts';
import { save } from './save.ts';
import { scenarioPanel } from './scenario-panel.ts';
import { commandsOf, statusOf, type Words } from './status.ts';
import { AUTO_JUMP, change } from './store.ts';

export { controls, typed } from './controls.ts';
export { gaitPicker } from './gait-picker.ts';
export * from './options.ts';
export { useHopperIfNoRobot } from './page-scenario.ts';

/** Each method takes a function of the result, which runs in the worker, and the options that only it depends on. */
class Notebook extends Computation {
  /** The scenario, the page's controls, the commands that give the same, and the state of the work. */
  form(...commands: Words[]): HTMLElement {
    const panel = scenarioPanel();
    panel.append(controls(this.options));
    if (commands.length > 0) panel.append(this.commands(...commands));
    return html`<div>${panel}${statusOf(this)}`;
  }

  /** For a page that has its commands apart from its form. */
  commands(...commands: Words[]): HTMLElement {
    return commandsOf(this, commands);
  }

  verdict(make: Remote = ({ summary }) => summary): HTMLElement {
    const holder = html`<p class="verdict" role="status">`;
    return this.view<Summary>(holder, make, [], ({ verdict, problems }) =>
      holder.replaceChildren(html.fragment`Verdict: <b class=${verdict}>${verdict}</b>. ${problems.join(' ')}`),
    );
  }

  text(make: Remote, options: Option[] = []): HTMLElement {
    const holder = html`<p>`;
    return this.view<string>(holder, make, options, (text) => holder.replaceChildren(text));
  }

  json(make: Remote): HTMLElement {
    const holder = html`<pre class="data" tabindex="0">`;
    return this.view(holder, make, [], (value) => holder.replaceChildren(JSON.stringify(value, null, 2)));
  }

  table(make: Remote, options: Option[] = []): HTMLElement {
    const holder = html`<div class="scrolls" tabindex="0">`;
    return this.view<Table>(holder, make, options, ({ columns, rows }) => {
      const body = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}`)}`);
      holder.replaceChildren(html`<table><thead><tr>${columns.map((name) => html`<th>${name}`)}<tbody>${body}`);
    });
  }

  plot(name: string, make: Remote, options: Option[] = []): HTMLElement {
    const { element, draw } = figureView(name);
    return this.view(element, make, options, draw);
  }

  player(make: Remote): HTMLElement {
    const holder = html`<div class="player">`;
    const player = createPlayer(holder);
    return this.view<PlayerScene>(holder, make, [], (scene) => player.show(scene));
  }

  live(replay: Remote): HTMLElement {
    return liveView(this, replay);
  }

  /** A control whose choices come from the result. It shows the first if the option is none of them. */
  menu(option: Option, choices: Remote): HTMLElement {
    const { name, label } = option;
    const select = html<HTMLSelectElement>`<select name=${name} onchange=${() => change({ [name]: select.value })}>`;
    return this.view<string[]>(html`<label class="row">${label} ${select}`, choices, [], (values) =>
      select.replaceChildren(...values.map((value) => html`<option selected=${value === typed(option)}>${value}`)),
    );
  }

  /** A button for each file, which is made when it is asked for. */
  downloads(files: Record<string, Remote>, lead = ''): HTMLElement {
    const refusal = html`<p class="refusal" role="alert">`;
    const buttons = Object.entries(files).map(([name, make]) => {
      const download = async (): Promise<void> => {
        const answer = await this.fetch(make);
        refusal.textContent = answer && 'refusal' in answer ? answer.refusal : '';
        if (answer && 'value' in answer) save(name, answer.value as string | string[]);
      };
      return html`<button onclick=${download}>Download ${name}</button>`;
    });
    const holder = html`<div><div class="row">${lead}${buttons}</div>${refusal}`;
    return this.view(
      holder,
      () => {},
      [],
      () => refusal.replaceChildren(),
    );
  }
}

/** Runs `work` in a worker whenever the scenario or one of `options` changes. */
export const compute = (options: Option[], work: Remote): Notebook => new Notebook(work, options);

export const autoJumpButton = (): HTMLElement =>
  html`<div class="row unprinted"><button onclick=${() => change(AUTO_JUMP)}>Let the planner choose the jump</button>`;

/** Columns, which a narrow page stacks. */
export const sideBySide = (...columns: HTMLElement[][]): HTMLElement =>
  html`<div class="columns">${columns.map((column) => html`<div>${column}`)}`;
