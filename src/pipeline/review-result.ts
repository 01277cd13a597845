import type { MotorRecord } from '../backends/mujoco/result.js';
import type { Spread } from '../backends/mujoco/tally.js';
import type { Abort, ControlStage } from '../control/messages.js';
import type { LogEvent, LoggedTick, LogHeader } from '../io/log/format.js';
import type { Summary } from '../model/verdict.js';
import type { RobotModel } from '../robot/model.js';

/** What a logged run did. All of it is as the controller measured or believed it: a log has no truth to compare with. */
export interface ReviewSummary extends Summary {
  run: Omit<LogHeader, 'version' | 'plan' | 'jointNames'> & { sensors: 'onboard' | 'given' };
  ticks: number;
  duration: number;
  skips: { asked: number; made: number };
  /** When each began. */
  stages: { stage: ControlStage; t: number }[];
  events: LogEvent[];
  controller: { abort?: { reason: Abort; t: number }; fallbacks: Partial<Record<Abort, number>>; isDone: boolean };
  /** Over the `skip` stage: the hands' distance from their paths, and the centre of mass above the plan's. */
  tracking: { hands?: Spread; height?: Spread };
  /** The biases at the end, how far the robot believed itself from its start, and what the arms felt while it skipped. */
  estimate: { accBias?: number[]; gyroBias?: number[]; drift: number; pull?: Spread; ropeLag?: Spread };
  /** Over the last second of `prepare`, or of the log: the feet's load as a share of the weight, and what the IMU felt. */
  standing?: { load: number; gravity: number; tilt: number };
  /** From a state's arrival to its command, in seconds; and the longest time between two states. */
  lateness: { median: number; p999: number; most: number; longestGap: number };
  /** `tracking` is the RMS distance from the plan's angle while it skips, and `range` what was measured over the whole run. */
  joints: (MotorRecord & { tracking?: number; range: [number, number] })[];
  /** Whether the torques are measured ones, or else those that were commanded. */
  hasTorques: boolean;
}

/** A tick, with the greatest lateness since the frame before. */
export interface ReviewFrame extends LoggedTick, Record<'torques' | 'shares' | 'speeds', Float64Array> {}

export interface ReviewResult {
  summary: ReviewSummary;
  robot: RobotModel;
  fps: number;
  frames: ReviewFrame[];
}
