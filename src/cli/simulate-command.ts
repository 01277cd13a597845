import type { Command } from 'commander';
import { findName } from '../io/names.js';
import { resolveScenario } from '../io/scenario/resolve.js';
import { whole } from '../io/schemas.js';
import { parseRopeState } from '../io/sim-files.js';
import { MOST_TABLE_BYTES } from '../io/table.js';
import { robotBody } from '../plan/body/proxy/robot-planning.js';
import { placementWarning } from '../sim/placement.js';
import { SimulationRun } from '../sim/run.js';
import { LINKS, type SimulationOptions, STARTS } from '../sim/setup.js';
import { simulationReport } from '../viz/reports/sim-report.js';
import {
  type CommonOptions,
  checkDelivery,
  checkedOption,
  deliver,
  durationOption,
  exitWithVerdict,
  rateOption,
  scenarioCommand,
  titleOf,
} from './command.js';
import { readText } from './files.js';
import { frameFiles } from './frame-files.js';
import { type HandFlags, readHands, withHands } from './hand-options.js';
import { load } from './load.js';
import { type RobotOptions, withRobot } from './robot-options.js';

interface Options extends CommonOptions, RobotOptions, HandFlags {
  start?: string;
  duration?: number;
  links?: number;
  floor: boolean;
  body: boolean;
  rate: number;
}

function readStart(source: string): SimulationOptions['start'] {
  const named = findName(source, STARTS);
  if (named) return named;
  const state = parseRopeState(readText(source, MOST_TABLE_BYTES), source);
  if (state.velocities.every((velocity) => velocity === 0)) console.error(`The rope of ${source} starts at rest.`);
  return state;
}

async function run(source: string, options: Options): Promise<void> {
  const { settings, robot } = load(source, options);
  const scenario = resolveScenario(settings);
  const { duration, links, floor, rate } = options;
  const hands = readHands(options, scenario.rope.direction);
  const body = options.body && (robot ? robotBody({ robot, scenario }, hands?.body !== undefined) : true);
  const start = options.start === undefined ? undefined : readStart(options.start);
  checkDelivery(options, ['trajectory.csv', 'rope.csv']);
  const simulation = new SimulationRun(scenario, { hands, start, duration, links, floor, body });
  const warning = hands && placementWarning(scenario, hands);
  if (warning) console.error(warning);
  const files = frameFiles(
    (times) => simulation.frames(times),
    { duration: simulation.duration, rate },
    simulation.links,
  );
  exitWithVerdict(await deliver(options, [files], () => simulationReport(simulation.result(), titleOf(source))));
}

export const simulateCommand = (): Command =>
  withHands(
    withRobot(
      scenarioCommand('simulate', 'a real rope under gravity, drag and contact'),
      'the body that the rope must clear',
    ),
  )
    .option(
      '--start <file>',
      `a rope.csv to carry on from, or ${STARTS.join(' or ')} (default: hanging if the hands begin at rest)`,
    )
    .addOption(durationOption('the whole of --hands, or ten jumps'))
    .addOption(
      checkedOption('--links <n>', `links in the rope (default: ${LINKS.usual})`, whole(LINKS.fewest, LINKS.most)),
    )
    .option('--no-floor', 'leave out the floor')
    .option('--no-body', 'leave out the body')
    .addOption(rateOption())
    .action(run);
