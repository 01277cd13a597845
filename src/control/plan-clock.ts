import { UNSET } from '../math/trajectory.js';
import { Playback } from '../motion/playback.js';
import type { Reference } from '../motion/reference.js';
import type { Sequencer, TrackedClip } from './supervise/sequencer.js';

/** The time in the plan that a controller is following. A clip that it made for itself ends in the first posture, at 0. */
export class PlanClock {
  t = UNSET;
  private readonly starts: Map<TrackedClip, { from: number }>;

  constructor(reference: Reference) {
    const playback = new Playback(reference);
    const clips = reference.segments.flatMap((segment) => segment.clips);
    this.starts = new Map(clips.map((clip) => [clip, { from: playback.startOf(clip) }]));
    this.t = 0;
  }

  follow({ t, current }: Sequencer): void {
    const start = this.starts.get(current.clip);
    this.t = start ? start.from + t - current.from : 0;
  }
}
