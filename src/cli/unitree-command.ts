import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Command } from 'commander';
import { type Bus, openBus } from '../backends/unitree/cyclone.js';
import { Greeting } from '../backends/unitree/greeting.js';
import { COMMANDS, STATES } from '../backends/unitree/messages.js';
import { type Wiring, wiringOf } from '../backends/unitree/robots.js';
import { Session } from '../backends/unitree/session.js';
import { Controller } from '../control/controller.js';
import { LoggedController } from '../io/log/logged-controller.js';
import { ranged, whole } from '../io/schemas.js';
import { InputError } from '../math/errors.js';
import type { WholeBodyPlan } from '../plan/body/result.js';
import { checkedOption } from './command.js';
import { withControllerOptions } from './controller-options.js';
import { LogFile, NO_LOG } from './log-file.js';
import { readPlan } from './plan-folder.js';
import { type Order, UnitreeConsole } from './unitree-console.js';
import { warmUp } from './warm-up.js';

interface Options {
  plan: string;
  skips?: number;
  rope: boolean;
  interface: string;
  domain: number;
  enableMotors?: boolean;
  timeout: number;
  json?: boolean;
  out: string;
}

// A quarter of a second of states, at 1,000 a second.
const BACKLOG = 256;
// In nanoseconds: the longest that a signal or a typed line waits.
const PATIENCE = 2e6;
// In seconds: how long it goes on damping before it exits, so that the log has the robot's coming to rest.
const LINGERING = { usual: 3, interrupted: 0.3 };

class Interruption extends Error {}

function checkPlan({ summary }: WholeBodyPlan): void {
  if (summary.verdict !== 'ok')
    throw new InputError(`This plan is not ok, so it may not drive a robot. ${summary.problems[0]}`);
  if (!('rehearsal' in summary))
    console.error('warning: This plan has not been rehearsed. Run `skiprope rehearse --sensors onboard` first.');
}

function checkInterface(name: string): void {
  const names = Object.keys(networkInterfaces());
  if (!names.includes(name))
    throw new InputError(`--interface is ${name}, but those that are up are: ${names.join(', ')}.`);
}

/** From here on, nothing ends the program without damping the robot first. */
async function drive(session: Session, terminal: UnitreeConsole, first?: DataView): Promise<void> {
  const fail = (error: unknown): void => session.fail(error);
  const exit = (): void => session.giveUp('error', 'The program is exiting.');
  process.on('uncaughtException', fail).on('exit', exit);
  session.poll(0, first);
  for (let until = Infinity; performance.now() / 1000 < until; await setImmediate()) {
    const { typed, signal } = terminal;
    while (typed.length > 0) session.obey(typed.shift() as Order, 'standard input');
    if (signal) session.obey('damp', signal);
    session.poll(PATIENCE);
    if (session.dampedAt !== undefined)
      until = session.dampedAt + (signal || session.isSilent ? LINGERING.interrupted : LINGERING.usual);
  }
  process.off('uncaughtException', fail).off('exit', exit);
}

async function connect(plan: WholeBodyPlan, wiring: Wiring, bus: Bus, options: Options): Promise<void> {
  const { enableMotors: drivesMotors = false, timeout, skips = plan.motion.skips, rope } = options;
  const terminal = new UnitreeConsole(options, wiring);
  const [states, commands] = [bus.subscribe(STATES, BACKLOG), bus.subscribe(COMMANDS, 1)];
  const breathe = async (): Promise<void> => {
    await setImmediate();
    if (terminal.signal) throw new Interruption();
  };
  const greeting = new Greeting({
    states,
    commands,
    network: { name: options.interface, domain: options.domain },
    breathe,
  });
  let log: LogFile | undefined;
  let ending = 'a refusal';
  try {
    const { machine, objections } = await greeting.meet(plan, wiring, timeout);
    if (drivesMotors && objections.length > 0) throw new InputError(objections.join(' '));
    const name = `run-${new Date().toISOString().replace(/[:.]/g, '-')}.mcap`;
    log = await LogFile.open(join(options.out, name), plan.reference, {
      command: 'unitree',
      skips,
      hasRope: rope,
      drivesMotors,
    });
    const controller = new LoggedController(plan, { skips, rope, wait: true }, log);
    for (const objection of objections) log.event({ t: 0, kind: 'refused', text: objection });
    const outbox = drivesMotors ? bus.publish(COMMANDS) : undefined;
    const session = new Session(plan.reference, wiring, controller, {
      states,
      commands,
      outbox,
      timeout,
      machine,
      onChange: (status) => terminal.show(status),
    });
    await greeting.awaitReader(outbox);
    terminal.begin(session, machine, objections);
    await drive(session, terminal, greeting.latest);
    ending = terminal.signal ?? 'the damping';
    terminal.end(session, log.path);
    if (session.error) throw session.error;
    process.exitCode = session.status.abort || objections.length > 0 ? 1 : 0;
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
  } finally {
    terminal.close();
    await log?.close(ending);
  }
}

async function run(options: Options): Promise<void> {
  const plan = readPlan(options.plan);
  const wiring = wiringOf(plan);
  if (options.enableMotors) checkPlan(plan);
  // It refuses a number of skips that the plan cannot make.
  void new Controller(plan, options);
  checkInterface(options.interface);
  const bus = await openBus({ name: options.interface, domain: options.domain });
  try {
    warmUp(plan, ['onboard'], (trial) => {
      const controller = new LoggedController(plan, trial, NO_LOG);
      return (state) => controller.step(state);
    });
    await connect(plan, wiring, bus, options);
  } finally {
    bus.close();
  }
}

export const unitreeCommand = (): Command =>
  withControllerOptions(new Command('unitree'))
    .description("the controller on a Unitree G1, R1 or H1-2, over Unitree's own DDS; it has not run on hardware")
    .option('--interface <name>', "the network interface that the robot's cable is on", 'lo')
    .addOption(
      checkedOption('--domain <n>', "of DDS: 0 for a robot, 1 for Unitree's simulator", whole(0, 232)).default(0),
    )
    .option('--enable-motors', 'drive the robot; without this it only listens')
    .addOption(
      checkedOption('--timeout <s>', 'the silence after which it damps', ranged('time', 0.005, 3600)).default(0.1),
    )
    .option('--json', 'print a line of JSON at each change of stage')
    .option('--out <dir>', 'the folder for the log', join('out', 'unitree'))
    .action(run);
