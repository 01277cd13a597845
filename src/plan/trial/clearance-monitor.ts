import { ClearanceScanner } from '../../geometry/scanner.js';
import { cornersOf, type Shape, shapeIndex } from '../../geometry/shapes.js';
import { type Body, posesOf } from '../../model/body.js';
import type { Scenario } from '../../model/scenario.js';
import type { Stepper } from '../../sim/kernel/stepper.js';
import { CLEARANCE, TRIAL } from '../tuning.js';

/** Measures a search's rope against the right side and the middle of a body, as seldom as it safely can. */
export class ClearanceMonitor {
  /** The caller resets it. */
  leastGap = CLEARANCE.ample;
  /** The shape that has that gap, once it is less than ample. */
  nearest = 0;
  private readonly stepper: Stepper;
  private readonly body: Body;
  private readonly poses: Float64Array;
  private readonly legs: ClearanceScanner;
  private readonly rest: ClearanceScanner;
  private readonly kneeHeight: number;
  private readonly foot: number;

  constructor(stepper: Stepper, body: Body, { robot, rope }: Scenario) {
    const poses = posesOf(body, stepper.sample);
    this.stepper = stepper;
    this.body = body;
    this.poses = poses;
    this.kneeHeight = robot.shoulderHeight * TRIAL.kneeHeight;
    this.foot = shapeIndex(body.shapes, 'right foot');
    const reachesRight = (shape: Shape, i: number): boolean =>
      cornersOf(shape, poses, i).some(([, y]) => y <= shape.radius);
    [this.legs, this.rest] = [true, false].map((isLeg) => {
      const scanner = new ClearanceScanner(
        body.shapes,
        rope.diameter / 2,
        (shape, i) => isLeg === (shape.part === 'feet' || shape.part === 'legs') && reachesRight(shape, i),
      );
      scanner.longestLink = stepper.chain.linkLength;
      return scanner;
    });
  }

  /** After a step. */
  observe(): void {
    const { stepper, body, poses, legs, rest } = this;
    const { positions, middle, fastestSpeed } = stepper.chain;
    const scansAll = stepper.steps % TRIAL.stepsAboveKnee === 0;
    const isLow = positions[3 * middle + 2] < this.kneeHeight;
    stepper.stepLimit = stepper.longestStep;
    if (!scansAll && !isLow) return;
    body.pose(stepper.sample, poses);
    // A long step would carry the rope past a toe unseen, and the search would learn to count on that.
    legs.gap = this.leastGap + (isLow ? fastestSpeed * stepper.longestStep : 0);
    legs.measure(positions, poses);
    if (legs.nearest >= 0) stepper.stepLimit = TRIAL.travelNearFoot / fastestSpeed;
    rest.gap = Math.min(this.leastGap, legs.gap);
    if (isLow) rest.measureBelow(positions, middle, poses, this.foot);
    if (rest.gap < this.leastGap) this.nearest = rest.gap < legs.gap ? this.foot : legs.nearest;
    if (scansAll) rest.measure(positions, poses);
    if (scansAll && rest.nearest >= 0) this.nearest = rest.nearest;
    this.leastGap = rest.gap;
  }
}
