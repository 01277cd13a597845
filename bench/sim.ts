import { linspace } from '../src/math/numbers.js';
import { type SimulationSetup, setUpSimulation } from '../src/sim/setup.js';
import { Simulation } from '../src/sim/simulation.js';
import { rmsDistance } from '../src/sim/validity.js';
import { circleScenario, circleTable } from '../test/support/circles.js';
import { MujocoRope } from '../test/support/mujoco-rope.js';
import { runCommand, secondsOf, show, typicalSeconds } from './measure.js';

const DURATION = 5;
const TIMES = linspace(0.1, DURATION, 50);
const TOLERANCE = 0.002;

function rmsError(run: Float64Array[], converged: Float64Array[]): number {
  return Math.hypot(...run.map((nodes, i) => rmsDistance(nodes, converged[i]))) / Math.sqrt(run.length);
}

/** The largest step, among those that divide the time between looks, that stays within the tolerance. */
function largestStep(run: (step: number) => Float64Array[], converged: Float64Array[], divisions: number[]) {
  for (const step of divisions.map((count) => TIMES[0] / count)) {
    const error = rmsError(run(step), converged);
    if (error <= TOLERANCE) return { step, error };
  }
  throw new Error('No step was accurate enough.');
}

export function benchSim(): void {
  const hands = circleTable(DURATION);
  const setUp = (links: number, contact: boolean) =>
    setUpSimulation(circleScenario(), { hands, links, floor: contact, body: contact });
  const ours = ({ rig, start }: SimulationSetup, step?: number): Float64Array[] => {
    const simulation = new Simulation({ ...rig, step }, start);
    return TIMES.map((t) => {
      simulation.advanceTo(t);
      return simulation.stepper.positions();
    });
  };
  const free = setUp(40, false);
  const theirs = (step: number, leads = true): Float64Array[] => {
    const rope = new MujocoRope(free.rig, free.start, step, leads);
    const nodes = TIMES.map((t) => rope.advanceTo(t));
    rope.dispose();
    return nodes;
  };

  const converged = ours(free, 2e-5);
  const our = largestStep((step) => ours(free, step), converged, [10, 12, 14, 16, 20, 25, 32, 40, 50, 64, 80, 100]);
  const their = largestStep(theirs, converged, [100, 125, 160, 200, 250, 320, 400, 500, 640, 800, 1000, 1250, 1600]);
  const speed = (job: () => unknown, runs: number): number => DURATION / typicalSeconds(job, runs);
  const ourSpeed = speed(() => ours(free, our.step), 61);
  const theirSpeed = DURATION / secondsOf(() => theirs(their.step));
  const plain = largestStep((step) => theirs(step, false), converged, [400, 640, 800, 1000, 1250, 1600, 2000]);
  const plainSpeed = DURATION / secondsOf(() => theirs(plain.step, false));
  const describe = ({ step, error }: typeof our): string =>
    `steps up to ${(1000 * step).toFixed(2)} ms, ${(1000 * error).toFixed(2)} mm RMS`;
  show(`skiprope, 40 links, ${describe(our)}`, ourSpeed, 'simulated s/s');
  show(`MuJoCo with led ends, ${describe(their)}`, theirSpeed, 'simulated s/s');
  show("speed against MuJoCo's", ourSpeed / theirSpeed, 'times', { atLeast: 250 });

  show(`MuJoCo with plain mocap ends, ${describe(plain)}`, plainSpeed, 'simulated s/s');
  show('speed against that', ourSpeed / plainSpeed, 'times', { atLeast: 250 });

  const solid = setUp(40, true);
  const withContact = speed(() => ours(solid, our.step), 61);
  const check = new Simulation({ ...solid.rig, step: our.step }, solid.start);
  check.advanceTo(DURATION);
  show(
    `with floor and body (${check.incidents.floorStrikes} strikes, ${check.incidents.tripCount} trips)`,
    withContact,
    'simulated s/s',
  );
  show('cost of floor and body', ourSpeed / withContact, 'times', { atMost: 3 });
  show(
    'at the shorter step that skiprope chooses, without them',
    speed(() => ours(free), 31),
    'simulated s/s',
  );
  show(
    'and with them',
    speed(() => ours(solid), 31),
    'simulated s/s',
  );

  for (const links of [40, 400]) {
    const { rig, start } = setUp(links, false);
    let steps = 0;
    const seconds = typicalSeconds(() => {
      const simulation = new Simulation(rig, start);
      simulation.advanceTo(DURATION);
      steps = simulation.stepper.steps;
    });
    show(`one step of one link, of ${links}`, (1e9 * seconds) / steps / links, 'ns');
  }
  for (const duration of ['500', '2000']) {
    show(
      `peak memory, simulating ${duration} s`,
      runCommand('simulate', '--duration', duration, '--rate', '10', '--no-report').megabytes,
      'MB',
    );
  }
}
