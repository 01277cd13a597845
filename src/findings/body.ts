import {
  centimetres,
  centimetresDown,
  centimetresUp,
  percent,
  rounded,
  roundedDown,
  roundedUp,
  seconds,
  smallLength,
} from '../math/format.js';
import type { With } from './fields.js';

export const unitsOf = ({ kind }: { kind: string }): Record<'torque' | 'speed', string> =>
  kind === 'slide' ? { torque: 'N', speed: 'm/s' } : { torque: 'N·m', speed: 'rad/s' };

const SOURCES: Record<string, string> = { URDF: 'the URDF', MJCF: 'the MJCF' };

/** `kind` is the joint's, and `source` is where its limit was given. */
type Overload = With<'part' | 't' | 'value' | 'limit', { kind: string; source: string }>;
const sourceOf = ({ source }: Overload): string => SOURCES[source] ?? source;

/** The limit is what the motor has at that moment. There is a `speed` where that is not its full torque. */
type Weakness = Overload & { share: number; reserve: number; speed?: number };

function weakness(finding: Weakness): string {
  const { part, t, value, limit, share, reserve, speed } = finding;
  const units = unitsOf(finding);
  const there = speed === undefined ? '' : ` at ${rounded(speed, 3)} ${units.speed}`;
  const has = `the ${roundedDown(limit)} ${units.torque} of ${sourceOf(finding)}${there}`;
  const against = share > 1 ? 'over' : `which leaves less than robot.torqueReserve (${percent(reserve)}) of`;
  return `${part} needs ${roundedUp(value)} ${units.torque} at t = ${seconds(t)}, ${against} ${has}.`;
}

function overspeed(finding: Overload): string {
  const { part, t, value, limit } = finding;
  const { speed } = unitsOf(finding);
  return `${part} needs ${roundedUp(value)} ${speed} at t = ${seconds(t)}, over the ${rounded(limit)} ${speed} of ${sourceOf(finding)}.`;
}

const unsupplied =
  (what: string, unit: string) =>
  ({ t, value, limit }: With<'t' | 'value' | 'limit'>): string =>
    `In flight at t = ${seconds(t)} the motion needs a ${what} of ${roundedUp(value)} ${unit} that nothing supplies; ${roundedDown(limit, 2)} ${unit} is the most that counts as none.`;

type Travel = With<'part', { from: number; to: number; lower?: number; upper?: number }>;

export const JOINT_CHECKS = {
  torque: weakness,
  speed: overspeed,
  'continuous torque': ({ part, value, limit, kind }: With<'part' | 'value' | 'limit', { kind: string }>) =>
    `${part} needs ${roundedUp(value)} ${unitsOf({ kind }).torque} RMS to keep skipping, over its continuousTorque of ${roundedDown(limit)}.`,
  'no motor': ({ part, t, value, kind }: With<'part' | 't' | 'value', { kind: string }>) =>
    `${part} has no motor, but needs ${roundedUp(value)} ${unitsOf({ kind }).torque} at t = ${seconds(t)}. Give it an effort in robot.limits, or lock it with equal lower and upper.`,
  range: ({ part, from, to, lower = -Infinity, upper = Infinity }: Travel) =>
    `${part} goes from ${rounded(from)} to ${rounded(to)}, outside its range of ${lower} to ${upper}.`,
  placeholders: ({ file, joints }: { file: string; joints: string[] }) =>
    `The ${file} has placeholders for the effort or speed limits of ${joints.length} joints, which so cannot pass. Give real ones in robot.limits or robot.motors: ${joints.join(', ')}.`,
};

export const GROUND_CHECKS = {
  friction: ({ t, value, limit, force }: With<'t' | 'value' | 'limit', { force: number }>) =>
    `The feet slip or leave the floor at t = ${seconds(t)}: they need ${roundedUp(force)} N more than it can give, ` +
    `and a friction of up to ${roundedUp(value, 2)} where world.footFriction is ${limit}.`,
  tipping: ({ t, value, from, to, heel, toe }: With<'t' | 'value', Record<'from' | 'to' | 'heel' | 'toe', number>>) =>
    `The robot tips at t = ${seconds(t)}: it needs ${roundedUp(value)} N·m more than the soles can give. ` +
    `The centre of pressure goes from ${centimetresDown(from)} to ${centimetresUp(to)}, and the soles from ${centimetresUp(heel)} to ${centimetresDown(toe)}.`,
  'residual force': unsupplied('force', 'N'),
  'residual moment': unsupplied('moment', 'N·m'),
};

/** The checks of a robot's whole body. */
export const BODY_CHECKS = {
  ...JOINT_CHECKS,
  ...GROUND_CHECKS,
  'path error': ({ part, t, value }: With<'part' | 't' | 'value' | 'limit'>) =>
    `The ${part} miss ${part === 'arms' ? "the hands'" : 'their'} path by ${centimetres(value)} at t = ${seconds(t)}.`,
  flip: ({ part, t }: With<'part' | 't'>) => `${part} flips at t = ${seconds(t)}.`,
  'self-collision': ({ part, t, value, other }: With<'part' | 't' | 'value', { other: string }>) =>
    `The robot hits itself: ${part} goes ${smallLength(-value)} into ${other} at t = ${seconds(t)}.`,
};
