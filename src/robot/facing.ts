// Which way is up for a robot, and which way it faces, from its geometry alone.
import { InputError } from '../math/errors.js';
import { clamp, least } from '../math/numbers.js';
import {
  add,
  between,
  cross,
  distance,
  dot,
  type Matrix,
  norm,
  pointOf,
  scale,
  subtract,
  transpose,
  unit,
  type Vec3,
  ZERO,
} from '../math/spatial.js';
import type { Frames } from './kinematics.js';
import { bender, kneeOf, type Limb, type Limbs, middleJoint, type Pair, sweepOf } from './limbs.js';
import { spanOf } from './outline.js';
import { ankleOf, footBalls } from './soles.js';
import type { Surface } from './surfaces.js';
import { subtree } from './tree.js';

const DEGREE = Math.PI / 180;
// Hinges this near to the line from hip to hip are taken to pitch, and the trunk is this near to the line from hips to shoulders.
const NEAR = { across: 10 * DEGREE, up: 25 * DEGREE };
// Directions that differ by less than this are one, written to few figures.
const SAME = 0.2 * DEGREE;

const sum = (vectors: Vec3[]): Vec3 => vectors.reduce(add, ZERO);
const mean = (values: number[]): number => values.reduce((total, value) => total + value, 0) / (values.length || 1);
const middleOf = (frames: Frames, [a, b]: Pair<Limb>): Vec3 =>
  between(frames.origin(a.driven[1]), frames.origin(b.driven[1]), 0.5);

/** The mirror plane's normal, towards the first leg. Axes fix it better than origins, which may lie anywhere along them. */
function acrossOf(frames: Frames, { legs }: Limbs): Vec3 {
  const [a, b] = legs.map(({ path }) => path.filter((link) => frames.body.jointIndices[link] >= 0));
  const rough = unit(subtract(frames.origin(a[1]), frames.origin(b[1])));
  const axes = [...a, ...b]
    .map((link) => frames.axis(link))
    .filter((axis) => Math.abs(dot(axis, rough)) > Math.cos(NEAR.across));
  return axes.length > 0 ? unit(sum(axes.map((axis) => scale(axis, Math.sign(dot(axis, rough)))))) : rough;
}

/** From hips to shoulders, made square with most of the robot's frames and axes. Legs may be bent, so they count for less. */
function upOf(frames: Frames, { legs, arms }: Limbs, across: Vec3): Vec3 {
  const { tree, jointIndices } = frames.body;
  const level = (vector: Vec3): Vec3 => subtract(vector, scale(across, dot(vector, across)));
  const spine = level(subtract(middleOf(frames, arms), middleOf(frames, legs)));
  const legLength = distance(frames.origin(legs[0].driven[0]), frames.origin(legs[0].end));
  if (!(norm(spine) > 0.15 * legLength)) {
    throw new InputError(
      `The limb that ends at ${tree.links[arms[0].end].name} starts no higher than the hips, so it is no arm. Skipping takes an ` +
        'upright humanoid with two arms; if it is one, name its hands and feet in robot.links.',
    );
  }
  const [rough, ahead] = [unit(spine), cross(across, unit(spine))];
  const [inLegs, inArms] = [legs, arms].map((pair) => new Set(pair.flatMap(({ path }) => subtree(tree, path[0]))));
  const votes = tree.links.flatMap((_, link) => {
    const moves = jointIndices[link] >= 0;
    const weight = inLegs.has(link) ? 0.5 : inArms.has(link) || !moves ? 1 : 3;
    const columns = transpose(frames.rotation(link));
    return [0, 1, 2]
      .map((axis) => pointOf(columns, axis))
      .concat(moves ? [frames.axis(link)] : [])
      .filter((axis) => Math.abs(dot(axis, across)) < SAME)
      .map((axis) => {
        const angle = Math.atan2(dot(axis, ahead), dot(axis, rough));
        return { lean: angle - 90 * DEGREE * Math.round(angle / (90 * DEGREE)), weight };
      })
      .filter(({ lean }) => Math.abs(lean) < NEAR.up);
  });
  const support = (lean: number): number =>
    votes.reduce((total, vote) => total + (Math.abs(vote.lean - lean) < SAME ? vote.weight : 0), 0);
  const lean = votes.length > 0 ? least(votes, (vote) => -support(vote.lean)).lean : 0;
  return add(scale(rough, Math.cos(lean)), scale(ahead, Math.sin(lean)));
}

// What each sign of the front counts for. Feet outrank knees, which bend backward on some; the file's x only breaks a tie.
const SIGNS = { feet: 2, knees: 1, elbows: 0.4, face: 0.2, file: 0.02 };
// A foot whose middle is this share of the leg ahead of its ankle, or a sensor that far ahead of the neck, leaves no doubt.
const CLEAR_LEAD = 0.04;
const SURE = 0.5;

/** Positive if the robot faces along `ahead`, and the larger the surer. */
function frontness(
  frames: Frames,
  { legs, arms }: Limbs,
  surfaces: readonly Surface[],
  ahead: Vec3,
  across: Vec3,
): number {
  const { body } = frames;
  const { tree } = body;
  const up = cross(ahead, across);
  const knees = legs.map((leg) => kneeOf(body, leg));
  const lead = (length: number): number => clamp(length / (CLEAR_LEAD * knees[0].length), -1, 1);
  const centreOf = (link: number): Vec3 => frames.point({ link, offset: tree.links[link].centre });
  const feet = legs.map((leg) => {
    const ankle = ankleOf(frames, leg, across);
    const balls = footBalls(frames, leg, surfaces);
    const middle =
      balls.length > 0 ? mean(spanOf(balls, ahead)) : dot(centreOf(leg.driven[leg.driven.length - 1]), ahead);
    return lead(middle - dot(frames.origin(ankle), ahead));
  });
  /** How far a limb folds towards the front, over the range of its middle joint: 1 for a right angle. */
  const foldOf = ({ driven }: Limb, link: number, tip: { link: number; offset: Vec3 }): number => {
    const bend = bender(body, tip.link);
    return mean(
      sweepOf(body, link, 9).map((angle) => {
        const bent = bend(link, angle);
        const upper = unit(subtract(bent.origin(link), bent.origin(driven[0])));
        return dot(cross(unit(subtract(bent.point(tip), bent.origin(link))), upper), across) || 0;
      }),
    );
  };
  const kneeFolds = legs.map((leg, side) => -foldOf(leg, knees[side].link, { link: leg.end, offset: ZERO }));
  const elbowFolds = arms.map((arm) => {
    const tip = { link: arm.end, offset: tree.links[arm.end].centre };
    const elbow = middleJoint(body, arm, tip, 1);
    return elbow ? foldOf(arm, elbow.link, tip) : 0;
  });
  const neck = middleOf(frames, arms);
  const inArms = new Set(arms.flatMap(({ path }) => subtree(tree, path[0])));
  const face = tree.links
    .flatMap((_, link) => (link === 0 || inArms.has(link) ? [] : [subtract(centreOf(link), neck)]))
    .flatMap((place) => (dot(place, up) > 0 ? [lead(dot(place, ahead))] : []));
  const [knee, elbow] = [kneeFolds, elbowFolds].map((folds) => clamp(3 * mean(folds), -1, 1));
  return (
    SIGNS.feet * mean(feet) +
    SIGNS.knees * knee +
    SIGNS.elbows * elbow +
    SIGNS.face * mean(face) +
    SIGNS.file * ahead[0]
  );
}

export interface Facing extends Limbs {
  /** Turns the robot as `frames` has it to face +x, with z up. */
  rotation: Matrix;
  isSure: boolean;
}

/** Also puts the left limbs first, unless they are `isSided` already. */
export function findFacing(frames: Frames, limbs: Limbs & { isSided: boolean }, surfaces: readonly Surface[]): Facing {
  const across = acrossOf(frames, limbs);
  const up = upOf(frames, limbs, across);
  const ahead = cross(across, up);
  const front = limbs.isSided ? Infinity : frontness(frames, limbs, surfaces, ahead, across);
  const sign = front < 0 ? -1 : 1;
  const found = [...scale(ahead, sign), ...scale(across, sign), ...up];
  const isSquare = found.every((entry) => Math.abs(entry - Math.round(entry)) < SAME);
  const sided = ([a, b]: Pair<Limb>): Pair<Limb> => (sign > 0 ? [a, b] : [b, a]);
  return {
    ...{ legs: sided(limbs.legs), arms: sided(limbs.arms) },
    ...{ rotation: isSquare ? found.map((entry) => Math.round(entry) + 0) : found, isSure: Math.abs(front) >= SURE },
  };
}
