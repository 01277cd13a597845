import { metres, rounded } from '../math/format.js';
import { type Scenario, STANDARD_GRAVITY } from '../model/scenario.js';
import { type Anatomy, type Hints, measure } from './anatomy.js';
import { fitBody } from './body-fit.js';
import { collisionModelOf } from './collision/build.js';
import type { CollisionModel } from './collision/model.js';
import { withHandles } from './handles.js';
import { findImu, type Imu } from './imu.js';
import { type LinkShape, shapesOf } from './link-shapes.js';
import { hasMotor, type Motor, motorsOf, type Overrides, withRanges } from './motors.js';
import { type Multibody, multibodyOf } from './multibody.js';
import { fileKind, type Tree } from './tree.js';

/** All that is constant about a humanoid, as plain data. */
export interface RobotModel extends Anatomy {
  /** The hands' links include the rope's handles, which `dimensions.mass` leaves out. */
  tree: Tree;
  /** What the rope and the floor meet. */
  shapes: LinkShape[];
  /** What it meets of itself. A plan that was stored in version 1 has none. */
  collision?: CollisionModel;
  /** One for each movable joint, in the file's order. */
  motors: Motor[];
  imu: Imu;
}

/** A robot, and a scenario that has its dimensions. */
export interface RobotScenario {
  robot: RobotModel;
  scenario: Scenario;
}

// What stands in for a placeholder: the robot's weight on a lever of this share of its height, and this many rad/s.
const STAND_IN = { lever: 0.3, velocity: 30 };

const standInEffort = ({ height, mass }: Anatomy['dimensions']): number =>
  STAND_IN.lever * height * mass * STANDARD_GRAVITY;

/** For a search, which needs a torque to weigh each joint's against: joints with no motor are given a stand-in. */
export function withStandIns(robot: RobotModel): RobotModel {
  const torque = standInEffort(robot.dimensions);
  const motors = robot.motors.map((motor) =>
    hasMotor(motor) ? motor : { ...motor, drivingTorque: torque, brakingTorque: torque },
  );
  return { ...robot, motors };
}

export function robotModelOf(given: Tree, hints: Hints, overrides: Overrides, handleMass = 0): RobotModel {
  const tree = withRanges(given, overrides.limits);
  const { upright, ...anatomy } = measure(multibodyOf(tree), hints);
  const fit = fitBody(upright, anatomy, hints.surfaces ?? []);
  const shapes = shapesOf(upright, anatomy, fit);
  anatomy.assumptions.push(
    fit.guessed.length > 0
      ? `The feet are boxes, and the rest is capsules. For want of meshes, these are as thick as a humanoid's usually are: ${fit.guessed.join(', ')}.`
      : 'The feet are boxes, and the rest is capsules that cover the meshes.',
  );
  const { collision, assumption } = collisionModelOf(upright, anatomy, shapes, hints);
  anatomy.assumptions.push(assumption);
  const motors = motorsOf(tree, overrides, { effort: standInEffort(anatomy.dimensions), velocity: STAND_IN.velocity });
  const unstated = motors.filter((motor) => hasMotor(motor) && motor.velocity.source === 'unstated').length;
  if (unstated > 0) {
    anatomy.assumptions.push(
      `The ${fileKind(tree)} gives no speed limit for ${unstated} of its joints, so their speed is not judged. Give theirs in robot.limits.`,
    );
  }
  if (handleMass > 0) {
    const form =
      hints.handleLength > 0 ? `an even rod of ${metres(hints.handleLength)} from the grip` : 'a point at the grip';
    anatomy.assumptions.push(
      `Each hand carries a handle of ${rounded(handleMass)} kg, as ${form}. robot.mass leaves them out.`,
    );
  }
  const { imu, assumption: ofImu } = findImu(tree, [...anatomy.legs, ...anatomy.arms], hints.sites, hints.imu);
  anatomy.assumptions.push(ofImu);
  return { ...anatomy, tree: withHandles(upright.body.tree, anatomy.arms, handleMass), motors, shapes, collision, imu };
}

/** Its multibody, with the motors' rotors. */
export const dynamicsOf = ({ tree, motors }: RobotModel): Multibody =>
  multibodyOf(
    tree,
    motors.map(({ armature }) => armature),
  );
