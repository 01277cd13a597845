import type { KnotCurve } from '../../../math/knots.js';
import { linspace } from '../../../math/numbers.js';
import { pairOf } from '../../../math/pair.js';
import { X } from '../../../math/root-axes.js';
import { add, between, vec3Of } from '../../../math/spatial.js';
import { ROOT_DOFS } from '../../../robot/multibody.js';
import { Simulation } from '../../../sim/simulation.js';
import { hangingState } from '../../../sim/start.js';
import type { Posing } from '../../arms/motion/arm-track.js';
import { wholeDrive } from '../../arms/motion/drive.js';
import type { WholeMotion } from '../../arms/motion/whole-motion.js';
import { ROPE_AVERAGING, RopeForces } from '../../rope-forces.js';
import { CHECK_LINKS } from '../../tuning.js';
import type { Footsteps } from '../footsteps.js';
import type { RobotPlanning } from '../proxy/robot-planning.js';
import { balanced } from '../standing.js';
import { DESCENT, KNOTS, MARGINS, MESHES, MOST_CURABLE } from '../tuning.js';
import { type ArmPoser, armPoserOf } from './arm-poser.js';
import { defectsOf, overshootsOf } from './between-knots.js';
import type { Instant } from './costs.js';
import { optimise, type Solution, type Start } from './descent.js';
import { refined, type Schedule, type Timeline, timelineOf } from './timeline.js';
import { type BodySeed, warmStart } from './warm-start.js';

function ropeForcesOf(planning: RobotPlanning, motion: WholeMotion, posing: Posing, until: number): RopeForces {
  const { rig } = wholeDrive(planning, motion, posing);
  const forces = new RopeForces();
  const times = linspace(0, until, Math.ceil((2 * until) / ROPE_AVERAGING));
  for (const frame of new Simulation(rig, hangingState(rig, CHECK_LINKS, 0)).frames(times)) forces.add(frame);
  return forces;
}

function instantsOf(
  planning: RobotPlanning,
  motion: WholeMotion,
  footsteps: Footsteps,
  withArms: ArmPoser,
  rope: RopeForces,
  { knots, groundTimes, contacts, slots }: Timeline,
): Instant[] {
  const { standing, trunk } = planning;
  const { postures } = standing.crouches;
  let resting: Float64Array | undefined;
  return Array.from(knots.times, (t, k) => {
    const sample = motion.sample(t);
    const { root, feet, row } = trunk.place(sample);
    const hands = pairOf((side) => vec3Of((side === 0 ? sample.left : sample.right).position));
    const travel = motion.travelAt(t).value;
    const atRest = t < motion.takeoff ? 0 : motion.duration;
    const reference = withArms(postures[Math.round(row)].slice(), slots[k] < 0 ? atRest : t);
    // At rest the root is not varied, and must hold the centre of mass over the feet.
    resting = slots[k] < 0 ? (resting ?? balanced(standing, reference, 0, hands).posture) : undefined;
    reference.set(resting?.subarray(0, ROOT_DOFS) ?? root);
    reference[X] += travel;
    // The toes stop each rope in another way, so the body must not count on one's jerks.
    const averaging = Math.max(ROPE_AVERAGING, t - motion.landing);
    // Knots that share a control point must ask the same of it.
    const twins = slots[k] < 0 ? [k] : [slots.indexOf(slots[k]), slots.lastIndexOf(slots[k])];
    const [own, other = own] = twins.map((twin) => rope.at(knots.times[twin], averaging));
    return {
      hands: pairOf((side) => add(hands[side], [travel, 0, 0])),
      soles: footsteps.solesAt(t, feet),
      travel,
      reference,
      groundTime: groundTimes[k],
      contacts: contacts[k],
      idealLoad: 1 + sample.az / planning.scenario.world.gravity,
      rope: pairOf((side) => between(own[side], other[side], 0.5)),
    };
  });
}

/** The two ends of a cycle agree but for their travel, and the ringing of the spline. This takes the ringing out. */
export function closeCycles(curve: KnotCurve, { cycles }: Timeline, motion: WholeMotion): void {
  const { size, times, values, rates, accelerations } = curve;
  for (const { first, last } of cycles) {
    for (const list of [values, rates, accelerations]) list.copyWithin(last * size, first * size, (first + 1) * size);
    values[last * size] += motion.travelAt(times[last]).value - motion.travelAt(times[first]).value;
  }
}

export interface Effort {
  seed?: BodySeed;
  /** For a motion that will fail whatever the body does, and is only shown. */
  isSketch: boolean;
}

/** Solves on few knots or starts from a seed, then on enough, and again where the motion is too quick even for those or a motor is over. */
export function solveOnKnots(
  planning: RobotPlanning,
  motion: WholeMotion,
  footsteps: Footsteps,
  posing: Posing,
  schedule: Schedule,
  { seed, isSketch }: Effort,
): { timeline: Timeline; solution: Solution } {
  const rope = ropeForcesOf(planning, motion, posing, schedule.to);
  const withArms = armPoserOf(planning, motion, posing);
  const solve = (timeline: Timeline, start: Start, postures?: KnotCurve) => {
    const instants = instantsOf(planning, motion, footsteps, withArms, rope, timeline);
    const solution = optimise(planning.standing, planning.scenario, timeline, instants, { start, postures });
    // Before it is looked at between its knots, since this bends it there.
    closeCycles(solution.postures, timeline, motion);
    return { timeline, solution };
  };
  const seeded = seed?.schedule.flights.length === schedule.flights.length && warmStart(seed, schedule);
  const warm = seeded ? solve(seeded.timeline, 'rough', seeded.rough) : undefined;
  let fine =
    warm?.solution.status === 'solved'
      ? warm
      : solve(
          timelineOf(schedule, MESHES.fine),
          'rough',
          solve(timelineOf(schedule, MESHES.coarse), 'proxy').solution.postures,
        );
  const allowed = 1 - planning.scenario.robot.torqueReserve;
  for (let round = 0, unsolved = 0; round < (isSketch ? 0 : DESCENT.rounds); round++) {
    const { status, postures, motorUse } = fine.solution;
    const isCurable = motorUse < MOST_CURABLE.byKnots * allowed;
    if (status === 'infeasible' || (status !== 'solved' && (!isCurable || ++unsolved > DESCENT.unsolved))) break;
    const defects = round < KNOTS.refinements ? defectsOf(planning, fine.timeline, postures, rope) : [];
    const overshoots = isCurable ? overshootsOf(planning, fine.timeline, postures, rope) : [];
    const isTooLong = Array.from(
      postures.times.subarray(1),
      (_, k) => defects[k] > KNOTS.defect || overshoots[k] === true,
    );
    if (isTooLong.includes(true)) {
      fine = solve(refined(fine.timeline, schedule, isTooLong), 'solved', postures);
      continue;
    }
    // A descent ends once the dynamics hold, when it may still be easing a motor.
    if (status === 'solved' && motorUse < allowed - MARGINS.torque.least / 2) break;
    const next = solve(fine.timeline, 'solved', postures);
    const enough = motorUse * (isCurable ? 1 : 1 - DESCENT.leastEasing);
    if (next.solution.status !== 'solved' || (status === 'solved' && next.solution.motorUse >= enough)) break;
    fine = next;
    if (status === 'solved' && motorUse < allowed && next.solution.motorUse > motorUse - DESCENT.leastGain) break;
  }
  return fine;
}
