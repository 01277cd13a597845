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
  /** For messages. */
  place: string;
  isLoopback: boolean;
  /** Lets signals and input be heard. It throws to end the wait. */
  breathe(): Promise<void>;
}

async function listen(
  { states, breathe }: Hearing,
  duration: number,
  isDone: (count: number) => boolean,
): Promise<void> {
  for (const until = performance.now() + 1000 * duration; performance.now() < until; await breathe()) {
    states.wait(PATIENCE);
    if (isDone(states.take())) return;
  }
}

/** Waits for the robot. Gives its `mode_machine`, and every reason not to drive it with this plan. */
export async function greet(
  plan: WholeBodyPlan,
  wiring: Wiring,
  hearing: Hearing,
  timeout: number,
): Promise<{ machine: number; objections: string[] }> {
  const { states, commands, place, isLoopback } = hearing;
  let [latest, heard]: [DataView | undefined, number] = [undefined, 0];
  const keepLatest = (count: number): boolean => {
    const sound = states.messages.slice(0, count).findLast(isSound);
    if (sound) latest = new DataView(sound.buffer.slice(0));
    heard += count;
    return latest !== undefined;
  };
  await listen(hearing, Math.max(WAIT.state, timeout), keepLatest);
  if (!latest) {
    throw new InputError(
      heard > 0
        ? `All ${heard} states ${place} had a bad CRC, so they are not from a robot that this program knows.`
        : `No robot was heard ${place}. Name the interface that its cable is on with --interface. A robot uses domain 0, and Unitree's simulator 1.`,
    );
  }
  await listen(hearing, WAIT.others, (count) => !keepLatest(count));
  const objections = [
    isSimulated(latest) && isLoopback ? undefined : misfitOf(plan, wiring, machineOf(latest)),
    commands.take() > 0
      ? "Another program commands the motors. End it, or release the robot's own controller with L2+R2 on the remote."
      : undefined,
    new LowLevel(plan.reference, wiring).troubleIn(latest)?.text,
  ];
  return { machine: machineOf(latest), objections: objections.filter((text) => text !== undefined) };
}

/** Until the robot has found the outbox, whatever is sent is lost. */
export async function awaitReader(hearing: Hearing, outbox: Outbox): Promise<void> {
  await listen(hearing, WAIT.reader, () => outbox.hasReaders());
  if (!outbox.hasReaders())
    throw new InputError(`The robot ${hearing.place} sends states, but does not listen for commands.`);
  await listen(hearing, WAIT.matched, () => false);
}
