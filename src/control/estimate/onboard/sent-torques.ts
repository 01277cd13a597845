import type { BodyState } from '../../body-state.js';
import { CONTROL_RATE, type MotorCommand } from '../../messages.js';
import { GUARD } from '../../tuning.js';

// Enough for the longest delay, at twice the rate.
const REMEMBERED = Math.ceil(2 * GUARD.longestDelay * CONTROL_RATE) + 2;

/** The torques that were commanded, which stand in for those of a robot that measures none. */
export class SentTorques {
  private readonly starts = new Float64Array(REMEMBERED).fill(-Infinity);
  private readonly torques: Float64Array[];
  private latest = 0;

  constructor(joints: number) {
    this.torques = Array.from(this.starts, () => new Float64Array(joints));
  }

  /** The motors' own loops act on the state in the middle of the tick. */
  remember(
    { q, qd, kp, kd, tau }: MotorCommand,
    { jointAngles, jointSpeeds }: BodyState,
    clock: { now: number },
  ): void {
    this.latest = (this.latest + 1) % REMEMBERED;
    this.starts[this.latest] = clock.now;
    const torques = this.torques[this.latest];
    for (let i = 0; i < tau.length; i++)
      torques[i] =
        tau[i] + kp[i] * (q[i] - jointAngles[i] - jointSpeeds[i] / CONTROL_RATE / 2) + kd[i] * (qd[i] - jointSpeeds[i]);
  }

  /** Those that acted just before the latest state was measured. */
  at(clock: { now: number; age: number }): Float64Array {
    const then = clock.now - clock.age - 0.5 / CONTROL_RATE;
    let entry = this.latest;
    for (let back = 1; back < REMEMBERED && this.starts[entry] > then; back++)
      entry = (entry + REMEMBERED - 1) % REMEMBERED;
    return this.torques[entry];
  }
}
