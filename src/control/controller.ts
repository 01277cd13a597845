import { InputError, requireCount } from '../math/errors.js';
import { UNSET } from '../math/trajectory.js';
import { BLUEPRINTS, type Blueprint } from '../plan/assemble.js';
import { ROOT_DOFS, ROOT_POSE } from '../robot/multibody.js';
import type { WholeBodyPlan } from '../wholebody/plan.js';
import { BodyState } from './body-state.js';
import { Clock } from './clock.js';
import { Footing } from './footing.js';
import { gainsOf } from './gains.js';
import type { Abort, MotorCommand, RobotMeasurement } from './messages.js';
import { Predictor } from './predictor.js';
import { RopeTracker } from './rope-tracker.js';
import { Schedule } from './schedule.js';
import { Servo } from './servo.js';
import { standingFrames, Target } from './target.js';
import { GUARD } from './tuning.js';
import { WholeBodyQp } from './whole-body-qp.js';

export const MOST_CONTROLLED_SKIPS = 1_000_000;

function areReal(values: ArrayLike<number>): boolean {
  for (let i = 0; i < values.length; i++) if (!(Math.abs(values[i]) < GUARD.largest)) return false;
  return true;
}

function isUsable({ t, root, rootVelocity, q, qd, delay }: RobotMeasurement): boolean {
  const turn = root[3] * root[3] + root[4] * root[4] + root[5] * root[5] + root[6] * root[6];
  const isInTime = Number.isFinite(t) && (delay === undefined || (delay >= 0 && delay <= GUARD.longestDelay));
  return isInTime && Math.abs(turn - 1) < 0.2 && areReal(root) && areReal(rootVelocity) && areReal(q) && areReal(qd);
}

/** One tick's stages, in order. `Controller` is its public face. */
export class ControlLoop {
  readonly clock = new Clock();
  readonly schedule: Schedule;
  readonly rope: RopeTracker;
  readonly robot: BodyState;
  readonly target: Target;
  readonly footing: Footing;
  readonly qp: WholeBodyQp;
  private readonly predictor: Predictor;
  private readonly servo: Servo;
  private readonly standing: Float64Array;
  private readonly height: number;
  /** When the plan's body has come to rest. */
  private readonly restsFrom: number;
  /** How long there has been no state, or no solution, to go by. */
  private blindFor = UNSET;
  private unsolvedFor = UNSET;
  private stillFor = UNSET;
  private readonly smoothVelocity = new Float64Array(3);
  private hasFallen = false;

  constructor(plan: WholeBodyPlan, skips: number) {
    const { robot: model, motion, summary } = plan;
    const { world, jump } = summary.scenario;
    const standing = standingFrames(plan);
    this.schedule = new Schedule(motion, skips);
    this.rope = new RopeTracker(motion, jump.period / jump.turns);
    this.target = new Target(plan, standing, this.schedule.lastLanding);
    this.target.follow({ t: 0 }, this.rope);
    this.standing = this.target.q.slice();
    this.robot = new BodyState(model, standing);
    this.robot.q.set(this.standing);
    this.height = this.target.state.centreOfMass[2];
    this.footing = new Footing(this.height, world.gravity);
    this.predictor = new Predictor(standing.body.dofs);
    this.servo = new Servo(model.motors, gainsOf(plan), this.target);
    const { robot, target, footing, height } = this;
    const { flightTime: flight } = this.schedule;
    const hop = { stance: jump.period - flight, flight };
    this.qp = new WholeBodyQp({ model, robot, target, footing, height, hop }, world);
    this.restsFrom = motion.duration - (BLUEPRINTS.get(motion) as Blueprint).rules.still.after;
    this.blindFor = this.unsolvedFor = this.stillFor = 0;
  }

  tick(measured: RobotMeasurement): MotorCommand {
    const { clock, schedule, rope, robot, target, servo } = this;
    const { command } = servo;
    command.fallback = undefined;
    this.read(measured);
    schedule.follow(clock);
    if (this.blindFor === 0 && Number.isFinite(measured.ropeAngle)) rope.observe(measured, clock, schedule);
    if (rope.loss) this.abort(rope.loss);
    target.follow(schedule, rope);
    if (this.blindFor > GUARD.coasting) {
      this.abort('bad state');
      servo.hold(this.standing);
    } else {
      this.predictor.advance(clock, robot.q, robot.v);
      robot.update();
      this.control();
    }
    command.skips = schedule.skips;
    if (command.stage !== 'done') command.stage = this.hasFallen ? 'stop' : target.sample.stage;
    if (this.isAtRest()) command.stage = 'done';
    return command;
  }

  private abort(reason: Abort): void {
    this.servo.command.abort ??= reason;
    this.schedule.isStopping = true;
  }

  /** Without a usable state, it goes on from its own last estimate. */
  private read(measured: RobotMeasurement): void {
    const { clock, servo } = this;
    const { q, v } = this.robot;
    if (!isUsable(measured)) {
      clock.coast();
      this.blindFor += clock.step;
      servo.command.fallback = 'bad state';
      return;
    }
    this.blindFor = 0;
    if (!clock.read(measured)) {
      servo.command.fallback = 'time jump';
      this.abort('time jump');
    }
    for (let i = 0; i < q.length; i++) q[i] = i < ROOT_POSE ? measured.root[i] : measured.q[i - ROOT_POSE];
    for (let i = 0; i < v.length; i++) v[i] = i < ROOT_DOFS ? measured.rootVelocity[i] : measured.qd[i - ROOT_DOFS];
  }

  private control(): void {
    const { clock, robot, target, servo, qp } = this;
    this.hasFallen ||= this.isDown();
    if (this.hasFallen) {
      servo.command.abort = servo.command.fallback = 'fall';
      servo.hold();
      return;
    }
    this.footing.update(robot, target, this.schedule, clock);
    servo.observe(robot, clock);
    if (qp.solve(servo) === 'solved') {
      this.unsolvedFor = 0;
      this.predictor.remember(clock, qp.program.solution);
      servo.drive(qp.program.solution, qp.efforts);
      return;
    }
    // For a moment the last command is the best there is.
    servo.command.fallback = 'no solution';
    this.unsolvedFor += clock.step;
    if (this.unsolvedFor <= GUARD.coasting) return;
    this.abort('no solution');
    servo.hold(this.standing);
  }

  private isDown(): boolean {
    const { rotations: r, centreOfMass } = this.robot.state;
    const { rotations: planned, centreOfMass: plannedCentre } = this.target.state;
    const up = 9 * this.robot.chest.anchor.link + 6;
    const upright = r[up] * planned[up] + r[up + 1] * planned[up + 1] + r[up + 2] * planned[up + 2];
    return upright < Math.cos(GUARD.fallenTilt) || centreOfMass[2] < GUARD.fallenHeight * plannedCentre[2];
  }

  private isAtRest(): boolean {
    const { smoothVelocity, clock, robot } = this;
    let squares = 0;
    for (let axis = 0; axis < 3; axis++) {
      const velocity = robot.momentum[axis] / robot.state.body.mass;
      smoothVelocity[axis] += Math.min(1, (4 * clock.step) / GUARD.stillFor) * (velocity - smoothVelocity[axis]);
      squares += smoothVelocity[axis] * smoothVelocity[axis];
    }
    const isStill = this.schedule.t >= this.restsFrom && Math.sqrt(squares) < GUARD.stillSpeed * this.height;
    this.stillFor = isStill && !this.servo.command.fallback ? this.stillFor + clock.step : 0;
    return this.stillFor > GUARD.stillFor;
  }
}

export interface ControllerOptions {
  /** The plan's own number by default. More repeat its steady skip. */
  skips?: number;
}

/** Makes a torque-driven robot follow a plan. Call `step` 500 times a second, from rest in the plan's first posture. */
export class Controller {
  readonly jointNames: readonly string[];
  readonly #loop: ControlLoop;

  constructor(plan: WholeBodyPlan, { skips = plan.motion.skips }: ControllerOptions = {}) {
    requireCount('The number of skips', skips, 1, MOST_CONTROLLED_SKIPS);
    this.jointNames = plan.robot.tree.joints.map(({ name }) => name);
    this.#loop = new ControlLoop(plan, skips);
  }

  /** The command is overwritten by the next step, so that none allocates. */
  step(measured: RobotMeasurement): MotorCommand {
    const { root, rootVelocity, q, qd } = measured;
    const joints = this.jointNames.length;
    if (root.length !== ROOT_POSE || rootVelocity.length !== ROOT_DOFS || q.length !== joints || qd.length !== joints) {
      throw new InputError(
        `root, rootVelocity, q and qd have ${root.length}, ${rootVelocity.length}, ${q.length} and ${qd.length} numbers, but must have ${ROOT_POSE}, ${ROOT_DOFS}, ${joints} and ${joints}.`,
      );
    }
    return this.#loop.tick(measured);
  }

  /** Ends the skipping at the next landing. */
  stop(): void {
    this.#loop.schedule.isStopping = true;
  }
}
