import { senseOf } from '../model/scenario.js';
import { firstPosture, type Reference } from '../motion/reference.js';
import { writeConfiguration } from '../robot/ik/whole-body.js';
import { type Frames, framesAt } from '../robot/kinematics.js';
import { dynamicsOf } from '../robot/model.js';
import { Estimator } from './estimate/estimator.js';
import { type JointState, Limiter } from './limiter.js';
import { isOnboard, type Measurement, type MotorCommand } from './messages.js';
import { Balance } from './supervise/balance.js';
import { Sequencer } from './supervise/sequencer.js';
import { Supervisor } from './supervise/supervisor.js';
import { RopeTracker } from './track/rope-tracker.js';
import { Target } from './track/target.js';
import { Tracker } from './track/tracker.js';
import { GUARD } from './tuning.js';

function firstFrames(reference: Reference): Frames {
  const body = dynamicsOf(reference.robot);
  return framesAt(body, writeConfiguration(body, firstPosture(reference), new Float64Array(body.dofs + 1)));
}

export interface LoopOptions {
  skips: number;
  /** Whether to stay `ready` until told to start. */
  wait: boolean;
  /** False when the hands are empty. */
  rope: boolean;
}

/** One tick's stages, in order: estimator, supervisor, tracker and limiter. `Controller` is its public face. */
export class ControlLoop {
  readonly estimator: Estimator;
  readonly sequencer: Sequencer;
  readonly supervisor: Supervisor;
  readonly tracker: Tracker;
  readonly rope: RopeTracker;
  readonly target: Target;
  private readonly hasRope: boolean;
  private readonly limiter: Limiter;
  private readonly command: MotorCommand;
  private readonly standingAngles: Float64Array;
  /** As they were last measured, and as they are thought to be now. */
  private readonly jointStates: readonly [JointState, JointState];

  constructor(reference: Reference, { skips, wait, rope }: LoopOptions) {
    const { robot: model, segments } = reference;
    const standing = firstFrames(reference);
    const sequencer = new Sequencer(segments, skips);
    const target = new Target(reference, standing, rope);
    this.rope = new RopeTracker(senseOf(reference.rope));
    this.hasRope = rope;
    target.follow(sequencer, this.rope);
    const height = target.state.centreOfMass[2];
    const estimator = new Estimator(reference, standing, height);
    const balance = new Balance(height, model.dimensions.footLength);
    estimator.robot.q.set(target.q);
    [this.sequencer, this.target, this.estimator] = [sequencer, target, estimator];
    this.supervisor = new Supervisor({ model, estimator, sequencer, target, balance }, wait);
    this.tracker = new Tracker(reference, standing, estimator, target);
    this.limiter = new Limiter(model.motors);
    this.limiter.reset(target);
    this.standingAngles = target.jointAngles.slice();
    const perJoint = (): Float64Array => new Float64Array(model.motors.length);
    this.jointStates = [{ jointAngles: target.jointAngles.slice(), jointSpeeds: perJoint() }, estimator.robot];
    this.command = {
      q: target.jointAngles.slice(),
      qd: perJoint(),
      kp: perJoint(),
      kd: perJoint(),
      tau: perJoint(),
      stage: 'damp',
      skips: 0,
      abort: undefined,
      fallback: undefined,
    };
  }

  tick(measured: Measurement): MotorCommand {
    const { estimator, supervisor, limiter, command } = this;
    this.estimate(measured);
    this.supervise(measured);
    this.track();
    limiter.limitTargets(command, estimator.clock, supervisor.isHolding);
    limiter.limitTorques(command, this.jointStates);
    if (estimator.isOnboard) estimator.odometry.sent.remember(command, estimator.robot, estimator.clock);
    command.stage = supervisor.stage;
    command.skips = this.sequencer.skips;
    command.abort = supervisor.abort;
    return command;
  }

  private estimate(measured: Measurement): void {
    const { estimator } = this;
    const { robot } = estimator;
    const { stage } = this.supervisor;
    const isFirst = estimator.firstStand === undefined;
    estimator.odometry.feelsRope = this.hasRope && (stage === 'start' || stage === 'skip');
    estimator.read(measured, this.target);
    if (estimator.fault !== 'bad state') {
      this.jointStates[0].jointAngles.set(robot.jointAngles);
      this.jointStates[0].jointSpeeds.set(robot.jointSpeeds);
    }
    if (isFirst) {
      this.tracker.servo.reset(robot);
      this.limiter.reset(robot);
      this.command.q.set(robot.jointAngles);
    }
    // Past that, the accelerations that were commanded say nothing of what the robot does.
    if (estimator.blindFor <= GUARD.coasting) estimator.predict();
  }

  private supervise(measured: Measurement): void {
    const { estimator, supervisor, sequencer, tracker, target, rope } = this;
    const { robot, clock, fault, odometry } = estimator;
    const { balance } = supervisor;
    if (fault === 'time jump') supervisor.endEarly(fault);
    if (odometry.isImplausible) supervisor.endEarly('bad state');
    if (estimator.blindFor > GUARD.coasting) supervisor.hold('bad state');
    else if (tracker.unsolvedFor > GUARD.coasting) supervisor.hold('no solution');
    else if (supervisor.isHolding) {
      supervisor.resume();
      tracker.servo.reset(robot);
    }
    supervisor.advance();
    if (supervisor.stage === 'damp') return;
    if (this.hasRope && supervisor.stage === 'skip' && fault !== 'bad state') {
      if (isOnboard(measured)) rope.feel(odometry.rope, clock, sequencer);
      else rope.observe(measured, clock, sequencer);
    }
    if (rope.loss) supervisor.endEarly(rope.loss);
    target.follow(sequencer, rope);
    if (fault !== 'bad state') balance.observe(estimator, target);
    if (balance.hasFallen) supervisor.giveUp('fall');
    if (balance.isUnsupported) supervisor.giveUp('unsupported');
  }

  private track(): void {
    const { estimator, supervisor, tracker, command } = this;
    const { servo } = tracker;
    if (supervisor.stage === 'damp') {
      command.fallback = supervisor.dampedFor ?? estimator.fault;
      servo.hold(command);
      return;
    }
    if (estimator.blindFor <= GUARD.coasting) tracker.solve();
    command.fallback = estimator.fault ?? (tracker.isSolved && !supervisor.isHolding ? undefined : 'no solution');
    if (supervisor.isHolding) servo.hold(command, this.standingAngles);
    else servo.drive(command);
  }
}
