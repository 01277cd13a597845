import type { Clearance } from '../../geometry/scanner.js';
import type { BodyPart } from '../../geometry/shapes.js';
import type { Stepper } from '../kernel/stepper.js';
import type { Turning } from './turning.js';

export interface Trip {
  part: BodyPart;
  t: number;
}

// In metres: until there is a least gap to beat, every gap is measured.
const EVERYWHERE = 100;
// Contacts closer together than this, in seconds, are one event.
const SAME_EVENT = 0.1;
const MOST_LISTED = 1000;
// The rope is slack when its links, together, are this share short of its length.
const SLACK_SHARE = 0.002;

/** Trips, floor strikes and slack, while the rope is meant to be turning. */
export class Incidents {
  /** The first so many. */
  readonly trips: Trip[] = [];
  tripCount = 0;
  floorStrikes = 0;
  slackSeconds = 0;
  firstSlack?: number;
  private lowestTension = Infinity;
  private readonly closest = { minimum: Infinity, shape: 0, t: 0 };
  private readonly lowest = { minimum: Infinity, t: 0 };
  private lastFloorTime = -Infinity;
  private readonly lastTouch: Float64Array;
  /** For each shape, the first shape of the same part. */
  private readonly partIndex: number[];
  private readonly stepper: Stepper;
  private readonly turning: Turning;

  constructor(stepper: Stepper, turning: Turning) {
    this.stepper = stepper;
    this.turning = turning;
    const parts = stepper.contact?.body.shapes.map(({ part }) => part) ?? [];
    this.partIndex = parts.map((part) => parts.indexOf(part));
    this.lastTouch = new Float64Array(parts.length).fill(-Infinity);
    if (stepper.contact) stepper.contact.interest = turning.underway ? EVERYWHERE : 0;
  }

  /** Of any link, while the rope is off the floor; 0 if it never was. */
  get leastTension(): number {
    return this.lowestTension < Infinity ? this.lowestTension : 0;
  }

  /** From the body; without one, the height of the rope's middle above the floor. */
  clearance(): Clearance {
    const { contact, t: now, chain } = this.stepper;
    if (!contact) {
      const unmeasured = { minimum: chain.positions[3 * (chain.links >> 1) + 2], t: now };
      return { ...(this.lowest.minimum < Infinity ? this.lowest : unmeasured), part: 'floor' };
    }
    const unmeasured = { minimum: contact.gaps[contact.nearest], shape: contact.nearest, t: now };
    const { minimum, shape, t } = this.closest.minimum < Infinity ? this.closest : unmeasured;
    return { minimum, part: contact.body.shapes[shape].part, t };
  }

  observe(): void {
    const { t, chain, contact, sample } = this.stepper;
    if (!this.turning.underway || sample.stage === 'stop') return;
    if (chain.nodesOnFloor > 0) {
      if (t > this.lastFloorTime + SAME_EVENT) this.floorStrikes++;
      this.lastFloorTime = t;
    }
    const middle = chain.links >> 1;
    if (chain.positions[3 * middle + 2] < this.lowest.minimum) {
      this.lowest.minimum = chain.positions[3 * middle + 2];
      this.lowest.t = t;
    }
    if (sample.stage === 'skip') this.watchTension();
    if (!contact) return;
    const { closest } = this;
    const gap = contact.gaps[contact.nearest];
    if (gap < closest.minimum && gap < contact.interest) {
      closest.minimum = gap;
      closest.shape = contact.nearest;
      closest.t = t;
    }
    contact.interest = Math.min(EVERYWHERE, closest.minimum);
    if (gap < 0) this.recordTouches();
  }

  private watchTension(): void {
    const { chain } = this.stepper;
    if (chain.nodesOnFloor > 0) return;
    const { tensions } = chain;
    let least = tensions[0];
    for (let link = 1; link < tensions.length; link++) if (tensions[link] < least) least = tensions[link];
    this.lowestTension = Math.min(this.lowestTension, least * chain.linkMass * chain.linkLength);
    if (least > 0 || chain.slack() < SLACK_SHARE) return;
    this.slackSeconds += chain.lastStep;
    this.firstSlack ??= this.stepper.t;
  }

  private recordTouches(): void {
    const { t, contact } = this.stepper;
    for (let shape = 0; contact && shape < contact.gaps.length; shape++) {
      if (contact.gaps[shape] >= 0) continue;
      const index = this.partIndex[shape];
      if (t > this.lastTouch[index] + SAME_EVENT && this.tripCount++ < MOST_LISTED) {
        this.trips.push({ part: contact.body.shapes[shape].part, t });
      }
      this.lastTouch[index] = t;
    }
  }
}
