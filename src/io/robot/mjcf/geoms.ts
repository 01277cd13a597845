import { InputError } from '../../../math/errors.js';
import { add, between, distance, pointOf, subtract, transform, type Vec3, ZERO } from '../../../math/spatial.js';
import type { Solid } from '../../../robot/solid.js';
import type { Form, Geometry, MeshForm } from '../description.js';
import { isRelative } from '../files.js';
import { compose, inverse, ORIGIN, type Pose, quaternionRotation, turnedInertia } from '../pose.js';
import { convexHull, type MeshLibrary } from '../surfaces.js';
import { type Element, numbersOf } from '../xml.js';
import { type MjcfDocument, zAxisRotation } from './document.js';
import { diagonal, meshSolid, primitiveSolid, scaledSolid } from './solids.js';

// In kg/m³, MuJoCo's default.
const WATER = 1000;

const placedSolid = ({ mass, centre, inertia }: Solid, { position, rotation }: Pose): Solid => ({
  mass,
  centre: add(position, transform(rotation, centre)),
  inertia: turnedInertia(rotation, inertia),
});

/** Reads the shapes of bodies, and their masses. Each geom that it is given has its defaults already. */
export class GeomReader {
  private readonly assets = new Map<string, Element>();
  /** The geoms that collide by being named in a pair. */
  private readonly paired: Set<string | undefined>;

  constructor(
    private readonly document: MjcfDocument,
    private readonly meshes: MeshLibrary,
  ) {
    for (const asset of document.section('asset').filter(({ tag }) => tag === 'mesh')) {
      const { file = '', name = file.replace(/^.*[\\/]|\.\w+$/g, '') } = asset.attributes;
      this.assets.set(name, document.resolved(asset));
    }
    const pairs = document.section('contact').filter(({ tag }) => tag === 'pair');
    this.paired = new Set(pairs.flatMap(({ attributes: { geom1 = '', geom2 = '' } }) => [geom1, geom2]));
  }

  private meshForm(name: string, where: string): MeshForm {
    const asset = this.assets.get(name);
    if (!asset) throw new InputError(`A geom of ${where} has the mesh "${name}", but no <asset> defines it.`);
    const read = numbersOf(asset, `mesh ${name}`);
    const { assetdir, meshdir = assetdir, strippath } = this.document.compiler.attributes;
    const { file: given = '', beside } = asset.attributes;
    const [file, vertices] = [
      strippath === 'true' ? given.replace(/^.*[\\/]/, '') : given,
      read.list('vertex', 12, Infinity),
    ];
    if (!file && !vertices)
      throw new InputError(`The mesh ${name} has neither a file nor vertices, so it is not understood.`);
    const [w, x, y, z] = read.list('refquat', 4) ?? [1, 0, 0, 0];
    const shift = inverse({
      position: read.triple('refpos') ?? ZERO,
      rotation: quaternionRotation([x, y, z, w], `mesh ${name}`),
    });
    const files = [
      ...(meshdir && isRelative(file) ? [`${meshdir.replace(/\/$/, '')}/${file}`] : []),
      file,
      ...(beside ? [beside] : []),
    ];
    return { kind: 'mesh', files, vertices, shift, scale: read.triple('scale') ?? [1, 1, 1] };
  }

  private shape(geom: Element, where: string): { pose: Pose; form: Form } {
    const { type = 'sphere', mesh } = geom.attributes;
    const read = numbersOf(geom, where);
    if (type === 'mesh') return { pose: this.document.pose(geom, where), form: this.meshForm(mesh ?? '', where) };
    if (type !== 'sphere' && type !== 'capsule' && type !== 'cylinder' && type !== 'box' && type !== 'ellipsoid')
      throw new InputError(`A geom of ${where} has the type "${type}", which is not read. Use a mesh or a primitive.`);
    if (mesh)
      throw new InputError(
        `A geom of ${where} is a ${type} fitted to the mesh ${mesh}, which is not read. Save the model again from MuJoCo.`,
      );
    const [ends, [x, second, third] = []] = [read.list('fromto', 6), read.list('size', 1, 3)];
    const [from, to] = ends ? [pointOf(ends, 0), pointOf(ends, 1)] : [];
    const reach = from && to && distance(from, to) / 2;
    const pose =
      from && to
        ? { position: between(from, to, 0.5), rotation: zAxisRotation(subtract(from, to), where) }
        : this.document.pose(geom, where);
    const flat: Vec3 = reach === undefined ? [x, second, third] : [x, x, reach];
    const halves: Record<typeof type, Vec3> = {
      ...{ sphere: [x, x, x], cylinder: [x, x, reach ?? second], capsule: [x, x, (reach ?? second) + x] },
      ...{ box: flat, ellipsoid: flat },
    };
    if (!halves[type].every((size) => size > 0)) throw new InputError(`A ${type} of ${where} lacks a size above 0.`);
    return { pose, form: { kind: type, half: halves[type] } };
  }

  geometry(geom: Element, frame: Pose, where: string): Geometry {
    const { pose, form } = this.shape(geom, where);
    const read = numbersOf(geom, where);
    const collides =
      read.number('contype') !== 0 || read.number('conaffinity') !== 0 || this.paired.has(geom.attributes.name);
    return { role: collides ? 'collision' : 'visual', pose: compose(frame, pose), form };
  }

  /** What a geom weighs, in its body's frame. */
  solid(geom: Element, { pose, form }: Geometry, where: string): Solid | undefined {
    const read = numbersOf(geom, where);
    const [mass, density = WATER, group = 0] = [read.size('mass'), read.size('density'), read.number('group')];
    const [lowest, highest] = numbersOf(this.document.compiler, 'the file').list('inertiagrouprange', 2) ?? [0, 5];
    if ((mass ?? density) === 0 || group < lowest || group > highest) return undefined;
    const { exactmeshinertia } = this.document.compiler.attributes;
    const { inertia: rule = exactmeshinertia === 'true' ? 'exact' : 'legacy' } =
      this.assets.get(geom.attributes.mesh ?? '')?.attributes ?? {};
    if (rule === 'shell' || geom.attributes.shellinertia === 'true')
      throw new InputError(`The mass of ${where} comes from a shell, which is not read. Give the body an <inertial>.`);
    const solid = form.kind === 'mesh' ? this.meshSolid(form, rule, where) : primitiveSolid(form);
    return placedSolid(scaledSolid(solid, mass === undefined ? density : mass / solid.mass), pose);
  }

  private meshSolid(form: MeshForm, rule: string, where: string): Solid {
    const triangles = this.meshes.triangles(form, ORIGIN);
    const solid = triangles && meshSolid(rule === 'convex' ? convexHull(triangles) : triangles, rule === 'exact');
    if (solid && solid.mass > 0) return solid;
    throw new InputError(
      `The mass of ${where} comes from the mesh ${form.files[0]}, which is missing, unreadable or flat. Supply it, or give the body an <inertial>.`,
    );
  }

  inertial(element: Element, frame: Pose, where: string): Solid {
    const read = numbersOf(element, where);
    const [xx, yy, zz, xy, xz, yz] = read.list('fullinertia', 6) ?? [];
    const inertia =
      xx === undefined ? diagonal(read.triple('diaginertia') ?? ZERO) : [xx, xy, xz, xy, yy, yz, xz, yz, zz];
    return placedSolid(
      { mass: read.size('mass') ?? 0, centre: ZERO, inertia },
      compose(frame, this.document.pose(element, where)),
    );
  }
}
