import { ClearanceScanner } from '../geometry/scanner.js';
import { InputError } from '../math/errors.js';
import { centimetres, metres, seconds } from '../math/format.js';
import { add, cross, norm, pointOf, scale as scaled, subtract, unit, type Vec3, vec3Of } from '../math/spatial.js';
import { Trajectory } from '../math/trajectory.js';
import { solveTridiagonal } from '../math/tridiagonal.js';
import { type MotionSample, motionSample } from '../model/arms.js';
import { type Body, posesOf } from '../model/body.js';
import { CatenaryRope } from '../model/catenary.js';
import { EllipticRope } from '../model/elliptic-rope.js';
import { senseOf } from '../model/scenario.js';
import { RopeBatch } from './kernel/batch.js';
import type { RopeState } from './kernel/chain.js';
import { actualSample } from './kernel/hand-error.js';
import { Field, Task } from './kernel/layout.js';
import type { Rig } from './kernel/stepper.js';

function nodesOf(links: number, place: (along: number) => readonly number[]): Float64Array {
  const nodes = new Float64Array(3 * (links + 1));
  for (let node = 0; node <= links; node++) nodes.set(place(node / links), 3 * node);
  return nodes;
}

export function linkVectors(points: Float64Array): Vec3[] {
  return Array.from({ length: points.length / 3 - 1 }, (_, link) =>
    subtract(pointOf(points, link + 1), pointOf(points, link)),
  );
}

/** Moves the inner nodes as little as it takes to give every link its length: chords of a curve are a little short. */
function fitLinks(positions: Float64Array, ropeLength: number): Float64Array {
  const links = positions.length / 3 - 1;
  const vectors = new Float64Array(3 * links);
  const [shortfalls, lower, diagonal] = [0, 1, 2].map(() => new Float64Array(links));
  const dot = (i: number, j: number): number =>
    vectors[i] * vectors[j] + vectors[i + 1] * vectors[j + 1] + vectors[i + 2] * vectors[j + 2];
  for (let pass = 0; pass < 12; pass++) {
    for (let i = 0; i < vectors.length; i++) vectors[i] = positions[i + 3] - positions[i];
    let worst = 0;
    for (let link = 0, i = 0; link < links; link++, i += 3) {
      shortfalls[link] = ((ropeLength / links) ** 2 - dot(i, i)) / 2;
      lower[link] = link > 0 ? -dot(i, i - 3) : 0;
      diagonal[link] = dot(i, i) * (link === 0 || link === links - 1 ? 1 : 2);
      worst = Math.max(worst, Math.abs(shortfalls[link]));
    }
    if (worst < 1e-16) break;
    solveTridiagonal(lower, diagonal, lower.subarray(1), shortfalls);
    for (let i = 3; i < 3 * links; i++) {
      const node = Math.floor(i / 3);
      positions[i] += shortfalls[node - 1] * vectors[i - 3] - shortfalls[node] * vectors[i];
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

/** The elliptic shape's nodes, with x along the line between the hands and y out from it. */
function ellipticProfile(handDistance: number, length: number, links: number): Float64Array {
  const shape = new EllipticRope({ handDistance, length });
  const nodes = nodesOf(links, (along) => {
    const point = { along, y: 0, radius: 0 };
    shape.fillAlong(point);
    return [handDistance / 2 + point.y, point.radius, 0];
  });
  return fitLinks(nodes, length);
}

/** A profile between two hands, turned from straight down. */
function turned(profile: Float64Array, right: Vec3, left: Vec3, angle: number): Float64Array {
  const across = unit(subtract(left, right));
  const behind = unit(cross([1e-12, 0, 1], across));
  const outward = add(scaled(behind, Math.sin(angle)), scaled(cross(behind, across), Math.cos(angle)));
  const nodes = new Float64Array(profile.length);
  for (let i = 0; i < nodes.length; i += 3) {
    for (let axis = 0; axis < 3; axis++)
      nodes[i + axis] = right[axis] + profile[i] * across[axis] + profile[i + 1] * outward[axis];
  }
  return nodes;
}

/** The elliptic shape, turning about the line between the hands as they move. */
export function spinningState(rig: Rig, links: number, t: number, spin: { angle: number; rate: number }): RopeState {
  const now = actualSample(rig, t);
  const profiles = new Map<number, Float64Array>();
  const shapeAfter = (delay: number): Float64Array => {
    const [right, left] = [now.right, now.left].map(({ position, velocity }) =>
      add(vec3Of(position), scaled(vec3Of(velocity), delay)),
    );
    const handDistance = norm(subtract(left, right));
    const profile = profiles.get(handDistance) ?? ellipticProfile(handDistance, rig.ropeLength, links);
    profiles.set(handDistance, profile);
    return liftOntoFloor(rig, turned(profile, right, left, spin.angle + delay * spin.rate));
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

/** Hands that stay where a sample has them. */
export class HeldHands extends Trajectory<MotionSample> {
  private readonly still = motionSample();

  constructor({ left, right, stage }: MotionSample) {
    super();
    const velocity = { x: 0, y: 0, z: 0 };
    this.still.stage = stage;
    this.still.left = { ...left, velocity };
    this.still.right = { ...right, velocity };
  }

  createSample(): MotionSample {
    return this.still;
  }

  fill(): void {}
}

// Seconds for a rope of 2 m, and the share of its speed that each of them takes away.
const SETTLING = { seconds: 1.6, viscosity: 6 };
// From straight down, in radians: the rope is let down from the first of these at which it is free.
const TILTS = [0.3, 0.45, 0.6, 0.8, 1, 1.25];

/** Where a rope hangs freely; or else where to let it down from, with its hands and body held still. */
function letDown(rig: Rig, links: number, t: number): { positions: Float64Array; held?: Rig } {
  const { scenario, ropeLength, body, posedBy = rig.motion } = rig;
  const sense = senseOf(scenario.rope);
  const sample = actualSample(rig, t);
  const poses = body && posesOf(body, posedBy.sample(t));
  const isFree = (nodes: Float64Array): boolean => {
    if (rig.floor && nodes.some((value, i) => i % 3 === 2 && value < scenario.rope.diameter / 2)) return false;
    if (!body || !poses) return true;
    const scanner = new ClearanceScanner(body.shapes, scenario.rope.diameter / 2);
    scanner.longestLink = ropeLength / links;
    scanner.gap = 0;
    scanner.measure(nodes, poses);
    return scanner.nearest < 0;
  };
  if (!(body && sample.stage === 'start')) {
    const positions = fitLinks(catenaryNodes(sample, ropeLength, links), ropeLength);
    if (isFree(positions)) return { positions };
  }
  const [right, left] = [vec3Of(sample.right.position), vec3Of(sample.left.position)];
  const profile = ellipticProfile(norm(subtract(left, right)), ropeLength, links);
  const tilted = (angle: number): Float64Array => liftOntoFloor(rig, turned(profile, right, left, sense * angle));
  const isBehind = (nodes: Float64Array): boolean => isFree(nodes) && sense * (nodes[3 * (links >> 1)] - sample.x) < 0;
  const statue: Body | undefined = body && poses && { shapes: body.shapes, pose: (_, out) => out.set(poses) };
  return {
    positions: tilted(TILTS.find((angle) => isBehind(tilted(angle))) ?? Math.PI / 2),
    // The floor is dead, so that ropes which differ only in their bounce start alike.
    held: {
      scenario: { ...scenario, world: { ...scenario.world, floorBounce: 0 } },
      ropeLength,
      floor: rig.floor,
      motion: new HeldHands(sample),
      body: statue,
    },
  };
}

/**
 * At rest. Where the floor or the body is in the way, the rope is let down from behind, or to turn backward from
 * in front, until it settles; so it is at the start of a skipping motion. The bodies must have the same shapes.
 */
export function hangingStates(rigs: readonly Rig[], links: number, t: number): RopeState[] {
  const starts = rigs.map((rig) => letDown(rig, links, t));
  const states = starts.map(({ positions }) => ({ t, positions, velocities: new Float64Array(positions.length) }));
  const held = starts.flatMap((start) => start.held ?? []);
  if (held.length === 0) return states;
  const unsettled = states.filter((_, i) => starts[i].held);
  const batch = new RopeBatch(held, unsettled, {
    task: Task.move,
    precision: 'single',
    spacing: () => ({ hands: SETTLING.seconds, poses: SETTLING.seconds }),
    prepare(rope) {
      rope.set(Field.viscosity, SETTLING.viscosity);
      rope.set(Field.until, t + SETTLING.seconds * Math.sqrt(rope.rig.ropeLength / 2));
    },
  });
  batch.advance();
  // The ends keep their double precision.
  for (const [i, { positions }] of unsettled.entries()) positions.set(batch.ropes[i].positions().subarray(3, -3), 3);
  batch.release();
  return states;
}

/** A rope at rest, with its lowest part moved along the floor by about this x and y. */
export function nudgedOnFloor(rig: Rig, positions: Float64Array, nudge: readonly number[]): Float64Array {
  const last = positions.length / 3 - 1;
  const moved = positions.map(
    (value, i) => value + (nudge[i % 3] ?? 0) * Math.sin((Math.PI * Math.floor(i / 3)) / last) ** 8,
  );
  return liftOntoFloor(rig, fitLinks(moved, rig.ropeLength));
}

export const hangingState = (rig: Rig, links: number, t: number): RopeState => hangingStates([rig], links, t)[0];

// A saved state may miss the hands, or the rope's length, by what rounding and interpolation explain.
const HAND_TOLERANCE = 0.002;
const STRETCH_TOLERANCE = 0.01;

/** Checks a saved state against the hands and the rope. */
export function savedState(rig: Rig, { t, positions: saved, velocities }: RopeState): RopeState {
  const positions = saved.slice();
  const sample = actualSample(rig, t);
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
