import { centimetres, metres, percent, rounded } from '../math/format.js';
import type { JointUse } from '../wholebody/peaks.js';
import type { WholeBodyPlan } from '../wholebody/plan.js';
import { stanceOf } from '../wholebody/stance.js';
import { trainingNotes } from '../wholebody/training.js';
import { groundProblems, motorProblems } from '../wholebody/verdict.js';
import { groundFigure, jointFigure, shownFrames } from './joint-figures.js';
import { distinctFrames, isRated, motorsFigure, nearestFirst } from './motor-figures.js';
import { planReport } from './plan-report.js';
import type { EmbeddedPlayer } from './player/embed.js';
import type { Report, Section, Table } from './report.js';

const PANELS = 4;

/** Nearest to its motor's limit first. */
export function jointTable(joints: readonly JointUse[]): Table {
  const against = ({ value, limit }: JointUse['effort'], isOver: boolean): string =>
    `${value.toFixed(1)} of ${limit.value ?? 'none'} (${limit.source})${limit.source !== 'placeholder' && isOver ? ' OVER' : ''}`;
  // A summary that was stored without shares has only its peak torque to go by.
  const uses = joints.map(
    (use): JointUse => ({
      ...use,
      utilisation: use.utilisation ?? { value: use.effort.value / (use.effort.limit.value as number) },
    }),
  );
  return {
    columns: ['joint', 'range used (rad)', 'speed (rad/s)', 'torque (N·m)', 'share of motor'],
    rows: nearestFirst(uses).map((joint) => {
      const { name, range, velocity, effort, utilisation } = uses[joint];
      return [
        name,
        [range.from, range.to].map((angle) => Number(angle.toFixed(2)).toFixed(2)).join(' to '),
        against(velocity, velocity.value > (velocity.limit.value as number)),
        against(effort, utilisation.value > 1),
        isRated(uses[joint]) ? `${Math.round(100 * utilisation.value)}%` : 'unknown',
      ];
    }),
  };
}

/** For a plan that clears the rope, so that every problem is the joints' or the ground's. */
export function robotHeadline({ robot, summary }: Pick<WholeBodyPlan, 'robot' | 'summary'>): string {
  const { skips, clearance, problems, scenario } = summary;
  const cleared = `${skips} ${skips === 1 ? 'skip clears' : 'skips clear'} the rope by ${centimetres(clearance.minimum)}`;
  if (problems.length === 0) return `${cleared}, with the feet planted and every joint inside its motor's limits.`;
  const ofJoints = motorProblems(robot, summary.robot.joints, scenario.robot.torqueReserve).length;
  const ofGround = groundProblems(summary.robot, scenario, stanceOf(robot).height, summary.hands.peakForce).length;
  const faults = [
    ...(ofJoints > 0 ? ["not within the joints' limits"] : []),
    ...(ofGround > 0 ? ['not with forces that the ground can supply'] : []),
  ];
  return `${cleared}, but ${faults.join(', and ')}.`;
}

function motorSection(plan: WholeBodyPlan): Section {
  const { robot, scenario } = plan.summary;
  const order = nearestFirst(robot.joints);
  const [frames, shown] = [distinctFrames(plan), shownFrames(plan)];
  const [nearest, ...others] = Array.from({ length: Math.ceil(order.length / PANELS) }, (_, page) =>
    motorsFigure(plan, order.slice(PANELS * page, PANELS * (page + 1)), frames),
  );
  return {
    heading: 'Each joint against its motor',
    text:
      'Torque against speed, rotor and friction included, nearest to the limit first. The solid outline is all that the motor has; ' +
      `the dashed one leaves the reserve of ${percent(scenario.robot.torqueReserve)} for a controller, and the motion must stay inside it.`,
    figures: [nearest],
    folds: [
      { label: `The other ${order.length - PANELS} motors`, figures: others },
      { label: "Every joint's peaks, with the source of each limit", table: jointTable(robot.joints) },
      {
        label: 'Every joint against time, for the start and the first steady skips',
        figures: order.map((joint) => jointFigure(plan, joint, shown)),
      },
    ],
  };
}

export function robotReport(plan: WholeBodyPlan, name: string, fps: number, player?: EmbeddedPlayer): Report {
  const base = planReport(plan, name, player);
  const { robot, scenario } = plan.summary;
  const { centreOfPressure: pressure } = robot;
  const nearest = robot.joints[nearestFirst(robot.joints)[0]];
  const rows = Object.entries(robot.limbs).map(([limb, { link, joints }]) => [limb, link, joints.join(', ')]);
  return {
    ...base,
    headline: robot.clearsRope ? robotHeadline(plan) : base.headline,
    facts: [
      [
        'Robot',
        `${robot.name}: ${robot.joints.length} joints, ${rounded(scenario.robot.mass)} kg, arms of ${metres(scenario.robot.armLength)}`,
      ],
      ...base.facts,
      ['Manner', `${scenario.robot.manner}: the soles rise ${centimetres(robot.soleHeight)}`],
      ['Busiest motor', isRated(nearest) ? `${nearest.name}, at ${percent(nearest.utilisation.value)}` : 'unknown'],
      ['Torque reserve', `${percent(scenario.robot.torqueReserve)} of each motor`],
      ['Friction needed', `${rounded(robot.frictionNeeded.value, 2)} of ${scenario.world.footFriction}`],
      [
        'Centre of pressure',
        `${centimetres(pressure.from)} to ${centimetres(pressure.to)}; the soles span ${centimetres(pressure.heel)} to ${centimetres(pressure.toe)}`,
      ],
    ],
    notes: [...base.notes, ...trainingNotes(plan.robot, fps)],
    sections: () => [
      ...base.sections(),
      motorSection(plan),
      {
        heading: 'The ground',
        text: "The dashed lines are heel and toe, and the floor's friction. Those two charts cover the times when the feet carry at least half the weight.",
        figures: [groundFigure(plan)],
      },
      {
        heading: 'What was found and assumed',
        text: robot.assumptions.join(' '),
        table: { columns: ['limb', 'link', 'joints'], rows },
      },
    ],
  };
}
