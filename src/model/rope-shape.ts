import { InputError, requirePositive, requireWithin } from '../math/errors.js';
import { metres } from '../math/format.js';

/** A place on a plane rope: `y` along the line of the hands, from their middle, and `radius` from that line. */
export interface ProfilePoint {
  y: number;
  radius: number;
}

export interface RopeSize {
  handDistance: number;
  length: number;
}

/** A plane rope whose ends are on the axis it turns about. */
export abstract class RopeShape {
  /** Set this and call `solve` to move the hands. */
  handDistance: number;
  length: number;
  /** The largest radius, B. */
  bulge = 0;

  constructor({ handDistance, length }: RopeSize) {
    this.handDistance = handDistance;
    this.length = length;
  }

  abstract solve(): void;

  /** Sets `point.radius` from `point.y`. */
  abstract fillRadius(point: ProfilePoint): void;

  /** Sets `point` to where `point.along` of the length lies between it and the right hand. */
  abstract fillAlong(point: ProfilePoint & { along: number }): void;

  private readonly probe: ProfilePoint = { y: 0, radius: 0 };

  radiusAt(y: number): number {
    requireWithin('y', y, -this.handDistance / 2, this.handDistance / 2);
    this.probe.y = y;
    this.fillRadius(this.probe);
    return this.probe.radius;
  }

  /** Fills `radii` at evenly spaced y, from hand to hand. */
  profile(radii: Float64Array): Float64Array {
    const last = radii.length - 1;
    for (let i = 0; 2 * i <= last; i++) {
      this.probe.y = this.handDistance * (i / last - 0.5);
      this.fillRadius(this.probe);
      radii[i] = radii[last - i] = this.probe.radius;
    }
    return radii;
  }

  protected requireSlack(): void {
    if (this.handDistance > 0 && this.length > this.handDistance && this.length < Infinity) return;
    requirePositive('The hand distance', this.handDistance);
    requirePositive('The rope length', this.length);
    throw new InputError(
      `The rope is ${metres(this.length)} long, but must be longer than the hand distance of ${metres(this.handDistance)}.`,
    );
  }
}

/** The largest difference in radius between two shapes over the same hands, as a positive number, and its y ≥ 0. */
export function largestDifference(first: RopeShape, second: RopeShape): { difference: number; y: number } {
  const steps = 1000;
  const largest = { difference: 0, y: 0 };
  for (let i = 0; i < steps; i++) {
    const y = (first.handDistance * i) / (2 * steps);
    const difference = Math.abs(first.radiusAt(y) - second.radiusAt(y));
    if (difference > largest.difference) Object.assign(largest, { difference, y });
  }
  return largest;
}
