import { InputError } from '../math/errors.js';
import { least, linspace, TURN } from '../math/numbers.js';
import { Random } from '../math/random.js';
import { add, dot, mirrored, scale, subtract, unit, type Vec3 } from '../math/spatial.js';
import type { Arm, Leg } from './anatomy.js';
import type { Kinematics } from './kinematics.js';
import type { LimbSolver, Range } from './limb-solver.js';
import { type Limb, type Pair, pairOf } from './limbs.js';

/** Where the arms are most at ease, from the shoulder, in reaches. */
export const EASY_HAND: Vec3 = [0, 0.68, -0.1];
// A skipping hand goes about this far forward, back and up from there, this far down, and this far in.
const STROKE = { along: 0.62, down: 0.3, inward: 0.15 };
const SPOKES = 12;
const TRIES = 40;

/** For each joint, whether the right side turns the same way as the left to mirror it. All joints must be at 0. */
export function mirrorSigns(pose: Kinematics, [left, right]: Pair<Limb>): number[] {
  return left.driven.map((link, i) => {
    const isSlide = pose.tree.links[link].joint.kind === 'slide';
    return (isSlide ? 1 : -1) * (dot(mirrored(pose.axis(link)), pose.axis(right.driven[i])) < 0 ? -1 : 1);
  });
}

/** What both sides' joints can do, since they move as mirror images. */
export function sharedRanges(pose: Kinematics, limbs: Pair<Limb>, signs: number[]): Pair<Range[]> {
  const joints = limbs.map(({ driven }) => driven.map((link) => pose.tree.links[link].joint));
  return pairOf((side) =>
    joints[side].map((own, i) => {
      const other = joints[1 - side][i];
      const [from, to] = signs[i] > 0 ? [other.lower, other.upper] : [-other.upper, -other.lower];
      const range = { lower: Math.max(own.lower, from), upper: Math.min(own.upper, to) };
      if (range.lower <= range.upper) return range;
      throw new InputError(
        `The ranges of ${own.name} and ${other.name} have no mirrored posture in common, but a skip is symmetric.`,
      );
    }),
  );
}

/** Of many postures that put a limb on a target, goes to the one of least cost and furthest from the limits. */
function choosePosture(solver: LimbSolver, target: Vec3, spreads: number[], cost: () => number): void {
  const random = new Random(1);
  const postures = Array.from({ length: TRIES }, () => {
    solver.goTo(spreads.map((spread) => random.uniform(-spread, spread)));
    const strain = 300 * solver.solve(target, 40, 1e-5) + 0.5 * solver.u.reduce((sum, u) => sum + u * u, 0);
    return { angles: solver.angles.slice(), cost: strain + cost() };
  });
  solver.goTo(least(postures, (posture) => posture.cost).angles);
}

/** Bends the left leg, knee forward, until its sole is at the target. */
export function bendLeg(pose: Kinematics, solver: LimbSolver, leg: Leg, target: Vec3): void {
  const spreads = leg.driven.map(() => 0.8);
  choosePosture(solver, target, spreads, () => -10 * pose.origin(leg.knee)[0]);
}

/** Takes the hand out along spokes: how far its joints jump from the end of one to the next, and how far it misses. */
function awkwardness(solver: LimbSolver, centre: Vec3, reach: number): number {
  const start = solver.angles.slice();
  let misses = 0;
  const ends = linspace(0, TURN, SPOKES + 1).map((angle) => {
    const [forward, up] = [Math.sin(angle), Math.cos(angle)];
    const spoke: Vec3 = [STROKE.along * forward, -STROKE.inward, (up > 0 ? STROKE.along : STROKE.down) * up];
    solver.goTo(start);
    for (const share of linspace(0.25, 1, 4)) misses += solver.solve(add(centre, scale(spoke, share * reach)), 5, 1e-3);
    return solver.angles.slice();
  });
  const jumps = ends.slice(1).flatMap((end, spoke) => [...end].map((angle, i) => Math.abs(angle - ends[spoke][i])));
  return 6 * Math.max(...jumps) + 50 * misses;
}

/** Holds the left hand out to the side, in the posture from which it turns a rope most easily, elbow down if it can. */
export function holdArmOut(pose: Kinematics, solver: LimbSolver, arm: Arm, reach: number): void {
  // Wrists are weak, so they keep still.
  const isWrist = arm.driven.map((link) => link > arm.elbow);
  solver.freedom.set(solver.freedom.map((freedom, i) => (isWrist[i] ? 0.003 * freedom : freedom)));
  const shoulder = pose.origin(arm.shoulder);
  const easy = add(shoulder, scale(EASY_HAND, reach));
  const spreads = isWrist.map((wrist) => (wrist ? 0 : 2));
  const elbowHeight = (): number => unit(subtract(pose.origin(arm.elbow), shoulder))[2];
  choosePosture(solver, easy, spreads, () => 2 * elbowHeight() + awkwardness(solver, easy, reach));
}
