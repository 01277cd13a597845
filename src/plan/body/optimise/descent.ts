import { curveSample, fillFromCurve, type KnotCurve } from '../../../math/knots.js';
import { PITCH, ROLL, X, Y, YAW, Z } from '../../../math/root-axes.js';
import type { Scenario } from '../../../model/scenario.js';
import type { Misses } from '../../../robot/ik/whole-body.js';
import { ROOT_DOFS } from '../../../robot/multibody.js';
import { pitchingWaistOf, waistOf } from '../motor-groups.js';
import type { Standing } from '../standing.js';
import { DESCENT, MARGINS, REACH, SCALES } from '../tuning.js';
import { Collocation, type Iterate } from './collocation.js';
import { type Instant, standsOnOneFoot } from './costs.js';
import { slotsAround } from './focus.js';
import { type LinearModel, leverOf, stepOf, stepped, worstMiss } from './step.js';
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

const largest = (values: readonly number[]): number => values.reduce((most, value) => Math.max(most, value), 0);

/** At each knot: the most by which any of these parts of the wrench differs from 0 in flight, in the cost's scale. */
const imbalances = ({ measures, instants }: Iterate, parts: readonly number[]): number[] =>
  measures.map((wrench, k) =>
    instants[k].groundTime === 0 ? largest(parts.map((part) => Math.abs(wrench[part]))) / SCALES.wrench : 0,
  );

const leans = (iterate: Iterate): boolean => largest(imbalances(iterate, [Y, ROLL, YAW])) > 2 * DESCENT.settled.fine;

/** At each knot: how far the ground is from being able to supply what the motion needs. */
function faultsOf(problem: Collocation, iterate: Iterate): number[] {
  const parts = problem.coordinates.filter((coordinate) => coordinate < ROOT_DOFS);
  const inFlight = imbalances(iterate, parts);
  // A body that leans to one side overloads a foot, and no motion in its middle plane can mend that.
  if (parts.length < ROOT_DOFS && leans(iterate)) return inFlight;
  return problem.overloads(iterate).map((overload, k) => Math.max(inFlight[k], overload / DESCENT.supportScale));
}

/** What a descent starts from: the search's proxy, a motion that is only like the one wanted, or that one on other knots. */
export type Start = 'proxy' | 'rough' | 'solved';

function firstIterate(problem: Collocation, near: Float64Array, start: Start): Iterate {
  const { coordinates, instants, timeline } = problem;
  const { knots, slots } = timeline;
  const [count, dofs] = [coordinates.length, near.length / instants.length];
  const values = Float64Array.from({ length: count * slots.length }, (_, i) => {
    const [k, coordinate] = [Math.floor(i / count), coordinates[i % count]];
    return near[k * dofs + coordinate] - (coordinate === X ? instants[k].travel : 0);
  });
  const guess = start === 'proxy' ? values : knots.interpolate(values, count);
  const shared = Int32Array.from(slots, (slot, k) => (slot < 0 ? k : slots.indexOf(slot)));
  const controls = guess.map((_, i) => {
    const k = Math.floor(i / count);
    // The interpolation rings into the knots at rest, which no step could mend.
    return slots[k] < 0 ? values[i] : guess[shared[k] * count + (i % count)];
  });
  return problem.evaluate(controls, near);
}

/** Gauss and Newton's method. Full steps are taken, since the stiff cost on the wrench would refuse all long ones. */
function descend(
  problem: Collocation,
  near: Float64Array,
  start: Start,
  allowed: number,
): { status: Solution['status']; current: Iterate } {
  const { coordinates, instants, timeline } = problem;
  const mostUse = allowed - MARGINS.torque.least / 2;
  const isLopsided = standsOnOneFoot(instants);
  const free = start !== 'proxy' ? 0 : isLopsided ? DESCENT.onOneFoot.free : DESCENT.free;
  const settled = DESCENT.settled[free > 0 ? 'coarse' : 'fine'];
  const stiffer = free === 0 && isLopsided ? DESCENT.onOneFoot.stiffer : 0;
  let current = firstIterate(problem, near, start);
  let faults = faultsOf(problem, current);
  let uses = problem.motorUses(current);
  // At each knot: the length of the last step.
  let lengths = instants.map((): number => (start === 'solved' ? 0 : Infinity));
  let best = { current, fault: largest(faults) };
  let model: LinearModel | undefined;
  const finished = () => ({ status: worstMiss(current) < REACH.tolerance ? 'solved' : 'infeasible', current }) as const;
  const isUnsettled = (k: number): boolean =>
    free > 0 || faults[k] > DESCENT.settled.calm || uses[k] > mostUse || lengths[k] > DESCENT.lastStep;
  for (let iteration = 0; iteration < DESCENT.iterations; iteration++) {
    const damping =
      DESCENT.firstDamping *
      (iteration < free ? 1 : DESCENT.stiffening[Math.min(iteration - free + stiffer, DESCENT.stiffening.length - 1)]);
    if (!model) {
      const slots = slotsAround(timeline, isUnsettled);
      if (slots.every((slot) => slot < 0)) return finished();
      model = { slots, blocks: problem.linearise(current, slots) };
    }
    const step = stepOf(problem, model, current, damping);
    lengths = instants.map((_, k) =>
      largest(coordinates.map((coordinate, n) => Math.abs(step[k * coordinates.length + n]) * leverOf(coordinate))),
    );
    const [length, before, usedBefore] = [largest(lengths), largest(faults), largest(uses)];
    const next = stepped(problem, current, step, length);
    if (!next) return { status: 'infeasible', current: best.current };
    [current, faults, uses] = [next, faultsOf(problem, next), problem.motorUses(next)];
    const fault = largest(faults);
    if (length > DESCENT.shortStep || fault > before / 2) model = undefined;
    if (fault < best.fault) best = { current, fault };
    // A motor that is over what is allowed is worth any gain.
    const leastGain = largest(uses) > allowed ? 0 : DESCENT.leastGain / 2;
    const isStuck =
      length < DESCENT.lastStep && fault > DESCENT.stuck * before && largest(uses) > usedBefore - leastGain;
    if (isStuck && fault >= settled) break;
    const isEasing = free === 0 && largest(uses) > mostUse && iteration < DESCENT.easing && !isStuck;
    // The slopes misjudge a long step's torques by several per cent, which a short one after it mends.
    const hasArrived = free > 0 || length < DESCENT.lastStep || iteration >= DESCENT.easing;
    if (iteration + 1 >= free && fault < settled && !isEasing && hasArrived) return finished();
  }
  return { status: 'out of iterations', current: best.current };
}

/** Finds how root and waist must move for the motion to obey the dynamics, and to spare the motors. */
export function optimise(
  standing: Standing,
  scenario: Scenario,
  timeline: Timeline,
  instants: readonly Instant[],
  { start, postures: given }: { start: Start; postures?: KnotCurve },
): Solution {
  const { sagittal, all } = coordinatesOf(standing);
  const run = (coordinates: number[], near: Float64Array, from: Start) => {
    const problem = new Collocation(standing, scenario, timeline, instants, coordinates);
    const { status, current } = descend(problem, near, from, 1 - scenario.robot.torqueReserve);
    return { status, current, motorUse: largest(problem.motorUses(current)) };
  };
  const sample = curveSample(standing.body.dofs);
  const near = instants.flatMap(({ reference }, k) => {
    sample.t = timeline.knots.times[k];
    if (given) fillFromCurve(given, sample);
    return [...(given && timeline.slots[k] >= 0 ? sample.values : reference)];
  });
  const isLopsided = standsOnOneFoot(instants);
  const first = run(isLopsided ? all : sagittal, Float64Array.from(near), start);
  // A symmetric robot needs no more.
  const needsAll = given && !isLopsided && first.status === 'solved' && leans(first.current);
  const { status, current, motorUse } = needsAll ? run(all, first.current.postures.values, 'rough') : first;
  return { status, postures: current.postures, misses: current.misses, motorUse };
}
