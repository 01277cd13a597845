import { create, createUnitDependencies, type Unit, unitDependencies } from 'mathjs';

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
  force: { unit: 'N', example: '200 N' },
  torque: { unit: 'N m', example: '50 N m' },
  angle: { unit: 'rad', example: '30 deg' },
  'angular speed': { unit: 'rad/s', example: '20 rad/s' },
  'moment of inertia': { unit: 'kg m^2', example: '0.01 kg m^2' },
  'torque per angle': { unit: 'N m/rad', example: '40 N m/rad' },
  'torque per angular speed': { unit: 'N m s/rad', example: '2.5 N m s/rad' },
  share: { unit: '', example: '0.1 or 10%' },
  number: { unit: '', example: '1.2' },
} as const;

export type Quantity = keyof typeof QUANTITIES;

/** How datasheets write units, and how mathjs does. */
const SPELLINGS: [typed: RegExp, known: string][] = [
  [/(?<=[a-z])[-.](?=[a-z])|[·⋅∙•×]/gi, ' '],
  [/\b([mk]?N)m(s?)\b/, '$1 m $2'],
  [/[°º]/g, ' deg'],
  [/[µμ]/g, 'u'],
  [/²/g, '^2'],
  [/³/g, '^3'],
];

// A cadence counts turns, but a motor's speed is an angle.
const RPM = /^(rpm|(r|rev)\/min)$/i;

let readUnit: ((text: string) => Unit) | undefined;

function unitReader(): (text: string) => Unit {
  const math = create({ unitDependencies, createUnitDependencies });
  math.createUnit('rpm', { definition: '1 minute^-1', aliases: ['RPM'] });
  return (text) => math.unit(SPELLINGS.reduce((spelt, [typed, known]) => spelt.replace(typed, known), text));
}

const NUMBER_THEN_UNIT = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(.*)$/i;

/** Splits "35 cm" into its number, which is NaN if there is none, and its unit, which is empty for a bare number. */
export function splitQuantity(value: number | string): { amount: number; unit: string } {
  const [, amount, unit = ''] = NUMBER_THEN_UNIT.exec(String(value).trim().replace(/^[−–]/, '-')) ?? [];
  return { amount: Number(amount), unit };
}

/** The amount in SI, which a bare number already is; or what is wrong with it, worded to follow `key is value, `. */
export function toSi(value: number | string, quantity: Quantity): number | string {
  const { amount, unit } = splitQuantity(value);
  const { unit: si, example } = QUANTITIES[quantity];
  const one = `${quantity.startsWith('a') ? 'an' : 'a'} ${quantity}`;
  if (unit.startsWith(',')) return 'but decimals are written with a point, not a comma';
  if (!Number.isFinite(amount)) return `but must be a finite ${quantity}, such as ${example}`;
  if (unit === '') return amount;
  // Rounding the conversion makes "35 cm" the same number as 0.35.
  const rounded = (exact: number): number => Number(exact.toPrecision(15));
  if (quantity === 'share' && unit === '%') return rounded(amount / 100);
  if (quantity === 'angular speed' && RPM.test(unit)) return (amount * Math.PI) / 30;
  if (si === '') return `but must be a plain number, such as ${example}`;
  readUnit ??= unitReader();
  let given: Unit;
  try {
    given = readUnit(`${amount} ${unit}`);
  } catch {
    return `and "${unit}" is not a known unit. Give ${one}, such as ${example}`;
  }
  if (given.equalBase(readUnit(si))) return rounded(given.toNumber(si));
  return `which is not ${one}. Give one such as ${example}`;
}
