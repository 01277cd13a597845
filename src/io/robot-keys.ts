import { InputError } from '../math/errors.js';
import type { LimitOverrides, LinkOverrides } from '../model/scenario.js';
import { readChoice } from './names.js';
import { type Quantity, readQuantity } from './units.js';
import { isMapping } from './yaml.js';

const LINK_KEYS = ['leftHand', 'rightHand', 'leftFoot', 'rightFoot', 'leftGrip', 'rightGrip'] as const;
const LIMIT_QUANTITIES = {
  effort: 'torque',
  velocity: 'angular speed',
  lower: 'angle',
  upper: 'angle',
} satisfies Record<string, Quantity>;
const LIMIT_KEYS = Object.keys(LIMIT_QUANTITIES) as (keyof typeof LIMIT_QUANTITIES)[];

function entries(key: string, value: unknown): [string, unknown][] {
  if (isMapping(value)) return Object.entries(value);
  throw new InputError(`${key} must hold keys and values, but is ${JSON.stringify(value)}.`);
}

export function readText(key: string, value: unknown): string {
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  throw new InputError(`${key} is ${JSON.stringify(value)}, but must be text.`);
}

function readPoint(key: string, value: unknown): number[] {
  const parts = Array.isArray(value)
    ? value
    : String(value)
        .split(/[\s,[\]]+/)
        .filter(Boolean);
  if (parts.length === 3) return parts.map((part) => readQuantity(key, part, 'length'));
  throw new InputError(`${key} is ${JSON.stringify(value)}, but must be x, y and z.`);
}

export function readLinks(key: string, value: unknown): LinkOverrides {
  return Object.fromEntries(
    entries(key, value).map(([given, item]) => {
      const name = readChoice(`A key of ${key}`, given, LINK_KEYS);
      return [name, (name.endsWith('Grip') ? readPoint : readText)(`${key}.${name}`, item)];
    }),
  );
}

export function readLimits(key: string, value: unknown): LimitOverrides {
  const readJoint = (joint: string, limits: unknown) =>
    entries(`${key}.${joint}`, limits).map(([given, item]) => {
      const name = readChoice(`A key of ${key}.${joint}`, given, LIMIT_KEYS);
      const amount = readQuantity(`${key}.${joint}.${name}`, item, LIMIT_QUANTITIES[name]);
      if (amount > 0 || name === 'lower' || name === 'upper') return [name, amount];
      throw new InputError(`${key}.${joint}.${name} is ${item}, but must be above 0.`);
    });
  return Object.fromEntries(
    entries(key, value).map(([joint, limits]) => [joint, Object.fromEntries(readJoint(joint, limits))]),
  );
}
