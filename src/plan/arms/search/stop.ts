import { solveLeastSquares } from '../../../math/least-squares.js';
import { least, linspace } from '../../../math/numbers.js';
import { add, scale, subtract, type Vec3 } from '../../../math/spatial.js';
import type { Section } from '../../gait/parts.js';
import type { PlannedPart } from '../../gait/routine.js';
import { INSTANTS } from '../../tuning.js';
import { Tally } from '../costs/cost.js';
import { SELF_GAP, tallyArms } from '../costs/limits.js';
import { armLoadsOf, tallyMotors } from '../costs/motors.js';
import { ArmTrack } from '../motion/arm-track.js';
import { WholeMotion } from '../motion/whole-motion.js';
import type { PlanningModel } from '../planning-model.js';
import { STOP_SEARCH } from '../tuning.js';
import type { Candidate } from './candidates.js';

/** The motion whose hands come to rest as low and close as the arms' limits and motors allow. */
export function withLowStop(
  { design, posing }: Candidate,
  sections: readonly Section<PlannedPart<PlanningModel>>[],
): WholeMotion {
  const { model } = sections[sections.length - 1].part;
  const brief = sections.map((section) => ({ ...section, steady: Math.min(1, section.steady) }));
  const { scenario, arms } = model;
  const { shoulderWidth, shoulderHeight } = scenario.robot;
  const [{ reach }] = arms;
  const { low, step, stray, restingGap, iterations } = STOP_SEARCH;
  const middle = design.swing.end;
  const target: Vec3 = [0, shoulderWidth / 2 + low.out * reach, Math.min(middle[2], shoulderHeight - low.down * reach)];
  const motionAt = ([x, y, z]: number[], of: typeof sections): WholeMotion => {
    const end = add(target, scale([x, y, z], step * reach));
    return new WholeMotion(of, { ...design, swing: { ...design.swing, end } });
  };
  const residualsOf = (point: number[]): number[] => {
    const motion = motionAt(point, brief);
    const times = linspace(
      motion.lastSkip.takeoff,
      motion.landing + INSTANTS.stopJumps * model.jump.period,
      INSTANTS.stop,
    );
    const [tally, track] = [new Tally(scenario), new ArmTrack(model, motion, posing, times)];
    tallyArms(tally, model, track);
    tallyMotors(tally, armLoadsOf(model, track));
    // At rest the body cannot lean out of the arms' way.
    for (const [n, arm] of arms.entries())
      tally.atLeast(
        SELF_GAP,
        arm.selfGapAt(track.paths[n].angles, arm.size * (times.length - 1)),
        tally.sized(SELF_GAP, restingGap),
      );
    return [...tally.residuals, ...point.flatMap((value) => [-value, value].map((away) => (step * away) / stray))];
  };
  const starts = [target, middle].map((place) => [...scale(subtract(place, target), 1 / (step * reach))]);
  const found = starts.map((start) =>
    solveLeastSquares({ residuals: (points) => points.map(residualsOf) }, start, { iterations }),
  );
  return motionAt(least(found, ({ cost }) => cost).point, sections);
}
