import { between, dot, subtract } from '../math/spatial.js';
import type { Arm } from './anatomy.js';
import { combine, type Solid } from './solid.js';
import type { Tree } from './tree.js';

// In kg·m². A rod has no inertia about its own axis, and MuJoCo refuses a link that has none.
const LEAST_INERTIA = 1e-9;

/** An even rod from the grip to where the rope is attached, in the frame of the hand's link. */
function handleOf({ grip, hand }: Arm, mass: number): Solid {
  const along = subtract(hand.offset, grip.offset);
  const inertia = along.flatMap((first, row) =>
    along.map((second, column) =>
      row === column
        ? (mass / 12) * (dot(along, along) - first * second) + LEAST_INERTIA
        : (-mass / 12) * first * second,
    ),
  );
  return { mass, centre: between(grip.offset, hand.offset, 0.5), inertia };
}

/** The tree with a handle of this mass in each hand, as part of the hand's link. */
export function withHandles(tree: Tree, arms: readonly Arm[], mass: number): Tree {
  if (mass === 0) return tree;
  const links = tree.links.map((link, index) => {
    const arm = arms.find(({ grip }) => grip.link === index);
    return arm ? { ...link, ...combine([link, handleOf(arm, mass)]) } : link;
  });
  return { ...tree, links };
}
