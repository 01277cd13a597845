// A change blends two loops that were each searched for their own jump, so between them the arms may meet a limit.
import { solveLeastSquares } from '../../math/least-squares.js';
import { linspace } from '../../math/numbers.js';
import { Tally } from '../arms/costs/cost.js';
import { tallyArms } from '../arms/costs/limits.js';
import { ArmTrack } from '../arms/motion/arm-track.js';
import { WholeMotion } from '../arms/motion/whole-motion.js';
import type { PlanningModel } from '../arms/planning-model.js';
import type { Candidate } from '../arms/search/candidates.js';
import { INSTANTS } from '../tuning.js';
import { DETOUR_SIZE } from './change.js';
import { countOf, type Section, shortened } from './parts.js';
import type { PlannedPart } from './routine.js';
import { DETOUR } from './tuning.js';

type Sections = readonly Section<PlannedPart<PlanningModel>>[];

/** What the arms are carried by in a motion of several parts. */
export type BodyIn = (motion: WholeMotion) => PlanningModel;

/** That of the last section's change, or none if it needs none. */
function detourOf({ design, posing }: Candidate, sections: Sections, bodyIn: BodyIn): number[] | undefined {
  const [before, own] = [sections.slice(0, -1), sections[sections.length - 1]];
  const direct = new WholeMotion(sections, design);
  const model = bodyIn(direct);
  const [first, next] = [countOf(before), countOf(before) + own.changing];
  const [from, to] = [first - 1, next - 1].map((index) => {
    const { takeoff, jump } = direct.skips[index];
    return takeoff + jump.apexTime + jump.period / 2;
  });
  const times = linspace(
    from,
    to,
    1 + DETOUR.fineness * INSTANTS.turn * (direct.passesIn(next) - direct.passesIn(first)),
  );
  const detourAt = (point: number[]): number[] => point.map((value) => value * DETOUR.step * model.arms[0].reach);
  const residualsOf = (point: number[]): number[] => {
    const motion = new WholeMotion([...before, { ...own, detour: detourAt(point) }], design);
    const tally = new Tally(model.scenario);
    tallyArms(tally, model, new ArmTrack(model, motion, { holds: posing.holds }, times));
    return tally.residuals.map((residual) => residual - DETOUR.borne);
  };
  const none = Array<number>(DETOUR_SIZE * DETOUR.waypoints).fill(0);
  if (residualsOf(none).every((residual) => residual <= 0)) return undefined;
  return detourAt(solveLeastSquares({ residuals: (points) => points.map(residualsOf) }, none, DETOUR.search).point);
}

/** With the least detour in each change that keeps the arms within their limits. */
export function withDetours<All extends Sections>(candidate: Candidate, sections: All, bodyIn: BodyIn): All[number][] {
  const short = shortened(sections);
  return sections.map((section, i) => {
    const detour = i > 0 && detourOf(candidate, short.slice(0, i + 1), bodyIn);
    return detour ? { ...section, detour } : section;
  });
}
