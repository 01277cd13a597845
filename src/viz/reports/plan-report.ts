import { marksOf } from '../../findings/marks.js';
import type { Clearance } from '../../geometry/scanner.js';
import { centimetres, gapLength, type JumpChoice, jumpName, rounded, seconds } from '../../math/format.js';
import type { Plan, PlanSummary, Remedy } from '../../plan/result.js';
import { atSameSpeed } from '../../plan/suggest.js';
import { CLEARANCE } from '../../plan/tuning.js';
import { failedCase, handFigure, pathFigure, planAnimation } from '../figures/plan-figures.js';
import type { EmbeddedPlayer } from '../player/embed.js';
import { type Advice, adviseRun, keepingDistance } from './advice.js';
import { checkSections, cutFact, robustnessFacts } from './check-tables.js';
import { gaitFacts, partTable } from './gait-report.js';
import { clearanceGauge, type Gauge, limitGauge } from './gauges.js';
import { clearanceText, stanceFact, windowText } from './model-report.js';
import type { Report } from './report.js';
import { handleNotes, ropeNote } from './rope-note.js';
import { lockText, SIMULATED, stopFacts } from './sim-report.js';

/** Over the checks and the unseen cases, since all must pass. */
export const worstClearance = ({ clearance, unseen }: PlanSummary): Clearance =>
  unseen && unseen.clearance.minimum < clearance.minimum ? unseen.clearance : clearance;

export const planClearanceGauge = (summary: PlanSummary): Gauge =>
  clearanceGauge(worstClearance(summary), summary.scenario, CLEARANCE.least);

export const handGauges = ({ hands, scenario: { robot } }: PlanSummary): Gauge[] => [
  ...limitGauge('Hand speed', hands.peakSpeed, robot.maxHandSpeed, 'm/s'),
  ...limitGauge('Hand acceleration', hands.peakAcceleration, robot.maxHandAcceleration, 'm/s²'),
];

export const jumpFlags = ({ height, period }: JumpChoice): string =>
  `--set jump.height=${height} --set jump.period=${period}`;

const seenToWork = (clearance: number): string =>
  `That was planned and checked too, and works, with ${gapLength(clearance)} of clearance.`;

function remedyAdvice({ of, set, clearance }: Remedy): Advice[] {
  const seen = seenToWork(clearance);
  if (of === 'rope') return [adviseRun(`Let the planner choose the rope. ${seen}`, 'auto-rope', { set })];
  if (of === 'handles')
    return [
      adviseRun(`Give the rope handles of ${centimetres(Number(set['rope.handleLength']))}. ${seen}`, 'handles', {
        set,
      }),
    ];
  return [
    adviseRun(
      `Give it stronger motors. ${seen} Weaker ones than these may do: \`skiprope size\` finds the least.`,
      'stronger',
      { set },
    ),
  ];
}

/** Only what was planned and passed. */
export function planAdvice(summary: PlanSummary): Advice[] {
  const { suggestion, remedy, scenario } = summary;
  if (!suggestion) return remedy ? remedyAdvice(remedy) : [];
  const { height, period, clearance } = suggestion;
  const text = `Jump ${jumpName(suggestion)}. ${seenToWork(clearance)}`;
  const planned = atSameSpeed(scenario.jump, { height, period });
  const set = { 'jump.height': height, 'jump.period': period, ...keepingDistance(planned) };
  return [adviseRun(text, 'suggested', { set })];
}

function openingText(summary: PlanSummary): string {
  const failed = failedCase(summary);
  if (!failed || marksOf(failed.findings).length === 0) return '';
  const whose = failed === summary.checks[0] ? '' : `. That is not this rope's, but comes with ${failed.variant}`;
  return ` It opens at the first fault${whose}.`;
}

export function planReport(plan: Plan, name: string, player?: EmbeddedPlayer): Report {
  const { summary } = plan;
  const { loop, hands, scenario, skips } = summary;
  const isRoutine = scenario.routine !== undefined;
  const parts = {
    heading: 'The routine',
    text: "A part's first skips go to starting or changing, and the last part's last ones to stopping.",
    table: partTable(summary),
    isOpen: true,
  };
  return {
    title: `Plan: ${name}`,
    summary,
    headline:
      summary.verdict === 'ok'
        ? `${skips} ${skips === 1 ? 'skip' : 'skips'} from rest without a trip, clearing the body by at least ${gapLength(worstClearance(summary).minimum)}.`
        : 'No plan that works was found. The files show the best attempt.',
    gauges: [planClearanceGauge(summary), ...handGauges(summary)],
    advice: planAdvice(summary),
    caveats: [SIMULATED],
    facts: [
      cutFact(summary),
      ...gaitFacts(summary),
      [isRoutine ? 'First jump' : 'Jump', `${centimetres(summary.jump.height)} every ${seconds(scenario.jump.period)}`],
      ['Take-off may be', windowText(summary.timingWindow)],
      // Without a robot's body, the deeper dips of the first skips are not measured.
      stanceFact(summary.jump, 'robot' in plan ? 'Deepest stance' : 'Steady stance'),
      [
        'Hand loop',
        `${centimetres(loop.radius)} radius, ${rounded(loop.centreZ, 3)} m up, ${rounded(loop.handDistance, 3)} m apart`,
      ],
      ['Worst clearance in the check', clearanceText(summary.clearance)],
      ...robustnessFacts(summary),
      ['Rope locks on', lockText(summary)],
      ['Least tension', `${rounded(summary.leastTension, 2)} N`],
      [
        'At each hand',
        `up to ${rounded(hands.peakForce, 3)} N; ${rounded(hands.meanPower, 2)} W, up to ${rounded(hands.peakPower, 3)} W`,
      ],
      ...stopFacts(hands.stopPeakForce),
      ['Hands move at up to', `${rounded(hands.peakSpeed, 3)} m/s and ${rounded(hands.peakAcceleration, 3)} m/s²`],
    ],
    notes: [
      ropeNote(summary),
      ...handleNotes(summary),
      `Worst cases are over ${summary.checks.length} ropes, floors and hands; the rope as given takes up to ${rounded(summary.checks[0].peakForce, 3)} N.`,
    ],
    sections: () => [
      {
        heading: 'The motion',
        text: `From rest to rest, in slow motion${player ? '' : ', with the closed-form rope dotted'}. The rope is as given, the hands make no error, and skips in the middle are left out.${player ? '' : openingText(summary)}`,
        ...(player ? { player } : { figures: [planAnimation(plan)] }),
        isOpen: true,
      },
      ...(isRoutine ? [parts] : []),
      {
        heading: 'How it differs from the closed form',
        text: "The closed form's hands stay at the grey dot, and its rope runs on a circle. Real hands must loop to drive the rope, which passes just above the floor. The dashed paths are the swing from rest.",
        figures: [pathFigure(plan), handFigure(plan)],
        isOpen: !player && summary.verdict === 'fails',
      },
      ...checkSections(summary),
    ],
  };
}
