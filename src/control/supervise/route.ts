// A reference's clips, with where each leads: on, round its cycle, or by the shortest way to rest.
import { InputError } from '../../math/errors.js';
import { least } from '../../math/numbers.js';
import { type Clip, takeoffOf } from '../../motion/clip.js';
import { type Gait, sharesStop } from '../../motion/gait.js';
import { type Segment, skipsIn } from '../../motion/reference.js';

export interface Step {
  clip: Clip;
  gait: Gait;
  takeoff: number;
  /** A stop has none. */
  onward?: Step;
  /** For the last clip of a cycle: where the cycle begins, and the landing after which it is left. */
  loop?: { first: Step; until: number };
  /** What follows when the skipping is to end. */
  toRest?: Step;
}

const flightOf = ({ clip, takeoff }: Step): number => clip.duration - takeoff;

function chain(steps: Step[]): Step[] {
  for (const [i, step] of steps.entries()) step.onward = step.toRest = steps[i + 1];
  return steps;
}

const stepsOf = (clips: readonly Clip[], gait: Gait): Step[] =>
  clips.map((clip) => ({
    clip,
    gait,
    takeoff: takeoffOf(clip),
    onward: undefined,
    loop: undefined,
    toRest: undefined,
  }));

/** A stop can follow any landing like the one that it was planned for: on both feet, on the spot, and about as hard. */
function addShortcuts(runs: readonly Step[][]): void {
  const stops = runs.map((run) => ({ stop: run[run.length - 1], flight: flightOf(run[run.length - 2]) }));
  for (const step of runs[0].slice(0, -1)) {
    const isOnBoth = step.onward?.clip.contacts.every((spans) => spans[0]?.[0] === 0);
    const { stop, flight } = least(stops, (each) => Math.abs(each.flight - flightOf(step)));
    if (isOnBoth && step.clip.displacement[0] === 0 && sharesStop(flight, flightOf(step))) step.toRest = stop;
  }
}

/** The first step. The last cycle is made as often as it takes to make the `wanted` skips. */
export function routeOf(segments: readonly Segment<Clip>[], wanted: number): Step {
  const planned = skipsIn(segments);
  const adjusted = segments.findLastIndex(({ kind }) => kind === 'cycle');
  if (wanted > planned && adjusted < 0) {
    throw new InputError(
      `A plan of ${planned} skips has no steady one to repeat, so it cannot make ${wanted}. Plan at least 5 skips.`,
    );
  }
  let skips = 0;
  const made = segments.map(({ clips, gait, repeats: own }, i) => {
    const repeats = own + (i === adjusted ? Math.ceil((wanted - planned) / clips.length) : 0);
    if (repeats <= 0) return [];
    const steps = stepsOf(clips, gait);
    skips += repeats * clips.length;
    steps[steps.length - 1].loop = { first: steps[0], until: skips };
    return steps;
  });
  const runs = [chain(made.flat())];
  for (const [i, { exit, gait }] of segments.entries()) {
    const last = made[i].at(-1) as Step;
    const own = exit && chain(stepsOf(exit, gait));
    if (own) runs.push([last, ...own]);
    const out = own?.[0] ?? (adjusted >= 0 && i === adjusted + 1 ? last.onward : undefined);
    // The skip that leads into a cycle, the cycle, and the last time round all end alike.
    const alike = made.slice(segments[i - 1]?.kind === 'cycle' ? i - 2 : i, i + 1);
    for (const steps of out ? alike : []) if (steps.length > 0) steps[steps.length - 1].toRest = out;
  }
  addShortcuts(runs);
  return runs[0][0];
}
