// The closest approach of a link to the core of the shape that was last posed, as in src/geometry/distance.ts.

import { abs, all, any, clamp, max, pick, sqrt, squared, unless, zero } from './lanes';
import { Node } from './pack';
import { pointAt } from './tables';

// Each halves the stretch of a link that holds its closest point to a box: these leave a few micrometres.
const BISECTIONS = 14;
// It lets a segment be a point, and a distance be 0.
const TINY = 1e-18;

/** How far along the link its closest point lies, from 0 to 1. */
export let share = zero();
/** The core's closest point, in half-axes from its centre: each from −1 to 1. */
export let localA = zero();
export let localB = zero();
export let localC = zero();
/** It leads away from the shape, and is not of unit length. */
export let awayX = zero();
export let awayY = zero();
export let awayZ = zero();

/** One over the square of the first half-axis. */
@inline export function axisScale(): v128 {
  const axis = pointAt(1);
  return all(1) / (squared(axis.x, axis.y, axis.z) + all(TINY));
}

/** From a node to the first half-axis. */
@inline export function nodeToAxis(node: Node, scale: v128, one: v128, minusOne: v128): v128 {
  const axis = pointAt(1);
  const x = node.x - pointAt(0).x;
  const y = node.y - pointAt(0).y;
  const z = node.z - pointAt(0).z;
  const along = clamp((x * axis.x + y * axis.y + z * axis.z) * scale, minusOne, one);
  return sqrt(squared(x - along * axis.x, y - along * axis.y, z - along * axis.z));
}

/** From a link to the first half-axis. */
@inline export function linkToAxis(node: Node, scale: v128, one: v128, minusOne: v128): v128 {
  const axis = pointAt(1);
  const ux = node.after.x - node.x;
  const uy = node.after.y - node.y;
  const uz = node.after.z - node.z;
  const wx = node.x - pointAt(0).x;
  const wy = node.y - pointAt(0).y;
  const wz = node.z - pointAt(0).z;
  const uu = squared(ux, uy, uz) + all(TINY);
  const uv = ux * axis.x + uy * axis.y + uz * axis.z;
  const uw = ux * wx + uy * wy + uz * wz;
  const vw = axis.x * wx + axis.y * wy + axis.z * wz;
  // The factor lets the two be parallel.
  const skew = uu * all(SINGLE ? 1 + 1e-6 : 1 + 1e-14) - uv * uv * scale;
  const onLines = clamp((uv * vw * scale - uw) / skew, zero(), one);
  const along = clamp((uv * onLines + vw) * scale, minusOne, one);
  const s = clamp((uv * along - uw) / uu, zero(), one);
  const x = wx + s * ux - along * axis.x;
  const y = wy + s * uy - along * axis.y;
  const z = wz + s * uz - along * axis.z;
  share = s;
  localA = along;
  awayX = x;
  awayY = y;
  awayZ = z;
  return sqrt(squared(x, y, z));
}

// In the box's frame: its half-sizes, the link's start and span, and the distance and its gradient at the last probe.
let sizeA = zero(), sizeB = zero(), sizeC = zero();
let startA = zero(), startB = zero(), startC = zero();
let spanA = zero(), spanB = zero(), spanC = zero();
let gradientA = zero(), gradientB = zero(), gradientC = zero();
let distance = zero();

@inline function lengthOf(index: i32): v128 { return sqrt(squared(pointAt(index).x, pointAt(index).y, pointAt(index).z)); }

@inline function alongAxis(index: i32, x: v128, y: v128, z: v128): v128 {
  return x * pointAt(index).x + y * pointAt(index).y + z * pointAt(index).z;
}

/** Call it once a box is posed. Gives the radius of the capsule around its first half-axis that holds it. */
export function sizeBox(): v128 {
  sizeA = lengthOf(1);
  sizeB = lengthOf(2);
  sizeC = lengthOf(3);
  return sqrt(sizeB * sizeB + sizeC * sizeC);
}

/** From a link to the box, in these lanes. Inside it is negative: the depth of the deepest point. */
export function linkToBox(node: Node, lanes: v128): v128 {
  const wx = node.x - pointAt(0).x;
  const wy = node.y - pointAt(0).y;
  const wz = node.z - pointAt(0).z;
  const ux = node.after.x - node.x;
  const uy = node.after.y - node.y;
  const uz = node.after.z - node.z;
  startA = alongAxis(1, wx, wy, wz) / sizeA;
  startB = alongAxis(2, wx, wy, wz) / sizeB;
  startC = alongAxis(3, wx, wy, wz) / sizeC;
  spanA = alongAxis(1, ux, uy, uz) / sizeA;
  spanB = alongAxis(2, ux, uy, uz) / sizeB;
  spanC = alongAxis(3, ux, uy, uz) / sizeC;

  // The signed distance to a box is convex along a line, so its slope changes sign once at most.
  const one = all(1);
  const fallsAllTheWay = slopeAt(one) <= zero();
  const dips = lanes & unless(fallsAllTheWay, slopeAt(zero()) < zero());
  if (any(dips)) {
    let from = zero();
    let width = one;
    for (let pass = 0; pass < BISECTIONS; pass++) {
      width = width * all(0.5);
      from = from + ((slopeAt(from + width) < zero()) & width);
    }
    const earlierSlope = probe(from);
    const earlierA = gradientA, earlierB = gradientB, earlierC = gradientC;
    const slope = probe(pick(dips, from + width, fallsAllTheWay & one));
    // A link that cuts an edge is deepest between two faces. Its way out is the blend of theirs that is square to it.
    const blend = dips & (slope > earlierSlope) & (slope / (slope - earlierSlope));
    gradientA = gradientA + blend * (earlierA - gradientA);
    gradientB = gradientB + blend * (earlierB - gradientB);
    gradientC = gradientC + blend * (earlierC - gradientC);
  } else {
    probe(fallsAllTheWay & one);
  }
  const a = gradientA / sizeA, b = gradientB / sizeB, c = gradientC / sizeC;
  awayX = a * pointAt(1).x + b * pointAt(2).x + c * pointAt(3).x;
  awayY = a * pointAt(1).y + b * pointAt(2).y + c * pointAt(3).y;
  awayZ = a * pointAt(1).z + b * pointAt(2).z + c * pointAt(3).z;
  return distance;
}

@inline function withSignOf(sign: v128, size: v128): v128 { return (sign & all(-0.0)) | abs(size); }

/** Leaves in the gradient the way out at a share of the link, and gives a number with the sign of the slope there. */
@inline function slopeAt(s: v128): v128 {
  const a = startA + s * spanA, b = startB + s * spanB, c = startC + s * spanC;
  const beyondA = abs(a) - sizeA, beyondB = abs(b) - sizeB, beyondC = abs(c) - sizeC;
  const beyond = max(beyondA, max(beyondB, beyondC));
  // Inside, the way out is through the nearest face.
  const inside = (beyond <= zero()) & all(1);
  const isA = beyondA >= beyond;
  const isB = unless(isA, beyondB >= beyond);
  gradientA = withSignOf(a, max(beyondA, isA & inside));
  gradientB = withSignOf(b, max(beyondB, isB & inside));
  gradientC = withSignOf(c, max(beyondC, unless(isA | isB, inside)));
  distance = beyond;
  return gradientA * spanA + gradientB * spanB + gradientC * spanC;
}

/** The same with a unit gradient, the distance and the closest point. */
function probe(s: v128): v128 {
  const slope = slopeAt(s);
  const length = sqrt(squared(gradientA, gradientB, gradientC)) + all(TINY);
  distance = pick(distance > zero(), length, distance);
  gradientA = gradientA / length;
  gradientB = gradientB / length;
  gradientC = gradientC / length;
  share = s;
  localA = (startA + s * spanA - distance * gradientA) / sizeA;
  localB = (startB + s * spanB - distance * gradientB) / sizeB;
  localC = (startC + s * spanC - distance * gradientC) / sizeC;
  return slope / length;
}
