import { TURN } from '../../math/numbers.js';

// Every weight and guess of the searches, with its reason. Lengths are in metres at size 1 unless a note says otherwise.

// Costs. A residual is how far a value is past its `aim`, over `scale`: so 1 is a clear miss, and a cost's weight is
// 1/scale². Aims leave a margin. A value past `limit` has used that up, and is named when a plan fails.

export const COSTS = {
  // The searches sample coarsely, so they aim inside the hands' limits. Speed and acceleration are shares of theirs.
  reach: { aim: -0.012, scale: 0.004, limit: 0 },
  handRate: { aim: 0.94, scale: 0.02, limit: 1 },
  // In reaches a radian. The posed body differs from the search's proxy, and its arms need room to make that up.
  dexterity: { aim: 0.15, scale: 0.03, limit: 0.06, steep: { aim: 0.115, scale: 0.008 } },
  range: { aim: 0.12, scale: 0.1, limit: 0.01, steep: { aim: 0.05, scale: 0.012 } },
  // Beyond the room that parts keep for a controller's errors.
  selfGap: { aim: 0.014, scale: 0.014, limit: -0.005, steep: { aim: 0.003, scale: 0.004 } },
  // A share of what the body can stand of its arms.
  violence: { aim: 1.1, scale: 0.12 },
  // A share of a skip. Balance is regained on the floor.
  flight: { aim: 0.55, scale: 0.02 },
  // The aim depends on the search. The check's finer rope can lose half of a gap, so the limit is twice its least.
  clearance: { scale: 0.008, limit: 0.01 },
  // In m/s. Ropes with different links never agree on short waves, so a plan must not depend on them.
  ripple: { aim: 0, scale: 0.9, limit: 2.7 },
  // At the rope's middle, in weights of a metre of rope. A rope with little tension does not follow the hands.
  tension: { aim: 0.22, scale: 0.15, limit: 0.02 },
  // A share of the length. A slack rope snaps taut, and then shakes.
  slack: { aim: 0, scale: 0.01, limit: 0.03 },
  // In radians, of a pass against the jump. Beyond an eighth of a turn it comes near a take-off or a landing.
  timing: { aim: 0.3, scale: 0.17, limit: TURN / 8 },
  // In radians, from one turn to the next: a rope that has locked on repeats itself.
  drift: { aim: 0.08, scale: 0.1, limit: TURN / 8 },
  // A floor can throw the rope into the feet, so it should pass just clear. Once it touches, only the time (in
  // seconds) tells by how much. A higher pass is lost clearance.
  floorGap: { aim: 0.018, scale: 0.008 },
  floorTime: { aim: 0, scale: 0.0012, limit: 0.075 },
  passHeight: { aim: 0.03, scale: 0.05, limit: 0.09 },
  // Preferences, in shoulder heights: a small loop is gentle, and a short rope is easy to start.
  loopRadius: { aim: 0, scale: 0.11 },
  ropeLength: { aim: 1.7, scale: 0.3 },
  // A plain circle at an even speed is easiest to follow: of the ellipse over the radius, and of the modulation.
  loopShape: { aim: 0, scale: 0.4 },
  // The first passes must be on time, in radians. Between them the rope need only be near the settled one, in its
  // angle and in the share of its radius that is lacking.
  entryTiming: { aim: 0.08, scale: 0.15, limit: TURN / 8 },
  // Above the settled rope's pass. It stands in for the gap to the feet, and is much smoother.
  entryHeight: { aim: 0.005, scale: 0.012 },
  entryAngle: { aim: 0.5, scale: 0.3, limit: TURN / 4 },
  entryRadius: { aim: 0.04, scale: 0.08, limit: 0.25 },
};

/** What the largest share of a motor costs: always, and more steeply from where the estimate, which runs low, nears the limit. */
export const MOTOR_COST = { share: 2, overload: { from: 0.75, scale: 0.15, weight: 1.2 }, effort: 1, waist: 4 };

/** A design that misses narrowly is searched again with more caution: it aims for a wider gap, and minds the motors less. */
export const cautious = (caution: number): { gap: number; motors: number } => ({
  gap: 1 + 0.15 * caution,
  motors: 0.7 ** caution,
});

/** One that clears the rope but strains the arms minds their limits and motors this many times more each time, and leaves them more room. */
export const STRAIN = { limits: 1.5, motors: 2, room: 1.2 };

// The searches' simulations.

export const TRIAL = {
  ampleGap: 0.05,
  /** Enough to tell the pass, the rise, the top and the fall apart, so that each has its own slopes. */
  windowsPerTurn: 6,
  /** Loose enough for one pass of the tension solver in most steps. */
  lengthTolerance: 1e-4,
  /** A little before the check starts to count touches, so that the search cannot end one just too late. */
  launchAngle: 0.21 * TURN,
  /** Sideways, in m/s, to show whether a rope sways itself off course. */
  nudge: 0.1,
  /** The most that the rope moves between two measurements near a foot: less than a toe is thick. */
  travelNearFoot: 0.025,
  /** In shoulder heights. Above it the rope comes close only where it is slow, so its steps need no shortening. */
  kneeHeight: 1 / 3,
};

export const HOLD_SEARCH = {
  /** Postures that are drawn, those of them whose gap to the robot is measured, and those that are searched from. */
  draws: 320,
  measured: 16,
  starts: 4,
  /** In the loop's steps: the widest scatter of its place. */
  spread: 4,
  /** In radians: postures that differ by less in every joint lead to the same motions. */
  distinct: 0.45,
  iterations: 3,
  /** In the loop's steps: a move this far from the first guess, which suits the rope, costs 1. */
  placeScale: 1.5,
  swivelScale: 10,
  /** In shoulder heights: what the rope should have from the arms, before its loop is searched for. */
  gap: 0.03,
  /** Real arms should have room for the first turns, whose loop is about this many times as large. */
  room: { gain: 1.5, weight: 0.25 },
};

export const LOOP_SEARCH = {
  /** For the rope to find its lag, before it is measured. */
  settlingJumps: 3,
  /** Damped, since a chain that keeps every kink is too rough to have slopes. `jumps` is at one turn a second. */
  rough: { links: 21, stepFactor: 2, damping: 0.01, jumps: 6 },
  /** Each round has other links, always fewer than the check's, so that a result which was lucky is found out. */
  fine: { links: [32, 36, 40, 44], stepFactor: 1.3, jumps: 12 },
  /** A fast rope finds its lag sooner, and is watched for as little as this share of those jumps. */
  leastJumpShare: 1 / 4,
  /** The first guess is near, so more gain little. Refining costs several times as much for each. */
  first: { iterations: 14 },
  refining: { iterations: 4 },
  /** From a neighbour's loop, which it is held near, so that the two differ by little but what the robots do. */
  adapting: { iterations: 8, tether: 20, stall: { iterations: 1, share: 0.85 } },
  /** Times the arms' usual room, for several turns a jump: in so long a flight the trunk strays further from its plan. */
  roomIfSeveral: 1.6,
  /** The most ways to hold the arms that get a loop. */
  holds: 4,
  /** A loop that costs more waits to be compared with those of the other holds. */
  goodCost: 25,
  /** The caution of a last loop. One that strives for a gap beyond its arms can be too odd to get a rope into. */
  modest: -2,
  /** What the start asks of the arms, over what steady skipping does. */
  startOverSteady: 1.2,
  /** A rope further than this from the jump's timing is not following the hands. */
  lockAngle: TURN / 4,
};

// `corners` is how many of the corner variants are run; with none it is the rope as given.
// `jumps` are those simulated after the first pass. At full weight from the first, the arms' limits would
// bar the way to any good swing. `enough` is the cost at which the next stage can take over.
const WHOLE = { links: 31, stepFactor: 2.6, damping: 0.025, corners: 2, jumps: 3.17, limitWeight: 1 };
const FIRST_PASS = { ...WHOLE, jumps: 0.5 };

export const SWING_SEARCH = {
  sketch: { ...FIRST_PASS, corners: 0, limitWeight: 0.25, iterations: 10, enough: 2.5, tether: 0.03 },
  evolution: { ...WHOLE, jumps: 1.34, limitWeight: 0.6, spread: 0.5, population: 32, generations: 130, enough: 1 },
  /** Iterations for the first turns alone, with the swing as it is. */
  turning: 3,
  whole: { ...WHOLE, stepFactor: 2, damping: 0.01, bounces: true, iterations: 12, enough: 4 },
  /** Against two finer ropes that are hardly damped, so that it cannot count on one's kinks. */
  refining: {
    rough: { ...WHOLE, corners: 4, damping: 0.008, jumps: 3.34 },
    exact: [39, 45].map((links) => ({ ...WHOLE, corners: 4, links, stepFactor: 1.5, damping: 0.001, jumps: 3.34 })),
    iterations: 4,
    stall: { iterations: 2, share: 0.9 },
  },
  /** Needs no slopes, so its ropes can be much like the check's. Each generation has other links. */
  hardening: {
    stages: [37, 41, 45].map((links) => ({
      ...WHOLE,
      corners: 4,
      links,
      stepFactor: 1.5,
      damping: 0.001,
      bounces: true,
    })),
    spread: 0.3,
    population: 24,
    generations: 30,
    enough: 0,
  },
  /** What holds that near to a neighbour's swing. */
  heldTether: 8,
  /** In √(length / gravity): its coarse, damped rope comes over later than a real one, so the early one is driven this much sooner. */
  lateness: 0.008,
  /** The arms are followed from take-off, and so for this much longer than the rope is from its first pass. */
  followedJumps: 0.35,
  /** The rope that the swing hands over to is simulated as the swing's is, for long enough to forget its launch. */
  settled: { ...WHOLE, ignoresBody: true, jumps: 6 },
  /** The first passes may be higher by this share of what a jump has over so many shoulder heights. */
  highJump: { fromHeight: 0.1, share: 0.6 },
  /** The rope lies slack behind the heels for this many knots of the swing, whatever the hands do. */
  idleKnots: 4,
};

// First guesses and coordinates. A `step` is what one unit of a coordinate changes, chosen so that all are about as
// sensitive, since the solver has one difference and one damping for all of them.

export const LOOP_GUESS = {
  /** Of the rope behind the hands, as simulated ropes settle. */
  lag: 0.115 * TURN,
  /** In reaches, ahead of the shoulders, which lean forward. */
  forward: 0.08,
  /** As shares of the radius: the loop is wider than tall, since the body already moves the shoulders up and down. */
  stretch: 0.2,
  skew: 0.1,
  modulation: -0.12,
  /** In shoulder heights. */
  bulge: 0.9,
  /** In bulges: drag and gravity each call for a larger circle. At most a share of the reach. */
  radius: { least: 0.05, perDrag: 0.46, perSag: 0.15, mostReach: 0.38 },
  /** In reaches: how much of the body's rise the arms take up, and how far below and beside the shoulders they circle. */
  mostRise: 0.25,
  usedReach: 0.9,
  drop: { spare: 0.34, most: 0.25 },
  out: { spare: 0.03, least: 0.5, most: 0.68 },
  /** A driven rope bulges past the closed form's by a share of the loop, and a high jump need not have it so low. */
  shortfall: { perRadius: 0.7, perHeight: 0.7, fromHeight: 0.1 },
  /** Bounds that keep every point a rope that can be built: in shoulder heights, hand distances, lengths and reaches. */
  lowestCentre: 0.3,
  leastBulge: 0.2,
  widestSpan: 0.9,
  centreRange: { below: 0.8, above: 0.6 },
  /** Below 1/√2, so that the hands never turn back. */
  mostModulation: 0.6,
  /** In reaches. */
  mostFlare: 0.35,
  /** With several turns a jump: in heights of the body's rise, and in radians. */
  bob: 0.55,
  mostSurge: 0.6,
  step: {
    out: 0.07,
    drop: 0.1,
    forward: 0.06,
    flare: 0.17,
    size: 0.15,
    ellipse: 0.12,
    modulation: 0.15,
    slack: 0.02,
    timing: 0.12,
    bob: 0.08,
    surge: 0.2,
    swivel: 0.2,
    swivelSlope: 0.4,
  },
};

export const SWING_GUESS = {
  waypoints: 6,
  /** The hands swing the rope as a pendulum, whatever the cadence. In √(length / gravity). */
  duration: 2.4,
  firstTurn: 1.22,
  /**
   * The hands at the ends of its spans: forward and up from their loop's centre, in that centre's heights. Searches
   * that pass end near this path on robots of all builds, since the rope does not care what arm moves it.
   */
  path: [
    [0.19, -0.03],
    [0.15, -0.04],
    [-0.01, -0.1],
    [-0.19, -0.19],
    [-0.39, -0.06],
    [-0.1, 0.32],
    [0.1, 0.39],
    [0.13, 0.29],
    [0.24, 0.11],
  ],
  /** What costs 1 when an arm is fitted to that path: a miss along each axis in those heights, and a bend of a joint's path in radians. */
  fit: { stray: [0.04, 0.1, 0.04], bend: 3, iterations: 6, tether: 0.01 },
  /** The same for a neighbour's path, which was found to work, and is kept to closely. */
  refit: { stray: [0.002, 0.004, 0.002], bend: Infinity, iterations: 2, tether: 0.3 },
  /** What it costs to make the first loop smaller by a step. */
  perShrinking: 2,
  /** The first turns need more drive than steady ones: a loop of this many heights, within so many reaches, and at most this much larger. */
  firstLoop: { radius: 0.2, mostReach: 0.42, gain: 0.9 },
  /** Of the steady speed. */
  firstPace: { least: 0.5, most: 0.95 },
  /** In steps: hands that start ahead drive harder. */
  lead: 1,
  /** In steps: a slow rope hangs lower. */
  lift: 2,
  /** Control points of the spline that calms the rope. They cover its first turns, where the whip's waves are. */
  corrections: 4,
  step: {
    duration: 0.06,
    angle: 0.2,
    extra: 0.12,
    lead: 0.025,
    gain: 0.1,
    lift: 0.04,
    delay: 0.03,
    correction: 0.06,
  },
};

/** Lengths are in reaches. */
export const STOP_SEARCH = {
  /** From the shoulder: low and close, so that the rope ends on the floor, where friction stops it. */
  low: { out: 0.45, down: 0.8 },
  /** What a unit of the search moves the hands, and the miss of that place which costs 1. */
  step: 0.08,
  stray: 0.3,
  /** In metres, at size 1. */
  restingGap: 0.013,
  iterations: 4,
};
