import { clamp, linspace } from '../../math/numbers.js';
import { add, distance, subtract, type Vec3 } from '../../math/spatial.js';
import type { Vector } from '../../math/trajectory.js';
import type { MotionSample } from '../../model/arms.js';
import type { Body } from '../../model/body.js';
import { capsuleEnds, posesFromEnds } from '../../robot/capsules.js';
import type { Humanoid } from '../../robot/humanoid.js';
import type { Poser } from '../../robot/poser.js';
import type { Feet } from './feet.js';

const CROUCHES = 12;
// The legs extend in flight, by up to this share of the shoulder height.
const EXTENSION = 0.03;
// A body's capsules end with the four of the arms.
const ARM_NUMBERS = 24;

/** A robot's body without inverse kinematics: legs and trunk from a table of crouches, and elbows from the arm's map. */
export class QuickBody implements Body {
  readonly shapes: Body['shapes'];
  private readonly ends: Float64Array;
  /** Of the last pose: the left hand, from the root. */
  readonly hand = new Float64Array(3);
  /** Before the arms' recoil. */
  private readonly root = new Float64Array(3);
  private readonly poser: Poser;
  private readonly feet: Feet;
  private readonly hipHeight: number;
  /** The capsules' ends, then the root. */
  private readonly crouches: Float64Array[];
  private readonly top: number;
  private readonly spacing: number;
  /** From the root. */
  private readonly easyHand: Vec3;
  private readonly shoulder: Vec3;
  /** How far the root moves against the hands, for each metre that they move from it, to keep the centre of mass still. */
  private readonly recoil: number;
  /** How much of the way from elbow to hand the forearm's capsule goes. */
  private readonly forearmShare: number;

  /** The poser must be standing, and is left so. */
  constructor({ anatomy, capsules }: Humanoid, poser: Poser, dip: number, feet: Feet) {
    const { pose, standing } = poser;
    const [arm] = anatomy.arms;
    const root = pose.origin(0);
    this.shapes = capsules;
    this.ends = new Float64Array(6 * capsules.length);
    this.poser = poser;
    this.feet = feet;
    this.hipHeight = pose.origin(anatomy.legs[0].driven[1])[2];
    this.easyHand = subtract(standing.hand, root);
    this.shoulder = subtract(pose.origin(arm.shoulder), root);
    const [elbow, wrist] = capsules[capsules.length - 3].ends.map((end) => pose.point(end));
    this.forearmShare = distance(elbow, wrist) / distance(elbow, standing.hand);

    const rise = 0.4 * anatomy.dimensions.armLength;
    const [lower, higher] = [-rise, rise].map((lift) => {
      poser.solve({ ...standing, hand: add(standing.hand, [0, 0, lift]) });
      return pose.origin(0)[2];
    });
    this.recoil = (lower - higher) / (2 * rise + lower - higher);

    this.top = EXTENSION * anatomy.dimensions.shoulderHeight;
    this.spacing = (this.top + dip) / (CROUCHES - 1);
    this.crouches = linspace(this.top, -dip, CROUCHES).map((z) => {
      // The hands go along with the root, so that the table has no recoil in it.
      for (let pass = 0; pass < 3; pass++) poser.solve({ ...standing, z, hand: add(pose.origin(0), this.easyHand) });
      return Float64Array.of(...capsuleEnds(capsules, pose), ...pose.origin(0));
    });
    poser.stand();
  }

  pose(sample: MotionSample, poses: Float64Array): void {
    const { ends } = this;
    this.feet.follow(sample);
    const { soleZ, inward } = this.feet;
    const place = clamp((this.top + soleZ - sample.z) / this.spacing, 0, CROUCHES - 1);
    const row = Math.min(CROUCHES - 2, Math.floor(place));
    const higher = this.crouches[row];
    const lower = this.crouches[row + 1];
    const arms = ends.length - ARM_NUMBERS;
    for (let i = 0; i < arms; i++) ends[i] = higher[i] + (place - row) * (lower[i] - higher[i]);
    for (let i = 0; i < arms; i += 3) {
      ends[i] += sample.soleX;
      ends[i + 1] -= Math.sign(ends[i + 1]) * inward * Math.max(0, 1 - ends[i + 2] / this.hipHeight);
      ends[i + 2] += soleZ;
    }

    const { root } = this;
    const at = ends.length;
    root[0] = sample.soleX + higher[at] + (place - row) * (lower[at] - higher[at]);
    root[2] = soleZ + higher[at + 2] + (place - row) * (lower[at + 2] - higher[at + 2]);
    const left = sample.left.position;
    const right = sample.right.position;
    const rightArm = arms + ARM_NUMBERS / 2;
    const isMirrored = left.x === right.x && left.y === -right.y && left.z === right.z;
    if (!isMirrored) this.poseArm(right, -1, ends, rightArm);
    this.poseArm(left, 1, ends, arms);
    for (let i = 0; i < ARM_NUMBERS / 2; i++)
      ends[rightArm + i] = (i % 3 === 1 ? -1 : 1) * ends[(isMirrored ? arms : rightArm) + i];
    posesFromEnds(ends, poses);
  }

  /** As a left arm: `side` is −1 for a right hand, which is mirrored first. */
  private poseArm({ x, y, z }: Vector, side: number, ends: Float64Array, at: number): void {
    const { hand, root, easyHand, shoulder, recoil } = this;
    hand[0] = easyHand[0] + (x - root[0] - easyHand[0]) / (1 - recoil);
    hand[1] = side * y;
    hand[2] = easyHand[2] + (z - root[2] - easyHand[2]) / (1 - recoil);
    const elbow = this.poser.armMap.elbows.read(hand);
    for (let axis = 0, i = at; axis < 3; axis++, i++) {
      const recoiled = axis === 1 ? 0 : (axis === 0 ? x : z) - hand[axis];
      ends[i] = recoiled + shoulder[axis];
      ends[i + 3] = ends[i + 6] = recoiled + elbow[axis];
      ends[i + 9] = ends[i + 3] + this.forearmShare * (hand[axis] - elbow[axis]);
    }
  }
}
