import { type Footfalls, takeoffOf } from './clip.js';
import { Cue } from './cue.js';
import type { Sequence } from './reference.js';

/** The turning points of a motion from rest to rest. */
export interface MotionTimes {
  readonly duration: number;
  readonly skips: number;
  /** The first take-off, the start of the steady cycle if the skips last that long, and the last landing. */
  readonly takeoff: number;
  readonly steadyFrom: number;
  readonly landing: number;
  /** Every take-off. */
  readonly takeoffs: readonly number[];
}

/** A sequence laid out in time and on the floor, as its plan has it. */
export class Playback<Kind extends Footfalls> {
  readonly cues: Cue<Kind>[] = [];
  readonly takeoffs: number[];
  readonly landing: number;
  readonly duration: number;
  /** Of the cue that was last asked for, since times mostly come in order. */
  private latest = 0;
  /** For the clips that it never makes: an exit's, and those of a cycle that has only the skips which end it. */
  private readonly standIns = new Map<Kind, Kind>();

  constructor({ segments }: Sequence<Kind>) {
    const { cues } = this;
    for (const { clips, repeats } of segments)
      for (let repeat = 0; repeat < repeats; repeat++)
        for (const clip of clips)
          cues.push(cues.length > 0 ? new Cue(clip).follow(cues[cues.length - 1], clip) : new Cue(clip));
    const stop = cues[cues.length - 1];
    for (const [i, { clips, repeats, exit = [] }] of segments.entries()) {
      const made = repeats > 0 ? clips : segments[i + 1].clips;
      for (const [n, clip] of clips.entries()) this.standIns.set(clip, made[n] ?? made[0]);
      for (const [n, clip] of exit.entries()) this.standIns.set(clip, n < exit.length - 1 ? made[0] : stop.clip);
    }
    this.takeoffs = cues.slice(0, -1).map(({ from, clip }) => from + takeoffOf(clip));
    this.landing = stop.from;
    this.duration = stop.from + stop.clip.duration;
  }

  /** Before the start it is the first, and after the end the last. */
  cueAt(at: { t: number }): Cue<Kind> {
    const { cues } = this;
    while (this.latest > 0 && at.t < cues[this.latest].from) this.latest--;
    while (this.latest + 1 < cues.length && at.t >= cues[this.latest + 1].from) this.latest++;
    return cues[this.latest];
  }

  /** Where a clip is last made, or else one with the same hands. */
  cueOf(clip: Kind): Cue<Kind> {
    const made = this.standIns.get(clip) ?? clip;
    return this.cues.findLast((cue) => cue.clip === made) as Cue<Kind>;
  }
}
