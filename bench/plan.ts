import { createScenario, planSkipping } from '../src/index.js';
import { runCommand, show } from './measure.js';

const CASES = {
  'default, 1 turn/s': createScenario(),
  'default, 2 turns/s': createScenario({ jump: { period: 0.5, height: 0.1 } }),
  g1: createScenario('g1'),
  h1: createScenario('h1'),
  t1: createScenario('t1'),
};

export function benchPlan(): void {
  for (const [name, scenario] of Object.entries(CASES)) {
    const { verdict, clearance, computeSeconds } = planSkipping(scenario, { skips: 100, suggest: false }).summary;
    const label = `${name}: 100 skips (${computeSeconds.toFixed(1)} s), ${verdict}, clearance`;
    show(label, 100 * clearance.minimum, 'cm', { atLeast: 2 });
  }
  const doubleUnder = planSkipping(createScenario({ jump: { turns: 2, period: 0.8, height: 0.4 } }), {
    suggest: false,
  }).summary;
  console.log(`  double-under, 40 cm every 0.8 s: ${doubleUnder.verdict}. ${doubleUnder.problems[0] ?? ''}`);
}

export function benchSweep(): void {
  const words = ['sweep', 'g1', '--no-report', '--using', 'plan', '--vary', 'robot.armLength=0.44:0.6:24'];
  const [one, two] = ['1', '2'].map((workers) => runCommand(...words, '--workers', workers).seconds);
  show('24 steady plans, two workers against one', one / two, 'times', { atLeast: 1.7 });
  const { seconds, megabytes } = runCommand(
    'sweep',
    '--vary',
    'robot.armLength=0.4:0.8:100',
    '--vary',
    'jump.height=0.05:0.35:100',
  );
  show(`peak memory for 10,000 closed-form cases (${seconds.toFixed(0)} s)`, megabytes, 'MB', { atMost: 500 });
}
