// What the estimator expects of sensors and model, as standard deviations. Lengths are shares of the height of the centre
// of mass, forces of the robot's weight, and torques of their product, so none belongs to one robot.

/** The robot's own units. */
export interface Scale {
  mass: number;
  gravity: number;
  weight: number;
  height: number;
}

export const IMU = {
  /** Of one sample, in m/s², rad/s and rad. */
  noise: { acc: 0.3, gyro: 0.02, tilt: 0.005 },
  /** At the start, and how far each wanders in a second. The tilt's is that of the orientation that the IMU reports. */
  bias: { acc: 0.1, gyro: 0.003, tilt: 0.01 },
  wander: { acc: 0.003, gyro: 0.00005, tilt: 0.0005 },
  /** In seconds, behind the joints' angles or ahead. Half a millisecond that is not learnt carries a robot off by 4 mm a skip. */
  lag: 0.001,
  /** This share of the change from one sample to the next may have been missed between them, as in an impact. */
  aliasing: 0.07,
  /** In m/s² and rad/s: what the robot may do while no sample comes. */
  unseen: { acc: 10, gyro: 2 },
  /** In m/s: a robot that is switched on is nearly at rest. */
  firstSpeed: 0.05,
  /** No flight lasts this many seconds. A robot with no foot planted for longer hangs or lies, and moves by about this many m/s. */
  adrift: { time: 0.8, speed: 0.5 },
  /** Over the first so many seconds, the accelerometer must show gravity to within this share. */
  check: { time: 0.5, gravity: 0.3 },
};

export const SOLE = {
  /** Of its place by the legs' angles in one sample, and how far that creeps in a second. */
  noise: 0.0005,
  creep: 0.002,
  /** Sole and leg give while their load changes: they creep this much more for each e-fold a second. */
  give: 0.0003,
  /** A leg that bends fast holds its foot less exactly: this much more for each gravity that its joints' speeds alone would give it. */
  bending: 0.04,
  /** Of its height when it is on the floor; and how far the floor that it lands on may be from the last. */
  height: 0.002,
  step: 0.005,
  /** In radians: of its tilt on a level floor. That is used once, when the robot has stood for this many seconds. */
  tilt: 0.007,
  standing: 0.4,
};

export const CONTACT = {
  /** A foot bears load above the first force, until it is under the second. */
  loaded: 0.15,
  unloaded: 0.08,
  /** In rad/s: of the filter on that force. */
  smoothing: 200,
  /** Of a joint's torque by the model, and of the force against the plan's. A straight knee shows no load, so there the plan decides. */
  torque: 0.015,
  force: 0.5,
  /** In seconds: a load against the plan, or above the floor, is believed only after this long. A joint's stop feels like one. */
  unexpected: 0.3,
};

export const SLIP = {
  /** In heights a second, over this many seconds: a foot that seems to move faster, beyond the filter's own doubt, is slipping. */
  speed: 0.06,
  smoothing: 0.008,
  /** In seconds: it may go on so for this long. */
  lasting: 0.1,
  /** No sole slides with less friction. If all seem to for this many seconds, or for the second with more, it is the estimate that is wrong. */
  leastFriction: 0.15,
  doubt: [0.02, 0.12],
};

export const FEEL = {
  /** In rad/s: of the filter on an arm's torques. It passes the first few harmonics of a skip. */
  smoothing: 50,
  /** Of a torque sensor's sample, until the arm's own has been measured, which takes this many seconds. */
  noise: 0.003,
  learning: 1.5,
  /** What the model may have wrong: a share of each link's mass; a torque, and one for 1 rad/s; a share of mass × height². */
  mass: 0.08,
  offset: 0.0005,
  friction: 0.003,
  damping: 0.0003,
  armature: 0.0003,
  /** Of the rope's pull, as a share of the plan's: at the start, and how far it wanders in a second. */
  pull: 0.5,
  wander: 0.25,
};
