import { emptyTruth, loadMujoco, Plant } from '../../src/backends/mujoco/plant.js';
import { STEPS_PER_TICK } from '../../src/backends/mujoco/sensors/delay-line.js';
import { plannedStart, standingStart } from '../../src/backends/mujoco/starts.js';
import { CONTROL_RATE, Controller } from '../../src/index.js';
import { Random } from '../../src/math/random.js';
import { availableTorque } from '../../src/robot/motors.js';

/** The largest share of a motor that a command asks for in a state. */
export const shareAsked = ({ motors }, { q, qd, kp, kd, tau }, state) =>
  Math.max(
    ...motors.map((motor, i) => {
      const torque = tau[i] + kp[i] * (q[i] - state.q[i]) + kd[i] * (qd[i] - state.qd[i]);
      return torque === 0 ? 0 : Math.abs(torque) / availableTorque(motor, state.qd[i], torque);
    }),
  );

/** The same state, for a robot that stands at x and y and faces `heading`. */
export function moved(state, [x, y], heading) {
  const [cosine, sine, c, s] = [heading, heading / 2].flatMap((angle) => [Math.cos(angle), Math.sin(angle)]);
  const turned = (list, at) => [
    cosine * list[at] - sine * list[at + 1],
    sine * list[at] + cosine * list[at + 1],
    list[at + 2],
  ];
  const [place, [qx, qy, qz, qw]] = [turned(state.root, 0), state.root.slice(3)];
  return {
    ...state,
    root: [place[0] + x, place[1] + y, place[2], c * qx - s * qy, c * qy + s * qx, c * qz + s * qw, c * qw - s * qz],
    rootVelocity: [...turned(state.rootVelocity, 0), ...turned(state.rootVelocity, 3)],
  };
}

/**
 * A controller on a robot in MuJoCo, with a coarse rope that is quick to simulate. `tell` makes what is sent from the
 * true state or the plant, or nothing for a lost line, and may command the controller. A `sling` holds the root that much higher.
 */
export async function runRig(
  plan,
  { until, seed = 0, tell = (state, _controller, _plant) => state, sling = 0, ...options },
) {
  const { configuration, rope } = seed ? standingStart(plan, new Random(seed)) : plannedStart(plan);
  configuration[2] += sling;
  for (let i = 2; i < rope.length; i += 3) rope[i] += sling;
  const [x, y, z, qx, qy, qz, qw] = configuration;
  const coarse = rope.filter((_, i) => Math.floor(i / 3) % 6 === 0);
  const world = { robot: plan.robot, scenario: plan.summary.scenario };
  const plant = new Plant(await loadMujoco(), world, 'soft', { configuration, rope: coarse });
  const controller = new Controller(plan, options);
  const ticks = [];
  let command: ReturnType<Controller['step']> | undefined;
  for (let tick = 0; tick < until * CONTROL_RATE && command?.stage !== 'done'; tick++) {
    const state = { t: plant.t, ...emptyTruth(plan.robot.motors.length) };
    plant.read(state);
    const sent = tell(structuredClone(state), controller, plant);
    if (sent) command = structuredClone(controller.step(sent));
    ticks.push({ state, sent, command });
    for (let step = 0; step < STEPS_PER_TICK; step++) {
      if (sling) {
        plant.data.qpos.set([x, y, z, qw, qx, qy, qz]);
        plant.data.qvel.fill(0, 0, 6);
      }
      plant.step(command);
    }
  }
  plant.dispose();
  const heights = ticks.map(({ state }) => state.root[2]);
  return {
    ticks,
    last: command,
    stages: ticks.map(({ command }) => command.stage).filter((stage, i, all) => stage !== all[i - 1]),
    rise: Math.max(...heights) - heights[0],
    sink: heights[0] - heights.at(-1),
    fastest: Math.max(...ticks.flatMap(({ state }) => Math.max(...state.qd.map(Math.abs)))),
  };
}
