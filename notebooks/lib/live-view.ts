import { createPlayer, type LiveFrame, type Player, type PlayerScene, wording } from 'skiprope';
import type { Computation } from './computation.ts';
import { html } from './html.ts';
import type { Live, Tally } from './messages.ts';

const { rounded, seconds } = wording;
const SIDES = { behind: [1, 0], 'the front': [-1, 0], 'the left': [0, -1], 'the right': [0, 1] };
// In m/s. Robots ride out the first, and fall at the last.
const PUSHES = [0.1, 0.25, 0.5, 1, 2];

// In ms. Without a graphics card a frame takes longer than this, and the same processor as the rehearsal.
const SLOW_FRAME = 100;
// A longer wait is that of a tab that was hidden.
const LONGEST_FRAME = 1000;
const REST_PER_DRAWING = 3;

/** The first draws what was asked for, and the second comes when that is on the screen. */
async function drawn(): Promise<void> {
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}

/** Shows frames as they come, but leaves some out when drawing them would starve the rehearsal and its buttons. */
function pacedDrawing(player: Player): (frame: LiveFrame) => void {
  let freeAt = 0;
  return async (frame) => {
    const began = performance.now();
    if (began < freeAt) return;
    player.showFrame(frame);
    await drawn();
    const took = performance.now() - began;
    if (took > SLOW_FRAME) freeAt = performance.now() + REST_PER_DRAWING * Math.min(took, LONGEST_FRAME);
  };
}

const countOf = ({ made, wanted, skips }: Tally): string => `Skips: ${made} of ${wanted}, ${skips.clean} clean.`;

/** What the user did, as the rehearsal took it: the latest push, the catch and the stop. */
function acknowledgementOf({ pushes, snaggedAt, stoppedAt }: Tally): string {
  const sentences = pushes.slice(-1).map(({ t, x, y }) => {
    const [side] = Object.entries(SIDES).find(([, [along, across]]) => along * x + across * y > 0) ?? [];
    return `Push ${pushes.length}: ${rounded(Math.hypot(x, y))} m/s from ${side}, at ${seconds(t)}.`;
  });
  if (snaggedAt !== undefined) sentences.push(`Rope caught at ${seconds(snaggedAt)}.`);
  if (stoppedAt !== undefined) sentences.push(`Told to stop at ${seconds(stoppedAt)}.`);
  return sentences.join(' ');
}

/** A running rehearsal, with the buttons that disturb it. Once it is over, the player replays it. */
export function liveView(run: Computation, replay: Parameters<Computation['fetch']>[0]): HTMLElement {
  const stage = html`<div class="player">`;
  const player = createPlayer(stage);
  const draw = pacedDrawing(player);
  const speed = html<HTMLSelectElement>`<select aria-label="Size of the push">${PUSHES.map((size) => html`<option value=${size} selected=${size === PUSHES[1]}>${size} m/s`)}`;
  const side = html<HTMLSelectElement>`<select aria-label="Side of the push">${Object.keys(SIDES).map((name) => html`<option value=${name}>from ${name}`)}`;
  const push = (): void => {
    run.order({ push: SIDES[side.value as keyof typeof SIDES].map((share) => share * Number(speed.value)) });
  };
  const begin = (): void => {
    start.disabled = true;
    run.order('start');
  };
  const start = html<HTMLButtonElement>`<button onclick=${begin}>Start</button>`;
  const buttons = [
    html<HTMLButtonElement>`<button onclick=${push}>Push</button>`,
    html<HTMLButtonElement>`<button onclick=${() => run.order('stop')}>Stop</button>`,
    html<HTMLButtonElement>`<button onclick=${() => run.order('snag')}>Catch the rope</button>`,
  ];
  const [count, acknowledgement] = [html`<b class="count">`, html`<span class="acknowledgement" role="status">`];
  const element = html`<div class="rehearsal">
    <div class="row live unprinted">${start}${buttons[1]}${buttons[2]}${buttons[0]}${speed}${side}</div>
    <div class="tally">${count} ${acknowledgement}</div>${stage}`;
  const showTally = (tally?: Tally): void => {
    start.disabled = true;
    for (const button of buttons) button.disabled = !tally || run.state.is !== 'running';
    count.textContent = tally ? countOf(tally) : '';
    const text = tally ? acknowledgementOf(tally) : '';
    // A screen reader speaks each time that it is written.
    if (acknowledgement.textContent !== text) acknowledgement.textContent = text;
  };
  showTally();
  run.addEventListener('live', async (event) => {
    const { scene, frame, tally } = (event as CustomEvent<Live>).detail;
    if (frame) draw(frame);
    if (tally) showTally(tally);
    if (!scene) return;
    await player.show(scene);
    // It waits for its button, so that must be seen. A slider that is being dragged stays under the pointer, though.
    if (!document.querySelector('input:active')) element.scrollIntoView({ block: 'nearest' });
    // The player draws once it has seen that it is in view, and its first frame is the slowest.
    await drawn();
    await drawn();
    start.disabled = run.state.is !== 'running';
    if (!start.disabled) acknowledgement.textContent = 'The robot is ready. Press Start.';
  });
  run.addEventListener('outdated', () => {
    showTally();
    player.show();
  });
  run.addEventListener('state', async () => {
    if (run.state.is === 'running') return;
    showTally(run.state.is === 'done' ? run.tally : undefined);
    if (run.state.is !== 'done') return player.show();
    const answer = await run.fetch(replay);
    if (answer && 'value' in answer) player.show(answer.value as PlayerScene);
  });
  return element;
}
