import { quaternionOf } from '../math/rotation.js';
import { add, multiply, pointOf, scale, subtract, transform, transpose, ZERO } from '../math/spatial.js';
import { JointMotion, ROOT_COORDINATES } from '../motion/joint-motion.js';
import { Playback } from '../motion/playback.js';
import type { Reference } from '../motion/reference.js';
import { PointMotion } from '../robot/jacobian.js';
import { dynamicsOf } from '../robot/model.js';
import { RobotState } from '../robot/state.js';
import { ControlLoop } from './control-loop.js';
import { CONTROL_RATE, type OnboardMeasurement, type RobotMeasurement } from './messages.js';
import { ropePhaseAt } from './track/rope-tracker.js';

/** What would be measured, tick by tick, on a robot that followed its plan exactly and stopped after `skips` of it. */
export function* plannedStates(reference: Reference, skips?: number): Generator<RobotMeasurement> {
  const playback = new Playback(reference);
  const joints = new JointMotion(playback, reference.robot.tree);
  const { cues, landing, duration } = playback;
  const leftOut = skips === undefined ? 0 : landing - cues[skips].from;
  for (let tick = 0; tick <= (duration - leftOut) * CONTROL_RATE; tick++) {
    const t = tick / CONTROL_RATE;
    const planned = { t: t < landing - leftOut ? t : t + leftOut, phase: 0 };
    const { positions, velocities, orientation, angularVelocity } = joints.sample(planned.t);
    ropePhaseAt(playback.cueAt(planned), planned);
    yield {
      t,
      root: [...positions.subarray(0, ROOT_COORDINATES), ...orientation],
      rootVelocity: [...velocities.subarray(0, ROOT_COORDINATES), ...angularVelocity],
      q: [...positions.subarray(ROOT_COORDINATES)],
      qd: [...velocities.subarray(ROOT_COORDINATES)],
      ropeAngle: planned.phase,
    };
  }
}

// In seconds. A controller that is not ready by then never will be.
const LONGEST_PREPARING = 10;

/** The same by its own sensors, after it has stood for as long as the controller prepares. It has no torque sensors. */
export function* plannedSensors(reference: Reference, skips?: number): Generator<OnboardMeasurement> {
  const { robot, world } = reference;
  const state = new RobotState(dynamicsOf(robot));
  const imu = new PointMotion(robot.imu, state.body.dofs);
  let [tick, lastVelocity] = [0, ZERO];
  const sense = ({ root, rootVelocity, q, qd }: RobotMeasurement): OnboardMeasurement => {
    const joined = (...lists: ArrayLike<number>[]): Float64Array =>
      Float64Array.from(lists.flatMap((list) => Array.from(list)));
    state.set(joined(root, q), joined(rootVelocity, qd));
    imu.follow(state);
    const axes = multiply(state.rotation(robot.imu.link), robot.imu.rotation);
    const force = add(scale(subtract(pointOf(imu.velocity, 0), lastVelocity), CONTROL_RATE), [0, 0, world.gravity]);
    const [gyro, acc] = [pointOf(imu.velocity, 1), force].map((vector) => transform(transpose(axes), vector));
    lastVelocity = pointOf(imu.velocity, 0);
    return { t: tick++ / CONTROL_RATE, imu: { gyro, acc, orientation: quaternionOf(axes) }, q, qd };
  };
  const [first] = plannedStates(reference, skips);
  const loop = new ControlLoop(reference, { skips: 1, wait: true, rope: false });
  while (loop.supervisor.stage !== 'ready' && tick < LONGEST_PREPARING * CONTROL_RATE) {
    const standing = sense(first);
    loop.tick(standing);
    yield standing;
  }
  for (const planned of plannedStates(reference, skips)) yield sense(planned);
}
