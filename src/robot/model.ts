import { metres, rounded } from '../math/format.js';
import { type Scenario, STANDARD_GRAVITY } from '../model/scenario.js';
import { type Anatomy, type Hints, measure } from './anatomy.js';
import { fitBody } from './body-fit.js';
import { withHandles } from './handles.js';
import { type LinkShape, shapesOf } from './link-shapes.js';
import { type Motor, motorsOf, type Overrides, withRanges } from './motors.js';
import { type Multibody, multibodyOf } from './multibody.js';
import type { Tree } from './tree.js';

/** All that is constant about a humanoid, as plain data. */
export interface RobotModel extends Anatomy {
  /** The hands' links include the rope's handles, which `dimensions.mass` leaves out. */
  tree: Tree;
  shapes: LinkShape[];
  /** One for each movable joint, in the file's order. */
  motors: Motor[];
}

/** A robot, and a scenario that has its dimensions. */
export interface RobotScenario {
  robot: RobotModel;
  scenario: Scenario;
}

// What stands in for a placeholder: the robot's weight on a lever of this share of its height, and this many rad/s.
const STAND_IN = { lever: 0.3, velocity: 30 };

export function robotModelOf(given: Tree, hints: Hints, overrides: Overrides, handleMass = 0): RobotModel {
  const tree = withRanges(given, overrides.limits);
  const body = multibodyOf(tree);
  const { upright, ...anatomy } = measure(body, hints);
  const fit = fitBody(upright, anatomy, hints.surfaces ?? []);
  const shapes = shapesOf(upright, anatomy, fit);
  anatomy.assumptions.push(
    fit.guessed.length > 0
      ? `The feet are boxes, and the rest is capsules. For want of meshes, these are as thick as a humanoid's usually are: ${fit.guessed.join(', ')}.`
      : 'The feet are boxes, and the rest is capsules that cover the meshes.',
  );
  const effort = STAND_IN.lever * anatomy.dimensions.height * body.mass * STANDARD_GRAVITY;
  const motors = motorsOf(tree, overrides, { effort, velocity: STAND_IN.velocity });
  if (handleMass > 0) {
    const form =
      hints.handleLength > 0 ? `an even rod of ${metres(hints.handleLength)} from the grip` : 'a point at the grip';
    anatomy.assumptions.push(
      `Each hand carries a handle of ${rounded(handleMass)} kg, as ${form}. robot.mass leaves them out.`,
    );
  }
  return { ...anatomy, tree: withHandles(upright.body.tree, anatomy.arms, handleMass), motors, shapes };
}

/** Its multibody, with the motors' rotors. */
export const dynamicsOf = ({ tree, motors }: RobotModel): Multibody =>
  multibodyOf(
    tree,
    motors.map(({ armature }) => armature),
  );
