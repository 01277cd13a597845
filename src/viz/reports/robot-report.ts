import { GROUND_CHECKS, JOINT_CHECKS } from '../../findings/body.js';
import { centimetres, gapLength, jumpName, metres, percent, rounded, roundedUp } from '../../math/format.js';
import type { PlanRehearsal, RobotPlan } from '../../pipeline/plan-robot.js';
import type { WholeBodyPlan } from '../../plan/body/result.js';
import { trainingNotes } from '../../plan/body/training.js';
import { groundFigure } from '../figures/joint-figures.js';
import type { EmbeddedPlayer } from '../player/embed.js';
import type { Advice } from './advice.js';
import { type Gauge, isOver, limitGauge } from './gauges.js';
import { landingText, motorClaim, motorGauges, motorSection } from './motor-report.js';
import { handGauges, jumpFlags, planClearanceGauge, planReport, worstClearance } from './plan-report.js';
import type { Report } from './report.js';

function rehearsalClaim({ rehearsal }: RobotPlan['summary']): string {
  if (!rehearsal) return 'It was not rehearsed, so it may still fall.';
  const { clean } = rehearsal.skips;
  return `Rehearsed in MuJoCo, it made ${clean} clean ${clean === 1 ? 'skip' : 'skips'}.`;
}

function rejectionNotes({ rejected = [] }: RobotPlan['summary']): string[] {
  if (rejected.length === 0) return [];
  const [{ jump, manner, problems }] = rejected;
  const which = rejected.length === 1 ? 'Another design' : `${rejected.length} other designs`;
  const first = `${rejected.length === 1 ? 'It' : 'The first'} was ${manner}, with ${jumpName(jump)}`;
  return [`${which} passed the checks but did not skip. ${first}. ${problems[0]}`];
}

function rehearsalGauge({ rehearsal }: RobotPlan['summary']): Gauge[] {
  if (rehearsal?.verdict !== 'fails') return [];
  const { clean, asked } = rehearsal.skips;
  return [{ label: 'Rehearsal', share: Infinity, text: `${clean} of ${asked} skips clean` }];
}

const rehearsalAdvice = ({ skips, sensors, push, seed }: PlanRehearsal['conditions']): Advice => ({
  text: "Watch the rehearsal that failed, with the motors' charts.",
  runs: (line) => [
    {
      command: 'rehearse',
      plan: line.out,
      options: { '--skips': skips, '--sensors': sensors, '--push': push, '--seed': seed },
      out: line.newFolder('rehearsal'),
    },
  ],
});

/** For a plan that clears the rope, so that every problem is the joints', the ground's or the rehearsal's. */
export function robotHeadline({ robot, summary }: Pick<RobotPlan, 'robot' | 'summary'>): string {
  const { skips, verdict, findings } = summary;
  const cleared = `${skips} ${skips === 1 ? 'skip clears' : 'skips clear'} the rope by at least ${gapLength(worstClearance(summary).minimum)}`;
  if (verdict === 'ok')
    return `${cleared}, with the feet planted and ${motorClaim({ robot, summary })} ${rehearsalClaim(summary)}`;
  const faults = [
    ...(findings.some(({ check }) => check in JOINT_CHECKS) ? ["not within the joints' limits"] : []),
    ...(findings.some(({ check }) => check in GROUND_CHECKS) ? ['not with forces that the ground can supply'] : []),
    ...(summary.rehearsal?.verdict === 'fails' ? ['not when the controller runs them in MuJoCo'] : []),
  ];
  return `${cleared}, but ${faults.join(', and ')}.`;
}

function groundGauges({ robot, scenario }: WholeBodyPlan['summary']): Gauge[] {
  const { from, to, heel, toe } = robot.centreOfPressure;
  const middle = (heel + toe) / 2;
  const furthest = Math.max(0, middle - from, to - middle);
  return [
    ...limitGauge('Friction', robot.frictionNeeded.value, scenario.world.footFriction),
    ...limitGauge('Centre of pressure', 100 * furthest, 100 * (toe - middle), "cm from the soles' middle"),
  ];
}

function chosenNotes({ robot: { chosen = [] }, scenario: { jump } }: WholeBodyPlan['summary']): string[] {
  if (chosen.length === 0) return [];
  return [`The planner chose the jump's ${chosen.join(' and ')}: ${jumpName(jump)}. To repeat it: ${jumpFlags(jump)}`];
}

/** None for a stored plan that does not have them. */
function costFacts({ robot: { energyPerSkip, landingForce }, scenario }: WholeBodyPlan['summary']): [string, string][] {
  if (energyPerSkip === undefined) return [];
  return [
    ['Energy', `${rounded(energyPerSkip, 3)} J a skip, of work by the motors`],
    ['Landing force', landingText(landingForce, scenario)],
  ];
}

export function robotReport(plan: RobotPlan, name: string, fps: number, player?: EmbeddedPlayer): Report {
  const base = planReport(plan, name, player);
  const { robot, scenario, rehearsal } = plan.summary;
  const { centreOfPressure: pressure } = robot;
  const rows = Object.entries(robot.limbs).map(([limb, { link, joints }]) => [limb, link, joints.join(', ')]);
  return {
    ...base,
    headline: robot.clearsRope ? robotHeadline(plan) : base.headline,
    gauges: [
      ...rehearsalGauge(plan.summary),
      planClearanceGauge(plan.summary),
      ...motorGauges(plan),
      ...groundGauges(plan.summary),
      ...handGauges(plan.summary).filter(isOver),
    ],
    advice: [
      ...(base.advice ?? []),
      ...(rehearsal?.verdict === 'fails' ? [rehearsalAdvice(rehearsal.conditions)] : []),
    ],
    caveats: [...chosenNotes(plan.summary), ...rejectionNotes(plan.summary), ...base.caveats],
    facts: [
      [
        'Robot',
        `${robot.name}: ${robot.joints.length} joints, ${rounded(scenario.robot.mass)} kg, arms of ${metres(scenario.robot.armLength)}`,
      ],
      ...base.facts,
      ['Manner', `${scenario.robot.manner}: the soles rise ${centimetres(robot.soleHeight)}`],
      ...costFacts(plan.summary),
      ['Torque reserve', `${percent(scenario.robot.torqueReserve)} of each motor`],
      ['Friction needed', `${roundedUp(robot.frictionNeeded.value, 2)} of ${scenario.world.footFriction}`],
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
        table: { columns: ['limb', 'link', 'joints'], rows, isProse: true },
      },
    ],
  };
}
