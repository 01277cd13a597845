import { existsSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { withAutoJump } from '../io/jump-settings.js';
import { findName, suggestion } from '../io/names.js';
import { presetNames } from '../io/presets.js';
import { type RobotFile, readRobot } from '../io/robot/read.js';
import { MOST_ROBOT_BYTES } from '../io/robot/xml.js';
import { type FittedRobot, fitRobot, type GivenSettings } from '../io/robot.js';
import { presetSettings } from '../io/scenario.js';
import type { Settings } from '../io/scenario-keys.js';
import { mergeSettings, readSettings } from '../io/settings.js';
import { isMapping, MOST_YAML_BYTES, parseYaml } from '../io/yaml.js';
import { InputError } from '../math/errors.js';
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
  // A summary.json stands for the scenario in it.
  return {
    settings: readSettings(isMapping(document) && 'verdict' in document ? document.scenario : document),
    isPreset: false,
    folder: dirname(source),
  };
}

export interface Loaded extends Partial<FittedRobot> {
  settings: Settings;
  /** The keys as they were given, from which `fitRobot` makes the robot again with other changes. */
  given: GivenSettings;
  file?: RobotFile;
}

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
 * For a command that `choosesJump`, --robot leaves to `auto` what is not said of the jump.
 */
export function load(source: string, options: RobotOptions & { set?: string[] }, { choosesJump = false } = {}): Loaded {
  const { settings, isPreset, folder } = readSource(source);
  // The default scenario is another robot's, so its jump counts as none given.
  const isDefault = isPreset && findName(source, ['default']) !== undefined;
  const base = choosesJump && options.robot !== undefined ? withAutoJump(isDefault ? {} : settings) : settings;
  const { set = [] } = options;
  const changes = readSettings(Object.fromEntries(set.map((assignment) => splitAssignment('--set', assignment))));
  const typed = options.robot ?? options.urdf ?? changes['robot.urdf'];
  const stored = base['robot.urdf'];
  const path = typed === undefined ? stored && resolve(folder, stored) : resolve(typed);
  const given = { base, isPreset, changes: path ? { ...changes, 'robot.urdf': path } : changes };
  if (!path) return { settings: mergeSettings(base, changes), given };
  const file = loadRobotFile(path, options);
  const fitted = fitRobot(file, given);
  for (const note of fitted.notes) console.error(note);
  return { ...fitted, given, file };
}
