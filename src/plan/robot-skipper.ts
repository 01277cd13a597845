import { distance, dot, scale, subtract, type Triple, unit } from '../math/spatial.js';
import { type Body, ScaledBody } from '../model/body.js';
import { Jump } from '../model/jump.js';
import { reachOf } from '../model/scenario.js';
import { footRadius } from '../robot/capsules.js';
import type { RobotScenario } from '../robot/humanoid.js';
import { RELAXATION } from '../robot/limb-solver.js';
import { Poser } from '../robot/poser.js';
import { type Skipper, springScenario } from './skipper.js';

// Short of the whole reach, since a nearly straight arm needs a very fast elbow.
const USABLE_REACH = { least: 0.45, most: 0.94 };
// The hand stays this far outside the shoulder, in reaches, which keeps the forearm out of the trunk.
const SIDE_ROOM = 0.15;
// A joint faster than this share of its limit, or of this many rad/s, counts as reaching too far by so many metres a limit.
const USABLE_SPEED = 0.7;
const FASTEST_JOINT = 25;
const HASTE_COST = 0.01;
// The trunk moves against the arms, to keep the centre of mass on its path.
const RECOIL = 1.1;
// With the feet planted, the shoulders sink further than the centre of mass does.
const SHOULDER_SINK = 1.2;

/** A robot from a URDF, as the search sees it: its real arms' reach, and a quick body in its proportions. */
export function robotSkipper({ robot: { anatomy, limits }, scenario: given }: RobotScenario): Skipper {
  const poser = new Poser(anatomy);
  const { pose } = poser;
  const [[arm], [leg], [solver]] = [anatomy.arms, anatomy.legs, poser.arms];
  const spring = springScenario(given);
  const maxDip = poser.deepestDip(spring.jump.maxDip);
  const [shoulder, elbow, hand] = [pose.origin(arm.shoulder), pose.origin(arm.elbow), pose.point(arm.hand)];
  const lowered = given.robot.shoulderHeight - shoulder[2];
  const scenario = {
    ...spring,
    jump: { ...spring.jump, maxDip },
    robot: { ...spring.robot, shoulderHeight: shoulder[2], height: spring.robot.height - lowered },
  };
  const along = unit(subtract(hand, shoulder));
  const bend = subtract(elbow, shoulder);
  const [footX, footY] = poser.footprints[0];
  const radius = footRadius(anatomy);
  const body = new ScaledBody(scenario, {
    ...{ footRadius: radius, footY: footY + radius, heel: footX + leg.heel + radius, toe: footX + leg.toe - radius },
    ...{
      upperArm: distance(shoulder, elbow),
      shoulderX: shoulder[0],
      elbowSide: unit(subtract(bend, scale(along, dot(bend, along)))),
    },
  });
  const reach = reachOf(scenario);
  const speedLimits = arm.driven.map((link) =>
    Math.min(FASTEST_JOINT, limits[anatomy.tree.links[link].joint.index].velocity.value || Infinity),
  );
  let last = { t: Infinity, angles: solver.angles };
  return {
    scenario,
    body,
    jump: new Jump(scenario),
    overreach({ t, left: { position }, z }) {
      const target: Triple = [
        RECOIL * position.x,
        position.y,
        hand[2] + RECOIL * (position.z - (z < 0 ? SHOULDER_SINK * z : z) - hand[2]),
      ];
      const length = distance(target, shoulder);
      const outside = Math.max(
        length - USABLE_REACH.most * reach,
        USABLE_REACH.least * reach - length,
        shoulder[1] + SIDE_ROOM * reach - target[1],
      );
      // Inside that shell the joints decide, so the arm follows the path as the poser will.
      const follows = t > last.t;
      if (!follows) solver.reset();
      const miss = solver.solve(
        target,
        Math.min(0.5, RELAXATION * distance(target, pose.point(arm.hand))),
        follows ? 6 : 15,
        0.002,
      );
      const { angles } = solver;
      const haste = follows
        ? Math.max(...angles.map((angle, i) => Math.abs(angle - last.angles[i]) / (t - last.t) / speedLimits[i]))
        : 0;
      last = { t, angles };
      return Math.max(outside, miss - 0.008, HASTE_COST * Math.min(1, haste - USABLE_SPEED) - 0.006);
    },
  };
}

/** That quick body alone, for any jump. */
export const robotBody = ({ robot, scenario }: RobotScenario): Body =>
  robotSkipper({ robot, scenario: { ...scenario, jump: { ...scenario.jump, distance: 0 } } }).body;
