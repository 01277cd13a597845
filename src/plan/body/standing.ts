import { InputError } from '../../math/errors.js';
import { type Pair, pairOf } from '../../math/pair.js';
import { PITCH, X, Z } from '../../math/root-axes.js';
import { add, mirrored, type Vec3 } from '../../math/spatial.js';
import { centroidalMomentum } from '../../robot/dynamics.js';
import { LimbPose } from '../../robot/ik/limb-pose.js';
import { type ArmTask, type LimbTasks, limbTasksOf } from '../../robot/ik/limb-tasks.js';
import { neutralPosture, WholeBodyIk, writeConfiguration } from '../../robot/ik/whole-body.js';
import { framesAt } from '../../robot/kinematics.js';
import { setJoint } from '../../robot/mimics.js';
import type { RobotModel } from '../../robot/model.js';
import { type Multibody, ROOT_DOFS } from '../../robot/multibody.js';
import { RobotState } from '../../robot/state.js';
import { crouchTest, mostInward } from './leg-room.js';
import { MARGINS, REACH, STANCE } from './tuning.js';

/** How a robot stands and crouches. It is constant, and serves every jump that is tried. */
export interface Standing {
  robot: RobotModel;
  body: Multibody;
  tasks: LimbTasks;
  /** Where the soles stand. */
  footprints: Pair<Vec3>;
  /** Of the centre of mass when standing. It is above x = 0. */
  height: number;
  /** Standing, with the arms at ease. */
  posture: Float64Array;
  /** Postures with the centre of mass from `top` above standing down to the deepest that flat feet and its own shapes allow, `spacing` apart. */
  crouches: { top: number; spacing: number; postures: Float64Array[] };
  /** How far each sole can move in from there before the legs are too near each other. */
  mostInward: number;
}

type StandingPose = Omit<Standing, 'crouches' | 'mostInward'>;

export function stateAt(body: Multibody, posture: Float64Array, v = new Float64Array(body.dofs)): RobotState {
  const state = new RobotState(body);
  state.set(writeConfiguration(body, posture, new Float64Array(body.dofs + 1)), v);
  return state;
}

const MOST_PASSES = 40;

/** From a nearby posture, whose pitch it keeps: the one with the centre of mass `z` above standing, and its feet's miss. */
export function balanced(standing: StandingPose, near: Float64Array, z: number, hands?: Pair<Vec3>) {
  const { robot, body, tasks, footprints, height } = standing;
  const ik = new WholeBodyIk(robot, tasks);
  const posture = near.slice();
  const state = new RobotState(body);
  const [q, still] = [new Float64Array(body.dofs + 1), new Float64Array(body.dofs)];
  for (let pass = 0; ; pass++) {
    const { feet } = ik.solve(posture, { soles: footprints, hands, reference: near });
    state.set(writeConfiguration(body, posture, q), still);
    const [forward, up] = [-state.centreOfMass[0], height + z - state.centreOfMass[2]];
    if (Math.abs(forward) + Math.abs(up) < 1e-8 || pass === MOST_PASSES) return { posture, miss: feet };
    // The limbs' ends stay behind, so the root must go further than the centre of mass is to.
    posture[X] += 1.25 * forward;
    posture[Z] += 1.2 * up;
  }
}

const NUDGE = 1e-3;

/** Folding legs turn about the centre of mass. This is the pitch, for each metre of rise, whose turning makes up for theirs. */
function counterLean(standing: StandingPose, posture: Float64Array, z: number): number {
  const pitchMomentum = (next: Float64Array): number => {
    const momentum = new Float64Array(6);
    const v = next.map((value, i) => value - posture[i]);
    centroidalMomentum(stateAt(standing.body, posture, v), momentum);
    return momentum[PITCH];
  };
  const leaning = posture.with(PITCH, posture[PITCH] + NUDGE);
  return (
    -pitchMomentum(balanced(standing, posture, z + NUDGE).posture) /
    pitchMomentum(balanced(standing, leaning, z).posture)
  );
}

function crouchesOf(standing: StandingPose): Standing['crouches'] {
  const { robot } = standing;
  const spacing = (STANCE.extension * robot.dimensions.shoulderHeight) / 2;
  const legJoints = robot.legs.flatMap(({ driven }) => driven.map((link) => robot.tree.links[link].joint));
  const isInRange = (posture: Float64Array): boolean =>
    legJoints.every(({ index, lower, upper }) => {
      const margin = Math.min(MARGINS.range, (upper - lower) / 4);
      return posture[ROOT_DOFS + index] > lower + margin && posture[ROOT_DOFS + index] < upper - margin;
    });
  const isClear = crouchTest(robot, standing.body);
  // The lean is found at every other crouch, since it changes slowly.
  let lean = counterLean(standing, standing.posture, 0);
  const next = (posture: Float64Array, z: number, rise: number) =>
    balanced(standing, posture.with(PITCH, posture[PITCH] + STANCE.lean * rise * lean), z + rise);
  const above = next(standing.posture, 0, spacing).posture;
  const postures = [next(above, spacing, spacing).posture, above, standing.posture];
  for (let step = 0; step < STANCE.crouches; step++) {
    const last = postures[postures.length - 1];
    if (step % 2 === 1) lean = counterLean(standing, last, -step * spacing);
    const { posture, miss } = next(last, -step * spacing, -spacing);
    if (miss > REACH.tolerance / 4 || !isInRange(posture)) break;
    if (step >= STANCE.leastCrouches && isClear(last) && !isClear(posture)) break;
    postures.push(posture);
  }
  return { top: 2 * spacing, spacing, postures };
}

/** How far the centre of mass can sink with the feet flat, and some range to spare. */
export function deepestDip({ crouches: { top, spacing, postures }, height }: Standing): number {
  const dip = (postures.length - 1) * spacing - top - STANCE.spareDip * height;
  if (dip > 0.2 * STANCE.spareDip * height) return dip;
  throw new InputError(
    'The legs cannot crouch with the feet flat, so the robot cannot jump. Give its ankles, knees or hips more range in robot.limits, or check robot.links.',
  );
}

export function standingOf(robot: RobotModel): Standing {
  const tasks = limbTasksOf(robot);
  const { body } = tasks;
  const zero = framesAt(body);
  const footprints = pairOf(
    (side): Vec3 => [-STANCE.balance * robot.legs[side].toe, zero.point(robot.legs[side].sole)[1], 0],
  );
  const bent = neutralPosture(robot);
  bent[X] = footprints[0][0] - zero.point(robot.legs[0].sole)[0];
  bent[Z] = robot.rootHeight - tasks.kneeBend;
  const write = (joints: number[], angles: Float64Array): void => {
    for (const [i, joint] of joints.entries()) setJoint(robot.tree, joint, angles[i], bent, ROOT_DOFS);
  };
  for (const leg of tasks.legs) write(leg.chain.joints, leg.standing);
  for (const { task, easy } of tasks.arms) write(task.chain.joints, easy);
  const upright = { robot, body, tasks, footprints, posture: bent, height: stateAt(body, bent).centreOfMass[2] };
  const standing = { ...upright, posture: balanced(upright, bent, 0).posture };
  const crouches = crouchesOf(standing);
  const ends = [crouches.postures[0], crouches.postures[crouches.postures.length - 1]];
  return { ...standing, crouches, mostInward: mostInward(robot, tasks, footprints, ends) };
}

/** In its arm's coordinates. */
export function easyHandOf({ task, easy }: ArmTask): Vec3 {
  const pose = new LimbPose(task);
  pose.goTo(easy);
  return pose.frames.point(task.chain.tip);
}

/** Where the hands are in the standing posture, raised by `lift`. */
export function easyHands({ tasks, posture }: Standing, lift: number): Pair<Vec3> {
  return pairOf((side) => {
    const hand = add(easyHandOf(tasks.arms[side]), [posture[X], 0, posture[Z] + lift]);
    return side === 0 ? hand : mirrored(hand);
  });
}
