import { createScenario, type Plan, planSkipping, simulate } from '../src/index.js';
import { Random } from '../src/math/random.js';
import { planCase } from '../src/plan/sweep.js';
import { setUpSimulation } from '../src/sim/setup.js';
import { circleScenario, circleTable } from '../test/support/circles.js';
import { MujocoRope } from '../test/support/mujoco-rope.js';
import { median, runCommand, secondsOf, show } from './measure.js';

const CASES = {
  'default, 1 turn/s': createScenario(),
  'default, 2 turns/s': createScenario({ jump: { period: 0.5, height: 0.1 } }),
  g1: createScenario('g1'),
  h1: createScenario('h1'),
  t1: createScenario('t1'),
};

export function benchPlan(): void {
  const { rig, start } = setUpSimulation(circleScenario(), { hands: circleTable(60), body: false });
  const budget = secondsOf(() => new MujocoRope(rig, start, 0.001).advanceTo(60));
  show('MuJoCo, 60 s of one rope on a floor at 1 ms', budget, 's');
  for (const [name, scenario] of Object.entries(CASES)) {
    const { verdict, clearance, computeSeconds } = planSkipping(scenario, { skips: 100, suggest: false }).summary;
    show(`${name}: 100 skips, ${verdict}, clearance`, 100 * clearance.minimum, 'cm', { atLeast: 2 });
    show(`  that plan (${computeSeconds.toFixed(1)} s) against MuJoCo's time`, computeSeconds / budget, 'times', {
      atMost: 1,
    });
    show('  its steady cycle, checked', secondsOf(() => planCase(scenario)) / budget, 'times', { atMost: 0.333 });
  }
  const doubleUnder = planSkipping(createScenario({ jump: { turns: 2, period: 0.8, height: 0.4 } }), {
    suggest: false,
  }).summary;
  console.log(`  double-under, 40 cm every 0.8 s: ${doubleUnder.verdict}. ${doubleUnder.problems[0] ?? ''}`);
}

/** The plan again, with twice the links of its own check. */
function isConfirmed({ motion, summary }: Plan): boolean {
  const again = simulate(summary.scenario, { hands: motion, duration: motion.duration, links: 96 }).summary;
  return again.verdict === 'ok' && again.turns >= summary.skips;
}

export function benchRandomRobots(): void {
  const random = new Random(30);
  const plans = Array.from({ length: 30 }, () => {
    const shoulderHeight = random.uniform(0.8, 1.6);
    const period = 1 / random.uniform(1.6, 2.5);
    const robot = { shoulderHeight, armLength: shoulderHeight * random.uniform(0.4, 0.5) };
    const jump = { period, flightTime: period * random.uniform(0.45, 0.55) };
    return planSkipping(createScenario({ robot, jump, rope: { massPerLength: random.uniform(0.015, 0.06) } }), {
      suggest: false,
    });
  });
  const working = plans.filter(({ summary }) => summary.verdict === 'ok');
  show('random robots with a working plan of 10 skips', working.length, 'of 30', { atLeast: 27 });
  show('of those, refuted with 96 links', working.filter((plan) => !isConfirmed(plan)).length, '', { atMost: 0 });
  show('median time', median(plans.map(({ summary }) => summary.computeSeconds)), 's');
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
