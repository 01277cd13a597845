// A run's log is a ROS 2 bag in MCAP, with a message for each tick, and one for each thing that its host did or saw.
import { ABORTS, STAGES } from '../../control/messages.js';

export const LOG_FORMAT = 'skiprope log';
export const LOG_VERSION = 1;

/** It is the file's metadata record of the name `LOG_FORMAT`, as JSON under the key `header`. */
export interface LogHeader {
  version: number;
  /** The command that ran, and when. */
  command: 'control' | 'unitree';
  date: string;
  /** Of the robot and the motion, to tell this plan from any other. */
  plan: string;
  jointNames: readonly string[];
  skips: number;
  hasRope: boolean;
  /** False if it only listened. */
  drivesMotors: boolean;
}

/** What the program around the controller can have against going on. */
export const HOST_ABORTS = ['late', 'silence', 'motor fault', 'heat', 'other commander', 'error'] as const;
export type HostAbort = (typeof HOST_ABORTS)[number];

export interface LogEvent {
  /** On the controller's clock. */
  t: number;
  /** A log with no `end` is of a run that was killed. */
  kind: HostAbort | 'start' | 'stop' | 'damp' | 'refused' | 'dropped' | 'end';
  text: string;
}

export const EVENT = {
  topic: '/skiprope/events',
  type: 'skiprope_msgs/Event',
  definition: 'float64 t\nstring kind\nstring text',
};

const JOINTS = -1;

/** Each field of a tick is so many numbers, or one for each joint, or one of some words. Those not known are NaN. */
const FIELDS = {
  t: 1,
  plan_time: 1,
  lateness: 1,
  skips: 1,
  stage: STAGES,
  abort: ['', ...ABORTS],
  fallback: ['', ...ABORTS],
  q: JOINTS,
  qd: JOINTS,
  tau: JOINTS,
  gyro: 3,
  acc: 3,
  orientation: 4,
  planned_q: JOINTS,
  command_q: JOINTS,
  command_qd: JOINTS,
  command_kp: JOINTS,
  command_kd: JOINTS,
  command_tau: JOINTS,
  root: 7,
  root_velocity: 6,
  foot_loads: 2,
  acc_bias: 3,
  gyro_bias: 3,
  height_error: 1,
  hand_errors: 2,
  rope_pull: 1,
  rope_lag: 1,
} as const;

type Fields = typeof FIELDS;
type Field = keyof Fields;
const NAMES = Object.keys(FIELDS) as Field[];

export type LoggedTick = {
  [Name in Field]: Fields[Name] extends readonly (infer Word)[]
    ? Word
    : Fields[Name] extends 1
      ? number
      : ArrayLike<number>;
};

function typeOf(name: Field): string {
  const size = FIELDS[name];
  if (typeof size !== 'number') return 'string';
  return size === 1 ? 'float64' : `float32[${size === JOINTS ? '' : size}]`;
}

export const TICK = {
  topic: '/skiprope/ticks',
  type: 'skiprope_msgs/Tick',
  definition: NAMES.map((name) => `${typeOf(name)} ${name}`).join('\n'),
};

/** A tick as plain numbers, in which form it passes from the controller's thread to the one that writes. */
export class TickRecord {
  readonly numbers: Float64Array;
  /** Views of those. A word is its place in its list. */
  readonly fields: Record<Field, Float64Array>;

  constructor(joints: number) {
    const sizes = NAMES.map((name) => FIELDS[name]).map((size) =>
      typeof size !== 'number' ? 1 : size === JOINTS ? joints : size,
    );
    let at = 0;
    this.numbers = new Float64Array(sizes.reduce((sum, size) => sum + size)).fill(Number.NaN);
    const views = sizes.map((size, i) => {
      at += size;
      return [NAMES[i], this.numbers.subarray(at - size, at)];
    });
    this.fields = Object.fromEntries(views);
  }

  message(): LoggedTick {
    const entries = NAMES.map((name) => {
      const [size, values] = [FIELDS[name], this.fields[name]];
      return [name, typeof size !== 'number' ? size[values[0]] : size === 1 ? values[0] : Float32Array.from(values)];
    });
    return Object.fromEntries(entries);
  }
}
