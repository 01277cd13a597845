import { writeTurn } from '../math/rotation.js';
import { massMatrix } from '../robot/dynamics.js';
import type { RobotModel } from '../robot/model.js';
import { ROOT_DOFS, ROOT_POSE } from '../robot/multibody.js';
import type { BodyState } from './body-state.js';
import type { Footing } from './footing.js';
import type { Target } from './target.js';
import { FREQUENCIES, LARGEST_ERROR, SPIN, STOP_MARGIN, WEIGHTS } from './tuning.js';

/** A force and a moment, about the middle of a sole. */
export const WRENCH_SIZE = 6;

/** All that a task reads. */
export interface Situation {
  model: RobotModel;
  robot: BodyState;
  target: Target;
  footing: Footing;
  /** Of the centre of mass, standing. */
  height: number;
}

/** Asks that some linear functions of the unknowns be near their aims. Those are the accelerations, then each foot's wrench. */
export abstract class Task {
  readonly name: string;
  readonly rows: Float64Array;
  readonly aims: Float64Array;
  readonly weights: Float64Array;
  protected readonly situation: Situation;
  protected readonly dofs: number;
  protected readonly width: number;
  /** For `pull`: how far each row's quantity, and its rate, are short of the wanted ones, and how stiffly it is drawn. */
  protected readonly errors: Float64Array;
  protected readonly rateErrors: Float64Array;
  protected readonly frequencies: Float64Array;
  protected readonly largestErrors: Float64Array;

  /** The first `lengths` rows are lengths, and the rest angles. */
  constructor(name: string, situation: Situation, size: number, lengths: number) {
    const perRow = (): Float64Array => new Float64Array(size);
    this.name = name;
    this.situation = situation;
    this.dofs = situation.robot.v.length;
    this.width = this.dofs + 2 * WRENCH_SIZE;
    this.rows = new Float64Array(size * this.width);
    [this.aims, this.weights, this.errors, this.rateErrors, this.frequencies] = Array.from({ length: 5 }, perRow);
    this.largestErrors = perRow().map((_, row) =>
      row < lengths ? LARGEST_ERROR.length * situation.height : LARGEST_ERROR.angle,
    );
  }

  abstract update(): void;

  /** Adds a critically damped spring's acceleration to each aim. */
  protected pull(): void {
    const { aims, errors, rateErrors, frequencies, largestErrors } = this;
    for (let row = 0; row < aims.length; row++) {
      const error = Math.max(-largestErrors[row], Math.min(largestErrors[row], errors[row]));
      aims[row] += frequencies[row] * (frequencies[row] * error + 2 * rateErrors[row]);
    }
  }

  protected copyJacobian(jacobian: Float64Array): void {
    const { rows, dofs, width } = this;
    for (let row = 0; row < this.aims.length; row++)
      for (let dof = 0; dof < dofs; dof++) rows[row * width + dof] = jacobian[row * dofs + dof];
  }
}

/** A loaded foot stays still and flat. One in the air follows the plan's, to where it will land. */
class FootTask extends Task {
  private readonly side: number;

  constructor(situation: Situation, side: number) {
    super(side === 0 ? 'left foot' : 'right foot', situation, 6, 3);
    this.side = side;
  }

  update(): void {
    const { aims, errors, rateErrors, side, dofs } = this;
    const { robot, target, footing, height } = this.situation;
    const foot = robot.feet[side];
    const planned = target.feet[side];
    const offset = footing.feet[side];
    const isDown = footing.isDown[side];
    const rotation = 9 * foot.anchor.link;
    this.copyJacobian(foot.jacobian);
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
      aims[row] += planned.drift[row] + (row < 3 ? offset[6 + row] : 0);
      for (let dof = 0; dof < dofs; dof++) aims[row] += planned.jacobian[row * dofs + dof] * target.a[dof];
      rateErrors[row] += planned.velocity[row] + (row < 3 ? offset[3 + row] : 0);
    }
    this.pull();
  }
}

/** A hand follows its path in the world, moved along the floor with the body. */
class HandTask extends Task {
  private readonly side: number;

  constructor(situation: Situation, side: number) {
    super(side === 0 ? 'left hand' : 'right hand', situation, 3, 3);
    this.side = side;
    this.weights.fill(WEIGHTS.hand);
    this.frequencies.fill(FREQUENCIES.hand);
  }

  update(): void {
    const { aims, errors, rateErrors } = this;
    const { robot, target, footing } = this.situation;
    const hand = robot.hands[this.side];
    const { position, velocity, acceleration } = this.side === 0 ? target.handSample.left : target.handSample.right;
    this.copyJacobian(hand.jacobian);
    errors[0] = position.x;
    errors[1] = position.y;
    errors[2] = position.z;
    rateErrors[0] = velocity.x;
    rateErrors[1] = velocity.y;
    rateErrors[2] = velocity.z;
    aims[0] = acceleration.x;
    aims[1] = acceleration.y;
    aims[2] = acceleration.z;
    for (let row = 0; row < 3; row++) {
      errors[row] += footing.hands[row] - hand.position[row];
      rateErrors[row] += footing.hands[3 + row] - hand.velocity[row];
      aims[row] += footing.hands[6 + row] - hand.drift[row];
    }
    this.pull();
  }
}

/** The ground's wrench about the centre of mass, over the mass: the plan's, and what brings the body back to the plan. */
class MomentumTask extends Task {
  /** Of the standing robot about each axis through its centre of mass, over its mass. */
  private readonly gyration = new Float64Array(3);

  constructor(situation: Situation) {
    super('momentum', situation, 6, 3);
    const { dofs } = this;
    const { height, target } = situation;
    const { body, centreOfMass } = target.state;
    const inertia = new Float64Array(dofs * dofs);
    massMatrix(target.state, inertia);
    const lever = centreOfMass.map((value, axis) => value - target.q[axis]);
    for (let axis = 0; axis < 3; axis++)
      this.gyration[axis] =
        inertia[(3 + axis) * (dofs + 1)] / body.mass - lever[(axis + 1) % 3] ** 2 - lever[(axis + 2) % 3] ** 2;
    this.weights.set([WEIGHTS.sway, WEIGHTS.sway, WEIGHTS.rise, ...Array(3).fill(WEIGHTS.spin / height ** 2)]);
    this.frequencies.set([FREQUENCIES.sway, FREQUENCIES.sway, FREQUENCIES.rise]);
  }

  update(): void {
    const { rows, aims, errors, rateErrors, width, dofs } = this;
    const { robot, target, footing } = this.situation;
    const { centreOfMass, body } = robot.state;
    const chest = 9 * robot.chest.anchor.link;
    writeTurn(robot.state.rotations, chest, target.state.rotations, chest, errors, 3);
    for (let row = 0; row < 6; row++) {
      rateErrors[row] = (target.momentum[row] - robot.momentum[row]) / body.mass;
      aims[row] = target.wrench[row] / body.mass;
      if (row < 3) errors[row] = target.state.centreOfMass[row] + footing.place[row] - centreOfMass[row];
      else aims[row] += SPIN.rate * (rateErrors[row] + SPIN.righting * this.gyration[row - 3] * errors[row]);
    }
    this.pull();
    for (let side = 0, at = dofs; side < 2; side++, at += WRENCH_SIZE) {
      const share = footing.isDown[side] ? 1 / body.mass : 0;
      const { position } = robot.feet[side];
      for (let x = 0; x < 3; x++) {
        const y = (x + 1) % 3;
        const z = (x + 2) % 3;
        rows[x * width + at + x] = rows[(3 + x) * width + at + 3 + x] = share;
        rows[(3 + x) * width + at + z] = share * (position[y] - centreOfMass[y]);
        rows[(3 + x) * width + at + y] = -share * (position[z] - centreOfMass[z]);
      }
    }
  }
}

/** The chest turns as the plan's does. It is the heavy part, and one that leans loads the waist. */
class TrunkTask extends Task {
  constructor(situation: Situation) {
    super('trunk', situation, 3, 0);
    this.weights.fill(WEIGHTS.trunk * situation.height ** 2);
    this.frequencies.fill(FREQUENCIES.trunk);
  }

  update(): void {
    const { rows, aims, dofs, width } = this;
    const { robot, target } = this.situation;
    const rotation = 9 * robot.chest.anchor.link;
    writeTurn(robot.state.rotations, rotation, target.state.rotations, rotation, this.errors, 0);
    for (let row = 0; row < 3; row++) {
      aims[row] = target.chest.drift[3 + row] - robot.chest.drift[3 + row];
      this.rateErrors[row] = target.chest.velocity[3 + row] - robot.chest.velocity[3 + row];
      for (let dof = 0, at = (3 + row) * dofs; dof < dofs; dof++, at++) {
        rows[row * width + dof] = robot.chest.jacobian[at];
        aims[row] += target.chest.jacobian[at] * target.a[dof];
      }
    }
    this.pull();
  }
}

/** Each joint moves as the plan's does, and brakes before its stop. */
class PostureTask extends Task {
  private readonly lower: Float64Array;
  private readonly upper: Float64Array;

  constructor(situation: Situation) {
    const { joints } = situation.model.tree;
    super('posture', situation, joints.length, 0);
    for (let joint = 0; joint < joints.length; joint++) this.rows[joint * this.width + ROOT_DOFS + joint] = 1;
    this.frequencies.fill(FREQUENCIES.posture);
    const margins = joints.map(({ lower, upper }) => Math.min(STOP_MARGIN, (upper - lower) / 4));
    this.lower = Float64Array.from(joints, ({ lower }, joint) => lower + margins[joint]);
    this.upper = Float64Array.from(joints, ({ upper }, joint) => upper - margins[joint]);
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
    const { robot, target, height } = this.situation;
    for (let joint = 0; joint < aims.length; joint++) {
      aims[joint] = target.a[ROOT_DOFS + joint];
      this.errors[joint] = target.q[ROOT_POSE + joint] - robot.q[ROOT_POSE + joint];
      this.rateErrors[joint] = target.v[ROOT_DOFS + joint] - robot.v[ROOT_DOFS + joint];
    }
    this.pull();
    const frequency = FREQUENCIES.jointStop;
    for (let joint = 0; joint < aims.length; joint++) {
      const lower = Math.min(this.lower[joint], target.q[ROOT_POSE + joint]);
      const upper = Math.max(this.upper[joint], target.q[ROOT_POSE + joint]);
      const position = robot.q[ROOT_POSE + joint];
      // Where a speed that the plan does not have would carry it.
      const ahead = position - (2 * this.rateErrors[joint]) / frequency;
      const excess = ahead - Math.max(lower, Math.min(upper, ahead));
      aims[joint] -= frequency * frequency * excess;
      weights[joint] =
        (WEIGHTS.posture + WEIGHTS.jointStop * Math.min(1, Math.abs(excess) / (5 * STOP_MARGIN))) * height * height;
    }
  }
}

/** Each foot bears half of the plan's force, through the middle of its sole. */
class WrenchTask extends Task {
  constructor(situation: Situation) {
    super('wrench', situation, 2 * WRENCH_SIZE, 0);
    const { model, height, robot } = situation;
    for (let row = 0; row < this.aims.length; row++) {
      const { heel, toe } = model.legs[row < WRENCH_SIZE ? 0 : 1];
      this.rows[row * this.width + this.dofs + row] = 1 / robot.state.body.mass;
      this.weights[row] = WEIGHTS.wrench / (row % WRENCH_SIZE < 3 ? 1 : (height * (toe - heel)) / 2);
    }
  }

  update(): void {
    const { target, footing } = this.situation;
    for (let side = 0; side < 2; side++)
      for (let axis = 0; axis < 3; axis++)
        this.aims[side * WRENCH_SIZE + axis] = footing.isDown[side]
          ? target.wrench[axis] / target.state.body.mass / 2
          : 0;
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
