import { TURN } from '../../math/numbers.js';
import { UNSET } from '../../math/trajectory.js';
import type { Cue } from '../../motion/cue.js';
import type { Clock } from '../estimate/clock.js';
import type { RopeFeel } from '../estimate/onboard/rope-feel.js';
import type { RobotMeasurement } from '../messages.js';
import type { Sequencer, TrackedClip } from '../supervise/sequencer.js';
import { ROPE } from '../tuning.js';
import { PullWatch } from './pull-watch.js';

/** Sets the `phase` that a clip's rope has at `t`, from 0 to a turn. */
export function ropePhaseAt({ clip, from }: Cue<TrackedClip>, sample: { t: number; phase: number }): void {
  const { phase } = clip.rope;
  const last = phase.length - 1;
  const place = Math.max(0, Math.min(last - 1e-6, (last * (sample.t - from)) / clip.duration));
  const angle = phase[Math.floor(place)] + (place % 1) * (phase[Math.floor(place) + 1] - phase[Math.floor(place)]);
  sample.phase = angle - TURN * Math.floor(angle / TURN);
}

/** Compares the rope's angle, or its pull, with the plan's, and moves the hands ahead or back until the two agree. */
export class RopeTracker {
  /** Of the hands on the plan, in seconds. */
  lead = UNSET;
  /** Of the rope behind the plan's, in turns. */
  lag = UNSET;
  loss: 'trip' | 'stall' | undefined = undefined;
  private averageLag = UNSET;
  private lostFor = UNSET;
  private readonly pull = new PullWatch();
  private readonly step = { turns: UNSET };
  private readonly planned = { t: UNSET, phase: UNSET };
  private turnTime = UNSET;

  constructor(private readonly sense: number) {
    this.lead = this.lag = this.averageLag = this.lostFor = 0;
  }

  /** Both are only for while it skips: a rope on the floor has no angle to speak of. */
  observe(measured: RobotMeasurement, clock: Clock, sequencer: Sequencer): void {
    const { planned } = this;
    this.turnTime = sequencer.gait.period / sequencer.gait.turns;
    if (measured.ropeAngle === undefined || !Number.isFinite(measured.ropeAngle)) return;
    planned.t = sequencer.t - clock.age;
    ropePhaseAt(sequencer.cueAt(planned), planned);
    const behind = (this.sense * (planned.phase - measured.ropeAngle)) / TURN;
    this.lag = behind - Math.round(behind);
    this.lostFor = Math.abs(this.lag) > ROPE.lost ? this.lostFor + clock.step : 0;
    const pastFeet = this.sense > 0 ? planned.phase / TURN : 1 - planned.phase / TURN;
    if (this.lostFor > ROPE.lostFor) this.loss ??= pastFeet < ROPE.tripWithin ? 'trip' : 'stall';
    this.keepInStep(clock);
  }

  /** The feel is against the pull of the last tick's target, which was as far ahead as the hands lead. */
  feel(felt: RopeFeel, clock: Clock, { gait }: Sequencer): void {
    const turnTime = gait.period / gait.turns;
    this.turnTime = turnTime;
    this.lag = felt.lag - (this.lead + clock.age - clock.step) / turnTime;
    this.step.turns = clock.step / turnTime;
    this.pull.observe(felt, this.step);
    this.loss = this.pull.loss;
    this.keepInStep(clock);
  }

  private keepInStep(clock: Clock): void {
    const { turnTime } = this;
    if (this.loss) return;
    this.averageLag += ((this.lag - this.averageLag) * clock.step) / turnTime / ROPE.averaging;
    const most = ROPE.mostLead * turnTime;
    this.lead = Math.max(-most, Math.min(most, this.lead + ROPE.gain * this.averageLag * clock.step));
  }
}
