import { smoothStep } from '../../math/fade.js';
import { Knots } from '../../math/knots.js';
import { linspace } from '../../math/numbers.js';
import { pairOf } from '../../math/pair.js';
import { between, subtract, type Vec3, ZERO } from '../../math/spatial.js';
import { SelfGaps } from '../../robot/collision/gaps.js';
import { LimbMover } from '../../robot/ik/limb-mover.js';
import { writeConfiguration } from '../../robot/ik/whole-body.js';
import { framesAt } from '../../robot/kinematics.js';
import type { RobotModel } from '../../robot/model.js';
import { ROOT_DOFS } from '../../robot/multibody.js';
import { RobotState } from '../../robot/state.js';
import type { Target } from '../track/target.js';
import { TRANSITION } from '../tuning.js';
import type { TrackedClip } from './sequencer.js';

// Enough for a smooth path.
const KNOTS = 24;
// Of the way back to the heels, for arms that the body is in the way of.
const SHARES = [1, 0.75, 0.5, 0.25];
const BALANCING_ROUNDS = 3;
// Arms that keep their hands to a line may take this many times as long as they would in a line of their own.
const MOST_DETOUR = 2;
const FOOT_TOLERANCE = 1e-3;

/** Makes clips that lead gently from a standing posture to the reference's first. */
export class Transitions {
  private readonly robot: RobotModel;
  private readonly first: Float64Array;
  private readonly lifting: Float64Array;
  private readonly state: RobotState;
  private readonly arms: LimbMover[];

  constructor(robot: RobotModel, { state: { body }, sense }: Target, first: Float64Array) {
    const zero = framesAt(body);
    this.robot = robot;
    this.first = first;
    this.state = new RobotState(body);
    this.arms = robot.arms.map((arm, side) => new LimbMover(zero, arm, arm.hand, side, false));
    this.lifting = this.withHandsOverRope(
      robot.legs.map((leg, side) => new LimbMover(zero, leg, leg.sole, side, true)),
      sense,
    );
  }

  standUp(from: Float64Array): TrackedClip {
    return this.through([from, this.first], 0);
  }

  /** The rope is lifted where it lies, and only then brought to the legs. Dragged along the floor, it can wedge under a foot. */
  liftRope(from: Float64Array): TrackedClip {
    return this.through([from, this.lifting, this.first], TRANSITION.ropeSettling);
  }

  private place(posture: Float64Array): RobotState {
    const { body } = this.state;
    this.state.set(writeConfiguration(body, posture, new Float64Array(body.dofs + 1)), new Float64Array(body.dofs));
    return this.state;
  }

  private endsOf(posture: Float64Array): { feet: Vec3; hands: Vec3[] } {
    const { legs, arms } = this.robot;
    const frames = this.place(posture);
    return {
      feet: between(frames.point(legs[0].sole), frames.point(legs[1].sole), 0.5),
      hands: arms.map(({ hand }) => frames.point(hand)),
    };
  }

  /** The first posture with its hands behind the heels, or beyond the toes, and its centre of mass where it was. */
  private withHandsOverRope(legs: LimbMover[], sense: number): Float64Array {
    const { robot, first, arms, state } = this;
    const { hands } = this.endsOf(first);
    const [soles, [balanced]] = [legs.map(({ tip }) => state.point(tip)), state.centreOfMass];
    const heels = Math.min(...soles.map(([x], side) => sense * (x + robot.legs[side][sense > 0 ? 'heel' : 'toe'])));
    const behind = heels - TRANSITION.behindHeels * robot.dimensions.shoulderHeight;
    const gaps = new SelfGaps(state.body, robot.collision);
    for (const share of SHARES) {
      const posture = first.slice();
      let miss = 0;
      for (let round = 0; round < BALANCING_ROUNDS; round++) {
        posture[0] += balanced - this.place(posture).centreOfMass[0];
        this.place(posture);
        for (const [side, [x, y, z]] of hands.entries())
          arms[side].move(posture, state, [x + sense * share * Math.min(0, behind - sense * x), y, z]);
        miss = Math.max(...legs.map((leg, side) => leg.move(posture, state, soles[side])));
      }
      gaps.place(this.place(posture));
      if (miss < FOOT_TOLERANCE && gaps.areClear(gaps.pairs)) return posture;
    }
    return first;
  }

  /**
   * The joints go in a line, and the root so that the middle of the feet does: between two postures in balance, that
   * keeps it. The `arms` then give way, so that their hands go in a line too.
   */
  private postureBetween(from: Float64Array, to: Float64Array, arms: LimbMover[]): (share: number) => Float64Array {
    const [first, last] = [this.endsOf(from), this.endsOf(to)];
    return (share) => {
      const posture = from.map((value, i) => value + share * (to[i] - value));
      const slip = subtract(this.endsOf(posture).feet, between(first.feet, last.feet, share));
      for (const [axis, length] of slip.entries()) posture[axis] -= length;
      this.place(posture);
      for (const [side, arm] of share > 0 && share < 1 ? arms.entries() : [])
        arm.move(posture, this.state, between(first.hands[side], last.hands[side], share));
      return posture;
    };
  }

  /** Near a singular pose, a hand's line would make its arm flip over. */
  private pathBetween(
    from: Float64Array,
    to: Float64Array,
  ): { path: { u: number; posture: Float64Array }[]; duration: number } {
    const [guided, plain] = [this.arms, []].map((arms) => {
      const postureAt = this.postureBetween(from, to, arms);
      const path = linspace(0, 1, KNOTS).map((u) => ({ u, posture: postureAt(smoothStep(u)) }));
      const steps = path
        .slice(1)
        .flatMap(({ posture }, k) => [
          ...posture.map((value, i) => Math.abs(value - path[k].posture[i])).subarray(ROOT_DOFS),
        ]);
      return { path, duration: Math.max(TRANSITION.shortest, (Math.max(...steps) * (KNOTS - 1)) / TRANSITION.fastest) };
    });
    return guided.duration <= MOST_DETOUR * plain.duration ? guided : plain;
  }

  private through(postures: readonly Float64Array[], rest: number): TrackedClip {
    let moving = 0;
    const rows = postures.slice(1).flatMap((to, move) => {
      const { path, duration } = this.pathBetween(postures[move], to);
      const began = moving;
      moving += duration;
      return path.slice(Math.sign(move)).map(({ u, posture }) => ({ t: began + u * duration, posture }));
    });
    const knots = new Knots(rows.map(({ t }) => t));
    const grips = rows.map(({ posture }) => this.endsOf(posture).hands);
    const duration = moving + rest;
    return {
      duration,
      contacts: pairOf(() => [[0, duration] as const]),
      displacement: ZERO,
      postures: knots.through(Float64Array.from(rows.flatMap(({ posture }) => [...posture])), this.first.length),
      grips: pairOf((side) => knots.through(Float64Array.from(grips.flatMap((hands) => hands[side])), 3)),
      rope: { phase: new Float64Array(2), pulls: pairOf(() => new Float64Array(6)) },
    };
  }
}
