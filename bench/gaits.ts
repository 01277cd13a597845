import { existsSync } from 'node:fs';
import type { RehearsalSummary } from '../src/index.js';
import { inScratch, onAllCores, planInto, runInto, show } from './measure.js';
import { HARSH, ONBOARD } from './rehearse.js';
import { G1_IN_MUJOCO } from './robot.js';

const G1 = ['g1', '--robot', G1_IN_MUJOCO];
const STRONG = ['--robot', G1_IN_MUJOCO, ...set('robot.limits.*.effort=900', 'robot.limits.*.velocity=60')];
const AUTO = set('jump.height=auto', 'jump.cadence=auto');
const [ALTERNATE, FORWARD] = [set('jump.feet=[left, right]'), set('jump.forwardSpeed=0.35')];
const ROUTINE = [105, 130, 115].map((rate) => `{skips: 10, cadence: ${rate} rpm}`);
// Never tune on these.
const SEEDS = Array.from({ length: 10 }, (_, i) => 401 + i);

function set(...assignments: string[]): string[] {
  return assignments.flatMap((assignment) => ['--set', assignment]);
}

const OF_G1 = {
  plain: G1,
  backward: [...G1, ...set('rope.direction=backward')],
  routine: [...G1, ...set(`routine=[${ROUTINE.join(', ')}]`)],
  forward: [...G1, ...FORWARD],
  'alternate feet': [...G1, ...AUTO, ...ALTERNATE],
  running: [...G1, ...AUTO, ...ALTERNATE, ...FORWARD],
};
const OF_OTHERS = {
  'one leg, hopper': ['hopper', ...AUTO, ...set('jump.feet=[left]')],
  'one leg, strong G1': [...STRONG, ...set('jump.feet=[left]')],
  'double-unders, hopper': ['hopper', ...AUTO, ...set('jump.turns=2')],
  'double-unders, strong G1': [...STRONG, ...set('jump.turns=2')],
};

/** Plans each gait, and rehearses it from a standing start: once for 50 skips, and those of the real G1 in the harsh world too. */
export async function benchGaits(): Promise<void> {
  if (!existsSync(G1_IN_MUJOCO)) return console.log(`  Skipped: there is no ${G1_IN_MUJOCO}. Set SKIPROPE_ROBOTS.`);
  let plainTime: number | undefined;
  for (const [name, words] of Object.entries({ ...OF_G1, ...OF_OTHERS })) {
    await inScratch(async (plan) => {
      const { verdict, computeSeconds } = await planInto(
        plan,
        ...words,
        '--no-rehearse',
        '--no-report',
        '--no-suggest',
      );
      const rehearse = (more: string): Promise<RehearsalSummary> =>
        inScratch((out) => runInto(out, 'rehearse', '--plan', plan, '--no-report', ...`${ONBOARD} ${more}`.split(' ')));
      plainTime ??= computeSeconds;
      console.log(`  ${name}: ${verdict}`);
      show('clean skips', (await rehearse('--skips 50')).skips.clean, 'of 50', { atLeast: 50 });
      if (!(name in OF_G1) || name === 'plain') return;
      show("its plan's time, over the plain one's", computeSeconds / plainTime, 'times', { atMost: 3 });
      const runs = await onAllCores(SEEDS, (seed) => rehearse(`--seed ${seed} ${HARSH}`));
      show('seeds that stay up in the harsh world', runs.filter(({ fell }) => !fell).length, 'of 10', { atLeast: 9 });
      show('  with every skip clean', runs.filter(({ skips }) => skips.clean === skips.asked).length, 'of 10');
    });
  }
}
