import { clamp } from '../math/numbers.js';
import type { Vec3 } from '../math/spatial.js';
import { reachOf } from '../model/scenario.js';
import type { Skipper } from './skipper.js';
import { SPIN_UP_SKIPS } from './spin-up.js';
import type { SteadyDesign } from './steady.js';
import type { Swing } from './whole-motion.js';

/** The first guess, as a person does it: back and low, then up and over. Forward, out and up from the shoulder, in reaches. */
const WHIP: readonly Vec3[] = [
  [-0.15, 0.61, -0.47],
  [-0.55, 0.44, -0.57],
  [-1, 0.28, -0.25],
  [-0.17, 0.49, 0.7],
  [0.59, 0.52, 0.61],
  [0.65, 0.46, -0.1],
];
// The whip swings the rope as a pendulum, whatever the cadence. From one waypoint to the next, in √(length / gravity).
const KNOT = 0.28;
// Arms longer than this share of the rope's radius use only some of their reach.
const LONGEST_STROKE = 0.6;
// The first turns need more drive than steady ones: a loop of this many reaches, and at most this much larger.
const FIRST_LOOP = { radius: 0.38, gain: 0.9 };
const SHARED_COORDINATES = 7;
const TRIMS = 4;

/** A point of the search, and the guess that it departs from. */
export interface SwingChoice {
  /** Where the hands rest, in reaches ahead of the loop's centre. */
  restX: number;
  /** How long the first turn takes at least, in √(length / gravity). */
  firstTurn: number;
  /** Whether the search begins with the rope and little regard for reach, or with reach alone. Each suits some arms. */
  startsLoose: boolean;
  point: number[];
}

/** In the order that they are tried. */
export const FIRST_GUESSES: readonly SwingChoice[] = [
  { restX: 0.45, firstTurn: 1.3, startsLoose: false },
  { restX: 0.45, firstTurn: 1.45, startsLoose: true },
  { restX: 0.25, firstTurn: 1.55, startsLoose: false },
  { restX: 0.3, firstTurn: 1.2, startsLoose: true },
].map((guess) => ({ ...guess, point: Array(SHARED_COORDINATES + 3 * WHIP.length + 2 * TRIMS).fill(0) }));

/** The search's coordinates are all about as sensitive: seven for the whole swing, three for each waypoint, two for each trim. */
export function decodeSwing(skipper: Skipper, { loop, ropeLength }: SteadyDesign, choice: SwingChoice): Swing {
  const { robot, world, jump } = skipper.scenario;
  const reach = reachOf(skipper.scenario);
  const [slowing, easing, leading, growing, lifting, second, third, ...offsets] = choice.point;
  const turnTime = jump.period / jump.turns;
  const pendulum = Math.sqrt(ropeLength / world.gravity);
  // Several passes must fit in one flight from the start, so those cannot begin slowly.
  const firstPace = clamp(turnTime / (choice.firstTurn * pendulum), jump.turns > 1 ? 0.92 : 0.5, 0.95);
  const extra = (SPIN_UP_SKIPS * jump.period * (1 - firstPace)) / (2 + firstPace);
  const y = loop.handDistance / 2;
  const share = Math.min(1, (LONGEST_STROKE * loop.centreZ) / reach);
  return {
    duration: KNOT * pendulum * Math.exp(0.06 * slowing) * (WHIP.length + 3),
    rest: { x: loop.centreX + choice.restX * share * reach, y, z: loop.centreZ - 0.2 * loop.radius },
    waypoints: WHIP.map(([forward, out, up], i) => ({
      x: loop.centreX + share * reach * (forward + 0.12 * offsets[3 * i]),
      y: y + share * (robot.shoulderWidth / 2 - y + reach * (out + 0.08 * offsets[3 * i + 1])),
      z: loop.centreZ + share * (robot.shoulderHeight - loop.centreZ + reach * (up + 0.12 * offsets[3 * i + 2])),
    })),
    spinUp: {
      extra: Math.min(extra * Math.exp(0.12 * easing), jump.period),
      lead: 0.025 * turnTime * (2 + leading),
      gain: clamp((FIRST_LOOP.radius * share * reach) / loop.radius - 1, 0, FIRST_LOOP.gain) + 0.1 * growing,
      lift: 0.04 * reach * lifting,
      delays: [second, third].map((delay) => 0.03 * turnTime * delay),
      trims: offsets.slice(3 * WHIP.length).map((offset) => 0.06 * reach * offset),
    },
    end: { x: loop.centreX, y, z: loop.centreZ },
  };
}
