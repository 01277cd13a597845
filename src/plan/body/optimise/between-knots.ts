// The costs are measured at knots alone. These find the intervals in which that misses something.
import { curveSample, fillFromCurve, type KnotCurve } from '../../../math/knots.js';
import type { Pair } from '../../../math/pair.js';
import { add, distance, pointOf, scale } from '../../../math/spatial.js';
import { frictionTorque, utilisation } from '../../../robot/motors.js';
import { ROOT_DOFS } from '../../../robot/multibody.js';
import type { RopeForces } from '../../rope-forces.js';
import type { RobotPlanning } from '../proxy/robot-planning.js';
import { KNOTS, TOLERANCE } from '../tuning.js';
import { Wrenches } from '../wrenches.js';
import type { Timeline } from './timeline.js';

/** How far the wrench midway between knots strays from the line that joins those at them, in tolerances. */
export function defectsOf(
  { standing, scenario: { world } }: RobotPlanning,
  { contacts }: Timeline,
  postures: KnotCurve,
  rope: RopeForces,
): number[] {
  const [loads, sample] = [new Wrenches(standing.robot, standing.body, world), curveSample(postures.size)];
  const weight = standing.body.mass * world.gravity;
  const tolerances = [TOLERANCE.force * weight, TOLERANCE.moment * weight * standing.height];
  const wrenchAt = (t: number): Float64Array => {
    sample.t = t;
    fillFromCurve(postures, sample);
    loads.solve(sample, rope.at(t), [false, false]);
    return loads.wrench.slice();
  };
  const { times } = postures;
  const atKnots = Array.from(times, wrenchAt);
  return atKnots.slice(1).map((after, k) => {
    const middle = wrenchAt((times[k] + times[k + 1]) / 2);
    const defects = tolerances.map((tolerance, part) => {
      const line = scale(add(pointOf(atKnots[k], part), pointOf(after, part)), 0.5);
      return distance(pointOf(middle, part), line) / tolerance;
    });
    const [left, right] = [0, 1].map((side) => contacts[k][side] || contacts[k + 1][side]);
    if (left !== right) {
      // One sole has too little to spare for the moment about it that a stray force along the floor makes.
      const [x, y, , roll, pitch] = middle.map((value, i) => value - (atKnots[k][i] + after[i]) / 2);
      return Math.max(
        defects[1],
        Math.hypot(roll - standing.height * y, pitch + standing.height * x) / tolerances[1] / 2,
      );
    }
    // On two, the force may stray as it likes.
    return Math.max(defects[1], Math.abs(after[2]) + Math.abs(atKnots[k][2]) < tolerances[0] ? defects[0] : 0);
  });
}

/** Whether a motor comes near what is allowed midway between two knots, and nearer than at either. */
export function overshootsOf(
  { standing: { robot, body }, scenario }: RobotPlanning,
  { groundTimes, contacts }: Timeline,
  postures: KnotCurve,
  rope: RopeForces,
): boolean[] {
  const [loads, sample] = [new Wrenches(robot, body, scenario.world), curveSample(postures.size)];
  const sharesAt = (t: number, contact: Pair<boolean>): number[] => {
    sample.t = t;
    fillFromCurve(postures, sample);
    loads.solve(sample, rope.at(t), contact);
    return robot.motors.map((motor, joint) => {
      const speed = loads.v[ROOT_DOFS + joint];
      return utilisation(motor, speed, loads.efforts[ROOT_DOFS + joint] + frictionTorque(motor, speed));
    });
  };
  const near = 1 - scenario.robot.torqueReserve - KNOTS.overshoot / 2;
  const { times } = postures;
  return Array.from(times.subarray(1), (to, k) => {
    const contact = contacts[groundTimes[k] > 0 ? k : k + 1];
    const middle = sharesAt((times[k] + to) / 2, contact);
    if (middle.every((share) => share < near)) return false;
    const [before, after] = [sharesAt(times[k], contact), sharesAt(to, contact)];
    return middle.some((share, i) => share >= near && share > Math.max(before[i], after[i]) + KNOTS.overshoot);
  });
}
