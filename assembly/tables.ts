// Hands and body poses at any time, from the rows that the caller has sampled.

import { Field, Hand, HandRow, Table } from '../src/sim/kernel/layout';
import { gather, has, LANES, loadReal, REAL, storeReal, VECTOR, whole } from './lanes';
import { isHalf, links, Node, nodeAt, read, shapeCount, write } from './pack';

const POSE_SIZE = 12;

@inline function double(address: usize, index: i32): f64 { return load<f64>(address + <usize>(8 * index)); }

/** In rows from the table's origin. */
@inline function placeOf(table: usize, t: f64): f64 { return (t - double(table, Table.origin)) * double(table, Table.rate); }

@inline function rowAt(table: usize, row: i32, bytes: usize): usize {
  return table + <usize>(8 * Table.count) + bytes * <usize>(row & (whole(double(table, Table.rows)) - 1));
}

/** Sets where the rope's ends will be at a time, and the stage then. */
export function placeHands(lane: i32, t: f64): void {
  const table = <usize>whole(read(Field.handTable, lane));
  const now = placeOf(table, t);
  const rate = double(table, Table.rate);
  const spacing = 1 / rate;
  placeHand(table, lane, now - rate * read(Field.right + Hand.delay, lane), spacing, Field.right, HandRow.right, nodeAt(0));
  if (!isHalf) placeHand(table, lane, now - rate * read(Field.left + Hand.delay, lane), spacing, Field.left, HandRow.left, nodeAt(links));
  const row = whole(floor(now));
  const after = rowAt(table, row + 1, 8 * HandRow.count);
  const current = t >= double(after, HandRow.stageFrom) ? after : rowAt(table, row, 8 * HandRow.count);
  write(Field.nextStage, lane, double(current, HandRow.stage));
}

/** A cubic through two rows' positions and velocities. */
@inline function placeHand(table: usize, lane: i32, place: f64, spacing: f64, hand: i32, column: i32, end: Node): void {
  const row = floor(place);
  const before = rowAt(table, whole(row), 8 * HandRow.count) + <usize>(8 * column);
  const after = rowAt(table, whole(row) + 1, 8 * HandRow.count) + <usize>(8 * column);
  const s = place - row;
  const blend = s * s * (3 - 2 * s);
  const bulge = s * (1 - s) * spacing;
  const size = read(hand + Hand.size, lane);
  const next = changetype<usize>(end) + offsetof<Node>('nextX') + REAL * <usize>lane;
  const x = cubic(before, after, 0, s, blend, bulge);
  const y = cubic(before, after, 1, s, blend, bulge);
  const z = cubic(before, after, 2, s, blend, bulge);
  storeReal(next, read(hand + Hand.shiftX, lane) + size * x);
  storeReal(next + VECTOR, read(hand + Hand.shiftY, lane) + size * y);
  storeReal(next + 2 * VECTOR, read(hand + Hand.shiftZ, lane) + size * z);
}

@inline function cubic(before: usize, after: usize, axis: i32, s: f64, blend: f64, bulge: f64): f64 {
  const slopes = (1 - s) * double(before, axis + 3) - s * double(after, axis + 3);
  return double(before, axis) + blend * (double(after, axis) - double(before, axis)) + bulge * slopes;
}

// A row of poses ends with the speed that no point of the body exceeds on its way from the row before.
@inline function speedOffset(): usize { return REAL * <usize>(POSE_SIZE * shapeCount); }
@inline function poseRow(table: usize, row: i32): usize { return rowAt(table, row, speedOffset() + REAL); }

/** Completes a row whose poses are written. */
export function measurePoses(table: usize, row: i32): void {
  let before = poseRow(table, row - 1);
  let after = poseRow(table, row);
  let most: f64 = 0;
  for (let shape = 0; shape < shapeCount; shape++) {
    let travel: f64 = 0;
    for (let point = 0; point < POSE_SIZE / 3; point++, before += 3 * REAL, after += 3 * REAL) {
      const x = loadReal(after) - loadReal(before);
      const y = loadReal(after + REAL) - loadReal(before + REAL);
      const z = loadReal(after + 2 * REAL) - loadReal(before + 2 * REAL);
      const moved = x * x + y * y + z * z;
      if (moved > 0) travel += sqrt(moved);
    }
    if (travel > most) most = travel;
  }
  storeReal(after, most * double(table, Table.rate));
}

// For each lane, the addresses of the rows before and after its time, and how far it is between them.
const rows = memory.data(32, 16);
const shares = memory.data(16, 16);
const rates = memory.data(16, 16);

/** Finds the rows for these lanes' times, and how far the body may have moved in their last steps. */
export function locatePoses(lanes: i32, stepped: i32): void {
  for (let lane = 0; lane < LANES; lane++) {
    if (!has(lanes, lane)) continue;
    const table = <usize>whole(read(Field.poseTable, lane));
    const t = read(Field.t, lane);
    const place = placeOf(table, t);
    const row = whole(floor(place));
    store<u32>(rows + <usize>(4 * lane), poseRow(table, row));
    store<u32>(rows + <usize>(4 * lane), poseRow(table, row + 1), 16);
    storeReal(shares + REAL * <usize>lane, place - floor(place));
    storeReal(rates + REAL * <usize>lane, double(table, Table.rate));
    if (!has(stepped, lane)) continue;
    const step = read(Field.step, lane);
    let fastest: f64 = 0;
    for (let crossed = whole(floor(placeOf(table, t - step) + 1e-6)); crossed <= row; crossed++) {
      const speed = loadReal(poseRow(table, crossed + 1) + speedOffset());
      if (speed > fastest) fastest = speed;
    }
    write(Field.bodyTravel, lane, fastest * step);
  }
}

/** A shape's centre or one of its half-axes, and the velocity of that. */
@unmanaged
export class Point {
  x: v128; y: v128; z: v128;
  vx: v128; vy: v128; vz: v128;
}

const pose = memory.data(4 * 96, 16);

/** Of the shape that was last posed: 0 for the centre, then the half-axes. */
@inline export function pointAt(index: i32): Point { return changetype<Point>(pose + offsetof<Point>() * <usize>index); }

/** Blends the first so many points of a shape's pose between the located rows. */
export function poseShape(shape: i32, points: i32): void {
  const share = v128.load(shares);
  const rate = v128.load(rates);
  const a = <usize>load<u32>(rows), b = <usize>load<u32>(rows, 4), c = <usize>load<u32>(rows, 8), d = <usize>load<u32>(rows, 12);
  const e = <usize>load<u32>(rows, 16), f = <usize>load<u32>(rows, 20), g = <usize>load<u32>(rows, 24), h = <usize>load<u32>(rows, 28);
  let at = REAL * <usize>(POSE_SIZE * shape);
  for (let point = 0; point < points; point++) {
    let out = changetype<usize>(pointAt(point));
    for (let axis = 0; axis < 3; axis++, at += REAL, out += VECTOR) {
      const before = gather(a + at, b + at, c + at, d + at);
      const change = gather(e + at, f + at, g + at, h + at) - before;
      v128.store(out, before + share * change);
      v128.store(out, rate * change, offsetof<Point>('vx'));
    }
  }
}
