import { Controller, type ControllerOptions } from '../../control/controller.js';
import { AT } from '../../control/estimate/onboard/inertial-filter.js';
import { ABORTS, isOnboard, type Measurement, type MotorCommand, STAGES } from '../../control/messages.js';
import { PlanClock } from '../../control/plan-clock.js';
import { TURN } from '../../math/numbers.js';
import type { Reference } from '../../motion/reference.js';
import { type LogEvent, TickRecord } from './format.js';

/** Neither method may wait. */
export interface LogSink {
  /** The record is overwritten by the next tick. */
  tick(record: TickRecord): void;
  event(event: LogEvent): void;
}

/** A controller that tells a log all that it is told, believes and commands. */
export class LoggedController extends Controller {
  readonly record: TickRecord;
  private readonly planClock: PlanClock;
  private readonly told = new Set<string>();

  constructor(
    plan: { reference: Reference },
    options: ControllerOptions,
    private readonly log: LogSink,
  ) {
    super(plan, options);
    this.record = new TickRecord(this.jointNames.length);
    this.planClock = new PlanClock(plan.reference);
  }

  override step(measured: Measurement): MotorCommand {
    const arrival = performance.now() / 1000;
    const command = this.answer(measured);
    this.logTick(measured, command, arrival);
    return command;
  }

  /** A step in two halves, for a caller that sends the command in between. */
  answer(measured: Measurement): MotorCommand {
    return super.step(measured);
  }

  /** `arrival` is that of the state, in seconds of `performance.now`. */
  logTick(measured: Measurement, command: MotorCommand, arrival: number): void {
    this.record.fields.lateness[0] = performance.now() / 1000 - arrival;
    this.noteExchange(measured, command);
    this.noteEstimate();
    this.log.tick(this.record);
  }

  override start(by = 'a command'): void {
    super.start();
    this.note('start', by);
  }

  override stop(by = 'a command'): void {
    super.stop();
    this.note('stop', by);
  }

  override damp(by = 'a command'): void {
    super.damp();
    this.note('damp', by);
  }

  /** Only the first of each kind is kept, since a sender may repeat itself at every tick. */
  note(kind: LogEvent['kind'], text: string): void {
    if (!this.told.has(kind)) this.log.event({ t: this.loop.estimator.clock.now, kind, text });
    this.told.add(kind);
  }

  private noteExchange(measured: Measurement, command: MotorCommand): void {
    const { fields } = this.record;
    const { stage, skips, abort, fallback, q, qd, kp, kd, tau } = command;
    fields.stage[0] = STAGES.indexOf(stage);
    fields.skips[0] = skips;
    fields.abort[0] = abort ? 1 + ABORTS.indexOf(abort) : 0;
    fields.fallback[0] = fallback ? 1 + ABORTS.indexOf(fallback) : 0;
    fields.command_q.set(q);
    fields.command_qd.set(qd);
    fields.command_kp.set(kp);
    fields.command_kd.set(kd);
    fields.command_tau.set(tau);
    fields.q.set(measured.q);
    fields.qd.set(measured.qd);
    if (!isOnboard(measured)) return;
    if (measured.tau) fields.tau.set(measured.tau);
    else fields.tau.fill(Number.NaN);
    fields.gyro.set(measured.imu.gyro);
    fields.acc.set(measured.imu.acc);
    fields.orientation.set(measured.imu.orientation);
  }

  private noteEstimate(): void {
    const { fields } = this.record;
    const { estimator, sequencer, target, tracker, rope } = this.loop;
    const { robot, clock, odometry } = estimator;
    const { hands, place } = tracker.footing;
    this.planClock.follow(sequencer);
    fields.t[0] = clock.now;
    fields.plan_time[0] = this.planClock.t;
    fields.planned_q.set(target.jointAngles);
    for (let i = 0; i < fields.root.length; i++) fields.root[i] = robot.q[i];
    for (let i = 0; i < fields.root_velocity.length; i++) fields.root_velocity[i] = robot.v[i];
    fields.height_error[0] = robot.state.centreOfMass[2] - place[2] - target.state.centreOfMass[2];
    fields.rope_lag[0] = TURN * rope.lag;
    for (let side = 0; side < 2; side++) {
      let squares = 0;
      for (let x = 0; x < 3; x++)
        squares += (robot.hands[side].position[x] - hands[x] - target.grips[side].values[x]) ** 2;
      fields.hand_errors[side] = Math.sqrt(squares);
    }
    if (!estimator.isOnboard) return;
    fields.rope_pull[0] = odometry.feelsRope ? odometry.rope.share : Number.NaN;
    for (let side = 0; side < 2; side++) fields.foot_loads[side] = odometry.contacts[side].force[2];
    for (let x = 0; x < 3; x++) {
      fields.acc_bias[x] = odometry.filter.estimate[AT.accBias + x];
      fields.gyro_bias[x] = odometry.filter.estimate[AT.gyroBias + x];
    }
  }
}
