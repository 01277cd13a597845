import { least } from '../../math/numbers.js';
import { verdictOf } from '../../model/verdict.js';
import type { RobotScenario } from '../../robot/model.js';
import type { Progress } from '../arms/planning-model.js';
import { withoutObjection } from '../find-plan.js';
import { isPlain } from '../gait/parts.js';
import { skipsOf } from '../suggest.js';
import type { CaseResult, Seeded, WorstJoint } from '../sweep.js';
import { SPIN_UP_SKIPS } from '../tuning.js';
import type { RobotSeed } from './options.js';
import type { JointUse } from './peaks.js';
import { robotPlanning } from './plan.js';
import type { WholeBodyPlan } from './result.js';

export function caseResultOf({ summary }: WholeBodyPlan): CaseResult {
  const { findings, scenario, rope, loop, hands, timingWindow, robot } = summary;
  const { minimum, part, t } = summary.clearance;
  const worst = (amount: (use: JointUse) => number): WorstJoint => {
    const use = least(robot.joints, (joint) => -amount(joint));
    return { joint: use.name, value: amount(use) };
  };
  return {
    ...verdictOf(findings),
    ropeLength: rope.length,
    clearance: { minimum, part, t },
    bodyClearance: minimum,
    timingWindow,
    hands: { radius: loop.radius, peakForce: hands.peakForce, meanPower: hands.meanPower },
    robot: {
      armLength: scenario.robot.armLength,
      mass: scenario.robot.mass,
      clearsRope: robot.clearsRope,
      jump: { height: scenario.jump.height, period: scenario.jump.period },
      torque: worst(({ effort }) => effort.value),
      speed: worst(({ velocity }) => velocity.value),
      power: worst(({ power }) => power.value),
      share: worst(({ share = 0 }) => share),
      shares: robot.shares,
      energyPerSkip: robot.energyPerSkip,
      joints: robot.joints.map(({ name, effort, rmsTorque = 0, velocity, share }) => ({
        name,
        peakTorque: effort.value,
        rmsTorque,
        peakSpeed: velocity.value,
        share,
      })),
    },
  };
}

/** A whole plan from rest to rest, with as few skips as hold a steady one unless it `isKept`. One that misses the rope hands on the seed that it got. */
export function wholeBodyCase(
  given: RobotScenario,
  seed?: RobotSeed,
  progress: Progress = () => {},
  isKept = false,
): Seeded<RobotSeed> & { plan: WholeBodyPlan } {
  const { jump, routine } = given.scenario;
  const skips = skipsOf(given.scenario, !isKept && !routine && isPlain(jump) ? SPIN_UP_SKIPS + 2 : undefined);
  const planFrom = (from?: RobotSeed) => withoutObjection(robotPlanning(given, skips, progress, from));
  const first = planFrom(seed);
  // Its neighbours go on easing the motors from where it stops, so the first case does too.
  const again = !seed && first.summary.verdict === 'ok' ? planFrom(first.seed) : first;
  const plan = again.summary.verdict === 'ok' ? again : first;
  return { plan, result: caseResultOf(plan), seed: plan.summary.robot.clearsRope ? plan.seed : seed };
}
