import type { Option } from 'commander';
import { matParts } from '../io/export/mat.js';
import { ropeXml, sceneParts } from '../io/export/mjcf/files.js';
import { lightRopeXml } from '../io/export/mjcf/light-rope.js';
import { motionCsv, motionJson } from '../io/export/motion-files.js';
import { motionNpz } from '../io/export/npz.js';
import { listOf, oneOf, ranged } from '../io/schemas.js';
import { type Recording, USUAL_FPS } from '../plan/body/record.js';
import { trainingMisfit } from '../plan/body/training.js';
import type { RobotModel } from '../robot/model.js';
import { checkedOption } from './command.js';
import { readText } from './files.js';
import { type Chunk, fileOf } from './output.js';

function* scenes(recording: Recording): Generator<Chunk> {
  yield* fileOf('scene.xml', sceneParts(recording));
  yield ['rope.xml', ropeXml(recording)];
  yield ['light-rope.xml', lightRopeXml(recording)];
}

async function* bag(recording: Recording): AsyncGenerator<Chunk> {
  // Its libraries are slow to load, and most runs do not need them.
  const { mcapParts } = await import('../io/export/ros/bag.js');
  const path = recording.robot && recording.scenario.robot.urdf;
  for await (const part of mcapParts(recording, path && readText(path, Infinity))) yield ['motion.mcap', part];
}

const WRITERS = {
  mcap: bag,
  npz: (recording: Recording) => fileOf('motion.npz', [motionNpz(recording)]),
  mat: (recording: Recording) => fileOf('motion.mat', matParts(recording)),
  mjcf: scenes,
};
type Format = keyof typeof WRITERS;
const FORMATS = Object.keys(WRITERS) as Format[];

export interface FormatOptions {
  format?: Format[];
  fps: number;
}

const formatList = listOf(oneOf(FORMATS)).transform((formats) => [...new Set(formats)]);

export const formatOption = (): Option =>
  checkedOption('--format <list>', `also write any of ${FORMATS.join(',')}`, formatList);
export const fpsOption = (): Option =>
  checkedOption('--fps <n>', 'frames a second in the motion files', ranged('frequency', 1, 1000)).default(USUAL_FPS);

export function warnOfMisfit(robot: RobotModel, fps: number): void {
  const misfit = trainingMisfit(robot, fps);
  if (misfit) console.error(`warning: ${misfit}`);
}

/** The names of the files that `motionFiles` makes. */
export const motionNames = (hasRobot: boolean, formats: readonly Format[] = []): string[] => [
  ...(hasRobot ? ['motion.csv', 'motion.json'] : []),
  ...formats.flatMap((format) =>
    format === 'mjcf' ? ['scene.xml', 'rope.xml', 'light-rope.xml'] : [`motion.${format}`],
  ),
];

/** A robot's motion.csv and motion.json, and the formats asked for. Each is made when the one before has been written. */
export async function* motionFiles(recording: Recording, formats: readonly Format[] = []): AsyncGenerator<Chunk> {
  if (recording.robot) {
    yield ['motion.csv', motionCsv(recording)];
    yield ['motion.json', motionJson(recording)];
  }
  for (const format of formats) yield* WRITERS[format](recording);
}
