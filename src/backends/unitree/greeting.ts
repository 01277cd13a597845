// What is listened for before any command is sent.
import { InputError } from '../../math/errors.js';
import type { WholeBodyPlan } from '../../plan/body/result.js';
import type { Inbox, Outbox } from './cyclone.js';
import { isSimulated, isSound, LowLevel, machineOf } from './low-level.js';
import { misfitOf, type Wiring } from './robots.js';

// In seconds: for the first state; for DDS to find any other program after it; and for the robot to find this one.
const WAIT = { state: 10, others: 0.7, reader: 2, matched: 0.15 };
// In nanoseconds.
const PATIENCE = 5e6;

export interface Hearing {
  states: Inbox;
  commands: Inbox;
  network: { name: string; domain: number };
  /** Lets signals and input be heard. It throws to end the wait. */
  breathe(): Promise<void>;
}

export class Greeting {
  /** The newest state with a good CRC. A simulator that runs in step is waiting for its answer. */
  latest: DataView | undefined;
  private heard = 0;
  private readonly place: string;

  constructor(private readonly hearing: Hearing) {
    this.place = `on ${hearing.network.name}, in domain ${hearing.network.domain}`;
  }

  /** Waits for the robot. Gives its `mode_machine`, and every reason not to drive it with this plan. */
  async meet(plan: WholeBodyPlan, wiring: Wiring, timeout: number): Promise<{ machine: number; objections: string[] }> {
    const { place, hearing } = this;
    await this.listen(Math.max(WAIT.state, timeout), () => this.latest !== undefined);
    if (!this.latest) {
      throw new InputError(
        this.heard > 0
          ? `All ${this.heard} states ${place} had a bad CRC, so they are not from a robot that this program knows.`
          : `No robot was heard ${place}. Name the interface that its cable is on with --interface. A robot uses domain 0, and Unitree's simulator 1.`,
      );
    }
    await this.listen(WAIT.others);
    const { latest } = this;
    const objections = [
      isSimulated(latest)
        ? hearing.network.name !== 'lo' &&
          "Its states have no CRC, tick or mode_machine, like a simulator's, which is accepted on lo alone."
        : misfitOf(plan, wiring, machineOf(latest)),
      hearing.commands.take() > 0 &&
        "Another program commands the motors. End it, or release the robot's own controller with L2+R2 on the remote.",
      new LowLevel(plan.reference, wiring).troubleIn(latest)?.text,
    ];
    return { machine: machineOf(latest), objections: objections.flatMap((text) => text || []) };
  }

  /** Until the robot has found the outbox, whatever is sent is lost. */
  async awaitReader(outbox?: Outbox): Promise<void> {
    await this.listen(WAIT.reader, () => outbox?.hasReaders() ?? true);
    if (outbox?.hasReaders() === false)
      throw new InputError(`The robot ${this.place} sends states, but does not listen for commands.`);
    await this.listen(WAIT.matched);
  }

  private async listen(duration: number, isDone = (): boolean => false): Promise<void> {
    const { states, breathe } = this.hearing;
    for (const until = performance.now() + 1000 * duration; performance.now() < until && !isDone(); await breathe()) {
      states.wait(PATIENCE);
      const count = states.take();
      const sound = states.messages.slice(0, count).findLast(isSound);
      if (sound) this.latest = new DataView(sound.buffer.slice(0));
      this.heard += count;
    }
  }
}
