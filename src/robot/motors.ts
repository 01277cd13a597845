import { InputError } from '../math/errors.js';
import { jointMatcher } from '../model/joint-patterns.js';
import type { LimitOverrides, MotorOverrides } from '../model/scenario.js';
import { isLocked, type Joint, type Tree } from './tree.js';

/**
 * A placeholder is a limit that the file leaves out, or sets to 0 or to a value too large to be meant. One is assumed
 * where the file could not give it, as MJCF cannot a speed, or need not, as for a locked joint.
 */
export const LIMIT_SOURCES = ['URDF', 'MJCF', 'robot.motors', 'robot.limits', 'assumed', 'placeholder'] as const;
export type LimitSource = (typeof LIMIT_SOURCES)[number];

export interface Limit {
  value?: number;
  source: LimitSource;
}

/** A joint's drive. It has its full torque up to one speed, and then less, in a line, down to none. */
export interface Motor {
  armature: number;
  /** With the motion, and against it. */
  drivingTorque: number;
  brakingTorque: number;
  fullTorqueSpeed: number;
  noLoadSpeed: number;
  /** The fastest that the joint may go. */
  speedLimit: number;
  /** It loses friction + damping × speed. */
  friction: number;
  damping: number;
  kp?: number;
  kd?: number;
  /** The driving torque and the speed limit as they were given. */
  effort: Limit;
  velocity: Limit;
}

const PLACEHOLDER_FROM = { effort: 1000, velocity: 100 };
/** In rad/s, for MJCF. It is the speed of the Unitree G1's knee, the slowest joint in its legs. */
export const ASSUMED_SPEED = 20;

export interface Overrides {
  limits?: LimitOverrides;
  motors?: MotorOverrides;
}

/** What the patterns of a key say of each joint; later patterns outrank earlier ones. */
function byJoint<Values extends object>(
  key: string,
  { joints }: Tree,
  patterns: Record<string, Values> = {},
): Values[] {
  const rules = Object.entries(patterns).map(([pattern, values]) => {
    const matches = jointMatcher(pattern);
    if (joints.some(({ name }) => matches(name))) return { matches, values };
    throw new InputError(
      `${key} names "${pattern}", but the joints are: ${joints.map(({ name }) => name).join(', ')}.`,
    );
  });
  return joints.map(({ name }) =>
    Object.assign({}, ...rules.filter(({ matches }) => matches(name)).map(({ values }) => values)),
  );
}

/** The same tree, with the ranges of robot.limits. */
export function withRanges(tree: Tree, limits?: LimitOverrides): Tree {
  const given = byJoint('robot.limits', tree, limits);
  const joints = tree.joints.map((joint, i): Joint => {
    const { lower = joint.lower, upper = joint.upper } = given[i];
    if (lower <= upper) return { ...joint, lower, upper };
    throw new InputError(`The joint ${joint.name} has a lower limit of ${lower}, above its upper limit of ${upper}.`);
  });
  return {
    ...tree,
    joints,
    links: tree.links.map((link) => ({ ...link, joint: joints[link.joint.index] ?? link.joint })),
  };
}

function limitOf(
  kind: 'effort' | 'velocity',
  joint: Joint,
  standIn: number,
  fromMotors?: number,
  fromLimits?: number,
): Limit {
  if (fromLimits !== undefined) return { value: fromLimits, source: 'robot.limits' };
  if (fromMotors !== undefined) return { value: fromMotors, source: 'robot.motors' };
  const value = joint[kind];
  if (value && value > 0 && value < PLACEHOLDER_FROM[kind]) return { value, source: joint.format ?? 'URDF' };
  if (isLocked(joint)) return { value: standIn, source: 'assumed' };
  if (kind === 'velocity' && joint.format === 'MJCF') return { value: ASSUMED_SPEED, source: 'assumed' };
  return { value, source: 'placeholder' };
}

/** robot.limits outranks robot.motors, which outranks the file. `standIn` lets a placeholder's motion be gentle. */
export function motorsOf(tree: Tree, overrides: Overrides, standIn: Record<'effort' | 'velocity', number>): Motor[] {
  const [limits, motors] = [
    byJoint('robot.limits', tree, overrides.limits),
    byJoint('robot.motors', tree, overrides.motors),
  ];
  return tree.joints.map((joint, i): Motor => {
    const { armature = joint.armature ?? 0, friction = joint.friction ?? 0, damping = joint.damping ?? 0 } = motors[i];
    const { kp, kd, ...curve } = motors[i];
    const effort = limitOf('effort', joint, standIn.effort, curve.drivingTorque, limits[i].effort);
    const velocity = limitOf('velocity', joint, standIn.velocity, curve.noLoadSpeed, limits[i].velocity);
    const drivingTorque = effort.source === 'placeholder' ? standIn.effort : (effort.value as number);
    const speedLimit = velocity.source === 'placeholder' ? standIn.velocity : (velocity.value as number);
    const { noLoadSpeed = speedLimit, fullTorqueSpeed = noLoadSpeed } = curve;
    if (fullTorqueSpeed > noLoadSpeed) {
      throw new InputError(
        `The motor of ${joint.name} has a fullTorqueSpeed of ${fullTorqueSpeed}, but gives no torque from ${noLoadSpeed}. Correct it, or noLoadSpeed, in robot.motors.`,
      );
    }
    // A speed limit below the motor's own cuts its curve off, and one above stretches it.
    const stretch = Math.max(1, speedLimit / noLoadSpeed);
    return {
      ...{ armature, drivingTorque, brakingTorque: limits[i].effort ?? curve.brakingTorque ?? drivingTorque },
      ...{ fullTorqueSpeed: stretch * fullTorqueSpeed, noLoadSpeed: stretch * noLoadSpeed, speedLimit },
      ...{ friction, damping, kp, kd, effort, velocity },
    };
  });
}

/** The share of its full torque that a motor has at a speed. One with no curve has only its speed limit. */
export function torqueShareAt({ fullTorqueSpeed, noLoadSpeed }: Motor, speed: number): number {
  const size = Math.abs(speed);
  if (size <= fullTorqueSpeed || noLoadSpeed === fullTorqueSpeed) return 1;
  return size >= noLoadSpeed ? 0 : (noLoadSpeed - size) / (noLoadSpeed - fullTorqueSpeed);
}

/** The size of the most torque that it has at a speed, in the direction of `torque`. */
export const availableTorque = (motor: Motor, speed: number, torque: number): number =>
  (speed * torque < 0 ? motor.brakingTorque : motor.drivingTorque) * torqueShareAt(motor, speed);

// In rad/s: friction changes its sign over about this speed, and not in a step.
const CREEP = 0.05;

export const frictionTorque = ({ friction, damping }: Motor, speed: number): number =>
  (friction * speed) / Math.sqrt(speed * speed + CREEP * CREEP) + damping * speed;

// The share of its driving torque that a motor is taken to have past its no-load speed, where the speed is the fault.
const LEAST_SHARE = 0.05;

/** The share that a torque takes of what the motor has at that speed. */
export const utilisation = (motor: Motor, speed: number, torque: number): number =>
  Math.abs(torque) / Math.max(availableTorque(motor, speed, torque), LEAST_SHARE * motor.drivingTorque);
