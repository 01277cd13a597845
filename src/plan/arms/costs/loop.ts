import { centimetres, percent, rounded } from '../../../math/format.js';
import { TURN } from '../../../math/numbers.js';
import type { SteadyDesign } from '../motion/loop.js';
import type { PlanningModel } from '../planning-model.js';
import { lowestOf, pastFeet, type RopeWindow } from '../trial/window.js';
import { COSTS } from '../tuning.js';
import { costNamed, type Tally } from './cost.js';
import { tallyFloor, tallyRope } from './rope.js';

const TIMING = costNamed(
  'timing',
  'rad',
  COSTS.timing,
  (value) => `the rope gets ${rounded(value / TURN, 2)} turns out of step with the jump`,
);

const DRIFT = costNamed(
  'drift',
  'rad',
  COSTS.drift,
  (value) => `the rope slips by ${percent(value / TURN)} of a turn in one turn of the hands`,
);

export const PASS_HEIGHT = costNamed(
  'pass height',
  'm',
  COSTS.passHeight,
  (value) => `the rope's middle stays ${centimetres(value)} above the floor`,
);

const LOOP_RADIUS = costNamed(
  'loop radius',
  'shoulder heights',
  COSTS.loopRadius,
  (value) => `the loop's radius is ${percent(value)} of the shoulder height`,
);

const ROPE_LENGTH = costNamed(
  'rope length',
  'shoulder heights',
  COSTS.ropeLength,
  (value) => `the rope is ${rounded(value, 3)} shoulder heights long`,
);

const LOOP_SHAPE = costNamed(
  'loop shape',
  '',
  COSTS.loopShape,
  (value) => `the loop departs from an even circle by ${percent(value)}`,
);

// In shoulder heights: the flare that counts as a whole departure from a plain loop.
const FLARE_SCALE = 0.15;

const FLIGHT = costNamed('flight', '', COSTS.flight, (value) => `${percent(value)} of a skip is spent in the air`);

/** Preferences for a small, plain loop, a short rope and, where the jump is chosen, time on the floor. */
export function tallyDesign(
  tally: Tally,
  { scenario, jump, legLoads }: PlanningModel,
  { loop, ropeLength }: SteadyDesign,
): void {
  const { shoulderHeight } = scenario.robot;
  const { radius, stretch, skew, modulationSine, modulationCosine, flareSine, flareCosine } = loop;
  tally.atMost(LOOP_RADIUS, radius / shoulderHeight);
  tally.atMost(ROPE_LENGTH, ropeLength / shoulderHeight);
  for (const value of [stretch / radius, skew / radius, modulationSine, modulationCosine])
    tally.within(LOOP_SHAPE, value);
  for (const flare of [flareSine, flareCosine]) tally.within(LOOP_SHAPE, flare / (FLARE_SCALE * shoulderHeight));
  if (legLoads) tally.atMost(FLIGHT, jump.flightTime / jump.period);
}

/** One turn, from overhead to overhead. */
export interface RopeTurn {
  /** Counted from the launch. */
  index: number;
  startAngle: number;
  windows: RopeWindow[];
}

/** How far the rope is past the feet when it should be under them. */
export const passError = ({ index, windows }: RopeTurn): number =>
  pastFeet(windows[windows.length / 2 - 1]) - TURN * index;

export function tallyTurn(tally: Tally, turn: RopeTurn, gapAim: number): void {
  const { startAngle, windows } = turn;
  for (const window of windows) tallyRope(tally, window, gapAim);
  tally.within(TIMING, passError(turn));
  tally.within(DRIFT, windows[windows.length - 1].angle - startAngle - TURN);
  tallyFloor(tally, windows);
  tally.atMost(PASS_HEIGHT, lowestOf(windows));
}
