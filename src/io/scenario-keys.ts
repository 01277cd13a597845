import { InputError } from '../math/errors.js';
import { MANNERS, ROPE_SHAPES, SCENARIO_VERSION, STANCES } from '../model/scenario.js';
import { readChoice } from './names.js';
import { ropePresetNames } from './presets.js';
import { readLimits, readLinks, readText } from './robot-keys.js';
import { QUANTITIES, type Quantity, readQuantity, splitQuantity } from './units.js';

type Reader<Value> = ((key: string, value: unknown) => Value) & { unit?: string };

export function ranged(quantity: Quantity, lowest: number, highest: number): Reader<number> {
  const { unit } = QUANTITIES[quantity];
  const read = (key: string, value: unknown): number => {
    const si = readQuantity(key, value, quantity);
    if (si >= lowest && si <= highest) return si;
    throw new InputError(`${key} is ${value}, but must be from ${lowest} to ${`${highest} ${unit}`.trim()}.`);
  };
  return Object.assign(read, { unit });
}

export function whole(lowest: number, highest: number): Reader<number> {
  return (key, value) => {
    const count = readQuantity(key, value, 'number');
    if (Number.isInteger(count) && count >= lowest && count <= highest) return count;
    throw new InputError(`${key} is ${value}, but must be a whole number from ${lowest} to ${highest}.`);
  };
}

function oneOf<Name extends string>(choices: readonly Name[]): Reader<Name> {
  return (key, value) => readChoice(key, value, choices);
}

function version(key: string, value: unknown): number {
  if (Number(value) === SCENARIO_VERSION) return SCENARIO_VERSION;
  throw new InputError(`${key} is ${value}, but this release reads version ${SCENARIO_VERSION}.`);
}

function cadence(key: string, value: unknown): number {
  if (splitQuantity(key, value, 'frequency').unit !== '') return ranged('frequency', 0.05, 20)(key, value);
  throw new InputError(`${key} is ${value}, which needs its unit: "${value} rpm" or "${value} Hz".`);
}

function ropeLength(key: string, value: unknown): number | 'auto' {
  return String(value).trim().toLowerCase() === 'auto' ? 'auto' : ranged('length', 0.05, 50)(key, value);
}

const multiplier = ranged('number', 0.01, 100);

/** Every key of a scenario, with the reader that checks it and converts it to SI. */
export const KEYS = {
  version,
  'robot.shoulderHeight': ranged('length', 0.1, 10),
  'robot.shoulderWidth': ranged('length', 0.01, 10),
  'robot.armLength': ranged('length', 0.01, 10),
  'robot.height': ranged('length', 0.1, 15),
  'robot.mass': ranged('mass', 0.01, 10_000),
  'robot.footLength': ranged('length', 0.005, 5),
  'robot.stanceWidth': ranged('length', 0, 5),
  'robot.legs': whole(0, 16),
  'robot.maxHandSpeed': ranged('speed', 0.01, 100),
  'robot.maxHandAcceleration': ranged('acceleration', 0.1, 10_000),
  'robot.urdf': readText,
  'robot.links': readLinks,
  'robot.limits': readLimits,
  'robot.manner': oneOf(MANNERS),
  'jump.height': ranged('length', 1e-6, 100),
  'jump.flightTime': ranged('time', 0.001, 20),
  'jump.launchSpeed': ranged('speed', 0.005, 50),
  'jump.period': ranged('time', 0.05, 20),
  'jump.cadence': Object.assign(cadence, { unit: 'Hz' }),
  'jump.turns': whole(1, 8),
  'jump.distance': ranged('length', 0, 100),
  'jump.forwardSpeed': ranged('speed', 0, 100),
  'jump.stance': oneOf(STANCES),
  'jump.maxDip': ranged('length', 0.001, 10),
  'jump.style.fallMultiplier': multiplier,
  'jump.style.releaseTime': ranged('time', 0, 20),
  'jump.style.lowJumpMultiplier': multiplier,
  'jump.style.apexSpeed': ranged('speed', 0, 50),
  'jump.style.apexGravity': multiplier,
  'jump.style.arcScale': multiplier,
  'rope.length': Object.assign(ropeLength, { unit: 'm' }),
  'rope.preset': oneOf(ropePresetNames),
  'rope.floorGap': ranged('length', 0, 5),
  'rope.shape': oneOf(ROPE_SHAPES),
  'rope.massPerLength': ranged('mass per length', 0.002, 2),
  'rope.diameter': ranged('length', 0.001, 0.05),
  'rope.dragCoefficient': ranged('number', 0, 5),
  'rope.handleLength': ranged('length', 0, 2),
  'world.gravity': ranged('acceleration', 0, 100),
  'world.airDensity': ranged('density', 0, 10),
  'world.floorFriction': ranged('number', 0, 2),
} satisfies Record<string, Reader<unknown>>;

export type Key = keyof typeof KEYS;
export const KEY_NAMES = Object.keys(KEYS) as Key[];

/** The keys that were given, in SI. */
export type Settings = { [Name in Key]?: ReturnType<(typeof KEYS)[Name]> };

export const HEIGHT_KEYS = ['jump.height', 'jump.flightTime', 'jump.launchSpeed'] as const;

/** Keys that say the same thing in different ways: a scenario gives one of each group. */
export const ALTERNATIVES: readonly (readonly Key[])[] = [HEIGHT_KEYS, ['jump.period', 'jump.cadence']];
