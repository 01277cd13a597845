// Whether a file's masses and inertias could be a real robot's. Sizes are judged against the robot's own.
import { symmetricEigen } from '../../math/eigen.js';
import { InputError } from '../../math/errors.js';
import { metres, rounded } from '../../math/format.js';
import { least } from '../../math/numbers.js';
import { add, between, distance, type Matrix, rotationOf, transform, type Vec3, ZERO } from '../../math/spatial.js';
import { type Frames, framesAt } from '../../robot/kinematics.js';
import { multibodyOf } from '../../robot/multibody.js';
import type { Surface } from '../../robot/surfaces.js';
import { type Link, massOf, type Tree } from '../../robot/tree.js';
import { someOf } from './description.js';
import { turnedInertia } from './pose.js';

/** The robot's mass over the cube of its size, in kg/m³. Humanoids have 10 to 40. */
const BULK = { least: 0.05, most: 500 };
/** A link lighter than this share of the robot is a dummy, whose inertia is whatever its exporter wrote. */
const DUMMY = 0.001;
/** Files for Gazebo pad small links' inertias to keep it stable: by up to this share of the robot's mass times its size squared. */
const PADDING = 0.002;
/** A flaw is small if mending it moves less than this share of mass × size², of which a robot has about 0.06. */
const SMALL_FLAW = 0.001;
/** A link must have mass if its size is this share of the robot's: this share of what its size cubed would give it. */
const BEARING = { size: 0.1, mass: 0.1 };
/** In kg·m²: what rounding leaves of 0. */
const NOTHING = 1e-15;
/** A mended link keeps this share of its spread along every axis, since a simulator refuses one with no thickness. */
const THINNEST = 1e-3;

interface Extent {
  middle: Vec3;
  size: number;
}

function cornersAround(coordinates: ArrayLike<number>): Vec3[] {
  if (coordinates.length === 0) return [];
  const [lowest, highest] = [Infinity, -Infinity].map((start) => [start, start, start]);
  for (let i = 0; i < coordinates.length; i++) {
    lowest[i % 3] = Math.min(lowest[i % 3], coordinates[i]);
    highest[i % 3] = Math.max(highest[i % 3], coordinates[i]);
  }
  const ends = [lowest, highest];
  return ends.flatMap(([x]) => ends.flatMap(([, y]) => ends.map(([, , z]): Vec3 => [x, y, z])));
}

function extentOf(points: readonly Vec3[]): Extent {
  const corners = cornersAround(points.flat());
  const [from = ZERO, to = ZERO] = [corners[0], corners.at(-1)];
  return { middle: between(from, to, 0.5), size: distance(from, to) };
}

/** The corners of boxes round a link's shapes. */
function shapePoints(frames: Frames, link: number, surfaces: readonly Surface[]): Vec3[] {
  const ofPrimitives = frames.body.tree.links[link].primitives.flatMap(({ position, rpy, half }) =>
    cornersAround([...half, ...half.map((size) => -size)]).map((at) => add(position, transform(rotationOf(rpy), at))),
  );
  const ofMeshes = surfaces.flatMap((surface) => (surface.link === link ? cornersAround(surface.triangles) : []));
  return [...ofPrimitives, ...ofMeshes].map((offset) => frames.point({ link, offset }));
}

/** A link that has size, and holds the robot together, needs mass: its own, or a neighbour's that lies within it. */
function requireMass(frames: Frames, link: number, surfaces: readonly Surface[], robot: Extent): void {
  const { tree, mass, carriers } = frames.body;
  const { links } = tree;
  const bodyOf = (other: number): number =>
    other > 0 && links[other].joint.kind === 'fixed' ? carriers[other] : other;
  const borne = [...links.keys()].filter((other) => links[other].parent === link && bodyOf(other) === other);
  // Covers, and frames for sensors, need none.
  if (links[link].mass > DUMMY * mass || (bodyOf(link) !== link && borne.length === 0)) return;
  const hinges = [link, ...borne].filter((other) => links[other].joint.kind === 'hinge');
  const { middle, size } = extentOf([...shapePoints(frames, link, surfaces), ...hinges.map((at) => frames.origin(at))]);
  if (size < BEARING.size * robot.size) return;
  // Along a limb, makers may put a segment's mass on any of the links that span it.
  const neighbours = [bodyOf(link), ...(borne.length === 1 ? [carriers[bodyOf(link)], ...borne] : [])];
  const isWithin = (other: number): boolean =>
    neighbours.includes(bodyOf(other)) &&
    distance(frames.point({ link: other, offset: links[other].centre }), middle) < 0.4 * size;
  const within = links.reduce((sum, other, i) => sum + (i === link || isWithin(i) ? other.mass : 0), 0);
  if (within >= BEARING.mass * mass * (size / robot.size) ** 3) return;
  const has = links[link].mass > 0 ? `a mass of only ${links[link].mass} kg` : 'no mass';
  throw new InputError(
    `The link ${links[link].name} is ${metres(size)} across, but has ${has}. Give it its <inertial>.`,
  );
}

/** From the sums of mass × coordinate² along three axes, none of which can be negative in a real body. */
const inertiaFrom = ([x, y, z]: readonly number[], axes: Matrix): Matrix =>
  turnedInertia(axes, [y + z, 0, 0, 0, x + z, 0, 0, 0, x + y]);

/** The nearest inertia that a body could have, if the link's own is not one. */
function mendedInertia({ name, mass, inertia }: Link, robot: { mass: number; size: number }): Matrix | undefined {
  const { values, vectors } = symmetricEigen(inertia);
  const total = (values[0] + values[1] + values[2]) / 2;
  const spreads = values.map((moment) => total - moment);
  const flaw = -Math.min(...spreads);
  const isTooLarge = total > mass * (robot.size / 2) ** 2;
  // A ball a fiftieth of the robot's size: small enough to change nothing, and large enough for a simulator.
  const ball = inertiaFrom(new Array(3).fill((mass * (robot.size / 100) ** 2) / 5), vectors);
  const isDummy = mass < DUMMY * robot.mass;
  if (isTooLarge && !isDummy && total > PADDING * robot.mass * robot.size ** 2) {
    throw new InputError(
      `The inertia of link ${name} would need its ${rounded(mass)} kg to lie ${metres(Math.sqrt(total / mass))} from its centre, in a robot ${metres(robot.size)} across. It must be in kg·m².`,
    );
  }
  if (isTooLarge || (mass > 0 && values.every((moment) => Math.abs(moment) < NOTHING))) return ball;
  if (flaw <= NOTHING) return undefined;
  if (flaw > SMALL_FLAW * robot.mass * robot.size ** 2 && !isDummy) {
    throw new InputError(
      `The inertia of link ${name} is no body's: its principal moments are ${values.map((moment) => rounded(moment)).join(', ')} kg·m², and any two must add up to at least the third.`,
    );
  }
  const possible = spreads.map((spread) => Math.max(spread, THINNEST * Math.abs(total)));
  return inertiaFrom(possible, vectors);
}

function requireUnits({ links }: Tree, mass: number, size: number): void {
  if (mass === 0) throw new InputError(`No link has mass, from ${links[0].name} down. Give each its <inertial>.`);
  const bulk = mass / size ** 3;
  if (bulk >= BULK.least && bulk <= BULK.most) return;
  const heaviest = least(links, (link) => -link.mass);
  throw new InputError(
    `The robot is ${metres(size)} across and has ${rounded(mass)} kg, of which link ${heaviest.name} has ${rounded(heaviest.mass)}. The file must be in metres and kilograms.`,
  );
}

/** The same tree with the small flaws that makers' files have mended, and a note of them. A large flaw throws. */
export function withSoundMasses(tree: Tree, surfaces: readonly Surface[]): { tree: Tree; notes: string[] } {
  const frames = framesAt(multibodyOf(tree));
  const places = [...tree.links.keys()];
  const extent = extentOf(
    places.flatMap((link) => (tree.links[link].joint.kind === 'hinge' ? [frames.origin(link)] : [])),
  );
  // It is no humanoid, as the search for its limbs will say.
  if (extent.size === 0) return { tree, notes: [] };
  const robot = { mass: massOf(tree), size: extent.size };
  requireUnits(tree, robot.mass, robot.size);
  const mended: string[] = [];
  const links = tree.links.map((link, place) => {
    const away = distance(frames.point({ link: place, offset: link.centre }), extent.middle);
    if (link.mass > DUMMY * robot.mass && away > 2 * robot.size) {
      throw new InputError(
        `The centre of mass of link ${link.name} is ${metres(away)} from the middle of the robot. It must be in metres.`,
      );
    }
    requireMass(frames, place, surfaces, extent);
    const inertia = mendedInertia(link, robot);
    if (inertia) mended.push(link.name);
    return inertia ? { ...link, inertia } : link;
  });
  const note = `No body could have the inertias of these links, so they are mended to ones that a body could: ${someOf(mended)}.`;
  return { tree: { ...tree, links }, notes: mended.length > 0 ? [note] : [] };
}
