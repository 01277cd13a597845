import { centimetres, percent, rounded } from '../../../math/format.js';
import { linspace, TURN } from '../../../math/numbers.js';
import type { Jump } from '../../../model/jump/jump.js';
import { lowestOf, pastFeet, type RopeWindow } from '../trial/window.js';
import { COSTS, TRIAL } from '../tuning.js';
import { costNamed, type Tally } from './cost.js';
import { tallyFloor, tallyRope } from './rope.js';

const straying = (value: number): string => `the rope strays ${rounded(value / TURN, 2)} turns from its steady path`;
const ENTRY_ANGLE = costNamed('entry angle', 'rad', COSTS.entryAngle, straying);
const ENTRY_TIMING = costNamed('entry timing', 'rad', COSTS.entryTiming, straying);

const ENTRY_RADIUS = costNamed(
  'entry radius',
  '',
  COSTS.entryRadius,
  (value) => `the rope falls ${percent(value)} short of its steady radius`,
);

const ENTRY_HEIGHT = costNamed(
  'entry height',
  'm',
  COSTS.entryHeight,
  (value) => `an early pass is ${centimetres(value)} above the floor`,
);

// The first window ends at take-off, the second in the rise, and the third at the first pass.
const FIRST_PASS = 2;

/** The ends of the windows in which the first skips are measured. One of each turn ends when the rope should pass. */
export function entryTimes({ apexTime }: Jump, takeoffs: readonly number[], turns: number): number[] {
  const passes = takeoffs.map((takeoff) => takeoff + apexTime);
  const between = passes.slice(1).flatMap((pass, i) => linspace(passes[i], pass, TRIAL.windowsPerTurn + 1).slice(1));
  const times = [...linspace(takeoffs[0], passes[0], FIRST_PASS + 1), ...between];
  return times.slice(0, FIRST_PASS + 1 + Math.round(turns * TRIAL.windowsPerTurn));
}

/** The first skips against the settled rope, window by window. A slow rope has its own pace, but must pass on time. */
export function tallyEntry(
  tally: Tally,
  windows: readonly RopeWindow[],
  settled: readonly RopeWindow[],
  gapAim: number,
  spareHeight: number,
): void {
  const { windowsPerTurn } = TRIAL;
  for (const [index, window] of windows.entries()) {
    tallyRope(tally, window, gapAim);
    tally.within(ENTRY_ANGLE, window.angle - settled[index].angle);
    tally.atMost(ENTRY_RADIUS, 1 - window.radius / settled[index].radius);
    if (index % windowsPerTurn !== FIRST_PASS) continue;
    // Anywhere from on time to as far out as this rope settles.
    const turn = TURN * (1 + (index - FIRST_PASS) / windowsPerTurn);
    const middle = (pastFeet(settled[index]) - turn) / 2;
    tally.within(ENTRY_TIMING, pastFeet(window) - turn - middle, ENTRY_TIMING.aim + Math.abs(middle));
    const pass = windows.slice(index - 1, index + 3);
    const height =
      tally.sized(ENTRY_HEIGHT, ENTRY_HEIGHT.aim) + spareHeight + lowestOf(settled.slice(index - 1, index + 3));
    tally.atMost(ENTRY_HEIGHT, lowestOf(pass), height);
    tallyFloor(tally, pass);
  }
}
