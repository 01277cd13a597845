import type { BodyPart, Shape } from '../../geometry/shapes.js';
import { quickestTurn } from '../../model/scenario.js';
import type { RopeState } from './chain.js';
import { Field, ShapeField, Size, type Task } from './layout.js';
import { packLayout, type Rig, Stepper } from './stepper.js';
import { HandRows, type MotionTable, PoseRows } from './tables.js';
import { type Precision, Workspace } from './workspace.js';

export interface BatchOptions {
  task: Task;
  precision: Precision;
  /** In seconds, between the rows of a rope's tables. By default, its longest step. */
  spacing?: (rig: Rig) => { hands: number; poses: number };
  /** The shapes whose gap is measured; by default, all. */
  watched?: readonly boolean[];
  /** The shape under which a trial measures. */
  foot?: number;
  /** Sets a rope's own fields, before its first step. */
  prepare?: (rope: Stepper, index: number) => void;
  /** Called when a rope's trace is full, and when it has arrived or diverged. */
  onReadings?: (index: number) => void;
}

// In seconds. The start and the jump are no slower for a slower turn, so they need as many rows as at this one.
const SLOWEST_TURN = 0.5;

/** For a smooth motion, whose tables need far fewer rows than the rope takes steps. */
export const spacingInTurns =
  (rows: { hands: number; poses: number }): BatchOptions['spacing'] =>
  ({ scenario }) => {
    const turn = Math.min(SLOWEST_TURN, quickestTurn(scenario));
    return { hands: turn / rows.hands, poses: turn / rows.poses };
  };

/** The kernel names a part by the bit at its place here. */
export const PARTS: readonly BodyPart[] = ['feet', 'legs', 'trunk', 'head', 'arms'];

export const haveSameShapes = (first: readonly Shape[] = [], second: readonly Shape[] = []): boolean =>
  first === second ||
  (first.length === second.length &&
    first.every(
      ({ kind, part, radius }, i) => kind === second[i].kind && part === second[i].part && radius === second[i].radius,
    ));

/** What one rope reads, and how far behind and ahead of its own time its hands are. */
interface Sources {
  hands: HandRows;
  poses?: PoseRows;
  lag: number;
  lead: number;
}

/**
 * Ropes with the same links and shapes, stepped in packs that fill a vector. Each has its own clock and its own steps,
 * so nothing that it does depends on the others.
 */
export class RopeBatch {
  readonly ropes: Stepper[] = [];
  private readonly workspace: Workspace;
  private readonly lanes: number;
  private readonly packs: number[] = [];
  private readonly sources: Sources[];
  private readonly tables: (HandRows | PoseRows)[] = [];
  private readonly onReadings?: (index: number) => void;
  private readonly running: Uint8Array;

  constructor(rigs: readonly Rig[], starts: readonly RopeState[], options: BatchOptions) {
    const workspace = new Workspace(options.precision);
    const [{ positions, isHalf = false }] = starts;
    const links = positions.length / 3 - 1;
    const shapes = rigs[0].body?.shapes ?? [];
    const isAlike = ({ body }: Rig, i: number): boolean =>
      starts[i].positions.length === positions.length &&
      (starts[i].isHalf ?? false) === isHalf &&
      haveSameShapes(body?.shapes, shapes);
    if (!rigs.every(isAlike))
      throw new Error('The ropes of a batch must have the same links, and bodies of the same shapes.');
    this.workspace = workspace;
    this.lanes = Size.vector / workspace.realBytes;
    this.onReadings = options.onReadings;
    this.running = new Uint8Array(rigs.length);

    // The last rope stands in, stopped, for those that the last pack lacks.
    const steppers: Stepper[] = [];
    const indexOf = (slot: number): number => Math.min(slot, rigs.length - 1);
    while (steppers.length < rigs.length) {
      const pack = workspace.reserve(packLayout(links, shapes.length, this.lanes).bytes);
      this.packs.push(pack);
      for (let lane = 0; lane < this.lanes; lane++) {
        const index = indexOf(steppers.length);
        steppers.push(new Stepper(workspace, pack, lane, rigs[index], starts[index]));
      }
    }
    this.ropes = steppers.slice(0, rigs.length);
    this.sources = this.shareTables(starts, options);
    for (const table of this.tables) table.reserve();
    const shapesAt = workspace.reserve(8 * ShapeField.count * shapes.length);
    const contacts = workspace.reserveScratch(Size.vector * Size.contact * shapes.length * links);
    workspace.settings = [options.task, links, isHalf, shapesAt, shapes.length, options.foot ?? 0, contacts];

    this.describeShapes(shapes, shapesAt, options.watched);
    steppers.forEach((rope, slot) => {
      rope.load(starts[indexOf(slot)]);
      rope.set(Field.isStopped, slot < rigs.length ? 0 : 1);
      options.prepare?.(rope, indexOf(slot));
    });
    this.begin();
  }

  /** Steps each rope to its `Field.until`, unless it stops before. */
  advance(): void {
    const { ropes, running, sources, lanes } = this;
    for (;;) {
      let isDone = true;
      for (let index = 0; index < ropes.length; index++) {
        running[index] = ropes[index].isRunning ? 1 : 0;
        if (running[index] === 0) continue;
        isDone = false;
        this.need(index, ropes[index].get(Field.until));
      }
      if (isDone) return;
      for (const table of this.tables) table.fill();
      for (let index = 0; index < ropes.length; index++) {
        const { hands, poses, lead } = sources[index];
        const poseHorizon = poses && this.seesBody(index) ? poses.horizon : Infinity;
        ropes[index].set(Field.horizon, Math.min(hands.horizon - lead, poseHorizon));
      }
      for (let first = 0; first < ropes.length; first += lanes) this.advancePack(first);
    }
  }

  advanceTo(t: number): void {
    for (const rope of this.ropes) rope.set(Field.until, t);
    this.advance();
  }

  /** Call it, if you like, after the last use. */
  release(): void {
    this.workspace.release();
  }

  private advancePack(first: number): void {
    const { ropes, running, onReadings } = this;
    const end = Math.min(ropes.length, first + this.lanes);
    for (let isPaused = true; isPaused; ) {
      isPaused = this.workspace.claim().exports.advance(this.packs[first / this.lanes]) !== 0;
      for (let index = first; onReadings && index < end; index++) {
        if (running[index] === 0) continue;
        if (!ropes[index].isRunning) running[index] = 0;
        if (running[index] === 0 || ropes[index].get(Field.readings) === Size.trace) onReadings(index);
      }
    }
  }

  private seesBody(index: number): boolean {
    return this.ropes[index].get(Field.isSolid) + this.ropes[index].get(Field.measuresGap) > 0;
  }

  private need(index: number, until: number): void {
    const { hands, poses, lag, lead } = this.sources[index];
    const { t } = this.ropes[index];
    hands.need(t - lag, until + lead);
    if (this.seesBody(index)) poses?.need(t, until);
  }

  private begin(): void {
    const { ropes, sources } = this;
    for (const [index, rope] of ropes.entries()) {
      rope.set(Field.handTable, sources[index].hands.address);
      rope.set(Field.poseTable, sources[index].poses?.address ?? 0);
      this.need(index, rope.t + rope.longestStep / 2);
    }
    for (const table of this.tables) table.fill();
    for (const pack of this.packs) this.workspace.claim().exports.begin(pack);
  }

  /** Ropes share a table only where each would have had the very same rows alone. */
  private shareTables(starts: readonly RopeState[], { spacing: spacingOf }: BatchOptions): Sources[] {
    const { workspace, tables } = this;
    const made = new Map<object, { key: unknown[]; table: MotionTable; from: number; to: number }[]>();
    const shared = <Rows extends HandRows | PoseRows>(
      motion: object,
      key: unknown[],
      from: number,
      to: number,
      make: () => Rows,
    ): Rows => {
      const known = made.get(motion) ?? [];
      made.set(motion, known);
      let entry = known.find((other) => key.every((part, i) => part === other.key[i]));
      if (!entry) {
        const table = make();
        tables.push(table);
        entry = { key, table, from, to };
        known.push(entry);
      }
      entry.from = Math.min(entry.from, from);
      entry.to = Math.max(entry.to, to);
      entry.table.span(entry.to - entry.from);
      return entry.table as Rows;
    };
    return this.ropes.map(({ rig, longestStep }, index) => {
      const { motion, body, posedBy = motion, handError } = rig;
      const { t } = starts[index];
      const spacing = spacingOf?.(rig) ?? { hands: longestStep, poses: longestStep };
      const delays = handError?.delay ?? [];
      const [lag, lead] = [Math.max(0, ...delays), -Math.min(0, ...delays)];
      const end = t + longestStep;
      return {
        lag,
        lead,
        hands: shared(
          motion,
          [t, spacing.hands],
          t - lag,
          end + lead,
          () => new HandRows(workspace, motion, t, spacing.hands),
        ),
        poses:
          body &&
          shared(posedBy, [body, spacing.poses], t, end, () => new PoseRows(workspace, posedBy, spacing.poses, body)),
      };
    });
  }

  private describeShapes(shapes: readonly Shape[], address: number, watched?: readonly boolean[]): void {
    const { doubles } = this.workspace.claim();
    shapes.forEach(({ kind, radius, part }, i) => {
      const at = address / 8 + ShapeField.count * i;
      doubles[at + ShapeField.isBox] = Number(kind === 'box');
      doubles[at + ShapeField.radius] = radius;
      doubles[at + ShapeField.part] = 1 << PARTS.indexOf(part);
      doubles[at + ShapeField.isLeg] = Number(part === 'feet' || part === 'legs');
      doubles[at + ShapeField.isWatched] = Number(watched?.[i] ?? true);
    });
  }
}
