import { type BodyPart, POSE_SIZE, type Shape } from '../geometry/shapes.js';
import type { Vec3 } from '../math/spatial.js';
import type { Vector } from '../math/trajectory.js';
import type { MotionSample } from './arms.js';
import { type RobotSpec, reachOf, type Scenario } from './scenario.js';

/** What the rope must miss: named shapes that follow a motion. */
export interface Body {
  readonly shapes: readonly Shape[];
  /** Writes each shape's pose: `POSE_SIZE` numbers a shape. */
  pose(sample: MotionSample, poses: Float64Array): void;
}

export function posesOf(body: Body, sample: MotionSample): Float64Array {
  const poses = new Float64Array(POSE_SIZE * body.shapes.length);
  body.pose(sample, poses);
  return poses;
}

/** Copies for a result, without whatever else a body keeps on its shapes. */
export const plainShapes = (body?: Body): Shape[] =>
  body?.shapes.map(({ name, part, kind, radius }) => ({ name, part, kind, radius })) ?? [];

/** One instant, as figures draw it. */
export interface Snapshot {
  t: number;
  /** x, y, z of each node, from the right hand to the left. */
  rope: Float64Array;
  /** The poses of the body's shapes. */
  body: Float64Array;
}

/** The proportions of a humanoid, close to those of the shipped presets. Heights are when standing. */
export function proportions({
  shoulderHeight,
  shoulderWidth,
  height,
  footLength,
  armLength,
}: Pick<RobotSpec, 'shoulderHeight' | 'shoulderWidth' | 'height' | 'footLength' | 'armLength'>) {
  const footRadius = Math.min(0.028 * shoulderHeight, footLength / 2);
  return {
    footRadius,
    heel: -0.35 * footLength + footRadius,
    toe: 0.65 * footLength - footRadius,
    ankleHeight: 0.065 * shoulderHeight,
    hipHeight: 0.62 * shoulderHeight,
    shankRadius: 0.036 * shoulderHeight,
    thighRadius: 0.048 * shoulderHeight,
    trunkRadius: Math.min(0.1 * shoulderHeight, 0.4 * shoulderWidth),
    headRadius: Math.min(0.07 * shoulderHeight, (height - shoulderHeight) / 2),
    armRadius: 0.05 * armLength,
    upperArm: 0.47 * armLength,
    shoulderX: 0,
    /** The way that the left elbow bends: down and back. */
    elbowSide: [-Math.SQRT1_2, 0, -Math.SQRT1_2] as Vec3,
  };
}

// The hand holds the rope, so the forearm's capsule stops this many arm radii short of the grip.
export const HAND_RADII = 4;

// Where each point of the stick figure is in its array. Those of a side count from where that side begins.
const LIMB = { heel: 0, toe: 3, ankle: 6, knee: 9, hip: 12, shoulder: 15, elbow: 18, wrist: 21 };
const SIDE = { left: 0, right: 24 };
const SPINE = { pelvis: 48, chest: 51, chin: 54, crown: 57 };
const JOINT_NUMBERS = 60;

type Bone = [name: string, part: BodyPart, radius: number, from: number, to: number];

function bonesOf(size: ReturnType<typeof proportions>): Bone[] {
  const sides = Object.entries(SIDE);
  return [
    ...sides.flatMap(([side, at]): Bone[] => [
      [`${side} foot`, 'feet', size.footRadius, at + LIMB.heel, at + LIMB.toe],
      [`${side} shank`, 'legs', size.shankRadius, at + LIMB.ankle, at + LIMB.knee],
      [`${side} thigh`, 'legs', size.thighRadius, at + LIMB.knee, at + LIMB.hip],
    ]),
    ['trunk', 'trunk', size.trunkRadius, SPINE.pelvis, SPINE.chest],
    ['shoulders', 'trunk', 1.3 * size.armRadius, SIDE.left + LIMB.shoulder, SIDE.right + LIMB.shoulder],
    ['head', 'head', size.headRadius, SPINE.chin, SPINE.crown],
    ...sides.flatMap(([side, at]): Bone[] => [
      [`${side} upper arm`, 'arms', size.armRadius, at + LIMB.shoulder, at + LIMB.elbow],
      [`${side} forearm`, 'arms', size.armRadius, at + LIMB.elbow, at + LIMB.wrist],
    ]),
  ];
}

/** A humanoid of capsules, built from a scenario's few dimensions. `measured` replaces some of its proportions. */
export class ScaledBody implements Body {
  readonly shapes: readonly Shape[];
  private readonly robot: RobotSpec;
  private readonly size: ReturnType<typeof proportions>;
  private readonly reach: number;
  private readonly joints = new Float64Array(JOINT_NUMBERS);
  /** Where each capsule's two ends are in `joints`. */
  private readonly ends: Int32Array;

  constructor(scenario: Scenario, measured: Partial<ReturnType<typeof proportions>> = {}) {
    this.robot = scenario.robot;
    this.size = { ...proportions(scenario.robot), ...measured };
    this.reach = reachOf(scenario);
    const bones = bonesOf(this.size);
    this.shapes = bones.map(([name, part, radius]) => ({ name, part, kind: 'capsule', radius }));
    this.ends = Int32Array.from(bones.flatMap(([, , , from, to]) => [from, to]));
  }

  pose(sample: MotionSample, poses: Float64Array): void {
    const { joints, ends } = this;
    this.placeLegs(sample);
    this.placeTrunk(sample);
    this.placeArm(sample.left.position, SIDE.left);
    this.placeArm(sample.right.position, SIDE.right);
    for (let end = 0, at = 0; end < ends.length; end += 2, at += POSE_SIZE) {
      for (let axis = 0; axis < 3; axis++) {
        const from = joints[ends[end] + axis];
        const to = joints[ends[end + 1] + axis];
        poses[at + axis] = (from + to) / 2;
        poses[at + 3 + axis] = (to - from) / 2;
        poses[at + 6 + axis] = poses[at + 9 + axis] = 0;
      }
    }
  }

  private placeTrunk(sample: MotionSample): void {
    const { robot, size, joints } = this;
    const x = sample.x + size.shoulderX;
    const shoulderZ = robot.shoulderHeight + sample.z;
    joints[SPINE.pelvis] = joints[SPINE.chest] = joints[SPINE.chin] = joints[SPINE.crown] = x;
    joints[SPINE.pelvis + 2] = size.hipHeight + sample.z + size.trunkRadius / 2;
    joints[SPINE.chest + 2] = shoulderZ - size.trunkRadius + size.armRadius;
    joints[SPINE.chin + 2] = shoulderZ + size.headRadius;
    joints[SPINE.crown + 2] = robot.height + sample.z - size.headRadius;
    for (let at = SIDE.left; at <= SIDE.right; at += SIDE.right) {
      joints[at + LIMB.shoulder] = x;
      joints[at + LIMB.shoulder + 1] = (at === SIDE.left ? 0.5 : -0.5) * robot.shoulderWidth;
      joints[at + LIMB.shoulder + 2] = shoulderZ;
    }
  }

  private placeLegs(sample: MotionSample): void {
    const { size, joints } = this;
    const ankleZ = sample.soleZ + size.ankleHeight;
    const forward = sample.x - sample.soleX;
    const up = sample.z + size.hipHeight - ankleZ;
    const straight = size.hipHeight - size.ankleHeight;
    const bend = Math.sqrt(Math.max(0, (straight * straight) / (forward * forward + up * up) - 1)) / 2;
    for (let at = SIDE.left; at <= SIDE.right; at += SIDE.right) {
      const y = (at === SIDE.left ? 0.5 : -0.5) * this.robot.stanceWidth;
      for (let joint = LIMB.heel; joint <= LIMB.hip; joint += 3) joints[at + joint + 1] = y;
      joints[at + LIMB.heel] = sample.soleX + size.heel;
      joints[at + LIMB.toe] = sample.soleX + size.toe;
      joints[at + LIMB.heel + 2] = joints[at + LIMB.toe + 2] = sample.soleZ + size.footRadius;
      joints[at + LIMB.ankle] = sample.soleX;
      joints[at + LIMB.ankle + 2] = ankleZ;
      joints[at + LIMB.knee] = sample.soleX + forward / 2 + bend * up;
      joints[at + LIMB.knee + 2] = ankleZ + up / 2 - bend * forward;
      joints[at + LIMB.hip] = sample.x;
      joints[at + LIMB.hip + 2] = ankleZ + up;
    }
  }

  /** A hand out of reach leaves the arm straight and pointing at it. */
  private placeArm(hand: Vector, side: number): void {
    const { joints } = this;
    const shoulder = side + LIMB.shoulder;
    const { upperArm, armRadius, elbowSide } = this.size;
    const lowerArm = this.reach - upperArm;
    let x = hand.x - joints[shoulder];
    let y = hand.y - joints[shoulder + 1];
    let z = hand.z - joints[shoulder + 2];
    const distance = Math.sqrt(x * x + y * y + z * z) + 1e-12;
    x /= distance;
    y /= distance;
    z /= distance;
    const span = Math.max(Math.min(distance, this.reach), lowerArm - upperArm);
    const along = (span * span + upperArm * upperArm - lowerArm * lowerArm) / (2 * span);
    // The elbow's side, less its part along the arm.
    const sideY = Math.sign(joints[shoulder + 1]) * elbowSide[1];
    const lean = x * elbowSide[0] + y * sideY + z * elbowSide[2];
    const aside = Math.sqrt(Math.max(0, upperArm * upperArm - along * along) / (1 - lean * lean + 1e-9));
    const elbowX = along * x + aside * (elbowSide[0] - lean * x);
    const elbowY = along * y + aside * (sideY - lean * y);
    const elbowZ = along * z + aside * (elbowSide[2] - lean * z);
    const share = (this.robot.armLength - upperArm - HAND_RADII * armRadius) / lowerArm;
    for (let axis = 0; axis < 3; axis++) {
      const elbow = axis === 0 ? elbowX : axis === 1 ? elbowY : elbowZ;
      const tip = span * (axis === 0 ? x : axis === 1 ? y : z);
      joints[side + LIMB.elbow + axis] = joints[shoulder + axis] + elbow;
      joints[side + LIMB.wrist + axis] = joints[shoulder + axis] + elbow + share * (tip - elbow);
    }
  }
}
