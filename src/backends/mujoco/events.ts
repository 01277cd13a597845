import { type Finding, inTimeOrder } from '../../findings/finding.js';
import { type Mark, marksOf } from '../../findings/marks.js';
import { least } from '../../math/numbers.js';
import type { Summary } from '../../model/verdict.js';
import type { RehearsalSummary } from './result.js';

type Facts = Omit<RehearsalSummary, keyof Summary>;
type Timed = Finding & { t: number };

// A motor that is saturated for this share of a rehearsal that fails is named, as a likely cause.
const NOTABLE_SATURATION = 0.05;

// In metres: parts that go less far into each other have only brushed.
const DEEPEST_BRUSH = 0.001;

/** All that must happen and did not. */
function faultsOf(facts: Facts): Timed[] {
  const {
    skips,
    touchCount,
    touches,
    firstMiss,
    fell,
    diverged,
    still,
    controller,
    selfClearance,
    duration: t,
  } = facts;
  const faults: Timed[] = [];
  if (touchCount > 0) {
    const [first] = touches;
    faults.push({ check: 'touch', part: first.shape, t: first.t, count: touchCount, skip: first.skip });
  }
  if (selfClearance && selfClearance.minimum < -DEEPEST_BRUSH) {
    const { minimum: value, links } = selfClearance;
    faults.push({
      check: 'self-contact',
      part: links[1],
      t: selfClearance.t,
      value,
      limit: -DEEPEST_BRUSH,
      other: links[0],
    });
  }
  if (controller.abort) faults.push({ check: 'abort', ...controller.abort });
  if (diverged) faults.push({ check: 'blow-up', t });
  if (fell) faults.push({ check: 'fall', t });
  if (skips.missed > 0)
    faults.push({ check: 'missed skips', t, value: skips.missed, asked: skips.asked, ...firstMiss });
  for (const { name: part, rmsTorque: value = 0, continuousTorque: limit = Infinity } of facts.joints)
    if (value > limit) faults.push({ check: 'continuous torque', part, t, value, limit, kind: 'hinge' });
  if (!fell && !diverged && !(still && controller.isDone)) faults.push({ check: still ? 'not done' : 'not still', t });
  return inTimeOrder(faults);
}

const pushesOf = ({ pushes }: Facts): Timed[] =>
  pushes.map(({ t, x, y }) => ({ check: 'push', t, value: Math.hypot(x, y) }));

function saturationOf({ joints, duration }: Facts): Finding[] {
  const { name: part, saturated: value, saturatedAt: t } = least(joints, (joint) => -joint.saturated);
  const limit = NOTABLE_SATURATION * duration;
  return t === undefined || value <= limit ? [] : [{ check: 'saturation', part, t, value, limit }];
}

/** The faults and their likely causes, such as the push before the first, in order of time. None if nothing failed. */
export function rehearsalFindings(facts: Facts): Finding[] {
  const faults = faultsOf(facts);
  if (faults.length === 0) return [];
  const before = pushesOf(facts).filter(({ t }) => t < faults[0].t);
  const snags: Timed[] = facts.snaggedAt === undefined ? [] : [{ check: 'snag', t: facts.snaggedAt }];
  return inTimeOrder([...before.slice(-1), ...snags, ...saturationOf(facts), ...faults]);
}

/** What a chart or a slider marks: every push, and the failures. */
export const rehearsalMarks = (summary: RehearsalSummary): Mark[] =>
  marksOf(inTimeOrder([...pushesOf(summary), ...summary.findings.filter(({ check }) => check !== 'push')]));
