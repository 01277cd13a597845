import { Knots } from '../../../math/knots.js';
import { linspace, TURN } from '../../../math/numbers.js';
import { type Pair, pairOf } from '../../../math/pair.js';
import { type Landing, landsOn } from '../../../model/scenario.js';
import { SWING_SPANS } from '../../arms/motion/swing-coordinates.js';
import { KNOTS, type MESHES } from '../tuning.js';

export interface Flight {
  takeoff: number;
  duration: number;
  /** The time on the floor that goes with it when it is repeated. */
  stance: number;
  /** Those that it lands on. */
  feet: Landing;
}

/** When a motion leaves and meets the floor. */
export interface Schedule {
  /** When it begins to move, and when it has stopped. */
  from: number;
  to: number;
  flights: readonly Flight[];
  /** Flights that are the same, so that the skips between can be repeated. */
  cycles: readonly { first: number; last: number }[];
}

export interface Timeline {
  knots: Knots;
  /** At each knot: the time to the nearest take-off or landing while on the floor, and 0 at those and in flight. */
  groundTimes: number[];
  contacts: Pair<boolean>[];
  /** The control point that each knot's is the same as: mostly its own, and −1 where the robot is at rest. */
  slots: Int32Array;
  /** The knots of the two take-offs that bound each cycle, and of the landing after the second. */
  cycles: { first: number; last: number; landing: number }[];
}

// A control point depends on the spacing of this many knots to each side.
const SUPPORT = 3;
// Knots at rest at each end. More than the spline needs, so that its ringing has died away there.
const RESTING = 6;

function timelineOn(times: number[], { flights, cycles: repeated }: Schedule): Timeline {
  const groundTimes = times.map((t) =>
    Math.min(...flights.map(({ takeoff, duration }) => Math.max(0, takeoff - t, t - (takeoff + duration)))),
  );
  const contacts = times.map((t, k) => {
    const { feet = 'both' } = flights.findLast(({ takeoff }) => takeoff < t) ?? {};
    return pairOf((side) => groundTimes[k] > 0 && landsOn(feet, side));
  });
  const cycles = repeated.map(({ first, last }) => ({
    first: times.indexOf(flights[first].takeoff),
    last: times.indexOf(flights[last].takeoff),
    landing: times.indexOf(flights[last].takeoff + flights[last].duration),
  }));
  let count = 0;
  const slots = new Int32Array(times.length);
  for (let k = 0; k < times.length; k++) {
    const cycle = cycles.find(({ last, landing }) => k >= last - 1 && k <= landing + 1);
    slots[k] = k < RESTING || k >= times.length - RESTING ? -1 : cycle ? slots[k - cycle.last + cycle.first] : count++;
  }
  return { knots: new Knots(times), groundTimes, contacts, slots, cycles };
}

export function timelineOf(schedule: Schedule, mesh: typeof MESHES.fine): Timeline {
  const { from, to, flights } = schedule;
  const steps = (duration: number, step: number, fewest: number): number =>
    Math.max(fewest, Math.round(duration / step));
  const inFlight = ({ takeoff, duration }: Flight): number[] =>
    linspace(0, 1, 1 + steps(duration, mesh.skipping, mesh.leastInFlight)).map(
      (u) => takeoff + (u === 1 ? u : u - (KNOTS.grading * Math.sin(TURN * u)) / TURN) * duration,
    );
  // Beside each flight the knots have its own steady stance's spacing, so that control points can be shared across take-offs.
  const edges = flights.map(({ stance }) => stance / steps(stance, mesh.skipping, 3 * SUPPORT));
  const ground = (start: number, end: number, step: number, before: number, after = before): number[] => {
    const [first, last] = [start + SUPPORT * before, end - SUPPORT * after];
    return [
      start + before,
      start + 2 * before,
      ...linspace(first, last, 1 + steps(last - first, step, 1)),
      end - 2 * after,
      end - after,
    ];
  };
  const [edge] = edges;
  const [start, end] = [from - RESTING * edge, to + RESTING * edges[edges.length - 1]];
  const skips = flights.flatMap((flight, i) => {
    const next = flights[i + 1]?.takeoff;
    const landing = flight.takeoff + flight.duration;
    return [
      ...inFlight(flight),
      ...ground(landing, next ?? end, next ? edges[i] : mesh.stopping, edges[i], edges[i + 1]),
    ];
  });
  // The hands' acceleration has a corner, and often its peak, at each knot of the swing. So each is one of these too.
  const [{ takeoff }] = flights;
  const swing = linspace(
    from,
    takeoff,
    1 + SWING_SPANS.arm * steps((takeoff - from) / SWING_SPANS.arm, mesh.starting, 1),
  );
  const starting = [
    ...linspace(start, from, RESTING + 1).slice(0, -1),
    ...swing.filter((t) => t < takeoff - (SUPPORT + 0.5) * edge),
    ...linspace(takeoff - SUPPORT * edge, takeoff - edge, SUPPORT),
  ];
  return timelineOn([...starting, ...skips, end], schedule);
}

/** With a knot added in the middle of each of these intervals, and of its twin in the repeat. */
export function split(
  { knots: { times }, slots, cycles }: Timeline,
  schedule: Schedule,
  intervals: readonly boolean[],
): Timeline {
  const splits = intervals.map((isSplit, k) => isSplit && slots[k] >= 0);
  for (const { first, last, landing } of cycles) {
    for (let k = last - SUPPORT; k < landing + SUPPORT; k++) {
      const twin = k - last + first;
      splits[k] = splits[twin] = splits[k] || splits[twin];
    }
  }
  return timelineOn(
    [...times].flatMap((t, k) => (splits[k] ? [t, (t + times[k + 1]) / 2] : [t])),
    schedule,
  );
}

/** Those near an interval that is too long are split too, so that the spacing changes gently. */
export const refined = (timeline: Timeline, schedule: Schedule, isTooLong: readonly boolean[]): Timeline =>
  split(
    timeline,
    schedule,
    isTooLong.map((_, k) => isTooLong.slice(Math.max(0, k - 2), k + 3).includes(true)),
  );
