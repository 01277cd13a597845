import { smoothStep } from '../../../math/fade.js';
import { UniformSpline } from '../../../math/uniform-spline.js';
import { setJoint } from '../../../robot/mimics.js';
import { ROOT_DOFS } from '../../../robot/multibody.js';
import { ArmTrack, type Posing, TOLERANCES } from '../../arms/motion/arm-track.js';
import type { WholeMotion } from '../../arms/motion/whole-motion.js';
import { cyclesOf } from '../../gait/segments.js';
import type { RobotPlanning } from '../proxy/robot-planning.js';
import { ARM_SEARCH } from '../tuning.js';

/** Gives a posture the search's arms at a time. */
export type ArmPoser = (posture: Float64Array, t: number) => Float64Array;

/**
 * The search's arms, each as a spline in time. The proxy's trunk moves in jerks, which the arms make up for; a spline
 * leaves those out. Its spacing divides a turn, so that it repeats with the skips.
 */
export function armPoserOf(planning: RobotPlanning, motion: WholeMotion, posing: Posing): ArmPoser {
  const { standing, arms, jump } = planning;
  const spacing = jump.turnTime / ARM_SEARCH.smoothedPerTurn;
  const from = motion.takeoff - spacing * Math.ceil(motion.takeoff / spacing);
  const clock = motion.turnClock();
  const spans = Math.ceil((clock.at(motion.duration) - from) / spacing);
  const times = Array.from({ length: spans + 3 }, (_, k) => clock.timeOf(from + (k - 1) * spacing));
  const { paths } = new ArmTrack(planning, motion, posing, times, TOLERANCES.exact);
  const splines = arms.map(({ size }, n) => new UniformSpline(size, [...paths[n].angles], spans * spacing));
  const cycles = cyclesOf(motion.sections).map(({ first, last }) => {
    const [{ takeoff, jump: own }, again] = [motion.skips[first], motion.skips[last]];
    return { takeoff, flight: own.flightTime, stance: own.period - own.flightTime, length: again.takeoff - takeoff };
  });
  const anglesAt = (n: number, t: number): Float64Array => {
    splines[n].fill({ t: clock.at(t) - from });
    return splines[n].values.slice(0, arms[n].size);
  };
  // The spline remembers what came before a cycle. So the arms go over to the cycle's second round, which its ends then share.
  const repeatingAt = (n: number, t: number): Float64Array => {
    const cycle = cycles.find(({ takeoff, flight, stance }) => t > takeoff - stance && t < takeoff + flight / 2);
    if (!cycle) return anglesAt(n, t);
    const [share, later] = [smoothStep(2 + (2 * (t - cycle.takeoff)) / cycle.stance), anglesAt(n, t + cycle.length)];
    return anglesAt(n, t).map((angle, i) => angle + share * (later[i] - angle));
  };
  return (posture, t) => {
    for (const [side, { task, signs }] of standing.tasks.arms.entries()) {
      const n = Math.max(
        0,
        arms.findIndex((arm) => arm.side === side),
      );
      const angles = repeatingAt(n, t);
      for (let i = 0; i < arms[n].size; i++)
        setJoint(standing.robot.tree, task.chain.joints[i], signs[i] * angles[i], posture, ROOT_DOFS);
    }
    return posture;
  };
}
