import type { Scenario } from '../model/scenario.js';

// The numbers that the planner's searches and checks share, each with its reason. Lengths are in metres unless a note says otherwise.

/** The searches' lengths are for a robot with its shoulders a metre high, and grow with this. */
export const sizeOf = ({ robot }: Scenario): number => robot.shoulderHeight;

export const CLEARANCE = {
  /** Times the aim: larger gaps need not be measured. */
  ample: 1.1,
  /** A closer miss is within the simulation's error, and so is no pass. */
  least: 0.005,
  /** The loop's aim. Some of it is for errors that do not shrink with the robot. A low jump can give only a share of its height. */
  loopAim: { least: 0.014, perSize: 0.034, shareOfJump: 0.7 },
  /** The share of that which needs no refining. */
  goodLoop: 0.58,
  /** The swing ends in the loop, so it can have little more than the loop has. */
  swingAim: { least: 0.012, perSize: 0.028, overLoop: 0.003 },
  /**
   * In the screening's eight harsh worlds: all are passed; one fails, which the check may still pass; few enough
   * fail that a design is worth refining; and all fail.
   */
  screened: { good: 0.005, fair: -0.2, near: -0.55, hopeless: -0.95 },
  /** A loop whose rope goes this deep into the body is not worth a swing. */
  hopelessDepth: 0.01,
  /** Inside the body the gap counts for less, so that one hit does not drown all else. */
  insideWeight: 0.5,
};

/** As shares of the reach: an arm is neither locked straight nor folded flat. */
export const USABLE_REACH = { least: 0.35, most: 0.98 };

// Worlds that differ from the scenario's.

/** How far a rope may differ from the scenario's, as shares either way. */
export const SPREAD = {
  /** For one error at a time: a rope that is only guessed at. */
  alone: { mass: 0.2, drag: 0.2, length: 0.01 },
  /** With all other errors at once: one that is weighed, and cut to the centimetre. */
  together: { mass: 0.13, drag: 0.1, length: 0.005 },
};

/** The restitution of a lively floor. MuJoCo's hard floor throws a turning rope up about as high. */
export const LIVELY_FLOOR = 0.8;

/** How many instants stand for a stretch of motion: enough that a peak between two of them stays inside the margins. */
export const INSTANTS = {
  turn: 16,
  stop: 40,
  stopJumps: 2,
  /** The check has no margins, so it samples densely. */
  check: { start: 1200, stop: 200, stopJumps: 2, cycle: 100 },
};

export const ROUNDS = {
  /** The most designs that get the whole check, which costs more than a round of search. */
  checked: 4,
  /** The most times that one design is improved. */
  improving: 7,
  /** The same, while no rope has got round. */
  hoping: 2,
};

/** Those that gather speed and as many steady ones: most poor plans show by then. */
export const SCREENED_SKIPS = 6;

// The motion.

/** The rope starts slowly and gathers speed over these, which spares the arms a violent swing. */
export const SPIN_UP_SKIPS = 3;

export const MOTION = {
  /** In seconds: before the swing, and after the hands have stopped, while the rope comes to rest. */
  still: { before: 0.2, after: 2 },
  /** The crouch is as quick as this share of gravity allows, so that the shoulders are still high for the whip. */
  crouchAcceleration: 0.6,
  /** The fewest that can push the rope in any direction. */
  correctionsPerTurn: 4,
  /** An early take-off may shift by this share of a stance, which leaves each stance half of its time. */
  takeoffLeeway: 1 / 4,
  /** In turns: the hands drive the rope for this long after its last pass, which carries it over the head, then stop. */
  lastDrive: 0.5,
  braking: 0.9,
};

// The check, and what follows a failed one.

/** More links than any search has, at the simulator's own step. */
export const CHECK_LINKS = 48;

export const CHECK = {
  /** For a steady cycle alone: jumps to lock on, and then as many as a usual plan has. */
  settlingJumps: 4,
  steadyJumps: 10,
};

/** One batch, with a number of links that nothing before it has. */
export const UNSEEN = { cases: 16, links: 56 };

export const BUDGET = {
  /** The start, the skips that gather speed and as many steady ones: an error that passes these seldom trips later. */
  skips: 6,
  /** Each cuts the doubt to a third. */
  rounds: 3,
  /** How far it looks past what was checked: as a share of the hands' motion, of a turn's time, and of the rope. */
  beyond: { size: 0.27, delay: 0.162, length: 0.081 },
};

/** In gravities at its mean speed. With less, a rope slows too much on its way over to stay taut. */
export const TAUT_ACCELERATION = 3.5;

/** A failed plan names this many of the missed costs, since the lesser ones mostly follow from the greater. */
export const NAMED_MISSES = 4;

/** Jumps that tend to work: turns a second, the part of a turn spent on the ground, and the height for one turn. */
export const EASY_JUMP = { cadence: 2, cadenceIfSeveral: 3, groundTurns: 0.45, height: 0.15 };

/** A planner stops gaining clearance once it is safe, so above this a sweep prefers the smaller hand motion. */
export const SAFE_CLEARANCE = 0.02;

/** By how much of itself a figure differs between plans of one design that start from different places. `npm run bench -- arms` measures it. */
export const NOISE = { share: 0.03, handLoop: 0.1 };

/** A plan keeps frames for its figures: enough for a smooth turn, and few skips, since the steady ones are alike. */
export const KEPT = { framesPerTurn: 24, steadySkips: 2 };
