import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setImmediate } from 'node:timers/promises';
import { Command } from 'commander';
import { type Bus, openBus } from '../backends/unitree/cyclone.js';
import { awaitReader, greet, type Hearing } from '../backends/unitree/greeting.js';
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
import { UnitreeConsole } from './unitree-console.js';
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
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGTSTP'] as const;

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
async function drive(session: Session, early: string[], signalled: { by?: string }): Promise<void> {
  const obey = (line: string): void => {
    const word = line.trim().toLowerCase();
    if (word === 'start' || word === 'stop' || word === 'damp') session.obey(word, 'standard input');
    else if (word !== '') console.error(`"${line.trim()}" is not start, stop or damp.`);
  };
  const fail = (error: unknown): void => session.fail(error);
  const exit = (): void => session.giveUp('error', 'The program is exiting.');
  process.on('uncaughtException', fail).on('exit', exit);
  for (let until = Infinity; performance.now() / 1000 < until; await setImmediate()) {
    while (early.length > 0) obey(early.shift() as string);
    if (signalled.by) session.obey('damp', signalled.by);
    session.poll(PATIENCE);
    if (session.dampedAt !== undefined)
      until = session.dampedAt + (signalled.by || session.isSilent ? LINGERING.interrupted : LINGERING.usual);
  }
  process.off('uncaughtException', fail).off('exit', exit);
}

async function connect(plan: WholeBodyPlan, wiring: Wiring, bus: Bus, options: Options): Promise<void> {
  const { enableMotors: drivesMotors = false, timeout, skips = plan.motion.skips, rope } = options;
  const [lines, signalled]: [string[], { by?: string }] = [[], {}];
  const terminal = new UnitreeConsole(options, wiring);
  for (const signal of SIGNALS)
    process.on(signal, () => {
      signalled.by ??= signal === 'SIGINT' ? 'Ctrl-C' : signal;
    });
  const input = createInterface({ input: process.stdin, terminal: false }).on('line', (line) => lines.push(line));
  const hearing: Hearing = {
    states: bus.subscribe(STATES, BACKLOG),
    commands: bus.subscribe(COMMANDS, 1),
    place: `on ${options.interface}, in domain ${options.domain}`,
    isLoopback: options.interface === 'lo',
    async breathe() {
      await setImmediate();
      if (signalled.by) throw new Interruption();
    },
  };
  let log: LogFile | undefined;
  let ending = 'a refusal';
  try {
    const { machine, objections } = await greet(plan, wiring, hearing, timeout);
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
      ...hearing,
      outbox,
      timeout,
      machine,
      onChange: (status) => terminal.show(status),
    });
    if (outbox) await awaitReader(hearing, outbox);
    terminal.begin(session, machine, objections);
    hearing.states.take();
    await drive(session, lines, signalled);
    ending = signalled.by ?? 'the damping';
    terminal.end(session, log.path);
    if (session.error) throw session.error;
    process.exitCode = session.status.abort || objections.length > 0 ? 1 : 0;
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
  } finally {
    input.close();
    process.stdin.destroy();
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
