import type { Finding } from '../../findings/finding.js';
import { TURN } from '../../math/numbers.js';
import type { Trajectory } from '../../math/trajectory.js';
import type { MotionSample } from '../../model/arms.js';
import type { Body } from '../../model/body.js';
import { quickestTurn, type Scenario, travels } from '../../model/scenario.js';
import type { RopeState } from './chain.js';
import { type HandError, handOffsets } from './hand-error.js';
import { Field, Hand, Reading, Size, Slot } from './layout.js';
import type { Precision, Workspace } from './workspace.js';

/** All that a rope's motion depends on, apart from its state. */
export interface Rig {
  scenario: Scenario;
  ropeLength: number;
  motion: Trajectory<MotionSample>;
  /** The body keeps to the motion all the same. */
  handError?: HandError;
  floor: boolean;
  body?: Body;
  /** The motion that poses the body, if not the hands' own. Ropes of a batch that have the same one share its poses. */
  posedBy?: Trajectory<MotionSample>;
  /** The longest step. By default it comes from the physics. */
  step?: number;
}

// The longest step, as a share of the time that a wave takes to cross a link.
const COURANT = 0.33;
// Of a link's length: a share of it, or in single precision some ten times what rounding does to a place.
const TOLERANCE = { share: 2e-6, singleMetres: 2e-6 };
// A shorter share of the longest step is not taken: rounding would decide its velocities.
const SLIVER = { single: 1e-3, double: 1e-9 };
/** Further than anything, as the kernel has it. */
export const FAR = 1e9;

/** Single precision is twice as quick, but too coarse for a rope that is carried far from the origin. */
export const precisionFor = ({ scenario }: Rig): Precision => (travels(scenario) ? 'double' : 'single');

/** A step that suits a rope turning at the scenario's cadence. Tension beyond that shortens it as it comes. */
export function physicalStep(scenario: Scenario, ropeLength: number, links: number): number {
  const { world } = scenario;
  const spinSpeed = (TURN * ropeLength) / (3 * quickestTurn(scenario));
  return (COURANT * ropeLength) / links / Math.sqrt(spinSpeed ** 2 + world.gravity * ropeLength);
}

/** Where a pack's parts begin, in bytes from its start, and where it ends. */
export function packLayout(
  links: number,
  shapes: number,
  lanes: number,
): { nodes: number; traces: number; bytes: number } {
  const nodes = 8 * Size.field * Field.count;
  const traces = nodes + Size.vector * (Slot.count * (links + 1) + shapes);
  return { nodes, traces, bytes: traces + 8 * Reading.count * Size.trace * lanes };
}

/** One rope of a batch: a lane of one of the kernel's packs. */
export class Stepper {
  readonly rig: Rig;
  readonly links: number;
  readonly isHalf: boolean;
  readonly linkLength: number;
  readonly linkMass: number;
  readonly longestStep: number;
  private readonly workspace: Workspace;
  /** Where its first field, first coordinate and first reading are, each in its own kind of number. */
  private readonly fields: number;
  private readonly nodes: number;
  private readonly trace: number;
  private readonly lanes: number;

  constructor(workspace: Workspace, pack: number, lane: number, rig: Rig, start: RopeState) {
    this.workspace = workspace;
    this.rig = rig;
    this.links = start.positions.length / 3 - 1;
    this.isHalf = start.isHalf ?? false;
    const wholeLinks = this.isHalf ? 2 * this.links - 1 : this.links;
    this.linkLength = rig.ropeLength / wholeLinks;
    this.linkMass = rig.scenario.rope.massPerLength * this.linkLength;
    this.longestStep = rig.step ?? physicalStep(rig.scenario, rig.ropeLength, wholeLinks);
    this.lanes = Size.vector / workspace.realBytes;
    const { nodes, traces } = packLayout(this.links, rig.body?.shapes.length ?? 0, this.lanes);
    this.fields = pack / 8 + lane;
    this.nodes = (pack + nodes) / workspace.realBytes + lane;
    this.trace = (pack + traces) / 8 + lane * Size.trace * Reading.count;
  }

  /** Writes the rope, its world and its state into the kernel. */
  load({ t, positions, velocities }: RopeState): void {
    const { rig, linkLength, longestStep } = this;
    const { rope, world } = rig.scenario;
    const isSingle = this.workspace.realBytes === 4;
    this.set(Field.linkLength, linkLength);
    this.set(Field.linkMass, this.linkMass);
    this.set(Field.gravity, world.gravity);
    this.set(Field.drag, (world.airDensity * rope.dragCoefficient * rope.diameter) / (2 * rope.massPerLength));
    // Rounding must not leave the rope under the floor.
    this.set(Field.floor, rig.floor ? (rope.diameter / 2) * (isSingle ? 1 + 2 ** -23 : 1) : -FAR);
    this.set(Field.friction, world.floorFriction);
    // With friction, the capsule figure's round heels would jam the rope against the floor, as no real foot does.
    const hasRoundFeet = rig.body?.shapes.some(({ part, kind }) => part === 'feet' && kind !== 'box');
    this.set(Field.bodyFriction, hasRoundFeet ? 0 : world.floorFriction);
    this.set(Field.bounce, world.floorBounce);
    this.set(Field.radius, rope.diameter / 2);
    this.set(Field.tolerance, Math.max(TOLERANCE.share, isSingle ? TOLERANCE.singleMetres / linkLength : 0));
    this.set(Field.t, t);
    this.set(Field.until, t);
    this.set(Field.sliver, longestStep * (isSingle ? SLIVER.single : SLIVER.double));
    this.set(Field.longestStep, longestStep);
    this.set(Field.stepLimit, FAR);
    this.set(Field.isSolid, rig.body ? 1 : 0);
    this.set(Field.range, linkLength);
    for (const [side, hand] of [Field.left, Field.right].entries()) {
      const { shift, size, delay } = handOffsets(rig.handError, side);
      for (let axis = 0; axis < 3; axis++) this.set(hand + Hand.shiftX + axis, shift[axis]);
      this.set(hand + Hand.size, size);
      this.set(hand + Hand.delay, delay);
    }
    this.write(Slot.position, positions);
    this.write(Slot.velocity, velocities);
    this.write(Slot.earlierVelocity, velocities);
  }

  /** A `Field`, or a hand's: `Field.left + Hand.work`. */
  get(field: number): number {
    return this.workspace.claim().doubles[this.fields + Size.field * field];
  }

  set(field: number, value: number): void {
    this.workspace.claim().doubles[this.fields + Size.field * field] = value;
  }

  get t(): number {
    return this.get(Field.t);
  }

  get steps(): number {
    return this.get(Field.steps);
  }

  /** It has diverged, or was stopped. */
  get isStopped(): boolean {
    return this.get(Field.isStopped) > 0;
  }

  /** It has steps left to take before its `until`. */
  get isRunning(): boolean {
    return !this.isStopped && this.get(Field.until) - this.t >= this.get(Field.sliver);
  }

  /** Of the rope's middle about the hands: 0 straight down, growing behind and then overhead; not wrapped. */
  get angle(): number {
    return Math.atan2(this.get(Field.behind), this.get(Field.below)) + TURN * this.get(Field.laps);
  }

  /** Of the angles that point the same way, takes the one nearest to `near`. */
  countAngleFrom(near: number): void {
    this.set(Field.laps, this.get(Field.laps) + Math.round((near - this.angle) / TURN));
  }

  /** Hands each of the readings since the last call to `read`, as a place among numbers, and forgets them. */
  takeReadings(read: (numbers: Float64Array, at: number) => void): void {
    const count = this.get(Field.readings);
    for (let reading = 0; reading < count; reading++)
      read(this.workspace.claim().doubles, this.trace + Reading.count * reading);
    this.set(Field.readings, 0);
  }

  /** Why the run cannot go on, once it cannot. The state stays at its last good step. */
  get divergence(): Finding | undefined {
    if (this.get(Field.hasDiverged) === 0) return undefined;
    const { ropeLength, body } = this.rig;
    const [right, left] = [0, this.links].map((node) => [0, 1, 2].map((axis) => this.coordinate(node, axis)));
    const handDistance = this.isHalf ? 2 * Math.abs(right[1]) : Math.hypot(...right.map((x, axis) => x - left[axis]));
    const finding = { check: 'divergence', t: this.t, step: this.get(Field.step) } as const;
    if (handDistance > 0.995 * ropeLength) return { ...finding, pulledStraight: { handDistance, ropeLength } };
    if (body && this.get(Field.gap) < 0) return { ...finding, caughtOn: body.shapes[this.get(Field.nearest)].part };
    return finding;
  }

  coordinate(node: number, axis: number): number {
    return this.workspace.claim().reals[this.nodes + this.lanes * (Slot.count * node + axis)];
  }

  positions(): Float64Array {
    return this.read(Slot.position, 3, this.links + 1);
  }

  /** Each link's, in newtons, at the start of the last step. */
  tensions(): Float64Array {
    const tensions = this.read(Slot.tension, 1, this.links);
    for (let link = 0; link < tensions.length; link++) tensions[link] *= this.linkMass * this.linkLength;
    return tensions;
  }

  /** The present state. Leapfrog's velocities are half a step old, so they are carried forward. */
  state(): RopeState {
    const velocities = this.read(Slot.velocity, 3, this.links + 1);
    const { reals } = this.workspace.claim();
    const lead = this.get(Field.lastStep) / (2 * this.get(Field.kick));
    for (let node = 0, i = 0; node <= this.links; node++) {
      const at = this.nodes + this.lanes * (Slot.count * node + Slot.earlierVelocity);
      for (let axis = 0; axis < 3; axis++, i++) velocities[i] += lead * (velocities[i] - reals[at + this.lanes * axis]);
    }
    return { t: this.t, isHalf: this.isHalf, positions: this.positions(), velocities };
  }

  private read(slot: Slot, width: number, nodes: number): Float64Array {
    const { reals } = this.workspace.claim();
    const values = new Float64Array(width * nodes);
    for (let node = 0, i = 0; node < nodes; node++) {
      const at = this.nodes + this.lanes * (Slot.count * node + slot);
      for (let axis = 0; axis < width; axis++) values[i++] = reals[at + this.lanes * axis];
    }
    return values;
  }

  private write(slot: Slot, values: Float64Array): void {
    const { reals } = this.workspace.claim();
    for (let node = 0, i = 0; node <= this.links; node++) {
      const at = this.nodes + this.lanes * (Slot.count * node + slot);
      for (let axis = 0; axis < 3; axis++) reals[at + this.lanes * axis] = values[i++];
    }
  }
}
