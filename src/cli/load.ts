import { existsSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { findName, suggestion } from '../io/names.js';
import { type FittedRobot, fitRobot } from '../io/robot/fit.js';
import { type RobotFile, readRobot } from '../io/robot/read.js';
import { MOST_ROBOT_BYTES } from '../io/robot/xml.js';
import { withAutoJump } from '../io/scenario/jump-settings.js';
import type { Settings } from '../io/scenario/keys.js';
import { presetNames } from '../io/scenario/presets.js';
import { presetSettings, resolveScenario } from '../io/scenario/resolve.js';
import { refuseScale } from '../io/scenario/scale-keys.js';
import { keysIn, mergeSettings, readSettings } from '../io/scenario/settings.js';
import { MOST_YAML_BYTES, parseYaml } from '../io/yaml.js';
import { InputError } from '../math/errors.js';
import type { RobotScenario } from '../robot/model.js';
import { readText } from './files.js';
import { DISK, packageFolder, type RobotOptions } from './robot-options.js';

export function splitAssignment(
  flag: string,
  assignment: string,
  example = 'jump.height=0.1',
): [key: string, value: string] {
  const at = assignment.indexOf('=');
  if (at < 1) throw new InputError(`${flag} is "${assignment}", but must be key=value, such as ${example}.`);
  return [assignment.slice(0, at).trim(), assignment.slice(at + 1).trim()];
}

/** The keys of a file or a preset, and the folder that its paths start from. */
function readSource(source: string): { settings: Settings; isPreset: boolean; folder: string } {
  const isFile = existsSync(source) && statSync(source).isFile();
  if (!isFile && findName(source, presetNames)) {
    const packageFolder = dirname(createRequire(import.meta.url).resolve('skiprope/package.json'));
    return { settings: presetSettings(source), isPreset: true, folder: join(packageFolder, 'data', 'scenarios') };
  }
  if (!existsSync(source)) {
    throw new InputError(
      `"${source}" is neither a file nor a preset.${suggestion(source, presetNames)} The presets are ${presetNames.join(', ')}.`,
    );
  }
  const document = parseYaml(readText(source, MOST_YAML_BYTES), source);
  if (document === null) console.error(`${source} is empty, so every key has its default.`);
  return { settings: readSettings(keysIn(document)), isPreset: false, folder: dirname(source) };
}

export interface Loaded extends Partial<FittedRobot> {
  settings: Settings;
  file?: RobotFile;
}

export type LoadOptions = RobotOptions & { set?: string[] };

/** Loads one case, whose keys outrank all others. */
export type Loader = (varied: Settings) => Loaded;

/** A robot's file on the disk, with its meshes. */
export function loadRobotFile(path: string, options: RobotOptions): RobotFile {
  const packages = (options.package ?? []).map((text) => splitAssignment('--package', text, 'g1_description=ros/g1'));
  return readRobot(readText(path, MOST_ROBOT_BYTES), {
    path: resolve(path),
    source: DISK,
    packages: Object.fromEntries(packages.map(([name, folder]) => [name, packageFolder(name, folder)])),
    args: Object.fromEntries((options.arg ?? []).map((text) => splitAssignment('--arg', text, 'hands=false'))),
  });
}

/**
 * The keys of the file or preset, with those of --set on top, and the robot's own dimensions if it has a file.
 * For a command that `choosesJump`, --robot leaves to `auto` what is not said of the jump. Each file is read once.
 */
export function loaderOf(source: string, options: LoadOptions, { choosesJump = false } = {}): Loader {
  const { settings, isPreset, folder } = readSource(source);
  // The default scenario is another robot's, so its jump counts as none given.
  const isDefault = isPreset && findName(source, ['default']) !== undefined;
  const base = choosesJump && options.robot !== undefined ? withAutoJump(isDefault ? {} : settings) : settings;
  const { set = [] } = options;
  const typedKeys = readSettings(Object.fromEntries(set.map((assignment) => splitAssignment('--set', assignment))));
  const files = new Map<string, RobotFile>();
  return (varied) => {
    const changes = mergeSettings(typedKeys, varied);
    const typed = varied['robot.urdf'] ?? options.robot ?? options.urdf ?? changes['robot.urdf'];
    const stored = base['robot.urdf'];
    const path = typed === undefined ? stored && resolve(folder, stored) : resolve(typed);
    if (!path) return { settings: refuseScale(mergeSettings(base, changes)) };
    const file = files.get(path) ?? loadRobotFile(path, options);
    files.set(path, file);
    return { ...fitRobot(file, { base, isPreset, changes: { ...changes, 'robot.urdf': path } }), file };
  };
}

/** For a command that cannot do without a robot. */
export function robotScenarioOf({ robot, settings }: Loaded): RobotScenario {
  if (!robot) throw new InputError('This needs a robot read from a file. Give one with --robot, or use the hopper.');
  return { robot, scenario: resolveScenario(settings) };
}

/** The only case of a command. It says what was given but is not used. */
export function load(...given: Parameters<typeof loaderOf>): Loaded {
  const loaded = loaderOf(...given)({});
  for (const note of loaded.notes ?? []) console.error(note);
  return loaded;
}
