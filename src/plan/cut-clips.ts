// Turns a searched motion into plain data.
import { type CurveSource, curveThrough, fitKnots } from '../math/curve-fit.js';
import { type CurveSample, curveSample, fillFromCurve, type KnotCurve } from '../math/knots.js';
import { linspace } from '../math/numbers.js';
import { pairOf } from '../math/pair.js';
import { AXES } from '../math/trajectory.js';
import { type MotionSample, SIDES } from '../model/arms.js';
import { type Landing, landsOn } from '../model/scenario.js';
import type { HandClip, PosedClip } from '../motion/clip.js';
import { mapClips, type Segment } from '../motion/reference.js';
import type { Skip } from './arms/motion/spin-up.js';
import { landingOf, type WholeMotion } from './arms/motion/whole-motion.js';
import { placesOf } from './gait/segments.js';
import { travelled } from './gait/travelling.js';

/** A stretch of a motion from a landing, or from rest, to the next landing or to rest. */
interface Cut {
  from: number;
  /** The end, if the feet stay down. */
  takeoff: number;
  to: number;
  /** The feet that it begins on, where they stand, and how much further on it lands. */
  feet: Landing;
  x: number;
  stride: number;
}

function cutOf({ skips, duration }: WholeMotion, index: number): Cut {
  const [before, skip]: (Skip | undefined)[] = [skips[index - 1], skips[index]];
  const { feet = 'both', x = 0 } = before ?? {};
  return {
    from: before ? landingOf(before) : 0,
    takeoff: skip?.takeoff ?? duration,
    to: skip ? landingOf(skip) : duration,
    feet,
    x,
    stride: (skip?.x ?? x) - x,
  };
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
function fitted({ from, takeoff, to, x }: Cut, source: CurveSource): KnotCurve {
  const stretches = [[from, takeoff], ...(takeoff < to ? [[takeoff, to]] : [])];
  const knots = stretches.flatMap((ends) => fitKnots(source, 3, ends));
  for (const knot of knots) {
    knot.t -= from;
    knot.values[0] -= x;
  }
  return curveThrough(knots);
}

function handClip(onTheSpot: WholeMotion, cut: Cut, body?: KnotCurve): HandClip {
  const motion = travelled(onTheSpot);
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
    contacts: pairOf((side) => (landsOn(cut.feet, side) ? [[0, cut.takeoff - cut.from] as const] : [])),
    displacement: [cut.stride, 0, 0],
    grips: pairOf((side) => fitted(cut, grip(side))),
    body: body ?? fitted(cut, idealBody),
    phases: phasesOf(onTheSpot, cut),
  };
}

export const cutHandClips = (motion: WholeMotion): Segment<HandClip>[] =>
  mapClips(placesOf(motion), ({ skip }) => handClip(motion, cutOf(motion, skip)));

/** A robot's motion as it is solved, which is shortened. */
export interface SolvedCurves {
  postures: KnotCurve;
  body: KnotCurve;
}

// In seconds: a knot this near to a take-off or a landing is that one.
const SAME_TIME = 1e-9;

/** A stretch of a curve, which starts at `start` instead, and has its x counted from `x`. */
function sliced(curve: KnotCurve, from: number, to: number, start: number, x: number): CurveSample[] {
  const inner = [...curve.times].filter((t) => t > from + SAME_TIME && t < to - SAME_TIME);
  return [from, ...inner, to].map((t) => {
    const knot = curveSample(curve.size);
    knot.t = t;
    fillFromCurve(curve, knot);
    knot.t = start + (t - from);
    knot.values[0] -= x;
    return knot;
  });
}

export function cutPosedClips(motion: WholeMotion, solved: SolvedCurves): Segment<PosedClip>[] {
  const short = motion.shortened();
  return mapClips(placesOf(motion), ({ skip, shortened, closes = 0 }) => {
    const [cut, { from, x }] = [cutOf(motion, skip), cutOf(short, shortened)];
    const takeoff = from + (cut.takeoff - cut.from);
    // A cycle ends with the flight that leads into its own first stance.
    const air = cutOf(short, shortened - closes);
    const stance = (curve: KnotCurve): CurveSample[] => sliced(curve, from, takeoff, 0, x);
    const flight = (curve: KnotCurve): CurveSample[] =>
      cut.takeoff < cut.to ? sliced(curve, air.takeoff, air.to, takeoff - from, air.x + air.stride - cut.stride) : [];
    const onFloor = stance(solved.body);
    for (const { values, rates, accelerations } of onFloor) values[2] = rates[2] = accelerations[2] = 0;
    return {
      ...handClip(motion, cut, curveThrough([...onFloor, ...flight(solved.body)])),
      postures: curveThrough([...stance(solved.postures), ...flight(solved.postures).slice(1)]),
    };
  });
}
