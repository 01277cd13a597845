// Late in a descent few places are still at fault, and a step that holds all the others costs a share of the time.
import type { Timeline } from './timeline.js';

/** For each knot: the stance or flight that it is in. Stances are even. */
function phasesOf(groundTimes: readonly number[]): number[] {
  let phase = 0;
  return groundTimes.map((time) => {
    if ((time === 0) !== (phase % 2 === 1)) phase++;
    return phase;
  });
}

/**
 * The timeline's slots, numbered anew, with −1 for those far from every unsettled knot. Momentum is mended on the floor,
 * so each of those frees all up to the end of another stance on either side.
 */
export function slotsAround({ slots, groundTimes }: Timeline, isUnsettled: (knot: number) => boolean): Int32Array {
  const phases = phasesOf(groundTimes);
  const troubled = [...new Set(phases.filter((_, k) => isUnsettled(k)))];
  const isNear = (phase: number): boolean => troubled.some((own) => Math.abs(phase - own) <= 2 - (own % 2));
  const freed = new Set(slots.filter((slot, k) => slot >= 0 && isNear(phases[k])).sort());
  const numbers = new Map([...freed].map((slot, number) => [slot, number]));
  return slots.map((slot) => numbers.get(slot) ?? -1);
}
