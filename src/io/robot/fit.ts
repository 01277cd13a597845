import { metres, rounded } from '../../math/format.js';
import { measure } from '../../robot/anatomy.js';
import type { RobotModel, RobotScenario } from '../../robot/model.js';
import { withRanges } from '../../robot/motors.js';
import { multibodyOf } from '../../robot/multibody.js';
import type { Surface } from '../../robot/surfaces.js';
import { fileKind } from '../../robot/tree.js';
import type { ScenarioInput } from '../scenario/input.js';
import type { Settings } from '../scenario/keys.js';
import { imuOf, presetSettings, resolveScenario, USUAL_HAND_SPEED } from '../scenario/resolve.js';
import { mergeSettings, readSettings } from '../scenario/settings.js';
import type { RobotFiles } from './files.js';
import { openLoopNotes } from './loops.js';
import { withSoundMasses } from './masses.js';
import { sortMotors } from './preset-motors.js';
import { type RobotFile, readRobot } from './read.js';
import { scaledRobotModel, unscaled } from './scaled.js';

// A scenario whose shoulders are further than this share from the URDF's describes another robot.
const SAME_ROBOT = 0.05;
// A dimension this near to the URDF's is the same one, written to three figures.
const SAME_DIMENSION = 0.005;
// Per second, of the shoulders' height: a tall robot's hands go faster, and its motors are what limits them.
const HAND_SPEED_PER_HEIGHT = 4.8;

/** Keys by where they came from: a preset or the user's own scenario, and the user's changes to it. */
export interface GivenSettings {
  base: Settings;
  isPreset: boolean;
  changes: Settings;
}

export interface FittedRobot {
  robot: RobotModel;
  settings: Settings;
  /** What was given but is not used. These sentences are among the robot's assumptions too. */
  notes: string[];
}

function replacementNotes(own: Settings, measured: Settings, kind: string): string[] {
  return Object.entries(measured).flatMap(([key, used]) => {
    const given = own[key as keyof Settings];
    if (typeof given !== 'number' || typeof used !== 'number' || Math.abs(given - used) <= SAME_DIMENSION * used)
      return [];
    const unit = key === 'robot.mass' ? 'kg' : 'm';
    return [`${key} (${given} ${unit}) is replaced by the ${kind}'s ${rounded(used, 4)} ${unit}.`];
  });
}

/** Makes a robot's model, and puts its dimensions in place of the scenario's. The head's top and the foot's length stay the scenario's. */
export function fitRobot(file: RobotFile, { base, isPreset, changes }: GivenSettings): FittedRobot {
  const given = mergeSettings(base, changes);
  const { surfaces, contacts, sites } = file;
  const { tree, notes: mended } = withSoundMasses(file.tree, surfaces);
  const common = {
    surfaces,
    contacts,
    sites,
    imu: imuOf(given),
    handleLength: given['rope.handleLength'] ?? 0,
    links: given['robot.links'] ?? {},
  };
  const ofFile = unscaled(base, tree, common);
  const stated = mergeSettings(ofFile, changes);
  const { 'robot.height': height, 'robot.footLength': footLength, 'robot.shoulderHeight': shoulderHeight } = stated;
  const { 'robot.limits': limits } = given;
  const measured = measure(multibodyOf(withRanges(tree, limits)), common).dimensions.shoulderHeight;
  const isSameRobot = (stated = measured): boolean => Math.abs(measured / stated - 1) <= SAME_ROBOT;
  const isPresetsRobot = isSameRobot(ofFile['robot.shoulderHeight']);
  const sorted = sortMotors(base['robot.motors'] ?? {}, changes['robot.motors'] ?? {}, tree, isPresetsRobot);
  const overrides = { limits, motors: sorted.motors, presets: sorted.presets };
  const isOther = height && shoulderHeight && !isSameRobot(shoulderHeight);
  const robot = scaledRobotModel(tree, isOther ? common : { ...common, height, footLength }, overrides, given);
  if (isOther) {
    robot.assumptions.unshift(
      `The scenario's shoulders, at ${metres(shoulderHeight)}, are another robot's, so its height and foot length are not used.`,
    );
  }

  const dimensions = readSettings({ robot: robot.dimensions });
  const notes = [...replacementNotes(isPreset ? changes : given, dimensions, fileKind(tree)), ...sorted.notes];
  robot.assumptions.push(...file.notes, ...mended, ...openLoopNotes(tree, file.loops, robot), ...notes);
  const handSpeed = Math.max(USUAL_HAND_SPEED, Math.round(HAND_SPEED_PER_HEIGHT * robot.dimensions.shoulderHeight));
  const settings = {
    'robot.maxHandSpeed': handSpeed,
    ...given,
    ...dimensions,
    'robot.motors': Object.keys(sorted.used).length > 0 ? sorted.used : undefined,
  };
  return { robot, settings, notes };
}

/** A robot from the text of its URDF, Xacro or MJCF file, with its meshes and a scenario made as `createScenario` makes one. Throws `InputError`. */
export function parseRobot(
  text: string,
  base: string | ScenarioInput = {},
  changes: ScenarioInput = {},
  files: RobotFiles = {},
): RobotScenario & { surfaces: Surface[] } {
  const file = readRobot(text, files);
  const isPreset = typeof base === 'string';
  const { robot, settings } = fitRobot(file, {
    base: isPreset ? presetSettings(base) : readSettings(base),
    isPreset,
    changes: readSettings(changes),
  });
  return { robot, scenario: resolveScenario(settings), surfaces: file.surfaces };
}
