/** Ticks a second. */
export const CONTROL_RATE = 500;

/** Joints are in the order of `Controller.jointNames`. */
interface JointMeasurement {
  /** In seconds, when it was measured. The first state's may be any. */
  t: number;
  q: ArrayLike<number>;
  qd: ArrayLike<number>;
  /** How old the measurement is. */
  delay?: number;
}

/** A state whose root is given, as by a simulator or motion capture. */
export interface RobotMeasurement extends JointMeasurement {
  /** x, y, z, qx, qy, qz, qw. */
  root: ArrayLike<number>;
  /** Linear, then angular, both in the world's frame. */
  rootVelocity: ArrayLike<number>;
  /** Of the rope's middle about the hands: 0 straight down, and growing backward. */
  ropeAngle?: number;
}

/** In the IMU's own frame. */
export interface ImuReading {
  gyro: ArrayLike<number>;
  /** It reads +g upward at rest. */
  acc: ArrayLike<number>;
  /** x, y, z, w, with any heading. */
  orientation: ArrayLike<number>;
}

/** What the robot's own sensors say. */
export interface OnboardMeasurement extends JointMeasurement {
  imu: ImuReading;
  /** Each joint's measured torque. Without it, those that were commanded are used. */
  tau?: ArrayLike<number>;
}

export type Measurement = RobotMeasurement | OnboardMeasurement;

/** A state that has both goes by its root. */
export const isOnboard = (measured: Measurement): measured is OnboardMeasurement =>
  (measured as Partial<RobotMeasurement>).root === undefined;

export const STAGES = ['damp', 'prepare', 'ready', 'start', 'skip', 'stop', 'done'] as const;
export type ControlStage = (typeof STAGES)[number];

/** Why the skipping was ended early. */
export const ABORTS = ['trip', 'stall', 'fall', 'unsupported', 'bad state', 'time jump', 'no solution'] as const;
export type Abort = (typeof ABORTS)[number];

/** Each motor gives tau + kp (q − its position) + kd (qd − its speed). */
export interface MotorCommand {
  q: Float64Array;
  qd: Float64Array;
  kp: Float64Array;
  kd: Float64Array;
  tau: Float64Array;
  stage: ControlStage;
  /** Landings so far. */
  skips: number;
  /** Once set, it stays. */
  abort?: Abort;
  /** Set while this command is a safe stand-in, with the reason. */
  fallback?: Abort;
}
