import { InputError } from '../math/errors.js';
import { metres } from '../math/format.js';
import { lengthOf, type Trajectory } from '../math/trajectory.js';
import type { MotionSample } from '../model/arms.js';
import { type Body, ScaledBody } from '../model/body.js';
import { Jump } from '../model/jump/jump.js';
import { reachOf, type Scenario } from '../model/scenario.js';

/** Told what is being done, and how much of it is done, from 0 to 1. */
export type Progress = (activity: string, share: number) => void;

/** At each inner time of an even series: the largest share of its speed limit, then of its effort limit, that a joint uses. */
export type Strains = (motion: Trajectory<MotionSample>, times: readonly number[]) => number[];

/** The robot, as the search for a plan sees it. */
export interface Skipper {
  scenario: Scenario;
  jump: Jump;
  /** Quick to pose, since the search poses it at every step. */
  body: Body;
  /** The share of their reach that the arms can use turn after turn. */
  steadyReach: number;
  /** How far the hands are outside the space that the arms can use, in metres; 0 or less inside it. */
  overreach(sample: MotionSample, isSteady: boolean): number;
  /** For a robot whose joints are known. `care` is the weight that the search gives to their limits. */
  joints?: { strains: Strains; care: number };
}

// An arm is neither locked straight nor folded flat.
const USABLE_REACH = { least: 0.35, most: 0.98 };

export function springScenario(scenario: Scenario): Scenario {
  if (scenario.jump.distance > 0) {
    throw new InputError(
      `jump.distance is ${metres(scenario.jump.distance)}, but a plan skips on the spot: it must be 0.`,
    );
  }
  return { ...scenario, jump: { ...scenario.jump, stance: 'spring' } };
}

/** A robot known only by the scenario's dimensions. */
export function scaledSkipper(given: Scenario): Skipper {
  const scenario = springScenario(given);
  const { shoulderHeight, shoulderWidth } = scenario.robot;
  const reach = reachOf(scenario);
  return {
    scenario,
    jump: new Jump(scenario),
    body: new ScaledBody(scenario),
    steadyReach: USABLE_REACH.most,
    overreach({ left: { position }, z }) {
      const out = position.y - shoulderWidth / 2;
      const distance = Math.sqrt(position.x ** 2 + out ** 2 + (position.z - shoulderHeight - z) ** 2);
      return Math.max(distance - USABLE_REACH.most * reach, USABLE_REACH.least * reach - distance, -out);
    },
  };
}

/** The most that a motion asks of the hands. */
export interface HandDemands {
  overreach: number;
  speed: number;
  acceleration: number;
}

export function handDemands(
  skipper: Skipper,
  motion: Trajectory<MotionSample>,
  times: readonly number[],
  isSteady: boolean,
): HandDemands {
  const demands = { overreach: -Infinity, speed: 0, acceleration: 0 };
  const sample = motion.createSample();
  for (const t of times) {
    const { velocity, acceleration } = motion.sample(t, sample).left;
    demands.overreach = Math.max(demands.overreach, skipper.overreach(sample, isSteady));
    demands.speed = Math.max(demands.speed, lengthOf(velocity));
    demands.acceleration = Math.max(demands.acceleration, lengthOf(acceleration));
  }
  return demands;
}
