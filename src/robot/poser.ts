import { InputError } from '../math/errors.js';
import { clamp, least, linspace, TURN } from '../math/numbers.js';
import { Random } from '../math/random.js';
import { add, between, distance, dot, scale, subtract, type Triple, unit } from '../math/spatial.js';
import type { Anatomy } from './anatomy.js';
import { Kinematics } from './kinematics.js';
import { LimbSolver } from './limb-solver.js';
import { type Limb, type Pair, pairOf } from './limbs.js';

/** What the whole body must do at one time. */
export interface Targets {
  /** Of the centre of mass, above standing. */
  z: number;
  soleZ: number;
  hands: Pair<Triple>;
}

// The robot stands this share of its hip height below straight legs, so that they can go on extending after take-off.
const STANDING_BEND = 0.085;
// The centre of mass stands this share of the way from the ankle to the toe: further forward costs ankle torque.
const BALANCE_SHARE = 0.1;
// Where the arms are most at ease, from the shoulder, in reaches.
const EASY_HAND: Triple = [0, 0.68, -0.15];
// Elbows stay this many times as far out as the shoulders.
const ELBOW_ROOM = 1.25;
const TRIAL_LOOP = 0.45;
const POSTURE_TRIES = 40;
const MOST_PASSES = 40;
/** A limb that misses its target by more than this, in metres, cannot reach it. */
export const REACH_TOLERANCE = 0.001;

const mirrored = ([x, y, z]: Triple, side: number): Triple => [x, side === 0 ? y : -y, z];

/** Whole-body inverse kinematics, with an upright root. Joints that belong to no limb stay at 0. */
export class Poser {
  readonly anatomy: Anatomy;
  readonly pose: Kinematics;
  readonly legs: Pair<LimbSolver>;
  readonly arms: Pair<LimbSolver>;
  /** The height of the centre of mass when standing. It is above x = 0. */
  readonly standingHeight: number;
  readonly standing: Targets;
  /** Where the soles stand. */
  readonly footprints: Pair<Triple>;

  constructor(anatomy: Anatomy) {
    const pose = new Kinematics(anatomy.tree);
    this.anatomy = anatomy;
    this.pose = pose;
    this.legs = pairOf((side) => new LimbSolver(pose, anatomy.legs[side], anatomy.legs[side].sole, true));
    this.arms = pairOf((side) => new LimbSolver(pose, anatomy.arms[side], anatomy.arms[side].hand, false));
    const [legSigns, armSigns] = [anatomy.legs, anatomy.arms].map((limbs) => this.mirrorSigns(limbs));
    const straight = pairOf((side) => pose.point(anatomy.legs[side].sole));
    this.footprints = pairOf((side) => [-BALANCE_SHARE * anatomy.legs[side].toe, straight[side][1], 0]);
    for (const { index, lower, upper } of anatomy.tree.joints) pose.q[index] = clamp(0, lower, upper);
    pose.update();

    const drop = STANDING_BEND * (pose.origin(anatomy.legs[0].driven[0])[2] - straight[0][2]);
    this.choosePosture(
      this.legs,
      legSigns,
      add(straight[0], [0, 0, drop]),
      0.8,
      () => -10 * pose.origin(anatomy.legs[0].knee)[0],
    );
    const [arm] = anatomy.arms;
    const wrists = arm.driven.map((link) => link > arm.elbow);
    // Wrists are weak, so they keep still.
    for (const solver of this.arms)
      solver.freedom.set(solver.freedom.map((freedom, i) => (wrists[i] ? 0.003 * freedom : freedom)));
    const reach = anatomy.dimensions.armLength + distance(arm.grip.offset, arm.hand.offset);
    const shoulder = pose.origin(arm.shoulder);
    const easy = add(shoulder, scale(EASY_HAND, reach));
    const elbowCost = (): number =>
      2 * unit(subtract(pose.origin(arm.elbow), shoulder))[2] + this.awkwardness(shoulder, reach);
    this.choosePosture(this.arms, armSigns, easy, 2, elbowCost, wrists);

    for (const side of [0, 1])
      this.arms[side].keepOut = {
        link: anatomy.arms[side].elbow,
        y: ELBOW_ROOM * pose.origin(anatomy.arms[side].shoulder)[1],
      };

    pose.positions[0].set([0, 0, anatomy.rootHeight - drop]);
    pose.update();
    this.standingHeight = pose.centreOfMass()[2];
    const hand = add(easy, [-pose.centreOfMass()[0], 0, anatomy.rootHeight - drop]);
    this.standing = { z: 0, soleZ: 0, hands: pairOf((side) => mirrored(hand, side)) };
    this.solve(this.standing);
  }

  /** Carries on from the last pose. Returns how far the worst foot and hand miss their targets. */
  solve({ z, soleZ, hands }: Targets): { feet: number; hands: number } {
    const { pose, legs, arms } = this;
    const relaxation = arms[0].relaxationFor(hands[0]);
    const soles = this.footprints.map((footprint) => add(footprint, [0, 0, soleZ]));
    for (let pass = 0, change = Infinity; pass < MOST_PASSES && change > 1e-6; pass++) {
      const centre = pose.centreOfMass();
      // The limbs' ends stay behind, so the root must go further than the centre of mass is to.
      const [forward, up] = [-1.25 * centre[0], 1.25 * (this.standingHeight + z - centre[2])];
      pose.positions[0][0] += forward;
      pose.positions[0][2] += up;
      pose.update();
      const moves = [0, 1].flatMap((side) => [
        legs[side].step(soles[side], 0),
        arms[side].step(hands[side], pass === 0 ? relaxation : 0),
      ]);
      change = Math.max(Math.abs(forward), Math.abs(up), ...moves);
      pose.update();
    }
    return { feet: Math.max(legs[0].miss, legs[1].miss), hands: Math.max(arms[0].miss, arms[1].miss) };
  }

  /** Goes to a first pose from standing, in small steps. */
  ease(targets: Targets): void {
    for (const share of linspace(0, 1, 20)) {
      this.solve({
        ...targets,
        hands: pairOf((side) => between(this.standing.hands[side], targets.hands[side], share)),
      });
    }
  }

  stand(): void {
    for (const solver of [...this.legs, ...this.arms]) solver.reset();
    this.solve(this.standing);
  }

  /** How far the centre of mass can sink, up to `wanted`, with the feet flat and some range to spare. */
  deepestDip(wanted: number): number {
    const spare = 0.052 * this.standingHeight;
    const steps = 24;
    let depth = 0;
    for (let step = 1; step <= steps; step++) {
      const z = (-(wanted + spare) * step) / steps;
      const hands = pairOf((side) => add(this.standing.hands[side], [0, 0, z]));
      if (this.solve({ z, soleZ: 0, hands }).feet > REACH_TOLERANCE / 4) break;
      depth = -z;
    }
    this.stand();
    if (depth <= 1.2 * spare)
      throw new InputError("The legs cannot crouch with the feet flat. Check their joints' ranges, and robot.links.");
    return Math.min(wanted, depth - spare + 1e-12);
  }

  /** Takes the left hand twice round a skipping loop: how fast its joints turn against the loop, and how far it misses. */
  private awkwardness(shoulder: Triple, reach: number): number {
    const [solver] = this.arms;
    const steps = 32;
    let [fastest, worstMiss] = [0, 0];
    for (let step = 0; step <= 2 * steps; step++) {
      const [angle, radius] = [(TURN * step) / steps, TRIAL_LOOP * Math.min(1, (2 * step) / steps)];
      const target = add(
        shoulder,
        scale(add(EASY_HAND, [-radius * Math.sin(angle), 0, -radius * Math.cos(angle)]), reach),
      );
      const before = solver.angles;
      worstMiss = Math.max(worstMiss, solver.solve(target, solver.relaxationFor(target), 8, 1e-3));
      fastest = Math.max(fastest, ...solver.angles.map((value, i) => Math.abs(value - before[i])));
    }
    return (4 * fastest * steps) / TURN + 200 * worstMiss;
  }

  /** For each joint, whether the right side turns the same way as the left to mirror it. */
  private mirrorSigns([left, right]: Pair<Limb>): number[] {
    return left.driven.map((link, i) => {
      const isSlide = this.pose.tree.links[link].joint.kind === 'slide';
      return (
        (isSlide ? 1 : -1) * (dot(mirrored(this.pose.axis(link), 1), this.pose.axis(right.driven[i])) < 0 ? -1 : 1)
      );
    });
  }

  /** Of many postures that put the left limb on a target, prefers the one of least cost and furthest from the limits. */
  private choosePosture(
    [left, right]: Pair<LimbSolver>,
    signs: number[],
    target: Triple,
    spread: number,
    cost: () => number,
    still: boolean[] = [],
  ): void {
    const random = new Random(1);
    const postures = Array.from({ length: POSTURE_TRIES }, () => {
      left.prefer(signs.map((_, i) => (still[i] ? 0 : random.uniform(-spread, spread))));
      const miss = left.solve(target, 0, 40, 1e-5);
      const { angles } = left;
      const strain = 300 * miss + 0.5 * left.u.reduce((sum, u) => sum + u * u, 0);
      left.prefer(angles);
      return { angles, cost: strain + cost() };
    });
    const { angles } = least(postures, (posture) => posture.cost);
    left.prefer(angles);
    right.prefer(angles.map((angle, i) => signs[i] * angle));
  }
}
