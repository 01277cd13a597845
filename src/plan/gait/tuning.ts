// The numbers that shape gaits and the changes between them, each with its reason.

export const CHANGE = {
  /** Of the logarithm of a turn's time, in each skip: the rope then needs about a quarter more drive, or less. */
  pace: 0.075,
  /** In gravities: the soles can lean the ground's force by this much, with room to spare. */
  acceleration: 0.04,
  /** The share of a single skip that is spent in the air, on the way to several turns a jump. */
  mostFlight: 0.56,
  /** The same for a figure with no joints, whose feet rise no further than its body. */
  mostFlightWithoutTuck: 0.72,
  /** In heights of the hands: the lever of the rope's inertia. */
  ropeLever: 0.75,
};

/** Of the hands, in a change that would otherwise take the arms too near a limit. */
export const DETOUR = {
  waypoints: 5,
  /** In reaches: what a unit of the search moves a waypoint by. */
  step: 0.02,
  /** The residual of a limit that is left alone: the steady loops themselves come about so near. */
  borne: 1.5,
  /** Times the searches' instants, since each place is passed only once. */
  fineness: 2,
  search: { iterations: 4, tether: 0.1 },
};

/** Single skips start from rest with turns up to this many times as slow as those that they lead into. */
export const OPENING = { slower: 1.5 };

/** In metres: a later part whose rope passes nearer than this tries the bold manner. */
export const CLOSE_PASS = 0.016;

export const ONE_FOOT = {
  /** Times the other's tuck: a foot that stays in the air hangs beside the rope's middle, where the rope is higher. */
  freeLift: 2,
  /** The shares of the sole's half-width, and of its half-length times world.footFriction as a twist, that are planned for. */
  width: 0.35,
  twist: 0.15,
};
