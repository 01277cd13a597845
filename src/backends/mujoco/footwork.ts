import type { Target } from '../../control/track/target.js';
import { POSE_SIZE, type Shape, shapeIndex } from '../../geometry/shapes.js';
import { UNSET } from '../../math/trajectory.js';
import { SIDES } from '../../model/arms.js';

// A sole that is within this of the floor is on it.
const GRAZING = 0.0005;
/** A robot stands still when its feet are down, and no shape's centre has gone this far in this long. */
export const STILL = { within: 0.01, for: 0.4 };

const UNMOVED: Float64Array = new Float64Array(4);

function lowestPoint(poses: Float64Array, index: number): number {
  const at = POSE_SIZE * index;
  return poses[at + 2] - Math.abs(poses[at + 5]) - Math.abs(poses[at + 8]) - Math.abs(poses[at + 11]);
}

/** Where the body is on the floor, and whether it is in the air, standing still or fallen. */
export class Footwork {
  /** The feet's shapes, and whether each is on the floor: left, then right. */
  readonly feet: readonly number[];
  readonly contacts = [true, true];
  /** When last out of the air: the middle of the feet, or where one that is down alone puts that, and their turn. */
  x = UNSET;
  y = UNSET;
  heading = UNSET;
  /** Where the plan has that middle. */
  readonly planned = { x: UNSET, y: UNSET };
  /** From there. */
  drift = UNSET;
  largestDrift = UNSET;
  stillSince = UNSET;
  fellAt: number | undefined = undefined;
  private readonly shapes: readonly Shape[];
  /** All but feet and shanks, whose ends are near the floor anyway. */
  private readonly upper: readonly number[];
  private readonly stillPoses: Float64Array;
  private readonly firstPoses: Float64Array;

  constructor(shapes: readonly Shape[], poses: Float64Array) {
    this.shapes = shapes;
    this.feet = SIDES.map((side) => shapeIndex(shapes, `${side} foot`));
    this.upper = shapes.flatMap(({ name }, index) => (/(foot|shank)$/.test(name) ? [] : [index]));
    this.stillPoses = poses.slice();
    this.firstPoses = poses.slice();
    this.locate(poses, UNMOVED);
    this.drift = this.largestDrift = this.stillSince = 0;
  }

  get isAirborne(): boolean {
    return !this.contacts[0] && !this.contacts[1];
  }

  /** `steps` has how far the plan has moved each foot since the start: x and y of the left, and of the right. */
  observe(t: number, poses: Float64Array, steps = UNMOVED): void {
    const { contacts, feet, upper, shapes, stillPoses } = this;
    for (let side = 0; side < 2; side++) contacts[side] = lowestPoint(poses, feet[side]) < GRAZING;
    const isDown = contacts[0] && contacts[1];
    for (let i = 0; i < upper.length; i++)
      if (lowestPoint(poses, upper[i]) < shapes[upper[i]].radius) this.fellAt ??= t;
    if (!this.isAirborne || this.fellAt !== undefined) {
      this.locate(poses, steps);
      this.drift = Math.sqrt((this.x - this.planned.x) ** 2 + (this.y - this.planned.y) ** 2);
      this.largestDrift = Math.max(this.largestDrift, this.drift);
    }
    let hasMoved = !isDown;
    for (let at = 0; at < poses.length && !hasMoved; at += POSE_SIZE) {
      let squares = 0;
      for (let i = at; i < at + 3; i++) squares += (poses[i] - stillPoses[i]) ** 2;
      hasMoved = squares > STILL.within ** 2;
    }
    if (!hasMoved) return;
    stillPoses.set(poses);
    this.stillSince = t;
  }

  private locate(poses: Float64Array, steps: Float64Array): void {
    const { contacts, feet, firstPoses: first, planned } = this;
    this.x = this.y = this.heading = planned.x = planned.y = 0;
    for (let side = 0; side < 2; side++) {
      const down = contacts[side] || !contacts[1 - side] ? side : 1 - side;
      const at = POSE_SIZE * feet[down];
      const x = first[POSE_SIZE * feet[side]] + steps[2 * side];
      const y = first[POSE_SIZE * feet[side] + 1] + steps[2 * side + 1];
      planned.x += x / 2;
      planned.y += y / 2;
      this.x += (x + poses[at] - first[at] - steps[2 * down]) / 2;
      this.y += (y + poses[at + 1] - first[at + 1] - steps[2 * down + 1]) / 2;
      // The turn about z that best takes its three half-axes from where they began.
      let sine = 0;
      let cosine = 0;
      for (let i = at + 3; i < at + POSE_SIZE; i += 3) {
        sine += first[i] * poses[i + 1] - first[i + 1] * poses[i];
        cosine += first[i] * poses[i] + first[i + 1] * poses[i + 1];
      }
      this.heading += Math.atan2(sine, cosine) / 2;
    }
  }
}

/** How far a controller's target has moved each foot along the floor. */
export class PlannedSteps {
  private readonly first: number[];
  private readonly steps = new Float64Array(4);

  constructor({ feet }: Target) {
    this.first = feet.flatMap(({ position: [x, y] }) => [x, y]);
  }

  follow({ feet }: Target): Float64Array {
    for (let i = 0; i < 4; i++) this.steps[i] = feet[i >> 1].position[i & 1] - this.first[i];
    return this.steps;
  }
}
