import { InputError } from '../math/errors.js';
import { jointMatcher } from '../model/joint-patterns.js';
import type { LimitOverrides, MotorOverrides } from '../model/scenario.js';
import { isWelded, type Joint, type Tree } from './tree.js';

/**
 * A `placeholder` is a limit that the file leaves out, or sets to 0 or to a value too large to be meant. An `unstated`
 * one is a speed that the format has no place for. A joint that is `locked`, is a `mimic` or has `no motor` gives no torque.
 * Only stored plans have one that is `assumed`.
 */
export const LIMIT_SOURCES = [
  'URDF',
  'MJCF',
  'robot.motors',
  'robot.limits',
  'placeholder',
  'unstated',
  'locked',
  'mimic',
  'no motor',
  'assumed',
] as const;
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
  /** The RMS torque that it can keep up, where that is known. */
  continuousTorque?: number;
  fullTorqueSpeed: number;
  noLoadSpeed: number;
  /** The fastest that the joint may go. All three speeds are infinite where none is known. */
  speedLimit: number;
  /** It loses friction + damping × speed. */
  friction: number;
  damping: number;
  /** Further terms of that, in speed² and speed³. */
  higherDamping?: readonly [number, number];
  kp?: number;
  kd?: number;
  /** The driving torque and the speed limit as they were given. */
  effort: Limit;
  velocity: Limit;
}

const PLACEHOLDER_FROM = { effort: 1000, velocity: 100 };

/** In N·m/rad and N·m·s/rad: far past any drive's, and no loop would be stable with more. */
export const MOST_GAINS = { kp: 1e6, kd: 1e4 };

export type MotorValues = MotorOverrides[string];

export interface Overrides {
  limits?: LimitOverrides;
  motors?: MotorOverrides;
  /** For each joint, a preset's description of its motor. */
  presets?: readonly (MotorValues | undefined)[];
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

/** A limit of the file's that is no placeholder. */
export function statedLimit(joint: Joint, kind: 'effort' | 'velocity'): number | undefined {
  const value = joint[kind];
  return value && value > 0 && value < PLACEHOLDER_FROM[kind] ? value : undefined;
}

/** Whether a limit is a real one, which a motion can be held to. */
export const isJudged = ({ value, source }: Limit): boolean => Boolean(value) && source !== 'placeholder';

export const hasMotor = ({ drivingTorque }: Motor): boolean => drivingTorque > 0;

type StandIn = Record<'effort' | 'velocity', number>;

function motorInFile(joint: Joint, standIn: StandIn): Motor {
  const { armature = 0, friction = 0, damping = 0, higherDamping, curve, format = 'URDF' } = joint;
  const [statedEffort, statedSpeed] = [statedLimit(joint, 'effort'), statedLimit(joint, 'velocity')];
  const isDriven = !isWelded(joint) && !joint.isPassive && !joint.mimic;
  const hasNoSpeed = !isDriven || (format === 'MJCF' && joint.velocity === undefined);
  const undriven: Limit = { value: 0, source: joint.mimic ? 'mimic' : isWelded(joint) ? 'locked' : 'no motor' };
  const torque = isDriven ? (statedEffort ?? standIn.effort) : 0;
  // A speed that follows from a motor's voltage is meant, however high it is.
  const speedLimit = hasNoSpeed ? Infinity : (curve?.noLoadSpeed ?? statedSpeed ?? standIn.velocity);
  return {
    armature,
    drivingTorque: torque,
    brakingTorque: torque,
    fullTorqueSpeed: curve?.fullTorqueSpeed ?? speedLimit,
    noLoadSpeed: speedLimit,
    speedLimit,
    friction,
    damping,
    higherDamping,
    effort: isDriven ? { value: joint.effort, source: statedEffort ? format : 'placeholder' } : undriven,
    velocity: hasNoSpeed
      ? { source: 'unstated' }
      : { value: joint.velocity, source: curve || statedSpeed ? format : 'placeholder' },
  };
}

/** Takes away the motors of the joints that are moved by none of their own. */
export const withoutIdleMotors = ({ joints }: Tree, motors: readonly Motor[]): Motor[] =>
  motors.map((motor, i) => {
    if (!joints[i].mimic && !isWelded(joints[i])) return motor;
    const { armature, friction, damping, higherDamping } = motor;
    return { ...motorInFile(joints[i], { effort: 0, velocity: 0 }), armature, friction, damping, higherDamping };
  });

/** A motor as robot.motors and robot.limits change it. The second outranks the first. */
function changed(name: string, motor: Motor, values: MotorValues, limits: LimitOverrides[string] = {}): Motor {
  const limitOf = (fromLimits: number | undefined, fromMotors: number | undefined, earlier: Limit): Limit => {
    if (fromLimits !== undefined) return { value: fromLimits, source: 'robot.limits' };
    return fromMotors === undefined ? earlier : { value: fromMotors, source: 'robot.motors' };
  };
  const drivingTorque = limits.effort ?? values.drivingTorque ?? motor.drivingTorque;
  const usualBraking = motor.brakingTorque === motor.drivingTorque ? drivingTorque : motor.brakingTorque;
  const speedLimit = limits.velocity ?? values.noLoadSpeed ?? motor.speedLimit;
  const hasCurve = motor.fullTorqueSpeed < motor.noLoadSpeed;
  const { noLoadSpeed = hasCurve ? motor.noLoadSpeed : speedLimit } = values;
  const { fullTorqueSpeed = hasCurve ? motor.fullTorqueSpeed : noLoadSpeed } = values;
  if (fullTorqueSpeed > noLoadSpeed) {
    throw new InputError(
      `The motor of ${name} has a fullTorqueSpeed of ${fullTorqueSpeed}, but gives no torque from ${noLoadSpeed}. Correct it, or noLoadSpeed, in robot.motors.`,
    );
  }
  if (fullTorqueSpeed < noLoadSpeed && noLoadSpeed === Infinity)
    throw new InputError(`The motor of ${name} has a fullTorqueSpeed, so it needs a noLoadSpeed in robot.motors.`);
  // A speed limit below the motor's own cuts its curve off, and one above stretches it.
  const stretch = speedLimit > noLoadSpeed ? speedLimit / noLoadSpeed : 1;
  return {
    armature: values.armature ?? motor.armature,
    drivingTorque,
    brakingTorque: drivingTorque > 0 ? (limits.effort ?? values.brakingTorque ?? usualBraking) : 0,
    continuousTorque: values.continuousTorque ?? motor.continuousTorque,
    fullTorqueSpeed: stretch * fullTorqueSpeed,
    noLoadSpeed: stretch * noLoadSpeed,
    speedLimit,
    friction: values.friction ?? motor.friction,
    damping: values.damping ?? motor.damping,
    higherDamping: values.damping === undefined ? motor.higherDamping : undefined,
    kp: values.kp ?? motor.kp,
    kd: values.kd ?? motor.kd,
    effort: limitOf(limits.effort, values.drivingTorque, motor.effort),
    velocity: limitOf(limits.velocity, values.noLoadSpeed, motor.velocity),
  };
}

/** A preset tells more of a motor than its file does, but never gives it more. */
function withPreset({ name, curve }: Joint, inFile: Motor, preset?: MotorValues): Motor {
  if (!preset || curve || !hasMotor(inFile)) return inFile;
  const motor = changed(name, inFile, preset);
  const [torque, speed] = [inFile.effort, inFile.velocity].map((limit) => (isJudged(limit) && limit.value) || Infinity);
  return {
    ...motor,
    drivingTorque: Math.min(motor.drivingTorque, torque),
    brakingTorque: Math.min(motor.brakingTorque, torque),
    speedLimit: Math.min(motor.speedLimit, speed),
    effort: torque < motor.drivingTorque ? inFile.effort : motor.effort,
    velocity: speed < motor.speedLimit ? inFile.velocity : motor.velocity,
  };
}

/** The same motors, with what robot.motors and robot.limits say of them. */
export function changedMotors(tree: Tree, motors: readonly Motor[], overrides: Overrides): Motor[] {
  const limits = byJoint('robot.limits', tree, overrides.limits);
  const values = byJoint('robot.motors', tree, overrides.motors);
  return withoutIdleMotors(
    tree,
    tree.joints.map(({ name }, i) => changed(name, motors[i], values[i], limits[i])),
  );
}

/** `standIn` lets the motion of a joint with a placeholder be gentle. */
export function motorsOf(tree: Tree, overrides: Overrides, standIn: StandIn): Motor[] {
  const motors = tree.joints.map((joint, i) => withPreset(joint, motorInFile(joint, standIn), overrides.presets?.[i]));
  return changedMotors(tree, motors, overrides);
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

/** The least and the most torque that each motor has at its speed. Past its speed limit it only brakes. */
export function writeTorqueRanges(motors: readonly Motor[], speeds: Float64Array, out: TorqueRanges): void {
  for (let i = 0; i < motors.length; i++) {
    const share = torqueShareAt(motors[i], speeds[i]);
    const driving = Math.abs(speeds[i]) > motors[i].speedLimit ? 0 : share * motors[i].drivingTorque;
    const braking = share * motors[i].brakingTorque;
    out.least[i] = speeds[i] > 0 ? -braking : -driving;
    out.most[i] = speeds[i] < 0 ? braking : driving;
  }
}

export type TorqueRanges = Record<'least' | 'most', Float64Array>;

export const torqueRanges = ({ length }: readonly Motor[]): TorqueRanges => ({
  least: new Float64Array(length),
  most: new Float64Array(length),
});

// In rad/s: friction changes its sign over about this speed, and not in a step.
const CREEP = 0.05;

/** The part of the friction that grows with speed. */
export function dampingTorque({ damping, higherDamping }: Motor, speed: number): number {
  if (!higherDamping) return damping * speed;
  return (damping + higherDamping[0] * Math.abs(speed) + higherDamping[1] * speed * speed) * speed;
}

export const frictionTorque = (motor: Motor, speed: number): number =>
  (motor.friction * speed) / Math.sqrt(speed * speed + CREEP * CREEP) + dampingTorque(motor, speed);

// The share of its driving torque that a motor is taken to have past its no-load speed, where the speed is the fault.
const LEAST_SHARE = 0.05;

/** The share that a torque takes of what the motor has at that speed. */
export const utilisation = (motor: Motor, speed: number, torque: number): number =>
  Math.abs(torque) / Math.max(availableTorque(motor, speed, torque), LEAST_SHARE * motor.drivingTorque);
