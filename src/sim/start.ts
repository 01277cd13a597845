import { ClearanceScanner } from '../geometry/scanner.js';
import { InputError } from '../math/errors.js';
import { centimetres, metres, seconds } from '../math/format.js';
import { add, cross, dot, norm, pointOf, scale as scaled, subtract, unit, type Vec3, vec3Of } from '../math/spatial.js';
import { Trajectory } from '../math/trajectory.js';
import { solveTridiagonal } from '../math/tridiagonal.js';
import type { MotionSample } from '../model/arms.js';
import { posesOf } from '../model/body.js';
import { CatenaryRope } from '../model/catenary.js';
import { EllipticRope } from '../model/elliptic-rope.js';
import type { RopeState } from './kernel/chain.js';
import { type Rig, Stepper } from './kernel/stepper.js';

function nodesOf(links: number, place: (along: number) => readonly number[]): Float64Array {
  return Float64Array.from(Array.from({ length: links + 1 }, (_, node) => place(node / links)).flat());
}

export function linkVectors(points: Float64Array): Vec3[] {
  return Array.from({ length: points.length / 3 - 1 }, (_, link) =>
    subtract(pointOf(points, link + 1), pointOf(points, link)),
  );
}

/** Moves the inner nodes as little as it takes to give every link its length: chords of a curve are a little short. */
function fitLinks(positions: Float64Array, ropeLength: number): Float64Array {
  const links = positions.length / 3 - 1;
  for (let pass = 0; pass < 12; pass++) {
    const vectors = linkVectors(positions);
    const shortfalls = Float64Array.from(vectors, (d) => ((ropeLength / links) ** 2 - dot(d, d)) / 2);
    if (shortfalls.every((shortfall) => Math.abs(shortfall) < 1e-16)) break;
    const lower = Float64Array.from(vectors, (d, i) => (i > 0 ? -dot(d, vectors[i - 1]) : 0));
    const diagonal = Float64Array.from(vectors, (d, i) => dot(d, d) * (i === 0 || i === links - 1 ? 1 : 2));
    solveTridiagonal(lower, diagonal, lower.subarray(1), shortfalls);
    for (let i = 3; i < 3 * links; i++) {
      const node = Math.floor(i / 3);
      positions[i] += shortfalls[node - 1] * vectors[node - 1][i % 3] - shortfalls[node] * vectors[node][i % 3];
    }
  }
  return positions;
}

/** A rope that would reach under the floor starts on it, with those links slack. */
function liftOntoFloor({ scenario, floor }: Rig, positions: Float64Array): Float64Array {
  for (let i = 5; floor && i < positions.length - 3; i += 3)
    positions[i] = Math.max(positions[i], scenario.rope.diameter / 2);
  return positions;
}

/** The elliptic shape, turning about the line between the hands as they move. */
export function spinningState(rig: Rig, links: number, t: number, spin: { angle: number; rate: number }): RopeState {
  const now = rig.motion.sample(t);
  const shapeAfter = (delay: number): Float64Array => {
    const [right, left] = [now.right, now.left].map(({ position, velocity }) =>
      add(vec3Of(position), scaled(vec3Of(velocity), delay)),
    );
    const span = subtract(left, right);
    const shape = new EllipticRope({ handDistance: norm(span), length: rig.ropeLength });
    const behind = unit(cross([1e-12, 0, 1], span));
    const down = cross(behind, unit(span));
    const angle = spin.angle + delay * spin.rate;
    const nodes = nodesOf(links, (along) => {
      const point = { along, y: 0, radius: 0 };
      shape.fillAlong(point);
      const outward = (axis: number): number => Math.sin(angle) * behind[axis] + Math.cos(angle) * down[axis];
      return right.map(
        (value, axis) => value + (0.5 + point.y / shape.handDistance) * span[axis] + point.radius * outward(axis),
      );
    });
    return liftOntoFloor(rig, fitLinks(nodes, rig.ropeLength));
  };
  const delay = 1e-6;
  const before = shapeAfter(-delay);
  return {
    t,
    positions: shapeAfter(0),
    velocities: shapeAfter(delay).map((value, i) => (value - before[i]) / (2 * delay)),
  };
}

/** The catenary between hands at any two heights. */
function catenaryNodes({ left, right }: MotionSample, ropeLength: number, links: number): Float64Array {
  const from = vec3Of(right.position);
  const [dx, dy, dz] = vec3Of(left.position).map((value, axis) => value - from[axis]);
  const level = Math.hypot(dx, dy);
  const { scale } = new CatenaryRope({ handDistance: level, length: Math.sqrt(ropeLength ** 2 - dz ** 2) });
  const firstAngle = Math.atanh(dz / ropeLength) - level / (2 * scale);
  return nodesOf(links, (along) => {
    const angle = Math.asinh(Math.sinh(firstAngle) + (along * ropeLength) / scale);
    const share = (scale * (angle - firstAngle)) / level;
    return [from[0] + share * dx, from[1] + share * dy, from[2] + scale * (Math.cosh(angle) - Math.cosh(firstAngle))];
  });
}

class Frozen extends Trajectory<MotionSample> {
  private readonly still: MotionSample;

  constructor(still: MotionSample) {
    super();
    this.still = still;
  }

  createSample(): MotionSample {
    return this.still;
  }

  fill(): void {}
}

const SETTLING_SECONDS = 1.6;
const SETTLING_DAMPING = 6;

/** At rest. Where the floor or the body is in the way, the rope is let down from behind until it settles; so it
 * is at the start of a skipping motion. */
export function hangingState(rig: Rig, links: number, t: number): RopeState {
  const { scenario, ropeLength, body } = rig;
  const sample = rig.motion.sample(t);
  const hanging = fitLinks(catenaryNodes(sample, ropeLength, links), ropeLength);
  const velocities = new Float64Array(hanging.length);
  const isFree = (nodes: Float64Array): boolean => {
    if (rig.floor && nodes.some((value, i) => i % 3 === 2 && value < scenario.rope.diameter / 2)) return false;
    if (!body) return true;
    const scanner = new ClearanceScanner(body.shapes, scenario.rope.diameter / 2);
    scanner.longestLink = ropeLength / links;
    scanner.measure(nodes, posesOf(body, sample));
    return scanner.gap > 0;
  };
  const mustBeBehind = body && sample.stage === 'start';
  if (!mustBeBehind && isFree(hanging)) return { t, positions: hanging, velocities };

  const tilted = (angle: number): Float64Array => spinningState(rig, links, t, { angle, rate: 0 }).positions;
  const isBehind = (nodes: Float64Array): boolean => isFree(nodes) && nodes[3 * (links >> 1)] < sample.x;
  const angle = [0.3, 0.45, 0.6, 0.8, 1, 1.25].find((candidate) => isBehind(tilted(candidate))) ?? Math.PI / 2;
  // A posed body follows the clock, which runs on while the rope settles.
  const poses = body && posesOf(body, sample);
  const statue = body && poses && { shapes: body.shapes, pose: (_: MotionSample, out: Float64Array) => out.set(poses) };
  const stepper = new Stepper(
    { ...rig, motion: new Frozen(sample), body: statue, step: undefined },
    { t, positions: tilted(angle), velocities },
  );
  stepper.until = t + SETTLING_SECONDS * Math.sqrt(ropeLength / 2);
  while (stepper.advance()) {
    const { velocities: moving, lastStep } = stepper.chain;
    for (let i = 0; i < moving.length; i++) moving[i] *= 1 - SETTLING_DAMPING * lastStep;
  }
  return { t, positions: stepper.chain.positions, velocities };
}

// A saved state may miss the hands, or the rope's length, by what rounding and interpolation explain.
const HAND_TOLERANCE = 0.002;
const STRETCH_TOLERANCE = 0.01;

/** Checks a saved state against the hands and the rope. */
export function savedState(rig: Rig, { t, positions: saved, velocities }: RopeState): RopeState {
  const positions = saved.slice();
  const sample = rig.motion.sample(t);
  for (const [side, at] of [
    ['right', 0],
    ['left', positions.length - 3],
  ] as const) {
    const hand = vec3Of(sample[side].position);
    const miss = Math.hypot(...hand.map((value, axis) => value - positions[at + axis]));
    if (miss > HAND_TOLERANCE) {
      throw new InputError(
        `At t = ${seconds(t)} the saved rope ends ${centimetres(miss)} from the ${side} hand. Give the hands that it was saved with.`,
      );
    }
    positions.set(hand, at);
  }
  const lengths = linkVectors(positions).map((link) => Math.hypot(...link));
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)].map(
    (link) => (link * lengths.length) / rig.ropeLength,
  );
  if (Math.abs(longest - 1) > STRETCH_TOLERANCE + (HAND_TOLERANCE * lengths.length) / rig.ropeLength) {
    throw new InputError(
      `The saved rope is ${metres(longest * rig.ropeLength)} long, but rope.length is ${metres(rig.ropeLength)}.`,
    );
  }
  const needsFitting = longest > 1 + 1e-5 || (shortest > 1 - STRETCH_TOLERANCE && longest < 1 - 1e-7);
  return {
    t,
    positions: liftOntoFloor(rig, needsFitting ? fitLinks(positions, rig.ropeLength) : positions),
    velocities,
  };
}
