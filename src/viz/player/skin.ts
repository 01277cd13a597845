import { distance } from '../../math/spatial.js';
import { SIDES } from '../../model/arms.js';
import type { LinkShape } from '../../robot/link-shapes.js';
import type { RobotModel } from '../../robot/model.js';
import { multibodyOf } from '../../robot/multibody.js';
import type { Surface } from '../../robot/surfaces.js';

/** A simplified mesh in its link's frame. A coordinate times `unit` is in metres. */
export interface LinkMesh {
  link: number;
  unit: number;
  vertices: Int16Array;
  indices: Uint16Array | Uint32Array;
}

/** What is drawn of a robot: its meshes, and the fitted shapes of the parts that have none. */
export interface Skin {
  meshes: LinkMesh[];
  shapes: LinkShape[];
}

// Over all the meshes. They then take about 1.5 MB of a report, and a phone draws them smoothly.
const MOST_TRIANGLES = 120_000;
// Of the robot's height: a pixel at most, until one zooms in.
const UNSEEN_ERROR = 3e-4;
const HANDLE_RADIUS = 0.012;
const LARGEST_COORDINATE = 2 ** 15 - 1;

async function simplified(surfaces: readonly Surface[], height: number): Promise<LinkMesh[]> {
  if (surfaces.length === 0) return [];
  const { MeshoptSimplifier: simplifier } = await import('meshoptimizer/simplifier');
  await simplifier.ready;
  let meshes = surfaces.map(({ triangles }) => simplifier.generatePositionRemap(triangles, 3));
  let error = UNSEEN_ERROR * height;
  do {
    meshes = meshes.map(
      (indices, i) => simplifier.simplify(indices, surfaces[i].triangles, 3, 0, error, ['ErrorAbsolute', 'Prune'])[0],
    );
    error *= 2;
  } while (meshes.reduce((sum, { length }) => sum + length / 3, 0) > MOST_TRIANGLES && error < height);

  return surfaces.map(({ link, triangles }, i) => {
    const kept = [...new Set(meshes[i])];
    const places = new Map(kept.map((vertex, place) => [vertex, place]));
    const coordinates = kept.flatMap((vertex) => [...triangles.subarray(3 * vertex, 3 * vertex + 3)]);
    const unit = coordinates.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / LARGEST_COORDINATE;
    const indices = meshes[i].map((vertex) => places.get(vertex) as number);
    return {
      ...{ link, unit, vertices: Int16Array.from(coordinates, (value) => Math.round(value / unit)) },
      indices: kept.length < 2 ** 16 ? Uint16Array.from(indices) : indices,
    };
  });
}

const handlesOf = ({ arms }: RobotModel): LinkShape[] =>
  arms.flatMap(({ grip, hand }, side) =>
    distance(grip.offset, hand.offset) > 0
      ? { name: `${SIDES[side]} handle`, part: 'arms', kind: 'capsule', radius: HANDLE_RADIUS, points: [grip, hand] }
      : [],
  );

/** A link shows its visual meshes, or else its collision meshes. A fitted shape gives way once every link that it is fixed to has one. */
export async function skinOf(robot: RobotModel, surfaces: readonly Surface[]): Promise<Skin> {
  const { carriers, jointIndices } = multibodyOf(robot.tree);
  const bodyOf = (link: number): number => (link > 0 && jointIndices[link] < 0 ? carriers[link] : link);
  const all = surfaces.filter(({ isPrimitive, triangles }) => !isPrimitive && triangles.length > 0);
  const visible = new Set(all.flatMap(({ link, role }) => (role === 'visual' ? bodyOf(link) : [])));
  const meshes = all.filter(({ link, role }) => role === 'visual' || !visible.has(bodyOf(link)));
  const meshed = new Set(meshes.map(({ link }) => bodyOf(link)));
  const shapes = robot.shapes.filter(({ points }) => points.some(({ link }) => !meshed.has(bodyOf(link))));
  const trimmings = surfaces.filter(({ isPrimitive, role }) => isPrimitive && role === 'visual' && shapes.length === 0);
  return {
    meshes: await simplified([...meshes, ...trimmings], robot.dimensions.height),
    shapes: [...shapes, ...handlesOf(robot)],
  };
}
