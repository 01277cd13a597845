import { UNSET } from '../../math/trajectory.js';
import type { Reference } from '../../motion/reference.js';
import type { Frames } from '../../robot/kinematics.js';
import type { Estimator } from '../estimate/estimator.js';
import { Footing } from './footing.js';
import { gainsOf } from './gains.js';
import { Servo } from './servo.js';
import type { Target } from './target.js';
import { WholeBodyQp } from './whole-body-qp.js';

/** Finds the torques with which the robot best follows its target. */
export class Tracker {
  readonly servo: Servo;
  readonly footing: Footing;
  readonly qp: WholeBodyQp;
  /** How long there has been no solution. Until there is one, the servo has the last. */
  unsolvedFor = UNSET;
  isSolved = true;
  private readonly estimator: Estimator;
  private readonly target: Target;

  /** The target must be at the reference's start, which is `standing`. */
  constructor(reference: Reference, standing: Frames, estimator: Estimator, target: Target) {
    const { robot: model, world } = reference;
    const height = target.state.centreOfMass[2];
    this.estimator = estimator;
    this.target = target;
    this.footing = new Footing(height, world.gravity);
    this.servo = new Servo(model, gainsOf(reference));
    const { footing } = this;
    const situation = { model, standing, robot: estimator.robot, target, footing, height };
    this.qp = new WholeBodyQp(situation, world);
    this.unsolvedFor = 0;
  }

  solve(): void {
    const { servo, qp } = this;
    const { robot, clock, predictor } = this.estimator;
    this.footing.update(robot, this.target, clock);
    servo.observe(robot, clock);
    this.isSolved = qp.solve(servo.efforts) === 'solved';
    this.unsolvedFor = this.isSolved ? 0 : this.unsolvedFor + clock.step;
    if (!this.isSolved) return;
    predictor.remember(clock, qp.program.solution);
    servo.accept(qp.program.solution, qp.efforts);
  }
}
