import { Command } from 'commander';
import { type Conditions, MOST, SENSORS, STARTS } from '../backends/mujoco/conditions.js';
import { rehearse } from '../backends/mujoco/rehearsal.js';
import { FLOORS, type Floor } from '../io/export/mjcf/rope.js';
import { motionCsv, motionJson } from '../io/export/motion-files.js';
import { FLAGS } from '../io/flags.js';
import { notNegative, oneOf, ranged, whole } from '../io/schemas.js';
import { rehearsalScene } from '../viz/player/scene.js';
import { rehearsalReport } from '../viz/reports/rehearsal-report.js';
import {
  type CommonOptions,
  checkDelivery,
  checkedOption,
  deliver,
  exitWithVerdict,
  repeated,
  withOutput,
} from './command.js';
import { fpsOption, motionNames, warnOfMisfit } from './formats.js';
import { splitAssignment } from './load.js';
import type { Chunk } from './output.js';
import { readPlan, refusePlanFolder } from './plan-folder.js';
import { progressLine } from './progress.js';
import { embedded, findSurfaces } from './report-player.js';

interface Options extends CommonOptions, Partial<Omit<Conditions, 'set'>> {
  plan: string;
  fps: number;
}

async function run(options: Options): Promise<void> {
  const { plan: folder, out, set } = options;
  refusePlanFolder(out);
  checkDelivery(options, motionNames(true));
  const changes = set && Object.fromEntries(set.map((assignment) => splitAssignment('--set', assignment)));
  const plan = readPlan(folder);
  warnOfMisfit(plan.robot, options.fps);
  const progress = progressLine();
  const result = await rehearse(plan, { ...options, set: changes, onProgress: progress.update });
  progress.finish();
  const files: Chunk[] = [
    ['motion.csv', motionCsv(result)],
    ['motion.json', motionJson(result)],
  ];
  const player = options.report ? embedded(await rehearsalScene(result, plan, findSurfaces(plan))) : undefined;
  exitWithVerdict(await deliver(options, [files], () => rehearsalReport(result, player)));
}

export function rehearseCommand(): Command {
  const command = new Command('rehearse')
    .description('the controller on a torque-driven robot and its rope, in MuJoCo: does a plan really skip?')
    .requiredOption('--plan <dir>', 'the folder that `plan` wrote for a robot');
  const share = ranged('share', 0, MOST.massError);
  for (const option of [
    checkedOption('--skips <n>', "skips to make (default: the plan's)", FLAGS['rehearse --skips']),
    checkedOption('--seed <n>', 'of the push, the noise and the masses (default: 1)', whole(0, MOST.seed)),
    checkedOption('--push <m/s>', 'one push, from a random side at a random time', ranged('speed', 0, MOST.push)),
    checkedOption(
      '--sensors <kind>',
      "onboard: an IMU and the joints; or given: the root's state too (default: given)",
      oneOf(SENSORS),
    ),
    checkedOption(
      '--delay <s>',
      'how old each measurement is (default: 4 ms on board, else 0)',
      FLAGS['rehearse --delay'],
    ),
    checkedOption(
      '--noise <scale>',
      "times the sensors' usual errors (default: 1 on board, else 0)",
      FLAGS['rehearse --noise'],
    ),
    checkedOption('--mass-error <share>', "each link's mass is off by up to this", share),
    checkedOption('--rope-mass-error <share>', "the rope's mass is off by this, either way", share),
    checkedOption('--floor <kind>', 'soft or hard (default: soft)', oneOf(Object.keys(FLOORS) as Floor[])),
    checkedOption('--start <kind>', 'planned, or standing in a random pose (default: planned)', oneOf(STARTS)),
    checkedOption('--stop-at <s>', 'when to send the controller `stop`', notNegative('time')),
    checkedOption('--snag-at <s>', 'when to catch the rope', notNegative('time')),
    fpsOption(),
  ])
    command.addOption(option);
  command
    .option('--no-rope-angle', "withhold the rope's angle from the controller")
    .option(
      '--set <key=value>',
      'change the world but not the controller, such as world.footFriction=0.4; repeatable',
      repeated,
    );
  return withOutput(command).action(run);
}
