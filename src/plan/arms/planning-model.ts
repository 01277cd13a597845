import type { Pair } from '../../math/pair.js';
import type { Vec3 } from '../../math/spatial.js';
import type { MotionSample } from '../../model/arms.js';
import type { Body } from '../../model/body.js';
import type { Jump } from '../../model/jump/jump.js';
import type { JumpSpec, RobotSpec, Scenario } from '../../model/scenario.js';
import type { Tally } from './costs/cost.js';
import type { MotorLoads } from './costs/motor-loads.js';

/** Told what is being done, and how much of it is done, from 0 to 1. */
export type Progress = (activity: string, share: number) => void;

/** One arm at each instant of a track. */
export interface ArmPath {
  angles: Float64Array;
  elbows: Float64Array;
  /** How far the hand is from its place, in metres. */
  misses: Float64Array;
  dexterities: Float64Array;
}

/** The arms' postures at rising times of a motion. */
export interface Track {
  readonly times: readonly number[];
  /** The root's x, z and pitch at each. */
  readonly roots: Float64Array;
  /** Of the hands. */
  readonly speeds: Float64Array;
  readonly accelerations: Float64Array;
  readonly paths: readonly ArmPath[];
  /** Writes where an arm's elbow is at any time, on the line between two instants. */
  elbowAt(arm: number, at: { t: number }, out: Float64Array): void;
}

/** An arm, as a function of the joints that the search moves. Places are in the trunk's frame, and as a left arm has them. */
export interface SearchArm {
  readonly side: number;
  /** The number of joints. */
  readonly size: number;
  readonly shoulder: Vec3;
  readonly reach: number;
  /** Of the angles that are worth trying. */
  readonly ranges: readonly { lower: number; upper: number }[];
  /** These three are of the last `place`. The Jacobian has the hand's x, y and z for each joint. */
  readonly hand: Float64Array;
  readonly elbow: Float64Array;
  readonly jacobian: Float64Array;
  /** The angles begin at `at`. */
  place(angles: Float64Array, at: number): void;
  tallyLimits(tally: Tally, angles: Float64Array, at: number): void;
  /** Beyond the room that parts keep, up to an ample one. */
  selfGapAt(angles: Float64Array, at: number): number;
  /** At each instant of the track but its first and last. */
  addLoads(track: Track, path: ArmPath, loads: MotorLoads): void;
}

/** The root, as in a posture, and each hand in its arm's coordinates. */
export interface TrunkPose {
  root: Float64Array;
  hands: Pair<Float64Array>;
}

/** What carries the shoulders through a jump. */
export interface Trunk {
  /** What it returns holds until the next call. */
  place(sample: MotionSample): TrunkPose;
  /** The other way: moves a sample's hands to where a left hand at this place of its arm puts them. */
  carry(hand: Float64Array, sample: MotionSample): void;
}

/** The robot, as the search for a plan sees it. */
export interface PlanningModel {
  scenario: Scenario;
  jump: Jump;
  trunk: Trunk;
  /** The first leads, and the hands mirror each other. Arms that are mirror images count as one. */
  arms: readonly SearchArm[];
  /** Quick to pose, since the search poses it at every step. */
  bodyOn(track: Track): Body;
  /** The same robot with another jump, a rope of this length, and perhaps another manner. */
  changed(jump: JumpSpec, ropeLength: number, manner?: RobotSpec['manner']): PlanningModel;
  /** Whether the robot has real joints and a body with friction. */
  isFromFile: boolean;
  /** What the arms' motors weigh against the rope. */
  motorWeight: number;
  /** What the steady jump asks of the legs, where the search chooses the jump. */
  legLoads?: MotorLoads;
  /** For a robot that is never posed: how far its hands are outside the space that its arms can use, in metres. */
  overreach?(sample: MotionSample): number;
}

/** As much of it as a motion depends on. */
export type JumpingModel = Pick<PlanningModel, 'scenario' | 'jump'> & Partial<Pick<PlanningModel, 'isFromFile'>>;

/** The models that the search may choose from, by coordinates that are 0 for the first guess. */
export interface ModelFamily<Model extends PlanningModel> {
  coordinates: number;
  at(point: readonly number[]): Model;
  /** The nearest point whose jump has round numbers. */
  rounded(point: readonly number[]): number[];
}

export const onlyModel = <Model extends PlanningModel>(model: Model): ModelFamily<Model> => ({
  coordinates: 0,
  at: () => model,
  rounded: () => [],
});

/** The searches know only jumps on the spot, and on a spring. */
export const springScenario = (scenario: Scenario): Scenario => ({
  ...scenario,
  jump: { ...scenario.jump, distance: 0, stance: 'spring' },
});
