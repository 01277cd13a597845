import { InputError } from '../../math/errors.js';
import { UNSET } from '../../math/trajectory.js';
import type { Reference } from '../../motion/reference.js';
import type { Frames } from '../../robot/kinematics.js';
import { BodyState } from '../body-state.js';
import { isOnboard, type Measurement } from '../messages.js';
import type { Target } from '../track/target.js';
import { Clock } from './clock.js';
import type { Stand } from './first-state.js';
import { GivenRoot } from './given-root.js';
import { Odometry } from './onboard/odometry.js';
import { Predictor } from './predictor.js';
import { isPossible, Watchdog } from './watchdog.js';

/**
 * The robot's present state, from its own sensors or from a root that is given. It is in the reference's frame: the
 * place, heading and time of the first state are the reference's own at its start.
 */
export class Estimator {
  readonly clock = new Clock();
  readonly robot: BodyState;
  readonly predictor: Predictor;
  readonly odometry: Odometry;
  /** There is none until a state has been accepted. */
  firstStand: Stand | undefined = undefined;
  /** The first state decides. */
  isOnboard = false;
  /** What was wrong with the latest measurement. */
  fault: 'bad state' | 'time jump' | undefined = undefined;
  /** How long there has been no state to go by. */
  blindFor = UNSET;
  private readonly given: GivenRoot;
  private readonly watchdog: Watchdog;

  /** `standing` is the reference's first posture, and `height` that of its centre of mass. */
  constructor({ robot: model, world }: Reference, standing: Frames, height: number) {
    this.robot = new BodyState(model, standing);
    this.predictor = new Predictor(standing.body.dofs);
    this.given = new GivenRoot(model, standing, height);
    this.odometry = new Odometry(model, standing, height, world.gravity);
    this.watchdog = new Watchdog(model.motors.length);
    this.blindFor = 0;
  }

  /** Without a usable state, it goes on from its own last estimate. `target` is what the robot was last to do. */
  read(measured: Measurement, target: Target): void {
    const { clock, robot } = this;
    if (this.firstStand && isOnboard(measured) !== this.isOnboard) {
      const [first, other] = this.isOnboard ? ['imu', 'root'] : ['root', 'imu'];
      throw new InputError(`The first state had ${first}, so every state must: this one has ${other} in its place.`);
    }
    const isReal = isPossible(measured);
    if (isReal && !this.firstStand) this.anchor(measured);
    if (isReal && !this.watchdog.isFrozen(measured, target.v)) {
      this.blindFor = 0;
      this.fault = clock.read(measured) ? undefined : 'time jump';
      if (isOnboard(measured)) this.odometry.read(measured, clock, target, robot);
      else this.given.read(measured, robot);
      return;
    }
    this.fault = 'bad state';
    if (!this.firstStand) return;
    clock.coast();
    this.blindFor += clock.step;
  }

  /** Carries the state across its age. */
  predict(): void {
    const { robot } = this;
    this.predictor.advance(this.clock, robot.q, robot.v);
    robot.update();
  }

  private anchor(measured: Measurement): void {
    this.firstStand = isOnboard(measured) ? this.odometry.anchor(measured) : this.given.anchor(measured);
    this.isOnboard = isOnboard(measured);
    this.clock.start(measured);
  }
}
