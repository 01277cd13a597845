// What the searches' costs read. Once the rope is under way it passes through the body, so that a near miss has a size.

import { Field, ShapeField } from '../src/sim/kernel/layout';
import { followMiddle } from './angle';
import { forgetContacts, legGap, shapeField, survey } from './body';
import { dampWaves, fastestSpeed, nodesOnFloor, step } from './chain';
import { abs, all, any, FAR, max, min, pick, sqrt, unless, zero } from './lanes';
import { add, flag, foot, get, links, middle, nodeAt, set } from './pack';
import { pointAt, poseShape } from './tables';

/** After a step of some of the `present` lanes. */
export function observeTrial(present: v128, stepped: v128): void {
  followMiddle(stepped);
  const centre = nodeAt(middle());
  const linkLength = get(Field.linkLength);
  const tension = (centre.tension * linkLength * linkLength) / get(Field.gravity);
  add(Field.tensionTime, stepped, (step * tension) / (all(1) + tension));
  add(Field.floorTime, stepped, (step * nodesOnFloor) / all(links));
  set(Field.lowest, stepped, min(get(Field.lowest), centre.z));
  set(Field.wasSlackOverhead, stepped & (centre.z > nodeAt(0).z) & (tension <= zero()), all(1));
  dampWaves(stepped);

  const solid = flag(Field.isSolid);
  const measuring = unless(solid, stepped & flag(Field.measuresGap));
  const surveyed = (present & solid) | measuring;
  if (!any(surveyed)) return forgetContacts();
  const leastGap = get(Field.leastGap);
  const longestStep = get(Field.longestStep);
  const isLow = measuring & (centre.z < get(Field.kneeHeight));
  const interest = pick(measuring, leastGap, all(-FAR));
  const legInterest = interest + (isLow & (fastestSpeed * longestStep));
  survey(surveyed, surveyed & stepped, interest, legInterest);
  // A long step would carry the rope past a toe unseen, and the search would learn to count on that.
  set(Field.stepLimit, measuring, pick(isLow & (legGap < legInterest), get(Field.travelNearFoot) / fastestSpeed, all(FAR)));
  keepIfLeast(measuring, get(Field.gap), get(Field.nearest));
  if (any(isLow)) keepIfLeast(isLow, gapBelowFoot(isLow), all(foot));

  const behind = get(Field.behind);
  const below = get(Field.below);
  const isLaunched = below < get(Field.launchCosine) * sqrt(behind * behind + below * below);
  set(Field.isSolid, stepped & isLaunched, zero());
}

@inline function keepIfLeast(lanes: v128, gap: v128, shape: v128): void {
  const isLeast = lanes & (gap < get(Field.leastGap));
  set(Field.leastGap, isLeast, gap);
  set(Field.leastGapShape, isLeast, shape);
}

/**
 * The height of the foot's underside above the rope, where the rope passes its edge of least y.
 * The plain distance is the same above a foot as below it; this one is signed, and so shows the way out.
 */
function gapBelowFoot(lanes: v128): v128 {
  const points = shapeField(foot, ShapeField.isBox) > 0 ? 4 : 2;
  poseShape(foot, points);
  let edge = pointAt(0).y;
  let underside = pointAt(0).z - get(Field.radius) - all(shapeField(foot, ShapeField.radius));
  // The half-axis that reaches furthest forward.
  let forward = zero();
  let rise = zero();
  for (let index = 1; index < points; index++) {
    const axis = pointAt(index);
    const isLonger = abs(axis.x) > abs(forward);
    forward = pick(isLonger, axis.x, forward);
    rise = pick(isLonger, axis.z, rise);
    edge = edge - abs(axis.y);
    underside = underside - abs(axis.z);
  }
  let x = zero();
  let z = zero();
  let searching = lanes;
  for (let index = middle(); any(searching); index--) {
    const node = nodeAt(index);
    const before = node.before;
    const found = index > 1 ? unless(before.y > edge, searching) : searching;
    const share = max(zero(), (edge - node.y) / (before.y - node.y));
    x = pick(found, node.x + share * (before.x - node.x), x);
    z = pick(found, node.z + share * (before.z - node.z), z);
    searching = unless(found, searching);
  }
  const along = (x - pointAt(0).x) / forward;
  // A pitched sole is lowest at only one end.
  return pick(abs(along) < all(1), underside + abs(rise) + along * rise - z, all(FAR));
}
