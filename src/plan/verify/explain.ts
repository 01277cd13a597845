import { centimetres, metres, rounded, seconds } from '../../math/format.js';
import { TURN } from '../../math/numbers.js';
import { EllipticRope } from '../../model/elliptic-rope.js';
import type { Cost, SearchReport } from '../costs/cost.js';
import { HAND_ACCELERATION, HAND_SPEED, REACH } from '../costs/limits.js';
import { PASS_HEIGHT } from '../costs/loop.js';
import { GAP } from '../costs/rope.js';
import type { PlanningModel } from '../planning-model.js';
import type { LoopResult } from '../search/loop-search.js';
import type { SwingResult } from '../search/swing-search.js';
import { NAMED_MISSES, TAUT_ACCELERATION } from '../tuning.js';
import type { Check } from './check.js';

const ENDINGS = { infeasible: 'stalled', 'out of iterations': 'ran out of iterations' };

const HAND_LIMITS = [
  [HAND_SPEED, 'robot.maxHandSpeed'],
  [HAND_ACCELERATION, 'robot.maxHandAcceleration'],
  [REACH, "the arms' reach"],
] as const;

const isMissed = ({ misses }: SearchReport, { name }: Cost): boolean =>
  misses.some(({ cost, isPastLimit }) => isPastLimit && cost === name);

/** What a search left past its limits, if anything. */
function missesText(sought: string, report?: SearchReport): string[] {
  if (!report || report.status === 'solved') return [];
  const texts = report.misses
    .filter(({ isPastLimit }) => isPastLimit)
    .slice(0, NAMED_MISSES)
    .map(({ text }) => text);
  return [`The search for ${sought} ${ENDINGS[report.status]}. In its best, ${texts.join('; ')}.`];
}

/** A figure of the scenario that bears on what the loop's trials measured. None is given without that evidence. */
function causeOf({ scenario, jump }: PlanningModel, steady: LoopResult): string[] {
  const { passTimes, turnTime, flightTime, soleHeight } = jump;
  const { report, loop, locks, staysTaut, keepsLimits, ropeLength } = steady;
  const passSpan = passTimes[passTimes.length - 1] - passTimes[0];
  if (passSpan >= flightTime) {
    return [
      `The flight is too short: it lasts ${seconds(flightTime)}, and the rope's ${passTimes.length} passes span ${seconds(passSpan)}.`,
    ];
  }
  if (report.status === 'solved') return [];
  const cadence = `${rounded(1 / turnTime, 3)} turns a second`;
  const outward = ((TURN / turnTime) ** 2 * loop.centreZ) / scenario.world.gravity;
  if (outward < TAUT_ACCELERATION && !(locks && staysTaut)) {
    return [
      `At ${cadence} the rope ${locks ? 'goes slack overhead' : 'does not keep turning'}. It is flung outward at ${rounded(outward, 2)} ` +
        `times gravity, and below about ${TAUT_ACCELERATION} a rope is too slow to stay taut: shorten jump.period.`,
    ];
  }
  if (scenario.rope.length !== 'auto') {
    const bulge = new EllipticRope({ handDistance: loop.handDistance, length: ropeLength }).bulge;
    const sizes = `it bulges ${metres(bulge)} from hands that circle ${metres(loop.centreZ)} above the floor`;
    const rise = loop.centreZ - scenario.robot.shoulderHeight;
    const place = `${centimetres(Math.abs(rise))} ${rise < 0 ? 'below' : 'above'} the shoulders`;
    const spare = bulge - loop.centreZ;
    // A driven rope reaches further than its shape says, by up to the radius of the hands' loop.
    if (spare < -loop.radius && isMissed(report, PASS_HEIGHT))
      return [`The rope of ${metres(ropeLength)} is too short: ${sizes}, ${place}.`];
    if (spare > loop.radius) return [`The rope of ${metres(ropeLength)} is too long: ${sizes}, ${place}.`];
  }
  const binding = HAND_LIMITS.filter(([{ name }]) => report.misses.some(({ cost }) => cost === name));
  if (!locks && binding.length > 0) {
    const limits = binding.map(([, limit]) => limit).join(' and ');
    return [`No hand loop was found that keeps the rope turning at ${cadence}. The best is at or past ${limits}.`];
  }
  if (locks && keepsLimits && isMissed(report, GAP)) {
    return [
      `The rope keeps turning with the hands, but no loop was found that clears the body with a jump of ${centimetres(soleHeight)} and ${seconds(flightTime)}.`,
    ];
  }
  return [];
}

/** Why a check failed: what the searches could not meet, and then what the check measured. Empty if it passed. */
export function explainCheck(model: PlanningModel, check: Check, steady: LoopResult, swing?: SwingResult): string[] {
  if (check.problems.length === 0) return [];
  return [
    ...causeOf(model, steady),
    ...missesText('a hand loop', steady.report),
    ...missesText('a swing from rest', swing?.report),
    ...(swing && !swing.report
      ? ['That loop was not worth a search for its swing, so the check below starts it with a first guess.']
      : []),
    ...check.problems,
  ];
}
