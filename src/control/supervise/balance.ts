import { UNSET } from '../../math/trajectory.js';
import type { BodyState } from '../body-state.js';
import type { Clock } from '../estimate/clock.js';
import type { Estimator } from '../estimate/estimator.js';
import type { Target } from '../track/target.js';
import { FOOTING, GUARD, SLING } from '../tuning.js';

/** Tells from the robot's motion whether it stands still, has fallen, or hangs with no load on its feet. */
export class Balance {
  hasFallen = false;
  isUnsupported = false;
  isStill = false;
  private readonly height: number;
  /** Smoothed against noise: of each foot, its velocity and its spin as a speed at its toe; then the root's velocity. */
  private readonly recent = new Float64Array(15);
  private readonly drift = new Float64Array(3);
  private readonly toes: number;
  private plantedFor = UNSET;
  private aloftFor = UNSET;
  private unloadedFor = UNSET;
  private stillFor = UNSET;

  /** `height` is that of the centre of mass. */
  constructor(height: number, footLength: number) {
    this.height = height;
    this.toes = footLength / 2;
    this.aloftFor = this.unloadedFor = this.stillFor = 0;
    this.plantedFor = SLING.afterLanding;
  }

  observe({ robot, clock, odometry }: Estimator, target: Target): void {
    this.hasFallen ||= this.isDown(robot, target);
    this.isUnsupported ||= this.hangs(robot, target, clock);
    const isUnloaded = !odometry.contacts[0].isLoaded && !odometry.contacts[1].isLoaded;
    this.unloadedFor = isUnloaded && this.plantedFor >= SLING.afterLanding ? this.unloadedFor + clock.step : 0;
    this.isUnsupported ||= this.unloadedFor > SLING.unloadedFor;
    const { drift } = this;
    let squares = 0;
    for (let axis = 0; axis < 3; axis++) {
      const velocity = robot.momentum[axis] / robot.state.body.mass;
      drift[axis] += Math.min(1, (4 * clock.step) / GUARD.stillFor) * (velocity - drift[axis]);
      squares += drift[axis] * drift[axis];
    }
    const isSlow = target.isAtRest && Math.sqrt(squares) < GUARD.stillSpeed * this.height;
    this.stillFor = isSlow ? this.stillFor + clock.step : 0;
    this.isStill = this.stillFor > GUARD.stillFor;
  }

  private isDown(robot: BodyState, target: Target): boolean {
    const { rotations: r, centreOfMass } = robot.state;
    const { rotations: planned, centreOfMass: plannedCentre } = target.state;
    // How nearly the turn from the plan's chest to the robot's keeps z upright.
    const up = 9 * robot.chest.anchor.link + 6;
    const upright = r[up] * planned[up] + r[up + 1] * planned[up + 1] + r[up + 2] * planned[up + 2];
    return upright < Math.cos(GUARD.fallenTilt) || centreOfMass[2] < GUARD.fallenHeight * plannedCentre[2];
  }

  /** Feet that should bear the robot are moving, or are off the floor, and yet the root stays where it is. */
  private hangs(robot: BodyState, target: Target, clock: Clock): boolean {
    const { recent, height } = this;
    const blend = Math.min(1, clock.step / SLING.smoothing);
    let slowerFoot = Infinity;
    let isAloft = true;
    for (let side = 0; side < 2; side++) {
      const { velocity, position } = robot.feet[side];
      let squares = 0;
      for (let i = 0, at = 6 * side; i < 6; i++, at++) {
        recent[at] += blend * ((i < 3 ? 1 : this.toes) * velocity[i] - recent[at]);
        squares += recent[at] * recent[at];
      }
      slowerFoot = Math.min(slowerFoot, Math.sqrt(squares));
      isAloft &&= Math.abs(position[2]) > FOOTING.highestFloor * height;
    }
    for (let i = 0; i < 3; i++) recent[12 + i] += blend * (robot.v[i] - recent[12 + i]);
    const root = Math.sqrt(recent[12] * recent[12] + recent[13] * recent[13] + recent[14] * recent[14]);
    this.plantedFor = target.contacts[0] || target.contacts[1] ? this.plantedFor + clock.step : 0;
    const shouldBear = this.plantedFor >= SLING.afterLanding;
    this.aloftFor = shouldBear && isAloft && root < SLING.footSpeed * height ? this.aloftFor + clock.step : 0;
    const kicks = slowerFoot > SLING.footSpeed * height && root < SLING.rootShare * slowerFoot;
    return shouldBear && (kicks || this.aloftFor > SLING.aloftFor);
  }
}
