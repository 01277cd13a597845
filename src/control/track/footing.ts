import { pairOf } from '../../math/pair.js';
import { UNSET } from '../../math/trajectory.js';
import type { BodyState } from '../body-state.js';
import type { Clock } from '../estimate/clock.js';
import { FOOTING } from '../tuning.js';
import type { Target } from './target.js';

/** How far something is to be from where the plan has it: x, y and z, their rates, and their accelerations. */
const offset = (): Float64Array => new Float64Array(9);

/**
 * Where on the floor the robot is, which feet bear load, and where they will land. The plan is moved along with it.
 * Feet keep the plan's height in the world, whatever the body's, so they meet the floor on time after any jump.
 */
export class Footing {
  readonly isDown = [true, true];
  readonly feet = pairOf(offset);
  readonly hands = offset();
  /** Midway between the feet. Its z is the floor's height, as the loaded soles have measured it. */
  readonly place = new Float64Array(3);
  private readonly takeoffs = pairOf(() => new Float64Array(3));
  /** Of the centre of mass from the plan's: x and y, and then their rates. */
  private readonly bodyOffset = new Float64Array(4);
  /** Where that offset will have carried the body when the feet can stop it. */
  private readonly caught = new Float64Array(2);
  private readonly height: number;
  private readonly gravity: number;
  private lead = UNSET;

  constructor(height: number, gravity: number) {
    this.height = height;
    this.gravity = gravity;
    this.lead = FOOTING.lead * Math.sqrt(height / gravity);
  }

  update(robot: BodyState, target: Target, clock: Clock): void {
    const { bodyOffset, feet, place } = this;
    const { contacts, flight, hop } = target;
    const isFlying = !contacts[0] && !contacts[1];
    // The body flies on until a foot is down. On the floor, it has its next flight ahead.
    const inAir = isFlying ? (1 - flight.share) * flight.duration : hop.flight;
    // One sole is too small to stop the body, which topples over it as a pendulum under its mean load does.
    const frequency = Math.sqrt((this.gravity * (1 + hop.flight / hop.stance)) / this.height);
    const isOnOne = flight.lands[0] !== flight.lands[1];
    const lead = isOnOne ? FOOTING.alone.capture / frequency / Math.tanh(frequency * hop.stance) : this.lead;
    for (let axis = 0; axis < 2; axis++) {
      bodyOffset[axis] = robot.state.centreOfMass[axis] - target.state.centreOfMass[axis];
      bodyOffset[2 + axis] = (robot.momentum[axis] - target.momentum[axis]) / robot.state.body.mass;
      const ahead = bodyOffset[axis] + bodyOffset[2 + axis] * (inAir + lead);
      this.caught[axis] += Math.min(1, FOOTING.placeRate * clock.step) * (ahead - this.caught[axis]);
    }
    for (let side = 0; side < 2; side++) if (contacts[side]) this.stand(side, robot, target, clock);
    for (let side = 0; side < 2; side++) {
      if (isFlying) this.fly(side, robot, target);
      else if (!contacts[side]) this.carry(side);
    }
    for (let axis = 0; axis < 3; axis++) place[axis] = (feet[0][axis] + feet[1][axis]) / 2;
    this.moveHands(clock);
  }

  /** Sideways a free foot keeps beside the one that is down, so the legs never cross. Along x it goes with the body, as the hands do. */
  private carry(side: number): void {
    this.isDown[side] = false;
    this.feet[side].set(this.feet[1 - side]);
    this.takeoffs[side].set(this.takeoffs[1 - side]);
    for (let order = 0; order < 9; order += 3) this.feet[side][order] = this.hands[order];
    this.takeoffs[side][0] = this.hands[0];
  }

  /** A foot that is late is pushed down all the same: with no floor under it, it gets there within milliseconds. */
  private stand(side: number, robot: BodyState, target: Target, clock: Clock): void {
    const foot = this.feet[side];
    const { position } = robot.feet[side];
    const { position: planned } = target.feet[side];
    this.isDown[side] = true;
    foot.fill(0, 3);
    for (let axis = 0; axis < 3; axis++) {
      const rate = axis < 2 ? FOOTING.placeRate : FOOTING.floorRate;
      foot[axis] += Math.min(1, rate * clock.step) * (position[axis] - planned[axis] - foot[axis]);
      this.takeoffs[side][axis] = foot[axis];
    }
  }

  /** A foot that hangs back on its way down has met a higher floor. */
  private isEarly(side: number, robot: BodyState, target: Target): boolean {
    const { position, velocity } = robot.feet[side];
    const planned = target.feet[side];
    const floor = this.feet[side][2];
    const isHeld = position[2] - planned.position[2] - floor > FOOTING.held * this.height;
    return isHeld && position[2] - floor < FOOTING.highestFloor * this.height && velocity[2] > planned.velocity[2] / 2;
  }

  private fly(side: number, robot: BodyState, target: Target): void {
    const { share: flightShare, duration: flightTime, lands } = target.flight;
    const { height } = this;
    const foot = this.feet[side];
    if (flightShare < FOOTING.descending) this.isDown[side] = false;
    if (this.isDown[side]) return;
    if (flightShare >= FOOTING.descending && lands[side] && this.isEarly(side, robot, target)) {
      this.isDown[side] = true;
      foot[2] = robot.feet[side].position[2];
      return;
    }
    const span = FOOTING.to - FOOTING.from;
    const u = Math.max(0, Math.min(1, (flightShare - FOOTING.from) / span));
    const rate = 1 / (span * flightTime);
    const longest = FOOTING.longestHoming * height;
    for (let axis = 0; axis < 2; axis++) {
      const caught = this.caught[axis];
      const homing = axis === 1 && lands[0] !== lands[1] ? FOOTING.alone.homing : FOOTING.homing;
      // Each leg that swings pitches the trunk, so one that will not land is not swung to where the other does.
      const landing =
        axis === 0 && !lands[side]
          ? this.hands[0] + this.hands[3] * (1 - flightShare) * flightTime
          : caught - Math.max(-longest, Math.min(longest, homing * caught));
      const move = landing - this.takeoffs[side][axis];
      foot[axis] = this.takeoffs[side][axis] + move * u * u * (3 - 2 * u);
      foot[3 + axis] = move * rate * 6 * u * (1 - u);
      foot[6 + axis] = u > 0 && u < 1 ? move * rate * rate * (6 - 12 * u) : 0;
    }
  }

  private moveHands({ step }: Clock): void {
    const { hands, bodyOffset } = this;
    const frequency = FOOTING.handFollowing;
    for (let axis = 0; axis < 3; axis++) {
      // Along the floor they go with the body, and up or down with the floor.
      const wanted = axis < 2 ? bodyOffset[axis] : this.place[axis];
      const rate = axis < 2 ? bodyOffset[2 + axis] : 0;
      hands[6 + axis] = frequency * (frequency * (wanted - hands[axis]) + 2 * (rate - hands[3 + axis]));
      hands[3 + axis] += step * hands[6 + axis];
      hands[axis] += step * hands[3 + axis];
    }
  }
}
