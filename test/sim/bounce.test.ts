import { expect, test } from 'vitest';
import { linspace } from '../../src/math/numbers.js';
import { setUpSimulation } from '../../src/sim/setup.js';
import { Simulation, SimulationBatch } from '../../src/sim/simulation.js';
import { circleScenario, circleTable } from '../support/circles.js';
import { MujocoRope } from '../support/mujoco-rope.js';
import { expectNear, sum } from '../support/numbers.js';

const MIDDLE = 3 * 20;

test.each([0, 0.3, 0.8])('a rope dropped from h rebounds to e²h, at any step: e = %f', (bounce) => {
  const height = 0.3;
  const scenario = circleScenario({ world: { floorBounce: bounce, airDensity: 0 }, 'rope.diameter': 0.004 });
  const z = 0.002 + height;
  const hands = () => ({ left: { x: 0, y: 0.5, z }, right: { x: 0, y: -0.5, z } });
  // The links are so slack that each node falls freely.
  const rig = { ...setUpSimulation(scenario, { hands, body: false }).rig, ropeLength: 16 };
  const positions = Float64Array.from(linspace(-0.5, 0.5, 41).flatMap((y) => [0, y, z]));
  const start = { t: 0, positions, velocities: new Float64Array(positions.length) };
  const fall = Math.sqrt((2 * height) / 9.81);
  for (const step of [2e-3, 5e-4, 1e-4]) {
    const stepped = { ...rig, step };
    // In the shortest of these steps, gravity moves a node by only a few of single precision's last digits.
    const single = step > 1e-4 ? new SimulationBatch([stepped], [start]).runs : [];
    for (const run of [new Simulation(stepped, start), ...single]) {
      run.advanceTo((1 + bounce) * fall + (bounce === 0 ? 0.1 : 0));
      // The strike is placed to within a step, in which the node would fall this far.
      expectNear(run.stepper.positions()[MIDDLE + 2] - 0.002, bounce ** 2 * height, 9.81 * fall * step + 1e-4);
    }
  }
});

/** The mean height of the rope's middle over the 30 cm after it passes under the hands, in all turns but the first. */
function heightAfterStrikes(nodesAt) {
  const middles = linspace(0.502, 6, 2750).map((t) => nodesAt(t).subarray(MIDDLE));
  const heights = middles.filter(([x, , z]) => x < 0 && x > -0.3 && z < 0.5).map(([, , z]) => z);
  return sum(heights) / heights.length;
}

const turning = (bounce) =>
  setUpSimulation(circleScenario({ 'world.floorBounce': bounce }), { hands: circleTable(6), body: false });

function ourHeight(bounce) {
  const { rig, start } = turning(bounce);
  const run = new Simulation(rig, start);
  return heightAfterStrikes((t) => run.advanceTo(t) && run.stepper.positions());
}

test.each([
  ['soft', 0.004],
  ['hard', 0.001],
])(
  "MuJoCo's %s floor throws a turning rope higher than a bounce of 0.3 does, and less high than 0.9",
  (_, floorTime) => {
    const { rig, start } = turning(0);
    const theirs = new MujocoRope(rig, start, 2.5e-4, true, floorTime);
    const height = heightAfterStrikes((t) => theirs.advanceTo(t));
    theirs.dispose();
    expect(height).toBeGreaterThan(ourHeight(0.3));
    expect(height).toBeLessThan(ourHeight(0.9));
  },
);
