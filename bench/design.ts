import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseCsv } from '../test/support/cli.js';
import { inScratch, onAllCores, planInto, runCommand, runInto, show, withOutput, withRobot } from './measure.js';
import { G1 } from './robot.js';

const ROBOT = ['g1', '--robot', G1, '--no-report'];
const SMOOTH = ['rope_length', 'hand_radius', 'worst_speed', 'arm_share', 'energy_per_skip'];
const KNEE = 'robot.limits.*_knee_joint.effort';

const change = (one: number, other: number): number => 100 * Math.abs(one / other - 1);

export const benchArms = withRobot(G1, async () => {
  const sweep = (values: string) => [
    'sweep',
    ...ROBOT,
    '--using',
    'plan',
    '--workers',
    '1',
    '--vary',
    `robot.scale.arms=${values}`,
  ];
  const first = runCommand(...sweep('1.05'));
  const { rows, seconds, megabytes } = withOutput(sweep('0.9:1.2:31'), (folder, run) => ({
    ...run,
    rows: parseCsv(readFileSync(join(folder, 'sweep.csv'), 'utf8')),
  }));
  show(
    "the G1's arms from 0.9 to 1.2: cases that are ok",
    rows.filter(({ verdict }) => verdict === 'ok').length,
    'of 31',
  );
  for (const column of SMOOTH) {
    const steps = rows.slice(1).map((row, i) => change(row[column], rows[i][column]));
    const over = steps.filter((step) => step > 3).length;
    show(`  largest step of ${column} (${over} over 3%)`, Math.max(...steps), '%', { atMost: 3 });
  }
  const later = (seconds - first.seconds) / (rows.length - 1);
  show(`a later case (${later.toFixed(1)} s) against the first`, later / first.seconds, 'times', { atMost: 0.34 });
  show('peak memory', megabytes, 'MB', { atMost: 500 });
  const differences = await onAllCores([0, 10, 20, 30], (index) =>
    inScratch(async (folder) => {
      const row = rows[index];
      const scale = ['--set', `robot.scale.arms=${row['robot.scale.arms']}`];
      const { robot, loop } = await planInto(folder, ...ROBOT, ...scale, '--no-rehearse', '--no-suggest');
      const worst = Math.max(...Object.values<number>(robot.shares));
      const [share, arms] = [change(worst, row.worst_share), change(robot.shares.arms, row.arm_share)];
      return {
        worst_share: share,
        arm_share: arms,
        energy_per_skip: change(robot.energyPerSkip, row.energy_per_skip),
        hand_radius: change(loop.radius, row.hand_radius),
      };
    }),
  );
  for (const column of Object.keys(differences[0]))
    show(
      `noise: ${column} of four plans from nothing, at most`,
      Math.max(...differences.map((each) => each[column])),
      '%',
    );
});

export const benchSize = withRobot(G1, () =>
  inScratch(async (folder) => {
    const began = performance.now();
    const { least, failsAt, binds } = await runInto(folder, 'size', ...ROBOT, '--least', `${KNEE}=10:139`);
    const seconds = ((performance.now() - began) / 1000).toFixed(0);
    show(`the G1's least knee (${seconds} s; at ${failsAt} ${binds[0]?.part} fails)`, least, 'N·m', { atMost: 50 });
    const factors = [0.85, 1.03, 1.1, 1.3];
    const verdicts = await onAllCores(factors, (factor) =>
      inScratch(
        async (own) =>
          (await planInto(own, ...ROBOT, '--set', `${KNEE}=${factor * least}`, '--no-suggest', '--no-rehearse'))
            .verdict,
      ),
    );
    console.log(`  A plain plan: ${factors.map((factor, i) => `${verdicts[i]} at ${factor} of that`).join(', ')}.`);
  }),
);
