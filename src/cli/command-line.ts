import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { findName } from '../io/names.js';
import { ALTERNATIVES } from '../io/scenario/keys.js';
import type { CommandLine, NextRun } from '../viz/reports/advice.js';

type TypedOption = [flag: string, value?: string];

/** A command as the user typed it. */
export interface Typed {
  command: string;
  operands: string[];
  options: TypedOption[];
}

const OF_ROBOT_FILE = ['--package', '--arg'];
const OF_SCENARIO = ['--set', '--robot', '--urdf'];

/** Commander keeps only converted values, so the words are read again. It has already refused any that are wrong. */
export function typedIn(command: Command): Typed {
  const words = command.parent?.args.slice(1) ?? [];
  const options: TypedOption[] = [];
  for (let i = 0; i < words.length && words[i] !== '--'; i++) {
    const [flag, attached] = words[i].split(/=(.*)/s);
    const option = command.options.find(({ long }) => long === flag);
    if (option) options.push(option.required ? [flag, attached ?? words[++i]] : [flag]);
  }
  return { command: command.name(), operands: command.args, options };
}

export const quoted = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** So that it is not taken for an option. */
const asOperand = (path: string): string => (path.startsWith('-') ? `./${path}` : path);

const keyOf = (assignment: string): string => assignment.split('=')[0];

function keptOptions(typed: Typed, { command, scenario, set = {}, options }: NextRun): TypedOption[] {
  const variedKeys = [options?.['--vary'] ?? []].flat().map((assignment) => keyOf(String(assignment)));
  const replacedKeys = [...Object.keys(set), ...variedKeys].flatMap(
    (key) => ALTERNATIVES.find((group) => findName(key, group) !== undefined) ?? key,
  );
  return typed.options.filter(([flag, value = '']) => {
    if (flag === '--out' || (options && flag in options)) return false;
    if (flag === '--set' && findName(keyOf(value), replacedKeys)) return false;
    if (OF_SCENARIO.includes(flag)) return scenario === undefined;
    return command === undefined || OF_ROBOT_FILE.includes(flag);
  });
}

function addedOptions({ plan, set = {}, options = {}, out }: NextRun): TypedOption[] {
  const assignments = Object.entries(set).map(([key, value]) => `${key}=${value}`);
  return Object.entries({ '--plan': plan ?? false, '--set': assignments, ...options, '--out': out }).flatMap(
    ([flag, value]): TypedOption[] => {
      if (typeof value === 'boolean') return value ? [[flag]] : [];
      return [value].flat().map((each) => [flag, String(each)]);
    },
  );
}

/** `out` is the folder of the run that was typed. */
export const commandLine = (typed: Typed, out: string): CommandLine => ({
  out,
  newFolder(name) {
    let folder = join(out, name);
    for (let count = 2; existsSync(folder); count++) folder = join(out, `${name}-${count}`);
    return folder;
  },
  write(run) {
    const given: Typed = run.plan === undefined ? typed : { ...typed, operands: [], options: [] };
    const operands = (run.scenario === undefined ? given.operands : [run.scenario]).map(asOperand);
    const options = [...keptOptions(given, run), ...addedOptions(run)].flat() as string[];
    return ['npx', 'skiprope', run.command ?? typed.command, ...operands, ...options].map(quoted).join(' ');
  },
});
