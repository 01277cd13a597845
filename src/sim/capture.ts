import { Cursor } from '../math/spline.js';
import { heightOfFlight } from '../model/jump/ballistic.js';
import { jumpingWorld, type Scenario } from '../model/scenario.js';

export const METRES_IN = { m: 1, cm: 0.01, mm: 0.001, in: 0.0254 } as const;
export const SECONDS_IN = { s: 1, ms: 1e-3, us: 1e-6, ns: 1e-9 } as const;
export type LengthUnit = keyof typeof METRES_IN;
export type TimeUnit = keyof typeof SECONDS_IN;
export type UpAxis = 'z' | 'y';

/** In seconds. A later time is a clock's, and would leave too few digits for a step of the rope. */
export const LATEST_TIME = 1e6;
/** In Hz. It keeps 99% of a double under's five turns a second. */
export const DEFAULT_CUTOFF = 12;
/** In seconds: a fifth of a turn at two turns a second, which a cubic bridges to a few millimetres. */
export const DEFAULT_MAX_GAP = 0.1;

/** How a file of hands was read, and all that was done to it. Times are those of the run. */
export interface Capture {
  format: 'CSV' | 'TRC' | 'Motive' | 'Vicon' | 'Qualisys';
  left: string;
  right: string;
  units: LengthUnit;
  unitsFrom: 'header' | 'option' | 'default';
  up: UpAxis;
  /** Options that the file's header overruled. */
  overruled: { option: string; given: string; header: string }[];
  /** The file's time at the run's t = 0, in seconds. */
  timeOrigin: number;
  /** The last row, which was left out because the file is cut off in it. */
  cutRow?: number;
  /** The whole rows in the file, if its header declares another number. */
  rowCount?: { declared: number; found: number };
  /** The even rate, in Hz, that replaced uneven time stamps; the row whose stamp was furthest out, and by how long. */
  retimed?: { rate: number; row: number; error: number };
  /** Rows that were left out, since they come just after another and add nothing to it. */
  repeats?: { count: number; firstRow: number };
  /** Of the smoothing, in Hz; 0 for none. */
  cutoff: number;
  /** Those bridged. `list` stops at 100; one without a `marker` is of missing rows. */
  gaps: { count: number; longest: number; list: { marker?: string; t: number; duration: number }[] };
  /** The seconds left out at each end, where a marker was not seen. */
  trimmed: { start: number; end: number };
  /** The point of the floor that became the origin, and the angle about z through which the recording was then turned. */
  alignment?: { x: number; y: number; angle: number; turning: 'forward' | 'backward' | 'neither' };
  takeOff?: number;
  jump?: RecordedJump;
  /** If the person stands at either end of the recording. */
  skipping?: SkippingSpan;
}

/** When skipping begins and ends. Each is left out where the hands are skipping at that end of their motion. */
export interface SkippingSpan {
  from?: number;
  to?: number;
  /** When the hands would have the rope under the feet, if nothing else times the jumps. */
  passes?: number[];
}

export interface RecordedJump {
  soles?: string;
  pelvis?: string;
  /** When each jump is highest. */
  apexes: number[];
  /** The median of each. */
  period: number;
  height: number;
}

// A marker on a heel can rise further than any flight in the period would take it.
const MOST_FLIGHT_SHARE = 0.9;

/** The scenario, with the period and height of the jumps that were recorded. */
export function withRecordedJump(scenario: Scenario, capture?: Capture): Scenario {
  if (!capture?.jump) return scenario;
  const { period, height } = capture.jump;
  const highest = heightOfFlight(MOST_FLIGHT_SHARE * period, jumpingWorld(scenario).world.gravity);
  return { ...scenario, jump: { ...scenario.jump, period, height: Math.min(height, highest), style: {} } };
}

/** A jump that a file has: when it is highest, and the rope's turns in it. */
export interface GivenJump {
  apex: number;
  turns: number;
}

/** How many turns are due by a time, counted evenly between apexes, and at the nearest pace beyond them. */
export function turnCounter(jumps: readonly GivenJump[]): (t: number) => number {
  const cursor = new Cursor(Float64Array.from(jumps, ({ apex }) => apex));
  let made = 0;
  const counts = jumps.map(({ turns }) => {
    made += turns;
    return made - turns / 2;
  });
  return (t) => {
    const i = cursor.seek({ t });
    return counts[i] + ((counts[i + 1] - counts[i]) * (t - jumps[i].apex)) / (jumps[i + 1].apex - jumps[i].apex);
  };
}
