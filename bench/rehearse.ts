import { existsSync } from 'node:fs';
import type { RehearsalSummary } from '../src/index.js';
import { inScratch, onAllCores, planInto, runInto, show } from './measure.js';
import { G1 } from './robot.js';

type Rehearse = (words: string) => Promise<RehearsalSummary>;

const HARSH = '--floor hard --delay 6ms --noise 1 --mass-error 0.08 --rope-mass-error 0.13 --push 0.25';
// Never tune on these.
const SEEDS = Array.from({ length: 20 }, (_, i) => 101 + i);

const withG1 = (job: (rehearse: Rehearse) => Promise<void>) => async (): Promise<void> => {
  if (!existsSync(G1)) return console.log(`  Skipped: there is no ${G1}. Set SKIPROPE_ROBOTS.`);
  await inScratch(async (plan) => {
    await planInto(plan, 'g1', '--urdf', G1, '--no-report');
    await job((words) =>
      inScratch((out) => runInto(out, 'rehearse', '--plan', plan, '--no-report', ...words.split(' '))),
    );
  });
};

const leastGap = (runs: RehearsalSummary[]): number =>
  Math.min(...runs.map(({ clearance }) => clearance?.minimum ?? 0));

export const benchEndurance = withG1(async (rehearse) => {
  const run = await rehearse('--skips 1000');
  show(`clean skips of the G1, from rest to rest (${run.verdict})`, run.skips.clean, 'of 1000', { atLeast: 1000 });
  show('least gap to the rope', 1000 * leastGap([run]), 'mm');
  show('furthest from where it began', run.drift.largest, 'm', { atMost: 0.2 });
  show('simulated seconds a second', run.duration / run.computeSeconds, '');
});

export const benchHarsh = withG1(async (rehearse) => {
  const runs = await onAllCores(SEEDS, (seed) => rehearse(`--skips 60 --seed ${seed} ${HARSH}`));
  const held = runs.filter(({ skips, touchCount }) => skips.missed === 0 && touchCount <= 1);
  console.log(`  The G1 with ${HARSH}`);
  show('seeds that make 60 skips with at most one touch', held.length, `of ${runs.length}`, { atLeast: 19 });
  show('seeds with no touch at all', held.filter(({ touchCount }) => touchCount === 0).length, '');
  show('falls', runs.filter(({ fell }) => fell).length, '', { atMost: 0 });
  show('least gap to the rope', 1000 * leastGap(runs), 'mm');
});

export const benchFeedback = withG1(async (rehearse) => {
  const cases = ['16', '40'].flatMap((grams) =>
    ['', ' --no-rope-angle'].map((flag) => `--skips 20 --set rope.massPerLength=${grams}g/m${flag}`),
  );
  console.log('  The G1, planned for a rope of 25 g/m.');
  for (const [i, run] of (await onAllCores(cases, rehearse)).entries()) {
    const { skips, ropeLag } = run;
    console.log(
      `  ${cases[i]}: ${skips.clean} clean, least gap ${(1000 * leastGap([run])).toFixed(0)} mm, ${ropeLag?.rms.toFixed(2)} rad RMS out of step`,
    );
  }
});
