import { InputError } from '../math/errors.js';
import { least, linspace, TURN } from '../math/numbers.js';
import { distance, dot, subtract, unit, type Vec3 } from '../math/spatial.js';
import type { LinkOverrides } from '../model/scenario.js';
import { type Branch, branchesOf, findTwins, mainLine, type Twins } from './branches.js';
import { type Anchor, Frames, forwardKinematics } from './kinematics.js';
import { leaderOf, rangeOf, setJoint } from './mimics.js';
import { followLeaders, type Multibody, ROOT_POSE, zeroConfiguration } from './multibody.js';
import { pathTo, type Tree } from './tree.js';

export interface Limb {
  /** Every link from where the pair parts down to the end. */
  path: number[];
  /** Those of them whose joints can be driven: none that is locked, and one of any that move together. */
  driven: number[];
  end: number;
}

/** Left, then right. */
export type Pair<Item> = readonly [Item, Item];
export const pairOf = <Item>(make: (side: 0 | 1) => Item): Pair<Item> => [make(0), make(1)];

export interface Limbs {
  legs: Pair<Limb>;
  arms: Pair<Limb>;
}

const FEWEST_JOINTS = 3;
// A collarbone, a shoulder, an elbow and a wrist have no more than this. What follows is a finger.
const MOST_ARM_JOINTS = 8;

function drivenOf(tree: Tree, path: readonly number[]): number[] {
  const free = path.filter((link) => {
    const { joint } = tree.links[link];
    if (joint.kind === 'fixed') return false;
    const { lower, upper } = rangeOf(tree, joint.index);
    return upper > lower;
  });
  const leaders = free.map((link) => leaderOf(tree, tree.links[link].joint.index));
  return free.filter((link, i) => {
    const own = free.find((other) => tree.links[other].joint.index === leaders[i]);
    return link === (own ?? free[leaders.indexOf(leaders[i])]);
  });
}

// A finger or a toe is shorter than this share of its limb. A finger has a neighbour with at least this share of its mass.
const DIGIT = { length: 0.3, mass: 0.2 };

/** An arm ends where it forks into fingers, or before a gripper's sliding jaw. */
function wristOf({ body }: Frames, top: Branch): number {
  const line = mainLine(top);
  const isPalm = ({ forks: [first, second] }: Branch): boolean =>
    !first ||
    (first.length < DIGIT.length * top.length &&
      (body.slides[first.link] === 1 || (second !== undefined && second.mass >= DIGIT.mass * first.mass)));
  return (
    line.slice(FEWEST_JOINTS - 1, MOST_ARM_JOINTS).find(isPalm) ?? line[Math.min(line.length, MOST_ARM_JOINTS) - 1]
  ).link;
}

/** A hinge whose axis is within 45° of the line from side to side. */
export const pitches = (frames: Frames, link: number, across: Vec3 = [0, 1, 0]): boolean =>
  !frames.body.slides[link] && Math.abs(dot(frames.axis(link), across)) > Math.SQRT1_2;

/** A leg ends before its toes: a short part that pitches, after a hip, a knee and an ankle that do. */
function footOf(frames: Frames, top: Branch, across: Vec3): number {
  const line = mainLine(top);
  const pitching = line.filter(({ link }) => pitches(frames, link, across));
  const toe = pitching.find((_, i) => i >= 3 && pitching[i - 1].length < DIGIT.length * top.length);
  return line[(toe ? line.indexOf(toe) : line.length) - 1].link;
}

const limbsTo = (tree: Tree, ends: Pair<number>): Pair<Limb> => {
  const paths = ends.map((end) => pathTo(tree, end));
  return pairOf((side) => {
    const path = paths[side].filter((link) => !paths[1 - side].includes(link));
    return { path, driven: drivenOf(tree, path), end: ends[side] };
  });
};

function checkJoints({ links }: Tree, { legs, arms }: Limbs): void {
  const needs = [
    ['legs', legs, 'a jump takes a hip, a knee and an ankle'],
    ['arms', arms, `it takes ${FEWEST_JOINTS} to lead a hand round`],
  ] as const;
  const faults = needs.flatMap(([kind, pair, need]) => {
    const [left, right] = pair.map(({ driven }) => driven.length);
    const ends = pair.map(({ end }) => links[end].name).join(' and ');
    return Math.min(left, right) >= FEWEST_JOINTS
      ? []
      : [`the ${kind} that end at ${ends} have ${left} and ${right} joints that can move, but ${need}`];
  });
  if (faults.length === 0) return;
  throw new InputError(
    `This robot cannot skip: ${faults.join('; ')}. Use a file that has all of its joints, with none of these fixed or ` +
      'locked, or name the right links under robot.links.',
  );
}

/**
 * Finds legs and arms from the tree, its masses and its lengths. Names play no part, and nor does the way that the robot
 * is turned: the first leg and the first arm are on one side, which is the left only if `robot.links` names a limb.
 */
export function findLimbs(frames: Frames, overrides: LinkOverrides): Limbs & { isSided: boolean } {
  const { tree } = frames.body;
  const [feet, hands] = (['Foot', 'Hand'] as const).map((end) =>
    (['left', 'right'] as const).map((side) => {
      const name = overrides[`${side}${end}`];
      const link = tree.links.findIndex((other) => other.name === name);
      if (link >= 0 || name === undefined) return link >= 0 ? link : undefined;
      throw new InputError(
        `robot.links.${side}${end} is "${name}", but the links are: ${tree.links.map((other) => other.name).join(', ')}.`,
      );
    }),
  );
  const named = [...feet, ...hands];
  const isSided = named.some((link) => link !== undefined);
  if (named.includes(undefined)) {
    const { legs, arms } = findTwins(frames, branchesOf(frames));
    const spanOf = (twins: Twins): Vec3 => {
      const [a, b] = twins.map((top) => frames.origin((top.forks[0] ?? top).link));
      return subtract(a, b);
    };
    const across = unit(spanOf(legs));
    const tops = [...legs, ...(dot(spanOf(arms), across) > 0 ? arms : arms.toReversed())];
    const isSwapped = named.some((link, i) => link !== undefined && pathTo(tree, link).includes(tops[i ^ 1].link));
    named.forEach((_, i) => {
      const top = tops[isSwapped ? i ^ 1 : i];
      named[i] ??= i < 2 ? footOf(frames, top, across) : wristOf(frames, top);
    });
  }
  const [legs, arms] = [0, 2].map((first) =>
    limbsTo(
      tree,
      pairOf((side) => named[first + side] as number),
    ),
  );
  checkJoints(tree, { legs, arms });
  return { legs, arms, isSided };
}

/** An elbow or a knee, the longest that it makes its limb, and at what angle. */
export interface MiddleJoint {
  link: number;
  length: number;
  angle: number;
}

/** The angles of a joint's range, or of one turn of it. */
export function sweepOf({ tree }: Multibody, link: number, count: number): number[] {
  const { lower, upper } = rangeOf(tree, tree.links[link].joint.index);
  const from = upper - lower > TURN ? Math.min(Math.max(lower, -Math.PI), upper - TURN) : lower;
  return linspace(from, Math.min(upper, from + TURN), count);
}

/** Makes the function that turns one joint from the upright pose, and places the links down to `end`. */
export function bender(body: Multibody, end: number): (link: number, angle: number) => Frames {
  const frames = new Frames(body);
  const links = Int32Array.from(pathTo(body.tree, end).slice(1));
  return (link, angle) => {
    const q = zeroConfiguration(body);
    setJoint(body.tree, body.tree.links[link].joint.index, angle, q, ROOT_POSE);
    followLeaders(body, q);
    forwardKinematics(frames, q, links);
    return frames;
  };
}

// An elbow or a knee changes its limb's length by at least this share.
const LEAST_FOLD = 0.03;

/** The joint that most changes a limb's length, which is measured from the joint `driven[from]`. None, if it is rigid. */
export function middleJoint(body: Multibody, { driven }: Limb, tip: Anchor, from: number): MiddleJoint | undefined {
  const bend = bender(body, tip.link);
  const options = driven.slice(from + 1).map((link) => {
    const bends = sweepOf(body, link, 61).map((angle) => {
      const frames = bend(link, angle);
      return { link, angle, length: distance(frames.origin(driven[from]), frames.point(tip)) };
    });
    return { longest: least(bends, ({ length }) => -length), shortest: least(bends, ({ length }) => length) };
  });
  const { longest, shortest } = least(options, (option) => option.shortest.length - option.longest.length);
  return shortest.length < (1 - LEAST_FOLD) * longest.length ? longest : undefined;
}

export function kneeOf(body: Multibody, leg: Limb): MiddleJoint {
  const ankle: Anchor = { link: leg.driven[leg.driven.length - 1], offset: [0, 0, 0] };
  const knee = middleJoint(body, leg, ankle, 1) ?? middleJoint(body, leg, ankle, 0);
  if (knee) return knee;
  throw new InputError(
    `This robot cannot skip: no joint folds the leg that ends at ${body.tree.links[leg.end].name}, so it cannot jump. ` +
      'Give its knee and its ankle a range, in the file or in robot.limits.',
  );
}

/** Where the thigh starts: the hip's second joint, or the one that pitches if that comes later. */
export function hipOf(upright: Frames, { driven }: Limb, knee: number): number {
  const above = driven.filter((link) => link < knee);
  return Math.max(above[1] ?? above[0], above.find((link) => pitches(upright, link)) ?? 0);
}
