import { CONTROL_RATE } from '../../control/messages.js';
import { UNSET } from '../../math/trajectory.js';
import { tickOf } from './low-level.js';

// In seconds: a tick is a whole millisecond, and the computer's clock jitters.
const DUE = 1 / CONTROL_RATE - 0.0004;

/** The time of each state: by its `tick`, or by the computer where that stays 0. */
export class RobotClock {
  /** In seconds from the first state. */
  t = UNSET;
  /** From the last state that was due to this one. */
  gap = UNSET;
  private dueAt = UNSET;
  private tick = 0;
  private arrival = UNSET;

  /** `arrival` is on the computer's clock. An `early` state is new, but not yet a whole tick so. */
  read(state: DataView, arrival: number): 'due' | 'early' | 'repeated' | 'old' {
    const isFirst = Number.isNaN(this.t);
    const tick = tickOf(state);
    const hasNoTick = tick === 0 && this.tick === 0;
    const step = hasNoTick ? Math.max(0, arrival - this.arrival) : ((tick - this.tick) | 0) / 1000;
    if (!isFirst && !hasNoTick && step <= 0) return step === 0 ? 'repeated' : 'old';
    this.t = isFirst ? 0 : this.t + step;
    this.tick = tick;
    this.arrival = arrival;
    if (!isFirst && this.t - this.dueAt < DUE) return 'early';
    this.gap = isFirst ? 0 : this.t - this.dueAt;
    this.dueAt = this.t;
    return 'due';
  }
}
