import { requireCount, requireWithin } from '../../math/errors.js';
import { Random } from '../../math/random.js';
import type { TimingWindow } from '../clearance.js';
import { advanceTrigger, createTrigger, type TriggerEvent, type TriggerOptions } from './trigger.js';

export interface JitterOptions extends Omit<TriggerOptions, 'timingWindow'> {
  /** The standard deviation of a request's time about the ideal take-off. */
  jitter: number;
  skips?: number;
  seed?: number;
}

/** The share of skips that clear the rope. */
export interface ClearedShares {
  withTrigger: number;
  /** The same chance to jump, with no buffer and no grace. */
  strict: number;
  /** Jumping whenever asked, even into the rope. */
  unfiltered: number;
}

/** The events of one skip. The chance opens halfway into the early window, so a buffered jump keeps a margin. */
export const skipEvents = (takeoff: number, { early }: TimingWindow): TriggerEvent[] => [
  { type: 'open', t: takeoff - early / 2 },
  { type: 'close', t: takeoff },
];

export function clearedShares(
  timingWindow: TimingWindow,
  { jitter, skips = 2000, seed = 1, ...options }: JitterOptions,
): ClearedShares {
  requireWithin('jitter', jitter, 0, 10);
  requireCount('skips', skips, 1, 1_000_000);
  const random = new Random(seed);
  const requests = Array.from({ length: skips }, () => jitter * random.normal());
  const clears = (t: number): boolean => t > -timingWindow.early && t <= timingWindow.late && timingWindow.late > 0;
  const share = (settings: TriggerOptions): number => {
    const trigger = createTrigger({ ...settings, timingWindow });
    const decide = (t: number) =>
      advanceTrigger(trigger, Math.max(0, t), [...skipEvents(0, timingWindow), { type: 'request', t }]);
    return (
      requests.filter((t) => decide(t).decisions.some((made) => made.action === 'fire' && clears(made.t))).length /
      skips
    );
  };
  return {
    withTrigger: share(options),
    strict: share({ buffer: 0, grace: 0 }),
    unfiltered: requests.filter(clears).length / skips,
  };
}
