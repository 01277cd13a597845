import { InputError, requireOneOf, requireWithin } from '../../math/errors.js';
import type { TimingWindow } from '../clearance.js';

export interface TriggerOptions {
  /** A request this long before a jump becomes possible is kept, and fires at that moment. */
  buffer?: number;
  /** A request this long after the chance has passed still fires. */
  grace?: number;
  /** When skipping: the grace is cut to the rope's window. */
  timingWindow?: TimingWindow;
}

/** `open`: a jump becomes possible, as at touchdown. `close`: the chance passes, as on leaving an edge. */
export interface TriggerEvent {
  type: 'open' | 'request' | 'close';
  t: number;
}

/** `too-late` when the last chance went unused, and otherwise `too-early`; `superseded` by a newer request. */
export type DropReason = 'too-early' | 'too-late' | 'superseded';

export type TriggerDecision = { t: number; requestedAt: number } & (
  | { action: 'fire'; reason: 'on-time' | 'buffered' | 'grace' }
  | { action: 'drop'; reason: DropReason }
);

export interface Trigger {
  readonly buffer: number;
  readonly grace: number;
  readonly now: number;
  /** When the chance that is still unused passed: Infinity while it is open, and undefined when there is none. */
  readonly chanceUntil?: number;
  /** When the request that is waiting was made. */
  readonly waiting?: number;
}

export interface TriggerStep {
  trigger: Trigger;
  decisions: TriggerDecision[];
}

const ORDER = ['open', 'request', 'close'];
// So that 0.92 is within 0.08 of 1.
const ROUNDING = 1e-9;

/** A trigger for which no jump is possible yet. */
export function createTrigger({ buffer = 0.08, grace = 0.08, timingWindow }: TriggerOptions = {}): Trigger {
  requireWithin('buffer', buffer, 0, 10);
  requireWithin('grace', grace, 0, 10);
  return { buffer, grace: Math.min(grace, timingWindow?.late ?? grace), now: -Infinity };
}

/**
 * Moves a trigger on to `now`, through the events since the last call. It is pure, and decides by the events' own
 * times, so the tick rate changes only how soon a decision is seen.
 */
export function advanceTrigger(trigger: Trigger, now: number, events: readonly TriggerEvent[] = []): TriggerStep {
  if (!(now >= trigger.now))
    throw new InputError(`The time is ${now}, but the trigger has already reached ${trigger.now}.`);
  const { buffer, grace } = trigger;
  let { chanceUntil, waiting } = trigger;
  const decisions: TriggerDecision[] = [];
  const expire = (t: number): void => {
    if (waiting === undefined || t <= waiting + buffer + ROUNDING) return;
    const reason = chanceUntil === undefined ? 'too-early' : 'too-late';
    decisions.push({ action: 'drop', reason, t: waiting + buffer, requestedAt: waiting });
    waiting = undefined;
  };
  const fire = (reason: 'on-time' | 'buffered' | 'grace', t: number, requestedAt: number): void => {
    decisions.push({ action: 'fire', reason, t, requestedAt });
    chanceUntil = waiting = undefined;
  };

  for (const { type, t } of events.toSorted((a, b) => a.t - b.t || ORDER.indexOf(a.type) - ORDER.indexOf(b.type))) {
    requireOneOf("An event's type", type, ORDER);
    requireWithin("An event's time", t, trigger.now, now);
    expire(t);
    if (type === 'open') {
      chanceUntil = Infinity;
      if (waiting !== undefined) fire('buffered', t, waiting);
    } else if (type === 'close') {
      if (chanceUntil === Infinity) chanceUntil = t;
    } else if (chanceUntil !== undefined && t <= chanceUntil + grace + ROUNDING) {
      fire(t <= chanceUntil ? 'on-time' : 'grace', t, t);
    } else {
      if (waiting !== undefined) decisions.push({ action: 'drop', reason: 'superseded', t, requestedAt: waiting });
      waiting = t;
    }
  }
  expire(now);
  return { trigger: { buffer, grace, now, chanceUntil, waiting }, decisions };
}
