import { pairOf } from '../../math/pair.js';
import { writeTurn } from '../../math/rotation.js';
import { type Contacts, shareWrench } from '../../robot/contact.js';
import { massMatrix } from '../../robot/dynamics.js';
import { rangeOf } from '../../robot/mimics.js';
import { ROOT_DOFS, ROOT_POSE } from '../../robot/multibody.js';
import { FREQUENCIES, SPIN, STOP_MARGIN, WEIGHTS } from '../tuning.js';
import { dofsMoving, range, type Situation, Task, WRENCH_SIZE } from './task.js';

/** A loaded foot stays still and flat. One in the air follows the plan's, to where it will land. */
class FootTask extends Task {
  private readonly side: number;

  constructor(situation: Situation, side: number) {
    const { state, feet } = situation.robot;
    super(side === 0 ? 'left foot' : 'right foot', situation, {
      columns: dofsMoving(state.body, feet[side].anchor),
      size: 6,
      lengths: 3,
    });
    this.side = side;
  }

  update(): void {
    const { aims, errors, rateErrors, side } = this;
    const { robot, target, footing, height } = this.situation;
    const foot = robot.feet[side];
    const planned = target.feet[side];
    const offset = footing.feet[side];
    const isDown = footing.isDown[side];
    const rotation = 9 * foot.anchor.link;
    this.copyJacobian(foot.jacobian, 0);
    writeTurn(robot.state.rotations, rotation, target.state.rotations, rotation, errors, 3);
    if (isDown) errors[5] = 0;
    for (let row = 0; row < 6; row++) {
      aims[row] = -foot.drift[row];
      rateErrors[row] = -foot.velocity[row];
      this.frequencies[row] = isDown ? FREQUENCIES.stanceFoot : FREQUENCIES.swingFoot;
      const inAir = row < 3 ? WEIGHTS.swingFoot : WEIGHTS.swingFootAngle;
      this.weights[row] = (isDown ? WEIGHTS.stanceFoot : inAir) * (row < 3 ? 1 : (height * height) / 16);
      if (row < 3) errors[row] = isDown ? 0 : planned.position[row] + offset[row] - foot.position[row];
      if (isDown) continue;
      if (row < 3) aims[row] += offset[6 + row];
      rateErrors[row] += planned.velocity[row] + (row < 3 ? offset[3 + row] : 0);
    }
    if (!isDown) this.feedForward(planned, 0);
    this.pull();
  }
}

/** A hand follows its path in the world, moved along the floor with the body. */
class HandTask extends Task {
  private readonly side: number;

  constructor(situation: Situation, side: number) {
    const { state, hands } = situation.robot;
    super(side === 0 ? 'left hand' : 'right hand', situation, {
      columns: dofsMoving(state.body, hands[side].anchor),
      size: 3,
      lengths: 3,
    });
    this.side = side;
    this.weights.fill(WEIGHTS.hand);
    this.frequencies.fill(FREQUENCIES.hand);
  }

  update(): void {
    const { aims, errors, rateErrors } = this;
    const { robot, target, footing } = this.situation;
    const hand = robot.hands[this.side];
    const { values, rates, accelerations } = target.grips[this.side];
    this.copyJacobian(hand.jacobian, 0);
    for (let row = 0; row < 3; row++) {
      errors[row] = values[row] + footing.hands[row] - hand.position[row];
      rateErrors[row] = rates[row] + footing.hands[3 + row] - hand.velocity[row];
      aims[row] = accelerations[row] + footing.hands[6 + row] - hand.drift[row];
    }
    this.pull();
  }
}

/** The ground's wrench about the centre of mass, over the mass: the plan's, and what brings the body back to the plan. */
class MomentumTask extends Task {
  /** Of the standing robot about each axis through its centre of mass, over its mass. */
  private readonly gyration = new Float64Array(3);

  constructor(situation: Situation) {
    const dofs = situation.robot.v.length;
    super('momentum', situation, { columns: range(dofs, 2 * WRENCH_SIZE), size: 6, lengths: 3 });
    const { height, target } = situation;
    const { body, centreOfMass } = target.state;
    const inertia = new Float64Array(dofs * dofs);
    massMatrix(target.state, inertia);
    const lever = centreOfMass.map((value, axis) => value - target.q[axis]);
    for (let axis = 0; axis < 3; axis++)
      this.gyration[axis] =
        inertia[(3 + axis) * (dofs + 1)] / body.mass - lever[(axis + 1) % 3] ** 2 - lever[(axis + 2) % 3] ** 2;
    // Angular accelerations count alike about each axis, or yaw, which takes so little moment, would have no say.
    const spins = this.gyration.map((own) => WEIGHTS.spin * (this.gyration[1] / own / height) ** 2);
    this.weights.set([WEIGHTS.sway, WEIGHTS.sway, WEIGHTS.rise, ...spins]);
    this.frequencies.set([FREQUENCIES.sway, FREQUENCIES.sway, FREQUENCIES.rise]);
  }

  update(): void {
    const { matrix, aims, errors, rateErrors } = this;
    const { robot, target, footing } = this.situation;
    const { centreOfMass, body } = robot.state;
    const chest = 9 * robot.chest.anchor.link;
    const { flight, airiness } = target.hop;
    const righting = SPIN.righting / flight;
    writeTurn(robot.state.rotations, chest, target.state.rotations, chest, errors, 3);
    for (let row = 0; row < 6; row++) {
      rateErrors[row] = (target.momentum[row] - robot.momentum[row]) / body.mass;
      aims[row] = target.wrench[row] / body.mass;
      if (row < 3) errors[row] = target.state.centreOfMass[row] + footing.place[row] - centreOfMass[row];
      else
        aims[row] +=
          SPIN.rate * (rateErrors[row] + (row === 5 ? airiness : 1) * righting * this.gyration[row - 3] * errors[row]);
    }
    errors[2] *= target.hop.stiffnessShare;
    this.pull();
    for (let side = 0, at = 0; side < 2; side++, at += WRENCH_SIZE) {
      const share = footing.isDown[side] ? 1 / body.mass : 0;
      const { position } = robot.feet[side];
      for (let x = 0; x < 3; x++) {
        const y = (x + 1) % 3;
        const z = (x + 2) % 3;
        matrix[6 * (at + x) + x] = matrix[6 * (at + 3 + x) + 3 + x] = share;
        matrix[6 * (at + z) + 3 + x] = share * (position[y] - centreOfMass[y]);
        matrix[6 * (at + y) + 3 + x] = -share * (position[z] - centreOfMass[z]);
      }
    }
  }
}

/** The chest turns as the plan's does. It is the heavy part, and one that leans loads the waist. */
class TrunkTask extends Task {
  constructor(situation: Situation) {
    const { state, chest } = situation.robot;
    super('trunk', situation, { columns: dofsMoving(state.body, chest.anchor), size: 3 });
    this.frequencies.fill(FREQUENCIES.trunk);
  }

  update(): void {
    const { robot, target, footing, height } = this.situation;
    const rotation = 9 * robot.chest.anchor.link;
    const airiness = footing.isDown[0] || footing.isDown[1] ? target.hop.airiness : 1;
    for (let row = 0; row < 3; row++) this.weights[row] = WEIGHTS.trunk * (height / airiness) ** 2;
    writeTurn(robot.state.rotations, rotation, target.state.rotations, rotation, this.errors, 0);
    for (let row = 0; row < 3; row++) {
      this.aims[row] = -robot.chest.drift[3 + row];
      this.rateErrors[row] = target.chest.velocity[3 + row] - robot.chest.velocity[3 + row];
    }
    this.copyJacobian(robot.chest.jacobian, 3);
    this.feedForward(target.chest, 3);
    this.pull();
  }
}

/** Each joint moves as the plan's does, and brakes before its stop. */
class PostureTask extends Task {
  private readonly lower: Float64Array;
  private readonly upper: Float64Array;
  /** The joints below each knee. */
  private readonly ankles: number[][];

  constructor(situation: Situation) {
    const { tree } = situation.model;
    super('posture', situation, { columns: range(ROOT_DOFS, tree.joints.length) });
    this.frequencies.fill(FREQUENCIES.posture);
    const joints = tree.joints.map(({ index }) => rangeOf(tree, index));
    const margins = joints.map(({ lower, upper }) => Math.min(STOP_MARGIN, (upper - lower) / 4));
    this.lower = Float64Array.from(joints, ({ lower }, joint) => lower + margins[joint]);
    this.upper = Float64Array.from(joints, ({ upper }, joint) => upper - margins[joint]);
    this.ankles = situation.model.legs.map(({ driven, knee }) =>
      driven.filter((link) => link > knee).map((link) => tree.links[link].joint.index),
    );
    // A knee must not go through straight, where it has no say over the leg's length.
    for (const { knee, straightKnee } of situation.model.legs) {
      const { index } = situation.model.tree.links[knee].joint;
      const bend = situation.target.q[ROOT_POSE + index] - straightKnee;
      if (bend > 0) this.lower[index] = Math.max(this.lower[index], straightKnee + bend / 5);
      else this.upper[index] = Math.min(this.upper[index], straightKnee + bend / 5);
    }
  }

  update(): void {
    const { aims, weights } = this;
    const { robot, target, footing, height } = this.situation;
    for (let joint = 0; joint < aims.length; joint++) {
      aims[joint] = target.a[ROOT_DOFS + joint];
      this.errors[joint] = target.q[ROOT_POSE + joint] - robot.q[ROOT_POSE + joint];
      this.rateErrors[joint] = target.v[ROOT_DOFS + joint] - robot.v[ROOT_DOFS + joint];
    }
    for (let side = 0; side < 2; side++) if (footing.isDown[side]) this.discountRattle(side);
    this.pull();
    const frequency = FREQUENCIES.jointStop;
    const isDown = footing.isDown[0] || footing.isDown[1];
    const weight = isDown ? WEIGHTS.posture / target.hop.airiness ** 2 : WEIGHTS.postureInFlight;
    for (let joint = 0; joint < aims.length; joint++) {
      const lower = Math.min(this.lower[joint], target.q[ROOT_POSE + joint]);
      const upper = Math.max(this.upper[joint], target.q[ROOT_POSE + joint]);
      const position = robot.q[ROOT_POSE + joint];
      // Where a speed that the plan does not have would carry it.
      const ahead = position - (2 * this.rateErrors[joint]) / frequency;
      const excess = ahead - Math.max(lower, Math.min(upper, ahead));
      aims[joint] -= frequency * frequency * excess;
      weights[joint] =
        (weight + WEIGHTS.jointStop * Math.min(1, Math.abs(excess) / (5 * STOP_MARGIN))) * height * height;
    }
  }

  /** A light foot rattles on the floor far faster than the leg moves. Braking its ankle for that would throw the whole leg. */
  private discountRattle(side: number): void {
    const { jacobian, velocity } = this.situation.robot.feet[side];
    const ankles = this.ankles[side];
    const dofs = jacobian.length / 6;
    for (let n = 0; n < ankles.length; n++)
      for (let row = 3; row < 6; row++)
        this.rateErrors[ankles[n]] += jacobian[row * dofs + ROOT_DOFS + ankles[n]] * velocity[row];
  }
}

/** The feet that are down share the plan's force as the planner had them, each through the middle of its sole. */
class WrenchTask extends Task {
  private readonly shares = pairOf(() => new Float64Array(WRENCH_SIZE));
  private readonly contacts: Contacts;

  constructor(situation: Situation) {
    super('wrench', situation, { columns: range(situation.robot.v.length, 2 * WRENCH_SIZE) });
    const { model, height, robot, target, footing } = situation;
    this.contacts = { isDown: footing.isDown, soles: pairOf((side) => target.feet[side].position) };
    for (let row = 0; row < this.aims.length; row++) {
      const { heel, toe } = model.legs[row < WRENCH_SIZE ? 0 : 1];
      const lever = row % WRENCH_SIZE < 3 ? 1 : (height * (toe - heel)) / 2;
      this.weights[row] = WEIGHTS.wrench / lever / robot.state.body.mass ** 2;
    }
  }

  update(): void {
    const { wrench, state } = this.situation.target;
    shareWrench(wrench, state.centreOfMass, this.contacts, this.shares);
    for (let side = 0; side < 2; side++)
      for (let axis = 0; axis < 3; axis++) this.aims[side * WRENCH_SIZE + axis] = this.shares[side][axis];
  }
}

/** The target must be standing when they are made. */
export const tasksOf = (situation: Situation): Task[] => [
  new FootTask(situation, 0),
  new FootTask(situation, 1),
  new HandTask(situation, 0),
  new HandTask(situation, 1),
  new MomentumTask(situation),
  new TrunkTask(situation),
  new PostureTask(situation),
  new WrenchTask(situation),
];
