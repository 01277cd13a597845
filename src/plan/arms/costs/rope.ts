import { percent, rounded, seconds, smallLength } from '../../../math/format.js';
import { CLEARANCE } from '../../tuning.js';
import { floorTimeOf, lowestOf, type RopeWindow } from '../trial/window.js';
import { COSTS } from '../tuning.js';
import { costNamed, type Tally } from './cost.js';

export const GAP = costNamed('clearance', 'm', COSTS.clearance, (value, part) => {
  if (!part) return 'the simulation of the rope diverges';
  return value < 0
    ? `the rope hits the ${part}, ${smallLength(-value)} short of clearing`
    : `the rope clears the ${part} by only ${smallLength(value)}`;
});

const RIPPLE = costNamed(
  'ripple',
  'm/s',
  COSTS.ripple,
  (value) => `short waves shake the rope at ${rounded(value, 2)} m/s`,
);

const TENSION = costNamed(
  'tension',
  'm of rope',
  COSTS.tension,
  (value) => `the tension at the rope's middle falls to the weight of ${smallLength(value)} of rope`,
);

const SLACK = costNamed('slack', '', COSTS.slack, (value) => `${percent(value)} of the rope goes slack`);

export function tallyGap(tally: Tally, { gap, part }: RopeWindow, gapAim: number): void {
  const counted = Math.max(gap, CLEARANCE.insideWeight * gap);
  tally.where = part;
  tally.add(GAP, gap, gapAim, (gapAim - counted) / tally.sized(GAP, GAP.scale), -1);
}

/** What both searches ask in every window: a gap to the body, and a calm, taut rope. */
export function tallyRope(tally: Tally, window: RopeWindow, gapAim: number): void {
  const { ripple, meanTension, slack } = window;
  tallyGap(tally, window, gapAim);
  tally.atMost(RIPPLE, ripple);
  tally.atLeast(TENSION, meanTension);
  tally.atMost(SLACK, slack);
}

const FLOOR_GAP = costNamed(
  'floor gap',
  'm',
  COSTS.floorGap,
  (value) => `the rope's middle comes within ${smallLength(value)} of the floor`,
);

const FLOOR_TIME = costNamed(
  'floor time',
  's',
  COSTS.floorTime,
  (value) => `the rope drags on the floor for ${seconds(value)} a turn`,
);

/** For the windows of one pass under the feet. */
export function tallyFloor(tally: Tally, pass: readonly RopeWindow[]): void {
  tally.atLeast(FLOOR_GAP, lowestOf(pass));
  tally.atMost(FLOOR_TIME, floorTimeOf(pass));
}
