import { writeTurned } from '../../../math/rotation.js';
import { UNSET } from '../../../math/trajectory.js';
import type { Leg } from '../../../robot/anatomy.js';
import type { Frames } from '../../../robot/kinematics.js';
import { AT, type InertialFilter } from './inertial-filter.js';
import type { SensedBody } from './sensed-body.js';
import { SLIP } from './tuning.js';

/** Where the legs' angles put a sole, and whether it holds still there. All its vectors are in the world's axes. */
export class Sole {
  /** From the IMU to its middle, but as low as its lowest corner, since a foot may rock on an edge. */
  readonly reach = new Float64Array(3);
  /** Ahead, to the left and up. */
  readonly axes = new Float64Array(9);
  /** Its velocity by the estimate, smoothed. */
  readonly slide = new Float64Array(3);
  /** The variance that its slipping adds to its place in this step; 0 while it holds. */
  slip = UNSET;
  private readonly side: number;
  private readonly height: number;
  private readonly halves: Float64Array;
  private readonly axesInLink: Float64Array;
  private readonly lastPlace = new Float64Array(3);

  constructor({ heel, toe, halfWidth }: Leg, side: number, sensed: SensedBody, standing: Frames, height: number) {
    this.side = side;
    this.height = height;
    this.halves = Float64Array.of((toe - heel) / 2, halfWidth);
    this.axesInLink = Float64Array.from(standing.rotation(sensed.feet[side].anchor.link));
    this.slip = 0;
  }

  locate({ feet, imu, state }: SensedBody, toWorld: Float64Array): void {
    const { reach, axes, halves } = this;
    const { position, anchor } = feet[this.side];
    for (let x = 0; x < 3; x++) {
      reach[x] = position[x] - imu.position[x];
      writeTurned(state.rotations, 9 * anchor.link, this.axesInLink, 3 * x, axes, 3 * x);
      writeTurned(toWorld, 0, axes, 3 * x, axes, 3 * x);
    }
    writeTurned(toWorld, 0, reach, 0, reach, 0);
    reach[2] -= halves[0] * Math.abs(axes[2]) + halves[1] * Math.abs(axes[5]);
  }

  /** Once the filter has been corrected, so that no correction is taken for a movement. */
  remember({ estimate }: InertialFilter): void {
    for (let x = 0; x < 3; x++) this.lastPlace[x] = estimate[AT.position + x] + this.reach[x];
  }

  watchSlip({ estimate, kalman }: InertialFilter, { step }: { step: number }): void {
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
    this.slip = excess * excess * SLIP.lasting * step;
  }

  /** Whether this force on it could be that of sliding friction. */
  isDraggedBy(force: Float64Array): boolean {
    const { slide } = this;
    const speed = Math.sqrt(slide[0] * slide[0] + slide[1] * slide[1] + slide[2] * slide[2]);
    return -(force[0] * slide[0] + force[1] * slide[1]) > SLIP.leastFriction * force[2] * speed;
  }
}
