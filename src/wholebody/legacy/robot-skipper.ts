import { POSE_SIZE } from '../../geometry/shapes.js';
import { distance, pointOf, subtract } from '../../math/spatial.js';
import type { Body } from '../../model/body.js';
import { Jump } from '../../model/jump/jump.js';
import { jumpingWorld, reachOf } from '../../model/scenario.js';
import { type PlanningModel, springScenario } from '../../plan/planning-model.js';
import { armOverlap } from '../../robot/capsules.js';
import type { RobotScenario } from '../../robot/humanoid.js';
import { Poser } from '../../robot/poser.js';
import { armStrains } from './arm-strain.js';
import { Feet } from './feet.js';
import { QuickBody } from './quick-body.js';

// Short of the whole reach, since a nearly straight arm needs a very fast elbow.
const STEADY_REACH = 0.9;

/** Foot work, the share of the reach that the start may use, and the care for the joints' limits. */
const MANNERS = {
  gentle: { easing: 1, tuck: 0, reach: 0.95, care: 1 },
  // Leaves the rope more room, at the cost of torque.
  bold: { easing: 0.65, tuck: 0.6, reach: 0.98, care: 0.2 },
};

export interface RobotSkipper extends PlanningModel {
  poser: Poser;
  feet: Feet;
}

/** A robot from a URDF, as the search sees it: its real arms, on a quick likeness of its body. */
export function robotSkipper({ robot, scenario: given }: RobotScenario): RobotSkipper {
  const manner = MANNERS[given.robot.manner ?? 'gentle'];
  const poser = new Poser(robot.anatomy);
  const { pose, armMap } = poser;
  const [arm] = robot.anatomy.arms;
  const spring = springScenario(given);
  const maxDip = poser.deepestDip(spring.jump.maxDip);
  const [, , shoulderHeight] = pose.origin(arm.shoulder);
  const height = spring.robot.height - given.robot.shoulderHeight + shoulderHeight;
  const scenario = { ...spring, jump: { ...spring.jump, maxDip }, robot: { ...spring.robot, shoulderHeight, height } };
  const jump = new Jump(scenario);
  const feet = new Feet(scenario, jump, 2 * robot.anatomy.legs[0].halfWidth, manner);
  const body = new QuickBody(robot, poser, maxDip, feet);
  const reach = reachOf(scenario);
  const ends = new Float64Array(POSE_SIZE * body.shapes.length);
  const shoulder = subtract(pose.origin(arm.shoulder), pose.origin(0));
  return {
    scenario,
    body,
    jump,
    poser,
    feet,
    steadyReach: STEADY_REACH,
    overreach(sample, isSteady) {
      body.pose(sample, ends);
      const hand = pointOf(body.hand, 0);
      const beyond = distance(hand, shoulder) - (isSteady ? STEADY_REACH : manner.reach) * reach;
      return Math.max(beyond, armMap.overreach.read(hand)[0], armOverlap(body.shapes, ends));
    },
    joints: { utilisation: armStrains(robot, poser, body, scenario.world.gravity), weight: manner.care },
  };
}

/** That quick body alone, for any jump. */
export const robotBody = ({ robot, scenario }: RobotScenario): Body =>
  robotSkipper({ robot, scenario: jumpingWorld({ ...scenario, jump: { ...scenario.jump, distance: 0 } }) }).body;
