import type { RehearsalSummary } from '../src/index.js';
import { inScratch, onAllCores, planInto, runInto, show, withRobot } from './measure.js';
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

const [ONE_LEG, DOUBLE] = [
  [...AUTO, ...set('jump.feet=[left]')],
  [...AUTO, ...set('jump.turns=2')],
];
const ROBOTS: Record<string, { words: string[]; gaits: Record<string, string[]> }> = {
  'the G1': {
    words: G1,
    gaits: {
      backward: set('rope.direction=backward'),
      routine: set(`routine=[${ROUTINE.join(', ')}]`),
      forward: FORWARD,
      'alternate feet': [...AUTO, ...ALTERNATE],
      running: [...AUTO, ...ALTERNATE, ...FORWARD],
      'one leg': ONE_LEG,
    },
  },
  'a strong G1': { words: STRONG, gaits: { 'one leg': ONE_LEG, 'double-unders': DOUBLE } },
  'the hopper': { words: ['hopper', ...AUTO], gaits: { 'one leg': ONE_LEG, 'double-unders': DOUBLE } },
};
const QUICK = ['--skips', '20', '--no-rehearse', '--no-report', '--no-suggest'];

/** Plans each gait, and rehearses it from a standing start: once for 50 skips, and those of the real G1 in the harsh world too. */
export const benchGaits = withRobot(G1_IN_MUJOCO, async () => {
  for (const [robot, { words, gaits }] of Object.entries(ROBOTS)) {
    const plain = await inScratch((out) => planInto(out, ...words, ...QUICK));
    for (const [name, keys] of Object.entries(gaits)) {
      await inScratch(async (plan) => {
        const quick = name === 'routine' ? QUICK.slice(2) : QUICK;
        const { verdict, computeSeconds } = await planInto(plan, ...words, ...keys, ...quick);
        const rehearse = (more: string): Promise<RehearsalSummary> =>
          inScratch((out) =>
            runInto(out, 'rehearse', '--plan', plan, '--no-report', ...`${ONBOARD} ${more}`.split(' ')),
          );
        console.log(`  ${robot}, ${name}: ${verdict} in ${computeSeconds.toFixed(1)} s`);
        show("its plan's time, over the plain one's", computeSeconds / plain.computeSeconds, 'times', { atMost: 3 });
        const harsh = words === G1 ? SEEDS.map((seed) => `--seed ${seed} ${HARSH}`) : [];
        const [calm, ...runs] = await onAllCores(['--skips 50', ...harsh], rehearse);
        show('clean skips', calm.skips.clean, 'of 50', { atLeast: 50 });
        if (runs.length === 0) return;
        const target = keys === ONE_LEG ? undefined : { atLeast: 9 };
        show('seeds that stay up in the harsh world', runs.filter(({ fell }) => !fell).length, 'of 10', target);
        show(
          '  and have every skip clean too',
          runs.filter(({ skips, fell }) => skips.clean === skips.asked && !fell).length,
          'of 10',
        );
      });
    }
  }
});

const [KNEE, HIP] = ['knee', 'hip_pitch'].map((joint) => `robot.limits.*_${joint}_joint`);
const FOR_DOUBLE = set(
  `${KNEE}.velocity=45`,
  `${HIP}.velocity=45`,
  `${HIP}.effort=200`,
  'robot.limits.waist_pitch_joint.effort=200',
);

export const benchGaitMotors = withRobot(G1_IN_MUJOCO, async () => {
  for (const [name, keys, range] of [
    ['one leg', ONE_LEG, '60:139'],
    ['double-unders', [...DOUBLE, ...FOR_DOUBLE], '110:170'],
  ] as const) {
    const words = [...G1, ...keys, '--no-report', '--least', `${KNEE}.effort=${range}`];
    const { least, failsAt } = await inScratch((out) => runInto(out, 'size', ...words));
    show(`the least knee for ${name} (at ${failsAt} it fails)`, least, 'N·m');
  }
});
