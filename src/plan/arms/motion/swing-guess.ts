// Joint angles that take the hands along a given swing, as nearly as the arm's limits let them. No rope is simulated.
import { costOf, solveLeastSquares } from '../../../math/least-squares.js';
import { least, linspace } from '../../../math/numbers.js';
import type { Vec3 } from '../../../math/spatial.js';
import { INSTANTS } from '../../tuning.js';
import { Tally } from '../costs/cost.js';
import { SELF_GAP, tallyArms, tallyPosture } from '../costs/limits.js';
import type { PlanningModel } from '../planning-model.js';
import { SWING_GUESS } from '../tuning.js';
import { ArmTrack } from './arm-track.js';
import { Reaching } from './hold.js';
import type { HandLoop, HeldDesign } from './loop.js';
import { TUNED_RULES } from './rules.js';
import { Skipping, type SpinUp } from './spin-up.js';
import {
  armSwingOf,
  decodeSpinUp,
  GAIN_COORDINATE,
  handsAtKnots,
  LATER_COORDINATES,
  SHARED_COORDINATES,
  SWING_SPANS,
  type SwingChoice,
} from './swing-coordinates.js';

/** The hand at each knot of a swing but the last: forward, out and up from its loop's centre, in that centre's heights. */
export type SwingPath = readonly Vec3[];

const fromCentre = ({ centreX, centreZ, handDistance }: HandLoop, [x, y, z]: Vec3): Vec3 => [
  (x - centreX) / centreZ,
  (y - handDistance / 2) / centreZ,
  z / centreZ - 1,
];

export const pathOf = (model: PlanningModel, steady: HeldDesign, choice: SwingChoice): SwingPath =>
  handsAtKnots(model, armSwingOf(model, steady, choice).swing)
    .slice(0, -1)
    .map((hand) => fromCentre(steady.loop, hand));

/** Only the angles of `from` change. */
function fitted(
  model: PlanningModel,
  steady: HeldDesign,
  from: SwingChoice,
  path: SwingPath,
  fit: typeof SWING_GUESS.fit,
): SwingChoice {
  const [arm] = model.arms;
  const { angle: step } = SWING_GUESS.step;
  const choiceAt = (angles: number[]): SwingChoice => ({
    rest: angles.slice(0, arm.size).map((angle) => step * angle),
    point: from.point.toSpliced(SHARED_COORDINATES, angles.length - arm.size, ...angles.slice(arm.size)),
  });
  const reaching = new Reaching(arm);
  const residualsOf = (angles: number[]): number[] => {
    const [{ swing }, tally] = [armSwingOf(model, steady, choiceAt(angles)), new Tally(model.scenario)];
    const hands = handsAtKnots(model, swing);
    const misses = path.flatMap((place, k) =>
      fromCentre(steady.loop, hands[k]).map((value, axis) => (value - place[axis]) / fit.stray[axis]),
    );
    const knot = swing.duration / SWING_SPANS.arm;
    for (const t of linspace(0, swing.duration, 2 * SWING_SPANS.arm + 1)) {
      swing.fill({ t });
      reaching.measure(swing.values, 0);
      tallyPosture(tally, arm, swing.values, 0, 0, reaching.dexterity);
      tally.atLeast(SELF_GAP, arm.selfGapAt(swing.values, 0));
      for (const acceleration of swing.values.subarray(2 * arm.size))
        misses.push((acceleration * knot ** 2) / fit.bend);
    }
    return [...tally.residuals, ...misses, ...misses.map((miss) => -miss)];
  };
  const start = [
    ...from.rest.map((angle) => angle / step),
    ...from.point.slice(SHARED_COORDINATES, -LATER_COORDINATES),
  ];
  return choiceAt(solveLeastSquares({ residuals: (points) => points.map(residualsOf) }, start, fit).point);
}

/** The usual first turns, in as large a loop as the arms have room for. */
function roomySpinUp(model: PlanningModel, steady: HeldDesign): number[] {
  const shared: number[] = Array(SHARED_COORDINATES).fill(0);
  const spinUpAt = (point: number[]): SpinUp =>
    decodeSpinUp(model, steady, [...point, ...Array(LATER_COORDINATES).fill(0)]);
  const strainAt = (point: number[]): number => {
    const skipping = new Skipping(model, steady.loop, spinUpAt(point), TUNED_RULES);
    const tally = new Tally(model.scenario);
    tallyArms(tally, model, new ArmTrack(model, skipping, steady, linspace(0, skipping.takeoff(1), INSTANTS.turn)));
    return costOf(tally.residuals) - SWING_GUESS.perShrinking * point[GAIN_COORDINATE];
  };
  const gains = linspace(0, -spinUpAt(shared).gain / SWING_GUESS.step.gain, 5);
  return least(
    gains.map((gain) => shared.with(GAIN_COORDINATE, gain)),
    strainAt,
  );
}

/** The usual swing. */
export function guessSwing(model: PlanningModel, steady: HeldDesign): SwingChoice {
  const { waypoints, step, path, fit } = SWING_GUESS;
  const rest = [...steady.holds[0].posture];
  const angles = Array(waypoints)
    .fill(rest.map((angle) => angle / step.angle))
    .flat();
  const point = [...roomySpinUp(model, steady), ...angles, ...Array(LATER_COORDINATES).fill(0)];
  return fitted(
    model,
    steady,
    { rest, point },
    path.map(([forward, up]): Vec3 => [model.jump.sense * forward, 0, up]),
    fit,
  );
}

/** The swing that suited a robot much like this one. The hands keep their path, so the rope does much as it did. */
export const carriedOver = (
  model: PlanningModel,
  steady: HeldDesign,
  choice: SwingChoice,
  path: SwingPath,
): SwingChoice => fitted(model, steady, choice, path, SWING_GUESS.refit);
