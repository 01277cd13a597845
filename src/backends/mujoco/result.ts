import type { Abort, ControlStage } from '../../control/messages.js';
import type { Clearance } from '../../geometry/scanner.js';
import type { Summary } from '../../model/verdict.js';
import type { SelfClearance } from '../../plan/body/self-clearance.js';
import type { Budget } from '../../plan/checks/budget.js';
import type { RobotModel } from '../../robot/model.js';
import type { Conditions, Push } from './conditions.js';
import type { HandFit } from './hand-fit.js';
import type { SkipOutcome, Touch } from './referee.js';
import type { Spread } from './tally.js';

/** What the controller believed at one time. */
export interface EstimateFrame {
  /** x, y, z, qx, qy, qz, qw, and the root's linear velocity. */
  root: Float64Array;
  velocity: Float64Array;
  /** The floor's upward force on each foot, in N. */
  loads: number[];
  /** The rope's pull as a share of the plan's, and the rope's angle behind the plan's by that. */
  pull: number;
  ropeLag: number;
}

/** The estimate's errors: over the `skip` stage, and then at the end. */
export interface EstimateErrors {
  height?: Spread;
  speed?: Spread;
  tilt?: Spread;
  /** The rope's felt pull, as a share of the plan's. */
  pull?: Spread;
  place: number;
  heading: number;
}

export interface MotorRecord {
  name: string;
  peakTorque: number;
  peakSpeed: number;
  /** Over the `skip` stage, if that was reached, and what its motor can keep up, if that is known. */
  rmsTorque?: number;
  continuousTorque?: number;
  /** Of the torque that it had at the speed of the moment, or of its speed limit, whichever is more. */
  peakShare: number;
  /** The seconds for which it was asked for more torque than it had, and when that first added up to more than a blip. */
  saturated: number;
  saturatedAt?: number;
}

/** What happened. Its `scenario` is the world that was rehearsed in. */
export interface RehearsalSummary extends Summary {
  /** After `stop`, only those begun are asked for. Those never made count as missed. */
  skips: Record<'asked' | SkipOutcome, number>;
  touchCount: number;
  /** The first hundred. */
  touches: Touch[];
  firstMiss?: { skip: number; t: number };
  fell: boolean;
  /** Whether MuJoCo's numbers blew up. */
  diverged: boolean;
  /** From when the robot stood still, if it did so at the end, and how long after `stop` or the last landing that was. */
  still?: { t: number; after: number };
  /** When `stop` was sent. */
  stoppedAt?: number;
  /** When the rope was caught. */
  snaggedAt?: number;
  /** Why the controller gave up, and for how many ticks it sent a stand-in command, by reason. */
  controller: { abort?: { reason: Abort; t: number }; fallbacks: Partial<Record<Abort, number>>; isDone: boolean };
  /** The least gap between two of the robot's own parts, until any fall. */
  selfClearance?: SelfClearance;
  /** These three are of the `skip` stage, if that was reached. */
  clearance?: Clearance;
  hands: { size?: Spread; delay?: Spread; distance?: Spread; budget?: Budget };
  /** Of the rope's angle behind the plan's, in radians. */
  ropeLag?: Spread;
  /** Of the middle of the feet, from where it began; and the turn to the left at the end. */
  drift: { final: number; largest: number; heading: number };
  /** With on-board sensors: how far the controller's estimate was from the truth. */
  estimate?: EstimateErrors;
  joints: MotorRecord[];
  /** The floor's largest upward force on both feet while it skips, in N and over 10 ms. */
  landingForce: number;
  conditions: Conditions;
  pushes: Push[];
  duration: number;
  computeSeconds: number;
}

export interface RehearsalFrame {
  t: number;
  /** The time of the plan that the controller is following. */
  planTime: number;
  stage: ControlStage;
  /** x, y, z, qx, qy, qz, qw, and the joints in the URDF's order. */
  root: Float64Array;
  q: Float64Array;
  /** The root's, linear and then angular. */
  rootVelocity: Float64Array;
  /** With on-board sensors. */
  estimate?: EstimateFrame;
  /** What each motor gives, and that as a share of what it has. */
  torques: Float64Array;
  shares: Float64Array;
  speeds: Float64Array;
  /** x, y, z of each node, from the right hand to the left. */
  rope: Float64Array;
  /** Twelve numbers for each of the robot's shapes: its centre, then three half-axes. */
  poses: Float64Array;
  /** Not wrapped. */
  ropeAngle: number;
  ropeLag: number;
  /** Left, then right. */
  contacts: boolean[];
  handErrors: number[];
  /** Of the middle of the feet, along x and y. */
  drift: number[];
}

export interface SkipRecord {
  /** Of its landing. */
  t: number;
  outcome: SkipOutcome;
  clearance?: number;
  hands: HandFit[];
}

export interface RehearsalResult {
  summary: RehearsalSummary;
  /** As it was rehearsed. */
  robot: RobotModel;
  fps: number;
  /** Both are empty with `record: false`. */
  frames: RehearsalFrame[];
  skips: SkipRecord[];
}
