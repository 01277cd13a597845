import { Knots } from '../math/knots.js';
import { linspace, TURN } from '../math/numbers.js';
import { KNOTS } from './tuning.js';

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
  /** The knots of the two take-offs that bound the repeated skip. */
  cycle?: { first: number; last: number };
}

// A control point depends on the spacing of this many knots to each side.
const SUPPORT = 3;
// Knots at rest at each end. More than the spline needs, so that its ringing has died away there.
const RESTING = 6;

export function timelineOf({ from, to, takeoffs, flightTime, period, repeats }: Schedule): Timeline {
  const steps = (duration: number, step: number, fewest: number): number =>
    Math.max(fewest, Math.round(duration / step));
  const inFlight = steps(flightTime, KNOTS.skipping, KNOTS.leastInFlight);
  const shares = linspace(0, 1, 1 + inFlight).map((u) =>
    u === 1 ? u : u - (KNOTS.grading * Math.sin(TURN * u)) / TURN,
  );
  const edge = (period - flightTime) / steps(period - flightTime, KNOTS.skipping, 4 * SUPPORT);
  // Every stance begins and ends with the steady one's spacing, so that control points can be shared across take-offs.
  const ground = (start: number, end: number, step: number): number[] => {
    const [first, last] = [start + SUPPORT * edge, end - SUPPORT * edge];
    const inner = linspace(first, last, 1 + steps(last - first, step, 1));
    return [start + edge, start + 2 * edge, ...inner, end - 2 * edge, end - edge];
  };
  const [start, end] = [from - RESTING * edge, to + RESTING * edge];
  const times = [start, ...ground(start, takeoffs[0], KNOTS.standing)];
  const marks = takeoffs.map((takeoff, skip) => {
    const next = takeoffs[skip + 1];
    const mark = times.length;
    times.push(...shares.map((share) => takeoff + share * flightTime));
    times.push(
      ...(next
        ? ground(takeoff + flightTime, next, edge)
        : [...ground(takeoff + flightTime, end, KNOTS.standing), end]),
    );
    return mark;
  });
  const groundTimes = times.map((t) =>
    Math.min(...takeoffs.map((takeoff) => Math.max(0, takeoff - t, t - (takeoff + flightTime)))),
  );

  const [first, last] = marks.slice(-2);
  let count = 0;
  const slots = new Int32Array(times.length);
  for (let k = 0; k < times.length; k++) {
    const isRepeat = repeats && k >= last - 1 && k <= last + inFlight + 1;
    slots[k] = k < RESTING || k >= times.length - RESTING ? -1 : isRepeat ? slots[k - last + first] : count++;
  }
  return { knots: new Knots(times), groundTimes, slots, cycle: repeats ? { first, last } : undefined };
}
