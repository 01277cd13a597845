// The costs are measured at knots alone. These find the intervals in which that misses something.
import { curveSample, fillFromCurve, type KnotCurve } from '../../../math/knots.js';
import { type Pair, pairOf } from '../../../math/pair.js';
import { add, distance, norm, pointOf, scale } from '../../../math/spatial.js';
import { frictionTorque, utilisation } from '../../../robot/motors.js';
import { ROOT_DOFS } from '../../../robot/multibody.js';
import type { RopeForces } from '../../rope-forces.js';
import { beyondSoles } from '../efforts.js';
import type { RobotPlanning } from '../proxy/robot-planning.js';
import { KNOTS, TOLERANCE } from '../tuning.js';
import { Wrenches } from '../wrenches.js';
import type { Timeline } from './timeline.js';

/** How far the wrench midway between knots strays from the line that joins those at them, or from what the soles can give, in tolerances. */
export function defectsOf(
  { standing, scenario: { world } }: RobotPlanning,
  { contacts }: Timeline,
  postures: KnotCurve,
  rope: RopeForces,
): number[] {
  const [loads, sample] = [new Wrenches(standing.robot, standing.body, world), curveSample(postures.size)];
  const weight = standing.body.mass * world.gravity;
  const tolerances = [TOLERANCE.force * weight, TOLERANCE.moment * weight * standing.height];
  const wrenchAt = (t: number, down: Pair<boolean>): Float64Array => {
    sample.t = t;
    fillFromCurve(postures, sample);
    loads.solve(sample, rope.at(t), down);
    return loads.wrench.slice();
  };
  const { times } = postures;
  const atKnots = Array.from(times, (t, k) => wrenchAt(t, contacts[k]));
  return atKnots.slice(1).map((after, k) => {
    const down = pairOf((side) => contacts[k][side] || contacts[k + 1][side]);
    const middle = wrenchAt((times[k] + times[k + 1]) / 2, down);
    const defects = tolerances.map((tolerance, part) => {
      const line = scale(add(pointOf(atKnots[k], part), pointOf(after, part)), 0.5);
      return distance(pointOf(middle, part), line) / tolerance;
    });
    if (!down.includes(true)) return Math.max(...defects);
    // On the floor the force may stray as it likes while the soles can give it, which a light or a lone one soon cannot.
    const { residualForce, residualMoment } = beyondSoles(standing.robot, world, loads, down);
    const beyond = Math.max(norm(residualForce) / tolerances[0], norm(residualMoment) / tolerances[1]);
    return Math.max(defects[1], (KNOTS.defect * beyond) / KNOTS.beyondSoles);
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
