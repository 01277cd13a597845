import { centimetres, percent, rounded, seconds } from '../../math/format.js';
import { TURN } from '../../math/numbers.js';
import type { PlanningModel } from '../planning-model.js';
import { floorTimeOf, lowestOf, type RopeWindow } from '../trial/window.js';
import { COSTS, ENTRY_HEIGHT, TRIAL } from '../tuning.js';
import { atMost, type Cost, type Term, within } from './cost.js';
import { ropeTerms } from './rope.js';

const ENTRY_ANGLE: Cost = {
  name: 'entry angle',
  unit: 'rad',
  ...COSTS.entryAngle,
  describe: (value) => `the rope strays ${rounded(value / TURN, 2)} turns from its steady path`,
};

const ENTRY_RADIUS: Cost = {
  name: 'entry radius',
  unit: '',
  ...COSTS.entryRadius,
  describe: (value) => `the rope falls ${percent(value)} short of its steady radius`,
};

const ENTRY_HEIGHT_COST: Cost = {
  name: 'entry height',
  unit: 'm',
  aim: 0,
  ...COSTS.entryHeight,
  describe: (value) => `an early pass is ${centimetres(value)} above the floor`,
};

const ENTRY_FLOOR_TIME: Cost = {
  name: 'entry floor time',
  unit: 's',
  ...COSTS.entryFloorTime,
  describe: (value) => `an early pass drags on the floor ${seconds(value)} longer than a steady one`,
};

/** The first skips against the settled rope, window by window. The first window of each ends at a take-off. */
export function entryTerms(
  { jump }: PlanningModel,
  windows: readonly RopeWindow[],
  settled: readonly RopeWindow[],
  gapAim: number,
): Term[] {
  const { windowsPerTurn } = TRIAL;
  return windows.flatMap((window, index) => {
    const terms = [
      ...ropeTerms(window, gapAim),
      ...within(ENTRY_ANGLE, window.angle - settled[index].angle),
      atMost(ENTRY_RADIUS, 1 - window.radius / settled[index].radius),
    ];
    // Half a turn after a take-off, the pass is over.
    if (index % windowsPerTurn !== windowsPerTurn / 2) return terms;
    const [pass, steadyPass] = [windows, settled].map((all) =>
      all.slice(Math.max(0, index + 1 - windowsPerTurn), index + 1),
    );
    const aim = Math.max(lowestOf(steadyPass) + ENTRY_HEIGHT.overSettled, ENTRY_HEIGHT.shareOfJump * jump.soleHeight);
    return [
      ...terms,
      atMost(ENTRY_FLOOR_TIME, floorTimeOf(pass) - floorTimeOf(steadyPass)),
      atMost(ENTRY_HEIGHT_COST, lowestOf(pass), aim),
    ];
  });
}
