import { solveBands } from '../../../math/band-squares.js';
import { curveSample, fillFromCurve, type KnotCurve } from '../../../math/knots.js';
import { PITCH, ROLL, X, Y, YAW, Z } from '../../../math/root-axes.js';
import type { Scenario } from '../../../model/scenario.js';
import type { Misses } from '../../../robot/ik/whole-body.js';
import { ROOT_DOFS } from '../../../robot/multibody.js';
import { MOTOR_GROUPS, pitchingWaistOf, waistOf } from '../motor-groups.js';
import type { Standing } from '../standing.js';
import { DESCENT, MARGINS, REACH, SCALES } from '../tuning.js';
import { Collocation, type Iterate, withValues } from './collocation.js';
import { type Instant, standsOnOneFoot } from './costs.js';
import { levelBlocks } from './levels.js';
import type { Timeline } from './timeline.js';

export interface Solution {
  /** `infeasible` when a limb cannot follow its path, or no step could be found that keeps it there. */
  status: 'solved' | 'infeasible' | 'out of iterations';
  postures: KnotCurve;
  misses: Misses[];
  /** The largest share of a motor that is used at any knot. */
  motorUse: number;
}

/** The coordinates of root and waist that move a body in its plane of symmetry, and all of them. */
function coordinatesOf(standing: Standing): Record<'sagittal' | 'all', number[]> {
  const dofsOf = (joints: number[]): number[] => joints.map((joint) => ROOT_DOFS + joint);
  return {
    sagittal: [X, Z, PITCH, ...dofsOf(pitchingWaistOf(standing))],
    all: [X, Y, Z, ROLL, PITCH, YAW, ...dofsOf(waistOf(standing))],
  };
}

const worstMiss = ({ misses }: Iterate): number =>
  misses.reduce((worst, { feet, hands }) => Math.max(worst, feet, hands), 0);

/** The most by which any of these parts of the wrench differs from 0 in flight, in the cost's scale. */
function imbalance({ measures }: Iterate, instants: readonly Instant[], parts: readonly number[]): number {
  const inFlight = measures.filter((_, k) => instants[k].groundTime === 0);
  return (
    inFlight.reduce((worst, wrench) => Math.max(worst, ...parts.map((part) => Math.abs(wrench[part]))), 0) /
    SCALES.wrench
  );
}

const leans = (iterate: Iterate, instants: readonly Instant[]): boolean =>
  imbalance(iterate, instants, [Y, ROLL, YAW]) > 2 * DESCENT.settled.fine;

/** Gauss and Newton's method. Full steps are taken, since the stiff cost on the wrench would refuse all long ones. */
function descend(
  problem: Collocation,
  timeline: Timeline,
  instants: readonly Instant[],
  near: Float64Array,
  free: number,
  mostUse: number,
) {
  const { knots, slots } = timeline;
  const { coordinates } = problem;
  const [count, dofs] = [coordinates.length, near.length / instants.length];
  const start = Float64Array.from({ length: count * slots.length }, (_, i) => {
    const [k, coordinate] = [Math.floor(i / count), coordinates[i % count]];
    return near[k * dofs + coordinate] - (coordinate === X ? instants[k].travel : 0);
  });
  const guess = free > 0 ? start : knots.interpolate(start, count);
  const shared = Int32Array.from(slots, (slot, k) => (slot < 0 ? k : slots.indexOf(slot)));
  let current = problem.evaluate(
    guess.map((_, i) => {
      const k = Math.floor(i / count);
      // The interpolation rings into the knots at rest, which no step could mend.
      return slots[k] < 0 ? start[i] : guess[shared[k] * count + (i % count)];
    }),
    near,
  );
  const unknowns = count * (1 + Math.max(...slots));
  const parts = coordinates.filter((coordinate) => coordinate < ROOT_DOFS);
  // A body that leans to one side overloads a foot, and no motion in its middle plane can mend that.
  const fault = (iterate: Iterate): number => {
    const canMend = parts.length === ROOT_DOFS || !leans(iterate, instants);
    return Math.max(
      imbalance(iterate, instants, parts),
      canMend ? problem.overload(iterate) / DESCENT.supportScale : 0,
    );
  };
  let best = current;
  let blocks: ReturnType<Collocation['linearise']> | undefined;
  const settled = DESCENT.settled[free > 0 ? 'coarse' : 'fine'];
  const stiffer = free === 0 && standsOnOneFoot(instants) ? DESCENT.onOneFoot.stiffer : 0;
  for (let iteration = 0; iteration < DESCENT.iterations; iteration++) {
    const damping =
      DESCENT.firstDamping *
      (iteration < free ? 1 : DESCENT.stiffening[Math.min(iteration - free + stiffer, DESCENT.stiffening.length - 1)]);
    blocks ??= problem.linearise(current);
    // A metre moves the body about as much as a few radians do.
    const dampings = Float64Array.from({ length: unknowns }, (_, i) =>
      coordinates[i % count] < ROLL ? damping : damping / 16,
    );
    const levels = levelBlocks(withValues(blocks, current), problem.levelled, unknowns);
    const step = solveBands(
      [...blocks, ...levels],
      Float64Array.of(...dampings, ...MOTOR_GROUPS.map(() => 1)),
    ).subarray(0, unknowns);
    const { controls, postures } = current;
    const allowedMiss = Math.max(REACH.tolerance / 2, worstMiss(current));
    let next: Iterate | undefined;
    const length = step.reduce(
      (most, value, i) => Math.max(most, Math.abs(value) * Math.sqrt(dampings[i] / damping)),
      0,
    );
    const first = Math.min(1, DESCENT.longestStep / length);
    for (let share = first; !next && share > 0.1 * first; share /= 2) {
      const moved = controls.map((value, i) => {
        const slot = slots[Math.floor(i / count)];
        return slot < 0 ? value : value + share * step[slot * count + (i % count)];
      });
      const tried = problem.evaluate(moved, postures.values);
      if (worstMiss(tried) <= 1.05 * allowedMiss) next = tried;
    }
    if (!next) return { status: 'infeasible' as const, current: best };
    const gain = fault(next) / fault(current);
    if (length > DESCENT.shortStep || gain > 0.5) blocks = undefined;
    const isEasing = free === 0 && problem.motorUse(next) > mostUse && iteration < DESCENT.easing;
    current = next;
    if (fault(current) < fault(best)) best = current;
    // The slopes misjudge a long step's torques by several per cent, which a short one after it mends.
    const hasArrived = free > 0 || length < DESCENT.lastStep || iteration >= DESCENT.easing;
    if (iteration + 1 >= free && fault(current) < settled && !isEasing && hasArrived)
      return { status: worstMiss(current) < REACH.tolerance ? ('solved' as const) : ('infeasible' as const), current };
  }
  return { status: 'out of iterations' as const, current: best };
}

/** Finds how root and waist must move for the motion to obey the dynamics, and to spare the motors. `rough` is a solution on other knots. */
export function optimise(
  standing: Standing,
  scenario: Scenario,
  timeline: Timeline,
  instants: readonly Instant[],
  rough?: KnotCurve,
): Solution {
  const { sagittal, all } = coordinatesOf(standing);
  const run = (coordinates: number[], near: Float64Array, free: number) => {
    const problem = new Collocation(standing, scenario, timeline, instants, coordinates);
    const { status, current } = descend(
      problem,
      timeline,
      instants,
      near,
      free,
      1 - scenario.robot.torqueReserve - MARGINS.torque.least / 2,
    );
    return { status, current, motorUse: problem.motorUse(current) };
  };
  const sample = curveSample(standing.body.dofs);
  const near = instants.flatMap(({ reference }, k) => {
    sample.t = timeline.knots.times[k];
    if (rough) fillFromCurve(rough, sample);
    return [...(rough && timeline.slots[k] >= 0 ? sample.values : reference)];
  });
  const isLopsided = standsOnOneFoot(instants);
  const first = run(
    isLopsided ? all : sagittal,
    Float64Array.from(near),
    rough ? 0 : isLopsided ? DESCENT.onOneFoot.free : DESCENT.free,
  );
  // A symmetric robot needs no more.
  const needsAll = rough && !isLopsided && first.status === 'solved' && leans(first.current, instants);
  const { status, current, motorUse } = needsAll ? run(all, first.current.postures.values, 0) : first;
  return { status, postures: current.postures, misses: current.misses, motorUse };
}
