import { type Clearance, ClearanceScanner } from '../../geometry/scanner.js';
import { type BodyPart, POSE_SIZE, type Shape } from '../../geometry/shapes.js';
import { type Scenario, senseOf } from '../../model/scenario.js';
import type { Footwork } from './footwork.js';

export interface Touch {
  t: number;
  /** Counted from 1. */
  skip: number;
  part: BodyPart;
  shape: string;
}

export type SkipOutcome = 'clean' | 'touched' | 'missed';

export const LISTED_TOUCHES = 100;
// Contacts that follow each other within this many seconds are one touch.
const ONE_TOUCH = 0.05;
// Links stretch by far less than this.
const STRETCH = 1.05;

/** Judges each skip by what the rope and the feet did, whatever the controller believes. */
export class Referee {
  readonly counts: Record<SkipOutcome, number> = { clean: 0, touched: 0, missed: 0 };
  readonly touches: Touch[] = [];
  touchCount = 0;
  firstMiss: { skip: number; t: number } | undefined = undefined;
  clearance: Clearance | undefined = undefined;
  private readonly shapes: readonly Shape[];
  private readonly footwork: Footwork;
  private readonly sense: number;
  private readonly scanner: ClearanceScanner;
  /** For each foot: whether the rope is on the side that it comes from, and its passes in this skip, less those that came back. */
  private readonly isAhead: (boolean | undefined)[] = [undefined, undefined];
  private readonly passes = [0, 0];
  private judged = 0;
  private isTouched = false;
  private lastContact = -Infinity;
  /** Of this skip. */
  private gap = Infinity;

  constructor(shapes: readonly Shape[], { rope }: Scenario, links: number, footwork: Footwork) {
    this.shapes = shapes;
    this.footwork = footwork;
    this.sense = senseOf(rope);
    this.scanner = new ClearanceScanner(shapes, rope.diameter / 2);
    this.scanner.longestLink = (STRETCH * (rope.length as number)) / links;
  }

  /** Call it at every step of the `skip` stage. */
  watchBody(t: number, rope: Float64Array, poses: Float64Array): void {
    const { scanner } = this;
    scanner.gap = Math.max(0, this.gap);
    scanner.measure(rope, poses);
    if (scanner.nearest < 0) return;
    const { part, name } = this.shapes[scanner.nearest];
    this.gap = Math.min(this.gap, scanner.gap);
    if (scanner.gap < (this.clearance?.minimum ?? Infinity)) this.clearance = { minimum: scanner.gap, part, t };
    if (scanner.gap > 0) return;
    this.isTouched = true;
    if (t - this.lastContact > ONE_TOUCH && ++this.touchCount <= LISTED_TOUCHES)
      this.touches.push({ t, skip: this.judged + 1, part, shape: name });
    this.lastContact = t;
  }

  /** Follows the lowest point at which the rope crosses each foot's upright plane. */
  watchPasses(rope: Float64Array, poses: Float64Array): void {
    const { feet, heading, isAirborne } = this.footwork;
    const cosine = Math.cos(heading);
    const sine = Math.sin(heading);
    for (let side = 0; side < 2; side++) {
      const foot = POSE_SIZE * feet[side];
      let height = Infinity;
      let ahead = 0;
      let before = 0;
      for (let i = 0; i < rope.length; i += 3) {
        const across = (rope[i + 1] - poses[foot + 1]) * cosine - (rope[i] - poses[foot]) * sine;
        if (i > 0 && across < 0 !== before < 0) {
          const back = across / (across - before);
          const z = rope[i + 2] + back * (rope[i - 1] - rope[i + 2]) - poses[foot + 2];
          const x = rope[i] + back * (rope[i - 3] - rope[i]) - poses[foot];
          const y = rope[i + 1] + back * (rope[i - 2] - rope[i + 1]) - poses[foot + 1];
          if (z < height) ahead = this.sense * (x * cosine + y * sine);
          height = Math.min(height, z);
        }
        before = across;
      }
      if (height < 0 && this.isAhead[side] === ahead <= 0) this.passes[side] += ahead > 0 ? -1 : Number(isAirborne);
      this.isAhead[side] = ahead > 0;
    }
  }

  /** A skip runs from one landing to the next. */
  endSkip(t: number, turns: number): { outcome: SkipOutcome; clearance?: number } {
    const hasPassed = Math.min(...this.passes) >= turns;
    const outcome = this.isTouched ? 'touched' : hasPassed ? 'clean' : 'missed';
    const clearance = Number.isFinite(this.gap) ? this.gap : undefined;
    this.counts[outcome]++;
    this.judged++;
    if (outcome === 'missed') this.firstMiss ??= { skip: this.judged, t };
    this.passes.fill(0);
    this.isTouched = false;
    this.gap = Infinity;
    return { outcome, clearance };
  }

  get hasOpenTouch(): boolean {
    return this.isTouched;
  }
}
