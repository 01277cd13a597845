// What a plan's report says of the motors. Each has one share, and they come in one order.
import { unitsOf } from '../../findings/body.js';
import { fixed, percent, rounded, roundedDown, roundedUp } from '../../math/format.js';
import { least } from '../../math/numbers.js';
import type { Scenario } from '../../model/scenario.js';
import { busiestFirst, type JointUse, motorShare } from '../../plan/body/peaks.js';
import type { WholeBodyPlan } from '../../plan/body/result.js';
import { isOverworked } from '../../plan/body/verdict.js';
import { hasMotor, isJudged } from '../../robot/motors.js';
import { jointFigure, shownFrames } from '../figures/joint-figures.js';
import { distinctFrames, motorsFigure, shareText } from '../figures/motor-figures.js';
import { type Gauge, isOver } from './gauges.js';
import type { Section, Table } from './report.js';

type Judged = Pick<WholeBodyPlan, 'robot' | 'summary'>;

const PANELS = 4;
const MOST_GAUGES = 3;

function against({ value, limit }: JointUse['effort'], isPast: boolean): string {
  if (!limit.value) return `${fixed(value, 1)} (${limit.source === 'unstated' ? 'no limit given' : limit.source})`;
  const isShown = isPast && isJudged(limit);
  return `${fixed(isShown ? Math.ceil(10 * value) / 10 : value, 1)} of ${rounded(limit.value)} (${limit.source})${isShown ? ' OVER' : ''}`;
}

export const landingText = (force: number, { robot, world }: Scenario): string =>
  `${rounded(force, 3)} N, ${rounded(force / (robot.mass * world.gravity), 2)} times its weight`;

/** With the largest share of a motor first. */
export function jointTable(joints: readonly JointUse[]): Table {
  return {
    columns: ['joint', 'range used (rad)', 'speed (rad/s)', 'torque (N·m)', 'RMS torque (N·m)', 'share of motor'],
    rows: busiestFirst(joints).map((joint) => {
      const { name, range, velocity, effort, utilisation, rmsTorque, continuousTorque } = joints[joint];
      const isPast = ({ value, limit }: JointUse['effort']): boolean => value > (limit.value as number);
      return [
        name,
        [range.from, range.to].map((angle) => fixed(angle, 2)).join(' to '),
        against(velocity, isPast(velocity)),
        against(effort, utilisation ? utilisation.value > 1 : isPast(effort)),
        rmsTorque === undefined
          ? ''
          : `${fixed(rmsTorque, 1)}${continuousTorque ? ` of ${rounded(continuousTorque)}` : ''}`,
        shareText(joints[joint]),
      ];
    }),
  };
}

/** The busiest motor, and the next that fail. */
export function motorGauges({ robot, summary }: Judged): Gauge[] {
  const { joints } = summary.robot;
  const reserve = summary.scenario.robot.torqueReserve;
  const gauges = busiestFirst(joints).flatMap((joint, rank): Gauge[] => {
    const [use, share] = [joints[joint], motorShare(joints[joint])];
    const fails = isOverworked(use, reserve);
    if (!share || (rank > 0 && !fails)) return [];
    const label = rank === 0 ? 'Busiest motor' : 'Next motor';
    if (!hasMotor(robot.motors[joint])) return [{ label, share: share.value, text: `${use.name} has none` }];
    const units = unitsOf(robot.tree.joints[joint]);
    const [need, has, unit] = (
      {
        speed: [use.velocity.value, robot.motors[joint].speedLimit, units.speed],
        torque: [Math.abs(use.utilisation.torque), use.utilisation.available, units.torque],
        'continuous torque': [use.rmsTorque ?? 0, use.continuousTorque ?? 0, `${units.torque} RMS`],
      } as const
    )[share.by];
    const amounts = `${roundedUp(need)} of ${roundedDown(has)} ${unit}`;
    const allowed = share.by === 'torque' && reserve > 0 ? `; the reserve allows ${percent(1 - reserve)}` : '';
    return [{ label, share: share.value, fails, text: `${use.name}, ${amounts}${allowed}` }];
  });
  return gauges.slice(0, MOST_GAUGES);
}

/** What a passing verdict can say of the motors, which is no more than it judged. */
export function motorClaim({ robot, summary }: Judged): string {
  const { joints } = summary.robot;
  const unjudged = [...joints.keys()].filter((i) => hasMotor(robot.motors[i]) && !isJudged(joints[i].velocity.limit));
  if (unjudged.length === 0) return "every joint inside its motor's limits.";
  const fastest = least(unjudged, (i) => -joints[i].velocity.value);
  const { name, velocity } = joints[fastest];
  const some = joints.some((use) => isJudged(use.velocity.limit)) ? ` for ${unjudged.length} joints` : '';
  return (
    `every joint inside its motor's torque. Speed was not judged${some}, for want of a limit: ` +
    `${name} needs the most, ${roundedUp(velocity.value)} ${unitsOf(robot.tree.joints[fastest]).speed}.`
  );
}

export function motorSection(plan: WholeBodyPlan): Section {
  const { robot, scenario } = plan.summary;
  const order = busiestFirst(robot.joints);
  const [frames, shown] = [distinctFrames(plan), shownFrames(plan)];
  const [busiest, ...others] = Array.from({ length: Math.ceil(order.length / PANELS) }, (_, page) =>
    motorsFigure(plan, order.slice(PANELS * page, PANELS * (page + 1)), frames),
  );
  return {
    heading: 'Each joint against its motor',
    isOpen: motorGauges(plan).some(isOver),
    text:
      'Torque against speed, rotor and friction included, the busiest motor first. The solid outline is all that the motor has; ' +
      `the dashed one leaves the reserve of ${percent(scenario.robot.torqueReserve)} for a controller, and the motion must stay inside it.`,
    figures: [busiest],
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
