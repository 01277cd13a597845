import { type Mark, marksOf } from '../../findings/marks.js';
import { linspace } from '../../math/numbers.js';
import { pointOf } from '../../math/spatial.js';
import { hasFailed, type Outcome } from '../../plan/checks/variant-run.js';
import type { Plan, PlanSummary } from '../../plan/result.js';
import type { SimulationFrame } from '../../sim/simulation.js';
import { bodyTrace, coordinates, extent, floorTrace, ropeTrace, SIDE } from './drawing.js';
import { colour, dots, type Figure, GUIDE_COLOUR, line, named, stacked, toScale, unlisted } from './figure.js';
import { closedFormOf, simulationAnimation } from './sim-figures.js';
import { withMarks } from './time-marks.js';

/** The first rope that fails, of which the verdict speaks. */
export const failedCase = ({ checks, unseen }: PlanSummary): Outcome | undefined =>
  [...checks, ...(unseen?.outcomes ?? [])].find(hasFailed);

/** Figures show the rope as given, so a fault of any other says so. */
function faultsOf(summary: PlanSummary): Mark[] {
  const failed = failedCase(summary);
  const whose = failed === summary.checks[0] ? '' : 'another case: ';
  return marksOf(failed?.findings ?? []).map((mark) => ({ ...mark, label: whose + mark.label }));
}

/** The plan's frames, with one at each fault, and the skip around a fault that is among those left out. */
function framesThrough({ frames, motion, replay, summary }: Plan, faults: readonly Mark[]): SimulationFrame[] {
  const interval = frames[1].t - frames[0].t;
  const { period } = summary.scenario.jump;
  const isMissing = (t: number): boolean =>
    t > 0 && t < motion.duration && !frames.some((frame) => Math.abs(frame.t - t) < interval);
  const around = linspace(faults[0].t - period, faults[0].t + period, 2 * Math.round(period / interval));
  const times = [...faults.map(({ t }) => t), ...around.filter(isMissing)].sort((a, b) => a - b);
  return [...frames, ...replay(times)].sort((a, b) => a.t - b.t);
}

/** The whole motion, over the closed-form rope, opening at the first fault. Skips in the middle, which are all alike, are left out. */
export function planAnimation(plan: Plan): Figure {
  const { summary, shapes, frames, motion } = plan;
  const faults = faultsOf(summary);
  const faultFrames = faults.length > 0 ? framesThrough(plan, faults) : undefined;
  return simulationAnimation({ summary, shapes, frames, faults, faultFrames }, closedFormOf(plan), motion.steadyFrom);
}

/** From the side: the paths of the hands and of the rope's middle, against the closed form's. */
export function pathFigure(plan: Plan): Figure {
  const { motion, frames, shapes } = plan;
  const { jump, robot } = plan.summary.scenario;
  // A short plan stops before it is steady, and shows its last turn instead.
  const takeoff = Math.min(motion.steadyFrom, motion.landing - jump.period);
  const onTheSpot = ([x, y, z]: readonly number[], body: { x: number }): number[] => [
    jump.distance > 0 ? x - body.x : x,
    y,
    z,
  ];
  const handPath = (from: number, to: number): Float64Array =>
    Float64Array.from(
      linspace(from, to, 100).flatMap((t) => {
        const sample = motion.sample(t);
        return onTheSpot(Object.values(sample.left.position), sample);
      }),
    );
  const middlePath = (from: number, to: number): Float64Array =>
    Float64Array.from(
      frames
        .filter(({ t }) => t >= from && t <= to)
        .flatMap(({ positions, motion }) => onTheSpot(pointOf(positions, Math.floor(positions.length / 6)), motion)),
    );
  const cycle = closedFormOf(plan);
  const ideal = Float64Array.from(
    cycle
      ? linspace(0, jump.period, 100).flatMap((t) => onTheSpot(Object.values(cycle.ropePoint(t, 0.5)), cycle.sample(t)))
      : [],
  );
  const [swung, turning] = [
    middlePath(0, takeoff + jump.period / 24),
    middlePath(takeoff, takeoff + 1.05 * jump.period),
  ];
  const range = extent([ideal, swung, turning], 0, 0.1);
  const traces = [
    bodyTrace({ shapes, poses: frames[0].poses }, SIDE, '#d5dbe3'),
    floorTrace(range),
    ropeTrace('closed form', ideal, SIDE, { color: GUIDE_COLOUR, dash: 'dot', width: 1.5 }),
    unlisted(dots("the closed form's hands", [0], [robot.shoulderHeight], { color: GUIDE_COLOUR })),
    unlisted(ropeTrace('rope, swing', swung, SIDE, { color: colour(1), dash: 'dash', width: 1, shape: 'spline' })),
    ropeTrace("rope's middle", turning, SIDE, { color: colour(1), shape: 'spline' }),
    unlisted(ropeTrace('hands, swing', handPath(0, takeoff), SIDE, { color: colour(0), dash: 'dash', width: 1 })),
    ropeTrace('hands', handPath(takeoff, takeoff + jump.period), SIDE, { color: colour(0) }),
  ];
  const top = Math.max(...coordinates(ideal, 2), ...coordinates(turning, 2), ...coordinates(swung, 2), robot.height);
  const drawn = toScale([{ xTitle: 'x (m)', range, traces }], 'z (m)', [-0.1, top + 0.1], { meta: { size: 'tall' } });
  return named('paths', drawn);
}

/** The body's height and the hands' motion through the start and the first skips, or up to the first fault. */
export function handFigure({ motion, summary }: Plan): Figure {
  const faults = faultsOf(summary);
  const lastShown = Math.max(motion.steadyFrom, faults[0]?.t ?? 0);
  const end = Math.min(motion.duration, lastShown + summary.scenario.jump.period);
  const times = linspace(0, end, 500);
  const samples = times.map((t) => motion.sample(t));
  const passes = summary.passTimes.filter((t) => t <= end);
  const size = (key: 'velocity' | 'acceleration'): number[] =>
    samples.map(({ left }) => Math.hypot(left[key].x, left[key].y, left[key].z));
  const drawn = stacked('time (s)', [
    {
      title: 'body (m)',
      traces: [
        unlisted(
          line(
            'body',
            times,
            samples.map(({ z }) => z),
            { color: colour(2) },
          ),
        ),
        dots(
          'rope under the feet',
          passes,
          passes.map((t) => motion.sample(t).z),
          { color: colour(1), size: 9 },
        ),
      ],
    },
    { title: 'hand (m/s)', traces: [unlisted(line('speed', times, size('velocity'), { color: colour(0) }))] },
    {
      title: 'hand (m/s²)',
      traces: [unlisted(line('acceleration', times, size('acceleration'), { color: colour(0) }))],
    },
  ]);
  return named('hands', withMarks(drawn, faults, 0, end));
}
