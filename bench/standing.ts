import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { CONTROL_RATE } from '../src/index.js';
import { lacksMockRobot, runMockRobot } from '../test/support/mock-robot.js';
import { PYTHON } from '../test/support/python.js';
import { lacksMujoco } from '../test/support/replay.js';
import { inScratch, onAllCores, planInto, runInto, show } from './measure.js';
import { G1_IN_MUJOCO as MODEL } from './robot.js';

const HARSH = '--onboard --floor 0.001 --delay 0.006 --mass-error 0.08 --rope-error 0.13 --push 0.25';
// Never tune on these seeds.
const STARTS = [
  '--seed 101',
  `--seed 102 ${HARSH}`,
  `--seed 103 ${HARSH} --hide-delay`,
  `--seed 104 ${HARSH} --no-tau --friction 3`,
];
const SLINGS = [
  '--sling 0.02',
  '--sling 0.3 --hide-lift',
  '--sling 0.02 --onboard --delay 0.006',
  '--sling 0.3 --onboard --delay 0.006',
];
const LOST_ROPES = ['--snag', '--rope in-front', '--rope none'].map((words) => `--seed 105 ${HARSH} ${words}`);

const withPlan = (lacks: () => boolean, job: (plan: string) => Promise<void>) => async (): Promise<void> => {
  if (!existsSync(MODEL)) return console.log(`  Skipped: there is no ${MODEL}. Set SKIPROPE_ROBOTS.`);
  if (lacks()) return;
  await inScratch(async (plan) => {
    await planInto(plan, 'g1', '--robot', MODEL, '--no-rehearse', '--no-report');
    await job(plan);
  });
};

/** Unitree's own model of the G1 in native MuJoCo, through the protocol: from a standing pose, in a sling, and with a lost rope. */
export const benchStanding = withPlan(lacksMujoco, async (plan) => {
  const judge = async (words: string) =>
    JSON.parse(
      (await promisify(execFile)(PYTHON, ['test/support/judge_maker.py', plan, MODEL, ...words.split(' ')])).stdout,
    );
  const runs = await onAllCores([`--seed 100 --onboard --delay 0.004 --skips 100`, ...STARTS], judge);
  const clean = runs.filter(({ clean, skips, abort, fell }) => clean === skips && !abort && !fell);
  show('starts after which every skip is clean', clean.length, `of ${runs.length}`, { atLeast: runs.length });
  show('furthest from where it began, in 100 skips', runs[0].drift, 'm', { atMost: 0.5 });
  show('deepest into itself', 1000 * Math.max(...runs.map(({ intoItself }) => intoItself)), 'mm', { atMost: 1 });
  const hung = await onAllCores(SLINGS, judge);
  const noticed = hung.filter(({ abort }) => abort === 'unsupported');
  show('slings that are noticed', noticed.length, `of ${hung.length}`, { atLeast: hung.length });
  show('fastest joint in a sling', Math.max(...hung.map(({ fastest }) => fastest)), 'rad/s', { atMost: 15 });
  for (const [i, { abort, fell, stages, snaggedAt }] of (await onAllCores(LOST_ROPES, judge)).entries())
    show(
      `${LOST_ROPES[i].slice(LOST_ROPES[i].indexOf(HARSH) + HARSH.length + 1)}: ${abort}, and ${fell ? 'it falls' : 'it lands for good'} after`,
      stages.stop - (snaggedAt ?? stages.skip),
      's',
      { atMost: 2 },
    );
});

/** `skiprope unitree` against the mock robot, on loopback. The robot's own round trip has two passes through DDS in it. */
export const benchUnitree = withPlan(lacksMockRobot, (plan) =>
  inScratch(async (scratch) => {
    const run = await runMockRobot(plan, MODEL, scratch, [
      '--enable-motors',
      '--timeout',
      '10',
      '--delay',
      '0.004',
      '--skips',
      '40',
    ]);
    const log = readdirSync(scratch).find((name) => name.endsWith('.mcap')) as string;
    const { lateness } = await runInto(
      join(scratch, 'review'),
      'review',
      '--plan',
      plan,
      '--log',
      join(scratch, log),
      '--no-report',
    );
    const ofPeriod = (seconds: number): number => 100 * CONTROL_RATE * seconds;
    show('clean skips', run.clean, 'of 40', { atLeast: 40 });
    show(
      'a whole tick, from taking a state to having sent its command: median',
      ofPeriod(lateness.median),
      '% of 2 ms',
      { atMost: 20 },
    );
    show('  99.9th percentile', ofPeriod(lateness.p999), '%');
    show("the robot's round trip: median", ofPeriod(run.roundTrips[0]), '%');
    show('  99.9th percentile', ofPeriod(run.roundTrips[1]), '%');
  }),
);
