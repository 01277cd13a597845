import { Jump } from '../model/jump/jump.js';
import { judgeJump } from '../model/jump/jump-summary.js';
import { summaryOf } from '../model/verdict.js';
import type { WholeMotion } from './arms/motion/whole-motion.js';
import type { Candidate } from './arms/search/candidates.js';
import type { Performance } from './assemble.js';
import type { CheckedPlan } from './checks/check.js';
import { explainCheck } from './checks/explain.js';
import { countOf, type Section } from './gait/parts.js';
import type { PlannedPart } from './gait/routine.js';
import type { Programme } from './gait/search.js';
import type { PartSummary, PlanSummary } from './result.js';
import { CHECK_LINKS, SPREAD } from './tuning.js';

/** Those of a motion's sections that are parts, and so not an opening or a way out, with when their steady skips take off. */
function steadyParts({
  sections,
  skips,
  steadyFrom,
}: WholeMotion): (Section<PlannedPart> & { from: number; to: number })[] {
  return sections.flatMap((section, i) => {
    const first = countOf(sections.slice(0, i)) + section.changing;
    const isPart = section.steady > 1 || sections.length === 1;
    const [from = steadyFrom, to = from] = [first, first + section.steady - 1].map((index) => skips[index]?.takeoff);
    return isPart ? [{ ...section, from: i === 0 ? steadyFrom : from, to }] : [];
  });
}

export const steadyFromOf = (motion: WholeMotion): number => steadyParts(motion)[0].from;

const describeParts = (motion: WholeMotion): PartSummary[] =>
  steadyParts(motion).map(({ part: { skips, jump, loop }, feet, speed, steady, from, to }) => ({
    skips,
    steadySkips: Math.max(0, steady),
    feet: [...feet],
    height: jump.height,
    period: jump.period,
    turns: jump.turns,
    speed,
    from,
    to,
    loop: { ...loop },
  }));

/** Sums up a checked plan, and runs the rope of its performance to do so. */
export function describePlan(
  { swing }: Candidate,
  { opening, parts }: Programme,
  found: CheckedPlan,
  performance: Performance,
): PlanSummary {
  const { check, rig } = found;
  const { motion } = found;
  const { takeoffs, landing, duration } = performance.playback;
  const simulation = performance.fromRest();
  let lock = simulation.turning.lock();
  performance.runRope(simulation, ({ t }) => {
    if (t <= landing) lock = simulation.turning.lock();
  });

  const { robot } = rig.scenario;
  const ofLegs = [...new Set(parts.map(({ model }) => model.jump))].flatMap((jump) => judgeJump(jump, robot).findings);
  const { model, steady } = [opening, ...parts].find((part) => !part.steady.isClear) ?? opening;
  const findings = [...ofLegs, ...explainCheck(model, check, steady, swing)];
  const { clearance, timingWindow, turns, leastTension, peakForce, peakPower, meanPower, stopPeakForce, demands } =
    check;
  return {
    ...summaryOf(performance.rig.scenario, findings),
    rope: {
      length: rig.ropeLength,
      tolerance: SPREAD.together.length * rig.ropeLength,
      source: rig.scenario.rope.length === 'auto' ? 'search' : 'given',
    },
    clearance,
    timingWindow,
    skips: motion.skips.length,
    turns,
    leastTension,
    hands: {
      peakForce,
      peakPower,
      meanPower,
      peakSpeed: demands.speed,
      peakAcceleration: demands.acceleration,
      stopPeakForce,
    },
    loop: { ...parts[0].loop },
    parts: describeParts(motion),
    lock,
    jump: judgeJump(new Jump(rig.scenario), robot).figures,
    times: { takeoff: takeoffs[0], steadyFrom: steadyFromOf(motion), landing, end: duration },
    passTimes: simulation.turning.passes.filter((t) => t <= landing),
    finalRopeSpeed: Math.hypot(...simulation.stepper.state().velocities) / Math.sqrt(CHECK_LINKS + 1),
    search: { loop: parts[0].steady.report, swing: swing.report },
    checks: check.variants,
    computeSeconds: 0,
  };
}
