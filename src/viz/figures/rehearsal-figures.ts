import { rehearsalMarks } from '../../backends/mujoco/events.js';
import type { RehearsalFrame, RehearsalResult } from '../../backends/mujoco/result.js';
import { InputError } from '../../math/errors.js';
import { SIDES } from '../../model/arms.js';
import { colour, dots, type Figure, GUIDE_COLOUR, named, stacked, type Trace, unlisted } from './figure.js';
import { curve, limits, motorsFigure } from './run-figures.js';
import { withMarks } from './time-marks.js';

const DEGREES = 180 / Math.PI;

/** Each skip's size and delay of each hand, inside what the plan can take; and each hand's distance from the plan's. */
export function handErrorFigure({ skips, frames, summary }: RehearsalResult): Figure {
  const { hands, duration } = summary;
  const { budget } = hands;
  const fitted = skips.filter((skip) => skip.hands.length === SIDES.length);
  const times = fitted.map(({ t }) => t);
  const fits = (key: 'size' | 'delay', unit: number): Trace[] =>
    SIDES.map((side, i) =>
      unlisted(
        dots(
          side,
          times,
          fitted.map((skip) => unit * skip.hands[i][key]),
          { color: colour(i), size: 7 - 2 * i },
        ),
      ),
    );
  const sizes = budget
    ? [limits("the plan's budget", duration, -100 * budget.small.most, 100 * budget.large.most)]
    : [];
  const delays = budget
    ? [unlisted(limits('budget', duration, -1000 * budget.early.most, 1000 * budget.late.most))]
    : [];
  const drawn = stacked('time (s)', [
    { title: 'too large (%)', traces: [...sizes, ...fits('size', 100)] },
    { title: 'late (ms)', traces: [...delays, ...fits('delay', 1000)] },
    {
      title: 'distance (mm)',
      traces: SIDES.map((side, i) => curve(`${side} hand`, frames, ({ handErrors }) => 1000 * handErrors[i], i)),
    },
  ]);
  return named('hand-error', withMarks(drawn, rehearsalMarks(summary), 0, summary.duration));
}

/** The rope's phase, each skip's clearance, and the drift. */
export function trackingFigure({ frames, skips, summary }: RehearsalResult): Figure {
  const skipping = frames.filter(({ stage }) => stage === 'skip');
  const gaps = (['clean', 'touched', 'missed'] as const).flatMap((outcome, i) => {
    const shown = skips.filter((skip) => skip.outcome === outcome && skip.clearance !== undefined);
    const [times, sizes] = [shown.map(({ t }) => t), shown.map(({ clearance }) => 100 * (clearance as number))];
    return shown.length > 0 ? [dots(`${outcome} skip`, times, sizes, { color: colour([2, 1, 6][i]) })] : [];
  });
  const drawn = stacked('time (s)', [
    {
      title: 'rope behind (°)',
      traces: [unlisted(curve('rope', skipping, ({ ropeLag }) => DEGREES * ropeLag, 1))],
    },
    { title: 'clearance (cm)', traces: gaps, axis: { rangemode: 'tozero' } },
    {
      title: 'drift (cm)',
      traces: ['forward', 'to the left'].map((name, i) => curve(name, frames, ({ drift }) => 100 * drift[i], 3 * i)),
    },
  ]);
  return named('tracking', withMarks(drawn, rehearsalMarks(summary), 0, summary.duration));
}

/** The busiest motors' torques, as shares of what each has at its speed, and their speeds as shares of their limits. */
export const torqueFigure = (result: RehearsalResult): Figure => motorsFigure(result, rehearsalMarks(result.summary));

/** The estimate from on-board sensors against the truth, and what the arms feel of the rope. */
export function estimateFigure({ frames, summary }: RehearsalResult): Figure {
  if (!summary.estimate)
    throw new InputError("This rehearsal was given the root's state. Run it with `sensors: 'onboard'`.");
  const estimated = frames as Required<RehearsalFrame>[];
  const skipping = estimated.filter(({ stage }) => stage === 'skip');
  const byAxis = (read: (frame: Required<RehearsalFrame>, axis: number) => number): Trace[] =>
    ['forward', 'to the left', 'up'].map((name, axis) =>
      curve(name, estimated, (frame) => read(frame, axis), [0, 3, 2][axis]),
    );
  const truth = curve("the rope's real lag", skipping, ({ ropeLag }) => DEGREES * ropeLag, 0);
  const drawn = stacked('time (s)', [
    { title: 'place off (cm)', traces: byAxis(({ estimate, root }, axis) => 100 * (estimate.root[axis] - root[axis])) },
    {
      title: 'speed off (m/s)',
      traces: byAxis(({ estimate, rootVelocity }, axis) => estimate.velocity[axis] - rootVelocity[axis]).map(unlisted),
    },
    {
      title: 'pull (% of plan)',
      traces: [curve('felt', skipping, ({ estimate }) => 100 * estimate.pull, 1)],
      axis: { rangemode: 'tozero' },
    },
    {
      title: 'rope behind (°)',
      traces: [
        unlisted(curve('felt', skipping, ({ estimate }) => DEGREES * estimate.ropeLag, 1)),
        { ...truth, line: { color: GUIDE_COLOUR, width: 1 } },
      ],
    },
  ]);
  return named('estimate', withMarks(drawn, rehearsalMarks(summary), 0, summary.duration));
}
