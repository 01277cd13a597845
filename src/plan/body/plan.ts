import type { Finding } from '../../findings/finding.js';
import { least } from '../../math/numbers.js';
import { verdictOf } from '../../model/verdict.js';
import { type RobotModel, type RobotScenario, withStandIns } from '../../robot/model.js';
import type { Progress } from '../arms/planning-model.js';
import { failedShare } from '../checks/check.js';
import { describePlan } from '../describe.js';
import { type Attempt, findPlan, type Planning, withoutObjection } from '../find-plan.js';
import { openingOf, sectionsOf } from '../gait/parts.js';
import { programmeOf } from '../gait/search.js';
import type { Remedy } from '../result.js';
import { type Alternative, type PlanOptions, planOrSuggest, scenarioAlternatives } from '../suggest.js';
import { CLEARANCE } from '../tuning.js';
import { assembleWholeBody, referenceOf } from './assemble.js';
import { addExits } from './exits.js';
import { checkLoads, checkRope } from './judge.js';
import { laidOut } from './laid-out.js';
import { solveWholeBody } from './optimise/whole-body-motion.js';
import { type RobotCandidate, type RobotSeed, robotCandidates } from './options.js';
import { motorShare, type Peak } from './peaks.js';
import type { RobotPlanning } from './proxy/robot-planning.js';
import { hardwareRemedy, otherJumps } from './remedies.js';
import type { RobotSummary, WholeBodyPlan } from './result.js';
import { standingOf } from './standing.js';
import { MOST_CURABLE } from './tuning.js';
import { placeholdersOf } from './verdict.js';

export interface WholeBodyOptions extends PlanOptions {
  /** The same robot with some keys changed. With it, a plan that fails also tries stronger motors, or handles. */
  refit?: (set: Remedy['set']) => RobotScenario;
}

/** With where its searches ended, for those of a robot much like it to start from. */
export interface SeededPlan extends WholeBodyPlan {
  seed: RobotSeed;
}

export function describeLimbs({ tree, arms, legs }: RobotModel): RobotSummary['limbs'] {
  const limbs = { leftHand: arms[0], rightHand: arms[1], leftFoot: legs[0], rightFoot: legs[1] };
  return Object.fromEntries(
    Object.entries(limbs).map(([name, { end, driven }]) => [
      name,
      { link: tree.links[end].name, joints: driven.map((link) => tree.links[link].joint.name) },
    ]),
  );
}

/** How many times over the busiest joint takes what the verdict allows it, and when. */
function worstUse({ robot, scenario }: WholeBodyPlan['summary']): Peak {
  const uses = robot.joints.flatMap((use): Peak[] => {
    const share = motorShare(use);
    const { value, t } = use.utilisation;
    return share && Number.isFinite(share.value)
      ? [share, { value: value / (1 - scenario.robot.torqueReserve), t }]
      : [];
  });
  return least([{ value: 0, t: 0 }, ...uses], ({ value }) => -value);
}

/** Whether a motor is unknown or missing, which no other motion can mend. */
const lacksMotors = (robot: RobotModel): boolean =>
  placeholdersOf(robot).length > 0 || robot.motors.some(({ effort }) => effort.source === 'no motor');

function attemptOf(
  { robot, scenario }: RobotScenario,
  candidate: RobotCandidate,
  skips: number,
  progress: Progress,
): Attempt<SeededPlan> {
  const { model: planning, posing } = candidate;
  const programme = programmeOf(candidate, scenario, skips, progress);
  const { motion, plannings } = laidOut(candidate, sectionsOf(programme.opening, programme.parts, scenario));
  progress('Balancing the body', 0);
  const wholeBody = solveWholeBody(plannings, motion, posing, {
    seed: candidate.seed.body,
    isSketch: candidate.margin < CLEARANCE.screened.hopeless,
  });
  progress(`Checking ${skips} skips`, 0);
  const rope = checkRope(planning, programme.scenario, motion, wholeBody);
  const { checked: found, performance } = rope;
  const { sequence, status, selfClearance } = wholeBody;
  const ofRope = describePlan(candidate, programme, found, performance);
  const { efforts, ofMotors, ofGround } = checkLoads(robot, planning, wholeBody, rope);
  const clearsRope = ofRope.verdict === 'ok';
  const isEarly = ({ t = Infinity }: Finding): boolean => t < motion.steadyFrom;
  candidate.feedback.strainsBody = [...wholeBody.findings, ...ofMotors, ...ofGround].some(isEarly);
  const findings = [
    ...ofRope.findings,
    // The loads of a motion that misses the rope are those of no real skip, so only the worst are named.
    ...(clearsRope ? ofMotors : ofMotors.slice(0, 2)),
    ...ofGround,
  ];
  if (findings.length === 0) findings.push(...addExits(robot, sequence.segments, motion, candidate, programme));
  const heights = sequence.segments.flatMap(({ clips }) =>
    clips.flatMap(({ body }) => [...body.values.filter((_, i) => i % body.size === 1)]),
  );
  const summary: WholeBodyPlan['summary'] = {
    ...ofRope,
    ...verdictOf(findings),
    // The search's own scenario has the robot's knees bent.
    scenario: { ...ofRope.scenario, robot: { ...scenario.robot, manner: planning.scenario.robot.manner } },
    jump: { ...ofRope.jump, dip: -Math.min(...heights), peakForce: efforts.peakGroundForce.value },
    robot: {
      name: robot.tree.name,
      limbs: describeLimbs(robot),
      assumptions: robot.assumptions,
      clearsRope,
      soleHeight: programme.parts[0].model.feet.highest,
      status,
      selfClearance,
      ...efforts,
    },
  };
  const worst = worstUse(summary);
  const { from, to, heel, toe } = efforts.centreOfPressure;
  const isFarFromBalance = to - from > MOST_CURABLE.soles * (toe - heel);
  const isSteady = worst.t > motion.steadyFrom && worst.t < motion.landing;
  const isOverworked = worst.value > (isSteady ? 1 : MOST_CURABLE.bySwing);
  // The loads of a solve that did not settle are those of no real motion.
  const asksTooMuch = status !== 'out of iterations' && (isFarFromBalance || isOverworked);
  const plan = assembleWholeBody(referenceOf(robot, sequence, performance), summary, performance);
  return {
    // The seed is the search's, and no part of what a plan shows or stores.
    plan: Object.defineProperty(plan, 'seed', { value: { ...candidate.seed, body: wholeBody.seed } }) as SeededPlan,
    checked: found,
    shortfall: clearsRope ? Math.atan(worst.value) : Math.PI + failedShare(found.check),
    // Another swing leaves the legs' work, and the steady cycle, as they are.
    isIncurable: clearsRope && (lacksMotors(robot) || asksTooMuch),
  };
}

/** One search, with nothing else tried if it fails. */
export function* robotPlanning(
  { robot, scenario }: RobotScenario,
  skips: number,
  progress: Progress,
  seed?: RobotSeed,
): Planning<SeededPlan> {
  const abandoned = new Set<RobotPlanning>();
  const attempt = (candidate: RobotCandidate): Attempt<SeededPlan> => {
    const made = attemptOf({ robot, scenario }, candidate, skips, progress);
    if (made.isIncurable) abandoned.add(candidate.model);
    const { summary } = made.plan;
    const isBold = !scenario.robot.manner && summary.scenario.robot.manner === 'bold';
    const isNear = worstUse(summary).value < MOST_CURABLE.byChoice;
    const hasOther = isBold || (openingOf(scenario).auto && isNear);
    return hasOther && !lacksMotors(robot) ? { ...made, isIncurable: false } : made;
  };
  const candidates = robotCandidates(
    standingOf(withStandIns(robot)),
    openingOf(scenario),
    { abandoned, seed },
    progress,
  );
  const plan = yield* findPlan(candidates, attempt, progress, abandoned);
  const { robot: own, unseen } = plan.summary;
  own.clearsRope &&= unseen?.passed === unseen?.cases;
  own.chosen = scenario.auto && [...scenario.auto];
  return plan;
}

export function wholeBodyPlanning(given: RobotScenario, options: WholeBodyOptions): Planning<WholeBodyPlan> {
  const { robot, scenario } = given;
  const { refit } = options;
  function* alternativesTo(failed: WholeBodyPlan): Generator<Alternative<WholeBodyPlan>> {
    if (placeholdersOf(robot).length > 0) return;
    const jumps =
      scenario.auto || lacksMotors(robot) ? [] : otherJumps(standingOf(withStandIns(robot)), scenario, failed);
    yield* scenarioAlternatives<WholeBodyPlan>(scenario, jumps, (other, ...rest) =>
      robotPlanning({ robot, scenario: other }, ...rest),
    );
    const change = hardwareRemedy(failed);
    if (change && refit) yield { change, plan: (...rest) => robotPlanning(refit(change.set), ...rest) };
  }
  return planOrSuggest(scenario, options, (...rest) => robotPlanning(given, ...rest), alternativesTo);
}

/** Plans for a robot from a file: a motion from rest to rest that obeys its dynamics, with the torques that it takes. */
export const planWholeBody = (given: RobotScenario, options: WholeBodyOptions = {}): WholeBodyPlan =>
  withoutObjection(wholeBodyPlanning(given, options));
