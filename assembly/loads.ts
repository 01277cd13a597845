// Force and power at each hand, and what drag takes.

import { Field, Hand } from '../src/sim/kernel/layout';
import { dragLoss, kick } from './chain';
import { all, any, sqrt, squared, unless, zero } from './lanes';
import { add, get, links, Node, nodeAt, set } from './pack';

// In seconds. A link that cannot stretch makes each jerk an impulse, so peaks are of an average.
const SMOOTHING = 0.01;

/** `stopping` are the lanes whose motion is in its last stage. With a `duration` of 0 it only reads the forces. */
export function measureLoads(lanes: v128, stopping: v128, duration: v128): void {
  add(Field.dragLoss, lanes & (duration > zero()), dragLoss);
  const last = nodeAt(links);
  measureHand(Field.right, nodeAt(0), nodeAt(0), nodeAt(0).tension, lanes, stopping, duration);
  measureHand(Field.left, last, last.before, zero() - last.before.tension, lanes, stopping, duration);
}

/** The end link's pull at the start of the step, with the weight and inertia of the half link that the hand carries. */
@inline function measureHand(hand: i32, end: Node, link: Node, pull: v128, lanes: v128, stopping: v128, duration: v128): void {
  const mass = get(Field.linkMass);
  const half = all(0.5);
  const inertia = half / kick;
  const x = mass * (pull * link.linkX - (end.vx - end.ux) * inertia);
  const y = mass * (pull * link.linkY - (end.vy - end.uy) * inertia);
  const z = mass * (pull * link.linkZ - (end.vz - end.uz) * inertia - half * get(Field.gravity));
  const force = sqrt(squared(x, y, z));
  const power = all(-0.5) * (x * (end.vx + end.ux) + y * (end.vy + end.uy) + z * (end.vz + end.uz));
  set(hand + Hand.forceX, lanes, x);
  set(hand + Hand.forceY, lanes, y);
  set(hand + Hand.forceZ, lanes, z);
  set(hand + Hand.power, lanes, power);
  add(hand + Hand.pushX, lanes, x * duration);
  add(hand + Hand.pushY, lanes, y * duration);
  add(hand + Hand.pushZ, lanes, z * duration);
  add(hand + Hand.work, lanes, power * duration);
  add(hand + Hand.impulse, lanes, force * duration);
  const blend = duration / (all(SMOOTHING) + duration);
  add(hand + Hand.smoothForce, lanes, blend * (force - get(hand + Hand.smoothForce)));
  add(hand + Hand.smoothPower, lanes, blend * (power - get(hand + Hand.smoothPower)));
  keepPeak(hand + Hand.stopPeakForce, lanes & stopping, hand + Hand.smoothForce);
  keepPeak(hand + Hand.peakForce, unless(stopping, lanes), hand + Hand.smoothForce);
  keepPeak(hand + Hand.peakPower, unless(stopping, lanes), hand + Hand.smoothPower);
}

@inline function keepPeak(peak: i32, lanes: v128, field: i32): void {
  const isHigher = lanes & (get(field) > get(peak));
  if (any(isHigher)) set(peak, isHigher, get(field));
}
