// Every number that shapes the controller, with its reason. None belongs to one robot: gains are frequencies in rad/s,
// which the model turns into torques, and lengths are shares of the height of the centre of mass.

/** A task's weight is that of an acceleration in m/s². Angles count as the arc that they make at that height. */
export const WEIGHTS = {
  /** A foot that slips or tips ends everything else. */
  stanceFoot: 300,
  /** The push-off sets the flight, which nothing can correct. */
  rise: 40,
  sway: 10,
  spin: 30,
  swingFoot: 30,
  swingFootAngle: 2,
  hand: 10,
  /** These two only choose among motions that meet the rest. Much heavier, they spin the body at take-off, so they are lighter still before a long flight. */
  trunk: 0.08,
  posture: 0.015,
  /** With hands and feet held to their paths, a light trunk would take all of a stray spin, and rock more with each hop. */
  postureInFlight: 0.06,
  /** A joint near its stop outranks hands and feet in the air. */
  jointStop: 5,
  /** Shares the load between the feet, as the plan does. */
  wrench: 0.2,
};

/** Each task pulls as a critically damped spring of this frequency. Past about 40, delay and noise would shake it. */
export const FREQUENCIES = {
  swingFoot: 35,
  hand: 30,
  rise: 16,
  sway: 4.5,
  trunk: 14,
  posture: 16,
  /** A loaded foot is only damped and laid flat, since the floor holds it where it is. */
  stanceFoot: 15,
  jointStop: 30,
};

/**
 * Angular momentum is drawn, at `rate` a second, to that which would undo `righting` of a rigid body's tilt in one flight.
 * Hands and feet keep to their paths in the air, so the trunk alone takes that spin, and turns several times as far.
 */
export const SPIN = { rate: 25, righting: 0.33 };

/** The spring on the body's height is softened until an error comes back, a hop later, reversed by at most this share. */
export const MOST_OVERSHOOT = 0.4;

/** A larger error pulls no harder, so that a jump of the target is followed at a bounded pace. */
export const LARGEST_ERROR = { length: 0.06, angle: 0.5 };

/** The shares of the sole's size and of world.footFriction that are used. The real ones are known only so well. */
export const GRIP = { length: 0.85, width: 0.7, friction: 0.75 };

/** In radians, or a quarter of a smaller range: the room that a joint keeps from its stop. */
export const STOP_MARGIN = 0.02;

export const FOOTING = {
  /** From this share of the flight, a foot this far above its path has landed early, if it is no higher than that. */
  descending: 0.6,
  held: 0.006,
  highestFloor: 0.08,
  /** Per second: how quickly the feet's place, now and at landing, and the floor's height are believed. */
  placeRate: 60,
  floorRate: 15,
  /** In √(height/g): the feet land ahead of the body by its velocity off the plan's, times this. */
  lead: 0.4,
  /** Each landing is this share of the way home, and at most this far, which the soles can make up for. */
  homing: 0.2,
  longestHoming: 0.012,
  /** On one foot: the share of the step that would stop the body at once. Sideways it steps away from home, to tip towards it. */
  alone: { capture: 0.8, homing: -0.03 },
  /** The shares of the flight between which the feet move to their new place. */
  from: 0.1,
  to: 0.9,
  /** In rad/s: the hands go along with the body, smoothly enough not to shake the rope. */
  handFollowing: 8,
};

export const ROPE = {
  /** Each turn, the hands make up this share of the rope's lag. The rope takes a turn or two to answer. */
  gain: 0.25,
  /** In turns: more would take the arms too far from the body's plan. */
  mostLead: 0.06,
  /** In turns: the lag is averaged over this before the hands hear of it. */
  averaging: 0.4,
  /** A rope this many turns out of step, for this many seconds, is lost. */
  lost: 0.17,
  lostFor: 0.02,
  /** A loss that shows within this many turns after the feet is a trip, and any other a stall. */
  tripWithin: 0.4,
};

/** The rope's pull, as the arms feel it. Times are in turns. */
export const PULL = {
  /** It is amiss under this share of the plan's, or this many turns out of step. One a third too light gives 0.4 and 0.08. */
  least: 0.28,
  lag: 0.135,
  /** Once it has turned for `settling`, also when it changes by this share of its mean over `memory`. A loss is then a trip. */
  change: 0.6,
  settling: 2,
  memory: 3,
  amissFor: 0.5,
};

export const SERVO = {
  /** Without robot.motors' own, a joint's gains are those of this frequency on the inertia that it meets. */
  frequency: 35,
  /** Per second, of kd over that inertia in any posture of the plan. Two joints in line then stay stable in a 500 Hz loop. */
  mostDamping: 250,
  /** How many of those are looked at. */
  posturesPerSecond: 100,
  /** Per second: how quickly the commanded motion gives way to the measured one. */
  positionLeak: 20,
  speedLeak: 40,
  /** In rad/s: friction is made up for in full only above this, since a slower joint's direction is lost in noise. */
  creep: 0.3,
};

export const GUARD = {
  /** In seconds: the longest delay, the longest gap between two states, and how long the model stands in for a bad one. */
  longestDelay: 0.05,
  longestGap: 0.05,
  coasting: 0.03,
  /** In seconds: an IMU's sample says what happened for at most this long. */
  longestSample: 0.005,
  /** In seconds: a slow sensor may repeat itself for this long. */
  longestRepeat: 0.02,
  /** In m/s and rad/s: what the reference moves faster than this, or what says itself that it does, cannot stand still. */
  moving: { root: { speed: 0.1 }, joint: { speed: 0.5 }, claimed: { speed: 0.05 } },
  /** No state of a real robot has a larger number. */
  largest: 1000,
  /** It has fallen when the trunk is this many radians off the plan's, or the body is this share as high. */
  fallenTilt: 1.1,
  fallenHeight: 0.45,
  /** In radians: a first state's sole that tilts more is not on the floor, and no joint is this far past its stop. */
  flatSole: 0.35,
  beyondRange: 0.5,
  /** It stands still when its smoothed speed has been under this, in heights a second, for this many seconds. */
  stillSpeed: 0.03,
  stillFor: 0.3,
  /** In m/s and rad/s: a reference that is slower in every coordinate is at rest. */
  restingSpeed: 0.001,
};

export const SUPERVISION = {
  /** In radians: a robot that is this near to the first posture, in every angle, needs no preparing. */
  samePosture: 0.05,
  /** A stop that comes within this share of a stance after landing needs no further jump. */
  lateStop: 0.25,
  /** In gravities: a push-off that is called off slows by this at most, so that the feet keep some load. */
  braking: 0.8,
};

/** From one standing posture to another. */
export const TRANSITION = {
  /** In seconds, and in rad/s. */
  shortest: 1,
  fastest: 1.5,
  /** In shoulder heights: where the hands lift the rope from the floor. */
  behindHeels: 0.06,
  /** In seconds: the rope comes to rest before the swing. */
  ropeSettling: 1,
};

/** Legs that push against nothing kick, within milliseconds. */
export const SLING = {
  /** In heights a second, over this many seconds. A robot that tips or drops moves its root more than this share as fast. */
  footSpeed: 0.6,
  smoothing: 0.008,
  rootShare: 1 / 3,
  /** In seconds: feet settle for this long after a landing, and the top of a flight is briefer than that. */
  afterLanding: 0.08,
  aloftFor: 0.15,
  /** In seconds: legs whose torques show no load for this long bear nothing. */
  unloadedFor: 0.1,
};

export const LIMITER = {
  /** The share of a motor that is commanded, so that rounding cannot pass it. */
  usable: 0.999,
  /** In rad/s: the fastest that a target moves, and its speed on the way to a posture that is only held. */
  fastest: 40,
  gliding: 5,
};
