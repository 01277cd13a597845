import { InputError } from '../../math/errors.js';
import { type ContactRules, NO_RULES } from '../../robot/collision/model.js';
import type { Site } from '../../robot/imu.js';
import type { Surface } from '../../robot/surfaces.js';
import type { Tree } from '../../robot/tree.js';
import { assemble } from './assemble.js';
import type { Loop } from './description.js';
import { Finder, type RobotFiles } from './files.js';
import { describeMjcf } from './mjcf/describe.js';
import { MeshLibrary, unreadOf } from './surfaces.js';
import { describeUrdf } from './urdf.js';
import { expandXacro, isXacro } from './xacro/expand.js';
import { parseXml } from './xml.js';

export interface RobotFile {
  tree: Tree;
  surfaces: Surface[];
  loops: Loop[];
  contacts: ContactRules;
  sites?: Site[];
  /** What was assumed or left out. */
  notes: string[];
}

/** Reads a robot's file, in the format that its content shows, with what it includes and its meshes. */
export function readRobot(text: string, files: RobotFiles = {}): RobotFile {
  const finder = new Finder(files);
  const meshes = new MeshLibrary(finder);
  const name = files.path ?? "The robot's file";
  const root = parseXml(text, name);
  if (root.tag !== 'robot' && root.tag !== 'mujoco')
    throw new InputError(
      `${name} starts with <${root.tag}>, so it is not a URDF or Xacro file (<robot>), nor MJCF (<mujoco>).`,
    );
  const [argument] = Object.keys(files.args ?? {});
  if (argument !== undefined && !isXacro(root))
    throw new InputError(`${name} is given the argument ${argument}, but is not a Xacro file, and so takes none.`);
  const plain = isXacro(root) ? expandXacro(root, finder, files.args) : root;
  const description = root.tag === 'mujoco' ? describeMjcf(plain, finder, meshes) : describeUrdf(plain);
  const { tree, geometries, notes } = assemble(description);
  const surfaces = meshes.surfaces(tree, geometries);
  const contacts = { ...NO_RULES, ...description.contacts, unread: unreadOf(geometries, surfaces) };
  return {
    tree,
    surfaces,
    loops: description.loops,
    contacts,
    sites: description.sites,
    notes: [...notes, ...finder.notes(), ...meshes.notes()],
  };
}
