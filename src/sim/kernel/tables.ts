import { POSE_SIZE } from '../../geometry/shapes.js';
import type { PointSample, Trajectory } from '../../math/trajectory.js';
import { type MotionSample, STAGES } from '../../model/arms.js';
import type { Body } from '../../model/body.js';
import { HandRow, Table } from './layout.js';
import type { Workspace } from './workspace.js';

// Enough for some hundred steps between two fillings, and few enough to stay in the cache.
const LEAST_ROWS = 32;
// Of a row: more than rounding can move a time.
const HAIR = 1e-6;
// Each halves the time in which a stage began.
const STAGE_BISECTIONS = 24;

/** Rows at even times, in a ring that moves on with the ropes that read it, so that memory does not grow with time. */
export abstract class MotionTable {
  address = 0;
  /** The times that its ropes will read next. Widen it with `need`, then `fill`. */
  private readonly wanted = { from: Infinity, to: -Infinity };
  protected readonly workspace: Workspace;
  protected readonly motion: Trajectory<MotionSample>;
  protected readonly sample: MotionSample;
  protected readonly origin: number;
  protected readonly spacing: number;
  private rows = LEAST_ROWS;
  private rowBytes = 0;
  /** The first and last rows that it holds. */
  private first = 0;
  private last = -1;

  constructor(workspace: Workspace, motion: Trajectory<MotionSample>, origin: number, spacing: number) {
    this.workspace = workspace;
    this.motion = motion;
    this.sample = motion.createSample();
    this.origin = origin;
    this.spacing = spacing;
  }

  /** Writes a row from `sample`. `follows` says that the row before it is there. */
  protected abstract write(row: number, follows: boolean): void;

  /** Makes room to read this many seconds at once. Call it before `reserve`. */
  span(seconds: number): void {
    while ((this.rows - 8) * this.spacing < seconds) this.rows *= 2;
  }

  protected reserveRows(rowBytes: number): void {
    this.rowBytes = rowBytes;
    this.address = this.workspace.reserve(8 * Table.count + this.rows * rowBytes);
  }

  need(from: number, to: number): void {
    const { wanted } = this;
    if (from < wanted.from) wanted.from = from;
    if (to > wanted.to) wanted.to = to;
  }

  /** Samples as much of what is needed as there is room for. */
  fill(): void {
    const { wanted, origin, spacing, sample } = this;
    if (wanted.from > wanted.to) return;
    const first = Math.floor((wanted.from - origin) / spacing - HAIR);
    const last = Math.min(first + this.rows - 1, Math.floor((wanted.to - origin) / spacing + 2 * HAIR) + 1);
    wanted.from = Infinity;
    wanted.to = -Infinity;
    if (first < this.first || first > this.last) {
      this.last = first - 1;
      this.workspace.claim().doubles.set([origin, 1 / spacing, this.rows], this.address / 8);
    }
    this.first = first;
    for (; this.last < last; this.last++) {
      sample.t = origin + (this.last + 1) * spacing;
      this.motion.fill(sample);
      this.write(this.last + 1, this.last >= first);
    }
  }

  /** The latest time that can be read. */
  get horizon(): number {
    return this.origin + (this.last - HAIR) * this.spacing;
  }

  protected addressOf(row: number): number {
    return this.address + 8 * Table.count + this.rowBytes * (row & (this.rows - 1));
  }
}

function writeHand({ position, velocity }: PointSample, doubles: Float64Array, at: number): void {
  doubles[at] = position.x;
  doubles[at + 1] = position.y;
  doubles[at + 2] = position.z;
  doubles[at + 3] = velocity.x;
  doubles[at + 4] = velocity.y;
  doubles[at + 5] = velocity.z;
}

/** The hands' positions and velocities, which the kernel joins with cubics, and the motion's stage. */
export class HandRows extends MotionTable {
  private stage = STAGES[0] as MotionSample['stage'];

  reserve(): void {
    this.reserveRows(8 * HandRow.count);
  }

  protected write(row: number, follows: boolean): void {
    const { sample, stage: before } = this;
    const { doubles } = this.workspace.claim();
    const at = this.addressOf(row) / 8;
    writeHand(sample.right, doubles, at + HandRow.right);
    writeHand(sample.left, doubles, at + HandRow.left);
    this.stage = sample.stage;
    doubles[at + HandRow.stage] = STAGES.indexOf(sample.stage);
    doubles[at + HandRow.stageFrom] = Infinity;
    if (!follows || before === sample.stage) return;
    const from = this.stageStart();
    this.workspace.claim().doubles[at + HandRow.stageFrom] = from;
  }

  /** When the sample's stage began, within the last row. */
  private stageStart(): number {
    const { sample, stage } = this;
    let from = sample.t;
    for (let pass = 0, stride = this.spacing / 2; pass < STAGE_BISECTIONS; pass++, stride /= 2)
      if (this.motion.sample(from - stride, sample).stage === stage) from -= stride;
    return from;
  }
}

/** A body's poses, which the kernel joins with lines. */
export class PoseRows extends MotionTable {
  private readonly body: Body;
  private readonly poses: Float64Array;

  constructor(workspace: Workspace, motion: Trajectory<MotionSample>, spacing: number, body: Body) {
    super(workspace, motion, 0, spacing);
    this.body = body;
    this.poses = new Float64Array(POSE_SIZE * body.shapes.length);
  }

  reserve(): void {
    this.reserveRows(this.workspace.realBytes * (this.poses.length + 1));
  }

  protected write(row: number): void {
    this.body.pose(this.sample, this.poses);
    const { reals, exports } = this.workspace.claim();
    reals.set(this.poses, this.addressOf(row) / this.workspace.realBytes);
    exports.measurePoses(this.address, row);
  }
}
