import { pairOf } from '../../math/pair.js';
import type { Vec3 } from '../../math/spatial.js';
import { mirrorPoint } from '../../math/trajectory.js';
import { ScaledBody } from '../../model/body.js';
import { Jump } from '../../model/jump/jump.js';
import { type RobotSpec, reachOf, type Scenario, withRope } from '../../model/scenario.js';
import { USABLE_REACH } from '../tuning.js';
import type { Tally } from './costs/cost.js';
import { REACH } from './costs/limits.js';
import type { MotorLoads } from './costs/motor-loads.js';
import type { Track } from './planning-model.js';
import { type PlanningModel, type SearchArm, springScenario, type Trunk } from './planning-model.js';

// In reaches: about as far as a radian moves a real arm's hand, so that the search takes the same steps for both.
const STROKE = 0.6;

/** An arm with no joints of its own. Three slides stand in for them, and the hand's limits for their motors. */
class FreeHand implements SearchArm {
  readonly side = 0;
  readonly size = 3;
  readonly shoulder: Vec3;
  readonly reach: number;
  readonly ranges = Array(3).fill({ lower: 0, upper: 0 });
  readonly hand = new Float64Array(3);
  readonly elbow = this.hand;
  readonly jacobian: Float64Array;
  private readonly robot: RobotSpec;

  constructor(scenario: Scenario) {
    this.robot = scenario.robot;
    this.shoulder = [0, this.robot.shoulderWidth / 2, this.robot.shoulderHeight];
    this.reach = reachOf(scenario);
    this.jacobian = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1).map((value) => value * STROKE * this.reach);
  }

  place(angles: Float64Array, at: number): void {
    for (let axis = 0; axis < 3; axis++)
      this.hand[axis] = this.shoulder[axis] + STROKE * this.reach * angles[at + axis];
  }

  overreach(hand: Float64Array): number {
    const { shoulder, reach } = this;
    const out = hand[1] - shoulder[1];
    const distance = Math.sqrt(hand[0] ** 2 + out ** 2 + (hand[2] - shoulder[2]) ** 2);
    return Math.max(distance - USABLE_REACH.most * reach, USABLE_REACH.least * reach - distance, -out);
  }

  tallyLimits(tally: Tally, angles: Float64Array, at: number): void {
    this.place(angles, at);
    tally.atMost(REACH, this.overreach(this.hand));
  }

  selfGapAt(): number {
    return this.reach;
  }

  addLoads({ speeds, accelerations }: Track, _: unknown, loads: MotorLoads): void {
    for (let i = 1; i < speeds.length - 1; i++) {
      loads.addSpeed(i - 1, speeds[i] / this.robot.maxHandSpeed);
      loads.addTorque(i - 1, accelerations[i] / this.robot.maxHandAcceleration);
    }
  }
}

function uprightTrunk(): Trunk {
  const pose = { root: new Float64Array(6), hands: pairOf(() => new Float64Array(3)) };
  return {
    place({ left: { position }, z }) {
      pose.hands[0][0] = position.x;
      pose.hands[0][1] = position.y;
      pose.hands[0][2] = position.z - z;
      return pose;
    },
    carry([x, y, z], sample) {
      Object.assign(sample.left.position, { x, y, z: z + sample.z });
      mirrorPoint(sample.left, sample.right);
    },
  };
}

/** A robot known only by the scenario's dimensions. */
export function scaledModel(given: Scenario): PlanningModel {
  const scenario = springScenario(given);
  const [arm, trunk, body] = [new FreeHand(scenario), uprightTrunk(), new ScaledBody(scenario)];
  return {
    scenario,
    jump: new Jump(scenario),
    trunk,
    arms: [arm],
    bodyOn: () => body,
    changed: (jump, length) => scaledModel(withRope({ ...given, jump }, { length })),
    isFromFile: false,
    // Its limits stand for no real motor, so sparing them counts for little against the rope.
    motorWeight: 0.1,
    overreach: (sample) => arm.overreach(trunk.place(sample).hands[0]),
  };
}
