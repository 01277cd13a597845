import type { MainModule, MjData, MjModel } from '@mujoco/mujoco';
import type { MotorCommand } from '../../control/messages.js';
import { POSE_SIZE } from '../../geometry/shapes.js';
import { treeOrder } from '../../io/export/mjcf/robot-body.js';
import { type Floor, ropeCoordinates, SCENE_STEP } from '../../io/export/mjcf/rope.js';
import { buildScene } from '../../io/export/mjcf/scene.js';
import { TURN } from '../../math/numbers.js';
import type { RobotScenario } from '../../robot/model.js';
import { hasMotor, type Motor, type TorqueRanges, torqueRanges, writeTorqueRanges } from '../../robot/motors.js';
import { ROOT_DOFS, ROOT_POSE } from '../../robot/multibody.js';
import { shareOf } from './motor-log.js';
import type { FirstState } from './starts.js';

let loading: Promise<MainModule> | undefined;

/** MuJoCo is megabytes of WebAssembly, so it loads on first use. */
export function loadMujoco(): Promise<MainModule> {
  loading ??= import('@mujoco/mujoco').then((module) => module.default());
  return loading;
}

/** The robot's state, in the protocol's form. */
export type RobotTruth = Record<'root' | 'rootVelocity' | 'q' | 'qd', Float64Array>;

export const emptyTruth = (joints: number): RobotTruth => ({
  root: new Float64Array(ROOT_POSE),
  rootVelocity: new Float64Array(ROOT_DOFS),
  q: new Float64Array(joints),
  qd: new Float64Array(joints),
});

/** x, y, z, w; its angular velocity in its own axes; and its velocity in the world's. */
export type ImuTruth = Record<'orientation' | 'gyro' | 'velocity', Float64Array>;

const VIEWS = [
  'qpos',
  'qvel',
  'ctrl',
  'qfrc_applied',
  'qfrc_constraint',
  'xmat',
  'geom_xpos',
  'geom_xmat',
  'flexvert_xpos',
  'sensordata',
] as const;
type Views = Record<(typeof VIEWS)[number], Float64Array>;

// The root is the first body after the world.
const ROOT_ROTATION = 9;
// The share of the rope, about its middle, that a snag holds.
const SNAGGED = 0.2;

/** The robot and its rope in MuJoCo, driven by the motors alone. Its public arrays are of the present step. */
export class Plant {
  steps = 0;
  /** While it is set, the rope's middle is held where it is. */
  isSnagged = false;
  /** x, y, z of each node, from the right hand to the left. */
  readonly rope: Float64Array;
  /** Of the robot's shapes. */
  readonly poses: Float64Array;
  /** What each motor gave in the last step, and that as a share of what it had: 1 when it was asked for more. */
  readonly torques: Float64Array;
  readonly shares: Float64Array;
  readonly speeds: Float64Array;
  private readonly mujoco: MainModule;
  private readonly model: MjModel;
  private readonly data: MjData;
  private views: Views;
  private readonly motors: readonly Motor[];
  private readonly ranges: TorqueRanges;
  /** Each joint's place in MuJoCo's order. */
  private readonly places: Int32Array;
  private readonly geoms: Int32Array;
  /** For each half-axis of each shape: the geom's axis that it lies along, and its length. */
  private readonly axes: Int32Array;
  private readonly halves: Float64Array;
  private readonly dragPerNode: number;
  private readonly massPerNode: number;

  constructor(mujoco: MainModule, world: RobotScenario, floor: Floor, { configuration, rope }: FirstState) {
    const { robot, scenario } = world;
    const links = rope.length / 3 - 1;
    const length = scenario.rope.length as number;
    const order = treeOrder(robot.tree);
    this.mujoco = mujoco;
    this.model = mujoco.MjModel.from_xml_string(buildScene({ ...world, links, floor, hasAir: false }));
    this.data = new mujoco.MjData(this.model);
    this.views = this.findViews();
    this.motors = robot.motors;
    this.ranges = torqueRanges(robot.motors);
    this.places = Int32Array.from(order, (_, joint) => order.indexOf(joint));
    this.rope = rope.slice();
    this.poses = new Float64Array(POSE_SIZE * robot.shapes.length);
    this.torques = new Float64Array(order.length);
    this.speeds = new Float64Array(order.length);
    this.shares = new Float64Array(order.length);
    const { dragCoefficient, diameter, massPerLength } = scenario.rope;
    this.massPerNode = (massPerLength * length) / links;
    this.dragPerNode = (scenario.world.airDensity * dragCoefficient * diameter * length) / (2 * links);

    const sizes: Float64Array = this.model.geom_size.slice();
    const geoms = robot.shapes.map(({ name }) => mujoco.mj_name2id(this.model, mujoco.mjtObj.mjOBJ_GEOM.value, name));
    const isBox = robot.shapes.map(({ kind }) => kind === 'box');
    this.geoms = Int32Array.from(geoms);
    this.axes = Int32Array.from(isBox.flatMap((box) => (box ? [0, 1, 2] : [2, 0, 0])));
    this.halves = Float64Array.from(
      geoms.flatMap((geom, i) =>
        isBox[i] ? [...sizes.subarray(3 * geom, 3 * geom + 3)] : [sizes[3 * geom + 1], 0, 0],
      ),
    );

    const [x, y, z, qx, qy, qz, qw, ...angles] = configuration;
    this.views.qpos.set([
      x,
      y,
      z,
      qw,
      qx,
      qy,
      qz,
      ...order.map((joint) => angles[joint]),
      ...ropeCoordinates(rope, length),
    ]);
    this.place();
  }

  get t(): number {
    return this.steps * SCENE_STEP;
  }

  /** MuJoCo starts over when its numbers blow up. */
  get hasDiverged(): boolean {
    return Math.abs(this.data.time - this.t) > SCENE_STEP / 2;
  }

  /** Of the rope's middle about the hands: 0 straight down, and growing backward. */
  get ropeAngle(): number {
    const { rope } = this;
    const last = rope.length - 3;
    const middle = 3 * Math.floor(last / 6);
    const angle = Math.atan2(
      (rope[0] + rope[last]) / 2 - rope[middle],
      (rope[2] + rope[last + 2]) / 2 - rope[middle + 2],
    );
    return angle < 0 ? angle + TURN : angle;
  }

  /** The upward force of all that touches the robot, in the last step. */
  get lift(): number {
    return this.currentViews().qfrc_constraint[2];
  }

  read({ root, rootVelocity, q, qd }: RobotTruth): void {
    const { qpos, qvel, xmat } = this.currentViews();
    for (let axis = 0; axis < 3; axis++) {
      const row = ROOT_ROTATION + 3 * axis;
      root[axis] = qpos[axis];
      root[3 + axis] = qpos[4 + axis];
      rootVelocity[axis] = qvel[axis];
      rootVelocity[3 + axis] = xmat[row] * qvel[3] + xmat[row + 1] * qvel[4] + xmat[row + 2] * qvel[5];
    }
    root[6] = qpos[3];
    for (let i = 0; i < q.length; i++) {
      q[i] = qpos[ROOT_POSE + this.places[i]];
      qd[i] = qvel[ROOT_DOFS + this.places[i]];
    }
  }

  readImu({ orientation, gyro, velocity }: ImuTruth): void {
    const { sensordata } = this.currentViews();
    for (let i = 0; i < 4; i++) orientation[i] = sensordata[(i + 1) % 4];
    for (let i = 0; i < 3; i++) {
      gyro[i] = sensordata[4 + i];
      velocity[i] = sensordata[7 + i];
    }
  }

  push(x: number, y: number): void {
    const { qvel } = this.currentViews();
    qvel[0] += x;
    qvel[1] += y;
    this.place();
  }

  step(command: MotorCommand): void {
    const views = this.currentViews();
    this.drive(command, views);
    this.drag(views);
    if (this.isSnagged) this.snag(views);
    this.mujoco.mj_step2(this.model, this.data);
    this.steps++;
    this.place();
  }

  dispose(): void {
    this.data.delete();
    this.model.delete();
  }

  private drive({ q, qd, kp, kd, tau }: MotorCommand, { qpos, qvel, ctrl }: Views): void {
    const { motors, places, torques, shares, speeds, ranges } = this;
    for (let i = 0; i < motors.length; i++) speeds[i] = qvel[ROOT_DOFS + places[i]];
    writeTorqueRanges(motors, speeds, ranges);
    for (let i = 0; i < motors.length; i++) {
      if (!hasMotor(motors[i])) continue;
      const asked = tau[i] + kp[i] * (q[i] - qpos[ROOT_POSE + places[i]]) + kd[i] * (qd[i] - speeds[i]);
      const most = asked > 0 ? ranges.most[i] : -ranges.least[i];
      ctrl[i] = torques[i] = Math.max(-most, Math.min(most, asked));
      shares[i] = shareOf(asked, most);
    }
  }

  /** By the square of the speed across the rope, which MuJoCo's own air cannot do. */
  private drag({ qvel, qfrc_applied: force }: Views): void {
    const { rope, dragPerNode } = this;
    for (let i = 3, at = qvel.length - rope.length + 3; i < rope.length - 3; i += 3, at += 3) {
      const tx = rope[i + 3] - rope[i - 3];
      const ty = rope[i + 4] - rope[i - 2];
      const tz = rope[i + 5] - rope[i - 1];
      const along = (qvel[at] * tx + qvel[at + 1] * ty + qvel[at + 2] * tz) / (tx * tx + ty * ty + tz * tz + 1e-30);
      const nx = qvel[at] - along * tx;
      const ny = qvel[at + 1] - along * ty;
      const nz = qvel[at + 2] - along * tz;
      const scale = -dragPerNode * Math.sqrt(nx * nx + ny * ny + nz * nz);
      force[at] = scale * nx;
      force[at + 1] = scale * ny;
      force[at + 2] = scale * nz;
    }
  }

  /** It takes all of those nodes' speed in each step, and so gives way to a hard pull, as a foot or a table's edge would. */
  private snag({ qvel, qfrc_applied: force }: Views): void {
    const { rope, massPerNode } = this;
    const [middle, half] = [qvel.length - (rope.length + 3) / 2, 3 * Math.round((SNAGGED * rope.length) / 6)];
    for (let at = middle - half; at < middle + half + 3; at++) force[at] = (-massPerNode * qvel[at]) / SCENE_STEP;
  }

  /** The first half of MuJoCo's step, which places everything. */
  private place(): void {
    const { poses, geoms, axes, halves } = this;
    this.mujoco.mj_step1(this.model, this.data);
    const { geom_xpos: centres, geom_xmat: rotations, flexvert_xpos: nodes } = this.currentViews();
    this.rope.set(nodes);
    for (let shape = 0; shape < geoms.length; shape++) {
      for (let c = 0, at = POSE_SIZE * shape; c < 3; c++, at++) {
        poses[at] = centres[3 * geoms[shape] + c];
        for (let k = 0; k < 3; k++)
          poses[at + 3 + 3 * k] = halves[3 * shape + k] * rotations[9 * geoms[shape] + 3 * c + axes[3 * shape + k]];
      }
    }
  }

  /** Views of WebAssembly's memory are emptied when it grows, as it may for another rehearsal. */
  private currentViews(): Views {
    if (this.views.qpos.length === 0) this.views = this.findViews();
    return this.views;
  }

  private findViews(): Views {
    return Object.fromEntries(VIEWS.map((name) => [name, this.data[name]])) as Views;
  }
}
