import { Knots } from '../../../math/knots.js';
import { linspace, TURN } from '../../../math/numbers.js';
import { SWING_SPANS } from '../../arms/motion/swing-coordinates.js';
import { KNOTS, type MESHES } from '../tuning.js';

/** When a motion leaves and meets the floor. */
export interface Schedule {
  /** When it begins to move, and when it has stopped. */
  from: number;
  to: number;
  takeoffs: readonly number[];
  flightTime: number;
  period: number;
  /** Whether the last flight is the same as the one before, so that the skip between can be repeated. */
  repeats: boolean;
}

export interface Timeline {
  knots: Knots;
  /** At each knot: the time to the nearest take-off or landing while on the floor, and 0 at those and in flight. */
  groundTimes: number[];
  /** The control point that each knot's is the same as: mostly its own, and −1 where the robot is at rest. */
  slots: Int32Array;
  /** The knots of the two take-offs that bound the repeated skip, and of the last landing. */
  cycle?: { first: number; last: number; landing: number };
}

// A control point depends on the spacing of this many knots to each side.
const SUPPORT = 3;
// Knots at rest at each end. More than the spline needs, so that its ringing has died away there.
const RESTING = 6;

function timelineOn(times: number[], { takeoffs, flightTime, repeats }: Schedule): Timeline {
  const groundTimes = times.map((t) =>
    Math.min(...takeoffs.map((takeoff) => Math.max(0, takeoff - t, t - (takeoff + flightTime)))),
  );
  const [first, last] = takeoffs.slice(-2).map((takeoff) => times.indexOf(takeoff));
  const landing = times.indexOf(takeoffs[takeoffs.length - 1] + flightTime);
  let count = 0;
  const slots = new Int32Array(times.length);
  for (let k = 0; k < times.length; k++) {
    const isRepeat = repeats && k >= last - 1 && k <= landing + 1;
    slots[k] = k < RESTING || k >= times.length - RESTING ? -1 : isRepeat ? slots[k - last + first] : count++;
  }
  return { knots: new Knots(times), groundTimes, slots, cycle: repeats ? { first, last, landing } : undefined };
}

export function timelineOf(schedule: Schedule, mesh: typeof MESHES.fine): Timeline {
  const { from, to, takeoffs, flightTime, period } = schedule;
  const steps = (duration: number, step: number, fewest: number): number =>
    Math.max(fewest, Math.round(duration / step));
  const shares = linspace(0, 1, 1 + steps(flightTime, mesh.skipping, mesh.leastInFlight)).map((u) =>
    u === 1 ? u : u - (KNOTS.grading * Math.sin(TURN * u)) / TURN,
  );
  const edge = (period - flightTime) / steps(period - flightTime, mesh.skipping, 3 * SUPPORT);
  // Every stance begins and ends with the steady one's spacing, so that control points can be shared across take-offs.
  const ground = (start: number, end: number, step: number): number[] => {
    const [first, last] = [start + SUPPORT * edge, end - SUPPORT * edge];
    return [
      start + edge,
      start + 2 * edge,
      ...linspace(first, last, 1 + steps(last - first, step, 1)),
      end - 2 * edge,
      end - edge,
    ];
  };
  const [start, end] = [from - RESTING * edge, to + RESTING * edge];
  const skips = takeoffs.flatMap((takeoff, skip) => [
    ...shares.map((share) => takeoff + share * flightTime),
    ...ground(takeoff + flightTime, takeoffs[skip + 1] ?? end, skip + 1 < takeoffs.length ? edge : mesh.stopping),
  ]);
  // The hands' acceleration has a corner, and often its peak, at each knot of the swing. So each is one of these too.
  const [takeoff] = takeoffs;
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
  { knots: { times }, slots, cycle }: Timeline,
  schedule: Schedule,
  intervals: readonly boolean[],
): Timeline {
  const splits = intervals.map((isSplit, k) => isSplit && slots[k] >= 0);
  for (let k = (cycle?.last ?? 0) - SUPPORT; cycle && k < cycle.landing + SUPPORT; k++) {
    const twin = k - cycle.last + cycle.first;
    splits[k] = splits[twin] = splits[k] || splits[twin];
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
