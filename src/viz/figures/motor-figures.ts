import { escapeMarkup, shareOfLimit } from '../../math/format.js';
import { least, linspace } from '../../math/numbers.js';
import { ROOT_COORDINATES } from '../../motion/joint-motion.js';
import { Playback } from '../../motion/playback.js';
import type { EffortFrame } from '../../plan/body/efforts.js';
import { type JointUse, motorShare } from '../../plan/body/peaks.js';
import type { WholeBodyPlan } from '../../plan/body/result.js';
import { isJudged, type Motor, torqueShareAt } from '../../robot/motors.js';
import {
  axis,
  colour,
  dots,
  type Figure,
  figure,
  GUIDE_COLOUR,
  type Layout,
  line,
  named,
  type Trace,
  unlisted,
} from './figure.js';

const FRAMES_PER_SECOND = 200;

/** The whole motion, but for the skips in the middle, which only repeat. */
export function distinctFrames({ reference, motion, effortAt }: WholeBodyPlan): EffortFrame[] {
  // Whole cycles are left out, so that a line through the rest has no jump.
  const playback = new Playback(reference);
  const ends = reference.segments.flatMap(({ kind, clips, gait, repeats }) => {
    if (kind !== 'cycle' || repeats < 2) return [];
    const last = playback.cueOf(clips[0]).from;
    return [last - (repeats - 1) * clips.length * gait.period, last];
  });
  const times = [0, ...ends, motion.duration];
  const spans = times.flatMap((from, i) => (i % 2 === 0 ? [[from, times[i + 1]]] : []));
  return spans
    .flatMap(([from, to]) => linspace(from, to, 2 + Math.ceil((to - from) * FRAMES_PER_SECOND)))
    .map(effortAt);
}

export function shareText(use: JointUse): string {
  const share = motorShare(use);
  if (share && Number.isFinite(share.value)) return shareOfLimit(share.value);
  return use.effort.limit.source === 'placeholder' ? 'unknown' : use.effort.limit.source;
}

function shareCaption(use: JointUse): string {
  const share = motorShare(use);
  return share && Number.isFinite(share.value) ? `${shareText(use)} of its motor's ${share.by}` : shareText(use);
}

/** With no speed limit to draw, only the torque's, as far as the motion goes. */
function torqueLines(name: string, torque: number, reach: number, style: Trace): Trace {
  return line(name, [-reach, reach, null, -reach, reach], [torque, torque, null, -torque, -torque], style);
}

/** Round all four quadrants, with a share of the torque. */
function outline(name: string, motor: Motor, use: JointUse, share: number, style: Trace): Trace {
  const { drivingTorque, brakingTorque, speedLimit } = motor;
  if (!isJudged(motor.velocity)) return torqueLines(name, share * drivingTorque, 1.2 * use.velocity.value || 1, style);
  const corner = Math.min(motor.fullTorqueSpeed, speedLimit);
  const last = torqueShareAt(motor, speedLimit);
  const speeds = [-speedLimit, -corner, 0, 0, corner, speedLimit];
  const torques = [
    last * brakingTorque,
    brakingTorque,
    brakingTorque,
    drivingTorque,
    drivingTorque,
    last * drivingTorque,
  ];
  const around = (top: number[]): number[] => [...top, ...top.map((value) => -value), top[0]];
  return line(name, around(speeds), around(torques.map((torque) => share * torque)), style);
}

function motorTraces({ robot, summary }: WholeBodyPlan, joint: number, frames: EffortFrame[]): Trace[] {
  const [use, motor] = [summary.robot.joints[joint], robot.motors[joint]];
  const speeds = frames.map(({ velocities }) => velocities[ROOT_COORDINATES + joint]);
  const path = line(
    'motion',
    speeds,
    frames.map(({ efforts }) => efforts[joint]),
    { color: colour(0), width: 1 },
  );
  if (!isJudged(motor.effort)) return [path];
  const bySpeed = least(frames, ({ velocities }) => -Math.abs(velocities[ROOT_COORDINATES + joint]));
  const { speed, torque } =
    motorShare(use)?.by === 'speed'
      ? { speed: bySpeed.velocities[ROOT_COORDINATES + joint], torque: bySpeed.efforts[joint] }
      : use.utilisation;
  return [
    outline('motor', motor, use, 1, { color: GUIDE_COLOUR, width: 1.5 }),
    outline('less the reserve', motor, use, 1 - summary.scenario.robot.torqueReserve, {
      color: colour(1),
      dash: 'dash',
      width: 1,
    }),
    path,
    dots('nearest the limit', [speed], [torque], { color: colour(1) }),
  ];
}

/** Two panels a row, which a phone still has room for. */
export function motorsFigure(plan: WholeBodyPlan, joints: readonly number[], frames: EffortFrame[]): Figure {
  const columns = Math.min(2, joints.length);
  const rows = Math.ceil(joints.length / columns);
  const id = (panel: number): string => (panel === 0 ? '' : String(panel + 1));
  const layout: Layout = { height: 100 + 210 * rows };
  const annotations = joints.map((joint, panel) => {
    const use = plan.summary.robot.joints[joint];
    const [row, column] = [Math.floor(panel / columns), panel % columns];
    const [speed, effort] =
      plan.robot.tree.joints[joint].kind === 'slide' ? ['m/s', 'force (N)'] : ['rad/s', 'torque (N·m)'];
    const across = columns === 1 ? [0, 1] : [0.56 * column, 0.44 + 0.56 * column];
    const up = [1 - (row + (row === rows - 1 ? 1 : 0.88)) / rows, 1 - (row + (row === rows - 1 ? 0.28 : 0.16)) / rows];
    layout[`xaxis${id(panel)}`] = axis(row === rows - 1 ? `speed (${speed})` : '', {
      domain: across,
      anchor: `y${id(panel)}`,
    });
    layout[`yaxis${id(panel)}`] = axis(column === 0 ? effort : '', {
      domain: rows === 1 ? [0, 0.85] : up,
      anchor: `x${id(panel)}`,
    });
    return {
      text: `${escapeMarkup(use.name)}<br>${shareCaption(use)}`,
      xref: `x${id(panel)} domain`,
      yref: `y${id(panel)} domain`,
      x: 0.5,
      y: 1,
      yanchor: 'bottom',
      showarrow: false,
      font: { size: 11 },
    };
  });
  const traces = joints.flatMap((joint, panel) =>
    motorTraces(plan, joint, frames).map((trace) => ({
      ...(panel === 0 ? trace : unlisted(trace)),
      xaxis: `x${id(panel)}`,
      yaxis: `y${id(panel)}`,
    })),
  );
  return named('motors', figure(traces, { ...layout, annotations }));
}

/** One joint's torque against its speed, inside its motor's outline. `joint` counts in the URDF's order. */
export const motorFigure = (plan: WholeBodyPlan, joint: number): Figure =>
  motorsFigure(plan, [joint], distinctFrames(plan));
