// The controller's protocol: one JSON object a line, each way.
import type { Controller } from '../control/controller.js';
import { CONTROL_RATE, type ImuReading, type Measurement, type MotorCommand } from '../control/messages.js';
import { InputError, orRefusal } from '../math/errors.js';
import { refusal } from './schemas.js';
import { isMapping } from './yaml.js';

/** In characters: room for a robot of a thousand joints. */
export const LONGEST_LINE = 100_000;

type Message = Record<string, unknown>;

function parseLine(line: string): Message {
  if (line.length > LONGEST_LINE) throw new InputError(`The line is longer than ${LONGEST_LINE} characters.`);
  let message: unknown;
  try {
    message = JSON.parse(line.trim());
  } catch (error) {
    throw new InputError(`The line is not JSON: ${(error as Error).message}`);
  }
  if (isMapping(message)) return message;
  throw refusal('The line', message, 'but must be a JSON object');
}

// These run 500 times a second, so they are not schemas.
function numberAt(message: Message, key: string): number {
  const value = message[key];
  if (typeof value === 'number') return value;
  throw value === undefined ? new InputError(`${key} is missing.`) : refusal(key, value, 'but must be a number');
}

function numbersAt(message: Message, key: string, name = key): number[] {
  const list = message[key];
  if (list === undefined) throw new InputError(`${name} is missing.`);
  if (!Array.isArray(list)) throw refusal(name, list, 'but must be a list of numbers');
  const bad = list.findIndex((value) => typeof value !== 'number');
  if (bad >= 0) throw refusal(`${name}[${bad}]`, list[bad], 'but must be a number');
  return list;
}

const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

function imuOf({ imu }: Message): ImuReading {
  if (!isMapping(imu)) throw refusal('imu', imu, 'but must have gyro, acc and orientation');
  return {
    gyro: numbersAt(imu, 'gyro', 'imu.gyro'),
    acc: numbersAt(imu, 'acc', 'imu.acc'),
    orientation: numbersAt(imu, 'orientation', 'imu.orientation'),
  };
}

function measurementOf(message: Message): Measurement {
  const t = numberAt(message, 't');
  const delay = isGiven(message.delay) ? numberAt(message, 'delay') : undefined;
  if (!isGiven(message.root) && isGiven(message.imu)) {
    const tau = isGiven(message.tau) ? numbersAt(message, 'tau') : undefined;
    return { t, imu: imuOf(message), q: numbersAt(message, 'q'), qd: numbersAt(message, 'qd'), tau, delay };
  }
  if (message.root === undefined) throw new InputError('root is missing, and there is no imu in its place.');
  return {
    t,
    root: numbersAt(message, 'root'),
    rootVelocity: numbersAt(message, 'rootVelocity'),
    q: numbersAt(message, 'q'),
    qd: numbersAt(message, 'qd'),
    ropeAngle: isGiven(message.ropeAngle) ? numberAt(message, 'ropeAngle') : undefined,
    delay,
  };
}

function obey(controller: Controller, line: string): MotorCommand {
  const message = parseLine(line);
  const { command } = message;
  // A command counts even if the state beside it cannot be read.
  if (command === 'start' || command === 'stop' || command === 'damp') controller[command]();
  else if (isGiven(command)) throw refusal('command', command, 'but must be "start", "stop" or "damp"');
  return controller.step(measurementOf(message));
}

export const headerLine = ({ jointNames }: Controller): string =>
  `${JSON.stringify({ jointNames, rate: CONTROL_RATE })}\n`;

export function answerLine(controller: Controller, line: string): string {
  const command = orRefusal(() => obey(controller, line));
  if (command instanceof InputError) return `${JSON.stringify({ error: command.message })}\n`;
  const { q, qd, kp, kd, tau, stage, skips, abort, fallback } = command;
  const answer = { q: [...q], qd: [...qd], kp: [...kp], kd: [...kd], tau: [...tau], stage, skips, abort, fallback };
  return `${JSON.stringify(answer)}\n`;
}

/** The answers to text that comes in any pieces. Of a line that is too long it holds no more than shows that. */
export async function* answerLines(controller: Controller, pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let unfinished = '';
  for await (const piece of pieces) {
    const lines = (unfinished + piece).split('\n');
    unfinished = (lines.pop() as string).slice(0, LONGEST_LINE + 1);
    for (const line of lines) yield answerLine(controller, line);
  }
  if (unfinished !== '') yield answerLine(controller, unfinished);
}
