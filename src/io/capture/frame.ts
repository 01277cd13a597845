// From a laboratory's frame to the robot's: x forward, y to its left and z up.
import type { Capture, UpAxis } from '../../sim/capture.js';
import { areHeld, meanHands } from '../../sim/placement.js';
import type { Track } from './samples.js';

// In m²: hands that sweep less than a circle of 1 cm radius do not turn a rope.
const LEAST_SWEPT_AREA = Math.PI * 0.01 ** 2;

/** The format's usual axis, unless the hands make sense only with the other. */
export function likelyUp([left, right]: Track[], usual: UpAxis): UpAxis {
  const hands = meanHands({ left, right });
  const [y, z] = [areHeld(hands, 1), areHeld(hands, 2)];
  if (y === z) return usual;
  return y ? 'y' : 'z';
}

/** A quarter turn about x, so that the frame stays right-handed. */
export const withZUp = ([x, y, z]: Track): Track => [x, z.map((value) => -value), y];

/** Forward is over the head from behind. */
function turningOf(hands: Track[], height: number): NonNullable<Capture['alignment']>['turning'] {
  let area = 0;
  for (const [x, , z] of hands)
    for (let row = 1; row < x.length; row++) area += (((z[row] + z[row - 1]) / 2 - height) * (x[row] - x[row - 1])) / 2;
  if (Math.abs(area) < LEAST_SWEPT_AREA) return 'neither';
  return area > 0 ? 'forward' : 'backward';
}

/** Moves and turns the tracks, of which the hands are the first two, so that the left hand is on +y and the right on −y. */
export function align(tracks: Track[]): Capture['alignment'] {
  const [left, right] = meanHands({ left: tracks[0], right: tracks[1] });
  const [x, y, height] = left.map((value, axis) => (value + right[axis]) / 2);
  const angle = Math.atan2(left[0] - right[0], left[1] - right[1]);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (const [xs, ys] of tracks) {
    for (let row = 0; row < xs.length; row++) {
      const [dx, dy] = [xs[row] - x, ys[row] - y];
      xs[row] = cos * dx - sin * dy;
      ys[row] = sin * dx + cos * dy;
    }
  }
  return { x, y, angle, turning: turningOf(tracks.slice(0, 2), height) };
}
