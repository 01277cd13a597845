import { InputError, orRefusal } from '../../math/errors.js';
import { heightOfFlight } from '../../model/jump/ballistic.js';
import { Jump } from '../../model/jump/jump.js';
import { jumpingWorld, type RoutinePart, type Scenario } from '../../model/scenario.js';
import { resolveJump } from './jump-settings.js';
import type { Settings } from './keys.js';
import { mergeSettings, readSettings } from './settings.js';

// The share of a single skip that an automatic height spends in the air, at most.
const AUTO_FLIGHT = 0.55;

function partOf(keys: object, settings: Settings, scenario: Scenario): Scenario['jump'] {
  const { robot, world } = jumpingWorld(scenario);
  const own = readSettings({ jump: keys });
  // A part that gives its travel in one way replaces the other, where `jump` would take both for a flight time.
  const { 'jump.distance': _, 'jump.forwardSpeed': __, ...onTheSpot } = settings;
  const merged = mergeSettings('jump.distance' in own || 'jump.forwardSpeed' in own ? onTheSpot : settings, own);
  let jump = resolveJump(merged, robot, world.gravity);
  const highest = heightOfFlight(AUTO_FLIGHT * jump.period, world.gravity);
  if (merged['jump.height'] === 'auto' && jump.turns === 1 && jump.height > highest)
    jump = resolveJump({ ...merged, 'jump.height': highest }, robot, world.gravity);
  // Refuses a flight that does not fit in the period.
  new Jump({ ...scenario, world, jump });
  return jump;
}

/** Each part is the scenario's jump, with that part's keys on top. */
export function resolveRoutine(settings: Settings, scenario: Scenario): RoutinePart[] | undefined {
  return settings.routine?.map(({ skips, ...keys }, i) => {
    const jump = orRefusal(() => partOf(keys, settings, scenario));
    if (jump instanceof InputError) throw new InputError(`In part ${i + 1} of the routine: ${jump.message}`);
    return { skips, ...jump };
  });
}
