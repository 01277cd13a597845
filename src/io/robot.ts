import { metres } from '../math/format.js';
import { type Humanoid, humanoidOf, type RobotScenario } from '../robot/humanoid.js';
import { presetSettings, resolveScenario, type ScenarioInput } from './scenario.js';
import type { Settings } from './scenario-keys.js';
import { mergeSettings, readSettings } from './settings.js';
import { parseUrdf } from './urdf.js';

// A scenario whose shoulders are further than this share from the URDF's describes another robot.
const SAME_ROBOT = 0.05;

/** Reads a robot, and puts its dimensions in place of the scenario's. The head's top and the foot's length stay the scenario's. */
export function fitRobot(urdf: string, settings: Settings): { robot: Humanoid; settings: Settings } {
  const { 'robot.height': height, 'robot.footLength': footLength, 'robot.shoulderHeight': shoulderHeight } = settings;
  const common = { handleLength: settings['rope.handleLength'] ?? 0, links: settings['robot.links'] ?? {} };
  const tree = parseUrdf(urdf);
  let robot = humanoidOf(tree, { ...common, height, footLength }, settings['robot.limits'] ?? {});
  if (height && shoulderHeight && Math.abs(robot.anatomy.dimensions.shoulderHeight / shoulderHeight - 1) > SAME_ROBOT) {
    robot = humanoidOf(tree, common, settings['robot.limits'] ?? {});
    robot.anatomy.assumptions.unshift(
      `The scenario's shoulders, at ${metres(shoulderHeight)}, are another robot's, so its height and foot length are not used.`,
    );
  }
  const measured = Object.entries(robot.anatomy.dimensions).map(([key, value]) => [`robot.${key}`, value]);
  return { robot, settings: { ...settings, ...readSettings(Object.fromEntries(measured)) } };
}

/** A robot from the text of its URDF, with a scenario made as `createScenario` makes one. Throws `InputError`. */
export function parseRobot(
  urdf: string,
  base: string | ScenarioInput = {},
  changes: ScenarioInput = {},
): RobotScenario {
  const given = mergeSettings(
    typeof base === 'string' ? presetSettings(base) : readSettings(base),
    readSettings(changes),
  );
  const { robot, settings } = fitRobot(urdf, given);
  return { robot, scenario: resolveScenario(settings) };
}
