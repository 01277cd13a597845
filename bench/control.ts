import { existsSync, readFileSync } from 'node:fs';
import { ControlLoop } from '../src/control/control-loop.js';
import { plannedStates } from '../src/control/planned-states.js';
import { CONTROL_RATE, parsePlan, type WholeBodyPlan } from '../src/index.js';
import { forQuadprog } from '../test/support/quadprog.js';
import { median, secondsOf, show, withOutput } from './measure.js';
import { G1 } from './robot.js';

// quadprog solves one problem in this many, straight after the tick that made it, so that both meet the same load.
const STRIDE = 5;
const WARM_UPS = 2;

const sum = (values: number[]): number => values.reduce((total, value) => total + value);

/** On the plan's own states. A tick builds its problem and solves it; quadprog is timed on the solving alone. */
function timeTicks(plan: WholeBodyPlan): { ticks: number[]; ours: number[]; peer: number[]; difference: number } {
  const loop = new ControlLoop(plan.reference, { skips: plan.motion.skips, wait: false, rope: true });
  const { program } = loop.tracker.qp;
  const result = { ticks: [] as number[], ours: [] as number[], peer: [] as number[], difference: 0 };
  for (const state of [...plannedStates(plan.reference)]) {
    const seconds = secondsOf(() => loop.tick(state));
    if (result.ticks.push(seconds) % STRIDE !== 0) continue;
    const solve = forQuadprog(program);
    let solution: number[] | undefined;
    result.ours.push(seconds);
    result.peer.push(secondsOf(() => (solution = solve())));
    const differences = program.solution.map((value, i) => Math.abs(value - (solution?.[i] ?? Infinity)));
    result.difference = Math.max(result.difference, ...differences);
  }
  return result;
}

export function benchControl(): void {
  const words = existsSync(G1) ? ['g1', '--urdf', G1] : ['hopper'];
  const text = withOutput(['plan', ...words, '--no-rehearse', '--no-report'], (folder) =>
    readFileSync(`${folder}/plan.json`, 'utf8'),
  );
  const plan = parsePlan(text) as WholeBodyPlan;
  for (let run = 0; run < WARM_UPS; run++) timeTicks(plan);
  const { ticks, ours, peer, difference } = timeTicks(plan);
  console.log(`  ${plan.robot.tree.name}, ${ticks.length} ticks`);
  show(
    `a whole tick against quadprog's solve (${(1e6 * median(peer)).toFixed(0)} µs), medians`,
    median(peer) / median(ours),
    'times',
    { atLeast: 10 },
  );
  show('  means', sum(peer) / sum(ours), 'times');
  show('  largest difference between their solutions', difference, '');
  const sorted = ticks.toSorted((a, b) => a - b);
  for (const [name, share] of [
    ['median', 0.5],
    ['99.9th percentile', 0.999],
  ] as const)
    show(
      `a tick's ${name}, as a share of the period`,
      100 * CONTROL_RATE * sorted[Math.floor(share * sorted.length)],
      '%',
      { atMost: 100 },
    );
}
