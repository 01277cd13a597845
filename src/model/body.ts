import type { Triple } from '../math/spatial.js';
import type { Vector } from '../math/trajectory.js';
import type { MotionSample } from './arms.js';
import { type RobotSpec, reachOf, type Scenario } from './scenario.js';

export type BodyPart = 'feet' | 'legs' | 'trunk' | 'head' | 'arms';

export interface CapsuleSpec {
  part: BodyPart;
  radius: number;
}

/** What the rope must miss: capsules that follow a motion. */
export interface Body {
  readonly capsules: readonly CapsuleSpec[];
  /** Writes the two ends of each capsule's axis: six numbers a capsule. */
  pose(sample: MotionSample, ends: Float64Array): void;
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
    elbowSide: [-Math.SQRT1_2, 0, -Math.SQRT1_2] as Triple,
  };
}

// The hand holds the rope, so the forearm's capsule stops this many arm radii short of the grip.
export const HAND_RADII = 4;

/** A humanoid built from a scenario's few dimensions. `measured` replaces some of its proportions. */
export class ScaledBody implements Body {
  readonly capsules: readonly CapsuleSpec[];
  private readonly robot: RobotSpec;
  private readonly size: ReturnType<typeof proportions>;
  private readonly reach: number;

  constructor(scenario: Scenario, measured: Partial<ReturnType<typeof proportions>> = {}) {
    this.robot = scenario.robot;
    this.size = { ...proportions(scenario.robot), ...measured };
    this.reach = reachOf(scenario);
    const { size } = this;
    const leg: CapsuleSpec[] = [
      { part: 'feet', radius: size.footRadius },
      { part: 'legs', radius: size.shankRadius },
      { part: 'legs', radius: size.thighRadius },
    ];
    const arm: CapsuleSpec = { part: 'arms', radius: size.armRadius };
    this.capsules = [
      ...leg,
      ...leg,
      { part: 'trunk', radius: size.trunkRadius },
      { part: 'trunk', radius: 1.3 * size.armRadius },
      { part: 'head', radius: size.headRadius },
      ...[arm, arm, arm, arm],
    ];
  }

  pose(sample: MotionSample, ends: Float64Array): void {
    this.poseLegs(sample, ends);
    const { robot, size } = this;
    const shoulderZ = robot.shoulderHeight + sample.z;
    for (let at = 36; at < 54; at += 3) {
      ends[at] = sample.x + size.shoulderX;
      ends[at + 1] = 0;
    }
    ends[38] = size.hipHeight + sample.z + size.trunkRadius / 2;
    ends[41] = shoulderZ - size.trunkRadius + size.armRadius;
    ends[43] = robot.shoulderWidth / 2;
    ends[46] = -robot.shoulderWidth / 2;
    ends[44] = ends[47] = shoulderZ;
    ends[50] = shoulderZ + size.headRadius;
    ends[53] = robot.height + sample.z - size.headRadius;
    this.poseArm(sample.left.position, ends, 42, 54);
    this.poseArm(sample.right.position, ends, 45, 66);
  }

  private poseLegs(sample: MotionSample, ends: Float64Array): void {
    const { size } = this;
    const ankleZ = sample.soleZ + size.ankleHeight;
    const forward = sample.x - sample.soleX;
    const up = sample.z + size.hipHeight - ankleZ;
    const straight = size.hipHeight - size.ankleHeight;
    const bend = Math.sqrt(Math.max(0, (straight * straight) / (forward * forward + up * up) - 1)) / 2;
    for (let at = 0; at < 36; at += 18) {
      const y = (at === 0 ? 0.5 : -0.5) * this.robot.stanceWidth;
      for (let end = at; end < at + 18; end += 3) ends[end + 1] = y;
      ends[at] = sample.soleX + size.heel;
      ends[at + 3] = sample.soleX + size.toe;
      ends[at + 2] = ends[at + 5] = sample.soleZ + size.footRadius;
      ends[at + 6] = sample.soleX;
      ends[at + 8] = ankleZ;
      ends[at + 9] = ends[at + 12] = sample.soleX + forward / 2 + bend * up;
      ends[at + 11] = ends[at + 14] = ankleZ + up / 2 - bend * forward;
      ends[at + 15] = sample.x;
      ends[at + 17] = ankleZ + up;
    }
  }

  /** `shoulder` and `at` index `ends`. A hand out of reach leaves the arm straight and pointing at it. */
  private poseArm(hand: Vector, ends: Float64Array, shoulder: number, at: number): void {
    const { upperArm, armRadius, elbowSide } = this.size;
    const lowerArm = this.reach - upperArm;
    let x = hand.x - ends[shoulder];
    let y = hand.y - ends[shoulder + 1];
    let z = hand.z - ends[shoulder + 2];
    const distance = Math.sqrt(x * x + y * y + z * z) + 1e-12;
    x /= distance;
    y /= distance;
    z /= distance;
    const span = Math.max(Math.min(distance, this.reach), lowerArm - upperArm);
    const along = (span * span + upperArm * upperArm - lowerArm * lowerArm) / (2 * span);
    // The elbow's side, less its part along the arm.
    const sideY = Math.sign(ends[shoulder + 1]) * elbowSide[1];
    const lean = x * elbowSide[0] + y * sideY + z * elbowSide[2];
    const aside = Math.sqrt(Math.max(0, upperArm * upperArm - along * along) / (1 - lean * lean + 1e-9));
    const elbowX = along * x + aside * (elbowSide[0] - lean * x);
    const elbowY = along * y + aside * (sideY - lean * y);
    const elbowZ = along * z + aside * (elbowSide[2] - lean * z);
    const share = (this.robot.armLength - upperArm - HAND_RADII * armRadius) / lowerArm;
    for (let axis = 0; axis < 3; axis++) {
      const elbow = axis === 0 ? elbowX : axis === 1 ? elbowY : elbowZ;
      const tip = span * (axis === 0 ? x : axis === 1 ? y : z);
      const origin = ends[shoulder + axis];
      ends[at + axis] = origin;
      ends[at + 3 + axis] = ends[at + 6 + axis] = origin + elbow;
      ends[at + 9 + axis] = origin + elbow + share * (tip - elbow);
    }
  }
}

/** One instant, as figures draw it. */
export interface Snapshot {
  t: number;
  /** x, y, z of each node, from the right hand to the left. */
  rope: Float64Array;
  /** The ends of the body's capsules. */
  body: Float64Array;
}

export function bodyEnds(body: Body, sample: MotionSample): Float64Array {
  const ends = new Float64Array(6 * body.capsules.length);
  body.pose(sample, ends);
  return ends;
}
