import { existsSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { findName, suggestion } from '../io/names.js';
import { presetNames } from '../io/presets.js';
import { fitRobot } from '../io/robot.js';
import { presetSettings } from '../io/scenario.js';
import type { Settings } from '../io/scenario-keys.js';
import { mergeSettings, readSettings } from '../io/settings.js';
import { MOST_URDF_BYTES } from '../io/urdf.js';
import { isMapping, MOST_YAML_BYTES, parseYaml } from '../io/yaml.js';
import { InputError } from '../math/errors.js';
import type { RobotModel } from '../robot/model.js';
import { readText } from './files.js';

export function splitAssignment(flag: string, assignment: string): [key: string, value: string] {
  const at = assignment.indexOf('=');
  if (at < 1) throw new InputError(`${flag} is "${assignment}", but must be key=value, such as jump.height=0.1.`);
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

/** The keys of the file or preset, with those of --set on top, and the robot's own dimensions if there is a URDF. */
export function load(
  source: string,
  { set = [], urdf }: { set?: string[]; urdf?: string },
): { settings: Settings; robot?: RobotModel; notes?: string[] } {
  const base = readSource(source);
  const changes = readSettings(Object.fromEntries(set.map((assignment) => splitAssignment('--set', assignment))));
  const typed = urdf ?? changes['robot.urdf'];
  const stored = base.settings['robot.urdf'];
  const path = typed === undefined ? stored && resolve(base.folder, stored) : resolve(typed);
  if (!path) return { settings: mergeSettings(base.settings, changes) };
  const fitted = fitRobot(readText(path, MOST_URDF_BYTES), {
    base: base.settings,
    isPreset: base.isPreset,
    changes: { ...changes, 'robot.urdf': path },
  });
  for (const note of fitted.notes) console.error(note);
  return fitted;
}
