import type { Scenario } from '../../model/scenario.js';
import { trunkLinks } from '../../robot/ik/whole-body.js';
import { framesAt } from '../../robot/kinematics.js';
import type { RobotModel } from '../../robot/model.js';
import { sizeOf } from '../tuning.js';
import type { Standing } from './standing.js';
import { USABLE } from './tuning.js';

export const MOTOR_GROUPS = ['arms', 'legs', 'waist'] as const;
export type MotorGroup = (typeof MOTOR_GROUPS)[number];

/** For each joint. One that is only carried, such as a neck's, is in none. */
export function motorGroupsOf(robot: RobotModel): (MotorGroup | undefined)[] {
  const links: Record<MotorGroup, readonly number[]> = {
    arms: robot.arms.flatMap(({ driven }) => driven),
    legs: robot.legs.flatMap(({ driven }) => driven),
    waist: trunkLinks(robot),
  };
  return robot.tree.joints.map(({ index }) =>
    MOTOR_GROUPS.find((group) => links[group].some((link) => robot.tree.links[link].joint.index === index)),
  );
}

/** The waist's joints that can be moved. */
export function waistOf({ robot }: Standing): number[] {
  const joints = trunkLinks(robot).map((link) => robot.tree.links[link].joint);
  return joints.filter(({ mimic, lower, upper }) => !mimic && upper > lower).map(({ index }) => index);
}

/** Those of them that bend the trunk forward. */
export function pitchingWaistOf(standing: Standing): number[] {
  const { robot, body } = standing;
  const zero = framesAt(body);
  const pitching = trunkLinks(robot).filter((link) => !body.slides[link] && Math.abs(zero.axis(link)[1]) > 0.9);
  return waistOf(standing).filter((joint) => pitching.some((link) => robot.tree.links[link].joint.index === joint));
}

/** The most that a joint can use without upsetting the body, however strong and fast its motor is. */
export function usableBy(
  group: MotorGroup,
  { robot, height }: Standing,
  scenario: Scenario,
): { torque: number; speed: number } {
  const { mass, footLength } = robot.dimensions;
  const { torque, speed } = group === 'arms' ? USABLE.arms : USABLE.legs;
  return {
    torque: torque * mass * scenario.world.gravity * (group === 'arms' ? footLength : height),
    speed: speed / Math.sqrt(sizeOf(scenario)),
  };
}
