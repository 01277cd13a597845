import { expect, test } from 'vitest';
import { Footwork } from '../../../src/backends/mujoco/footwork.js';
import { HandFitter } from '../../../src/backends/mujoco/hand-fit.js';
import { loadMujoco } from '../../../src/backends/mujoco/plant.js';
import { Referee } from '../../../src/backends/mujoco/referee.js';
import { DelayLine } from '../../../src/backends/mujoco/sensors/delay-line.js';
import { GivenSensors } from '../../../src/backends/mujoco/sensors/given.js';
import { hopperUrdf, parseRobot } from '../../../src/index.js';
import { buildScene } from '../../../src/io/export/mjcf/scene.js';
import { linspace } from '../../../src/math/numbers.js';
import { withRope } from '../../../src/model/scenario.js';

test('the fit finds the size and delay of a hand on a shifted ellipse', () => {
  const [size, delay, rate] = [0.93, 0.017, 4 * Math.PI];
  const at = (t) => ({ x: 0.1 * Math.sin(rate * t), y: 0.3, z: 0.7 + 0.06 * Math.cos(rate * t) });
  const fitter = new HandFitter();
  for (let tick = 0; tick < 250; tick++) {
    const t = tick / 500;
    const [position, late] = [at(t), at(t - delay)];
    const velocity = { x: 0.1 * rate * Math.cos(rate * t), y: 0, z: -0.06 * rate * Math.sin(rate * t) };
    fitter.add(
      { position, velocity },
      Float64Array.from('xyz', (axis) => 0.05 + size * late[axis] - position[axis]),
    );
  }
  const fit = fitter.take();
  expect([fit.size, fit.delay]).toEqual([expect.closeTo(size - 1, 9), expect.closeTo(delay, 9)]);
});

test.each([0, 0.002, 0.0035, 0.006])(
  'with a delay of %s s, the first state comes until a later one is due',
  (delay) => {
    const plant = { steps: 0, t: 0, torques: [0], ropeAngle: 1, read: ({ q }) => q.fill(plant.t) };
    const sensors = new DelayLine(plant, new GivenSensors(1, { seed: 1, noise: 0, ropeAngle: false }), delay);
    for (let step = 0; step < 60; step++) {
      if (step % 4 === 0) {
        const { t, q, ropeAngle } = sensors.latest(plant);
        expect([t, q[0], ropeAngle]).toEqual([expect.closeTo(Math.max(0, plant.t - delay), 12), t, undefined]);
      }
      plant.t = ++plant.steps / 2000;
      sensors.observe(plant);
    }
  },
);

test("links may have the scene's own names", async () => {
  const { robot, scenario } = parseRobot(hopperUrdf, 'hopper');
  const names = ['world', 'rope_node_0', 'floor', 'world_', 'rope'];
  const links = robot.tree.links.map((link, i) => ({ ...link, name: names[i] ?? link.name }));
  const scene = { scenario: withRope(scenario, { length: 2 }), robot: { ...robot, tree: { ...robot.tree, links } } };
  const model = (await loadMujoco()).MjModel.from_xml_string(
    buildScene({ ...scene, links: 8, floor: 'soft', hasAir: true }),
  );
  expect([model.nbody, model.nu]).toEqual([1 + links.length + 9, robot.motors.length]);
});

test.each([
  ['under the feet', 0.05, [0.3, -0.3], 'clean', 0.0475],
  ['through them', 0.1, [0.3, -0.3], 'touched', -0.0025],
  ['over them', 0.2, [0.3, -0.3], 'missed', 0.0575],
  ['under them and back', 0.05, [0.3, -0.3, 0.3], 'missed', 0.0475],
])('a rope that goes %s', (_, height, stops, outcome, clearance) => {
  const shapes = ['left foot', 'right foot'].map((name) => ({ name, part: 'feet', kind: 'box', radius: 0 }));
  const poses = Float64Array.from([0.1, -0.1].flatMap((y) => [0, y, 0.12, 0.1, 0, 0, 0, 0.04, 0, 0, 0, 0.02]));
  const footwork = new Footwork(shapes, poses);
  const referee = new Referee(shapes, { rope: { length: 1, diameter: 0.005 } }, 1, footwork);
  footwork.observe(0, poses);
  const places = stops.slice(1).flatMap((to, i) => linspace(stops[i], to, 60));
  places.forEach((x, step) => {
    const rope = Float64Array.of(x, -0.5, height, x, 0.5, height);
    referee.watchBody(step / 1000, rope, poses);
    referee.watchPasses(rope, poses);
  });
  expect(referee.endSkip(1, 1)).toEqual({ outcome, clearance: expect.closeTo(clearance, 9) });
  expect(referee.touchCount).toBe(outcome === 'touched' ? 1 : 0);
});
