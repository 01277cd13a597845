import { toAngular } from '../math/rotation.js';
import type { Vec3 } from '../math/spatial.js';
import { inverseDynamics, subtractLoad } from '../robot/dynamics.js';
import { ROLL, writeConfiguration } from '../robot/ik/whole-body.js';
import { type Pair, pairOf } from '../robot/limbs.js';
import { loadLeaders } from '../robot/mimics.js';
import type { RobotModel } from '../robot/model.js';
import { type Multibody, ROOT_DOFS } from '../robot/multibody.js';
import { RobotState } from '../robot/state.js';

/** A posture with its first two derivatives, as a spline gives them. */
export interface PostureSample {
  values: Float64Array;
  rates: Float64Array;
  accelerations: Float64Array;
}

/** The forces that one instant of a motion takes. Results are fields, and each `solve` sets them all. */
export class Loads {
  readonly state: RobotState;
  readonly q: Float64Array;
  readonly v: Float64Array;
  readonly a: Float64Array;
  /** What the ground must supply: the force, and the moment about the centre of mass. */
  readonly wrench = new Float64Array(6);
  /** On each foot in stance: the force, and the moment about the middle of its sole. */
  readonly feet = pairOf(() => new Float64Array(6));
  /** The middles of the soles. */
  readonly soles = pairOf(() => new Float64Array(3));
  /** Of each degree of freedom, with rotors but without friction. */
  readonly efforts: Float64Array;
  private readonly robot: RobotModel;
  private readonly world: { gravity: number };
  private readonly point = new Float64Array(3);
  private readonly pull = new Float64Array(6);

  constructor(robot: RobotModel, body: Multibody, world: { gravity: number }) {
    this.robot = robot;
    this.world = world;
    this.state = new RobotState(body);
    this.q = new Float64Array(body.dofs + 1);
    [this.v, this.a, this.efforts] = [0, 0, 0].map(() => new Float64Array(body.dofs));
  }

  /** `rope` is its force on each hand. `order` saves time: it is the lowest derivative that differs from the last call's. */
  solve({ values, rates, accelerations }: PostureSample, rope: Pair<Vec3>, contact: boolean, order = 0): void {
    const { state, v, a, efforts, wrench, point, pull } = this;
    const { arms, legs } = this.robot;
    v.set(rates);
    a.set(accelerations);
    toAngular(values, v, a, ROLL);
    if (order === 0) state.set(writeConfiguration(state.body, values, this.q), v);
    else if (order === 1) state.setVelocity(v);
    inverseDynamics(state, a, this.world, efforts);
    for (let side = 0; side < 2; side++) {
      const { sole, heel, toe } = legs[side];
      state.place(arms[side].hand, point, 0);
      for (let axis = 0; axis < 3; axis++) pull[axis] = rope[side][axis];
      subtractLoad(state, arms[side].hand.link, point, pull, efforts);
      state.place(sole, this.soles[side], 0);
      this.soles[side][0] += (heel + toe) / 2;
    }
    const { centreOfMass: c } = state;
    for (let x = 0; x < 3; x++) {
      const y = (x + 1) % 3;
      const z = (x + 2) % 3;
      wrench[x] = efforts[x];
      wrench[3 + x] = efforts[3 + x] + (values[y] - c[y]) * efforts[z] - (values[z] - c[z]) * efforts[y];
    }
    if (contact) {
      this.share();
      for (let side = 0; side < 2; side++)
        subtractLoad(state, legs[side].sole.link, this.soles[side], this.feet[side], efforts);
    }
    loadLeaders(this.robot.tree, efforts, ROOT_DOFS);
  }

  /** Half each, but for the opposite forces that make the roll and the yaw. It is linear, so it holds at no load too. */
  private share(): void {
    const { wrench: w, feet, soles, point: lever } = this;
    for (let axis = 0; axis < 3; axis++)
      lever[axis] = this.state.centreOfMass[axis] - (soles[0][axis] + soles[1][axis]) / 2;
    const width = soles[0][1] - soles[1][1];
    const lift = (w[3] + lever[1] * w[2] - lever[2] * w[1]) / width;
    const twist = -(w[5] + lever[0] * w[1] - lever[1] * w[0]) / width;
    const pitch = w[4] + lever[2] * w[0] - lever[0] * w[2] + (soles[0][0] - soles[1][0]) * lift;
    for (let side = 0; side < 2; side++) {
      feet[side][0] = w[0] / 2 + (side === 0 ? twist : -twist);
      feet[side][1] = w[1] / 2;
      feet[side][2] = w[2] / 2 + (side === 0 ? lift : -lift);
      feet[side][4] = pitch / 2;
    }
  }
}
