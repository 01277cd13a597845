// Point masses joined by links that cannot stretch and cannot push, above a floor. The end nodes are driven.
// A step is leapfrog with SHAKE: `predict`, then `constrain`, then `accept` unless the strain is over 1.
// Sweeps test at their end: V8 moves what a loop does not change into it, if the loop may not run at all.

import { Field } from '../src/sim/kernel/layout';
import { all, any, bitsOf, FAR, LANES, max, min, pick, sqrt, squared, unless, zero } from './lanes';
import { add, get, isHalf, links, nodeAt, set } from './pack';

const MOST_PASSES = 40;
// A step may strain the method no more than this: Courant number squared, swing of a link, and share of speed lost to drag.
const MOST_COURANT_SQUARED = 0.95;
const MOST_SWING = 0.35;
const MOST_DRAG = 0.3;
// In m/s. A node that lands more slowly stays down, so that a rope can lie still.
const LEAST_REBOUND = 0.05;

export let step = zero();
/** The time over which forces act: half of the last step and half of this one. */
export let kick = zero();
/** How hard the step was, in proportion to its length. Over 1, it must be taken again, shorter. */
export let strain = zero();
/** In joules, during the step. */
export let dragLoss = zero();
// After `accept`.
export let fastestSpeed = zero();
export let nodesOnFloor = zero();
export let leastTension = zero();

@inline export function strainBy(amount: v128): void { strain = max(strain, amount); }

/** The tension solve cannot move the end nodes: to it they are held down by a floor that is far above. */
export function fixEnds(): void {
  for (let link = 0; link < links; link++) nodeAt(link).freeEnds = all(link == 0 || link == links - 1 ? 1 : 2);
  nodeAt(0).floor = all(FAR);
  nodeAt(links).floor = all(FAR);
  // The last node has no link, and must not seem to have the least tension.
  nodeAt(links).multiplier = all(FAR);
}

/** Moves the inner nodes under gravity, drag, the floor and the tensions of the last step. */
export function predict(): void {
  step = get(Field.step);
  kick = (get(Field.lastStep) + step) * all(0.5);
  accelerate();
  if (any(drift() <= get(Field.floor))) meetFloor();
  if (isHalf) mirror();
}

/** Leaves in `next` each node's velocity without drag, and in `across` the part of it that drag acts on. */
function accelerate(): void {
  const k = kick;
  const lead = get(Field.lastStep) * all(0.5);
  const reach = k * step;
  const gravity = get(Field.gravity);
  const linkLength = get(Field.linkLength);
  const tangentScale = all(0.25) / (linkLength * linkLength);
  let node = nodeAt(0);
  node.linkX = node.after.x - node.x;
  node.linkY = node.after.y - node.y;
  node.linkZ = node.after.z - node.z;
  node.multiplier = node.tension * reach;
  const last = nodeAt(links - 1);
  do {
    const before = node;
    node = node.after;
    const tension = node.tension;
    const tensionBefore = before.tension;
    node.multiplier = tension * reach;

    // Drag acts on the velocity at this instant, w, and not on that of half a step ago.
    const bx = node.after.x - node.x;
    node.linkX = bx;
    const fx = tension * bx - tensionBefore * before.linkX;
    const tx = before.linkX + bx;
    const wx = node.vx + lead * fx;
    node.nextX = node.vx + k * fx;
    const by = node.after.y - node.y;
    node.linkY = by;
    const fy = tension * by - tensionBefore * before.linkY;
    const ty = before.linkY + by;
    const wy = node.vy + lead * fy;
    node.nextY = node.vy + k * fy;
    const bz = node.after.z - node.z;
    node.linkZ = bz;
    const fz = tension * bz - tensionBefore * before.linkZ - gravity;
    const tz = before.linkZ + bz;
    const wz = node.vz + lead * fz;
    node.nextZ = node.vz + k * fz;

    const along = (wx * tx + wy * ty + wz * tz) * tangentScale;
    node.acrossX = wx - along * tx;
    node.acrossY = wy - along * ty;
    node.acrossZ = wz - along * tz;
  } while (node != last);
}

/** Takes drag from those velocities, and moves the nodes. Gives the least height before or after. */
function drift(): v128 {
  const h = step;
  const one = all(1);
  const ground = get(Field.floor);
  const dragPerKick = get(Field.drag) * kick;
  let lost = zero();
  let mostDrag = zero();
  let lowest = all(FAR);
  let node = nodeAt(0);
  const last = nodeAt(links - 1);
  do {
    node = node.after;
    const across = squared(node.acrossX, node.acrossY, node.acrossZ);
    const share = dragPerKick * sqrt(across);
    const loss = share / (one + share);
    mostDrag = max(mostDrag, share);
    lost = lost + (loss + loss - loss * loss) * across;
    node.nextX = node.x + h * (node.nextX - loss * node.acrossX);
    node.nextY = node.y + h * (node.nextY - loss * node.acrossY);
    const z = node.z + h * (node.nextZ - loss * node.acrossZ);
    node.nextZ = z;
    node.freeZ = z;
    node.floor = ground;
    lowest = min(lowest, min(z, node.z));
  } while (node != last);
  dragLoss = all(0.5) * lost * get(Field.linkMass);
  strain = (mostDrag * h) / (kick * all(MOST_DRAG));
  return lowest;
}

/** Holds up the nodes that would sink, with Coulomb friction. */
function meetFloor(): void {
  const ground = get(Field.floor);
  for (let index = 1; index < links; index++) {
    const node = nodeAt(index);
    const z = node.freeZ;
    if (!any(min(z, node.z) <= ground)) continue;
    // A node that has just landed must leave with its share of the speed that it had before.
    const landing = zero() - node.uz;
    const rebounds = (node.z <= ground) & (landing > all(LEAST_REBOUND));
    const floor = ground + (rebounds & (get(Field.bounce) * landing * step));
    const dx = node.nextX - node.x;
    const dy = node.nextY - node.y;
    const slide = sqrt(dx * dx + dy * dy);
    const grip = get(Field.friction) * (floor - z);
    const held = (z < floor) & pick(slide > grip, grip / slide, all(1));
    node.floor = floor;
    node.nextX = node.nextX - held * dx;
    node.nextY = node.nextY - held * dy;
    node.nextZ = max(z, floor);
  }
}

/** Newton's method on the tensions, until every link has its length or is slack. One pass is usual. */
export function constrain(lanes: v128): void {
  let unsettled = lanes;
  for (let pass = 0; pass < MOST_PASSES + links && any(unsettled); pass++) {
    eliminate(unsettled, pass == 0);
    unsettled = correct(unsettled);
    if (isHalf) mirror();
  }
  strain = pick(unsettled, all(FAR), strain);
}

/** Symmetry keeps the middle link square to the mirror, so its far end follows its near one. */
function mirror(): void {
  const end = nodeAt(links);
  end.nextX = end.before.nextX;
  end.nextY = get(Field.linkLength) * all(0.5);
  end.nextZ = end.before.nextZ;
}

/** The forward sweep of the tridiagonal system. Slack links drop out of it, and so does the height of a node on the floor. */
function eliminate(lanes: v128, isFirstPass: bool): void {
  const linkLength = get(Field.linkLength);
  const lengthSquared = linkLength * linkLength;
  // The first pass takes in links that are only just slack, so that a jerk crosses the rope at once.
  const taut = all(isFirstPass ? -4 : 1) * get(Field.tolerance) * lengthSquared;
  const tiny = all(1e-9) * lengthSquared;
  const half = all(0.5);
  const one = all(1);
  let upper = zero();
  let inverse = zero();
  let change = zero();
  let lifts = zero();
  const last = nodeAt(links);
  let before = last;
  let node = nodeAt(0);
  do {
    const far = node.after;
    const ex = far.nextX - node.nextX;
    const ey = far.nextY - node.nextY;
    const ez = far.nextZ - node.nextZ;
    const stretch = squared(ex, ey, ez) - lengthSquared;
    const farLifts = far.freeZ >= far.floor;
    const nearZ = lifts & ez;
    const farZ = farLifts & ez;
    const lower = ex * before.linkX + ey * before.linkY + nearZ * before.linkZ;
    const coupling = lower * upper;
    upper = ex * far.linkX + ey * far.linkY + farZ * far.linkZ;
    const diagonal = node.freeEnds * (ex * node.linkX + ey * node.linkY) + (nearZ + farZ) * node.linkZ + tiny;
    const pulls = lanes & ((node.multiplier > zero()) | (stretch > taut));
    inverse = pulls & (one / (diagonal - coupling * inverse));
    change = (half * stretch + lower * change) * inverse;
    node.ratio = upper * inverse;
    node.change = change;
    lifts = farLifts;
    before = node;
    node = far;
  } while (node != last);
}

/** The backward sweep: changes the tensions, never to below 0, and moves the nodes. Gives the lanes that are not yet right. */
function correct(lanes: v128): v128 {
  const linkLength = get(Field.linkLength);
  const lengthSquared = linkLength * linkLength;
  let mostMultiplier = zero();
  let mostSwing = zero();
  let mostError = zero();
  const first = nodeAt(0);
  let node = nodeAt(links - 1);
  let change = max(node.change, zero() - node.multiplier);
  // How the link beyond the node being moved pulls it.
  let pullX = change * node.linkX;
  let pullY = change * node.linkY;
  let pullZ = change * node.linkZ;
  for (; ; node = node.before) {
    const multiplier = node.multiplier + change;
    node.multiplier = multiplier;
    mostMultiplier = max(mostMultiplier, multiplier);
    let x = node.nextX;
    let y = node.nextY;
    let z: v128;
    if (node != first) {
      const before = node.before;
      change = max(before.change + before.ratio * change, zero() - before.multiplier);
      const backX = change * before.linkX;
      const backY = change * before.linkY;
      const backZ = change * before.linkZ;
      x = x + (pullX - backX);
      y = y + (pullY - backY);
      z = node.freeZ + (pullZ - backZ);
      node.freeZ = z;
      z = max(z, node.floor);
      node.nextX = x;
      node.nextY = y;
      node.nextZ = z;
      pullX = backX;
      pullY = backY;
      pullZ = backZ;
    } else {
      z = node.nextZ;
    }
    const ex = node.after.nextX - x;
    const ey = node.after.nextY - y;
    const ez = node.after.nextZ - z;
    const stretch = squared(ex, ey, ez) - lengthSquared;
    mostError = max(mostError, max(stretch, (multiplier > zero()) & (zero() - stretch)));
    mostSwing = max(mostSwing, squared(ex - node.linkX, ey - node.linkY, ez - node.linkZ));
    if (node == first) break;
  }
  // A number that is lost anywhere in the sweeps has spread to the first link by now, and fails the second test.
  const tolerance = all(2) * get(Field.tolerance) * lengthSquared;
  const settled = lanes & (mostError < tolerance) & (first.multiplier < all(FAR));
  // A multiplier is the square of the Courant number of waves across the rope.
  const courant = mostMultiplier * all(1 / MOST_COURANT_SQUARED);
  strainBy(settled & sqrt(max(courant, mostSwing / (all(MOST_SWING * MOST_SWING) * lengthSquared))));
  return unless(settled, lanes);
}

/** Keeps the tensions just found, as the start for the first step. */
export function keepTensions(lanes: v128): void {
  for (let link = 0; link < links; link++) nodeAt(link).tension = lanes & (nodeAt(link).multiplier / (kick * step));
}

export function accept(lanes: v128): void {
  if (bitsOf(lanes) == (1 << LANES) - 1) move(lanes, true);
  else move(lanes, false);
  set(Field.lastStep, lanes, step);
  set(Field.kick, lanes, kick);
}

/** It is compiled twice, since choosing between lanes is half of its work. */
@inline function move(lanes: v128, isAll: bool): void {
  const one = all(1);
  const rate = one / step;
  const scale = rate / kick;
  const ground = get(Field.floor);
  let fastest = zero();
  let onFloor = zero();
  let least = all(FAR);
  const end = nodeAt(links + 1);
  let node = nodeAt(0);
  do {
    const x = node.nextX;
    const y = node.nextY;
    const z = node.nextZ;
    const vx = (x - node.x) * rate;
    const vy = (y - node.y) * rate;
    const vz = (z - node.z) * rate;
    node.ux = isAll ? node.vx : pick(lanes, node.vx, node.ux);
    node.uy = isAll ? node.vy : pick(lanes, node.vy, node.uy);
    node.uz = isAll ? node.vz : pick(lanes, node.vz, node.uz);
    node.vx = isAll ? vx : pick(lanes, vx, node.vx);
    node.vy = isAll ? vy : pick(lanes, vy, node.vy);
    node.vz = isAll ? vz : pick(lanes, vz, node.vz);
    node.x = isAll ? x : pick(lanes, x, node.x);
    node.y = isAll ? y : pick(lanes, y, node.y);
    node.z = isAll ? z : pick(lanes, z, node.z);
    fastest = max(fastest, squared(vx, vy, vz));
    onFloor = onFloor + ((z <= ground) & one);
    const tension = node.multiplier * scale;
    node.tension = isAll ? tension : pick(lanes, tension, node.tension);
    least = min(least, tension);
    node = node.after;
  } while (node != end);
  fastestSpeed = sqrt(fastest);
  nodesOnFloor = onFloor;
  leastTension = least;
}

/** How far the links, together, are short of their length, as a share of it. */
export function slack(): v128 {
  const linkLength = get(Field.linkLength);
  let shortfall = zero();
  for (let link = 0; link < links; link++) {
    const node = nodeAt(link);
    const length = sqrt(squared(node.after.x - node.x, node.after.y - node.y, node.after.z - node.z));
    shortfall = shortfall + unless(node.tension > zero(), linkLength - length);
  }
  return shortfall / (all(links) * linkLength);
}

/** Takes speed from short waves, and keeps the rope's momentum. */
export function dampWaves(lanes: v128): void {
  const share = lanes & ((get(Field.damping) * step) / get(Field.longestStep));
  if (links < 4 || !any(share > zero())) return;
  let taken = zero();
  let node = nodeAt(1);
  const last = nodeAt(links - 2);
  do {
    node = node.after;
    const before = node.before;
    const after = node.after;
    const x = before.vx + after.vx - (node.vx + node.vx);
    const y = before.vy + after.vy - (node.vy + node.vy);
    const z = before.vz + after.vz - (node.vz + node.vz);
    const dx = share * x;
    const dy = share * y;
    const dz = share * z;
    before.vx = before.vx - dx;
    before.vy = before.vy - dy;
    before.vz = before.vz - dz;
    node.vx = node.vx + (dx + dx);
    node.vy = node.vy + (dy + dy);
    node.vz = node.vz + (dz + dz);
    after.vx = after.vx - dx;
    after.vy = after.vy - dy;
    after.vz = after.vz - dz;
    taken = taken + squared(x, y, z);
  } while (node != last);
  add(Field.dampedEnergy, lanes, (share * taken) / all(links + 1));
}

/** Slows every node, as if the rope were in oil. */
export function dampAll(lanes: v128): void {
  const loss = lanes & (get(Field.viscosity) * step);
  if (!any(loss > zero())) return;
  const kept = all(1) - loss;
  for (let index = 0; index <= links; index++) {
    const node = nodeAt(index);
    node.vx = node.vx * kept;
    node.vy = node.vy * kept;
    node.vz = node.vz * kept;
  }
}
