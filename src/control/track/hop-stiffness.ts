// A spring on the body's height acts only while the feet are down. The speed that it leaves at take-off then runs on
// through the flight, so a spring that suits a long stance overshoots further at each hop of a short one.
import { findRoot } from '../../math/search.js';
import { type Footfalls, takeoffOf } from '../../motion/clip.js';
import type { Segment } from '../../motion/reference.js';
import { FREQUENCIES, MOST_OVERSHOOT } from '../tuning.js';

/** The seconds of each skip on the floor and in the air. */
interface Timing {
  stance: number;
  flight: number;
}

export interface Hop extends Timing {
  /** For the spring on the body's height. */
  stiffnessShare: number;
  /** How many times as long as the stance the flight is, if it is longer. A stray spin at take-off then runs on for that much longer. */
  airiness: number;
}

/** The trace of the map from one landing's error to the next's, under ẍ = −2ω·ẋ − share·ω²·x in stance. */
function carryOver(frequency: number, share: number, { stance, flight }: Timing): number {
  const spread = frequency * Math.sqrt(1 - share);
  const response = spread === 0 ? stance : Math.sinh(spread * stance) / spread;
  return Math.exp(-frequency * stance) * (2 * Math.cosh(spread * stance) - share * frequency ** 2 * response * flight);
}

/** The share of a critically damped spring's stiffness that this hop can take, with the damping left as it is. */
export function hopStiffnessShare(frequency: number, hop: Timing): number {
  const room = (share: number): number => carryOver(frequency, share, hop) + MOST_OVERSHOOT;
  return room(1) >= 0 ? 1 : findRoot(room, 0, 1);
}

/** For each clip that has a flight. */
export function hopsOf<Kind extends Footfalls>(segments: readonly Segment<Kind>[]): Map<Kind, Hop> {
  const hops = segments.flatMap(({ clips, gait }) =>
    clips.flatMap((clip): [Kind, Hop][] => {
      const flight = clip.duration - takeoffOf(clip);
      if (flight <= 0) return [];
      const stance = gait.period - flight;
      const stiffnessShare = hopStiffnessShare(FREQUENCIES.rise, { flight, stance });
      return [[clip, { flight, stance, stiffnessShare, airiness: Math.max(1, flight / stance) }]];
    }),
  );
  return new Map(hops);
}
