import { InputError } from '../math/errors.js';
import { clamp } from '../math/numbers.js';
import { add, distance, mirrored, subtract, type Vec3 } from '../math/spatial.js';
import { proportions } from '../model/body.js';
import type { Anatomy } from './anatomy.js';
import { ArmMap } from './arm-map.js';
import { Kinematics } from './kinematics.js';
import { LimbSolver } from './limb-solver.js';
import { type Pair, pairOf } from './limbs.js';
import { bendLeg, holdArmOut, mirrorSigns, sharedRanges } from './postures.js';
import { subtree } from './tree.js';

/** What the whole body must do at one time. */
export interface Targets {
  /** Of the centre of mass, above standing. */
  z: number;
  soleZ: number;
  /** How far each foot is in from where it stands. */
  inward: number;
  /** The left one; the right mirrors it. */
  hand: Vec3;
}

// The robot stands this share of its hip height below straight legs, so that they can go on extending after take-off.
const STANDING_BEND = 0.135;
// The centre of mass stands this share of the way from the ankle to the toe: further forward costs ankle torque.
const BALANCE_SHARE = 0.1;
const MOST_PASSES = 30;
// In metres. Accelerations come from differences of poses, so these must be very close.
const PRECISION = 2e-7;
const ROUGH_PRECISION = 1e-4;
/** A limb that misses its target by more than this, in metres, cannot reach it. */
export const REACH_TOLERANCE = 0.001;

/** Whole-body inverse kinematics, with an upright root. Joints that belong to no limb stay at 0. */
export class Poser {
  readonly pose: Kinematics;
  readonly arms: Pair<LimbSolver>;
  readonly armMap: ArmMap;
  readonly standing: Targets;
  private readonly legs: Pair<LimbSolver>;
  /** The links that hang from a limb, which its solver leaves stale. */
  private readonly carried: number[];
  private readonly armSigns: number[];
  /** The height of the centre of mass when standing. It is above x = 0. */
  private readonly standingHeight: number;
  private readonly standingLegs: Pair<Float64Array>;
  private readonly standingRoot: Vec3;
  /** Where the soles stand. */
  private readonly footprints: Pair<Vec3>;

  constructor({ tree, legs, arms, dimensions, rootHeight }: Anatomy) {
    const pose = new Kinematics(tree);
    this.pose = pose;
    const legSigns = mirrorSigns(pose, legs);
    this.armSigns = mirrorSigns(pose, arms);
    const [legRanges, armRanges] = [sharedRanges(pose, legs, legSigns), sharedRanges(pose, arms, this.armSigns)];
    this.legs = pairOf((side) => new LimbSolver(pose, legs[side], legs[side].sole, true, legRanges[side]));
    this.arms = pairOf((side) => new LimbSolver(pose, arms[side], arms[side].hand, false, armRanges[side]));
    const paths = [...legs, ...arms].map(({ path }) => path);
    this.carried = paths.flatMap((path) => subtree(tree, path[0]).filter((link) => !path.includes(link)));
    const straight = pairOf((side) => pose.point(legs[side].sole));
    this.footprints = pairOf((side) => [-BALANCE_SHARE * legs[side].toe, straight[side][1], 0]);
    for (const { index, lower, upper } of tree.joints) pose.q[index] = clamp(0, lower, upper);
    pose.update();

    const drop = STANDING_BEND * (pose.origin(legs[0].driven[0])[2] - straight[0][2]);
    bendLeg(pose, this.legs[0], legs[0], add(straight[0], [0, 0, drop]));
    this.legs[1].goTo(this.legs[0].angles.map((angle, i) => legSigns[i] * angle));
    this.standingLegs = pairOf((side) => this.legs[side].angles.slice());

    const [arm] = arms;
    const reach = dimensions.armLength + distance(arm.grip.offset, arm.hand.offset);
    holdArmOut(pose, this.arms[0], arm, reach);
    this.arms[1].freedom.set(this.arms[0].freedom);
    const easy = pose.point(arm.hand);
    const { trunkRadius, armRadius } = proportions(dimensions);
    this.armMap = new ArmMap(pose, this.arms[0], arm, reach, trunkRadius + armRadius);
    for (const side of [0, 1]) this.reach(side, easy, PRECISION);
    pose.update();

    const [forward, , up] = pose.centreOfMass();
    this.standingRoot = [-forward, 0, rootHeight - drop];
    this.standingHeight = up + rootHeight - drop;
    this.standing = { z: 0, soleZ: 0, inward: 0, hand: add(easy, this.standingRoot) };
    this.stand();
  }

  /** Puts one hand on the left hand's target or its mirror image, with the root where it is. Returns the miss. */
  reach(side: number, hand: Vec3, tolerance: number): number {
    const angles = this.armMap.angles.read(subtract(hand, this.pose.origin(0)));
    if (side === 1) for (let i = 0; i < angles.length; i++) angles[i] *= this.armSigns[i];
    this.arms[side].goTo(angles);
    return this.arms[side].solve(side === 0 ? hand : mirrored(hand), 10, tolerance);
  }

  /** A quick version for both hands: the right arm's joints copy the left's, and its links are left stale. */
  reachWithBoth(hand: Vec3): void {
    this.reach(0, hand, ROUGH_PRECISION);
    const [{ angles }, { joints }] = this.arms;
    for (let i = 0; i < angles.length; i++) this.pose.q[joints[i].index] = this.armSigns[i] * angles[i];
  }

  /** Starts from the last pose, which only saves time. Returns how far the worst foot and hand miss their targets. */
  solve({ z, soleZ, inward, hand }: Targets): { feet: number; hands: number } {
    const { pose, legs, footprints } = this;
    const misses = { feet: 0, hands: 0 };
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      misses.feet = misses.hands = 0;
      for (const side of [0, 1]) {
        misses.feet = Math.max(
          misses.feet,
          legs[side].solve(add(footprints[side], [0, side === 0 ? -inward : inward, soleZ]), 4, PRECISION),
        );
        misses.hands = Math.max(misses.hands, this.reach(side, hand, PRECISION));
      }
      pose.update(this.carried);
      const centre = pose.centreOfMass();
      const [forward, up] = [-centre[0], this.standingHeight + z - centre[2]];
      if (Math.abs(forward) + Math.abs(up) < PRECISION) break;
      // The limbs' ends stay behind, so the root must go further than the centre of mass is to.
      pose.moveRoot(1.35 * forward, 1.3 * up);
    }
    return misses;
  }

  /** Solves for the hands at rest against the body, with the centre of mass this far above standing. */
  crouch(z: number): { feet: number } {
    return this.solve({ ...this.standing, z, hand: add(this.standing.hand, [0, 0, z]) });
  }

  stand(): void {
    this.pose.positions[0].set(this.standingRoot);
    for (const side of [0, 1]) this.legs[side].goTo(this.standingLegs[side]);
    this.pose.update();
    this.solve(this.standing);
  }

  /** How far the centre of mass can sink, up to `wanted`, with the feet flat and some range to spare. */
  deepestDip(wanted: number): number {
    const spare = 0.04 * this.standingHeight;
    const steps = 24;
    let depth = 0;
    for (let step = 1; step <= steps; step++) {
      const z = (-(wanted + spare) * step) / steps;
      if (this.crouch(z).feet > REACH_TOLERANCE / 4) break;
      depth = -z;
    }
    this.stand();
    if (depth <= 1.2 * spare)
      throw new InputError("The legs cannot crouch with the feet flat. Check their joints' ranges, and robot.links.");
    return Math.min(wanted, depth - spare + 1e-12);
  }
}
