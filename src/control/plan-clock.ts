import { UNSET } from '../math/trajectory.js';
import type { Clip } from '../motion/clip.js';
import type { Cue } from '../motion/cue.js';
import { Playback } from '../motion/playback.js';
import type { Reference } from '../motion/reference.js';
import type { Sequencer, TrackedClip } from './supervise/sequencer.js';

/** The time in the plan that a controller is following. A clip that it made for itself ends in the first posture, at 0. */
export class PlanClock {
  t = UNSET;
  /** How much further along the floor the controller is than the plan at that time, having made more skips or fewer. */
  ahead = UNSET;
  private readonly cues: Map<TrackedClip, Cue<Clip>>;

  constructor(reference: Reference) {
    const playback = new Playback(reference);
    const clips = reference.segments.flatMap(({ clips, exit = [] }) => [...clips, ...exit]);
    this.cues = new Map(clips.map((clip) => [clip, playback.cueOf(clip)]));
    this.t = this.ahead = 0;
  }

  follow({ t, current }: Sequencer): void {
    const planned = this.cues.get(current.clip);
    this.t = planned ? planned.from + t - current.from : 0;
    this.ahead = current.x - (planned?.x ?? 0);
  }
}
