import { solveLeastSquares } from '../../../math/least-squares.js';
import { least, linspace } from '../../../math/numbers.js';
import { add, scale, subtract, type Vec3 } from '../../../math/spatial.js';
import { INSTANTS } from '../../tuning.js';
import { Tally } from '../costs/cost.js';
import { SELF_GAP, tallyArms } from '../costs/limits.js';
import { armLoadsOf, tallyMotors } from '../costs/motors.js';
import { ArmTrack } from '../motion/arm-track.js';
import { WholeMotion } from '../motion/whole-motion.js';
import { STOP_SEARCH } from '../tuning.js';
import type { Candidate } from './candidates.js';

/** The motion whose hands come to rest as low and close as the arms' limits and motors allow. */
export function withLowStop({ model, design, posing }: Candidate, skips: number): WholeMotion {
  const { scenario, arms } = model;
  const { shoulderWidth, shoulderHeight } = scenario.robot;
  const [{ reach }] = arms;
  const { low, step, stray, restingGap, iterations } = STOP_SEARCH;
  const middle = design.swing.end;
  const target: Vec3 = [0, shoulderWidth / 2 + low.out * reach, Math.min(middle[2], shoulderHeight - low.down * reach)];
  const motionAt = ([x, y, z]: number[], count: number): WholeMotion => {
    const end = add(target, scale([x, y, z], step * reach));
    return new WholeMotion(model, { ...design, swing: { ...design.swing, end } }, count);
  };
  const residualsOf = (point: number[]): number[] => {
    const motion = motionAt(point, Math.min(skips, STOP_SEARCH.skips));
    const times = linspace(
      motion.landing - motion.jump.flightTime,
      motion.landing + INSTANTS.stopJumps * motion.jump.period,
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
  return motionAt(least(found, ({ cost }) => cost).point, skips);
}
