import { existsSync } from 'node:fs';
import { lacksMujoco, mujocoSeconds, ROUGH, replay } from '../test/support/replay.js';
import { G1_FACTS } from '../test/support/robot-facts.js';
import { inScratch, median, planInto, show } from './measure.js';
import { G1 } from './robot.js';

const PLAN = ['g1', '--urdf', G1, '--no-rehearse'];
const ROUNDS = 5;

async function showReplay(folder: string): Promise<void> {
  const { verdict } = await planInto(
    folder,
    ...PLAN,
    '--skips',
    '40',
    '--fps',
    '200',
    '--format',
    'mjcf',
    '--no-report',
  );
  const { asked, passed, feet, body } = await replay(folder, ROUGH, G1_FACTS.sole);
  console.log(`  The G1's plan (${verdict}) in native MuJoCo: a hard floor, and hands 5% small and 10 ms late.`);
  show('turns that pass under the feet', passed, `of ${asked}`, { atLeast: asked });
  show(`least gap to the feet, at ${feet.t} s`, 1000 * feet.gap, 'mm', { atLeast: 5 });
  show(`least gap to the rest: the ${body.part}, at ${body.t} s`, 1000 * body.gap, 'mm', { atLeast: 0 });
}

async function showSpeed(folder: string): Promise<void> {
  const [ours, theirs]: number[][] = [[], []];
  // In turns, so that neither alone pays for a slow spell of the machine.
  for (let round = 0; round < ROUNDS; round++) {
    ours.push((await planInto(folder, ...PLAN, '--skips', '100')).computeSeconds);
    theirs.push(await mujocoSeconds(folder, 7));
  }
  show("the G1's plan of 100 skips, in a fresh process", median(ours), 's');
  show('native MuJoCo, 7 s of its rope and floor: 48 links at 0.25 ms', median(theirs), 's');
  show("the plan against MuJoCo's time", median(ours) / median(theirs), 'times', { atMost: 1.4 });
}

const withG1 = (job: (folder: string) => Promise<void>) => async (): Promise<void> => {
  if (!existsSync(G1)) console.log(`  Skipped: there is no ${G1}. Set SKIPROPE_ROBOTS.`);
  else if (!lacksMujoco()) await inScratch(job);
};

export const benchReplay = withG1(showReplay);
export const benchPlanSpeed = withG1(showSpeed);
