import type { KnotCurve } from '../../../math/knots.js';
import { KNOTS, MESHES } from '../tuning.js';
import { type Schedule, split, type Timeline, timelineOf } from './timeline.js';

/** A solved motion, for that of a robot much like it to start from. It is plain data. */
export interface BodySeed {
  schedule: Schedule;
  postures: KnotCurve;
}

const eventsOf = ({ from, to, flights }: Schedule): number[] => [
  from,
  ...flights.flatMap(({ takeoff, duration }) => [takeoff, takeoff + duration]),
  to,
];

// An interval is split if the seed's there is shorter than this share of it.
const FINER = 0.7;

/** The seed's motion, stretched between its take-offs and landings to fit another schedule, and knots as close as its own. */
export function warmStart(seed: BodySeed, schedule: Schedule): { timeline: Timeline; rough: KnotCurve } {
  const [before, now] = [eventsOf(seed.schedule), eventsOf(schedule)];
  const times = seed.postures.times.map((t) => {
    const i = Math.max(
      0,
      before.slice(0, -1).findLastIndex((event) => event <= t),
    );
    return now[i] + ((t - before[i]) * (now[i + 1] - now[i])) / (before[i + 1] - before[i]);
  });
  let timeline = timelineOf(schedule, MESHES.fine);
  for (let round = 0; round < KNOTS.refinements; round++) {
    const own = timeline.knots.times;
    const isTooLong = Array.from(own.subarray(1), (to, k) => {
      const after = times.findIndex((t) => t > (own[k] + to) / 2);
      return after > 0 && times[after] - times[after - 1] < FINER * (to - own[k]);
    });
    timeline = split(timeline, schedule, isTooLong);
  }
  return { timeline, rough: { ...seed.postures, times } };
}
