// Which part of a motion is skipping, where its source gives no stages.
import { quantile } from '../math/numbers.js';
import { peakRows } from '../math/peaks.js';
import type { Stage } from '../model/arms.js';
import type { Capture, SkippingSpan } from './capture.js';

interface Hands {
  t: Float64Array;
  left: Float64Array[];
  right: Float64Array[];
}

// In seconds. Over this long a marker's noise makes little speed, and a fast turn is not yet blurred.
const SPEED_WINDOW = 0.06;
// In m/s: a standing person sways more slowly, and hands that turn a rope move faster.
const LEAST_SPEED = 0.15;
// Hands are at rest if they keep under this share of their skipping speed for this share of a turn.
const RESTING = { speed: 0.3, turn: 0.2 };
// Longer than this, in periods, without a jump or a turn of the hands is a start or a stop.
const LONGEST_WAIT = { jump: 1.25, turn: 1.75 };
// So many turns in a row are skipping, and fewer are a wave of the hands.
const FEWEST_TURNS = 3;
// Up to so many first turns are a spin-up, if they take this many times as long as the rest.
const SPIN_UP = { turns: 3, slower: 1.08 };
// In turns: how far a rope that has locked on is behind the hands. Plans have from 0.1 to 0.2.
const ROPE_LAG = 0.15;

export function stageAt({ from, to }: SkippingSpan, at: { t: number }): Stage {
  if (from !== undefined && at.t < from) return 'start';
  return to !== undefined && at.t > to ? 'stop' : 'skip';
}

/** Of the point between the hands: its speed, and how fast it moves backward, which for a backward rope is forward. */
function speedsOf({ t, left, right }: Hands, sense: number): { speed: Float64Array; backward: Float64Array } {
  const [speed, backward] = [new Float64Array(t.length), new Float64Array(t.length)];
  let [from, to] = [0, 0];
  const rate = (axis: number): number =>
    (left[axis][to] + right[axis][to] - left[axis][from] - right[axis][from]) / (2 * (t[to] - t[from]));
  for (let row = 0; row < t.length; row++) {
    while (t[from + 1] <= t[row] - SPEED_WINDOW / 2) from++;
    while (to < t.length - 1 && t[to] < t[row] + SPEED_WINDOW / 2) to++;
    speed[row] = Math.hypot(rate(0), rate(1), rate(2));
    backward[row] = -sense * rate(0);
  }
  return { speed, backward };
}

const intervalsOf = (times: number[]): number[] => times.slice(1).map((time, i) => time - times[i]);

/** The middle of each sweep, in which a speed rises and falls. Its peak can be anywhere in it. */
function sweepTimes(t: Float64Array, speeds: Float64Array): number[] {
  const moving = speeds.map(Math.abs).filter((speed) => speed > LEAST_SPEED);
  const peaks = peakRows(speeds, quantile(moving, 0.5)).filter((row) => speeds[row] > LEAST_SPEED);
  return peaks.map((peak, i) => {
    let row = peak;
    while (row > (peaks[i - 1] ?? 1) && speeds[row - 1] > 0) row--;
    let [distance, moment] = [0, 0];
    for (; row < (peaks[i + 1] ?? t.length) && speeds[row] > 0; row++) {
      const move = speeds[row] * (t[row] - t[row - 1]);
      distance += move;
      moment += move * t[row];
    }
    return moment / distance;
  });
}

function withoutLoneWaves(sweeps: number[]): number[] {
  const intervals = intervalsOf(sweeps);
  const longest = LONGEST_WAIT.turn * quantile(intervals, 0.5);
  const runs = [sweeps.slice(0, 1)];
  intervals.forEach((interval, i) => {
    if (interval > longest) runs.push([]);
    runs[runs.length - 1].push(sweeps[i + 1]);
  });
  return runs.filter(({ length }) => length >= Math.min(FEWEST_TURNS, sweeps.length)).flat();
}

/**
 * When the rope should pass under the feet: just after each backward sweep of the hands, since their height is mostly
 * the jump's. A first sweep that follows none forward is the wind-up, and a last one that leads to none is the brake.
 */
function passTimes(backward: number[], forward: number[], period: number, stops: boolean): number[] {
  const [first, last] = [backward[0], backward[backward.length - 1]];
  const sweepsForward = (from: number, to: number): boolean => forward.some((time) => time > from && time < to);
  const windsUp = !sweepsForward(first - LONGEST_WAIT.turn * period, first);
  const brakes = stops && !sweepsForward(last, last + period);
  return backward.slice(windsUp ? 1 : 0, brakes ? -1 : undefined).map((time) => time + ROPE_LAG * period);
}

/** The first turns from rest are slow, and jump.period cannot be asked of them. */
function firstAtPace(passes: number[], period: number): number {
  const intervals = intervalsOf(passes.slice(0, SPIN_UP.turns + 1));
  return passes[intervals.findLastIndex((interval) => interval > SPIN_UP.slower * period) + 1];
}

/** From the first to the last recorded jump, or else pass of the rope, with about half a period on each side. */
export function skippingSpan(
  hands: Hands,
  { jump, takeOff }: Pick<Capture, 'jump' | 'takeOff'>,
  sense = 1,
): SkippingSpan | undefined {
  const { t } = hands;
  const { speed, backward } = speedsOf(hands, sense);
  const beats = jump?.apexes ?? withoutLoneWaves(sweepTimes(t, backward));
  if (beats.length < 2) return undefined;
  const intervals = intervalsOf(beats);
  const period = quantile(intervals, 0.5);
  const [first, last] = [beats[0], beats[beats.length - 1]];
  const speedsIn = (from: number, to: number): Float64Array => speed.filter((_, row) => t[row] >= from && t[row] <= to);
  const slow = RESTING.speed * quantile(speedsIn(first, last), 0.5);
  const standsAt = (end: number, beat: number, interval: number): boolean => {
    const longestWait = LONGEST_WAIT[jump ? 'jump' : 'turn'] * Math.max(period, interval);
    const nearby = speedsIn(end - RESTING.turn * period, end + RESTING.turn * period);
    return Math.abs(end - beat) > longestWait || nearby.every((value) => value < slow);
  };
  const starts = standsAt(t[0], first, intervals[0]);
  const stops = standsAt(t[t.length - 1], last, intervals[intervals.length - 1]);
  if (!starts && !stops) return undefined;

  const forward = backward.map((value) => -value);
  const passes = jump?.apexes ?? passTimes(beats, sweepTimes(t, forward), period, stops);
  if (passes.length === 0) return undefined;
  // Someone who stands at t = 0 does not take off then, so only the hands can time their jumps.
  const isUntimed = starts && !jump && takeOff === undefined;
  // The first row stays in the start, however soon the first pass comes.
  const from = Math.max(t[1], isUntimed ? firstAtPace(passes, period) : passes[0] - period / 2);
  const to = passes[passes.length - 1] + period / 2;
  return { ...(starts && { from }), ...(stops && { to }), ...(isUntimed && { passes }) };
}
