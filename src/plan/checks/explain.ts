import type { Finding } from '../../findings/finding.js';
import { TURN } from '../../math/numbers.js';
import { EllipticRope } from '../../model/elliptic-rope.js';
import type { Cost, SearchReport } from '../arms/costs/cost.js';
import { HAND_ACCELERATION, HAND_SPEED, REACH } from '../arms/costs/limits.js';
import { PASS_HEIGHT } from '../arms/costs/loop.js';
import { GAP } from '../arms/costs/rope.js';
import type { PlanningModel } from '../arms/planning-model.js';
import type { LoopResult } from '../arms/search/loop-search.js';
import type { SwingResult } from '../arms/search/swing-search.js';
import { LOOP_GUESS } from '../arms/tuning.js';
import { NAMED_MISSES, TAUT_ACCELERATION } from '../tuning.js';
import type { Check } from './check.js';

const HAND_LIMITS = [
  [HAND_SPEED, 'robot.maxHandSpeed'],
  [HAND_ACCELERATION, 'robot.maxHandAcceleration'],
  [REACH, "the arms' reach"],
] as const;

const isMissed = ({ misses }: SearchReport, { name }: Cost): boolean =>
  misses.some(({ cost, isPastLimit }) => isPastLimit && cost === name);

/** What a search left past its limits, if anything. */
function missesOf(sought: 'loop' | 'swing', report?: SearchReport): Finding[] {
  if (!report || report.status === 'solved') return [];
  const misses = report.misses
    .filter(({ isPastLimit }) => isPastLimit)
    .slice(0, NAMED_MISSES)
    .map(({ cost, text }) => ({ cost, text }));
  return [{ check: 'search', sought, status: report.status, misses }];
}

/** A figure of the scenario that bears on what the loop's trials measured. None is given without that evidence. */
function causeOf({ scenario, jump }: PlanningModel, steady: LoopResult): Finding[] {
  const { passTimes, turnTime, flightTime, soleHeight } = jump;
  const { report, loop, locks, staysTaut, keepsLimits, ropeLength } = steady;
  const passSpan = passTimes[passTimes.length - 1] - passTimes[0];
  if (passSpan >= flightTime)
    return [{ check: 'short flight', value: flightTime, limit: passSpan, passes: passTimes.length }];
  if (report.status === 'solved') return [];
  const cadence = 1 / turnTime;
  const height = loop.centreZ;
  const outward = ((TURN / turnTime) ** 2 * height) / scenario.world.gravity;
  if (outward < TAUT_ACCELERATION && !(locks && staysTaut))
    return [{ check: 'slow rope', value: outward, limit: TAUT_ACCELERATION, cadence, locks }];
  if (scenario.rope.length !== 'auto') {
    const bulge = new EllipticRope({ handDistance: loop.handDistance, length: ropeLength }).bulge;
    const spare = bulge - height;
    // A driven rope reaches further than its shape says, by up to the radius of the hands' loop.
    if ((spare < -loop.radius && isMissed(report, PASS_HEIGHT)) || spare > loop.radius)
      return [{ check: 'rope length', value: ropeLength, bulge, height, rise: height - scenario.robot.shoulderHeight }];
  }
  // A search that has given up on the rope leaves the hands nearly still, and so shows nothing of their speed.
  const isTooSlow = scenario.robot.maxHandSpeed < (TURN / turnTime) * LOOP_GUESS.radius.least * height;
  const binding = HAND_LIMITS.filter(
    ([limit]) => (isTooSlow && limit === HAND_SPEED) || report.misses.some(({ cost }) => cost === limit.name),
  );
  if ((!locks || isTooSlow) && binding.length > 0)
    return [{ check: 'no lock', cadence, binding: binding.map(([, limit]) => limit) }];
  if (locks && keepsLimits && isMissed(report, GAP))
    return [{ check: 'no clear loop', height: soleHeight, flightTime }];
  return [];
}

/** Why a check failed: what the searches could not meet, and then what the check measured. Empty if it passed. */
export function explainCheck(model: PlanningModel, check: Check, steady: LoopResult, swing?: SwingResult): Finding[] {
  if (check.findings.length === 0) return [];
  return [
    ...causeOf(model, steady),
    ...missesOf('loop', steady.report),
    ...missesOf('swing', swing?.report),
    ...(swing && !swing.report ? [{ check: 'guessed swing' } as const] : []),
    ...check.findings,
  ];
}
