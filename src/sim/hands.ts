import { InputError } from '../math/errors.js';
import { seconds } from '../math/format.js';
import { unwrap } from '../math/numbers.js';
import { Cursor, Spline } from '../math/spline.js';
import { AXES, type PointSample, scalarSample, Trajectory, type Vector } from '../math/trajectory.js';
import { type MotionSample, motionSample, SIDES, type Stage } from '../model/arms.js';
import type { Jump } from '../model/jump/jump.js';
import type { Phase } from '../model/jump/poses.js';
import type { Scenario } from '../model/scenario.js';
import type { Capture, GivenJump, SkippingSpan } from './capture.js';
import { stageAt } from './skipping.js';
import { TimedJumps } from './timed-jumps.js';

/** Where the hands are at a time. It must be smooth, and is also called a little either side of the run. */
export type HandFunction = (t: number) => { left: Vector; right: Vector };

/** Hand positions at increasing times, and the body's motion if the source had it. */
export interface HandTable {
  t: Float64Array;
  /** x, y and z. */
  left: Float64Array[];
  right: Float64Array[];
  body?: { x: Float64Array; z: Float64Array; soleX: Float64Array; soleZ: Float64Array; phases?: Phase[] };
  stages?: Stage[];
  /** Where each row was in its file, for messages. */
  lines: number[];
  /** How the file was read, and what it says of the jump. */
  capture?: Capture;
}

// In metres: soles lower than this are on the floor.
const ON_FLOOR = 1e-9;

/**
 * A table's own jumps, if it has several: recorded, or in its body's columns. Those columns are a plan's, which mixes
 * gaits, so each flight there has as many of the scenario's turns as fit into it.
 */
export function jumpsOf({ t, body, capture }: HandTable, { jump, routine }: Scenario): GivenJump[] | undefined {
  if (capture?.jump || !body) return capture?.jump?.apexes.map((apex) => ({ apex, turns: jump.turns }));
  const turnsIn = (flight: number): number =>
    Math.max(...(routine ?? [jump]).map(({ turns, period }) => (flight > period - period / turns ? turns : 1)));
  const jumps: GivenJump[] = [];
  let takeoff: number | undefined;
  for (let row = 1; row < t.length; row++) {
    const [wasUp, isUp] = [body.soleZ[row - 1] > ON_FLOOR, body.soleZ[row] > ON_FLOOR];
    if (isUp && !wasUp) takeoff = t[row - 1];
    if (wasUp && !isUp && takeoff !== undefined)
      jumps.push({ apex: (takeoff + t[row]) / 2, turns: turnsIn(t[row] - takeoff) });
  }
  return jumps.length > 1 ? jumps : undefined;
}

/** Hands of the user's own, on a body that makes the scenario's jump. */
abstract class GivenHands extends Trajectory<MotionSample> {
  private readonly jumps: TimedJumps;
  private readonly skipping: SkippingSpan;

  constructor(jump: Jump, skipping: SkippingSpan = {}, takeOff = 0) {
    super();
    this.jumps = new TimedJumps(jump, skipping, takeOff);
    this.skipping = skipping;
  }

  protected abstract fillHands(sample: MotionSample): void;

  createSample(): MotionSample {
    return motionSample();
  }

  fill(sample: MotionSample): void {
    this.jumps.fill(sample);
    sample.stage = stageAt(this.skipping, sample);
    this.fillHands(sample);
    // Only the simulation can tell where the rope is.
    sample.ropeAngle = 0;
    const { position: left } = sample.left;
    const { position: right } = sample.right;
    sample.handDistance = Math.sqrt((left.x - right.x) ** 2 + (left.y - right.y) ** 2 + (left.z - right.z) ** 2);
  }
}

// In Hz: enough to tell the turns of the fastest rope apart.
const TABULATED_RATE = 100;

/** A function's hands from t = 0 on. */
export function tabulated(hands: HandFunction, duration: number): Pick<HandTable, 't' | 'left' | 'right'> {
  const t = Float64Array.from({ length: Math.floor(duration * TABULATED_RATE) + 1 }, (_, row) => row / TABULATED_RATE);
  const [left, right] = SIDES.map(() => AXES.map(() => new Float64Array(t.length)));
  t.forEach((time, row) => {
    const now = hands(time);
    AXES.forEach((axis, i) => {
      left[i][row] = now.left[axis];
      right[i][row] = now.right[axis];
    });
  });
  return { left, right, t };
}

const DIFFERENCE_STEP = 1e-4;

export class FunctionHands extends GivenHands {
  private readonly hands: HandFunction;

  constructor(hands: HandFunction, jump: Jump, skipping?: SkippingSpan) {
    super(jump, skipping);
    this.hands = hands;
  }

  protected fillHands(sample: MotionSample): void {
    // Each result is copied at once, since the function may reuse it.
    const [before, now, after] = [-1, 0, 1].map((offset) => {
      const { left, right } = this.hands(sample.t + offset * DIFFERENCE_STEP);
      return { left: { ...left }, right: { ...right } };
    });
    for (const side of SIDES) {
      for (const axis of AXES) {
        const [earlier, value, later] = [before[side][axis], now[side][axis], after[side][axis]];
        if (!Number.isFinite(earlier + value + later)) {
          throw new InputError(`The hand function gives no finite ${side}.${axis} near t = ${seconds(sample.t)}.`);
        }
        sample[side].position[axis] = value;
        sample[side].velocity[axis] = (later - earlier) / (2 * DIFFERENCE_STEP);
        sample[side].acceleration[axis] = (later - 2 * value + earlier) / DIFFERENCE_STEP ** 2;
      }
    }
  }
}

/** Cubic splines through a table's hands. Its body, which has corners at take-off and landing, is joined by lines. */
export class TableHands extends GivenHands {
  private readonly table: HandTable;
  private readonly left: Spline[];
  private readonly right: Spline[];
  private readonly height?: Spline;
  private readonly cursor: Cursor;
  private readonly scalar = scalarSample();

  constructor(table: HandTable, jump: Jump) {
    super(jump, table.capture?.skipping, table.capture?.takeOff);
    this.table = table;
    [this.left, this.right] = SIDES.map((side) => table[side].map((values) => new Spline(table.t, values)));
    this.height = table.body && new Spline(table.t, table.body.z);
    this.cursor = new Cursor(table.t);
  }

  protected fillHands(sample: MotionSample): void {
    const { t: times, body, stages } = this.table;
    const { scalar } = this;
    scalar.t = sample.t;
    this.fillHand(this.left, sample.left);
    this.fillHand(this.right, sample.right);
    const row = this.cursor.seek(sample);
    if (stages) sample.stage = stages[row];
    if (!body) return;
    const share = (sample.t - times[row]) / (times[row + 1] - times[row]);
    sample.x = body.x[row] + share * (body.x[row + 1] - body.x[row]);
    sample.z = body.z[row] + share * (body.z[row + 1] - body.z[row]);
    sample.soleX = body.soleX[row] + share * (body.soleX[row + 1] - body.soleX[row]);
    sample.soleZ = body.soleZ[row] + share * (body.soleZ[row + 1] - body.soleZ[row]);
    sample.contact = sample.soleZ <= ON_FLOOR;
    if (body.phases) sample.phase = body.phases[share < 0.5 ? row : row + 1];
    this.height?.fill(scalar);
    sample.vz = scalar.rate;
    sample.az = scalar.acceleration;
  }

  private fillHand(splines: Spline[], { position, velocity, acceleration }: PointSample): void {
    const { scalar } = this;
    splines[0].fill(scalar);
    position.x = scalar.value;
    velocity.x = scalar.rate;
    acceleration.x = scalar.acceleration;
    splines[1].fill(scalar);
    position.y = scalar.value;
    velocity.y = scalar.rate;
    acceleration.y = scalar.acceleration;
    splines[2].fill(scalar);
    position.z = scalar.value;
    velocity.z = scalar.rate;
    acceleration.z = scalar.acceleration;
  }
}

/** Below this speed, in m/s, the hands have no heading. */
export const STILL = 0.02;

/** The angle and rate at which the hands circle at the start of a span of time, if they do. It needs no centre. */
export function circling(
  motion: Trajectory<MotionSample>,
  from: number,
  to: number,
): { angle: number; rate: number } | undefined {
  const headings: number[] = [];
  const steps = 500;
  for (let step = 0; step <= steps; step++) {
    const { left, right } = motion.sample(from + ((to - from) * step) / steps);
    const [vx, vz] = [(left.velocity.x + right.velocity.x) / 2, (left.velocity.z + right.velocity.z) / 2];
    const heading = Math.atan2(vz, -vx);
    const last = headings.at(-1) ?? heading;
    const unwrapped = unwrap(heading, last);
    if (Math.hypot(vx, vz) < STILL || Math.abs(unwrapped - last) > 1) return undefined;
    headings.push(unwrapped);
  }
  const swept = headings[steps] - headings[0];
  return Math.abs(swept) > 1
    ? { angle: headings[0] - (swept < 0 ? Math.PI : 0), rate: swept / (to - from) }
    : undefined;
}
