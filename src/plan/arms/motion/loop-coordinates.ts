import { clamp, TURN } from '../../../math/numbers.js';
import { EllipticRope, FittedRope } from '../../../model/elliptic-rope.js';
import type { PlanningModel } from '../planning-model.js';
import { LOOP_GUESS } from '../tuning.js';
import { type Hold, SWIVEL_NUMBERS } from './hold.js';
import type { HeldDesign } from './loop.js';

/** A point of the search, and the holds that it swivels. */
export interface LoopChoice {
  holds: readonly Hold[];
  /** Where the loop is and how it flares, then its other numbers, and then the holds'. */
  point: number[];
  /** Those of its bob and its surge, if a jump has several turns. */
  rhythm?: number[];
}

export const PLACE_COORDINATES = 5;
export const LOOP_COORDINATES = 12;
export const RHYTHM_COORDINATES = 3;

export const loopChoiceAt = (place: readonly number[], holds: readonly Hold[]): LoopChoice => ({
  holds,
  point: [...place, ...Array(LOOP_COORDINATES - PLACE_COORDINATES).fill(0), ...holds.flatMap(({ swivel }) => swivel)],
});

/** A point of the search, whose coordinates are all about as sensitive, as a design. The origin is the first guess. */
export function decodeLoop(model: PlanningModel, { holds, point, rhythm }: LoopChoice): HeldDesign {
  const { scenario, jump } = model;
  const { robot, rope, world } = scenario;
  const [{ reach }] = model.arms;
  const [out, drop, forward, flareSine, flareCosine] = point;
  const [size, stretch, skew, modulationSine, modulationCosine, slack, timing] = point.slice(PLACE_COORDINATES);
  const { turnTime } = jump;
  const guess = LOOP_GUESS;
  const { step, shortfall, centreRange } = guess;
  const radiusFor = (bulge: number): number => {
    const drag = (world.airDensity * rope.dragCoefficient * rope.diameter * bulge) / (2 * rope.massPerLength);
    const sag = (world.gravity * turnTime ** 2) / (TURN * TURN * bulge);
    const { mostReach, least, perDrag, perSag } = guess.radius;
    return Math.min(mostReach * reach, bulge * (least + perDrag * drag + perSag * sag));
  };
  const usualRadius = radiusFor(guess.bulge * robot.shoulderHeight);
  // The hands are lowest as the body is highest. The further that takes them, the nearer the shoulders they must circle.
  const stroke = (usualRadius + Math.min(jump.bodyHeight, guess.mostRise * reach)) / reach;
  const usualDrop = clamp(guess.usedReach - guess.drop.spare - stroke, 0, guess.drop.most);
  const usualOut = Math.sqrt(
    Math.max(guess.out.least ** 2, (guess.usedReach - guess.out.spare) ** 2 - (stroke + usualDrop) ** 2),
  );
  let handDistance = robot.shoulderWidth + 2 * reach * clamp(Math.min(usualOut, guess.out.most) + step.out * out, 0, 1);
  let centreZ = Math.max(
    guess.lowestCentre * robot.shoulderHeight,
    robot.shoulderHeight - reach * (usualDrop + step.drop * drop),
  );
  const radius = radiusFor(centreZ) * Math.exp(step.size * size);
  const beyondFloor =
    -shortfall.perRadius * radius -
    shortfall.perHeight * Math.max(0, jump.soleHeight - shortfall.fromHeight) +
    step.slack * slack * centreZ;
  let ropeLength = rope.length;
  if (ropeLength === 'auto') {
    // The closed form's rope whose bulge would just reach the floor, and never so straight that a shorter one would not fit.
    const intercept = Math.max(guess.leastBulge * handDistance, centreZ + beyondFloor);
    ropeLength = new FittedRope(handDistance, { slope: 0, intercept }).length;
  } else {
    handDistance = Math.min(handDistance, guess.widestSpan * ropeLength);
    const suited = new EllipticRope({ handDistance, length: ropeLength }).bulge - beyondFloor;
    centreZ = clamp(
      suited,
      Math.max(2 * radius, robot.shoulderHeight - centreRange.below * reach),
      robot.shoulderHeight + centreRange.above * reach,
    );
  }
  const mostFlare = Math.min(guess.mostFlare * reach, (ropeLength - handDistance) / 4);
  const loop = {
    centreX: reach * (guess.forward + step.forward * forward),
    centreZ,
    handDistance,
    radius,
    stretch: radius * Math.tanh(guess.stretch + step.ellipse * stretch),
    skew: radius * Math.tanh(guess.skew + step.ellipse * skew),
    modulationSine: guess.mostModulation * Math.tanh(step.modulation * modulationSine),
    modulationCosine: guess.mostModulation * Math.tanh(guess.modulation + step.modulation * modulationCosine),
    flareSine: mostFlare * Math.tanh(step.flare * flareSine),
    flareCosine: mostFlare * Math.tanh(step.flare * flareCosine),
    // A rope that turns ahead of the robot has further to go to its feet, or backward, less far.
    phase:
      guess.lag +
      jump.sense * Math.atan2(reach * step.forward * forward, centreZ) +
      step.timing * timing -
      (TURN * jump.passTimes[0]) / turnTime,
    ...(rhythm?.length && {
      bob: jump.bodyHeight * (guess.bob + step.bob * rhythm[0]),
      surgeSine: guess.mostSurge * Math.tanh(step.surge * rhythm[1]),
      surgeCosine: guess.mostSurge * Math.tanh(step.surge * rhythm[2]),
    }),
  };
  const swivels = point
    .slice(LOOP_COORDINATES)
    .map((value, i) => value * (i % SWIVEL_NUMBERS === 0 ? step.swivel : step.swivelSlope));
  return { loop, ropeLength, holds: holds.map((hold) => ({ ...hold, swivel: swivels.splice(0, hold.swivel.length) })) };
}
