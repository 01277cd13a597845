import { add, distance, subtract, type Triple, unit } from '../math/spatial.js';
import { type Body, proportions } from '../model/body.js';
import { Jump } from '../model/jump.js';
import { reachOf } from '../model/scenario.js';
import type { RobotScenario } from '../robot/humanoid.js';
import { pairOf } from '../robot/limbs.js';
import { Poser } from '../robot/poser.js';
import { QuickBody } from './quick-body.js';
import { type Skipper, springScenario } from './skipper.js';

// Short of the whole reach, since a nearly straight arm needs a very fast elbow. The start needs more than the loop.
const USABLE_REACH = { least: 0.52, steady: 0.87, most: 0.94 };
// The hand stays this far outside the shoulder, in reaches, which keeps the forearm out of the trunk.
const SIDE_ROOM = 0.15;
// A joint faster than this, in rad/s, is near a singularity. Each rad/s more counts as reaching this much too far.
const FASTEST_JOINT = 20;
const HASTE_COST = 0.001;

/** How far the trunk moves against the hands, for each metre that they move, to keep the centre of mass on its path. */
function recoilOf(poser: Poser, reach: number): number {
  const { pose, standing } = poser;
  const rise = 0.3 * reach;
  const before = pose.origin(0)[2];
  poser.ease({ ...standing, hands: pairOf((side) => add(standing.hands[side], [0, 0, rise])) });
  const recoil = (before - pose.origin(0)[2]) / rise;
  poser.stand();
  return recoil;
}

/** A robot from a URDF, as the search sees it: its real arms' reach, and a quick likeness of its body. */
export function robotSkipper({ robot, scenario: given }: RobotScenario): Skipper {
  const poser = new Poser(robot.anatomy);
  const { pose } = poser;
  const [[arm], [solver]] = [robot.anatomy.arms, poser.arms];
  const spring = springScenario(given);
  const maxDip = poser.deepestDip(spring.jump.maxDip);
  const [shoulder, hand] = [pose.origin(arm.shoulder), pose.point(arm.hand)];
  const lowered = given.robot.shoulderHeight - shoulder[2];
  const scenario = {
    ...spring,
    jump: { ...spring.jump, maxDip },
    robot: { ...spring.robot, shoulderHeight: shoulder[2], height: spring.robot.height - lowered },
  };
  const body = new QuickBody(robot, poser, scenario);
  const reach = reachOf(scenario);
  const stretch = 1 + recoilOf(poser, reach);
  const { trunkRadius, armRadius } = proportions(given.robot);
  let last = { t: Infinity, angles: solver.angles };
  return {
    scenario,
    body,
    jump: new Jump(scenario),
    overreach(sample, isSteady) {
      const {
        t,
        left: { position },
      } = sample;
      // Where the hand would be for the same arm posture, were the robot standing.
      const [back, , up] = body.shoulderShift(sample);
      const target: Triple = [stretch * position.x - back, position.y, hand[2] + stretch * (position.z - up - hand[2])];
      const length = distance(target, shoulder);
      const outside = Math.max(
        length - (isSteady ? USABLE_REACH.steady : USABLE_REACH.most) * reach,
        USABLE_REACH.least * reach - length,
        shoulder[1] + SIDE_ROOM * reach - target[1],
      );
      // Inside that shell the joints decide, so the arm follows the path as the poser will.
      const follows = t > last.t;
      if (!follows) {
        solver.reset();
        body.upperArms.length = 0;
      }
      const miss = solver.solve(target, solver.relaxationFor(target), follows ? 5 : 15, 0.002);
      const { angles } = solver;
      const haste = follows
        ? Math.max(...angles.map((angle, i) => Math.abs(angle - last.angles[i]))) / (t - last.t)
        : 0;
      last = { t, angles };
      body.upperArms.push({ t, direction: unit(subtract(pose.origin(arm.elbow), pose.origin(arm.shoulder))) });
      const elbowIn = trunkRadius + armRadius - pose.origin(arm.elbow)[1];
      return Math.max(outside, elbowIn, miss - 0.008, HASTE_COST * (haste - FASTEST_JOINT) - 0.006);
    },
  };
}

/** That quick body alone, for any jump. */
export const robotBody = ({ robot, scenario }: RobotScenario): Body =>
  robotSkipper({ robot, scenario: { ...scenario, jump: { ...scenario.jump, distance: 0 } } }).body;
