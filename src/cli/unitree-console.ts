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

/** What `unitree` prints. With --json, standard output has the changes of stage and nothing else. */
export class UnitreeConsole {
  private last = '';
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly options: { json?: boolean; enableMotors?: boolean; plan: string },
    private readonly wiring: Wiring,
  ) {}

  begin(session: Session, machine: number, objections: readonly string[]): void {
    const { enableMotors } = this.options;
    this.say(`The plan is for the ${this.wiring.robot}, and the robot's mode_machine is ${machine}.`);
    this.say(
      enableMotors
        ? 'The motors are enabled.'
        : 'Only listening: nothing is sent without --enable-motors. Ctrl-C ends it.',
    );
    for (const objection of objections) console.error(`warning: It would refuse to drive this robot. ${objection}`);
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
    if (line !== this.last) console.log(line);
    this.last = line;
  }

  end({ counts }: Session, log: string): void {
    clearInterval(this.timer);
    this.say(`${counts.skips} skips in ${counts.ticks} ticks; ${counts.badCrc} states had a bad CRC. To see the run:`);
    this.say(`  npx skiprope review --plan ${quoted(this.options.plan)} --log ${quoted(log)}`);
  }

  private readings({ wire, counts, keys }: Session): string {
    const { orientation, acc } = wire.measured.imu;
    const tilt = 2 * Math.asin(Math.min(1, Math.hypot(orientation[0], orientation[1])));
    const held = KEYS.filter((_, bit) => keys & (1 << bit)).join('+') || 'none';
    return `IMU tilted by ${degrees(tilt)}, feeling ${Math.hypot(acc[0], acc[1], acc[2]).toFixed(1)} m/s²; keys: ${held}; bad CRCs: ${counts.badCrc}`;
  }

  private say(text: string): void {
    console[this.options.json ? 'error' : 'log'](text);
  }
}
