import { POSE_SIZE } from '../../../geometry/shapes.js';
import { clamp } from '../../../math/numbers.js';
import { pairOf } from '../../../math/pair.js';
import { PITCH, X, Z } from '../../../math/root-axes.js';
import { between, type Vec3 } from '../../../math/spatial.js';
import { mirrorPoint } from '../../../math/trajectory.js';
import type { MotionSample } from '../../../model/arms.js';
import { poseShapes } from '../../../robot/link-shapes.js';
import type { Trunk, TrunkPose } from '../../arms/planning-model.js';
import { type FeetPath, feetSample } from '../feet.js';
import { balanced, easyHandOf, easyHands, type Standing, stateAt } from '../standing.js';

/** What a proxy knows of a robot, whatever the jump. */
export interface ProxyTables {
  standing: Standing;
  /** The shapes' poses in each crouch. */
  crouches: Float64Array[];
  /** The numbers of a pose that are not the same in every crouch. */
  bending: Int32Array;
  /** Of each shape: the share of the feet's move inward that its centre makes, and that its first half-axis does. */
  closing: Float64Array;
  /** Midway between the easy hands, in their arms' coordinates. */
  easy: Vec3;
  /** How far the root moves against the hands, for each metre that they move from it, to keep the centre of mass still. */
  recoil: number;
}

export function proxyTablesOf(standing: Standing): ProxyTables {
  const { robot, body, tasks, posture } = standing;
  const { shapes } = robot;
  const posed = (at: Float64Array): Float64Array =>
    poseShapes(shapes, stateAt(body, at), new Float64Array(POSE_SIZE * shapes.length));
  const crouches = standing.crouches.postures.map(posed);
  const [upright] = crouches;
  const poses = posed(posture);
  const hipHeight = stateAt(body, posture).origin(robot.legs[0].driven[1])[2];
  const closing = shapes.flatMap(({ part }, i) => {
    const [, y, z, , , rise] = poses.subarray(POSE_SIZE * i);
    if (part === 'feet') return [-Math.sign(y), 0];
    return part === 'legs' ? [-Math.sign(y) * (1 - z / hipHeight), (Math.sign(y) * rise) / hipHeight] : [0, 0];
  });
  const rise = 0.15 * robot.dimensions.armLength;
  const [lower, higher] = [-rise, rise].map(
    (lift) => balanced(standing, posture, 0, easyHands(standing, lift)).posture[Z],
  );
  return {
    standing,
    crouches,
    bending: Int32Array.from(upright.keys()).filter((i) => crouches.some((pose) => pose[i] !== upright[i])),
    closing: Float64Array.from(closing),
    easy: between(easyHandOf(tasks.arms[0]), easyHandOf(tasks.arms[1]), 0.5),
    recoil: (lower - higher) / (2 * rise + lower - higher),
  };
}

export class ProxyPose implements TrunkPose {
  readonly root = new Float64Array(6);
  readonly hands = pairOf(() => new Float64Array(3));
  readonly feet = feetSample();
  /** Among the crouches. */
  row = Number.NaN;
}

/** A robot's legs and trunk without inverse kinematics, from a table of crouches. */
export class ProxyTrunk implements Trunk {
  readonly tables: ProxyTables;
  private readonly feet: FeetPath;
  private readonly easesFeet: boolean;
  private readonly pose = new ProxyPose();

  /** `easesFeet` is for a motion whose soles are the ideal jump's. */
  constructor(tables: ProxyTables, feet: FeetPath, easesFeet: boolean) {
    this.tables = tables;
    this.feet = feet;
    this.easesFeet = easesFeet;
  }

  place(sample: MotionSample): ProxyPose {
    const { root, hands } = this.crouch(sample);
    const { easy, recoil } = this.tables;
    const sine = Math.sin(root[PITCH]);
    const cosine = Math.cos(root[PITCH]);
    const gain = recoil / (1 - recoil);
    const { position: left } = sample.left;
    const { position: right } = sample.right;
    root[X] -= gain * ((left.x + right.x) / 2 - root[X] - cosine * easy[0] - sine * easy[2]);
    root[Z] -= gain * ((left.z + right.z) / 2 - root[Z] + sine * easy[0] - cosine * easy[2]);
    for (let side = 0; side < 2; side++) {
      const { x, y, z } = side === 0 ? left : right;
      hands[side][0] = cosine * (x - root[X]) - sine * (z - root[Z]);
      hands[side][1] = side === 0 ? y : -y;
      hands[side][2] = sine * (x - root[X]) + cosine * (z - root[Z]);
    }
    return this.pose;
  }

  carry(hand: Float64Array, sample: MotionSample): void {
    const { root } = this.crouch(sample);
    const { easy, recoil } = this.tables;
    const sine = Math.sin(root[PITCH]);
    const cosine = Math.cos(root[PITCH]);
    const forward = hand[0] - recoil * (hand[0] - easy[0]);
    const up = hand[2] - recoil * (hand[2] - easy[2]);
    const { position } = sample.left;
    position.x = root[X] + cosine * forward + sine * up;
    position.y = hand[1];
    position.z = root[Z] - sine * forward + cosine * up;
    mirrorPoint(sample.left, sample.right);
  }

  /** Writes the poses of all shapes as the last `place` has them, with the arms at ease. */
  poseShapes(sample: MotionSample, poses: Float64Array): void {
    const { crouches, bending, closing } = this.tables;
    const { feet, row } = this.pose;
    const higher = crouches[Math.floor(row)];
    const lower = crouches[Math.floor(row) + 1];
    const share = row % 1;
    poses.set(higher);
    for (let n = 0; n < bending.length; n++) {
      const i = bending[n];
      poses[i] += share * (lower[i] - higher[i]);
    }
    for (let at = 0, i = 0; at < higher.length; at += POSE_SIZE, i += 2) {
      poses[at] += sample.soleX;
      poses[at + 1] += closing[i] * feet.inward;
      poses[at + 2] += feet.soleZ;
      poses[at + 4] += closing[i + 1] * feet.inward;
    }
  }

  /** With the hands at ease. */
  private crouch(sample: MotionSample): ProxyPose {
    const { pose } = this;
    const { root, feet } = pose;
    const { top, spacing, postures } = this.tables.standing.crouches;
    if (this.easesFeet) this.feet.ease(sample, feet);
    else this.feet.follow(sample, feet);
    pose.row = clamp((top + feet.soleZ - sample.z) / spacing, 0, postures.length - 1.000001);
    const higher = postures[Math.floor(pose.row)];
    const lower = postures[Math.floor(pose.row) + 1];
    const share = pose.row - Math.floor(pose.row);
    for (let i = 0; i < root.length; i++) root[i] = higher[i] + share * (lower[i] - higher[i]);
    root[X] += sample.soleX;
    root[Z] += feet.soleZ;
    return pose;
  }
}
