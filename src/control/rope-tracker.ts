import { TURN } from '../math/numbers.js';
import { UNSET } from '../math/trajectory.js';
import type { MotionSample } from '../model/arms.js';
import type { PlanMotion } from '../plan/result.js';
import type { Clock } from './clock.js';
import type { RobotMeasurement } from './messages.js';
import { ROPE } from './tuning.js';

/** Compares the rope's angle with the plan's, and moves the hands ahead or back until the two agree. */
export class RopeTracker {
  /** Of the hands on the plan, in seconds. */
  lead = UNSET;
  /** Of the rope behind the plan's, in turns. */
  lag = UNSET;
  loss: 'trip' | 'stall' | undefined = undefined;
  private averageLag = UNSET;
  private lostFor = UNSET;
  private readonly motion: PlanMotion;
  private readonly sample: MotionSample;
  private readonly turnTime: number;

  constructor(motion: PlanMotion, turnTime: number) {
    this.motion = motion;
    this.sample = motion.createSample();
    this.turnTime = turnTime;
    this.lead = this.lag = this.averageLag = this.lostFor = 0;
  }

  observe(measured: RobotMeasurement, clock: Clock, schedule: { t: number; hasEnded: boolean }): void {
    const { sample, turnTime } = this;
    const turns = clock.step / turnTime;
    sample.t = schedule.t - clock.age;
    // A rope on the floor has no angle to speak of.
    if (measured.ropeAngle === undefined || schedule.hasEnded || sample.t < this.motion.takeoff) return;
    this.motion.fill(sample);
    const behind = (sample.ropeAngle - measured.ropeAngle) / TURN;
    this.lag = behind - Math.round(behind);
    this.lostFor = Math.abs(this.lag) > ROPE.lost ? this.lostFor + clock.step : 0;
    if (this.lostFor > ROPE.lostFor) this.loss ??= (sample.ropeAngle / TURN) % 1 < ROPE.tripWithin ? 'trip' : 'stall';
    if (this.loss) return;
    this.averageLag += ((this.lag - this.averageLag) * turns) / ROPE.averaging;
    const most = ROPE.mostLead * turnTime;
    this.lead = Math.max(-most, Math.min(most, this.lead + ROPE.gain * this.averageLag * clock.step));
  }
}
