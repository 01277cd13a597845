import type { Anchor } from './kinematics.js';
import { ROOT_DOFS } from './multibody.js';
import type { RobotState } from './state.js';

/** How a point and its link move. Each vector is the linear part, then the angular, in the world's axes. */
export class PointMotion {
  readonly anchor: Anchor;
  readonly position = new Float64Array(3);
  readonly velocity = new Float64Array(6);
  /** J̇·v: the acceleration when no rate changes. */
  readonly drift = new Float64Array(6);
  /** Six rows, and a column for each degree of freedom. */
  readonly jacobian: Float64Array;

  constructor(anchor: Anchor, dofs: number) {
    this.anchor = anchor;
    this.jacobian = new Float64Array(6 * dofs);
  }

  follow(state: RobotState): void {
    const { position: p, velocity, drift, jacobian } = this;
    const { screws, velocities, drifts } = state;
    const { carriers, jointIndices, dofs } = state.body;
    const { link } = this.anchor;
    state.place(this.anchor, p, 0);
    this.shift(velocities, link, velocity, 0, 1);
    this.shift(drifts, link, drift, 0, 1);
    drift[0] += velocity[4] * velocity[2] - velocity[5] * velocity[1];
    drift[1] += velocity[5] * velocity[0] - velocity[3] * velocity[2];
    drift[2] += velocity[3] * velocity[1] - velocity[4] * velocity[0];
    for (let dof = 0; dof < ROOT_DOFS; dof++) this.shift(screws, dof, jacobian, dof, dofs);
    for (let above = link; above > 0; above = carriers[above]) {
      const dof = ROOT_DOFS + jointIndices[above];
      this.shift(screws, dof, jacobian, dof, dofs);
    }
  }

  /** Carries a spatial motion from the world's origin to the point. */
  private shift(motions: Float64Array, index: number, out: Float64Array, at: number, stride: number): void {
    const { position: p } = this;
    const i = 6 * index;
    out[at] = motions[i + 3] + motions[i + 1] * p[2] - motions[i + 2] * p[1];
    out[at + stride] = motions[i + 4] + motions[i + 2] * p[0] - motions[i] * p[2];
    out[at + 2 * stride] = motions[i + 5] + motions[i] * p[1] - motions[i + 1] * p[0];
    out[at + 3 * stride] = motions[i];
    out[at + 4 * stride] = motions[i + 1];
    out[at + 5 * stride] = motions[i + 2];
  }
}
