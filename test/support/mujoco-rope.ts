import loadMujoco from '@mujoco/mujoco';
import type { Vector } from '../../src/math/trajectory.js';
import type { RopeState } from '../../src/sim/kernel/chain.js';
import type { Rig } from '../../src/sim/kernel/stepper.js';

export const mujoco = await loadMujoco();

/** The same rope in MuJoCo: a 1D flex over point masses, with mocap ends. Drag goes in as an applied force. */
export class MujocoRope {
  t: number;
  private readonly model;
  private readonly data;
  private readonly sample;
  private readonly nodes: Float64Array;

  constructor(
    private readonly rig: Rig,
    private readonly start: RopeState,
    private readonly step: number,
    private readonly leads = true,
    /** The first number of the floor's `solref`: the lower, the harder. */
    floorTime = 0.001,
  ) {
    const { rope, world } = rig.scenario;
    const links = start.positions.length / 3 - 1;
    const mass = (rope.massPerLength * rig.ropeLength) / links;
    const indices = Array.from({ length: links + 1 }, (_, node) => node);
    const slides = ['1 0 0', '0 1 0', '0 0 1'].map((axis) => `<joint type="slide" axis="${axis}"/>`).join('');
    // The model is laid out straight, so that each edge rests at the true link length.
    const bodies = indices.map((node) => {
      const place = `name="n${node}" pos="0 ${(node * rig.ropeLength) / links} 0"`;
      if (node % links === 0) return `<body ${place} mocap="true"/>`;
      return `<body ${place}>${slides}<inertial pos="0 0 0" mass="${mass}" diaginertia="1e-9 1e-9 1e-9"/></body>`;
    });
    const stiff = `solref="${2 * step} 1" solimp="0.9999 0.9999 0.001"`;
    const friction = `friction="${world.floorFriction}"`;
    this.model = mujoco.MjModel.from_xml_string(`<mujoco>
      <option timestep="${step}" gravity="0 0 ${-world.gravity}" cone="elliptic"/>
      <worldbody>${rig.floor ? `<geom type="plane" size="9 9 1" ${friction}/>` : ''}${bodies.join('')}</worldbody>
      <deformable>
        <flex name="rope" dim="1" radius="${rope.diameter / 2}" body="${indices.map((node) => `n${node}`).join(' ')}"
          element="${indices
            .slice(1)
            .map((node) => `${node - 1} ${node}`)
            .join(' ')}">
          <contact selfcollide="none" ${friction} solref="${Math.max(floorTime, 2 * step)} 1" priority="1" ${rig.floor ? '' : 'contype="0" conaffinity="0"'}/>
        </flex>
      </deformable>
      <equality><flex flex="rope" ${stiff}/></equality>
    </mujoco>`);
    this.data = new mujoco.MjData(this.model);
    this.t = start.t;
    this.sample = rig.motion.createSample();
    this.nodes = start.positions.slice();
    this.data.qpos.set(start.positions.slice(3, -3).map((value, i) => value - this.rest(i)));
    this.data.qvel.set(start.velocities.slice(3, -3));
  }

  advanceTo(t: number): Float64Array {
    const { world, rope } = this.rig.scenario;
    const { nodes, data } = this;
    const drag =
      (world.airDensity * rope.dragCoefficient * rope.diameter * this.rig.ropeLength) / (2 * (nodes.length / 3 - 1));
    for (; this.t < t - this.step / 2; this.t += this.step) {
      this.read();
      const { qvel, qfrc_applied: force, mocap_pos: hands } = data;
      this.placeHand(hands, 0, 0, 3, this.sample.right.velocity);
      this.placeHand(hands, 3, nodes.length - 3, nodes.length - 6, this.sample.left.velocity);
      for (let i = 0; i < qvel.length; i += 3) {
        const tx = nodes[i + 6] - nodes[i];
        const ty = nodes[i + 7] - nodes[i + 1];
        const tz = nodes[i + 8] - nodes[i + 2];
        const along = (qvel[i] * tx + qvel[i + 1] * ty + qvel[i + 2] * tz) / (tx * tx + ty * ty + tz * tz);
        const nx = qvel[i] - along * tx;
        const ny = qvel[i + 1] - along * ty;
        const nz = qvel[i + 2] - along * tz;
        const scale = -drag * Math.sqrt(nx * nx + ny * ny + nz * nz);
        force[i] = scale * nx;
        force[i + 1] = scale * ny;
        force[i + 2] = scale * nz;
      }
      mujoco.mj_step(this.model, data);
    }
    return this.read().slice();
  }

  dispose(): void {
    this.data.delete();
    this.model.delete();
  }

  /** MuJoCo takes a mocap body to be still, so its end link lags by twice the constraint's time. Leading undoes that. */
  private placeHand(hands: Float64Array, at: number, end: number, inner: number, velocity: Vector): void {
    const { nodes } = this;
    const [x, y, z] = [nodes[inner] - nodes[end], nodes[inner + 1] - nodes[end + 1], nodes[inner + 2] - nodes[end + 2]];
    const lead =
      ((this.leads ? 4 : 0) * this.step * (x * velocity.x + y * velocity.y + z * velocity.z)) / (x * x + y * y + z * z);
    hands[at] = nodes[end] + lead * x;
    hands[at + 1] = nodes[end + 1] + lead * y;
    hands[at + 2] = nodes[end + 2] + lead * z;
  }

  private rest(i: number): number {
    return i % 3 === 1 ? (((i + 2) / 3) * this.rig.ropeLength) / (this.start.positions.length / 3 - 1) : 0;
  }

  private read(): Float64Array {
    const { nodes } = this;
    const { qpos } = this.data;
    for (let i = 0; i < qpos.length; i++) nodes[i + 3] = qpos[i] + this.rest(i);
    const { left, right } = this.rig.motion.sample(this.t, this.sample);
    nodes.set([right.position.x, right.position.y, right.position.z]);
    nodes.set([left.position.x, left.position.y, left.position.z], nodes.length - 3);
    return nodes;
  }
}

/** The times at which the middle of a rope passes straight below its hands, from its nodes at close times. */
export function passTimes(times: number[], nodesAt: (t: number) => Float64Array): number[] {
  const passes: number[] = [];
  let before = Number.NaN;
  times.forEach((t, i) => {
    const nodes = nodesAt(t);
    const middle = 3 * Math.floor(nodes.length / 6);
    const ahead = nodes[middle] - nodes[0];
    if (before > 0 && ahead <= 0 && nodes[middle + 2] < nodes[2])
      passes.push(t - ((t - times[i - 1]) * ahead) / (ahead - before));
    before = ahead;
  });
  return passes;
}
