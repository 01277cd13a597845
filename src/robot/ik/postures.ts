import { least } from '../../math/numbers.js';
import { Random } from '../../math/random.js';
import { add, IDENTITY, scale, subtract, unit, type Vec3 } from '../../math/spatial.js';
import type { ArmClearance } from './arm-clearance.js';
import { LimbPose, type LimbTask } from './limb-pose.js';

/** Where the arms are most at ease, from the shoulder, in reaches. */
const EASY_HAND: Vec3 = [0, 0.68, -0.1];
const TRIES = 40;

export const levelTarget = (point: Vec3): Float64Array => Float64Array.of(...point, ...IDENTITY);

/** Of many postures that put a limb on a target or near it, the one of least cost and furthest from the limits. */
function postureOn(task: LimbTask, target: Vec3, spreads: number[], cost: (pose: LimbPose) => number): Float64Array {
  const random = new Random(1);
  const pose = new LimbPose(task);
  const tries = Array.from({ length: TRIES }, () => {
    pose.goTo(spreads.map((spread) => random.uniform(-spread, spread)));
    const miss = pose.solve(levelTarget(target), 40, 1e-5);
    const strain = 300 * miss + 0.5 * pose.u.reduce((sum, u) => sum + u * u, 0);
    return { angles: pose.angles.slice(), cost: strain + cost(pose) };
  });
  return least(tries, (each) => each.cost).angles;
}

/** A leg bent, knee forward, with its sole at the target. */
export function bentLeg(task: LimbTask, knee: number, target: Vec3): Float64Array {
  const spreads = task.ranges.map(() => 0.8);
  return postureOn(task, target, spreads, ({ frames }) => -10 * frames.origin(knee)[0]);
}

/** An arm's links in its chain, and where its shoulder is. */
export interface ArmLayout {
  task: LimbTask;
  shoulder: Vec3;
  elbow: number;
  reach: number;
}

/** An arm held out to the side, clear of the robot and with its elbow down. */
export function easyArm({ task, shoulder, elbow, reach }: ArmLayout, clearance: ArmClearance): Float64Array {
  const spreads = task.mobility.map((mobility) => 2.5 * mobility);
  const cost = ({ frames, angles }: LimbPose): number =>
    2 * unit(subtract(frames.origin(elbow), shoulder))[2] - (100 * clearance.spareAt(angles, 0)) / reach;
  return postureOn(task, add(shoulder, scale(EASY_HAND, reach)), spreads, cost);
}
