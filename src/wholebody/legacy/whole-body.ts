import { rounded } from '../../math/format.js';
import { clamp } from '../../math/numbers.js';
import { between, scale, subtract, type Vec3, vec3Of } from '../../math/spatial.js';
import type { RobotSpec, Scenario } from '../../model/scenario.js';
import { describePlan } from '../../plan/describe.js';
import { FIRST_GUESSES, type SwingChoice } from '../../plan/motion/swing-coordinates.js';
import type { WholeMotion } from '../../plan/motion/whole-motion.js';
import type { Progress } from '../../plan/planning-model.js';
import type { Plan, PlanSummary } from '../../plan/result.js';
import { findPlan } from '../../plan/search/find-plan.js';
import { type JumpChoice, nearbyJumps, type PlanOptions, planOrSuggest } from '../../plan/suggest.js';
import type { Humanoid, RobotScenario } from '../../robot/humanoid.js';
import { type Pair, pairOf } from '../../robot/limbs.js';
import { limitProblems } from '../../robot/limits.js';
import { ArticulatedMotion } from './articulated.js';
import { type EffortFrame, type EffortSummary, effortSampler, type RopeForces, summariseEfforts } from './efforts.js';
import { robotSkipper } from './robot-skipper.js';

export interface RobotSummary extends EffortSummary {
  name: string;
  /** The links found at the ends of the limbs, and the joints that move them. */
  limbs: Record<string, { link: string; joints: string[] }>;
  assumptions: string[];
  /** Whether the rope check passed, whatever the joints' limits say. */
  clearsRope: boolean;
  /** At the apex: above the jump's height in the bold manner. */
  soleHeight: number;
}

export interface WholeBodyPlan extends Plan {
  robot: Humanoid;
  /** The root and the joints at any time. */
  joints: ArticulatedMotion;
  effortAt(t: number): EffortFrame;
  summary: PlanSummary & { robot: RobotSummary };
}

export function describeLimbs({ anatomy: { tree, arms, legs } }: Humanoid): RobotSummary['limbs'] {
  const limbs = { leftHand: arms[0], rightHand: arms[1], leftFoot: legs[0], rightFoot: legs[1] };
  return Object.fromEntries(
    Object.entries(limbs).map(([name, { end, driven }]) => [
      name,
      { link: tree.links[end].name, joints: driven.map((link) => tree.links[link].joint.name) },
    ]),
  );
}

/** The mean force between evenly spaced impulses, since a jerk on a rope that cannot stretch has no force of its own. */
function forcesFrom(impulses: Pair<Vec3>[], interval: number): RopeForces {
  const mean = (i: number, side: number): Vec3 =>
    scale(subtract(impulses[i + 1][side], impulses[i][side]), 1 / interval);
  return (t) => {
    const place = Math.max(0, Math.min(impulses.length - 2, t / interval - 0.5));
    return pairOf((side) => between(mean(Math.floor(place), side), mean(Math.ceil(place), side), place % 1));
  };
}

const inManner = (scenario: Scenario, manner: RobotSpec['manner']): Scenario => ({
  ...scenario,
  robot: { ...scenario.robot, manner },
});

/** Unless the scenario fixes the manner, it gives up gentleness when one guess has not cleared the rope. */
function searchWith(robot: Humanoid, scenario: Scenario, skips: number, progress: Progress) {
  const search = (manner: RobotSpec['manner'], guesses: readonly SwingChoice[]) => {
    const skipper = robotSkipper({ robot, scenario: inManner(scenario, manner) });
    const embody = (motion: WholeMotion): ArticulatedMotion => new ArticulatedMotion(robot, skipper, motion);
    return { skipper, found: findPlan(skipper, skips, progress, { embody, guesses }) };
  };
  const { manner } = scenario.robot;
  const [first, ...others] = FIRST_GUESSES;
  const gentle = manner === 'bold' ? undefined : search('gentle', manner ? FIRST_GUESSES : [first]);
  return gentle && (manner || gentle.found.check.problems.length === 0) ? gentle : search('bold', [...others, first]);
}

function makePlan(robot: Humanoid, scenario: Scenario, skips: number, progress: Progress): WholeBodyPlan {
  const { skipper, found } = searchWith(robot, scenario, skips, progress);
  const joints = found.rig.body as ArticulatedMotion;
  const impulses: Pair<Vec3>[] = [];
  const plan = describePlan(skipper, found, {
    onFrame: ({ impulses: { left, right } }) => impulses.push([vec3Of(left), vec3Of(right)]),
  });
  const { gravity } = scenario.world;
  const effortAt = effortSampler(robot, joints, found.motion, gravity, forcesFrom(impulses, plan.frames[1].t));
  const efforts = summariseEfforts(robot, effortAt, plan.motion.duration, gravity);
  const problems = [...plan.summary.problems, ...limitProblems(robot.limits, efforts.joints)];
  const { tree, assumptions } = robot.anatomy;
  const summary: WholeBodyPlan['summary'] = {
    ...plan.summary,
    verdict: problems.length === 0 ? 'ok' : 'fails',
    problems,
    // The search's own scenario has the robot's knees bent.
    scenario: { ...plan.summary.scenario, robot: inManner(scenario, skipper.scenario.robot.manner).robot },
    robot: {
      name: tree.name,
      limbs: describeLimbs(robot),
      assumptions,
      clearsRope: plan.summary.verdict === 'ok',
      soleHeight: skipper.feet.highest,
      ...efforts,
    },
  };
  return { ...plan, robot, joints, effortAt, summary };
}

// No gentler jump makes up for more than this many times a limit.
const MOST_CURABLE = 2.5;

/** Lower jumps, and slower ones: the legs are eased by height, and the arms by cadence. */
function gentlerJumps({ summary: { robot, scenario } }: WholeBodyPlan): JumpChoice[] | string {
  if (!robot.clearsRope) return nearbyJumps(scenario);
  const uses = robot.joints.flatMap(({ effort, velocity }) => [effort, velocity]);
  if (uses.some(({ limit }) => limit.source === 'placeholder')) return [];
  const excess = Math.max(...uses.map(({ value, limit }) => value / (limit.value as number)));
  if (excess > MOST_CURABLE) return `With a limit passed ${rounded(excess, 2)} times over, no gentler jump is tried.`;
  const { height, period } = scenario.jump;
  const choice = (lower: number, slower: number): JumpChoice => ({
    height: Math.round(200 * lower * height) / 200,
    period: Number((slower * period).toFixed(2)),
  });
  const lower = clamp(0.93 / excess, 0.55, 0.88);
  return [choice(lower, 1), choice(lower, 1.15), choice(0.8 * lower, 1.1)];
}

/** Plans for a robot from a URDF: joint angles from rest to rest, with the torques that they take. */
export function planWholeBody({ robot, scenario }: RobotScenario, options: PlanOptions = {}): WholeBodyPlan {
  return planOrSuggest(
    scenario,
    options,
    (given, skips, progress) => makePlan(robot, given, skips, progress),
    gentlerJumps,
  );
}
