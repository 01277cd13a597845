import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { Command, Option } from 'commander';
import type { ZodType } from 'zod';
import { FLAGS } from '../io/flags.js';
import { presetNames } from '../io/scenario/presets.js';
import { listOf, oneOf, ranged, read } from '../io/schemas.js';
import { type Report, reportHtml, reportText } from '../viz/reports/report.js';
import { commandLine, type Typed, typedIn } from './command-line.js';
import { FIGURE_FORMATS, type FigureFormat, figureFiles, likelyFigureFiles } from './figure-files.js';
import { checkOutput } from './out-folder.js';
import { type Chunk, type Chunks, writeOutput } from './output.js';

export interface CommonOptions {
  set?: string[];
  out: string;
  json?: boolean;
  report: boolean;
  figures?: FigureFormat[];
  typed: Typed;
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** An option whose value is checked and converted as a scenario's keys are. */
export function checkedOption(flags: string, help: string, schema: ZodType): Option {
  return new Option(flags, help).argParser((value) => read(flags.split(' ')[0], schema, value));
}

export const USUAL_RATE = 100;

export const rateOption = (): Option =>
  checkedOption('--rate <hz>', 'rows a second in the time series', FLAGS['model --rate']).default(USUAL_RATE);

export const durationOption = (standard: string): Option =>
  checkedOption('--duration <s>', `how long to run (default: ${standard})`, ranged('time', 0.001, 100_000));

/** Adds the options of every command that writes a report. */
export const withOutput = (command: Command): Command =>
  command
    .option('--out <dir>', 'the folder to write to', join('out', command.name()))
    .option('--json', 'print summary.json instead of the readable summary')
    .addOption(
      checkedOption(
        '--figures <list>',
        'also write each still figure as svg, png or both: svg,png',
        listOf(oneOf(FIGURE_FORMATS)),
      ),
    )
    .option('--no-report', 'do not write report.html')
    .hook('preAction', () => void command.setOptionValue('typed', typedIn(command)));

/** A command that starts from a scenario. */
export function scenarioCommand(name: string, description: string): Command {
  const command = new Command(name)
    .description(description)
    .argument('[scenario]', `a YAML or JSON file, or a preset: ${presetNames.join(', ')}`, 'default')
    .option('--set <key=value>', 'change a scenario key, such as jump.height="8 cm"; repeatable', repeated);
  return withOutput(command);
}

export const titleOf = (source: string): string => basename(source);

/** With its licence, since a report is passed on by itself. */
function plotlySource(): string {
  const [licence, source] = ['LICENSE', 'plotly.min.js'].map((name) =>
    readFileSync(createRequire(import.meta.url).resolve(`plotly.js-dist-min/${name}`), 'utf8'),
  );
  return `/*\n${licence}*/\n${source}`;
}

/** Refuses, before the work, a folder that cannot take these files with summary.json and report.html. */
export function checkDelivery({ out, report, figures = [] }: CommonOptions, names: readonly string[]): void {
  checkOutput(out, [...names, 'summary.json', ...(report ? ['report.html'] : []), ...likelyFigureFiles(out, figures)]);
}

export const summaryJson = ({ summary }: Pick<Report, 'summary'>): string => `${JSON.stringify(summary, null, 2)}\n`;

/** Writes the files, then summary.json, report.html and the figures, and prints the summary. `describe` runs after the files are made. */
export async function deliver(
  options: CommonOptions,
  files: readonly Chunks[],
  describe: () => Report,
): Promise<Report> {
  let report!: Report;
  const json = (): string => summaryJson(report);
  async function* reportFiles(): AsyncGenerator<Chunk> {
    report = { ...describe(), commandLine: commandLine(options.typed, options.out) };
    yield ['summary.json', json()];
    const sections = options.report || options.figures ? report.sections() : [];
    if (options.report) yield ['report.html', reportHtml({ ...report, sections: () => sections }, plotlySource())];
    if (options.figures) yield* figureFiles(sections, options.figures);
  }
  const written = (await writeOutput(options.out, [...files, reportFiles()])).map(
    (name) => `  ${join(options.out, name)}`,
  );
  process.stdout.write(options.json ? json() : `${reportText(report)}\n\nWrote\n${written.join('\n')}\n`);
  return report;
}

export function exitWithVerdict({ summary }: Report): void {
  process.exitCode = summary.verdict === 'ok' ? 0 : 1;
}

/** Says so when rope.csv leaves out times. */
export function noteRopeStride(stride: number): void {
  if (stride > 1) console.error(`rope.csv holds one in ${stride} of trajectory.csv's times, to keep its size down.`);
}
