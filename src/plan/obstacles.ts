import { centimetres, metres, rounded, seconds } from '../math/format.js';
import { TURN } from '../math/numbers.js';
import { reachOf, type Scenario } from '../model/scenario.js';
import type { Skipper } from './skipper.js';
import type { SteadyTrial } from './steady-search.js';
import { LEAST_CLEARANCE } from './variant-run.js';

// Below this many times gravity, at its mean speed, a rope slows too much on its way over.
const TAUT_PULL = 3.5;
// In reaches: a loop this far above or below the shoulders leaves the hands no room to circle.
const FURTHEST_LOOP = 0.55;

/** What stands in the way, for a plan that failed its check. */
export function obstacleOf({ scenario, jump }: Skipper, steady: SteadyTrial): string {
  const { turns, period } = scenario.jump;
  const cadence = `${rounded(turns / period, 3)} turns a second`;
  const pull = ((TURN * turns) / period) ** 2 * (steady.loop.centreZ / scenario.world.gravity);
  const passSpan = ((turns - 1) * period) / turns;
  if (pull < TAUT_PULL && !(steady.locks && steady.staysTaut)) {
    return `At ${cadence} the rope is too slow to stay taut overhead: it is flung outward at only ${rounded(pull, 2)} times gravity.`;
  }
  if (passSpan >= jump.flightTime) {
    return `The flight is too short: it lasts ${seconds(jump.flightTime)}, and the rope's ${turns} passes span ${seconds(passSpan)}.`;
  }
  const handRise = steady.loop.centreZ - scenario.robot.shoulderHeight;
  if (scenario.rope.length !== 'auto' && Math.abs(handRise) > FURTHEST_LOOP * reachOf(scenario)) {
    return `The rope of ${metres(steady.ropeLength)} is too ${handRise < 0 ? 'short' : 'long'}: to pass just above the floor it needs hands that circle at least ${centimetres(Math.abs(handRise))} ${handRise < 0 ? 'below' : 'above'} the shoulders.`;
  }
  const arms = `a reach of ${metres(reachOf(scenario))} and the limits on hand speed and acceleration`;
  if (!steady.locks || !steady.keepsLimits)
    return `With ${arms}, no hand loop was found that drives this rope at ${cadence}.`;
  if (steady.gap >= 2 * LEAST_CLEARANCE)
    return `The steady cycle works in the search, but with ${arms}, no swing from rest was found that enters it safely.`;
  return `The flight is too short or too low: a jump of ${centimetres(jump.soleHeight)} and ${seconds(jump.flightTime)} leaves no room for the rope at ${cadence}.`;
}

export interface JumpChoice {
  height: number;
  period: number;
}

/** Jumps that are more likely to work, the nearest first: a flight of about half the period, nearer two turns a second. */
export function nearbyJumps({ jump, world }: Scenario): JumpChoice[] {
  const cadence = jump.turns / jump.period;
  const easy = jump.turns === 1 ? 2 : 3;
  const flightShare = (jump.turns - 0.45) / jump.turns;
  const cadences = [cadence, (cadence + easy) / 2, easy].map((value, i) =>
    i === 0 ? value : Math.round(10 * value) / 10,
  );
  return [...new Set(cadences)].flatMap((value) => {
    const period = jump.turns / value;
    const suited = Math.round((100 * world.gravity * (flightShare * period) ** 2) / 8) / 100;
    const height = Math.min(suited, Math.max(jump.height, 0.15 * jump.turns ** 2));
    return height === 0 || (value === cadence && height <= jump.height) ? [] : [{ height, period }];
  });
}
