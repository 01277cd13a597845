import { distance, dot, scale, subtract, type Triple, unit } from '../math/spatial.js';
import { ScaledBody } from '../model/body.js';
import { Jump } from '../model/jump.js';
import { reachOf } from '../model/scenario.js';
import { footRadius } from '../robot/capsules.js';
import type { RobotScenario } from '../robot/humanoid.js';
import { Poser } from '../robot/poser.js';
import { type Skipper, springScenario } from './skipper.js';

// Short of the whole reach, since a nearly straight arm needs a very fast elbow.
const USABLE_REACH = { least: 0.45, most: 0.94 };
// With the feet planted, the shoulders sink further than the centre of mass does.
const SHOULDER_SINK = 1.2;

/** A robot from a URDF, as the search sees it: its real arms' reach, and a quick body in its proportions. */
export function robotSkipper({ robot: { anatomy }, scenario: given }: RobotScenario): Skipper {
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
  return {
    scenario,
    body,
    jump: new Jump(scenario),
    overreach({ left: { position }, z }) {
      const target: Triple = [position.x, position.y, position.z - (z < 0 ? SHOULDER_SINK * z : z)];
      const length = distance(target, shoulder);
      const outside = Math.max(
        length - USABLE_REACH.most * reach,
        USABLE_REACH.least * reach - length,
        shoulder[1] - target[1],
      );
      if (outside > 0) return outside;
      // Inside the shell, the joints' ranges decide.
      solver.reset();
      const miss = solver.solve(target, 12, 1e-3);
      return miss > 0.003 ? miss : outside;
    },
  };
}
