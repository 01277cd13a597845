import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { heightOfFlight } from '../src/model/jump/ballistic.js';
import { STANDARD_GRAVITY } from '../src/model/scenario.js';
import { MOST_FLIGHT } from '../src/plan/body/tuning.js';
import { limitsOf, measureMotion } from '../test/support/measure-motion.js';
import { randomHumanoid } from '../test/support/random-humanoid.js';
import { lacksMujoco, ROUGH, replay } from '../test/support/replay.js';
import { inScratch, onAllCores, planInto, runInto, show } from './measure.js';

// Never tune on these: try other seeds.
const HELD_OUT = Array.from({ length: 30 }, (_, i) => 1000 + i);
const WORDS = ['--skips', '8', '--fps', '500', '--format', 'mjcf', '--no-rehearse'];

type Outcome = 'fails' | 'refuted' | 'confirmed';

const millimetres = (gap: number): string => `${(1000 * gap).toFixed(1)} mm`;

/** Plans into `plan` under the scratch folder. A refusal is a verdict too. */
function planFor(urdf: string, settings: Record<string, number>, scratch: string, words: string[]) {
  const path = join(scratch, 'robot.urdf');
  writeFileSync(path, urdf);
  const changes = Object.entries(settings).flatMap(([key, value]) => ['--set', `${key}=${value}`]);
  return planInto(join(scratch, 'plan'), '--urdf', path, ...changes, ...words, '--no-suggest', '--no-report').catch(
    (error) => {
      if (error.code !== 2) throw error;
      return { verdict: 'refused', problems: [error.stderr.trim().split('\n').at(-1)] };
    },
  );
}

async function judge(seed: number, scratch: string): Promise<Outcome> {
  const { description, urdf, settings, facts } = randomHumanoid(seed);
  const folder = join(scratch, 'plan');
  const report = (outcome: Outcome, detail: string): Outcome => {
    console.log(`  ${seed} (${description}): ${outcome}. ${detail}`);
    return outcome;
  };
  const summary = await planFor(urdf, settings, scratch, WORDS);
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

// The plan's own rehearsal has another seed, and no standing start.
const REHEARSED = ['--skips', '50', '--sensors', 'onboard', '--start', 'standing', '--no-report'];
const highestJump = (_: number, period: number): number =>
  Math.floor(1000 * heightOfFlight(MOST_FLIGHT * period, STANDARD_GRAVITY)) / 1000;

async function rehearseAt(heightOf: (own: number, period: number) => number, seed: number, scratch: string) {
  const { urdf, settings } = randomHumanoid(seed);
  const height = heightOf(settings['jump.height'], settings['jump.period']);
  const plan = await planFor(urdf, { ...settings, 'jump.height': height }, scratch, []);
  const rehearsal =
    plan.verdict === 'ok' &&
    (await runInto(
      join(scratch, 'run'),
      'rehearse',
      '--plan',
      join(scratch, 'plan'),
      '--seed',
      `${seed}`,
      ...REHEARSED,
    ));
  const [problem] = (rehearsal || plan).problems;
  if (problem) console.log(`  ${seed}, ${rehearsal ? 'rehearsal' : 'plan'}: ${problem}`);
  return rehearsal;
}

const rehearsingAt =
  (heightOf: Parameters<typeof rehearseAt>[0]) =>
  async (seeds: number[]): Promise<void> => {
    const runs = await onAllCores(seeds.length > 0 ? seeds : HELD_OUT, (seed) =>
      inScratch((scratch) => rehearseAt(heightOf, seed, scratch)),
    );
    const rehearsed = runs.filter(Boolean);
    const held = rehearsed.filter(({ verdict }) => verdict === 'ok');
    show('random humanoids whose plan is ok', rehearsed.length, `of ${runs.length}`);
    show('of those, 50 clean skips in another run', held.length, '', { atLeast: rehearsed.length });
  };

export const benchRandomRehearsals = rehearsingAt((own) => own);
export const benchHighestJumps = rehearsingAt(highestJump);
