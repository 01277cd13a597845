import type { Key, Settings } from '../../io/scenario/keys.js';
import { readSettings } from '../../io/scenario/settings.js';
import { InputError, requireWithin } from '../../math/errors.js';
import { outrank } from '../../model/joint-patterns.js';
import { type Scenario, withRope } from '../../model/scenario.js';
import type { WholeBodyPlan } from '../../plan/body/result.js';
import type { RobotModel, RobotScenario } from '../../robot/model.js';
import { changedMotors, withRanges } from '../../robot/motors.js';
import { type Conditions, randomFor } from './conditions.js';

const CHANGEABLE: readonly Key[] = [
  ...(['rope.length', 'rope.massPerLength', 'rope.diameter', 'rope.dragCoefficient'] as const),
  ...(['world.gravity', 'world.airDensity', 'world.floorFriction', 'world.footFriction'] as const),
  ...(['robot.motors', 'robot.limits'] as const),
];

function checkChanges(changes: Settings): void {
  for (const key of Object.keys(changes) as Key[]) {
    if (CHANGEABLE.includes(key)) continue;
    const reason =
      key === 'world.floorBounce'
        ? 'MuJoCo has no restitution. Choose the hard floor or the soft one'
        : "it shapes the plan's motion or its first state. Plan again with it";
    throw new InputError(`A rehearsal cannot change ${key}: ${reason}. It can change ${CHANGEABLE.join(', ')}.`);
  }
  for (const [pattern, { kp, kd }] of Object.entries(changes['robot.motors'] ?? {})) {
    if (kp === undefined && kd === undefined) continue;
    throw new InputError(
      `A rehearsal cannot change kp or kd of robot.motors.${pattern}: the controller sends those. Plan again with them.`,
    );
  }
  if (changes['rope.length'] === 'auto')
    throw new InputError("A rehearsal cannot set rope.length to auto. Give a length, or leave it out for the plan's.");
  if (changes['world.gravity'] !== undefined) requireWithin('world.gravity', changes['world.gravity'], 0.1, 100);
}

function changedScenario(scenario: Scenario, changes: Settings): Scenario {
  const within = (section: string): object =>
    Object.fromEntries(
      Object.entries(changes).flatMap(([key, value]) =>
        key.startsWith(section) ? [[key.slice(section.length), value]] : [],
      ),
    );
  const { robot, rope, world } = scenario;
  const [motors, limits] = [changes['robot.motors'], changes['robot.limits']];
  return {
    ...scenario,
    rope: { ...rope, ...within('rope.') },
    world: { ...world, ...within('world.') },
    robot: {
      ...robot,
      motors: motors ? outrank(robot.motors ?? {}, motors) : robot.motors,
      limits: limits ? outrank(robot.limits ?? {}, limits) : robot.limits,
    },
  };
}

function withMotors(robot: RobotModel, { robot: { limits } }: Scenario, changes: Settings): RobotModel {
  const tree = withRanges(robot.tree, limits);
  return { ...robot, tree, motors: changedMotors(tree, robot.motors, { motors: changes['robot.motors'], limits }) };
}

/** The robot and the scenario as they really are, which the controller does not know. */
export function worldOf(plan: WholeBodyPlan, { set, seed, massError, ropeMassError }: Conditions): RobotScenario {
  const changes = readSettings(set);
  checkChanges(changes);
  const scenario = changedScenario(plan.summary.scenario, changes);
  const robot = withMotors(plan.robot, scenario, changes);
  const random = randomFor('links', seed);
  const links = robot.tree.links.map((link) => {
    const factor = 1 + random.uniform(-massError, massError);
    return { ...link, mass: factor * link.mass, inertia: link.inertia.map((moment) => factor * moment) };
  });
  const ropeFactor = 1 + Math.sign(randomFor('rope', seed).uniform(-1, 1)) * ropeMassError;
  return {
    robot: { ...robot, tree: { ...robot.tree, links } },
    scenario: withRope(scenario, { massPerLength: ropeFactor * scenario.rope.massPerLength }),
  };
}
