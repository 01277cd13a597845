import { TURN } from '../../math/numbers.js';
import { type Pair, pairOf } from '../../math/pair.js';
import { add, cross, distance, dot, mirrored, subtract, type Vec3 } from '../../math/spatial.js';
import type { Arm, Leg } from '../anatomy.js';
import { type Frames, framesAt } from '../kinematics.js';
import { dynamicsOf, type RobotModel } from '../model.js';
import type { Multibody } from '../multibody.js';
import { ArmClearance } from './arm-clearance.js';
import { type Chain, chainOf, rangesOf } from './chain.js';
import { LimbPose, type LimbTask, type Range } from './limb-pose.js';
import { type ArmLayout, bentLeg, easyArm, levelTarget } from './postures.js';

export interface ArmTask extends ArmLayout {
  /** Its angles with the hand out to the side. */
  easy: Float64Array;
  /** An arm that mirrors the other has that one's angles times these. Its `clearance` takes that one's angles. */
  signs: number[];
  clearance: ArmClearance;
}

export interface LegTask extends LimbTask {
  /** Its angles when standing, from which every solution starts. */
  standing: Float64Array;
}

/** What inverse kinematics knows of a robot. It is constant, and the slow part to make. */
export interface LimbTasks {
  body: Multibody;
  legs: Pair<LegTask>;
  arms: Pair<ArmTask>;
  /** Whether the arms are mirror images, so that a search need look at only one. */
  armsMatch: boolean;
  /** How far the root stands below its height with straight legs. */
  kneeBend: number;
}

// The robot stands this share of its hip height below straight legs, so that they can go on extending after take-off.
const STANDING_BEND = 0.12;
// Or the first of these shares of that, from which its legs can fold this many times as far.
const [BEND_SHARES, CROUCH] = [[1, 0.75, 0.55, 0.4, 0.3, 0.2], 2.3];
// In radians: legs are solved this far past their stops, so that a motion which needs that shows by how much.
const OVERRUN = 0.35;
// Wrists are weak, so they keep still, unless the arm has fewer joints up to its elbow than a hand needs.
const LEAST_MOVING = 3;
// Two arms match if they differ by less than this, in metres and radians.
const ALIKE = 2e-3;
// They then move as mirror images, if each joint keeps this share of its range.
const SHARED_RANGE = 0.7;

function legTask(zero: Frames, leg: Leg, side: number, bend: number): LegTask {
  const chain = chainOf(zero, leg, leg.sole, side === 1);
  const task = { chain, ranges: rangesOf(chain), mobility: leg.driven.map(() => 1), keepsLevel: true };
  const standing = bentLeg(task, leg.knee + chain.shift, add(framesAt(chain.body).point(chain.tip), [0, 0, bend]));
  const ranges = task.ranges.map(({ lower, upper }, i): Range => {
    const wide = { lower: lower - OVERRUN, upper: upper + OVERRUN };
    // A knee never bends the other way.
    if (leg.driven[i] !== leg.knee) return wide;
    return standing[i] > leg.straightKnee ? { ...wide, lower: leg.straightKnee } : { ...wide, upper: leg.straightKnee };
  });
  return { ...task, ranges, standing };
}

/** The usual bend, or less if the legs' ranges would then leave no room to crouch. */
function kneeBendOf(zero: Frames, { legs: [leg], rootHeight }: RobotModel): number {
  const usual = STANDING_BEND * (rootHeight + zero.origin(leg.driven[0])[2]);
  const { chain, mobility, standing } = legTask(zero, leg, 0, usual / 2);
  const pose = new LimbPose({ chain, ranges: rangesOf(chain), mobility, keepsLevel: true });
  const sole = framesAt(chain.body).point(chain.tip);
  const leavesRoom = (share: number): boolean => {
    pose.goTo(standing);
    return pose.solve(levelTarget(add(sole, [0, 0, CROUCH * share * usual])), 60, 1e-7) < 1e-3;
  };
  return usual * (BEND_SHARES.find(leavesRoom) ?? 1);
}

function armLayout(zero: Frames, arm: Arm, side: number): ArmLayout {
  const chain = chainOf(zero, arm, arm.hand, side === 1);
  const mobility = arm.driven.map((link, i) => Number(link <= arm.elbow || i < LEAST_MOVING));
  const shoulder: Vec3 = side === 1 ? mirrored(zero.origin(arm.shoulder)) : zero.origin(arm.shoulder);
  const reach = arm.length + distance(arm.grip.offset, arm.hand.offset);
  return {
    task: { chain, ranges: rangesOf(chain), mobility, keepsLevel: false },
    shoulder,
    elbow: arm.elbow + chain.shift,
    reach,
  };
}

/** The signs that turn the first chain's angles into the second's, if the two have the same shape. */
function matchingSigns(first: Chain, second: Chain): number[] | undefined {
  const [a, b] = [first, second].map(({ body }) => framesAt(body));
  if (first.driven.length !== second.driven.length || distance(a.point(first.tip), b.point(second.tip)) > ALIKE) return;
  const signs = first.driven.map((link, i) => {
    const along = dot(a.axis(link), b.axis(second.driven[i]));
    // Where a joint sits along its own axis changes nothing.
    const offset = cross(a.axis(link), subtract(a.origin(link), b.origin(second.driven[i])));
    const gap = Math.max(1 - Math.abs(along), Math.hypot(...offset));
    return gap > ALIKE ? 0 : Math.sign(along);
  });
  return signs.includes(0) ? undefined : signs;
}

/** An arm that keeps to what its twin can do too, unless that costs a joint much of its range. */
function withSharedRanges(arm: ArmLayout, twin: ArmLayout, signs: number[]): ArmLayout | undefined {
  const ranges = arm.task.ranges.map(({ lower, upper }, i) => {
    const other = twin.task.ranges[i];
    const [from, to] = signs[i] > 0 ? [other.lower, other.upper] : [-other.upper, -other.lower];
    return { lower: Math.max(lower, from), upper: Math.min(upper, to) };
  });
  const width = ({ lower, upper }: Range): number => Math.min(TURN, upper - lower);
  const isAmple = ranges.every((range, i) => width(range) >= SHARED_RANGE * width(arm.task.ranges[i]));
  return isAmple ? { ...arm, task: { ...arm.task, ranges } } : undefined;
}

export function limbTasksOf(robot: RobotModel): LimbTasks {
  const zero = framesAt(dynamicsOf(robot));
  const kneeBend = kneeBendOf(zero, robot);
  const [left, right] = robot.arms.map((arm, side) => armLayout(zero, arm, side));
  const legs = pairOf((side) => legTask(zero, robot.legs[side], side, kneeBend));
  const eased = (arm: ArmLayout, ...twins: [Chain, number[]][]): ArmTask => {
    const signs = arm.task.ranges.map(() => 1);
    const standing = legs.map(({ chain, standing }) => [chain, standing] as const);
    const clearance = new ArmClearance(robot, zero.body, [[arm.task.chain, signs], ...twins], standing);
    return { ...arm, easy: easyArm(arm, clearance), signs, clearance };
  };
  const signs = matchingSigns(left.task.chain, right.task.chain);
  const [one, other] = signs ? [withSharedRanges(left, right, signs), withSharedRanges(right, left, signs)] : [];
  const common = { body: zero.body, legs, kneeBend };
  if (!signs || !one || !other) return { ...common, arms: [eased(left), eased(right)], armsMatch: false };
  const first = eased(one, [other.task.chain, signs]);
  const easy = first.easy.map((angle, i) => signs[i] * angle);
  return { ...common, arms: [first, { ...first, ...other, easy, signs }], armsMatch: true };
}
