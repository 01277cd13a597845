import { UNSET } from '../../math/trajectory.js';
import { CONTROL_RATE, type Measurement } from '../messages.js';
import { GUARD } from '../tuning.js';

/** The controller's own time. It follows the measurements', but never goes back or leaps. */
export class Clock {
  now = UNSET;
  /** Since the last tick. */
  step = UNSET;
  /** Of the state that this tick starts from. */
  age = UNSET;
  private skipped = UNSET;

  constructor() {
    this.now = this.step = this.age = this.skipped = 0;
  }

  /** The time of this measurement is 0. */
  start(measured: Measurement): void {
    this.skipped = measured.t;
  }

  /** False if time jumped, in which case it goes on by one tick. */
  read(measured: Measurement): boolean {
    const delay = measured.delay ?? 0;
    const step = measured.t + delay - this.skipped - this.now;
    // A delay that varies can take the present back a little.
    const isSmooth = step > -Math.max(this.age, 1e-9) && step <= GUARD.longestGap + 1e-9;
    this.step = isSmooth ? Math.max(0, step) : 1 / CONTROL_RATE;
    if (!isSmooth) this.skipped += step - this.step;
    this.now += this.step;
    this.age = delay;
    return isSmooth;
  }

  /** Goes on by one tick without a measurement, from the last tick's state. */
  coast(): void {
    this.step = this.age = 1 / CONTROL_RATE;
    this.now += this.step;
  }
}
