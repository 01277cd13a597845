// Every number that shapes a whole-body motion, with its reason. A scale is the miss that costs 1.

/** Foot work, and the weight that the search gives to the motors. */
export const MANNERS = {
  gentle: { easing: 0.9, tuck: 0.4, aloneTuck: 0.07, haste: 0.5, armWeight: 1 },
  // Leaves the rope more room, at the cost of torque.
  bold: { easing: 0.8, tuck: 0.7, aloneTuck: 0.085, haste: 1, armWeight: 0.5 },
};

/** How many designs a manner or a pace gets before the next has its turn, and how many are left for other holds. */
export const CANDIDATES = { each: 3, last: 4 };

export const REACH = {
  /** In reaches a radian: the least that the posed body leaves its arms. */
  dexterity: 0.1,
  /** In metres. A limb that misses its target by more than this cannot reach it. */
  tolerance: 0.001,
};

export const FEET = {
  /** In shoulder heights: how far the legs may extend after take-off, and the room between the feet at the apex. */
  mostExtension: 0.025,
  apart: 0.05,
  /** In shoulder heights: how closely the room between the legs is found. */
  inwardStep: 0.004,
  /** In weights times shoulder heights: a hip with less torque than this closes the feet with less haste. */
  ampleHip: 0.25,
  /** Times the jump that suits the robot's size: a higher one tucks to no greater height than this does. */
  ampleJump: 1.4,
  /** Easing over the whole rise extends the legs by this share of the jump's height. */
  extensionShare: 0.3,
};

export const STANCE = {
  /** The centre of mass stands this share of the way from the ankle to the toe: further forward costs ankle torque. */
  balance: 0.1,
  /** The share that the search's proxy takes of the lean that would keep its angular momentum at 0. */
  lean: 0.7,
  /** In shoulder heights: the legs extend in flight by up to this. */
  extension: 0.03,
  /** In heights of the centre of mass: the crouch that the legs keep in hand. */
  spareDip: 0.03,
  crouches: 14,
  /** Legs that meet something within so few of those go on regardless, so that the verdict names what they hit. */
  leastCrouches: 4,
};

/**
 * Speeds are in rad/s at size 1: a faster arm has spikes of torque too short to be sampled. Torques are in weights
 * times the foot's length for an arm, whose reaction the feet must bear, and times the height of the centre of mass for the rest.
 */
export const USABLE = { arms: { torque: 0.7, speed: 19 }, legs: { torque: 1, speed: 30 } };

/** As shares of the highest level: what a level costs at each knot, and the excess over it that costs 1. Shares far below their group's peak are left out. */
export const LEVELS = { weight: 3, excess: 0.02, watched: 0.6 };

export const ARM_SEARCH = {
  /** The share of its torque that a motor is taken to have near its no-load speed, where the speed is the fault. */
  leastTorque: 0.2,
  /** In radians, between the postures at which an arm's gap to the robot is measured; and the most of it that is. */
  lattice: 0.15,
  ampleSelfGap: 0.022,
  /** The spans of the spline through the arms' postures that the posed body follows. */
  smoothedPerTurn: 14,
};

/** The time between knots in seconds, and the fewest in a flight. Between knots the dynamics hold to the square of it. */
export const MESHES = {
  /** Enough to find the motion's shape, at a third of the price. */
  coarse: { starting: 0.035, skipping: 0.022, stopping: 0.05, leastInFlight: 14 },
  fine: { starting: 0.011, skipping: 0.0125, stopping: 0.025, leastInFlight: 48 },
};

export const KNOTS = {
  /** They are this much closer at take-off and landing, where the legs are quickest, and further apart at the apex. */
  grading: 0.4,
  /** Where the wrench midway between knots strays by more than this many tolerances, the interval is split. */
  defect: 1.5,
  /** And where it is this many beyond what the soles can give. */
  beyondSoles: 0.8,
  /** Each quarters the defect. */
  refinements: 3,
  /** In shares of a motor: so is one where a torque passes those at its ends by this, and comes this near its limit. */
  overshoot: 0.01,
};

export const SCALES = {
  /** In weights, and in weights times the height of the centre of mass. So small that no other cost is traded for it. */
  wrench: 0.0005,
  /** The same, beyond the share of the soles and of the friction that is planned for. */
  support: 0.002,
  /** In weights: below the least load, and from the ideal jump's, which keeps the ground's force smooth. */
  unloading: 0.02,
  load: 0.5,
  /** Draws the centre of pressure to the middle of the sole, and keeps the ground's force upright. */
  centring: 0.25,
  shear: 0.6,
  /** The same across a sole that is down alone. */
  roll: 0.03,
  /** In shares of a motor: past the least margin, past the wanted one, and from 0, which keeps the motion smooth. */
  overload: 0.004,
  margin: 0.015,
  effort: 1.5,
  /** In shares of a motor's continuous torque. */
  heat: 0.5,
  /** Past this share of a motor, its scales grow by that share of the excess, so that the dynamics still come first. */
  eased: 1.1,
  overloadGrowth: 0.15,
  speed: 0.05,
  /** In radians and metres. */
  range: 0.004,
  /** Of the square of an arm's dexterity. */
  dexterity: 0.0006,
  selfGap: 0.0015,
  selfContact: 0.0001,
  /** From the search's proxy, against which the rope was planned. In heights of the centre of mass, and radians. */
  place: 0.06,
  height: 0.04,
  lean: 0.25,
  waist: 0.2,
  /** In rad/s², of the root's and the waist's angles. */
  jolt: 150,
};

/** What the motion keeps in hand for a controller. */
export const MARGINS = {
  /** The shares of the sole's half-length, of world.footFriction and of a speed limit that are planned for. */
  sole: 0.7,
  friction: 0.55,
  speed: 0.85,
  /** In shares of a motor: the torque between knots is a little above that at them. */
  torque: { wanted: 0.04, least: 0.016 },
  /** In radians: from a joint's stop, and from a straight knee, which has no say over the leg's length. */
  range: 0.04,
  knee: 0.4,
  /** In metres: parts of the robot that have more than this to spare are left out of a step. */
  watchedGap: 0.005,
  /** The most of their room that is given up to spare a motor. */
  roomTaken: 0.75,
  /** In weights a second: the ground's force rises no faster after landing, so that landing early or late matters little. */
  loading: 60,
  /** Times the ideal jump's load, which is always allowed: a short stance cannot give its impulse at that rate. */
  shortStanceLoad: 1.1,
  /** The share of their weight, or of the ideal jump's load if that is less, that the feet keep: a light foot cannot balance. */
  leastLoad: 0.6,
};

/** A joint that never uses these shares of its motor, or comes within so many radians of a stop, is left out of a step, which saves most of its time. */
export const IDLE = { torque: 0.12, speed: 0.35, range: 0.35 };

export const DESCENT = {
  iterations: 10,
  /** The most times that it starts again from its own result: on more knots, or for a motor that is still over. */
  rounds: 7,
  /** And the most of those for one whose dynamics have not settled. */
  unsolved: 3,
  /** A motor that is far over gets another round only while each eases it by this share. Giving up early overstates its need. */
  leastEasing: 0.03,
  /** The same for one that is allowed, and only short of its margin. */
  leastGain: 0.002,
  /** On the coarse mesh, these seek the best motion. The rest mostly settle the dynamics, with so many times the damping in turn. */
  free: 3,
  firstDamping: 100,
  stiffening: [3, 9, 27, 100, 1000, 4000],
  /** The cost of a step that moves at 1 m/s, at one knot. */
  calming: 30,
  /** A motion on one foot begins further from its best, and long steps on the fine mesh would undo its balance. */
  onOneFoot: { free: 6, stiffer: 2, calming: 160 },
  /** In metres, or four times as many radians: beyond this the slopes say little, and within that they still serve. */
  longestStep: 0.06,
  shortStep: 0.004,
  lastStep: 0.002,
  /** It is solved once the wrench, in flight and beyond the soles, is off by no more than this many times its scale. A place that is `calm` is left alone. */
  settled: { coarse: 400, fine: 12, calm: 8 },
  /** That scale for the soles, which have a margin. */
  supportScale: 0.0012,
  /** While a motor is over or its steps are longer than the last should be, it goes on for at least so many iterations. */
  easing: 5,
  /** A short step that eases no motor and leaves this share of the fault ends it: only more knots can help. */
  stuck: 0.9,
};

/** What splines leave unexplained, in the units of `SCALES.wrench`. More fails the plan. */
export const TOLERANCE = {
  force: 0.02,
  moment: 0.012,
  /** And this share of the rope's peak force: it differs by as much from skip to skip, and between the checked ropes. */
  rope: 0.3,
};

/** The largest share of a single skip that an automatic jump spends in the air. Balance is regained on the floor. */
export const MOST_FLIGHT = 0.63;

export const CHECKS = {
  perSecond: 300,
  /** What is unexplained is averaged over 10 ms: between knots it swings both ways, too quickly to move anything. */
  averaged: 3,
  /** In weights. A steady skip differs from another only in the rope's force, and is the same within this. */
  sameForce: 0.002,
  remembered: 4,
};

/** No finer knots, no other swing, and no other choice for `auto` makes up for more than this many times a limit, or the soles' length. */
export const MOST_CURABLE = { byKnots: 1.4, bySwing: 2, byChoice: 1.4, soles: 4 };

/** For a plan that fails: factors of the automatic jump's height and period, of what a motor was asked for, and of the shoulders' height for handles. */
export const REMEDIES = { lower: 0.85, higher: 1.15, slower: 1.08, spare: 1.05, handles: 0.14 };

/** For a jump that is left to `auto`. */
export const AUTO = {
  /** Of the logarithms of height and period, and the most of them that the search goes from what suits the robot's size. */
  step: { height: 0.1, period: 0.04 },
  steps: 12,
  /** Times that period: those that are tried when the search's own choice does not skip. */
  paces: [0.9, 1.1],
  /** In each of flight and stance, for the estimate of the legs' load. */
  instants: 12,
  /** The share of that estimate which is left once the body's motion is optimised. */
  eased: 0.9,
};
