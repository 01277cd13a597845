// A clip is one stretch of motion, up to a touch-down or to rest. Its times count from its own start. Its places are in
// the heading's frame at that start: on the floor, with x ahead and z up.
import type { KnotCurve } from '../math/knots.js';
import type { Pair } from '../math/pair.js';
import type { Vec3 } from '../math/spatial.js';
import type { Phase } from '../model/jump/poses.js';

export type Span = readonly [from: number, to: number];

/** What joins a clip to the next. */
export interface Footfalls {
  duration: number;
  /** For the left foot and the right: when it is on the floor. */
  contacts: Pair<readonly Span[]>;
  /** The x, y and yaw of the next clip's frame. */
  displacement: Vec3;
}

/** All that a plan with no robot has. */
export interface HandClip extends Footfalls {
  /** Where the rope is attached to each hand. */
  grips: Pair<KnotCurve>;
  /** x and z of the centre of mass, from where it stands, and the height of the lower sole. */
  body: KnotCurve;
  /** Each lasts until the next. */
  phases: { from: number; phase: Phase }[];
}

export interface PosedClip extends HandClip {
  /** The root's x, y, z, roll, pitch and yaw, and then the joints. */
  postures: KnotCurve;
}

export interface Clip extends PosedClip {
  /** At even times, from the clip's start to its end. */
  rope: {
    /** Of the rope's middle about the hands: 0 straight down, and growing backward. */
    phase: Float64Array;
    /** Its force on each hand, three numbers a time. */
    pulls: Pair<Float64Array>;
  };
}

/** Nothing is on the floor from this time to the clip's end. */
export function takeoffOf({ contacts }: Footfalls): number {
  let latest = 0;
  for (let side = 0; side < 2; side++) latest = Math.max(latest, contacts[side][contacts[side].length - 1]?.[1] ?? 0);
  return latest;
}
