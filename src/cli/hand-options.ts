import type { Command } from 'commander';
import { HAND_OPTIONS, type HandOptions, parseHands } from '../io/capture/hands.js';
import { refuseOtherFormats, SIGNATURE_LENGTH } from '../io/capture/other-formats.js';
import { MOST_TABLE_BYTES } from '../io/table.js';
import { InputError } from '../math/errors.js';
import { DEFAULT_CUTOFF, DEFAULT_MAX_GAP } from '../sim/capture.js';
import type { HandTable } from '../sim/hands.js';
import { checkedOption } from './command.js';
import { readBytes, readText } from './files.js';

type Flagged = Omit<HandOptions, 'direction'>;

export interface HandFlags extends Flagged {
  hands?: string;
}

const FLAGS: Record<keyof Flagged, [flags: string, help: string]> = {
  left: ['--left <name>', "the left hand's marker or column prefix"],
  right: ['--right <name>', "the right hand's"],
  units: ['--units <m|cm|mm|in>', "of the positions, where the file's header does not say"],
  timeUnits: ['--time-units <s|ms|us|ns>', 'of the times, likewise'],
  up: ['--up <z|y>', "the file's axis that points up"],
  align: ['--align', 'move and turn the recording, so that the hands lie along y over the origin'],
  smooth: ['--smooth <hz>', `the cutoff, or 0 for none (default: ${DEFAULT_CUTOFF} for motion capture, else 0)`],
  maxGap: ['--max-gap <s>', `the longest gap to bridge (default: ${DEFAULT_MAX_GAP})`],
  soles: ['--soles <name>', 'a marker on a foot, which gives the jump'],
  pelvis: ['--pelvis <name>', 'a marker on the pelvis, which gives the jump'],
  takeOff: ['--take-off <s>', "a time at which the scenario's jump leaves the floor (default: 0)"],
};
const KEYS = Object.keys(FLAGS) as (keyof Flagged)[];

export function withHands(command: Command): Command {
  command.option(
    '--hands <file>',
    "a CSV file, or a TRC, Motive, Vicon or Qualisys export (default: the closed form's hands)",
  );
  for (const key of KEYS) {
    if (key === 'align') command.option(...FLAGS[key]);
    else command.addOption(checkedOption(...FLAGS[key], HAND_OPTIONS.shape[key]));
  }
  return command;
}

export function readHands(flags: HandFlags, direction: HandOptions['direction']): HandTable | undefined {
  const given = KEYS.filter((key) => flags[key] !== undefined);
  if (flags.hands !== undefined) {
    const options = Object.fromEntries(given.map((key) => [key, flags[key]]));
    // A binary file is named for what it is, before it can be refused as bad text.
    const start = readBytes(flags.hands, MOST_TABLE_BYTES).subarray(0, SIGNATURE_LENGTH);
    refuseOtherFormats(new TextDecoder().decode(start), flags.hands);
    return parseHands(readText(flags.hands, MOST_TABLE_BYTES), flags.hands, { ...options, direction });
  }
  if (given.length > 0)
    throw new InputError(`${FLAGS[given[0]][0].split(' ')[0]} says how to read --hands, which is not given.`);
  return undefined;
}
