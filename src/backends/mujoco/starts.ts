// How the robot and its rope are placed when a rehearsal begins.
import { ClearanceScanner } from '../../geometry/scanner.js';
import { POSE_SIZE } from '../../geometry/shapes.js';
import { InputError } from '../../math/errors.js';
import { metres } from '../../math/format.js';
import type { Random } from '../../math/random.js';
import { between, distance, subtract } from '../../math/spatial.js';
import type { Body } from '../../model/body.js';
import { type Scenario, senseOf, withRope } from '../../model/scenario.js';
import { firstPosture } from '../../motion/reference.js';
import type { WholeBodyPlan } from '../../plan/body/result.js';
import { CHECK_LINKS } from '../../plan/tuning.js';
import { SelfGaps } from '../../robot/collision/gaps.js';
import { neutralPosture, writeConfiguration } from '../../robot/ik/whole-body.js';
import { type Frames, framesAt } from '../../robot/kinematics.js';
import { poseShapes } from '../../robot/link-shapes.js';
import { dynamicsOf, type RobotModel } from '../../robot/model.js';
import { ROOT_DOFS } from '../../robot/multibody.js';
import type { Rig } from '../../sim/kernel/stepper.js';
import { HeldHands, hangingState, nudgedOnFloor } from '../../sim/start.js';

export interface FirstState {
  /** The root's x, y, z, qx, qy, qz, qw, and the joints. */
  configuration: Float64Array;
  rope: Float64Array;
}

/** How far from the plan's first posture towards the file's upright one: the legs and trunk as one, and each arm joint alone. */
const TOWARDS_UPRIGHT = { legs: [0, 0.9], arms: [0.5, 1] } as const;
/** In shoulder heights: how far the rope on the floor is moved back, and to either side. */
const LAID = { back: 0.1, aside: 0.05 };
// Each draw that leaves no room for the rope, or for the arms, is followed by one nearer the plan's posture.
const DRAWS = 12;
// In metres: a rope at rest sinks this far into what it leans on.
const LEANING = 0.002;
const MIDDLE = 3 * (CHECK_LINKS >> 1);

function configurationOf(robot: RobotModel, posture: Float64Array): { configuration: Float64Array; frames: Frames } {
  const body = dynamicsOf(robot);
  const configuration = writeConfiguration(body, posture, new Float64Array(body.dofs + 1));
  return { configuration, frames: framesAt(body, configuration) };
}

/** The rope at rest in the hands of a robot that holds still, and the poses of that robot's shapes. */
function restingRope(
  { robot, motion }: WholeBodyPlan,
  scenario: Scenario,
  frames: Frames,
): { rig: Rig; rope: Float64Array; poses: Float64Array } {
  const poses = poseShapes(robot.shapes, frames, new Float64Array(POSE_SIZE * robot.shapes.length));
  const body: Body = { shapes: robot.shapes, pose: (_, out) => out.set(poses) };
  const sample = motion.sample(0);
  const hands = robot.arms.map(({ hand }) => frames.point(hand));
  for (const [side, { position }] of [sample.left, sample.right].entries())
    [position.x, position.y, position.z] = hands[side];
  const ropeLength = scenario.rope.length as number;
  if (ropeLength <= distance(hands[0], hands[1]))
    throw new InputError(
      `rope.length is ${metres(ropeLength)}, but the hands start ${metres(distance(hands[0], hands[1]))} apart.`,
    );
  const rig = { scenario, ropeLength, motion: new HeldHands(sample), floor: true, body };
  return { rig, rope: hangingState(rig, CHECK_LINKS, 0).positions, poses };
}

/** `length` is the rope's, as it was really cut. */
export function plannedStart(plan: WholeBodyPlan, length = plan.summary.rope.length): FirstState {
  const { configuration, frames } = configurationOf(plan.robot, firstPosture(plan.reference));
  if (length !== plan.summary.rope.length)
    return { configuration, rope: restingRope(plan, withRope(plan.summary.scenario, { length }), frames).rope };
  const [{ positions: rope }] = plan.replay([0]);
  return { configuration, rope };
}

function drawPosture({ robot, reference }: WholeBodyPlan, random: Random, reach: number): Float64Array {
  const [first, upright] = [firstPosture(reference), neutralPosture(robot)];
  const ofArms = robot.arms.flatMap(({ driven }) =>
    driven.map((link) => ROOT_DOFS + robot.tree.links[link].joint.index),
  );
  const ofLegs = random.uniform(...TOWARDS_UPRIGHT.legs);
  const posture = first.map(
    (value, i) =>
      value + (ofArms.includes(i) ? reach * random.uniform(...TOWARDS_UPRIGHT.arms) : ofLegs) * (upright[i] - value),
  );
  const [planned, drawn] = [first, posture].map((each) => {
    const { frames } = configurationOf(robot, each);
    return between(frames.point(robot.legs[0].sole), frames.point(robot.legs[1].sole), 0.5);
  });
  for (const [axis, length] of subtract(planned, drawn).entries()) posture[axis] += length;
  return posture;
}

/** As a person would leave them: the robot standing at ease, and the rope on the floor behind its heels, or before its toes. */
export function standingStart(plan: WholeBodyPlan, random: Random, length = plan.summary.rope.length): FirstState {
  const { robot } = plan;
  const scenario = withRope(plan.summary.scenario, { length });
  const gaps = new SelfGaps(dynamicsOf(robot), robot.collision);
  const sense = senseOf(scenario.rope);
  // A rope that is too short to lie behind the heels, from any of these hands, leans on the legs.
  let leaning: FirstState | undefined;
  for (let draw = 0; draw < DRAWS; draw++) {
    const { configuration, frames } = configurationOf(robot, drawPosture(plan, random, 1 - draw / DRAWS));
    gaps.place(frames);
    if (!gaps.areClear(gaps.pairs)) continue;
    const { rig, rope: hanging, poses } = restingRope(plan, scenario, frames);
    const [back, aside] = [random.uniform(0, LAID.back), random.uniform(-LAID.aside, LAID.aside)];
    const laid = nudgedOnFloor(
      rig,
      hanging,
      [-sense * back, aside].map((share) => share * scenario.robot.shoulderHeight),
    );
    const knees = Math.min(...robot.legs.map(({ knee }) => frames.origin(knee)[2]));
    const isBehind = (rope: Float64Array, x: number): boolean => {
      const scanner = new ClearanceScanner(robot.shapes, scenario.rope.diameter / 2);
      scanner.gap = -LEANING;
      scanner.measure(rope, poses);
      // One that is higher has caught on an arm.
      return scanner.nearest < 0 && sense * rope[MIDDLE] < x && rope[MIDDLE + 2] < knees;
    };
    const ankles = robot.legs.map(({ sole }) => sense * frames.point(sole)[0]);
    const ends = robot.legs.map(({ heel, toe }) => (sense > 0 ? heel : -toe));
    if (isBehind(laid, Math.min(...ankles.map((x, side) => x + ends[side])))) return { configuration, rope: laid };
    if (isBehind(hanging, Math.min(...ankles))) leaning = { configuration, rope: hanging };
  }
  if (leaning) return leaning;
  throw new InputError(
    `No standing pose was found in which the rope can lie ${sense > 0 ? 'behind the heels' : 'before the toes'}. Rehearse with the planned start.`,
  );
}
