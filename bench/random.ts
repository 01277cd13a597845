import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { limitsOf, measureMotion } from '../test/support/measure-motion.js';
import { randomHumanoid } from '../test/support/random-humanoid.js';
import { lacksMujoco, ROUGH, replay } from '../test/support/replay.js';
import { inScratch, onAllCores, planInto, show } from './measure.js';

// Never tune on these: try other seeds.
const HELD_OUT = Array.from({ length: 30 }, (_, i) => 1000 + i);
const WORDS = ['--skips', '8', '--fps', '500', '--format', 'mjcf', '--no-suggest', '--no-report'];

type Outcome = 'fails' | 'refuted' | 'confirmed';

const millimetres = (gap: number): string => `${(1000 * gap).toFixed(1)} mm`;

async function judge(seed: number, scratch: string): Promise<Outcome> {
  const { description, urdf, settings, facts } = randomHumanoid(seed);
  const [path, folder] = [join(scratch, 'robot.urdf'), join(scratch, 'plan')];
  const report = (outcome: Outcome, detail: string): Outcome => {
    console.log(`  ${seed} (${description}): ${outcome}. ${detail}`);
    return outcome;
  };
  writeFileSync(path, urdf);
  const changes = Object.entries(settings).flatMap(([key, value]) => ['--set', `${key}=${value}`]);
  const summary = await planInto(folder, '--urdf', path, ...changes, ...WORDS).catch((error) => {
    if (error.code !== 2) throw error;
    return { verdict: 'refused', problems: [error.stderr.trim().split('\n').at(-1)] };
  });
  if (summary.verdict !== 'ok') return report('fails', summary.problems[0]);

  const { asked, passed, feet, body } = await replay(folder, ROUGH, facts.sole);
  const figures = measureMotion(folder, urdf, facts);
  const faults = [
    ...(passed < asked ? [`Only ${passed} of ${asked} turns pass.`] : []),
    ...[feet, body].filter(({ gap }) => !(gap > 0)).map(({ part, t }) => `The rope hits the ${part} at ${t} s.`),
    ...Object.entries<number>(limitsOf(summary))
      .filter(([name, limit]) => !(figures[name] < limit))
      .map(([name, limit]) => `${name} is ${figures[name].toPrecision(3)}, over ${limit.toPrecision(3)}.`),
    ...(figures.motor.share < 1 ? [] : [`${figures.motor.joint} needs more than its motor has.`]),
  ];
  const gaps = `Feet ${millimetres(feet.gap)}, body ${millimetres(body.gap)}.`;
  return report(faults.length > 0 ? 'refuted' : 'confirmed', [...faults, gaps].join(' '));
}

export async function benchRandomRobots(seeds: number[]): Promise<void> {
  if (lacksMujoco()) return;
  const outcomes = await onAllCores(seeds.length > 0 ? seeds : HELD_OUT, (seed) =>
    inScratch((scratch) => judge(seed, scratch)),
  );
  const count = (...wanted: Outcome[]): number => outcomes.filter((outcome) => wanted.includes(outcome)).length;
  show('random humanoids whose plan is ok', count('confirmed', 'refuted'), `of ${outcomes.length}`);
  show('of those, refuted by MuJoCo', count('refuted'), '', { atMost: 0 });
}
