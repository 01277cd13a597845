import { CONTROL_RATE } from '../../control/messages.js';
import { marksOf } from '../../findings/marks.js';
import { SIDES } from '../../model/arms.js';
import type { ReviewResult } from '../../pipeline/review-result.js';
import { type Figure, GUIDE_COLOUR, line, named, stacked, unlisted } from './figure.js';
import { curve } from './run-figures.js';
import { withMarks } from './time-marks.js';

const marked = (name: string, rows: Parameters<typeof stacked>[1], { summary }: ReviewResult): Figure =>
  named(name, withMarks(stacked('time (s)', rows), marksOf(summary.findings), 0, summary.duration));

export function loggedTrackingFigure(result: ReviewResult): Figure {
  const frames = result.frames.filter(({ stage }) => stage !== 'damp');
  return marked(
    'tracking',
    [
      {
        title: 'hand off (mm)',
        traces: SIDES.map((side, i) => curve(`${side} hand`, frames, (frame) => 1000 * frame.hand_errors[i], i)),
      },
      {
        title: 'body high (mm)',
        traces: [unlisted(curve('centre of mass', frames, (frame) => 1000 * frame.height_error, 2))],
      },
    ],
    result,
  );
}

export function loggedEstimateFigure(result: ReviewResult): Figure {
  const { frames, summary } = result;
  const [{ root: home }] = frames;
  const skipping = frames.filter(({ stage }) => stage === 'skip');
  const { pull, ropeLag } = summary.estimate;
  return marked(
    'estimate',
    [
      {
        title: 'root moved (cm)',
        traces: ['forward', 'to the left', 'up'].map((name, axis) =>
          curve(name, frames, ({ root }) => 100 * (root[axis] - home[axis]), [0, 3, 2][axis]),
        ),
      },
      ...(summary.run.sensors === 'onboard'
        ? [
            {
              title: 'foot load (N)',
              traces: SIDES.map((side, i) => curve(`${side} foot`, frames, (frame) => frame.foot_loads[i], 4 + i)),
            },
          ]
        : []),
      ...(pull
        ? [
            {
              title: 'pull (% of plan)',
              traces: [
                curve(
                  'rope',
                  skipping.filter((frame) => !Number.isNaN(frame.rope_pull)),
                  (frame) => 100 * frame.rope_pull,
                  1,
                ),
              ],
              axis: { rangemode: 'tozero' },
            },
          ]
        : []),
      ...(ropeLag
        ? [
            {
              title: 'rope behind (°)',
              traces: [unlisted(curve('rope', skipping, (frame) => (180 / Math.PI) * frame.rope_lag, 1))],
            },
          ]
        : []),
    ],
    result,
  );
}

export function latenessFigure(result: ReviewResult): Figure {
  const period = 1000 / CONTROL_RATE;
  const traces = [
    curve('from state to command', result.frames, ({ lateness }) => 1000 * lateness, 0),
    line('one tick', [0, result.summary.duration], [period, period], { color: GUIDE_COLOUR, dash: 'dash', width: 1 }),
  ];
  return marked('lateness', [{ title: 'lateness (ms)', traces, axis: { rangemode: 'tozero' } }], result);
}
