// Clips, as plan.json holds them.
import * as z from 'zod';
import { pointOf } from '../../math/spatial.js';
import { PHASES } from '../../model/jump/poses.js';
import { LANDINGS, ROPE_DIRECTIONS } from '../../model/scenario.js';
import type { Clip, HandClip } from '../../motion/clip.js';
import { SEGMENT_KINDS, type Segment, skipsIn } from '../../motion/reference.js';
import { SKIPS } from '../../plan/suggest.js';
import { curve, numbers, pair, path, point, positive, real, size } from './numbers.js';

// In seconds: no planner comes near it, and it keeps a damaged file from asking for endless work.
const LONGEST_CLIP = 100;
// In metres or radians, and seconds: what counts as no gap.
const SEAM = { place: 1e-3, time: 1e-6 };

const handClip = z.object({
  duration: positive.max(LONGEST_CLIP),
  contacts: pair(z.array(z.tuple([size, size]))),
  displacement: point,
  grips: pair(path),
  body: path,
  phases: z.array(z.object({ from: real, phase: z.enum(PHASES) })).min(1),
});

const clip = handClip.extend({
  postures: curve,
  rope: z
    .object({ phase: numbers, pulls: pair(numbers) })
    .refine(
      ({ phase, pulls }) => phase.length > 1 && pulls.every(({ length }) => length === 3 * phase.length),
      'must have a pull on each hand for each phase',
    ),
});

const gait = z.object({
  landings: z.array(z.enum(LANDINGS)).min(1),
  period: positive,
  stride: real,
  turns: z.int().min(1),
  direction: z.enum(ROPE_DIRECTIONS),
});

function clipFault(clip: HandClip & Partial<Clip>): string | undefined {
  const { duration, contacts, grips, body, postures } = clip;
  const ends = [...grips, body, postures ?? body].map(({ times }) => [times[0], times[times.length - 1] - duration]);
  if (ends.flat().some((gap) => Math.abs(gap) > SEAM.time)) return 'a clip whose curves do not span its duration';
  const isInOrder = (times: number[]): boolean => times.every((t, i) => t <= (times[i + 1] ?? duration));
  if (!contacts.every((spans) => isInOrder(spans.flat()))) return 'a clip whose contacts are out of order';
}

/** The hands must go on from where they were, once the next clip's frame is allowed for. */
function joins(before: HandClip, after: HandClip): boolean {
  const [x, y, yaw] = before.displacement;
  return before.grips.every(({ values, times }, side) => {
    const [end, [u, v, w]] = [pointOf(values, times.length - 1), after.grips[side].values];
    const start = [x + u * Math.cos(yaw) - v * Math.sin(yaw), y + u * Math.sin(yaw) + v * Math.cos(yaw), w];
    return end.every((value, axis) => Math.abs(value - start[axis]) < SEAM.place);
  });
}

function faultOf(segments: Segment<HandClip>[]): string | undefined {
  const kinds = segments.map(({ kind, clips, repeats }) =>
    kind === 'cycle' || repeats === 1 ? kind + (kind === 'stop' ? clips.length : '') : '?',
  );
  if (!/^start( change| cycle)* stop1$/.test(kinds.join(' ')))
    return 'must lead from one start to one stop, and repeat only cycles';
  if (skipsIn(segments) > SKIPS.most) return `must have at most ${SKIPS.most} skips`;
  const clips = segments.flatMap(({ clips }) => clips);
  const exits = segments.flatMap(({ clips, exit }) => (exit ? [[clips[clips.length - 1], ...exit]] : []));
  const fault = [...clips, ...exits.flat()].map(clipFault).find(Boolean);
  if (fault) return `has ${fault}`;
  const hasGap = (run: HandClip[]): boolean => run.some((clip, i) => i > 0 && !joins(run[i - 1], clip));
  if ([clips, ...exits].some(hasGap)) return 'has clips that do not join';
  const isOffBeat = ({ kind, gait, clips }: Segment<HandClip>): boolean =>
    kind === 'cycle' &&
    Math.abs(clips.reduce((sum, { duration }) => sum + duration, 0) - clips.length * gait.period) > SEAM.time;
  if (segments.some(isOffBeat)) return "has a cycle that does not last its gait's period";
}

const segmentsOf = <Kind extends HandClip>(kind: z.ZodType<Kind>): z.ZodType<Segment<Kind>[]> =>
  z
    .array(
      z.object({
        kind: z.enum(SEGMENT_KINDS),
        gait,
        clips: z.array(kind).min(1),
        repeats: z.int().min(0),
        exit: z.array(kind).min(1).optional(),
      }),
    )
    .transform((segments, context) => {
      const fault = faultOf(segments);
      if (fault) context.addIssue(fault);
      return segments;
    });

export const HAND_SEGMENTS = segmentsOf<HandClip>(handClip);
export const SEGMENTS = segmentsOf<Clip>(clip);
