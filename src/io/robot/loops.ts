import { InputError } from '../../math/errors.js';
import type { Limbs } from '../../robot/limbs.js';
import { pathTo, type Tree } from '../../robot/tree.js';
import { type Loop, someOf } from './description.js';

/** A loop may stay open only where no joint in it moves a limb, as in a gripper. Gives the note that says so. */
export function openLoopNotes(tree: Tree, loops: readonly Loop[], { legs, arms }: Limbs): string[] {
  const moving = new Set([...legs, ...arms].flatMap(({ end }) => pathTo(tree, end)));
  for (const { name, links } of loops) {
    const paths = tree.links.flatMap((link, i) => (links.includes(link.name) ? [pathTo(tree, i)] : []));
    const round = paths.flat().filter((link) => !paths.every((path) => path.includes(link)));
    const inLimb = round.find((link) => moving.has(link) && tree.links[link].joint.kind !== 'fixed');
    if (paths.length > 1 && inLimb === undefined) continue;
    const through = inLimb === undefined ? '' : ` through ${tree.links[inLimb].joint.name}`;
    throw new InputError(
      `The robot has a closed loop${through}, by ${name}, and only a tree can be planned for. Use the maker's serial model.`,
    );
  }
  const names = loops.map(({ name }) => name);
  return names.length > 0
    ? [`These close loops that move no limb, so their joints are held still: ${someOf(names)}.`]
    : [];
}
