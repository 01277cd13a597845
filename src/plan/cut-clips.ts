// Turns a searched motion into plain data.
import { type CurveSource, curveThrough, fitKnots } from '../math/curve-fit.js';
import { type CurveSample, curveSample, fillFromCurve, type KnotCurve } from '../math/knots.js';
import { linspace } from '../math/numbers.js';
import { pairOf } from '../math/pair.js';
import { ZERO } from '../math/spatial.js';
import { AXES } from '../math/trajectory.js';
import { type MotionSample, SIDES } from '../model/arms.js';
import type { HandClip, PosedClip } from '../motion/clip.js';
import type { Gait } from '../motion/gait.js';
import type { Segment } from '../motion/reference.js';
import type { WholeMotion } from './arms/motion/whole-motion.js';

/** A stretch of a motion from a landing, or from rest, to the next landing or to rest. */
interface Cut {
  from: number;
  /** The end, if the feet stay down. */
  takeoff: number;
  to: number;
  /** Its place among the skips, which is their number for the stop. */
  skip: number;
  isCycle: boolean;
}

// In seconds: no phase is shorter than the first, and each is timed to the second.
const PHASE = { step: 0.002, precision: 1e-12 };

function phasesOf(motion: WholeMotion, { from, takeoff, to }: Cut): HandClip['phases'] {
  const sample = motion.createSample();
  const phaseAt = (t: number): MotionSample['phase'] => motion.sample(t, sample).phase;
  const stretches = takeoff < to ? [from, takeoff] : [from];
  return stretches.flatMap((start, k) => {
    const end = stretches[k + 1] ?? to;
    const times = linspace(start + PHASE.precision, end - PHASE.precision, 2 + Math.ceil((end - start) / PHASE.step));
    return times.flatMap((t, i) => {
      const phase = phaseAt(t);
      if (i === 0) return [{ from: start - from, phase }];
      let [before, after] = [times[i - 1], t];
      if (phaseAt(before) === phase) return [];
      while (after - before > PHASE.precision) {
        const middle = (before + after) / 2;
        if (phaseAt(middle) === phase) after = middle;
        else before = middle;
      }
      return [{ from: before - from, phase }];
    });
  });
}

/** The stance and then the flight, since the soles leave the floor with a jolt. */
function fitted({ from, takeoff, to }: Cut, source: CurveSource): KnotCurve {
  const stretches = [[from, takeoff], ...(takeoff < to ? [[takeoff, to]] : [])];
  const knots = stretches.flatMap((ends) => fitKnots(source, 3, ends));
  for (const knot of knots) knot.t -= from;
  return curveThrough(knots);
}

function handClip(motion: WholeMotion, cut: Cut, body?: KnotCurve): HandClip {
  const sample = motion.createSample();
  const grip = (side: number) => (out: CurveSample) => {
    const { position, velocity, acceleration } = motion.sample(out.t, sample)[SIDES[side]];
    for (const [i, axis] of AXES.entries())
      [out.values[i], out.rates[i], out.accelerations[i]] = [position[axis], velocity[axis], acceleration[axis]];
  };
  const idealBody = (out: CurveSample): void => {
    const { x, vx, ax, z, vz, az, soleZ, soleVz, soleAz } = motion.sample(out.t, sample);
    out.values.set([x, z, soleZ]);
    out.rates.set([vx, vz, soleVz]);
    out.accelerations.set([ax, az, soleAz]);
  };
  return {
    duration: cut.to - cut.from,
    contacts: pairOf(() => [[0, cut.takeoff - cut.from] as const]),
    displacement: ZERO,
    grips: pairOf((side) => fitted(cut, grip(side))),
    body: body ?? fitted(cut, idealBody),
    phases: phasesOf(motion, cut),
  };
}

function segmentsOf<Kind>(motion: WholeMotion, turns: number, make: (cut: Cut) => Kind): Segment<Kind>[] {
  const { takeoffs, skips, duration, jump, rules } = motion;
  const landings = takeoffs.map((takeoff) => takeoff + jump.flightTime);
  const gait: Gait = { landings: ['both'], period: jump.period, stride: 0, turns, direction: jump.sense < 0 ? 'backward' : 'forward' };
  const segment = (kind: Segment<Kind>['kind'], places: number[], repeats = 1): Segment<Kind>[] => {
    const clips = places.map((skip) =>
      make({
        from: landings[skip - 1] ?? 0,
        takeoff: takeoffs[skip] ?? duration,
        to: landings[skip] ?? duration,
        skip,
        isCycle: kind === 'cycle',
      }),
    );
    return clips.length > 0 ? [{ kind, gait, clips, repeats }] : [];
  };
  // The first whole skip at the steady pace. The last skip is like it, but leads into the stop.
  const steady = rules.spinUpSkips + 1;
  const gathering = [...takeoffs.keys()].slice(1, steady);
  return [
    ...segment('start', [0]),
    ...segment('change', gathering),
    ...(skips > steady ? [...segment('cycle', [steady], skips - steady - 1), ...segment('change', [skips - 1])] : []),
    ...segment('stop', [skips]),
  ];
}

export const cutHandClips = (motion: WholeMotion, turns: number): Segment<HandClip>[] =>
  segmentsOf(motion, turns, (cut) => handClip(motion, cut));

/** A robot's motion as it is solved: up to one steady skip, which stands for all of them, and then the stop. */
export interface SolvedCurves {
  postures: KnotCurve;
  body: KnotCurve;
}

// In seconds: a knot this near to a take-off or a landing is that one.
const SAME_TIME = 1e-9;

/** A stretch of a curve, which starts at `start` instead. */
function sliced(curve: KnotCurve, from: number, to: number, start: number): CurveSample[] {
  const inner = [...curve.times].filter((t) => t > from + SAME_TIME && t < to - SAME_TIME);
  return [from, ...inner, to].map((t) => {
    const knot = curveSample(curve.size);
    knot.t = t;
    fillFromCurve(curve, knot);
    knot.t = start + (t - from);
    return knot;
  });
}

export function cutPosedClips(motion: WholeMotion, turns: number, solved: SolvedCurves): Segment<PosedClip>[] {
  const { skips, jump, rules } = motion;
  const leftOut = jump.period * Math.max(0, skips - rules.spinUpSkips - 2);
  return segmentsOf(motion, turns, (cut) => {
    const shift = cut.skip < skips - 1 || cut.isCycle ? 0 : leftOut;
    const [from, takeoff, to] = [cut.from, cut.takeoff, cut.to].map((t) => t - shift);
    // The cycle has the flight that leads into its own stance.
    const back = cut.isCycle ? jump.period : 0;
    const stance = (curve: KnotCurve): CurveSample[] => sliced(curve, from, takeoff, 0);
    const flight = (curve: KnotCurve): CurveSample[] =>
      takeoff < to ? sliced(curve, takeoff - back, to - back, takeoff - from) : [];
    const onFloor = stance(solved.body);
    for (const { values, rates, accelerations } of onFloor) values[2] = rates[2] = accelerations[2] = 0;
    return {
      ...handClip(motion, cut, curveThrough([...onFloor, ...flight(solved.body)])),
      postures: curveThrough([...stance(solved.postures), ...flight(solved.postures).slice(1)]),
    };
  });
}
