import type { Blueprint } from '../plan/assemble.js';
import { restorePlan } from '../plan/restore.js';
import type { RobotModel } from '../robot/model.js';
import { type EffortFrame, EffortMeter } from './efforts.js';
import type { WholeBodyPlan } from './plan.js';
import { PosedBody } from './posed-body.js';
import { JointMotion, PosedMotion, type Reference } from './reference.js';
import { RopeForces } from './rope-forces.js';

/** Makes a robot's plan again, with no search and no check. */
export function restoreWholeBody(
  blueprint: Blueprint,
  summary: WholeBodyPlan['summary'],
  robot: RobotModel,
  reference: Reference,
): WholeBodyPlan {
  const forces = new RopeForces();
  const { plan, motion, rope } = restorePlan(blueprint, summary, {
    body: new PosedBody(robot, reference),
    pose: (hands) => new PosedMotion(hands, reference),
    onFrame: (frame) => forces.add(frame),
  });
  const meter = new EffortMeter(robot, blueprint.scenario.world, reference, motion, forces);
  const effortAt = (t: number): EffortFrame => {
    rope();
    return meter.frameAt(t);
  };
  // A spread would read `frames`, and so run the rope.
  return Object.assign(plan, { robot, joints: new JointMotion(reference, robot.tree), effortAt, summary });
}
