import { type Abort, CONTROL_RATE, type ControlStage } from '../../control/messages.js';
import { gainsOf } from '../../control/track/gains.js';
import { GUARD } from '../../control/tuning.js';
import type { HostAbort } from '../../io/log/format.js';
import type { LoggedController } from '../../io/log/logged-controller.js';
import { InputError, orRefusal } from '../../math/errors.js';
import { milliseconds, seconds } from '../../math/format.js';
import type { Reference } from '../../motion/reference.js';
import type { Inbox, Outbox } from './cyclone.js';
import { isSound, keysOf, LowLevel, type Torques, tickOf } from './low-level.js';
import { KEYS } from './messages.js';
import { RobotClock } from './robot-clock.js';
import type { Wiring } from './robots.js';

// In seconds of the robot's: it is only damped at first.
const DAMPED_START = 0.01;
// In seconds: motors that only hold a posture do not keep a robot up, and a blind controller cannot see it fall.
const LONGEST_HOLD = 0.3;
/** In seconds: the skipping ends if one state has waited for the first, or those of the last `over` for the second on average. */
const LATE = { once: 0.02, mean: 0.003, over: 0.25 };

const bit = (key: (typeof KEYS)[number]): number => 1 << KEYS.indexOf(key);
const [START, SELECT, L2, B] = [bit('start'), bit('select'), bit('L2'), bit('B')];

/** How far the robot has gone on since a state, in seconds. A simulator that waits for each command has not. */
const ticksBetween = (state: DataView, newest: DataView): number =>
  state !== newest && isSound(newest) ? Math.max(0, (tickOf(newest) - tickOf(state)) | 0) / 1000 : 0;

export interface Status {
  stage: ControlStage;
  abort?: Abort | HostAbort;
  /** What happened, where the abort does not say it all. */
  reason?: string;
}

export interface Link {
  states: Inbox;
  /** Those of any other program. */
  commands: Inbox;
  /** Without it, the session only listens. */
  outbox?: Outbox;
  /** The robot's `mode_machine`, which each command must repeat. */
  machine: number;
  /** In seconds of the computer's. */
  timeout: number;
  onChange(status: Status): void;
}

/** The controller on a robot's bus. Whatever goes wrong, it ends in damping, for good. */
export class Session {
  readonly clock = new RobotClock();
  readonly wire: LowLevel;
  status: Status = { stage: 'damp' };
  readonly counts = { ticks: 0, badCrc: 0, skips: 0 };
  /** The remote's, as bits. They count as held at first, so that a key that is stuck starts nothing. */
  keys = 0xffff;
  /** On the computer's clock. */
  heardAt = Number.NaN;
  dampedAt: number | undefined = undefined;
  /** An error of the program's own. */
  error: unknown;
  private readonly damping: Torques;
  private waited = 0;
  private controlledAt = 0;
  private meanOverdue = 0;
  private now = 0;

  constructor(
    reference: Reference,
    wiring: Wiring,
    private readonly controller: LoggedController,
    private readonly link: Link,
  ) {
    this.wire = new LowLevel(reference, wiring);
    const zeros = new Float64Array(wiring.slots.length);
    this.damping = { q: zeros, qd: zeros, kp: zeros, tau: zeros, kd: gainsOf(reference).kd };
    if (!link.outbox) controller.damp('listening');
  }

  get isSilent(): boolean {
    return this.now - this.heardAt > this.link.timeout;
  }

  /** Answers the states that have come, or else `first`, which came earlier. `patience` is in nanoseconds. */
  poll(patience: number, first?: DataView): void {
    const { states, commands, outbox, timeout } = this.link;
    try {
      states.wait(patience);
      this.now = performance.now() / 1000;
      const count = states.take();
      if (Number.isNaN(this.heardAt)) this.heardAt = this.now;
      if (outbox && commands.take() > 0)
        this.giveUp('other commander', 'Another program has begun to command the motors.');
      if (first && count === 0) this.receive(first, first, 0);
      for (let i = 0; i < count; i++) this.receive(states.messages[i], states.messages[count - 1], states.ages[i]);
      if (this.isSilent) this.giveUp('silence', `No new state came for ${seconds(timeout)}.`);
      // A robot that cannot be heard may still hear.
      if (this.isSilent) this.sendDamping();
    } catch (error) {
      this.fail(error);
    }
  }

  fail(error: unknown): void {
    this.error ??= error;
    this.giveUp('error', error instanceof Error ? error.message : String(error));
  }

  /** `by` is for the log. */
  obey(command: 'start' | 'stop' | 'damp', by: string): void {
    this.controller[command](by);
    if (command === 'damp') this.giveUp(undefined, `It was damped by ${by}.`);
  }

  /** It does not wait for the next state. */
  giveUp(abort: HostAbort | undefined, reason: string): void {
    if (this.dampedAt !== undefined) return;
    this.dampedAt = performance.now() / 1000;
    this.sendDamping();
    if (abort) this.controller.note(abort, reason);
    this.controller.damp(abort);
    this.report({ stage: 'damp', abort: abort ?? this.status.abort, reason });
  }

  /** `age` is how long before the newest it was sent. */
  private receive(state: DataView, newest: DataView, age: number): void {
    const { wire, clock, link } = this;
    if (!isSound(state)) {
      this.counts.badCrc++;
      return;
    }
    const kind = clock.read(state, this.now - age);
    this.watch(state);
    if (kind === 'repeated') link.outbox?.send(wire.bytes);
    if (kind === 'early') wire.pass(state);
    if (kind !== 'due') return;
    this.heardAt = this.now;
    wire.read(state);
    wire.measured.t = clock.t;
    this.waited = tickOf(state) === 0 ? age : ticksBetween(state, newest);
    this.keepUp();
    if (clock.t < DAMPED_START || this.error) this.sendDamping();
    else if (link.outbox) this.step();
    else this.listen();
  }

  /** A robot that is only listened to may lie on the floor until it is stood up. */
  private listen(): void {
    const refusal = orRefusal(() => this.step());
    if (refusal instanceof InputError && !this.status.reason) this.report({ stage: 'damp', reason: refusal.message });
  }

  private watch(state: DataView): void {
    const keys = keysOf(state);
    const pressed = keys & ~this.keys;
    this.keys = keys;
    if (!this.link.outbox) return;
    const trouble = this.wire.troubleIn(state);
    if (trouble) this.giveUp(trouble.kind, trouble.text);
    if (keys & SELECT || (keys & L2 && keys & B)) this.obey('damp', 'the remote');
    else if (pressed & B) this.obey('stop', 'the remote');
    // Whoever presses it earlier may still be holding the robot when it is ready.
    else if (pressed & START && this.status.stage === 'ready') this.obey('start', 'the remote');
  }

  private keepUp(): void {
    const { stage, abort } = this.status;
    const { gap } = this.clock;
    const overdue = this.waited + Math.max(0, gap - GUARD.longestSample);
    this.meanOverdue += Math.min(1, Math.max(gap, 1 / CONTROL_RATE) / LATE.over) * (overdue - this.meanOverdue);
    if (abort || (stage !== 'start' && stage !== 'skip') || (overdue < LATE.once && this.meanOverdue < LATE.mean))
      return;
    const reason = `A command was ${milliseconds(overdue)} late, and the last ones ${milliseconds(this.meanOverdue)} on average.`;
    this.controller.note('late', reason);
    this.controller.stop('late');
    this.report({ stage, abort: 'late', reason });
  }

  private step(): void {
    const { wire, link, status, counts } = this;
    const command = this.controller.answer(wire.measured);
    const { stage, abort = status.abort } = command;
    if (this.dampedAt === undefined) link.outbox?.send(wire.write(command, link.machine));
    else this.sendDamping();
    this.controller.logTick(wire.measured, command, this.now - this.waited);
    counts.ticks++;
    counts.skips = command.skips;
    if (this.dampedAt !== undefined) return;
    if (stage === 'damp' && abort && link.outbox) this.dampedAt = this.now;
    const shown = stage === 'damp' ? abort : (status.abort ?? abort);
    if (stage !== status.stage || shown !== status.abort) this.report({ stage, abort: shown });
    if (!command.fallback || stage === 'damp') this.controlledAt = this.clock.t;
    else if (this.clock.t - this.controlledAt > LONGEST_HOLD)
      this.giveUp(
        undefined,
        `For ${seconds(LONGEST_HOLD)} the controller has had ${command.fallback === 'bad state' ? 'no usable state' : 'no solution'}.`,
      );
  }

  private sendDamping(): void {
    this.link.outbox?.send(this.wire.write(this.damping, this.link.machine));
  }

  private report(status: Status): void {
    this.status = status;
    this.link.onChange(status);
  }
}
