import type { Finding } from '../../findings/finding.js';
import type { Scenario } from '../../model/scenario.js';
import type { RobotModel } from '../../robot/model.js';
import { isJudged, type Motor } from '../../robot/motors.js';
import { fileKind, type Joint } from '../../robot/tree.js';
import { busiestFirst, type EffortSummary, type JointUse, motorShare } from './peaks.js';
import { TOLERANCE } from './tuning.js';

const isTooWeak = ({ effort, utilisation }: JointUse, reserve: number): boolean =>
  isJudged(effort.limit) && utilisation.value > 1 - reserve && utilisation.available > 0;
const isTooSlow = ({ velocity }: JointUse): boolean =>
  isJudged(velocity.limit) && velocity.value > (velocity.limit.value as number);
const isTooHot = ({ rmsTorque = 0, continuousTorque = Infinity }: JointUse): boolean => rmsTorque > continuousTorque;
const lacksMotor = ({ effort }: JointUse): boolean => effort.limit.source === 'no motor' && effort.value > 0;

/** Whether a joint asks more of its motor than the verdict allows. */
export const isOverworked = (use: JointUse, reserve: number): boolean =>
  isTooWeak(use, reserve) || isTooSlow(use) || isTooHot(use) || lacksMotor(use);

function weakness({ name, effort, utilisation }: JointUse, { kind }: Joint, motor: Motor, reserve: number): Finding {
  const { torque, speed, available, value: share, t } = utilisation;
  return {
    check: 'torque',
    part: name,
    t,
    value: Math.abs(torque),
    limit: available,
    kind,
    source: effort.limit.source,
    share,
    reserve,
    speed: available === motor.drivingTorque ? undefined : Math.abs(speed),
  };
}

function overspeed({ name, velocity: { t, value, limit } }: JointUse, { kind }: Joint, motor: Motor): Finding {
  return { check: 'speed', part: name, t, value, limit: motor.speedLimit, kind, source: limit.source };
}

function jointFindings(use: JointUse, joint: Joint, motor: Motor, reserve: number): Finding[] {
  const { name: part, range, effort } = use;
  const { from, to, lower = -Infinity, upper = Infinity } = range;
  const ofTorque = isTooWeak(use, reserve) && weakness(use, joint, motor, reserve);
  const ofSpeed = isTooSlow(use) && overspeed(use, joint, motor);
  const findings: (Finding | false)[] = [
    lacksMotor(use) && { check: 'no motor', part, t: effort.t, value: effort.value, limit: 0, kind: joint.kind },
    ...(motorShare(use)?.by === 'speed' ? [ofSpeed, ofTorque] : [ofTorque, ofSpeed]),
    isTooHot(use) && {
      check: 'continuous torque',
      part,
      value: use.rmsTorque as number,
      limit: use.continuousTorque as number,
      kind: joint.kind,
    },
    (from < lower - 1e-6 || to > upper + 1e-6) && { check: 'range', part, ...range },
  ];
  return findings.filter((finding) => finding !== false);
}

/** The joints whose file has a placeholder for a limit. */
export const placeholdersOf = ({ tree, motors }: RobotModel): string[] =>
  tree.joints
    .filter((_, i) => [motors[i].effort.source, motors[i].velocity.source].includes('placeholder'))
    .map(({ name }) => name);

/** A finding for each limit passed, the busiest joint first, and one for the placeholders, which are never a pass. */
export function motorFindings(robot: RobotModel, uses: readonly JointUse[], reserve: number): Finding[] {
  const { tree, motors } = robot;
  const findings = busiestFirst(uses).flatMap((i) => jointFindings(uses[i], tree.joints[i], motors[i], reserve));
  const joints = placeholdersOf(robot);
  return joints.length === 0 ? findings : [...findings, { check: 'placeholders', file: fileKind(tree), joints }];
}

/** What the ground would have to do, and cannot. `height` is that of the centre of mass, and `ropeForce` the peak at a hand. */
export function groundFindings(
  efforts: EffortSummary,
  { robot, world }: Scenario,
  height: number,
  ropeForce = 0,
): Finding[] {
  const { residualForce, residualMoment, beyondFriction, beyondSoles, frictionNeeded, centreOfPressure } = efforts;
  const weight = robot.mass * world.gravity;
  const pull = TOLERANCE.rope * ropeForce;
  const [mostForce, mostMoment] = [TOLERANCE.force * weight + 2 * pull, (TOLERANCE.moment * weight + pull) * height];
  const { from, to, heel, toe } = centreOfPressure;
  const findings: Finding[] = [];
  if (beyondFriction.value > mostForce || frictionNeeded.value > world.footFriction) {
    const { t, value: force } = beyondFriction;
    findings.push({ check: 'friction', t, value: frictionNeeded.value, limit: world.footFriction, force });
  }
  if (beyondSoles.value > mostMoment || from < heel || to > toe)
    findings.push({ check: 'tipping', ...beyondSoles, limit: mostMoment, ...centreOfPressure });
  if (residualForce.value > mostForce && beyondFriction.value <= mostForce)
    findings.push({ check: 'residual force', ...residualForce, limit: mostForce });
  if (residualMoment.value > mostMoment && beyondSoles.value <= mostMoment)
    findings.push({ check: 'residual moment', ...residualMoment, limit: mostMoment });
  return findings;
}
