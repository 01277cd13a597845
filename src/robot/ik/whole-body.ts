import type { Pair } from '../../math/pair.js';
import { ROLL } from '../../math/root-axes.js';
import { turnFirst, writeQuaternion } from '../../math/rotation.js';
import type { Vec3 } from '../../math/spatial.js';
import { Frames, forwardKinematics } from '../kinematics.js';
import { setJoint } from '../mimics.js';
import type { RobotModel } from '../model.js';
import { followLeaders, type Multibody, ROOT_DOFS, ROOT_POSE } from '../multibody.js';
import { pathTo } from '../tree.js';
import { type Chain, TARGET_SIZE, writeTarget } from './chain.js';
import { LimbPose } from './limb-pose.js';
import type { LimbTasks } from './limb-tasks.js';

// A posture is the root's x, y, z, roll, pitch and yaw from upright, and then the joints. Unlike a configuration it can be splined.

export function writeConfiguration(body: Multibody, posture: Float64Array, q: Float64Array): Float64Array {
  for (let axis = 0; axis < 3; axis++) q[axis] = posture[axis];
  writeQuaternion(posture, ROLL, q, 3);
  if (body.tree.upright) turnFirst(body.tree.upright.orientation, q, 3);
  for (let dof = ROOT_DOFS; dof < body.dofs; dof++) q[dof + ROOT_POSE - ROOT_DOFS] = posture[dof];
  followLeaders(body, q);
  return q;
}

/** The upright pose. */
export function neutralPosture({ tree: { upright, joints } }: RobotModel): Float64Array {
  return Float64Array.of(0, upright?.y ?? 0, 0, 0, 0, 0, ...(upright?.angles ?? joints.map(() => 0)));
}

/** The links between the root and the limbs whose joints can be driven: the waist. */
export function trunkLinks({ tree, legs, arms }: RobotModel): number[] {
  const above = [legs, arms].flatMap(([{ path }]) => pathTo(tree, path[0]).slice(0, -1));
  return [...new Set(above)].filter((link) => tree.links[link].joint.kind !== 'fixed').sort((a, b) => a - b);
}

/** Where the limbs end, in the world. Soles are level. Without hands, the arms keep their angles. */
export interface Targets {
  soles: Pair<Vec3>;
  hands?: Pair<Vec3>;
  /** A posture from whose arms the arms move as little as they can. By default it is the one that is being solved. */
  reference?: Float64Array;
}

/** How far the worse foot and hand are from their targets, in metres. */
export interface Misses {
  feet: number;
  hands: number;
}

// In metres. Accelerations come from differences of postures, so these must be very close.
const PRECISION = 1e-8;
const MOST_STEPS = 20;
const NUDGE = 1e-6;

/** Inverse kinematics of all four limbs, under any pose of root and waist. A result depends on the arguments alone. */
export class WholeBodyIk {
  private readonly body: Multibody;
  private readonly frames: Frames;
  private readonly q: Float64Array;
  private readonly trunk: Int32Array;
  /** Legs, then arms. `nudged` and `changes` hold one array for each coordinate whose slope is asked for. */
  private readonly limbs: {
    chain: Chain;
    pose: LimbPose;
    target: Float64Array;
    seed: Float64Array;
    nudged: Float64Array[];
    changes: Float64Array[];
  }[];

  constructor(robot: RobotModel, tasks: LimbTasks) {
    this.body = tasks.body;
    this.frames = new Frames(this.body);
    this.q = new Float64Array(this.body.dofs + 1);
    this.trunk = Int32Array.from(trunkLinks(robot));
    this.limbs = [...tasks.legs, ...tasks.arms.map(({ task }) => task)].map((task) => ({
      chain: task.chain,
      pose: new LimbPose(task),
      nudged: [],
      changes: [],
      target: new Float64Array(TARGET_SIZE),
      seed: new Float64Array(task.ranges.length),
    }));
  }

  /** Sets the limbs' joints in `posture`. Legs start from its angles, which only saves time. */
  solve(posture: Float64Array, { soles, hands, reference = posture }: Targets): Misses {
    const misses = { feet: 0, hands: 0 };
    this.placeTrunk(posture);
    for (let limb = 0; limb < (hands ? 4 : 2); limb++) {
      const { chain, pose, target, seed } = this.limbs[limb];
      writeTarget(chain, this.frames, limb < 2 || !hands ? soles[limb] : hands[limb - 2], target);
      for (let i = 0; i < seed.length; i++) seed[i] = (limb < 2 ? posture : reference)[ROOT_DOFS + chain.joints[i]];
      pose.goTo(seed);
      const kind = limb < 2 ? 'feet' : 'hands';
      misses[kind] = Math.max(misses[kind], pose.solve(target, MOST_STEPS, PRECISION));
      for (let i = 0; i < seed.length; i++)
        setJoint(this.body.tree, chain.joints[i], pose.angles[i], posture, ROOT_DOFS);
    }
    this.body.tree.joints.forEach(({ mimic }, joint) => {
      if (mimic) posture[ROOT_DOFS + joint] = mimic.multiplier * posture[ROOT_DOFS + mimic.index] + mimic.offset;
    });
    return misses;
  }

  /** Solves, and also writes a row for each of some coordinates of root and waist: how the posture changes with it. */
  solveWithSlopes(
    posture: Float64Array,
    targets: Required<Targets>,
    coordinates: readonly number[],
    slopes: Float64Array,
  ): Misses {
    const misses = this.solve(posture, targets);
    const { dofs } = this.body;
    const { joints } = this.body.tree;
    coordinates.forEach((coordinate, n) => {
      const value = posture[coordinate];
      posture[coordinate] += NUDGE;
      this.placeTrunk(posture);
      posture[coordinate] = value;
      slopes[n * dofs + coordinate] = 1;
      this.limbs.forEach(({ chain, seed, nudged, changes }, limb) => {
        nudged[n] ??= new Float64Array(TARGET_SIZE);
        changes[n] ??= seed.slice();
        writeTarget(chain, this.frames, limb < 2 ? targets.soles[limb] : targets.hands[limb - 2], nudged[n]);
      });
    });
    for (const { chain, pose, target, nudged, changes } of this.limbs) {
      nudged.length = coordinates.length;
      pose.respond(target, nudged, changes);
      for (let n = 0; n < coordinates.length; n++)
        for (let i = 0; i < chain.joints.length; i++) {
          const { index, mimic } = joints[chain.joints[i]];
          slopes[n * dofs + ROOT_DOFS + (mimic?.index ?? index)] = changes[n][i] / NUDGE / (mimic?.multiplier ?? 1);
        }
    }
    for (const { index, mimic } of joints)
      for (let at = ROOT_DOFS; mimic && at < coordinates.length * dofs; at += dofs)
        slopes[at + index] = mimic.multiplier * slopes[at + mimic.index];
    return misses;
  }

  private placeTrunk(posture: Float64Array): void {
    forwardKinematics(this.frames, writeConfiguration(this.body, posture, this.q), this.trunk);
  }
}
