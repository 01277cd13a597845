import { create, createUnitDependencies, type Unit, unitDependencies } from 'mathjs';
import { InputError } from '../math/errors.js';

/** Each kind of quantity, with its SI unit and an example for messages. */
export const QUANTITIES = {
  length: { unit: 'm', example: '35 cm' },
  time: { unit: 's', example: '400 ms' },
  frequency: { unit: 'Hz', example: '120 rpm' },
  speed: { unit: 'm/s', example: '2 m/s' },
  acceleration: { unit: 'm/s^2', example: '9.81 m/s^2' },
  mass: { unit: 'kg', example: '35 kg' },
  'mass per length': { unit: 'kg/m', example: '25 g/m' },
  density: { unit: 'kg/m^3', example: '1.2 kg/m^3' },
  torque: { unit: 'N m', example: '50 N m' },
  angle: { unit: 'rad', example: '30 deg' },
  'angular speed': { unit: 'rad/s', example: '20 rad/s' },
  number: { unit: '', example: '1.2' },
} as const;

export type Quantity = keyof typeof QUANTITIES;

let readUnit: ((text: string) => Unit) | undefined;

function unitReader(): (text: string) => Unit {
  const math = create({ unitDependencies, createUnitDependencies });
  math.createUnit('rpm', { definition: '1 minute^-1', aliases: ['RPM'] });
  // To mathjs, Nm would be a kind of metre.
  return (text) => math.unit(text.replace(/ Nm$/, ' N m'));
}

const NUMBER_THEN_UNIT = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(.*)$/i;

/** Splits "35 cm" into its number and its unit, which is empty for a bare number. */
export function splitQuantity(name: string, value: unknown, quantity: Quantity): { amount: number; unit: string } {
  const text = typeof value === 'number' || typeof value === 'string' ? String(value).trim() : JSON.stringify(value);
  const match = NUMBER_THEN_UNIT.exec(text);
  if (match?.[2].startsWith(','))
    throw new InputError(`${name} is "${text}": write decimals with a point, not a comma.`);
  if (!match || !Number.isFinite(Number(match[1]))) {
    throw new InputError(
      `${name} is "${text}", but must be a finite ${quantity}, such as ${QUANTITIES[quantity].example}.`,
    );
  }
  return { amount: Number(match[1]), unit: match[2] };
}

/** A bare number is SI; a string carries its unit. `name` says in messages where the value came from. */
export function readQuantity(name: string, value: unknown, quantity: Quantity): number {
  const { amount, unit } = splitQuantity(name, value, quantity);
  if (unit === '') return amount;
  const { unit: si, example } = QUANTITIES[quantity];
  if (si === '') throw new InputError(`${name} is "${value}", but must be a plain number, such as ${example}.`);
  readUnit ??= unitReader();
  let given: Unit;
  try {
    given = readUnit(`${amount} ${unit.replaceAll('²', '^2').replaceAll('³', '^3').replaceAll('·', ' ')}`);
  } catch {
    throw new InputError(
      `${name} is "${value}", and "${unit}" is not a known unit. Give a ${quantity}, such as ${example}.`,
    );
  }
  if (!given.equalBase(readUnit(si))) {
    throw new InputError(`${name} is "${value}", which is not a ${quantity}. Give one such as ${example}.`);
  }
  // Rounding the conversion makes "35 cm" the same number as 0.35.
  return Number(given.toNumber(si).toPrecision(15));
}
