import { least } from '../../math/numbers.js';
import { add, norm, scale, type Vec3 } from '../../math/spatial.js';
import { availableTorque, hasMotor, isJudged, type Limit, utilisation } from '../../robot/motors.js';
import { ROOT_DOFS } from '../../robot/multibody.js';
import type { EffortMeter } from './efforts.js';
import { type MotorGroup, motorGroupsOf } from './motor-groups.js';
import type { Standing } from './standing.js';
import { type SteadySpan, steadySkipOf } from './steady-skip.js';
import { CHECKS } from './tuning.js';

export interface Peak {
  value: number;
  t: number;
}

/** The most that a motion asks of a joint. */
export interface JointUse {
  name: string;
  range: { from: number; to: number; lower?: number; upper?: number };
  effort: Peak & { limit: Limit };
  velocity: Peak & { limit: Limit };
  /** Torque times speed, driving or braking, in W. */
  power: Peak;
  /** The largest share of what its motor has at the speed of the moment, with that torque, speed and amount. */
  utilisation: Peak & { torque: number; speed: number; available: number };
  /** Over a steady skip, and what its motor can keep up. Summaries of the first release have neither. */
  rmsTorque?: number;
  continuousTorque?: number;
  /** Its `motorShare`, where that is a number. */
  share?: number;
}

/** How much of its motor a joint takes, by torque, by speed or by RMS torque, whichever is most. */
export interface MotorShare extends Peak {
  by: 'torque' | 'speed' | 'continuous torque';
}

/** There is none for a motor that is not known or not needed. A joint that lacks one takes an infinite share. */
export function motorShare({
  effort,
  velocity,
  utilisation,
  rmsTorque = 0,
  continuousTorque,
}: JointUse): MotorShare | undefined {
  if (effort.limit.source === 'no motor') return { value: Infinity, t: effort.t, by: 'torque' };
  const shareOf = ({ value, t, limit }: JointUse['effort']): Peak => ({ value: value / (limit.value as number), t });
  // Past its no-load speed a motor has no torque to take a share of, and speed is the fault. Summaries of the first
  // release have only the peak torque.
  const { value, t } = utilisation?.available > 0 ? utilisation : shareOf(effort);
  const shares: MotorShare[] = [
    ...(isJudged(effort.limit) ? [{ value, t, by: 'torque' as const }] : []),
    ...(isJudged(velocity.limit) ? [{ ...shareOf(velocity), by: 'speed' as const }] : []),
    ...(continuousTorque ? [{ value: rmsTorque / continuousTorque, t, by: 'continuous torque' as const }] : []),
  ];
  return shares.length > 0 ? least(shares, (share) => -share.value) : undefined;
}

/** Places in `joints`, with the largest share of a motor first, and those that have none last. */
export function busiestFirst(joints: readonly JointUse[]): number[] {
  const shares = joints.map((use) => Math.min(Number.MAX_VALUE, motorShare(use)?.value ?? -1));
  return [...joints.keys()].sort((a, b) => shares[b] - shares[a]);
}

export interface EffortSummary {
  joints: JointUse[];
  /** The largest share of a motor among those of the arms, of the legs and of the waist, where there is one. */
  shares: Partial<Record<MotorGroup, number>>;
  /** The work that the motors do in a steady skip, in J. */
  energyPerSkip: number;
  /** The floor's largest upward force on both feet once they have landed, in N. */
  landingForce: number;
  /** In body weights. */
  peakGroundForce: Peak;
  /** These two count only while the feet carry half the weight: near take-off both are 0 over 0. The second is averaged over 10 ms. */
  frictionNeeded: Peak;
  centreOfPressure: { from: number; to: number; heel: number; toe: number };
  /** The largest of what no contact explains, averaged over 10 ms. */
  residualForce: Peak;
  residualMoment: Peak;
  /** The same for the stance alone: the force outside the friction cone, and the moment beyond the soles. */
  beyondFriction: Peak;
  beyondSoles: Peak;
}

const peak = (): Peak => ({ value: 0, t: 0 });
const finite = (limit: number): number | undefined => (Number.isFinite(limit) ? limit : undefined);

function raise(record: Peak, value: number, t: number): boolean {
  if (Math.abs(value) <= record.value) return false;
  record.value = Math.abs(value);
  record.t = t;
  return true;
}

function widen(range: { from: number; to: number }, value: number): void {
  range.from = Math.min(range.from, value);
  range.to = Math.max(range.to, value);
}

/** The mean of the latest few vectors, once `next` has joined them. */
function averaged(latest: Vec3[], next: Vec3): Vec3 {
  if (latest.push(next) > CHECKS.averaged) latest.shift();
  return scale(latest.reduce(add), 1 / latest.length);
}

/** The peaks over the whole motion. */
export function summariseEfforts(
  { robot, footprints }: Pick<Standing, 'robot' | 'footprints'>,
  meter: EffortMeter,
  steadySpans: readonly SteadySpan[],
  gravity: number,
): EffortSummary {
  const { tree, motors, legs, dimensions } = robot;
  const weight = dimensions.mass * gravity;
  const steady = steadySkipOf(meter, steadySpans);
  const joints = tree.joints.map(
    ({ name, lower, upper }, i): JointUse => ({
      name,
      range: { from: Infinity, to: -Infinity, lower: finite(lower), upper: finite(upper) },
      effort: { ...peak(), limit: motors[i].effort },
      velocity: { ...peak(), limit: motors[i].velocity },
      power: peak(),
      utilisation: { ...peak(), torque: 0, speed: 0, available: motors[i].drivingTorque },
      rmsTorque: steady.rmsTorques[i],
      continuousTorque: hasMotor(motors[i]) ? motors[i].continuousTorque : undefined,
    }),
  );
  const [[ankle]] = footprints;
  const summary: EffortSummary = {
    joints,
    shares: {},
    energyPerSkip: steady.energy,
    landingForce: 0,
    peakGroundForce: peak(),
    frictionNeeded: peak(),
    centreOfPressure: { from: Infinity, to: -Infinity, heel: ankle + legs[0].heel, toe: ankle + legs[0].toe },
    residualForce: peak(),
    residualMoment: peak(),
    beyondFriction: peak(),
    beyondSoles: peak(),
  };
  const { values, rates } = meter.posture;
  const [forces, moments, pressures] = [0, 1, 2].map((): Vec3[] => []);
  const times = meter.distinctSpans().flatMap(([from, to]) => {
    const first = Math.ceil(from * CHECKS.perSecond);
    return Array.from(
      { length: Math.max(0, Math.ceil(to * CHECKS.perSecond) - first) },
      (_, i) => (first + i) / CHECKS.perSecond,
    );
  });
  for (const t of times) {
    const { contact, efforts, groundForce, centreOfPressure, residualForce, residualMoment } = meter.forcesAt(t);
    for (let i = 0; i < joints.length; i++) {
      const [use, torque, speed] = [joints[i], efforts[i], rates[ROOT_DOFS + i]];
      widen(use.range, values[ROOT_DOFS + i]);
      raise(use.effort, torque, t);
      raise(use.velocity, speed, t);
      raise(use.power, torque * speed, t);
      if (hasMotor(motors[i]) && raise(use.utilisation, utilisation(motors[i], speed, torque), t))
        Object.assign(use.utilisation, { torque, speed, available: availableTorque(motors[i], speed, torque) });
    }
    const [force, moment] = [averaged(forces, residualForce), averaged(moments, residualMoment)].map(norm);
    const [turning, load] = averaged(pressures, [
      (centreOfPressure - meter.playback.cueAt({ t }).x) * groundForce[2],
      groundForce[2],
      0,
    ]);
    raise(summary.residualForce, force, t);
    raise(summary.residualMoment, moment, t);
    if (!contact) continue;
    const [x, y, z] = groundForce;
    raise(summary.beyondFriction, Math.min(force, norm(residualForce)), t);
    raise(summary.beyondSoles, Math.min(moment, norm(residualMoment)), t);
    raise(summary.peakGroundForce, z / weight, t);
    if (t > meter.playback.takeoffs[0]) summary.landingForce = Math.max(summary.landingForce, z);
    if (z < weight / 2) continue;
    raise(summary.frictionNeeded, Math.hypot(x, y) / z, t);
    if (load > weight / 2) widen(summary.centreOfPressure, turning / load);
  }
  for (const [i, group] of motorGroupsOf(robot).entries()) {
    const share = finite(motorShare(joints[i])?.value ?? Infinity);
    joints[i].share = share;
    if (group && share !== undefined) summary.shares[group] = Math.max(summary.shares[group] ?? 0, share);
  }
  return summary;
}
