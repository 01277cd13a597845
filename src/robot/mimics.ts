// Joints that move together: a follower's value is its multiplier times its leader's, plus its offset.
import type { Joint, Tree } from './tree.js';

export type Range = Pick<Joint, 'lower' | 'upper'>;
type Mimic = NonNullable<Joint['mimic']>;

/** How a joint follows its leader, which is itself if it follows none. */
const gearingOf = ({ joints }: Tree, index: number): Mimic =>
  joints[index].mimic ?? { index, multiplier: 1, offset: 0 };

export const leaderOf = (tree: Tree, joint: number): number => gearingOf(tree, joint).index;

/** How one joint follows another that has the same leader. */
export function gearingBetween(tree: Tree, follower: number, index: number): Mimic {
  const [own, other] = [gearingOf(tree, follower), gearingOf(tree, index)];
  const multiplier = own.multiplier / other.multiplier;
  return { index, multiplier, offset: own.offset - multiplier * other.offset };
}

/** What a joint can reach, within the ranges of all that move with it. A follower with no range of its own sets no bound. */
export function rangeOf(tree: Tree, joint: number): Range {
  const { index: leader, multiplier, offset } = gearingOf(tree, joint);
  if (multiplier === 0) return { lower: offset, upper: offset };
  const range = { lower: -Infinity, upper: Infinity };
  for (const { index, lower, upper, mimic } of tree.joints) {
    if (mimic ? mimic.index !== leader || mimic.multiplier === 0 || lower === upper : index !== leader) continue;
    const gearing = gearingBetween(tree, joint, index);
    const ends = [lower, upper].map((end) => gearing.multiplier * end + gearing.offset);
    range.lower = Math.max(range.lower, Math.min(...ends));
    range.upper = Math.min(range.upper, Math.max(...ends));
  }
  return range;
}

/** Sets a joint among values that start at `at`, and its leader to suit. */
export function setJoint({ joints }: Tree, joint: number, value: number, values: Float64Array, at: number): void {
  const { mimic } = joints[joint];
  values[at + joint] = value;
  if (mimic) values[at + mimic.index] = (value - mimic.offset) / mimic.multiplier;
}

/** Moves each follower's effort to its leader, whose motor does the work of both. */
export function loadLeaders({ joints }: Tree, efforts: Float64Array, at: number): void {
  for (let joint = 0; joint < joints.length; joint++) {
    const { mimic } = joints[joint];
    if (!mimic) continue;
    efforts[at + mimic.index] += mimic.multiplier * efforts[at + joint];
    efforts[at + joint] = 0;
  }
}
