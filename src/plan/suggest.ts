import { InputError, requireCount } from '../math/errors.js';
import { type JumpChoice, jumpName } from '../math/format.js';
import { heightOfFlight } from '../model/jump/ballistic.js';
import { type JumpSpec, type Scenario, withRope } from '../model/scenario.js';
import { worded } from '../model/verdict.js';
import type { Progress } from './arms/planning-model.js';
import type { Planning } from './find-plan.js';
import { isPlain, requireRoom } from './gait/parts.js';
import type { Plan, Remedy } from './result.js';
import { EASY_JUMP } from './tuning.js';

export interface PlanOptions {
  skips?: number;
  onProgress?: Progress;
  /** Whether a plan that fails goes on to look for a change that works. True by default. */
  suggest?: boolean;
}

/** Another gait than the plain one spends about ten on getting into it and out again. */
export const SKIPS = { usual: 10, inGait: 20, most: 1000 };

/** How many a plan makes. A routine says that itself. */
export function skipsOf(scenario: Scenario, asked?: number): number {
  const own = scenario.routine?.reduce((sum, { skips }) => sum + skips, 0);
  if (own && asked !== undefined && asked !== own)
    throw new InputError(`${asked} skips are asked for, but the routine has ${own}. Change its parts' skips instead.`);
  const skips = own ?? asked ?? (isPlain(scenario.jump) ? SKIPS.usual : SKIPS.inGait);
  requireCount('The number of skips', skips, 1, SKIPS.most);
  requireRoom(scenario, skips);
  return skips;
}

/** Another height and period. The distance goes with the flight's time. */
export const atSameSpeed = (jump: JumpSpec, choice: JumpChoice): JumpSpec => ({
  ...jump,
  ...choice,
  distance: jump.distance * Math.sqrt(choice.height / jump.height),
});

/** A change that may make a plan pass, and how to plan with it. */
export interface Alternative<Made extends Plan> {
  change: { jump: JumpChoice } | Omit<Remedy, 'clearance'>;
  plan(skips: number, progress: Progress): Planning<Made>;
}

/** Jumps that are more likely to work, the nearest first: a flight of about half the period, nearer two turns a second. */
export function nearbyJumps({ jump, world }: Scenario): JumpChoice[] {
  const cadence = jump.turns / jump.period;
  const easy = jump.turns === 1 ? EASY_JUMP.cadence : EASY_JUMP.cadenceIfSeveral;
  const flightShare = (jump.turns - EASY_JUMP.groundTurns) / jump.turns;
  const cadences = [cadence, (cadence + easy) / 2, easy].map((value, i) =>
    i === 0 ? value : Math.round(10 * value) / 10,
  );
  return [...new Set(cadences)].flatMap((value) => {
    const period = jump.turns / value;
    const suited = Math.round(100 * heightOfFlight(flightShare * period, world.gravity)) / 100;
    const height = Math.min(suited, Math.max(jump.height, EASY_JUMP.height * jump.turns ** 2));
    return height === 0 || (value === cadence && height <= jump.height) ? [] : [{ height, period }];
  });
}

/** Other jumps, and then for a rope that was given, the planner's own. */
export function* scenarioAlternatives<Made extends Plan>(
  scenario: Scenario,
  jumps: Iterable<JumpChoice>,
  make: (scenario: Scenario, skips: number, progress: Progress) => Planning<Made>,
): Generator<Alternative<Made>> {
  // A routine's jumps are its parts' own.
  for (const jump of scenario.routine ? [] : jumps) {
    const other = { ...scenario, jump: atSameSpeed(scenario.jump, jump) };
    yield { change: { jump }, plan: (...rest) => make(other, ...rest) };
  }
  if (scenario.rope.length === 'auto') return;
  const change = { of: 'rope', set: { 'rope.length': 'auto' } } as const;
  yield { change, plan: (...rest) => make(withRope(scenario, { length: 'auto' }), ...rest) };
}

/** Plans, and if that fails, plans each alternative until one works. Only that one is offered. */
export function* planOrSuggest<Made extends Plan>(
  scenario: Scenario,
  { skips: asked, onProgress = () => {}, suggest = true }: PlanOptions,
  make: Alternative<Made>['plan'],
  alternativesTo: (failed: Made) => Iterable<Alternative<Made>>,
): Planning<Made> {
  const skips = skipsOf(scenario, asked);
  const began = performance.now();
  const plan = yield* make(skips, onProgress);
  const { summary } = plan;
  const failed: JumpChoice[] = [];
  for (const { change, plan: planOther } of suggest && summary.verdict === 'fails' ? alternativesTo(plan) : []) {
    const name = 'jump' in change ? jumpName(change.jump) : `other ${change.of}`;
    try {
      const other = yield* planOther(skips, (activity, share) => onProgress(`Trying ${name}. ${activity}`, share));
      const clearance = other.summary.clearance.minimum;
      if (other.summary.verdict === 'ok') {
        if ('jump' in change) summary.suggestion = { ...change.jump, clearance };
        else summary.remedy = { ...change, clearance };
        break;
      }
    } catch (error) {
      // A change that this robot cannot be asked for is one more that fails.
      if (!(error instanceof InputError)) throw error;
    }
    if ('jump' in change) failed.push(change.jump);
  }
  if (failed.length > 0 && !summary.suggestion)
    Object.assign(summary, worded([...summary.findings, { check: 'other jumps', jumps: failed }]));
  summary.computeSeconds = (performance.now() - began) / 1000;
  return plan;
}
