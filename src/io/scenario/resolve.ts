import { InputError } from '../../math/errors.js';
import { metres } from '../../math/format.js';
import { Jump } from '../../model/jump/jump.js';
import {
  jumpingWorld,
  type RobotSpec,
  SCENARIO_VERSION,
  type Scenario,
  STANDARD_GRAVITY,
} from '../../model/scenario.js';
import { findName, suggestion } from '../names.js';
import { parseYaml } from '../yaml.js';
import type { ScenarioInput } from './input.js';
import { autoOf, resolveJump } from './jump-settings.js';
import type { Settings } from './keys.js';
import { presetNames, ROPE_PRESETS, SCENARIO_PRESETS } from './presets.js';
import { resolveRoutine } from './routine.js';
import { refuseScale, scaleOf } from './scale-keys.js';
import { mergeSettings, readSettings } from './settings.js';

export function presetSettings(given: string): Settings {
  const name = findName(given, presetNames);
  if (name) return readSettings(parseYaml(SCENARIO_PRESETS.get(name) as string, name));
  throw new InputError(
    `"${given}" is not a preset.${suggestion(given, presetNames)} The presets are ${presetNames.join(', ')}.`,
  );
}

export const USUAL_HAND_SPEED = 5;

export function imuOf(settings: Settings): RobotSpec['imu'] {
  const { 'robot.imu.link': link, 'robot.imu.offset': offset, 'robot.imu.rpy': rpy } = settings;
  return link || offset || rpy ? { link, offset, rpy } : undefined;
}

function resolveRobot(settings: Settings): RobotSpec {
  const shoulderHeight = settings['robot.shoulderHeight'] ?? 1.35;
  const scaled = (factor: number): number => Number((factor * shoulderHeight).toPrecision(12));
  const height = settings['robot.height'] ?? scaled(1.22);
  if (height <= shoulderHeight) {
    throw new InputError(
      `robot.height is ${metres(height)}, but must be above robot.shoulderHeight (${metres(shoulderHeight)}).`,
    );
  }
  return {
    shoulderHeight,
    shoulderWidth: settings['robot.shoulderWidth'] ?? 0.4,
    armLength: settings['robot.armLength'] ?? 0.6,
    height,
    mass: settings['robot.mass'] ?? scaled(28 * shoulderHeight),
    footLength: settings['robot.footLength'] ?? scaled(0.19),
    stanceWidth: settings['robot.stanceWidth'] ?? scaled(0.17),
    legs: settings['robot.legs'] ?? 2,
    maxHandSpeed: settings['robot.maxHandSpeed'] ?? USUAL_HAND_SPEED,
    maxHandAcceleration: settings['robot.maxHandAcceleration'] ?? 80,
    urdf: settings['robot.urdf'],
    links: settings['robot.links'],
    imu: imuOf(settings),
    limits: settings['robot.limits'],
    motors: settings['robot.motors'],
    scale: scaleOf(settings),
    torqueReserve: settings['robot.torqueReserve'] ?? 0.1,
    handError: { size: settings['robot.handError.size'] ?? 0.05, delay: settings['robot.handError.delay'] ?? 0.01 },
    manner: settings['robot.manner'],
  };
}

function deepFreeze<Value extends object>(value: Value): Value {
  for (const inner of Object.values(value)) if (typeof inner === 'object') deepFreeze(inner);
  return Object.freeze(value);
}

/** Fills in the defaults, and checks what depends on several keys. */
export function resolveScenario(given: Settings): Scenario {
  const ropePreset = given['rope.preset'];
  const settings = { ...(ropePreset && readSettings({ rope: ROPE_PRESETS[ropePreset] })), ...given };
  const gravity = settings['world.gravity'] ?? STANDARD_GRAVITY;
  const robot = resolveRobot(settings);
  const scenario: Scenario = {
    version: SCENARIO_VERSION,
    robot,
    jump: resolveJump(settings, robot, gravity || STANDARD_GRAVITY),
    rope: {
      length: settings['rope.length'] ?? 'auto',
      direction: settings['rope.direction'],
      floorGap: settings['rope.floorGap'] ?? 0.03,
      shape: settings['rope.shape'] ?? 'elliptic',
      fitDegree: settings['rope.fitDegree'],
      fitSamples: settings['rope.fitSamples'],
      massPerLength: settings['rope.massPerLength'] ?? 0.025,
      diameter: settings['rope.diameter'] ?? 0.005,
      dragCoefficient: settings['rope.dragCoefficient'] ?? 1.2,
      handleLength: settings['rope.handleLength'] ?? 0,
      handleMass: settings['rope.handleMass'] ?? 0,
    },
    world: {
      gravity,
      airDensity: settings['world.airDensity'] ?? 1.2,
      floorFriction: settings['world.floorFriction'] ?? 0.3,
      floorBounce: settings['world.floorBounce'] ?? 0,
      footFriction: settings['world.footFriction'] ?? 0.7,
    },
    ...autoOf(settings),
  };
  // Refuses a flight that does not fit in the period.
  new Jump(jumpingWorld(scenario));
  const routine = resolveRoutine(settings, scenario);
  return deepFreeze(routine ? { ...scenario, routine } : scenario);
}

/** A scenario from a preset's name or from keys, with optional changes on top. Throws `InputError`. */
export function createScenario(base: string | ScenarioInput = {}, changes: ScenarioInput = {}): Scenario {
  const settings = typeof base === 'string' ? presetSettings(base) : readSettings(base);
  return resolveScenario(mergeSettings(settings, refuseScale(readSettings(changes))));
}

/** A scenario from the text of a YAML or JSON file. */
export function parseScenario(text: string, changes: ScenarioInput = {}): Scenario {
  return resolveScenario(
    mergeSettings(readSettings(parseYaml(text, 'The scenario')), refuseScale(readSettings(changes))),
  );
}
