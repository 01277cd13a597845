import type { RopeSpec, WorldSpec } from '../model/scenario.js';
import type { RobotModel } from '../robot/model.js';
import type { Clip } from './clip.js';
import type { Gait } from './gait.js';

/** A `start` leads from rest to the first landing, and a `stop` from a landing to rest. A `cycle` ends as it began. */
export const SEGMENT_KINDS = ['start', 'change', 'cycle', 'stop'] as const;

export interface Segment<Kind> {
  kind: (typeof SEGMENT_KINDS)[number];
  gait: Gait;
  /** Each is one skip, but for the stop's. */
  clips: Kind[];
  /** How often the plan makes them: once, but for a cycle, which a controller may make any number of times. */
  repeats: number;
  /** From its last landing to rest, where the plan's own stop is for too unlike a landing. All but the last are skips. */
  exit?: Kind[];
}

/** Clips joined at touch-downs, from rest to rest. */
export interface Sequence<Kind> {
  segments: Segment<Kind>[];
}

/** A robot's plan, as plain data. A controller needs nothing else. */
export interface Reference extends Sequence<Clip> {
  robot: RobotModel;
  world: WorldSpec;
  rope: RopeSpec;
}

export function firstPosture({ segments }: Reference): Float64Array {
  const { values, size } = segments[0].clips[0].postures;
  return values.slice(0, size);
}

export const skipsIn = (segments: readonly Segment<unknown>[]): number =>
  segments.reduce((sum, { kind, clips, repeats }) => sum + (kind === 'stop' ? 0 : clips.length * repeats), 0);

/** The same segments, with each clip made anew. */
export const mapClips = <From, To>(
  segments: readonly Segment<From>[],
  make: (clip: From, isStop: boolean) => To,
): Segment<To>[] =>
  segments.map(({ exit, ...segment }) => ({
    ...segment,
    clips: segment.clips.map((clip) => make(clip, segment.kind === 'stop')),
    ...(exit && { exit: exit.map((clip, i) => make(clip, i === exit.length - 1)) }),
  }));
