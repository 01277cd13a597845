import { writeTurned } from '../../../math/rotation.js';
import { UNSET } from '../../../math/trajectory.js';
import type { Leg } from '../../../robot/anatomy.js';
import type { Frames } from '../../../robot/kinematics.js';
import { AT, type InertialFilter } from './inertial-filter.js';
import type { SensedBody } from './sensed-body.js';
import { type Scale, SLIP, SOLE } from './tuning.js';

/** Where the legs' angles put a sole, and whether it holds still there. All its vectors are in the world's axes. */
export class Sole {
  /** From the IMU to its middle, but as low as its lowest corner, since a foot may rock on an edge. */
  readonly reach = new Float64Array(3);
  /** Ahead, to the left and up. */
  readonly axes = new Float64Array(9);
  /** Its velocity by the estimate, smoothed. */
  readonly slide = new Float64Array(3);
  isSlipping = false;
  /** The variance that its creeping and slipping add to its place in this step. */
  wander = UNSET;
  private bending = UNSET;
  private readonly side: number;
  private readonly height: number;
  private readonly gravity: number;
  private readonly halves: Float64Array;
  private readonly axesInLink: Float64Array;
  private readonly lastPlace = new Float64Array(3);

  constructor(
    { heel, toe, halfWidth }: Leg,
    side: number,
    sensed: SensedBody,
    standing: Frames,
    { height, gravity }: Scale,
  ) {
    this.side = side;
    this.height = height;
    this.gravity = gravity;
    this.halves = Float64Array.of((toe - heel) / 2, halfWidth);
    this.axesInLink = Float64Array.from(standing.rotation(sensed.feet[side].anchor.link));
  }

  locate({ feet, imu, state }: SensedBody, toWorld: Float64Array): void {
    const { reach, axes, halves } = this;
    const { position, anchor, drift } = feet[this.side];
    this.bending = Math.sqrt(drift[0] ** 2 + drift[1] ** 2 + drift[2] ** 2) / this.gravity;
    for (let x = 0; x < 3; x++) {
      reach[x] = position[x] - imu.position[x];
      writeTurned(state.rotations, 9 * anchor.link, this.axesInLink, 3 * x, axes, 3 * x);
      writeTurned(toWorld, 0, axes, 3 * x, axes, 3 * x);
    }
    writeTurned(toWorld, 0, reach, 0, reach, 0);
    reach[2] -= halves[0] * Math.abs(axes[2]) + halves[1] * Math.abs(axes[5]);
  }

  release(): void {
    this.slide.fill(0);
    this.isSlipping = false;
    this.wander = 0;
  }

  /** Once the filter has been corrected, so that no correction is taken for a movement. */
  remember({ estimate }: InertialFilter): void {
    for (let x = 0; x < 3; x++) this.lastPlace[x] = estimate[AT.position + x] + this.reach[x];
  }

  watch({ estimate, kalman }: InertialFilter, contact: { loading: number }, { step }: { step: number }): void {
    const { slide } = this;
    let squares = 0;
    let doubt = 0;
    for (let x = 0; x < 3; x++) {
      const velocity = (estimate[AT.position + x] + this.reach[x] - this.lastPlace[x]) / step;
      slide[x] += Math.min(1, step / SLIP.smoothing) * (velocity - slide[x]);
      squares += slide[x] * slide[x];
      doubt += kalman.covariance[(AT.velocity + x) * (kalman.size + 1)];
    }
    const excess = Math.max(0, Math.sqrt(squares) - SLIP.speed * this.height - 2 * Math.sqrt(doubt));
    const creep = this.height * (SOLE.creep + SOLE.give * Math.abs(contact.loading) + SOLE.bending * this.bending);
    this.isSlipping = excess > 0;
    this.wander = step * (creep * creep + excess * excess * SLIP.lasting);
  }

  /** Whether this force on it could be that of sliding friction. */
  isDraggedBy(force: Float64Array): boolean {
    const { slide } = this;
    const speed = Math.sqrt(slide[0] * slide[0] + slide[1] * slide[1] + slide[2] * slide[2]);
    return -(force[0] * slide[0] + force[1] * slide[1]) > SLIP.leastFriction * force[2] * speed;
  }
}
