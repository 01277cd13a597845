import { centimetres, escapeMarkup, metres, rounded, seconds } from '../math/format.js';
import { linspace } from '../math/numbers.js';
import type { EffortFrame } from '../wholebody/efforts.js';
import type { JointUse } from '../wholebody/peaks.js';
import type { WholeBodyPlan } from '../wholebody/plan.js';
import { ROOT_COORDINATES } from '../wholebody/reference.js';
import { colour, type Figure, type Interval, line, stacked, type Trace, unlisted } from './figure.js';
import { planReport } from './plan-report.js';
import type { Report, Table } from './report.js';

const FRAMES = 300;

/** The start and the first steady skips, or all of a short plan. */
function shownFrames({ motion, effortAt, summary }: WholeBodyPlan): EffortFrame[] {
  return linspace(0, Math.min(motion.duration, motion.steadyFrom + 2 * summary.scenario.jump.period), FRAMES).map(
    effortAt,
  );
}

function bounds(frames: EffortFrame[], values: (number | undefined)[]): Trace[] {
  const times: Interval = [0, frames[frames.length - 1].t];
  return values.flatMap((value) =>
    value === undefined
      ? []
      : [unlisted(line('limit', times, [value, value], { color: colour(1), dash: 'dash', width: 1 }))],
  );
}

/** One joint's angle, speed and torque against its limits. `joint` counts in the URDF's order. */
export function jointFigure(plan: WholeBodyPlan, joint: number, frames = shownFrames(plan)): Figure {
  const { name, range, velocity, effort } = plan.summary.robot.joints[joint];
  const times = frames.map(({ t }) => t);
  const row = (title: string, read: (frame: EffortFrame) => number, limits: (number | undefined)[]) => ({
    title,
    traces: [
      unlisted(line(title, times, frames.map(read), { color: colour(0), width: 1.5 })),
      ...bounds(frames, limits),
    ],
  });
  const either = ({ limit }: JointUse['effort']): (number | undefined)[] =>
    limit.source === 'placeholder' || !limit.value ? [] : [limit.value, -limit.value];
  const units = plan.robot.tree.joints[joint].kind === 'slide' ? ['m', 'm/s', 'N'] : ['rad', 'rad/s', 'N·m'];
  const drawn = stacked('time (s)', [
    row(units[0], ({ positions }) => positions[ROOT_COORDINATES + joint], [range.lower, range.upper]),
    row(units[1], ({ velocities }) => velocities[ROOT_COORDINATES + joint], either(velocity)),
    row(units[2], ({ efforts }) => efforts[joint], either(effort)),
  ]);
  return {
    ...drawn,
    layout: { ...drawn.layout, height: 340, title: { text: escapeMarkup(name), font: { size: 13 }, x: 0.02, y: 0.98 } },
  };
}

/** The ground's force, where it acts, and the moment that no contact explains. */
export function groundFigure(plan: WholeBodyPlan, frames = shownFrames(plan)): Figure {
  const times = frames.map(({ t }) => t);
  const { heel, toe } = plan.summary.robot.centreOfPressure;
  const weight = plan.summary.scenario.robot.mass * plan.summary.scenario.world.gravity;
  const curve = (read: (frame: EffortFrame) => number | null): Trace =>
    unlisted(line('', times, frames.map(read), { color: colour(0), width: 1.5 }));
  return stacked('time (s)', [
    { title: 'ground force (N)', traces: [curve(({ groundForce }) => groundForce[2])] },
    {
      title: 'pressure at x (m)',
      traces: [
        curve(({ groundForce, centreOfPressure }) => (groundForce[2] > weight / 2 ? centreOfPressure : null)),
        ...bounds(frames, [heel, toe]),
      ],
    },
    { title: 'unexplained (N·m)', traces: [curve(({ residualMoment }) => residualMoment[1])] },
  ]);
}

export function jointTable(joints: readonly JointUse[]): Table {
  const against = ({ value, limit }: JointUse['effort']): string =>
    `${value.toFixed(1)} of ${limit.value ?? 'none'} (${limit.source})${limit.source !== 'placeholder' && value > (limit.value as number) ? ' OVER' : ''}`;
  return {
    columns: ['joint', 'range used (rad)', 'speed (rad/s)', 'torque (N·m)'],
    rows: joints.map(({ name, range, velocity, effort }) => [
      name,
      [range.from, range.to].map((angle) => Number(angle.toFixed(2)).toFixed(2)).join(' to '),
      against(velocity),
      against(effort),
    ]),
  };
}

export function robotReport(plan: WholeBodyPlan, name: string, fps: number): Report {
  const base = planReport(plan, name);
  const { robot, scenario, clearance, skips } = plan.summary;
  const { centreOfPressure: pressure, residualForce, residualMoment } = robot;
  const cleared = `${skips} skips clear the rope by ${centimetres(clearance.minimum)}`;
  const headlines = {
    ok: `${cleared}, with every joint inside its limits.`,
    fails: robot.clearsRope ? `${cleared}, but not within the joints' limits.` : base.headline,
  };
  return {
    ...base,
    headline: headlines[plan.summary.verdict],
    facts: [
      [
        'Robot',
        `${robot.name}: ${robot.joints.length} joints, ${rounded(scenario.robot.mass)} kg, arms of ${metres(scenario.robot.armLength)}`,
      ],
      ...base.facts,
      ['Manner', `${scenario.robot.manner}: the soles rise ${centimetres(robot.soleHeight)}`],
      ['Friction needed', rounded(robot.frictionNeeded.value, 2)],
      [
        'Centre of pressure',
        `${centimetres(pressure.from)} to ${centimetres(pressure.to)}; the soles span ${centimetres(pressure.heel)} to ${centimetres(pressure.toe)}`,
      ],
      [
        'Unexplained at the root',
        `up to ${rounded(residualForce.value, 2)} N, and ${rounded(residualMoment.value, 2)} N·m at ${seconds(residualMoment.t)}`,
      ],
    ],
    notes: [
      ...base.notes,
      'The trunk is held upright, so the moment of the swinging arms and legs is left for a controller to absorb; it does not enter the verdict.',
      `motion.csv has ${fps} frames a second: tell csv_to_npz.py with --input_fps ${fps} (in mjlab, --input-fps ${fps}).`,
    ],
    sections() {
      const frames = shownFrames(plan);
      const rows = Object.entries(robot.limbs).map(([limb, { link, joints }]) => [limb, link, joints.join(', ')]);
      return [
        ...base.sections(),
        {
          heading: 'What was found and assumed',
          text: robot.assumptions.join(' '),
          table: { columns: ['limb', 'link', 'joints'], rows },
        },
        {
          heading: 'The ground',
          text: 'The dashed lines are heel and toe. The last chart is the pitching moment that no contact explains: in flight, or with the pressure past the sole.',
          figures: [groundFigure(plan, frames)],
        },
        {
          heading: 'Each joint against its limits',
          text: 'The table covers the whole motion, and names the source of each limit. The charts show the start and the first steady skips, with limits dashed.',
          table: jointTable(robot.joints),
          figures: robot.joints.map((_, joint) => jointFigure(plan, joint, frames)),
        },
      ];
    },
  };
}
