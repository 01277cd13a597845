// What is worth trying when a robot's plan fails. None of it is offered until it has been planned and has passed.
import { type JumpChoice, roundedUp } from '../../math/format.js';
import { suitedJump } from '../../model/jump/suited.js';
import type { Scenario } from '../../model/scenario.js';
import { loopsOf } from '../arms/search/candidates.js';
import type { Remedy } from '../result.js';
import { familyOf } from './options.js';
import { robotPlannings } from './proxy/robot-planning.js';
import type { WholeBodyPlan } from './result.js';
import type { Standing } from './standing.js';
import { REMEDIES } from './tuning.js';
import { isOverworked } from './verdict.js';

/** The jump that `auto` would choose, and then one that is easier still in the way that the plan failed. */
export function* otherJumps(standing: Standing, scenario: Scenario, { summary }: WholeBodyPlan): Generator<JumpChoice> {
  const { robot, world, jump } = scenario;
  const suited = suitedJump(robot.shoulderHeight, world.gravity, jump.turns, jump.feet);
  if (jump.turns > 1) return yield suited;
  const free: Scenario = { ...scenario, jump: { ...jump, ...suited }, auto: ['height', 'period'] };
  const family = familyOf(robotPlannings(standing, free), free, { manner: robot.manner ?? 'gentle' });
  const [{ model }] = loopsOf(family, () => {});
  const height = Number(model.scenario.jump.height.toFixed(3));
  const period = Math.ceil(100 * model.scenario.jump.period) / 100;
  yield { height, period };
  const factor = summary.robot.clearsRope ? REMEDIES.lower : REMEDIES.higher;
  yield { height: Number((factor * height).toFixed(3)), period: Number((REMEDIES.slower * period).toFixed(2)) };
}

/** Motors with which this very motion would pass, or for a robot that cannot clear its rope, handles. */
export function hardwareRemedy({ robot, summary }: WholeBodyPlan): Omit<Remedy, 'clearance'> | undefined {
  const { scenario } = summary;
  const reserve = scenario.robot.torqueReserve;
  if (!summary.robot.clearsRope) {
    const length = Number((REMEDIES.handles * scenario.robot.shoulderHeight).toFixed(2));
    return scenario.rope.handleLength < length ? { of: 'handles', set: { 'rope.handleLength': length } } : undefined;
  }
  const needs = summary.robot.joints.flatMap((use, i): [string, number][] => {
    if (!isOverworked(use, reserve)) return [];
    const { drivingTorque, speedLimit, continuousTorque = Infinity } = robot.motors[i];
    const torque = drivingTorque > 0 ? use.utilisation.value * drivingTorque : use.effort.value;
    const all: [string, number, number][] = [
      [`robot.limits.${use.name}.effort`, torque / (1 - reserve), drivingTorque],
      [`robot.limits.${use.name}.velocity`, use.velocity.value, speedLimit],
      [`robot.motors.${use.name}.continuousTorque`, use.rmsTorque ?? 0, continuousTorque],
    ];
    return all.flatMap(([key, need, has]) => (need > has ? [[key, Number(roundedUp(REMEDIES.spare * need, 2))]] : []));
  });
  return needs.length > 0 ? { of: 'motors', set: Object.fromEntries(needs) } : undefined;
}
