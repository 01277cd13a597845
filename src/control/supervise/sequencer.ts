import { InputError } from '../../math/errors.js';
import { UNSET } from '../../math/trajectory.js';
import { type Clip, takeoffOf } from '../../motion/clip.js';
import { Cue } from '../../motion/cue.js';
import { type Segment, skipsIn } from '../../motion/reference.js';
import { SUPERVISION } from '../tuning.js';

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
  /** The clips of the reference, in order, with each cycle once. */
  private readonly clips: Clip[];
  /** For the last clip of a cycle: where the cycle begins among `clips`, and the landing after which it is left. */
  private readonly loops: ({ first: number; until: number } | undefined)[] = [];
  private readonly takeoffs: Float64Array;
  private readonly wanted: number;
  /** In seconds: bringing the first jump to a halt in this long slows the body by less than gravity does. */
  private readonly brakingTime: number;
  /** Among `clips`; −1 for a clip that is not the reference's. */
  private place = 0;
  private nextPlace = 0;
  private isStopping = false;

  constructor(segments: readonly Segment<Clip>[], wanted: number) {
    const planned = skipsIn(segments);
    const adjusted = segments.findLast(({ kind }) => kind === 'cycle');
    if (wanted > planned && !adjusted) {
      throw new InputError(
        `A plan of ${planned} skips has no steady one to repeat, so it cannot make ${wanted}. Plan at least 5 skips.`,
      );
    }
    this.clips = [];
    let skips = 0;
    for (const segment of segments) {
      const { clips } = segment;
      const repeats = segment.repeats + (segment === adjusted ? Math.ceil((wanted - planned) / clips.length) : 0);
      if (repeats <= 0) continue;
      skips += repeats * clips.length;
      const first = this.clips.length;
      this.clips.push(...clips);
      this.loops.push(...clips.map((_, i) => (i === clips.length - 1 ? { first, until: skips } : undefined)));
    }
    const [start] = this.clips;
    this.takeoffs = Float64Array.from(this.clips, takeoffOf);
    this.wanted = wanted;
    this.brakingTime = (start.duration - this.takeoffs[0]) / 2 / SUPERVISION.braking;
    [this.previous, this.current, this.next] = [0, 1, 2].map(() => new Cue<TrackedClip>(start));
    this.standBy();
  }

  get hasTakenOff(): boolean {
    return this.place > 0 || (this.place === 0 && this.t >= this.current.from + this.takeoffs[0]);
  }

  /** Whether the first jump can still be called off. */
  get canBrake(): boolean {
    return this.place === 0 && this.t + this.brakingTime / 2 < this.current.from + this.takeoffs[0];
  }

  get isInStop(): boolean {
    return this.place === this.clips.length - 1;
  }

  get hasEnded(): boolean {
    return this.t >= this.current.from + this.current.clip.duration;
  }

  /** Holds the reference's first posture. */
  standBy(): void {
    this.cut(this.clips[0], 0);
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
    this.cut(clip, -1);
    this.rate = 1;
  }

  /** Goes to the stop at the next touch-down, or at the last one if that was only just now. */
  stop(): void {
    if (this.isStopping || this.place < 0 || this.isInStop) return;
    this.isStopping = true;
    const { current, place, clips } = this;
    if (place > 0 && this.t - current.from < SUPERVISION.lateStop * this.takeoffs[place]) {
      this.place = clips.length - 1;
      current.clip = clips[this.place];
    }
    this.cueNext();
  }

  advance(clock: { step: number }): void {
    const { previous, current, next } = this;
    const rate = Math.max(0, this.rate + this.rateChange * clock.step);
    this.t += (clock.step * (this.rate + rate)) / 2;
    this.rate = rate;
    if (rate === 0) this.rateChange = 0;
    if (this.place < 0 || this.isInStop || this.t < next.from) return;
    this.skips++;
    previous.replace(current, current.clip);
    current.replace(next, next.clip);
    this.place = this.nextPlace;
    this.cueNext();
  }

  cueAt(at: { t: number }): Cue<TrackedClip> {
    return at.t < this.current.from ? this.previous : at.t < this.next.from ? this.current : this.next;
  }

  private cut(clip: TrackedClip, place: number): void {
    this.place = place;
    this.t = this.current.from;
    this.rateChange = 0;
    this.current.clip = clip;
    this.previous.replace(this.current, clip);
    this.cueNext();
  }

  private cueNext(): void {
    const { place, current, clips } = this;
    if (place < 0 || this.isInStop) {
      this.next.replace(current, current.clip);
      return;
    }
    const loop = this.loops[place];
    const onward = loop && this.skips + 1 < loop.until ? loop.first : place + 1;
    this.nextPlace = this.isStopping || this.skips + 1 >= this.wanted ? clips.length - 1 : onward;
    this.next.follow(current, clips[this.nextPlace]);
  }
}
