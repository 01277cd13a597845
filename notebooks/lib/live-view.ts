import { createPlayer, type LiveFrame, type PlayerScene } from 'skiprope';
import type { Computation } from './computation.ts';
import { html } from './html.ts';

const SIDES = { behind: [1, 0], 'the front': [-1, 0], 'the left': [0, -1], 'the right': [0, 1] };
// In m/s. Robots ride out the first, and fall at the last.
const PUSHES = [0.1, 0.25, 0.5, 1, 2];

/** A running rehearsal, with the buttons that disturb it. Once it is over, the player replays it. */
export function liveView(run: Computation, replay: Parameters<Computation['fetch']>[0]): HTMLElement {
  const stage = html`<div class="player">`;
  const player = createPlayer(stage);
  const speed = html<HTMLSelectElement>`<select aria-label="Size of the push">${PUSHES.map((size) => html`<option value=${size} selected=${size === PUSHES[1]}>${size} m/s`)}`;
  const side = html<HTMLSelectElement>`<select aria-label="Side of the push">${Object.keys(SIDES).map((name) => html`<option value=${name}>from ${name}`)}`;
  const push = (): void => {
    const [x, y] = SIDES[side.value as keyof typeof SIDES].map((share) => share * Number(speed.value));
    run.order({ x, y });
  };
  const buttons = [
    html<HTMLButtonElement>`<button onclick=${push}>Push</button>`,
    html<HTMLButtonElement>`<button onclick=${() => run.order('stop')}>Stop</button>`,
  ];
  let isLive = false;
  const setLive = (is: boolean): void => {
    isLive = is;
    for (const button of buttons) button.disabled = !is;
  };
  setLive(false);
  run.addEventListener('live', (event) => {
    const { scene, frame } = (event as CustomEvent<{ scene?: PlayerScene; frame?: LiveFrame }>).detail;
    if (scene) player.show(scene);
    if (frame) player.showFrame(frame);
    if (frame && !isLive) setLive(true);
  });
  run.addEventListener('outdated', () => {
    setLive(false);
    player.show();
  });
  run.addEventListener('state', async () => {
    if (run.state.is === 'running') return;
    setLive(false);
    if (run.state.is !== 'done') return player.show();
    const answer = await run.fetch(replay);
    if (answer && 'value' in answer) player.show(answer.value as PlayerScene);
  });
  return html`<div><div class="row live unprinted">${buttons[0]}${speed}${side}${buttons[1]}</div>${stage}`;
}
