import { linspace } from '../../math/numbers.js';
import { distance, multiply, rotationOf } from '../../math/spatial.js';
import type { Anatomy, Hints } from '../anatomy.js';
import { type Frames, framesAt } from '../kinematics.js';
import type { LinkShape } from '../link-shapes.js';
import { INERTIA_SIZE, type Multibody } from '../multibody.js';
import { fileKind, subtree, type Tree } from '../tree.js';
import { type Candidate, candidatesOf } from './colliders.js';
import { carrierOf, SelfGaps, type WatchedPair } from './gaps.js';
import { type CollisionModel, type ContactRules, NO_RULES } from './model.js';

// A body with no shape and less than this share of the robot's mass only lets one joint have several axes.
const MASSLESS = 1e-3;
// In metres: shapes that are drawn to touch at rest are apart by no more than this.
const TOUCHING = 1e-4;
// In radians: up to about how far a jump flexes a hip. A box's corner may dip in on the way, and come out again.
const FLEXIONS = linspace(0.1, 1, 10);

/** Makes the test of whether two links are one rigid body, or have only a joint between them. */
function jointedTest(body: Multibody, candidates: readonly Candidate[]): (a: number, b: number) => boolean {
  const shaped = new Set(candidates.map(({ link }) => carrierOf(body, link)));
  const isMassless = (link: number): boolean =>
    link > 0 && !shaped.has(link) && body.inertias[INERTIA_SIZE * link] < MASSLESS * body.mass;
  const hangsFrom = (child: number, parent: number): boolean =>
    child > 0 &&
    (body.carriers[child] === parent || (isMassless(body.carriers[child]) && hangsFrom(body.carriers[child], parent)));
  return (a, b) => {
    const [first, second] = [carrierOf(body, a), carrierOf(body, b)];
    return first === second || hangsFrom(first, second) || hangsFrom(second, first);
  };
}

/** The pairs that the file lets meet, by MuJoCo's rules. */
function allowedPairs(body: Multibody, candidates: readonly Candidate[], rules: ContactRules): [number, number][] {
  const { links } = body.tree;
  const [excluded, paired] = [rules.excluded, rules.paired].map(
    (pairs) => new Set(pairs.flatMap(([a, b]) => [`${a}\n${b}`, `${b}\n${a}`])),
  );
  const areJointed = jointedTest(body, candidates);
  const mayMeet = (a: Candidate, b: Candidate): boolean => {
    const [first, second] = [a.filter, b.filter];
    if (carrierOf(body, a.link) === carrierOf(body, b.link)) return false;
    if (first?.name && second?.name && paired.has(`${first.name}\n${second.name}`)) return true;
    const isMasked = first && second && !(first.type & second.affinity) && !(second.type & first.affinity);
    if (isMasked) return false;
    // A fitted shape is too rough to say how its segment sits against the next.
    const [ones, others] = [a, b].map(({ link, segment }) =>
      a.source === 'fitted' || b.source === 'fitted' ? segment : [link],
    );
    const isSpared = (one: number, other: number): boolean =>
      areJointed(one, other) || excluded.has(`${links[one].name}\n${links[other].name}`);
    return !ones.some((one) => others.some((other) => isSpared(one, other)));
  };
  return candidates.flatMap((a, i) =>
    candidates.flatMap((b, j): [number, number][] => (j > i && mayMeet(a, b) ? [[i, j]] : [])),
  );
}

/** Whether one link is below an elbow and the other is not of that arm. Such a pair overlaps only by chance of the pose. */
function swingsFreeTest(tree: Tree, { arms }: Anatomy): (a: number, b: number) => boolean {
  const sides = arms.map(({ path, elbow }) => ({ arm: subtree(tree, path[0]), forearm: subtree(tree, elbow) }));
  const swings = (a: number, b: number): boolean =>
    sides.some(({ arm, forearm }) => forearm.includes(a) && !arm.includes(b));
  return (a, b) => swings(a, b) || swings(b, a);
}

/**
 * Whether a joint whose axes meet in one point is all that lies between a pair, and they are as good as jointed together:
 * one of them is a gimbal inside that joint, or a crouch makes them overlap, as a box for a thigh does with the trunk.
 */
function isCornerOfJoint(upright: Frames, { legs, arms }: Anatomy, gaps: SelfGaps, pair: WatchedPair): boolean {
  const { carriers } = upright.body;
  const [above, below] = [pair.first.link, pair.second.link].sort((a, b) => a - b);
  const limb = [...legs, ...arms].find(({ path }) => path.includes(below));
  const isAtCentre = (link: number): boolean => distance(upright.origin(link), upright.origin(below)) <= TOUCHING;
  if (!limb) return false;
  for (let link = carriers[below]; link !== above; link = carriers[link])
    if (link === 0 || !isAtCentre(link)) return false;
  if (limb.driven.includes(above) && isAtCentre(above)) return true;
  if (limb.driven.some((link) => carriers[link] === below && isAtCentre(link))) return true;
  if (!legs.some((leg) => leg === limb)) return false;
  const flexed = framesAt(upright.body);
  return FLEXIONS.some((angle) => {
    flexed.rotations.set(multiply(rotationOf([0, -angle, 0]), upright.rotation(below)), 9 * below);
    gaps.place(flexed);
    return !gaps.areClear([pair]);
  });
}

function describeSources(tree: Tree, candidates: readonly Candidate[], pairs: number): string {
  const named = (source: Candidate['source']): string =>
    [...new Set(candidates.filter((each) => each.source === source).map(({ name }) => name))].join(', ');
  const sources = [
    named('collision') && `the ${fileKind(tree)}'s collision shapes`,
    named('visual') && `the visual shapes of ${named('visual')}`,
    named('fitted') && `the fitted shapes of ${named('fitted')}`,
    named('handle') && 'the handles',
  ];
  return `Against itself, the robot is checked in ${pairs} pairs of shapes, from ${sources.filter(Boolean).join('; ')}.`;
}

/** The robot's solids and the pairs of them that must stay apart, with a sentence that says where they are from. */
export function collisionModelOf(
  upright: Frames,
  anatomy: Anatomy,
  shapes: readonly LinkShape[],
  { surfaces = [], contacts = NO_RULES }: Hints,
): { collision: CollisionModel; assumption: string } {
  const { body } = upright;
  const candidates = candidatesOf(upright, anatomy, shapes, surfaces, contacts);
  const colliders = candidates.map(({ name, link, form }) => ({ name, link, form }));
  const gaps = new SelfGaps(body, { colliders, pairs: allowedPairs(body, candidates, contacts) });
  const swingsFree = swingsFreeTest(body.tree, anatomy);
  gaps.place(upright);
  const pairs = gaps.pairs
    .filter((pair) => swingsFree(pair.first.link, pair.second.link) || gaps.areClear([pair], TOUCHING))
    .filter((pair) => !isCornerOfJoint(upright, anatomy, gaps, pair))
    .map(({ indices }) => indices);
  return { collision: { colliders, pairs }, assumption: describeSources(body.tree, candidates, pairs.length) };
}
