import type { Body } from '../../../model/body.js';
import { Jump } from '../../../model/jump/jump.js';
import { jumpingWorld, type Scenario, withRope } from '../../../model/scenario.js';
import { LimbPose } from '../../../robot/ik/limb-pose.js';
import type { RobotScenario } from '../../../robot/model.js';
import { type PlanningModel, springScenario } from '../../arms/planning-model.js';
import { Feet, type FeetPath } from '../feet.js';
import { deepestDip, type Standing, standingOf } from '../standing.js';
import { MANNERS } from '../tuning.js';
import { type Elbows, ProxyBody, proxyShapesOf } from './proxy-body.js';
import { ProxyTrunk, proxyTablesOf } from './proxy-trunk.js';
import { RealArm } from './real-arm.js';

/** A robot from a file, as the search sees it: its real arms, on a quick proxy of its body. */
export interface RobotPlanning extends PlanningModel {
  standing: Standing;
  feet: Feet;
  trunk: ProxyTrunk;
  /** For a jump on the way to its own, with the soles at least this high, and a share of its haste. */
  feetFor(jump: Jump, lowest: number, haste: number): Feet;
  /** The same, with its feet on another path. */
  along(path: FeetPath): RobotPlanning;
}

/** Makes those of one robot in one world, for any jump and manner. They share all that they can. */
export function robotPlannings(standing: Standing, usual: Scenario): (scenario: Scenario) => RobotPlanning {
  const { armsMatch, kneeBend, arms: tasks } = standing.tasks;
  const [tables, shapes] = [proxyTablesOf(standing), proxyShapesOf(standing, !armsMatch)];
  // The arm that can do less leads.
  const sides = armsMatch ? [0] : [0, 1].sort((a, b) => tasks[a].reach - tasks[b].reach);
  const arms = sides.map((side) => new RealArm(standing, side, usual)).sort((a, b) => a.size - b.size);
  const arm = [0, 1].map((side) =>
    Math.max(
      0,
      arms.findIndex((each) => each.side === side),
    ),
  );
  const planningOf = (given: Scenario): RobotPlanning => {
    const manner = MANNERS[given.robot.manner ?? 'gentle'];
    const spring = springScenario(given);
    const scenario = {
      ...spring,
      jump: { ...spring.jump, maxDip: Math.min(spring.jump.maxDip, deepestDip(standing)) },
      robot: {
        ...spring.robot,
        shoulderHeight: spring.robot.shoulderHeight - kneeBend,
        height: spring.robot.height - kneeBend,
      },
    };
    const jump = new Jump(scenario);
    const feet = new Feet(standing, scenario, jump, manner);
    const along = (path: FeetPath): RobotPlanning => {
      const trunk = new ProxyTrunk(tables, path, true);
      return {
        scenario,
        jump,
        trunk,
        arms,
        bodyOn: (track) =>
          new ProxyBody(shapes, trunk, (side, sample, _, out) =>
            track.elbowAt(Math.min(arm[side], track.paths.length - 1), sample, out),
          ),
        changed: (other, length, named = given.robot.manner) =>
          planningOf(withRope({ ...given, jump: other, robot: { ...given.robot, manner: named } }, { length })),
        isFromFile: true,
        motorWeight: manner.armWeight,
        standing,
        feet,
        feetFor: (other, lowest, haste) =>
          new Feet(standing, scenario, other, { ...manner, haste: haste * manner.haste }, lowest),
        along,
      };
    };
    return along(feet);
  };
  return planningOf;
}

// In metres, and the most steps that it may take.
const ELBOW_SOLVE = { tolerance: 1e-5, steps: 12 };

/** That proxy alone, for any jump and any hands: each arm moves as little from its ease as it can. `hasRealSoles` is for a motion that brings its own. */
export function robotBody({ robot, scenario }: RobotScenario, hasRealSoles: boolean): Body {
  const standing = standingOf(robot);
  const onTheSpot = jumpingWorld({ ...scenario, jump: { ...scenario.jump, distance: 0 } });
  const { trunk, feet } = robotPlannings(standing, onTheSpot)(onTheSpot);
  const { arms } = standing.tasks;
  const poses = arms.map(({ task }) => new LimbPose(task));
  const elbows: Elbows = (side, _, hand, out) => {
    poses[side].goTo(arms[side].easy);
    poses[side].solve(hand, ELBOW_SOLVE.steps, ELBOW_SOLVE.tolerance);
    out.set(poses[side].frames.origin(arms[side].elbow));
  };
  return new ProxyBody(proxyShapesOf(standing, false), new ProxyTrunk(trunk.tables, feet, !hasRealSoles), elbows);
}
