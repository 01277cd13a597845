import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Group,
  InstancedMesh,
  type Material,
  Mesh,
  Object3D,
  Vector3,
} from 'three';
import { distance, type Vec3 } from '../../math/spatial.js';
import { type Frames, framesAt } from '../../robot/kinematics.js';
import type { LinkShape } from '../../robot/link-shapes.js';
import { type Multibody, multibodyOf } from '../../robot/multibody.js';
import type { PlayerScene } from './scene.js';
import type { Moment } from './track.js';

export type Paints = Record<'mesh' | 'shape' | 'rope', Material>;

// In metres. A thinner rope is lost between the pixels.
const LEAST_ROPE_RADIUS = 0.005;
const ALONG = new Vector3(0, 1, 0);

/** Lays an object's y axis from one point to another, and returns how far that is. */
function span(object: Object3D, from: Vector3, to: Vector3): number {
  object.position.lerpVectors(from, to, 0.5);
  object.quaternion.setFromUnitVectors(ALONG, to.clone().sub(from).normalize());
  return from.distanceTo(to);
}

/** A robot and its rope, as things to draw. */
export class Puppet extends Group {
  readonly #body: Multibody;
  readonly #movers: ((frames: Frames) => void)[] = [];
  readonly #rope: InstancedMesh;

  constructor({ tree, skin, track, ropeRadius }: PlayerScene, paints: Paints) {
    super();
    this.#body = multibodyOf(tree);
    for (const { link, unit, vertices, indices } of skin.meshes) {
      const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
      geometry.setAttribute('position', new BufferAttribute(Float32Array.from(vertices), 3)).scale(unit, unit, unit);
      const mesh = new Mesh(geometry, paints.mesh);
      mesh.matrixAutoUpdate = false;
      this.#attach(mesh, (frames) => {
        const [r, [x, y, z]] = [frames.rotation(link), frames.origin(link)];
        mesh.matrix.set(r[0], r[1], r[2], x, r[3], r[4], r[5], y, r[6], r[7], r[8], z, 0, 0, 0, 1);
      });
    }
    const upright = framesAt(this.#body);
    for (const shape of skin.shapes) this.#addShape(shape, upright, paints.shape);

    const radius = Math.max(ropeRadius, LEAST_ROPE_RADIUS);
    const nodes = track.ropes.length / track.times.length / 3;
    this.#rope = new InstancedMesh(new CylinderGeometry(radius, radius, 1.04, 8), paints.rope, nodes - 1);
    this.#rope.frustumCulled = false;
    this.add(this.#rope);
  }

  pose({ configuration, rope }: Moment): void {
    const frames = framesAt(this.#body, Float64Array.from(configuration));
    for (const move of this.#movers) move(frames);
    const [piece, from, to] = [new Object3D(), new Vector3(), new Vector3()];
    for (let i = 0; i < this.#rope.count; i++) {
      piece.scale.y = span(piece, from.fromArray(rope, 3 * i), to.fromArray(rope, 3 * i + 3));
      piece.updateMatrix();
      this.#rope.setMatrixAt(i, piece.matrix);
    }
    this.#rope.instanceMatrix.needsUpdate = true;
  }

  #attach(mesh: Mesh, move: (frames: Frames) => void): void {
    this.add(mesh);
    this.#movers.push(move);
  }

  #addShape({ kind, radius, points }: LinkShape, upright: Frames, paint: Material): void {
    const placed = (frames: Frames): Vec3[] => points.map((point) => frames.point(point));
    const vectors = (frames: Frames): Vector3[] => placed(frames).map((point) => new Vector3(...point));
    if (kind === 'box') {
      const box = new Mesh(new BoxGeometry(2, 2, 2), paint);
      box.matrixAutoUpdate = false;
      this.#attach(box, (frames) => {
        const [centre, x, y, z] = vectors(frames);
        box.matrix.makeBasis(x.sub(centre), y.sub(centre), z.sub(centre)).setPosition(centre);
      });
      return;
    }
    const [from, to = from] = placed(upright);
    const capsule = new Mesh(new CapsuleGeometry(radius, distance(from, to), 8, 24), paint);
    this.#attach(capsule, (frames) => {
      const [start, end = start] = vectors(frames);
      span(capsule, start, end);
    });
  }
}
