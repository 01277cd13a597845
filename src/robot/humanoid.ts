import type { LimitOverrides, Scenario } from '../model/scenario.js';
import { type Anatomy, type Hints, measure } from './anatomy.js';
import { capsulesOf, type LinkCapsule } from './capsules.js';
import { type JointLimits, resolveLimits } from './limits.js';
import type { Tree } from './tree.js';

export interface Humanoid {
  anatomy: Anatomy;
  capsules: LinkCapsule[];
  limits: JointLimits[];
}

/** A robot, and a scenario that has its dimensions. */
export interface RobotScenario {
  robot: Humanoid;
  scenario: Scenario;
}

export function humanoidOf(tree: Tree, hints: Hints, overrides: LimitOverrides): Humanoid {
  const limits = resolveLimits(tree, overrides);
  const anatomy = measure(tree, hints);
  return { anatomy, limits, capsules: capsulesOf(anatomy) };
}
