import { InputError } from '../math/errors.js';
import { least } from '../math/numbers.js';
import type { LinkOverrides } from '../model/scenario.js';
import type { Frames } from './kinematics.js';
import { type Link, pathTo, subtree } from './tree.js';

export interface Limb {
  /** Every link from where the pair parts down to the end. */
  path: number[];
  /** Those of them whose joints can be driven. */
  driven: number[];
  end: number;
}

/** Left, then right. */
export type Pair<Item> = readonly [Item, Item];
export const pairOf = <Item>(make: (side: 0 | 1) => Item): Pair<Item> => [make(0), make(1)];

const FEWEST_JOINTS = 3;
const isDriven = ({ joint }: Link): boolean => joint.kind !== 'fixed' && !joint.mimic;

/** The ends of the chains that leave the middle of the body for one side: +1 is the left. */
function sideChains(zero: Frames, side: number): { end: number; joints: number }[] {
  const { tree } = zero.body;
  const jointsBelow = (top: number): number[] => subtree(tree, top).filter((link) => isDriven(tree.links[link]));
  const margin = 0.1 * Math.max(...jointsBelow(0).map((link) => Math.abs(zero.origin(link)[1])));
  const goesTo = (top: number, sign: number): boolean =>
    jointsBelow(top).some((link) => sign * zero.origin(link)[1] > margin);
  const isSided = tree.links.map((_, link) => goesTo(link, side) && !goesTo(link, -side));
  return tree.links.flatMap(({ parent }, top) => {
    if (!isSided[top] || parent < 0 || isSided[parent]) return [];
    // It ends where it forks, as a palm does into fingers.
    let [end, joints] = [top, 0];
    for (let next = [top]; next.length === 1; ) {
      const [link] = next;
      if (isDriven(tree.links[link])) [end, joints] = [link, joints + 1];
      next = subtree(tree, link).filter(
        (child) =>
          tree.links[child].parent === link &&
          subtree(tree, child).some((below) => tree.links[below].joint.kind !== 'fixed'),
      );
    }
    return joints >= FEWEST_JOINTS ? [{ end, joints }] : [];
  });
}

function limbPair(zero: Frames, ends: Pair<number>, kind: string): Pair<Limb> {
  const { tree } = zero.body;
  const paths = ends.map((end) => pathTo(tree, end));
  const limbs = pairOf((side): Limb => {
    const path = paths[side].filter((link) => !paths[1 - side].includes(link));
    return { path, driven: path.filter((link) => isDriven(tree.links[link])), end: ends[side] };
  });
  const [left, right] = limbs.map(({ driven }) => driven.length);
  if (Math.min(left, right) >= FEWEST_JOINTS) return limbs;
  throw new InputError(
    `The ${kind} that end at ${ends.map((end) => tree.links[end].name).join(' and ')} have ${left} and ${right} joints, but need ` +
      `at least ${FEWEST_JOINTS}. Name the right links under robot.links.`,
  );
}

/** Finds legs and arms from the tree and its geometry with all joints at 0, x forward and z up. Names play no part. */
export function findLimbs(zero: Frames, overrides: LinkOverrides): { legs: Pair<Limb>; arms: Pair<Limb> } {
  const { links } = zero.body.tree;
  const named = (key: 'leftFoot' | 'rightFoot' | 'leftHand' | 'rightHand'): number | undefined => {
    const link = links.findIndex(({ name }) => name === overrides[key]);
    if (link >= 0 || overrides[key] === undefined) return link >= 0 ? link : undefined;
    throw new InputError(
      `robot.links.${key} is "${overrides[key]}", but the links are: ${links.map(({ name }) => name).join(', ')}.`,
    );
  };
  const ends = pairOf((side) => {
    const name = side === 0 ? 'left' : 'right';
    const chains = sideChains(zero, side === 0 ? 1 : -1).sort((a, b) => zero.origin(a.end)[2] - zero.origin(b.end)[2]);
    const foot = named(`${name}Foot`) ?? chains[0]?.end;
    const hand =
      named(`${name}Hand`) ?? (chains.length > 1 ? least(chains.slice(1), ({ joints }) => -joints).end : undefined);
    if (foot !== undefined && hand !== undefined) return { foot, hand };
    throw new InputError(
      `Skipping takes two arms and two legs, but ${chains.length} limbs of ${FEWEST_JOINTS} or more joints were found on the ${name} side, ` +
        'with x forward and z up. If it has them, name them in robot.links: leftHand, rightHand, leftFoot and rightFoot.',
    );
  });
  const legs = limbPair(
    zero,
    pairOf((side) => ends[side].foot),
    'legs',
  );
  const arms = limbPair(
    zero,
    pairOf((side) => ends[side].hand),
    'arms',
  );
  const [shoulder, hip] = [arms[0], legs[0]].map(({ driven }) => zero.origin(driven[0])[2]);
  const legLength = hip - zero.origin(legs[0].end)[2];
  if (legLength > 0 && shoulder - hip > 0.15 * legLength) return { legs, arms };
  throw new InputError(
    `The limb that ends at ${links[arms[0].end].name} starts no higher than the hips, so it is no arm. Skipping takes an upright ` +
      'humanoid with two arms, and z up; if it is one, name its hands and feet in robot.links.',
  );
}
