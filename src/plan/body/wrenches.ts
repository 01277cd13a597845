import { type Pair, pairOf } from '../../math/pair.js';
import { ROLL } from '../../math/root-axes.js';
import { toAngular } from '../../math/rotation.js';
import type { Vec3 } from '../../math/spatial.js';
import { alongHeading, shareWrench, writeHeading } from '../../robot/contact.js';
import { inverseDynamics, subtractLoad } from '../../robot/dynamics.js';
import { writeConfiguration } from '../../robot/ik/whole-body.js';
import { type Frames, framesAt } from '../../robot/kinematics.js';
import { loadLeaders } from '../../robot/mimics.js';
import type { RobotModel } from '../../robot/model.js';
import { type Multibody, ROOT_DOFS } from '../../robot/multibody.js';
import { RobotState } from '../../robot/state.js';

/** A posture with its first two derivatives, as a spline gives them. */
export interface PostureSample {
  values: Float64Array;
  rates: Float64Array;
  accelerations: Float64Array;
}

/** The forces that one instant of a motion takes. Results are fields, and each `solve` sets them all. */
export class Wrenches {
  readonly state: RobotState;
  readonly q: Float64Array;
  readonly v: Float64Array;
  readonly a: Float64Array;
  /** What the ground must supply: the force, and the moment about the centre of mass. */
  readonly wrench = new Float64Array(6);
  /** On each foot in stance: the force, and the moment about the middle of its sole. */
  readonly feet = pairOf(() => new Float64Array(6));
  /** The same, with x along the sole. */
  readonly alongSoles = pairOf(() => new Float64Array(6));
  /** The cosine and sine of each foot's heading. */
  readonly headings = pairOf(() => new Float64Array(2));
  /** The middles of the soles. */
  readonly soles = pairOf(() => new Float64Array(3));
  /** Of each degree of freedom, with rotors but without friction. */
  readonly efforts: Float64Array;
  private readonly robot: RobotModel;
  private readonly world: { gravity: number };
  private readonly upright: Frames;
  private readonly contacts = { isDown: [false, false], soles: this.soles };
  private readonly point = new Float64Array(3);
  private readonly pull = new Float64Array(6);

  constructor(robot: RobotModel, body: Multibody, world: { gravity: number }) {
    this.robot = robot;
    this.world = world;
    this.upright = framesAt(body);
    this.state = new RobotState(body);
    this.q = new Float64Array(body.dofs + 1);
    [this.v, this.a, this.efforts] = [0, 0, 0].map(() => new Float64Array(body.dofs));
  }

  /** `rope` is its force on each hand. `order` saves time: it is the lowest derivative that differs from the last call's. */
  solve({ values, rates, accelerations }: PostureSample, rope: Pair<Vec3>, contacts: Pair<boolean>, order = 0): void {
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
      writeHeading(state, this.upright, sole.link, this.headings[side]);
      for (let axis = 0; axis < 2; axis++) this.soles[side][axis] += (this.headings[side][axis] * (heel + toe)) / 2;
      this.contacts.isDown[side] = contacts[side];
    }
    const { centreOfMass: c } = state;
    for (let x = 0; x < 3; x++) {
      const y = (x + 1) % 3;
      const z = (x + 2) % 3;
      wrench[x] = efforts[x];
      wrench[3 + x] = efforts[3 + x] + (values[y] - c[y]) * efforts[z] - (values[z] - c[z]) * efforts[y];
    }
    shareWrench(wrench, c, this.contacts, this.feet);
    for (let side = 0; side < 2; side++) {
      const { link } = legs[side].sole;
      if (contacts[side]) subtractLoad(state, link, this.soles[side], this.feet[side], efforts);
      alongHeading(this.feet[side], this.headings[side], this.alongSoles[side]);
    }
    loadLeaders(this.robot.tree, efforts, ROOT_DOFS);
  }
}
