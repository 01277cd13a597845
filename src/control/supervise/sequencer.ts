import { UNSET } from '../../math/trajectory.js';
import type { Clip } from '../../motion/clip.js';
import { Cue } from '../../motion/cue.js';
import type { Gait } from '../../motion/gait.js';
import type { Segment } from '../../motion/reference.js';
import { SUPERVISION } from '../tuning.js';
import { routeOf, type Step } from './route.js';

/** All of a clip that a controller follows. */
export type TrackedClip = Omit<Clip, 'body' | 'phases'>;

/** Plays a reference's clips as the clock goes on. At a touch-down it repeats a cycle, moves on, or goes to the stop. */
export class Sequencer {
  /** The clip that is playing, and its neighbours, into which the hands may lag or lead. */
  readonly previous: Cue<TrackedClip>;
  readonly current: Cue<TrackedClip>;
  readonly next: Cue<TrackedClip>;
  /** On the cues' clock, with how fast that runs and how fast that changes. */
  t = UNSET;
  rate = UNSET;
  rateChange = UNSET;
  /** Landings so far. */
  skips = 0;
  /** That of the clip that is playing, or was last. */
  gait: Gait;
  private readonly first: Step;
  private readonly wanted: number;
  /** In seconds: bringing the first jump to a halt in this long slows the body by less than gravity does. */
  private readonly brakingTime: number;
  /** There is none for a clip that is not the reference's. */
  private step: Step | undefined;
  private lastStep: Step | undefined = undefined;
  private nextStep: Step;
  private isStopping = false;

  constructor(segments: readonly Segment<Clip>[], wanted: number) {
    const first = routeOf(segments, wanted);
    this.first = this.step = this.nextStep = first;
    this.gait = first.gait;
    this.wanted = wanted;
    this.brakingTime = (first.clip.duration - first.takeoff) / 2 / SUPERVISION.braking;
    [this.previous, this.current, this.next] = [0, 1, 2].map(() => new Cue<TrackedClip>(first.clip));
    this.standBy();
  }

  get hasTakenOff(): boolean {
    const { step, first } = this;
    return step === first ? this.t >= this.current.from + first.takeoff : step !== undefined;
  }

  /** Whether the first jump can still be called off. */
  get canBrake(): boolean {
    return this.step === this.first && this.t + this.brakingTime / 2 < this.current.from + this.first.takeoff;
  }

  get isInStop(): boolean {
    return this.step !== undefined && this.step.onward === undefined;
  }

  get hasEnded(): boolean {
    return this.t >= this.current.from + this.current.clip.duration;
  }

  /** Holds the reference's first posture. */
  standBy(): void {
    this.cut(this.first.clip, this.first);
    this.rate = 0;
  }

  start(): void {
    this.rate = 1;
  }

  /** Slows the clock to a halt, so that the robot comes to rest on the path that was planned for it. */
  brake(): void {
    this.rateChange = -1 / this.brakingTime;
  }

  /** Plays a clip that is not the reference's, and then holds its end. */
  play(clip: TrackedClip): void {
    this.cut(clip);
    this.rate = 1;
  }

  /** Takes the shortest way to rest from the next touch-down, or from the last one if that was only just now. */
  stop(): void {
    const { current, step } = this;
    if (this.isStopping || !step || this.isInStop) return;
    this.isStopping = true;
    const other = this.lastStep?.toRest;
    if (other && this.t - current.from < SUPERVISION.lateStop * step.takeoff) {
      this.step = other;
      current.clip = other.clip;
    }
    this.cueNext();
  }

  advance(clock: { step: number }): void {
    const { previous, current, next } = this;
    const rate = Math.max(0, this.rate + this.rateChange * clock.step);
    this.t += (clock.step * (this.rate + rate)) / 2;
    this.rate = rate;
    if (rate === 0) this.rateChange = 0;
    if (!this.step?.onward || this.t < next.from) return;
    this.skips++;
    previous.replace(current, current.clip);
    current.replace(next, next.clip);
    this.lastStep = this.step;
    this.step = this.nextStep;
    this.gait = this.step.gait;
    this.cueNext();
  }

  cueAt(at: { t: number }): Cue<TrackedClip> {
    return at.t < this.current.from ? this.previous : at.t < this.next.from ? this.current : this.next;
  }

  private cut(clip: TrackedClip, step?: Step): void {
    this.step = step;
    this.t = this.current.from;
    this.rateChange = 0;
    this.current.clip = clip;
    this.previous.replace(this.current, clip);
    this.cueNext();
  }

  private cueNext(): void {
    const { step, current } = this;
    if (!step?.onward) {
      this.next.replace(current, current.clip);
      return;
    }
    const onward = step.loop && this.skips + 1 < step.loop.until ? step.loop.first : step.onward;
    this.nextStep = this.isStopping || this.skips + 1 >= this.wanted ? (step.toRest as Step) : onward;
    this.next.follow(current, this.nextStep.clip);
  }
}
