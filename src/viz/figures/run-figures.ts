// What the figures of a rehearsal and of a logged run have in common.
import type { MotorRecord } from '../../backends/mujoco/result.js';
import type { Mark } from '../../findings/marks.js';
import { escapeMarkup } from '../../math/format.js';
import { least } from '../../math/numbers.js';
import type { RobotModel } from '../../robot/model.js';
import { colour, type Figure, GUIDE_COLOUR, line, named, stacked, type Trace, unlisted } from './figure.js';
import { withMarks } from './time-marks.js';

// A page stays quick with this many points to a curve.
const SHOWN_POINTS = 2000;
export const SHOWN_MOTORS = 4;

/** Where there are too many frames, each stretch shows its largest value, so that no peak is lost. */
export function curve<Frame extends { t: number }>(
  name: string,
  frames: readonly Frame[],
  read: (frame: Frame) => number,
  index: number,
): Trace {
  const stride = Math.ceil(frames.length / SHOWN_POINTS);
  const shown = Array.from({ length: frames.length && Math.ceil(frames.length / stride) }, (_, i) =>
    least(frames.slice(stride * i, stride * (i + 1)), (frame) => -Math.abs(read(frame))),
  );
  return line(
    name,
    shown.map(({ t }) => t),
    shown.map(read),
    { color: colour(index), width: 1.5 },
  );
}

export const limits = (name: string, duration: number, low: number, high: number): Trace =>
  line(name, [0, duration, null, 0, duration], [low, low, null, high, high], {
    color: GUIDE_COLOUR,
    dash: 'dash',
    width: 1,
  });

/** Indices of the joints, with the largest share of a motor first; of those that ran out of torque, the longest. */
export const busiestFirst = (joints: readonly MotorRecord[]): number[] =>
  [...joints.keys()].sort(
    (a, b) => joints[b].peakShare - joints[a].peakShare || joints[b].saturated - joints[a].saturated,
  );

interface MotorRun {
  frames: readonly ({ t: number } & Record<'torques' | 'shares' | 'speeds', Float64Array>)[];
  summary: { joints: MotorRecord[]; duration: number };
  robot: RobotModel;
}

export function motorsFigure({ frames, summary, robot }: MotorRun, marks: readonly Mark[]): Figure {
  const rows = busiestFirst(summary.joints)
    .slice(0, SHOWN_MOTORS)
    .map((joint, i) => {
      const { name, peakShare } = summary.joints[joint];
      const { speedLimit } = robot.motors[joint];
      const speed = curve('speed', frames, ({ speeds }) => (100 * speeds[joint]) / speedLimit, i);
      const dotted = { ...speed, line: { color: GUIDE_COLOUR, dash: 'dot', width: 1 }, showlegend: i === 0 };
      const reach = 110 * Math.max(1, peakShare);
      return {
        title: 'of motor (%)',
        axis: { range: [-reach, reach] },
        traces: [
          unlisted(limits('limit', summary.duration, -100, 100)),
          ...(Number.isFinite(speedLimit) ? [dotted] : []),
          curve(
            escapeMarkup(name),
            frames,
            ({ shares, torques }) => 100 * Math.sign(torques[joint]) * shares[joint],
            i,
          ),
        ],
      };
    });
  return named('torques', withMarks(stacked('time (s)', rows), marks, 0, summary.duration));
}
