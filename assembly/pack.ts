// The memory of the pack that is being stepped, and what the packs of a batch have in common.

import { Field, Size, Slot, Task } from '../src/sim/kernel/layout';
import { pick, VECTOR, zero } from './lanes';

/** A point mass, and the link from it to the next. */
@unmanaged
export class Node {
  x: v128; y: v128; z: v128;
  /** Over the last step, and over the one before. */
  vx: v128; vy: v128; vz: v128;
  ux: v128; uy: v128; uz: v128;
  /** Over linkMass·linkLength, at the start of the last step. */
  tension: v128;
  /** Where it will be after the step under way, and its height if there were no floor. */
  nextX: v128; nextY: v128; nextZ: v128;
  freeZ: v128;
  /** The lowest that it can be after this step: above the floor, if it rebounds. */
  floor: v128;
  /** Its velocity across the rope. */
  acrossX: v128; acrossY: v128; acrossZ: v128;
  /** At the start of this step. */
  linkX: v128; linkY: v128; linkZ: v128;
  /** How many of the link's ends are free to move. */
  freeEnds: v128;
  /** SHAKE's Lagrange multiplier: how far the link brings its ends together in this step, as a share of its length. */
  multiplier: v128;
  /** Of the tridiagonal system. */
  ratio: v128;
  change: v128;

  @inline get after(): Node { return changetype<Node>(changetype<usize>(this) + NODE); }
  @inline get before(): Node { return changetype<Node>(changetype<usize>(this) - NODE); }
}

const NODE: usize = <usize>Slot.count * VECTOR;

export let task: Task = Task.move;
export let links: i32 = 0;
/** The nodes stop just past the middle link, and the rest of the rope is their mirror image. */
export let isHalf: bool = false;
export let shapeCount: i32 = 0;
export let shapes: usize = 0;
/** The shape under which a trial measures. */
export let foot: i32 = 0;
/** Room for the contacts of one pack at a time. */
export let contacts: usize = 0;

export function configure(
  batchTask: Task, linkCount: i32, half: bool, shapesAt: usize, count: i32, footShape: i32, contactsAt: usize,
): void {
  task = batchTask;
  links = linkCount;
  isHalf = half;
  shapes = shapesAt;
  shapeCount = count;
  foot = footShape;
  contacts = contactsAt;
}

let fields: usize = 0;
let nodes: usize = 0;
/** For each shape, a vector that its gap is no less than. */
export let bounds: usize = 0;
export let traces: usize = 0;

/** A pack is its fields, nodes, bounds and traces, in that order. */
export function open(pack: usize): void {
  fields = pack;
  nodes = fields + <usize>(Field.count * Size.field * 8);
  bounds = nodes + NODE * <usize>(links + 1);
  traces = bounds + VECTOR * <usize>shapeCount;
}

@inline export function nodeAt(index: i32): Node { return changetype<Node>(nodes + NODE * <usize>index); }

/** The node in the middle of the rope, or next to it. */
@inline export function middle(): i32 { return isHalf ? links - 1 : links >> 1; }

@inline function addressOf(field: i32): usize { return fields + <usize>(field * Size.field * 8); }

// One rope's field.

@inline export function read(field: i32, lane: i32): f64 { return load<f64>(addressOf(field) + <usize>(8 * lane)); }
@inline export function write(field: i32, lane: i32, value: f64): void { store<f64>(addressOf(field) + <usize>(8 * lane), value); }
@inline export function raise(field: i32, lane: i32, value: f64): void { write(field, lane, read(field, lane) + value); }

// Every rope's field.

@inline export function get(field: i32): v128 {
  const at = addressOf(field);
  if (!SINGLE) return v128.load(at);
  return i64x2.shuffle(f32x4.demote_f64x2_zero(v128.load(at)), f32x4.demote_f64x2_zero(v128.load(at, 16)), 0, 2);
}

@inline export function flag(field: i32): v128 { return get(field) > zero(); }

@inline function lowHalf(value: v128): v128 { return SINGLE ? f64x2.promote_low_f32x4(value) : value; }
@inline function highHalf(value: v128): v128 { return f64x2.promote_low_f32x4(i64x2.shuffle(value, value, 1, 1)); }

@inline export function set(field: i32, mask: v128, value: v128): void {
  const at = addressOf(field);
  v128.store(at, pick(SINGLE ? i32x4.shuffle(mask, mask, 0, 0, 1, 1) : mask, lowHalf(value), v128.load(at)));
  if (SINGLE) v128.store(at, pick(i32x4.shuffle(mask, mask, 2, 2, 3, 3), highHalf(value), v128.load(at, 16)), 16);
}

/** In double precision, since a sum may have millions of terms. */
@inline export function add(field: i32, mask: v128, value: v128): void {
  const at = addressOf(field);
  const term = mask & value;
  v128.store(at, f64x2.add(v128.load(at), lowHalf(term)));
  if (SINGLE) v128.store(at, f64x2.add(v128.load(at, 16), highHalf(term)), 16);
}
