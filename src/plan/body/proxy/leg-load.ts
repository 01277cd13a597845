import { curveSample } from '../../../math/knots.js';
import { pairOf } from '../../../math/pair.js';
import { add, ZERO } from '../../../math/spatial.js';
import { motionSample } from '../../../model/arms.js';
import { isOnBothFeet } from '../../../model/scenario.js';
import { WholeBodyIk } from '../../../robot/ik/whole-body.js';
import { frictionTorque, hasMotor, torqueShareAt } from '../../../robot/motors.js';
import { ROOT_DOFS } from '../../../robot/multibody.js';
import { MotorLoads } from '../../arms/costs/motor-loads.js';
import { usableBy } from '../motor-groups.js';
import { easyHands } from '../standing.js';
import { ARM_SEARCH, AUTO } from '../tuning.js';
import { Wrenches } from '../wrenches.js';
import type { RobotPlanning } from './robot-planning.js';

/** Estimates what the steady jump asks of the legs' motors, with the hands at rest. None counts as more than a leg can use. */
export function legLoadsOf({ standing, jump, trunk, scenario }: RobotPlanning): MotorLoads {
  const { robot, body, tasks, crouches, footprints } = standing;
  const [ik, wrenches] = [new WholeBodyIk(robot, tasks), new Wrenches(robot, body, scenario.world)];
  const joints = robot.legs.flatMap(({ driven }) => driven.map((link) => robot.tree.links[link].joint.index));
  const usable = usableBy('legs', standing, scenario);
  const sample = motionSample();
  for (const [side, [x, y, z]] of easyHands(standing, 0).entries())
    Object.assign((side === 0 ? sample.left : sample.right).position, { x, y, z });
  const postureAt = (t: number): Float64Array => {
    const { root, feet, row } = trunk.place(jump.sample(t, sample) as typeof sample);
    const posture = crouches.postures[Math.round(row)].slice();
    posture.set(root);
    const soles = pairOf((side) => add(footprints[side], [0, side === 0 ? -feet.inward : feet.inward, feet.soleZ]));
    ik.solve(posture, { soles });
    return posture;
  };
  // Flight and stance each keep their instants as they change, so that the estimate is smooth.
  const { instants } = AUTO;
  const stretches = [0, jump.flightTime, jump.period];
  const times = [0, 1].flatMap((n) =>
    Array.from(
      { length: instants },
      (_, i) => stretches[n] + ((stretches[n + 1] - stretches[n]) * (i + 0.5)) / instants,
    ),
  );
  const around = [times[times.length - 1] - jump.period, ...times, times[0] + jump.period];
  const postures = around.map(postureAt);
  const [motion, loads] = [curveSample(body.dofs), new MotorLoads(times.length)];
  for (const [k, t] of times.entries()) {
    const [before, after] = [t - around[k], around[k + 2] - t];
    postures[k + 1].forEach((value, dof) => {
      const [rose, rises] = [(value - postures[k][dof]) / before, (postures[k + 2][dof] - value) / after];
      motion.values[dof] = value;
      motion.rates[dof] = (after * rose + before * rises) / (before + after);
      motion.accelerations[dof] = (2 * (rises - rose)) / (before + after);
    });
    const effortsIf = (isDown: boolean): Float64Array => {
      wrenches.solve(motion, [ZERO, ZERO], [isDown, isDown]);
      return wrenches.efforts.slice();
    };
    const efforts = effortsIf(k >= instants);
    // One leg alone takes the floor's force twice.
    if (k >= instants && !isOnBothFeet(scenario.jump.feet))
      for (const [dof, free] of effortsIf(false).entries()) efforts[dof] += efforts[dof] - free;
    for (const joint of joints.filter((each) => hasMotor(robot.motors[each]))) {
      const [motor, speed] = [robot.motors[joint], motion.rates[ROOT_DOFS + joint]];
      const torque = efforts[ROOT_DOFS + joint] + frictionTorque(motor, speed);
      const available = motor.drivingTorque * Math.max(ARM_SEARCH.leastTorque, torqueShareAt(motor, speed));
      loads.addTorque(k, (AUTO.eased * Math.abs(torque)) / Math.min(available, usable.torque));
      loads.addSpeed(k, (AUTO.eased * Math.abs(speed)) / Math.min(motor.speedLimit, usable.speed));
    }
  }
  return loads;
}
