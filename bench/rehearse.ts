import { existsSync } from 'node:fs';
import type { RehearsalSummary } from '../src/index.js';
import { inScratch, onAllCores, planInto, runInto, show } from './measure.js';
import { G1_IN_MUJOCO } from './robot.js';

type Rehearse = (words: string) => Promise<RehearsalSummary>;

export const ONBOARD = '--sensors onboard --start standing';
const ROUGH = '--floor hard --delay 6ms --mass-error 0.08 --rope-mass-error 0.13';
export const HARSH = `${ROUGH} --push 0.25`;
// Never tune on these.
const SEEDS = Array.from({ length: 20 }, (_, i) => 201 + i);

const withG1 = (job: (rehearse: Rehearse) => Promise<void>) => async (): Promise<void> => {
  if (!existsSync(G1_IN_MUJOCO)) return console.log(`  Skipped: there is no ${G1_IN_MUJOCO}. Set SKIPROPE_ROBOTS.`);
  await inScratch(async (plan) => {
    await planInto(plan, 'g1', '--robot', G1_IN_MUJOCO, '--no-rehearse', '--no-report');
    await job((words) =>
      inScratch((out) => runInto(out, 'rehearse', '--plan', plan, '--no-report', ...words.split(' '))),
    );
  });
};

const leastGap = (runs: RehearsalSummary[]): number =>
  Math.min(...runs.map(({ clearance }) => clearance?.minimum ?? 0));

export const benchEndurance = withG1(async (rehearse) => {
  const [run, ...short] = await onAllCores(
    ['--skips 1000', ...SEEDS.slice(0, 5).map((seed) => `--skips 100 --seed ${seed}`)],
    (words) => rehearse(`${ONBOARD} ${words}`),
  );
  const { height, speed, tilt } = run.estimate ?? {};
  show(`clean skips of the G1, from rest to rest (${run.verdict})`, run.skips.clean, 'of 1000', { atLeast: 1000 });
  show('least gap to the rope', 1000 * leastGap([run]), 'mm');
  show('furthest from where it began', run.drift.largest, 'm');
  show(
    `  in 100 skips, with the worst of ${short.length} other seeds`,
    Math.max(...short.map(({ drift }) => drift.largest)),
    'm',
    { atMost: 0.5 },
  );
  show("the estimate's RMS error in height", 1000 * (height?.rms ?? Number.NaN), 'mm');
  show('  in velocity', speed?.rms ?? Number.NaN, 'm/s');
  show('  in tilt', 1000 * (tilt?.rms ?? Number.NaN), 'mrad');
  show('simulated seconds a second', run.duration / run.computeSeconds, '');
});

export const benchHarsh = withG1(async (rehearse) => {
  const runs = await onAllCores(SEEDS, (seed) => rehearse(`--skips 60 --seed ${seed} ${ONBOARD} ${HARSH}`));
  const held = runs.filter(({ skips, touchCount }) => skips.missed === 0 && touchCount <= 1);
  console.log(`  The G1 with ${ONBOARD} ${HARSH}`);
  show('seeds that make 60 skips with at most one touch', held.length, `of ${runs.length}`, { atLeast: 19 });
  show('seeds with no touch at all', held.filter(({ touchCount }) => touchCount === 0).length, '');
  show('falls', runs.filter(({ fell }) => fell).length, '', { atMost: 0 });
  show('false alarms', runs.filter(({ controller, touchCount }) => controller.abort && touchCount === 0).length, '', {
    atMost: 0,
  });
  show('least gap to the rope', 1000 * leastGap(runs), 'mm');
  show('furthest from where it began', Math.max(...runs.map(({ drift }) => drift.largest)), 'm');
});

export const benchSnag = withG1(async (rehearse) => {
  // After the longest preparing, and at twenty points of a skip.
  const runs = await onAllCores(SEEDS, (seed) =>
    rehearse(`--skips 20 --seed ${seed} --snag-at ${(8.5 + 0.025 * (seed - SEEDS[0])).toFixed(3)} ${ONBOARD} ${ROUGH}`),
  );
  const delays = runs.map(({ controller, snaggedAt = 0 }) => (controller.abort?.t ?? Infinity) - snaggedAt);
  const rests = runs.map(({ still, snaggedAt = 0 }) => (still ? still.t - still.after : Infinity) - snaggedAt);
  show(
    'caught ropes that are noticed, after which the robot stands',
    runs.filter((_, i) => delays[i] > 0 && rests[i] < Infinity).length,
    `of ${runs.length}`,
    { atLeast: runs.length },
  );
  show('longest until it is noticed', Math.max(...delays), 's');
  show('longest until its last landing', Math.max(...rests), 's', { atMost: 2 });
});

export const benchFeedback = withG1(async (rehearse) => {
  const cases = ['16', '40'].flatMap((grams) =>
    ['', ' --sensors onboard', ' --no-rope-angle'].map(
      (flag) => `--skips 20 --set rope.massPerLength=${grams}g/m${flag}`,
    ),
  );
  console.log('  The G1, planned for a rope of 25 g/m.');
  for (const [i, run] of (await onAllCores(cases, rehearse)).entries()) {
    const { skips, ropeLag } = run;
    console.log(
      `  ${cases[i]}: ${skips.clean} clean, least gap ${(1000 * leastGap([run])).toFixed(0)} mm, ${ropeLag?.rms.toFixed(2)} rad RMS out of step`,
    );
  }
});
