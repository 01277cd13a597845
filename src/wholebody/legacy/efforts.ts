import { clamp } from '../../math/numbers.js';
import { cross, norm, pointOf, scale, subtract, type Vec3, ZERO } from '../../math/spatial.js';
import type { WholeMotion } from '../../plan/motion/whole-motion.js';
import { Dynamics } from '../../robot/dynamics.js';
import type { Humanoid } from '../../robot/humanoid.js';
import { Kinematics } from '../../robot/kinematics.js';
import type { Pair } from '../../robot/limbs.js';
import type { JointUse, Peak } from '../../robot/limits.js';
import { massOf } from '../../robot/tree.js';
import type { ArticulatedMotion, JointSample } from './articulated.js';
import { ROOT_COORDINATES } from './joint-table.js';

/** The robot's state at one time, and the forces that it takes. */
export interface EffortFrame extends JointSample {
  contact: boolean;
  efforts: Float64Array;
  /** On both feet together. */
  groundForce: Vec3;
  /** Where the ground force would have to act, along x; 0 in flight. */
  centreOfPressure: number;
  /** What no contact explains: it would have to act on the root. The moment is about the centre of mass. */
  residualForce: Vec3;
  residualMoment: Vec3;
}

/** The rope's force on each hand at a time. */
export type RopeForces = (t: number) => Pair<Vec3>;

/** Inverse dynamics with ground and rope forces, the two feet sharing the load equally. */
export function effortSampler(
  robot: Humanoid,
  joints: ArticulatedMotion,
  motion: WholeMotion,
  gravity: number,
  ropeForces: RopeForces,
) {
  const { tree, arms, legs } = robot.anatomy;
  const pose = new Kinematics(tree);
  const dynamics = new Dynamics(pose, gravity);
  return (t: number): EffortFrame => {
    const sample = joints.sample(t);
    const [velocities, accelerations] = [sample.velocities, sample.accelerations].map((values) =>
      values.subarray(ROOT_COORDINATES),
    );
    pose.positions[0].set(sample.positions.subarray(0, ROOT_COORDINATES));
    pose.q.set(sample.positions.subarray(ROOT_COORDINATES));
    pose.update();
    const [ax, ay, az] = sample.accelerations;
    dynamics.solve({ rootAcceleration: [ax, ay, az], velocities, accelerations });
    for (const [side, force] of ropeForces(t).entries())
      dynamics.apply(arms[side].end, pose.point(arms[side].hand), force);

    const { contact } = motion.sample(t);
    const { root } = dynamics;
    const force = pointOf(root.force, 0);
    const presses = contact && force[2] > 0;
    const centreOfPressure = presses ? -root.moment[1] / force[2] : 0;
    for (const { sole, heel, toe } of presses ? legs : []) {
      // A foot can only press within its sole; the moment beyond that is left over.
      const [x, y] = pose.point(sole);
      dynamics.apply(sole.link, [clamp(centreOfPressure, x + heel, x + toe), y, 0], scale(force, 0.5));
    }
    const residualForce = pointOf(root.force, 0);
    const residualMoment = subtract(pointOf(root.moment, 0), cross(pose.centreOfMass(), residualForce));
    return {
      ...sample,
      contact,
      efforts: dynamics.efforts.slice(),
      groundForce: presses ? force : ZERO,
      centreOfPressure,
      residualForce,
      residualMoment,
    };
  };
}

export interface EffortSummary {
  joints: JointUse[];
  /** In body weights. */
  peakGroundForce: Peak;
  /** These two count only while the feet carry half the weight: near take-off both are 0 over 0. */
  frictionNeeded: Peak;
  centreOfPressure: { from: number; to: number; heel: number; toe: number };
  residualForce: Peak;
  residualMoment: Peak;
}

const CHECKS_PER_SECOND = 200;

/** The peaks over the whole motion. */
export function summariseEfforts(
  robot: Humanoid,
  sampleAt: (t: number) => EffortFrame,
  duration: number,
  gravity: number,
): EffortSummary {
  const { tree, legs } = robot.anatomy;
  const weight = massOf(tree) * gravity;
  const peak = (): Peak => ({ value: 0, t: 0 });
  const finite = (limit: number): number | undefined => (Number.isFinite(limit) ? limit : undefined);
  const joints = robot.limits.map(({ name, lower, upper, effort, velocity }) => ({
    name,
    range: { from: Infinity, to: -Infinity, lower: finite(lower), upper: finite(upper) },
    effort: { ...peak(), limit: effort },
    velocity: { ...peak(), limit: velocity },
  }));
  const standing = new Kinematics(tree);
  const { positions } = sampleAt(0);
  standing.positions[0].set(positions.subarray(0, ROOT_COORDINATES));
  standing.q.set(positions.subarray(ROOT_COORDINATES));
  standing.update();
  const [ankle] = standing.point(legs[0].sole);
  const centreOfPressure = { from: Infinity, to: -Infinity, heel: ankle + legs[0].heel, toe: ankle + legs[0].toe };
  const summary = {
    joints,
    centreOfPressure,
    peakGroundForce: peak(),
    frictionNeeded: peak(),
    residualForce: peak(),
    residualMoment: peak(),
  };
  const widen = (range: { from: number; to: number }, value: number): void => {
    [range.from, range.to] = [Math.min(range.from, value), Math.max(range.to, value)];
  };
  for (let step = 0; step <= duration * CHECKS_PER_SECOND; step++) {
    const frame = sampleAt(step / CHECKS_PER_SECOND);
    const raise = (record: Peak, value: number): void => {
      if (Math.abs(value) > record.value) [record.value, record.t] = [Math.abs(value), frame.t];
    };
    joints.forEach(({ range, effort, velocity }, i) => {
      widen(range, frame.positions[ROOT_COORDINATES + i]);
      raise(effort, frame.efforts[i]);
      raise(velocity, frame.velocities[ROOT_COORDINATES + i]);
    });
    const [x, y, z] = frame.groundForce;
    raise(summary.peakGroundForce, z / weight);
    raise(summary.residualForce, norm(frame.residualForce));
    raise(summary.residualMoment, norm(frame.residualMoment));
    if (z < weight / 2) continue;
    raise(summary.frictionNeeded, Math.hypot(x, y) / z);
    widen(centreOfPressure, frame.centreOfPressure);
  }
  return summary;
}
