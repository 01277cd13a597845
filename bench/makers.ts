import { existsSync } from 'node:fs';
import { join } from 'node:path';

import { busiestFirst, type JointUse } from '../src/plan/body/peaks.js';
import { inScratch, onAllCores, planInto, show } from './measure.js';
import { FOLDER } from './robot.js';

const FILES = [
  'g1_29dof/g1_29dof_rev_1_0.urdf',
  'g1_23dof/g1_23dof_rev_1_0.urdf',
  'g1_meshed/g1_29dof_rev_1_0.urdf',
  'g1_meshed/g1_29dof_rev_1_0.xml',
  'g1_unitree_mujoco/g1_29dof.xml',
  'h1/h1.urdf',
  'h1_2/h1_2.urdf',
  'r1/R1.urdf',
  'booster_t1/T1_23dof.urdf',
  'gr1t2/basic_urdf/gr1t2.urdf',
];
// These are here for their geometry.
const ONLY_STRONG = [
  'gr2/basic_urdf/gr2v3_8_7.urdf',
  'h2/H2.urdf',
  'hightorque_hi/hi_25dof.urdf',
  'talos_data/robots/talos_full_v2.urdf',
  'icub_description/robots/icub.urdf',
  'op3_description/urdf/robotis_op3.urdf.xacro',
  'romeo_description/urdf/romeo_small.urdf',
];
const STRONG = ['--set', 'robot.limits.*.effort=900', '--set', 'robot.limits.*.velocity=60'];

/** Plans with nothing given but the file and these words, prints a row, and says whether the plan is ok. */
async function tryRobot(file: string, words: string[], folder: string): Promise<boolean> {
  const { verdict, problems, scenario, robot, rehearsal, computeSeconds } = await planInto(
    folder,
    '--robot',
    join(FOLDER, file),
    ...words,
    '--no-suggest',
    '--no-report',
  );
  const joints: JointUse[] = robot.joints;
  const busiest = joints[busiestFirst(joints)[0]];
  const perKilogram = Math.max(...joints.map(({ effort }) => effort.value)) / scenario.robot.mass;
  const cells = [
    `${(100 * scenario.jump.height).toFixed(1)} cm at ${(60 / scenario.jump.period).toFixed(0)} rpm, ${scenario.robot.manner}`,
    `${verdict} in ${(computeSeconds).toFixed(0)} s`,
    `${busiest.name} at ${(100 * (busiest.share ?? 0)).toFixed(0)}%`,
    `${perKilogram.toFixed(1)} N·m/kg`,
    ...(rehearsal
      ? [`${rehearsal.skips.clean} of ${rehearsal.skips.asked} clean${rehearsal.fell ? ', falls' : ''}`]
      : []),
  ];
  console.log(`  ${file}: ${cells.join('; ')}. ${problems[0] ?? ''}`);
  return verdict === 'ok';
}

const withMakers = (files: string[], words: string[]) => async (): Promise<void> => {
  if (!existsSync(FOLDER)) return console.log(`  Skipped: there is no ${FOLDER}. Set SKIPROPE_ROBOTS.`);
  const verdicts = await onAllCores(files, (file) => inScratch((folder) => tryRobot(file, words, folder)));
  show('plans that are ok', verdicts.filter(Boolean).length, `of ${files.length}`);
};

export const benchMakers = withMakers(FILES, []);
export const benchStrongMakers = withMakers([...ONLY_STRONG, ...FILES], STRONG);
