// The scenario as this page uses it. That is the shared one, unless the page needs a robot's file and it has none.
import { robotPathOf, statedKeysOf, unlessRefused, withoutChanges } from './load.ts';
import { type Inputs, isKey, scenarioInputs } from './store.ts';

/** A robot's file gives these, whatever is typed. */
const MEASURED = ['shoulderHeight', 'shoulderWidth', 'armLength', 'mass', 'stanceWidth'].map((name) => `robot.${name}`);
const SIZES = [...MEASURED, 'robot.height', 'robot.footLength'];

let needsRobot = false;

/** For a page that needs a robot's file. Call it before `compute`. */
export function useHopperIfNoRobot(): void {
  needsRobot = true;
}

/** It does not depend on the other keys, which may be half typed. */
export const robotNamedIn = (inputs: Inputs): string | undefined =>
  inputs['robot.urdf'] ?? unlessRefused(() => robotPathOf(withoutChanges(inputs)));

export function isHopperStandingIn(): boolean {
  if (!needsRobot) return false;
  const shared = scenarioInputs();
  // A file that cannot be read may well name a robot, and is refused for what it is.
  return !robotNamedIn(shared) && unlessRefused(() => statedKeysOf(withoutChanges(shared))) !== undefined;
}

/** The hopper with the user's own keys: those typed, and what a file says of all but its robot. */
function withHopper(shared: Inputs): Inputs {
  const stated = shared.file ? unlessRefused(() => statedKeysOf(shared)) : undefined;
  const ofFile = Object.entries(stated ?? {}).filter(([key]) => !key.startsWith('robot.'));
  const keys = [...ofFile, ...Object.entries(shared)]
    .filter(([key]) => isKey(key) && !SIZES.includes(key))
    .map(([key, value]) => [key, Array.isArray(value) ? JSON.stringify(value) : String(value)]);
  return { preset: 'hopper', ...Object.fromEntries(keys) };
}

export const pageScenario = (): Inputs => (isHopperStandingIn() ? withHopper(scenarioInputs()) : scenarioInputs());

export const hasRobot = (): boolean => robotNamedIn(pageScenario()) !== undefined;

/** Why this page makes nothing of a key, if it does not. */
export function whyUnused(key: string): string | undefined {
  if (SIZES.includes(key) && isHopperStandingIn()) return 'the hopper has its own';
  if (MEASURED.includes(key) && hasRobot()) return "the robot's file gives it";
}
