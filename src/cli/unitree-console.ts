import { createWriteStream, readFileSync } from 'node:fs';
import { createInterface, type Interface } from 'node:readline';
import { KEYS } from '../backends/unitree/messages.js';
import type { Wiring } from '../backends/unitree/robots.js';
import type { Session, Status } from '../backends/unitree/session.js';
import type { ControlStage } from '../control/messages.js';
import { degrees } from '../math/format.js';
import { quoted } from './command-line.js';

const HINTS: Partial<Record<ControlStage, string>> = {
  prepare: 'It is moving to its first posture.',
  ready:
    'To skip, press start on the remote or type start. B or stop ends the skipping; L2+B or damp lets the robot sink.',
  done: 'It stands until it is damped. Take up the sling, and then press Ctrl-C.',
};

const ORDERS = ['start', 'stop', 'damp'] as const;
export type Order = (typeof ORDERS)[number];

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGTSTP'] as const;

/** A job in the background that read its terminal would be stopped, with its last command in force. */
function mayReadInput(): boolean {
  if (!process.stdin.isTTY) return true;
  const [, , group, , , foreground] = readFileSync('/proc/self/stat', 'utf8')
    .replace(/^.*\) /s, '')
    .split(' ');
  return group === foreground;
}

/** Node waits for a terminal, which Ctrl-S can pause. A file's stream waits in another thread. */
const unblocked = (stream: NodeJS.WriteStream & { fd: number }): NodeJS.WritableStream =>
  stream.isTTY ? createWriteStream('', { fd: stream.fd, autoClose: false }).on('error', () => {}) : stream;

/** What `unitree` is told and prints. With --json, standard output has the changes of stage and nothing else. */
export class UnitreeConsole {
  /** Those that have not yet been obeyed. */
  readonly typed: Order[] = [];
  /** The first that came. */
  signal: string | undefined;
  private readonly input: Interface | undefined;
  private readonly console = new console.Console(unblocked(process.stdout), unblocked(process.stderr));
  private last = '';
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly options: { json?: boolean; enableMotors?: boolean; plan: string },
    private readonly wiring: Wiring,
  ) {
    for (const signal of SIGNALS)
      process.on(signal, () => {
        this.signal ??= signal === 'SIGINT' ? 'Ctrl-C' : signal;
      });
    this.input = mayReadInput() ? createInterface({ input: process.stdin, terminal: false }) : undefined;
    this.input?.on('line', (line) => {
      const order = ORDERS.find((word) => word === line.trim().toLowerCase());
      if (order) this.typed.push(order);
      else if (line.trim() !== '') this.console.error(`"${line.trim()}" is not start, stop or damp.`);
    });
  }

  begin(session: Session, machine: number, objections: readonly string[]): void {
    const { enableMotors } = this.options;
    this.say(`The plan is for the ${this.wiring.robot}, and the robot's mode_machine is ${machine}.`);
    this.say(
      enableMotors
        ? 'The motors are enabled.'
        : 'Only listening: nothing is sent without --enable-motors. Ctrl-C ends it.',
    );
    for (const objection of objections)
      this.console.error(`warning: It would refuse to drive this robot. ${objection}`);
    this.show(session.status);
    if (enableMotors) return;
    let ticks = 0;
    this.timer = setInterval(() => {
      this.say(`${session.counts.ticks - ticks} ticks a second; ${this.readings(session)}`);
      ticks = session.counts.ticks;
    }, 1000).unref();
  }

  show({ stage, abort, reason }: Status): void {
    const line = this.options.json
      ? JSON.stringify({ stage, abort, reason })
      : [`${stage}${abort ? ` (${abort})` : ''}`, reason ?? HINTS[stage]].filter(Boolean).join(': ');
    if (line !== this.last) this.console.log(line);
    this.last = line;
  }

  end({ counts }: Session, log: string): void {
    this.say(`${counts.skips} skips in ${counts.ticks} ticks; ${counts.badCrc} states had a bad CRC. To see the run:`);
    this.say(`  npx skiprope review --plan ${quoted(this.options.plan)} --log ${quoted(log)}`);
  }

  close(): void {
    clearInterval(this.timer);
    this.input?.close();
    process.stdin.destroy();
  }

  private readings({ wire, counts, keys }: Session): string {
    const { orientation, acc } = wire.measured.imu;
    const tilt = 2 * Math.asin(Math.min(1, Math.hypot(orientation[0], orientation[1])));
    const held = KEYS.filter((_, bit) => keys & (1 << bit)).join('+') || 'none';
    return `IMU tilted by ${degrees(tilt)}, feeling ${Math.hypot(acc[0], acc[1], acc[2]).toFixed(1)} m/s²; keys: ${held}; bad CRCs: ${counts.badCrc}`;
  }

  private say(text: string): void {
    this.console[this.options.json ? 'error' : 'log'](text);
  }
}
