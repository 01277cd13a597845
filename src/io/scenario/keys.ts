import * as z from 'zod';
import { FIT_LIMITS } from '../../model/bulge-fit.js';
import { LANDINGS, MANNERS, ROPE_DIRECTIONS, ROPE_SHAPES, SCENARIO_VERSION, STANCES } from '../../model/scenario.js';
import { findName } from '../names.js';
import { NOT_A_MAPPING, numberOrText, oneOf, quantity, ranged, sequence, text, UNITS, whole } from '../schemas.js';
import { splitQuantity } from '../units.js';
import { isMapping } from '../yaml.js';
import { ropePresetNames } from './presets.js';
import { LIMITS, LINKS, MOTORS, POINT, RPY } from './robot-keys.js';

const version = quantity(
  'number',
  z.number().refine((given) => given === SCENARIO_VERSION, `but this release reads version ${SCENARIO_VERSION}`),
);

// A bare 120 could be either.
const cadence = numberOrText('but must be a frequency, such as 120 rpm')
  .refine((value) => splitQuantity(value).unit !== '' || Number.isNaN(splitQuantity(value).amount), {
    error: ({ input }) => `which needs its unit: "${input} rpm" or "${input} Hz"`,
  })
  .pipe(ranged('frequency', 0.05, 20));

const orAuto = (schema: z.ZodType<number, number | string>, unit: string) =>
  z
    .union([schema, oneOf(['auto'])], { error: ({ errors }) => `${errors[0][0].message}, or auto` })
    .register(UNITS, { unit });

// Its other keys are the jump's, and are read as those are.
const part = z.preprocess(
  (given: { readonly skips: number | string }) =>
    isMapping(given)
      ? Object.fromEntries(Object.entries(given).map(([key, value]) => [findName(key, ['skips']) ?? key, value]))
      : given,
  z.looseObject({ skips: whole(1, 1000) }, NOT_A_MAPPING),
) as z.ZodType<{ skips: number }, { readonly skips: number | string } | Record<string, unknown>>;

const multiplier = ranged('number', 0.01, 100);

/** Every key of a scenario, with the schema that checks it and converts it to SI. */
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
  'robot.urdf': text,
  'robot.links': LINKS,
  'robot.imu.link': text,
  'robot.imu.offset': POINT,
  'robot.imu.rpy': RPY,
  'robot.limits': LIMITS,
  'robot.motors': MOTORS,
  'robot.scale.arms': ranged('share', 0.25, 4),
  'robot.scale.legs': ranged('share', 0.25, 4),
  'robot.scale.mass': ranged('share', 0.05, 20),
  'robot.torqueReserve': ranged('share', 0, 0.9),
  'robot.handError.size': ranged('share', 0, 0.5),
  'robot.handError.delay': ranged('time', 0, 0.2),
  'robot.manner': oneOf(MANNERS),
  'jump.height': orAuto(ranged('length', 1e-6, 100), 'm'),
  'jump.flightTime': ranged('time', 0.001, 20),
  'jump.launchSpeed': ranged('speed', 0.005, 50),
  'jump.period': ranged('time', 0.05, 20),
  'jump.cadence': orAuto(cadence, 'Hz'),
  'jump.turns': whole(1, 8),
  'jump.feet': sequence(oneOf(LANDINGS), 8),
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
  routine: sequence(part, 12),
  'rope.length': orAuto(ranged('length', 0.05, 50), 'm'),
  'rope.direction': oneOf(ROPE_DIRECTIONS),
  'rope.preset': oneOf(ropePresetNames),
  'rope.floorGap': ranged('length', 0, 5),
  'rope.shape': oneOf(ROPE_SHAPES),
  'rope.fitDegree': whole(1, FIT_LIMITS.degree),
  'rope.fitSamples': whole(3, FIT_LIMITS.samples),
  'rope.massPerLength': ranged('mass per length', 0.002, 2),
  'rope.diameter': ranged('length', 0.001, 0.05),
  'rope.dragCoefficient': ranged('number', 0, 5),
  'rope.handleLength': ranged('length', 0, 2),
  'rope.handleMass': ranged('mass', 0, 20),
  'world.gravity': ranged('acceleration', 0, 100),
  'world.airDensity': ranged('density', 0, 10),
  'world.floorFriction': ranged('number', 0, 2),
  'world.floorBounce': ranged('share', 0, 0.9),
  'world.footFriction': ranged('number', 0.05, 2),
};

export type Key = keyof typeof KEYS;
export const KEY_NAMES = Object.keys(KEYS) as Key[];

/** The keys that were given, in SI. */
export type Settings = { [Name in Key]?: z.output<(typeof KEYS)[Name]> };

export const HEIGHT_KEYS = ['jump.height', 'jump.flightTime', 'jump.launchSpeed'] as const;

/** Keys that say the same thing in different ways: a scenario gives one of each group. */
export const ALTERNATIVES: readonly (readonly Key[])[] = [HEIGHT_KEYS, ['jump.period', 'jump.cadence']];
