import { clamp, TURN } from '../math/numbers.js';
import { EllipticRope, FittedRope } from '../model/elliptic-rope.js';
import { reachOf } from '../model/scenario.js';
import type { Rig } from '../sim/kernel/stepper.js';
import { type HandLoop, SteadyMotion } from './loop.js';
import type { Skipper } from './skipper.js';

export interface SteadyDesign {
  loop: HandLoop;
  ropeLength: number;
}

export const LOOP_COORDINATES = 10;
// Of the rope behind the hands.
const USUAL_LAG = 0.14 * TURN;

/** A point of the search, whose coordinates are all about as sensitive, as a design. The origin is the first guess. */
export function decodeLoop(skipper: Skipper, point: readonly number[]): SteadyDesign {
  const { scenario, jump } = skipper;
  const { robot, rope, world } = scenario;
  const reach = reachOf(scenario);
  const [out, drop, forward, size, stretch, skew, hurrySine, hurryCosine, slack, timing] = point;
  const { turnTime } = jump;
  // Drag and gravity each call for a larger circle.
  const bulge = 0.9 * robot.shoulderHeight;
  const drag = (world.airDensity * rope.dragCoefficient * rope.diameter * bulge) / (2 * rope.massPerLength);
  const sag = (world.gravity * turnTime ** 2) / (TURN * TURN * bulge);
  const usualRadius = Math.min(0.38 * reach, bulge * (0.04 + 0.42 * drag + 0.15 * sag));
  const radius = usualRadius * Math.exp(0.15 * size);
  // The hands are lowest as the body is highest. The further that takes them, the nearer the shoulders they must circle.
  const stroke = (usualRadius + Math.min(jump.bodyHeight, 0.25 * reach)) / reach;
  const usualDrop = clamp(skipper.steadyReach - 0.34 - stroke, 0, 0.25);
  const usualOut = Math.sqrt(Math.max(0.25, (skipper.steadyReach - 0.03) ** 2 - (stroke + usualDrop) ** 2));
  let handDistance = robot.shoulderWidth + 2 * reach * clamp(Math.min(usualOut, 0.68) + 0.07 * out, 0, 1);
  let centreZ = Math.max(0.3 * robot.shoulderHeight, robot.shoulderHeight - reach * (usualDrop + 0.1 * drop));
  const beyondFloor = -0.3 * radius - 0.7 * Math.max(0, jump.soleHeight - 0.1) + 0.02 * slack * centreZ;
  let ropeLength = rope.length;
  if (ropeLength === 'auto') {
    // The closed form's rope whose bulge would just reach the floor, and never so straight that a shorter one would not fit.
    const intercept = Math.max(0.2 * handDistance, centreZ + beyondFloor);
    ropeLength = new FittedRope(handDistance, { slope: 0, intercept }).length;
  } else {
    handDistance = Math.min(handDistance, 0.9 * ropeLength);
    const suited = new EllipticRope({ handDistance, length: ropeLength }).bulge - beyondFloor;
    centreZ = clamp(
      suited,
      Math.max(2 * radius, robot.shoulderHeight - 0.8 * reach),
      robot.shoulderHeight + 0.6 * reach,
    );
  }
  const loop = {
    ...{ centreX: 0.06 * reach * forward, centreZ, handDistance, radius },
    ...{ stretch: radius * Math.tanh(0.12 * stretch), skew: radius * Math.tanh(0.12 * skew) },
    ...{
      hurrySine: 0.6 * Math.tanh(0.15 * hurrySine),
      hurryCosine: 0.6 * Math.tanh(0.15 * hurryCosine),
      phase: USUAL_LAG + 0.12 * timing - (TURN * jump.passTimes[0]) / turnTime,
    },
  };
  return { loop, ropeLength };
}

export function steadyRig(skipper: Skipper, { loop, ropeLength }: SteadyDesign): Rig {
  return {
    scenario: skipper.scenario,
    ropeLength,
    motion: new SteadyMotion(skipper, loop),
    floor: true,
    body: skipper.body,
  };
}
