// What a control sets, and how a page's own option is read.
import { type Flag, InputError, PHASES, parseFlag, parseQuantity } from 'skiprope';

/** A scenario's key, or one of a page's own options, which has a `usual` value. */
export interface Option {
  name: string;
  label: string;
  usual?: string;
  /** Of a slider, in `unit`. Other values can be typed. */
  range?: [lowest: number, highest: number, step: number];
  unit?: keyof typeof UNITS;
  /** The command's flag that a page's own option stands for, and whose bounds it has. */
  flag?: Flag;
  choices?: readonly string[];
}

/** What each unit measures, and how many make one of SI's. */
export const UNITS = {
  '': ['number', 1],
  count: ['number', 1],
  m: ['length', 1],
  cm: ['length', 100],
  s: ['time', 1],
  ms: ['time', 1000],
  Hz: ['frequency', 1],
  rpm: ['frequency', 60],
  'm/s': ['speed', 1],
} as const;

/** What was typed for a page's own option. A number is in SI. */
export function readOption({ name, range, unit = '', flag, choices }: Option, text: string): number | string {
  if (flag) return parseFlag(name, text, flag);
  if (choices && !choices.includes(text))
    throw new InputError(`${name} is "${text}", but must be one of: ${choices.join(', ')}.`);
  if (!range) return text;
  const amount = parseQuantity(name, text, UNITS[unit][0]);
  if (unit === 'count' && !Number.isInteger(amount))
    throw new InputError(`${name} is "${text}", but must be a whole number.`);
  if (amount < 0 && range[0] >= 0) throw new InputError(`${name} is "${text}", but must be 0 or more.`);
  return amount;
}

export const HEIGHT: Option = { name: 'jump.height', label: 'Jump height', range: [2, 30, 1], unit: 'cm' };
export const CADENCE: Option = { name: 'jump.cadence', label: 'Cadence', range: [40, 180, 5], unit: 'rpm' };
export const ROPE_LENGTH: Option = { name: 'rope.length', label: 'Rope length', range: [2, 4, 0.01], unit: 'm' };
export const ARM_LENGTH: Option = { name: 'robot.armLength', label: 'Arm length', range: [30, 90, 1], unit: 'cm' };
export const ARM_SCALE: Option = { name: 'robot.scale.arms', label: 'Arm scale', usual: '1', range: [0.5, 2, 0.05] };

export const RATE: Option = {
  name: 'rate',
  label: 'Rate',
  usual: '100 Hz',
  range: [50, 1000, 50],
  unit: 'Hz',
  flag: 'model --rate',
};
export const CYCLES: Option = {
  name: 'cycles',
  label: 'Cycles',
  usual: '4',
  range: [1, 20, 1],
  unit: 'count',
  flag: 'model --cycles',
};
export const COMPARED_ARMS: Option[] = [
  ['short', 'Short arm', '35 cm'],
  ['middling', 'Middling arm', '50 cm'],
  ['long', 'Long arm', '65 cm'],
].map(([name, label, usual]) => ({
  name,
  label,
  usual,
  range: [20, 100, 1],
  unit: 'cm',
  flag: 'compare --arm-length',
}));
export const ARM_SCALES: Option[] = [
  { name: 'shortest', label: 'Shortest arms', usual: '0.9', range: [0.5, 2, 0.05] },
  { name: 'longest', label: 'Longest arms', usual: '1.2', range: [0.5, 2, 0.05] },
  { name: 'lengths', label: 'Lengths', usual: '4', range: [2, 16, 1], unit: 'count' },
];
export const FROM: Option = { name: 'from', label: 'From', usual: 'crouch', choices: PHASES };
export const HOLD: Option = { name: 'hold', label: 'Hold', usual: 'none', choices: ['none', 'apex', 'fall'] };
// Five is the fewest with a steady skip, which a rehearsal repeats.
export const SKIPS: Option = {
  name: 'skips',
  label: 'Skips planned',
  usual: '5',
  range: [1, 20, 1],
  unit: 'count',
  flag: 'plan --skips',
};
export const REHEARSED: Option = {
  name: 'rehearsed',
  label: 'Skips rehearsed',
  usual: '20',
  range: [1, 100, 1],
  unit: 'count',
  flag: 'rehearse --skips',
};
export const DELAY: Option = {
  name: 'delay',
  label: 'Sensor delay',
  usual: '4 ms',
  range: [0, 20, 1],
  unit: 'ms',
  flag: 'rehearse --delay',
};
export const NOISE: Option = {
  name: 'noise',
  label: 'Sensor noise',
  usual: '1',
  range: [0, 3, 0.1],
  flag: 'rehearse --noise',
};
export const FLOOR: Option = { name: 'floor', label: 'Floor', usual: 'soft', choices: ['soft', 'hard'] };
