import type { BodyPart } from '../../../geometry/shapes.js';

/** What a rope did in one window of time. Costs read these numbers, and never a simulation. */
export interface RopeWindow {
  /** The least gap to the body, up to an ample one, and the part that had it. It is −1 for a rope that diverged. */
  gap: number;
  part?: BodyPart;
  /** The height of the rope's middle at its lowest. */
  lowest: number;
  /** At the rope's middle, in weights of a metre of rope. It levels off at 1, so jerks count little. */
  meanTension: number;
  /** Whether the middle was ever without tension above the hands. */
  wasSlackOverhead: boolean;
  /** How long the rope was on the floor, weighted by the share of it that was. */
  floorTime: number;
  /** The speed of the short waves that damping took. The checked rope would keep them, as kinks. */
  ripple: number;
  /**
   * At the window's end: the share of the length that is slack, the rope's angle and radius, and the hands' x.
   * The angle and x are mirrored for a rope that turns backward.
   */
  slack: number;
  angle: number;
  radius: number;
  handX: number;
}

export const lowestOf = (windows: readonly RopeWindow[]): number => Math.min(...windows.map(({ lowest }) => lowest));

export const floorTimeOf = (windows: readonly RopeWindow[]): number =>
  windows.reduce((sum, { floorTime }) => sum + floorTime, 0);

/** The rope's angle at the window's end, less that at which it is under the feet. The hands are then not above them. */
export const pastFeet = ({ angle, handX, radius }: RopeWindow): number => angle - Math.atan2(handX, radius);
