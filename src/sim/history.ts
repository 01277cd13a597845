import { Envelope, type Series } from '../math/envelope.js';
import { TURN } from '../math/numbers.js';
import type { SimulationFrame } from './simulation.js';

const QUANTITIES = ['turns', 'speed', 'middleTension', 'leftForce', 'rightForce', 'leftPower', 'rightPower'] as const;
type Quantity = (typeof QUANTITIES)[number];

/** A whole run, thinned so that no peak is lost. Speed is in turns a second, and the rest in SI units. */
export type History = Record<Quantity, Series>;

type HandReadings = Record<'left' | 'right', { force: number; power: number }>;

const instantLoads = ({ tensions, powers }: SimulationFrame): HandReadings => ({
  left: { force: tensions[tensions.length - 1], power: powers.left },
  right: { force: tensions[0], power: powers.right },
});

export class Historian {
  readonly #envelopes: Record<Quantity, Envelope>;
  /** The angle of one turn, the way that the rope should go. */
  readonly #turn: number;
  #firstAngle?: number;
  #last?: SimulationFrame;

  constructor(duration: number, sense = 1) {
    this.#turn = sense * TURN;
    const entries = QUANTITIES.map((name) => [name, new Envelope(duration)]);
    this.#envelopes = Object.fromEntries(entries);
  }

  observe(frame: SimulationFrame, { left, right } = instantLoads(frame)): void {
    const { t, motion, tensions } = frame;
    const [envelopes, last] = [this.#envelopes, this.#last];
    this.#firstAngle ??= motion.ropeAngle;
    envelopes.turns.add(t, (motion.ropeAngle - this.#firstAngle) / this.#turn);
    if (last && t > last.t)
      envelopes.speed.add(t, (motion.ropeAngle - last.motion.ropeAngle) / (t - last.t) / this.#turn);
    envelopes.middleTension.add(t, tensions[tensions.length >> 1]);
    envelopes.leftForce.add(t, left.force);
    envelopes.rightForce.add(t, right.force);
    envelopes.leftPower.add(t, left.power);
    envelopes.rightPower.add(t, right.power);
    this.#last = frame;
  }

  history(): History {
    return Object.fromEntries(QUANTITIES.map((name) => [name, this.#envelopes[name].series()])) as History;
  }
}

/** For a result that has only frames. */
export function historyOf(frames: readonly SimulationFrame[]): History {
  const historian = new Historian(frames[frames.length - 1].t - frames[0].t);
  for (const frame of frames) historian.observe(frame);
  return historian.history();
}
