import type { RehearsalResult, RehearsalSummary } from '../../backends/mujoco/result.js';
import {
  centimetres,
  degrees,
  fixed,
  gapLength,
  milliseconds,
  percent,
  rounded,
  seconds,
  smallLength,
} from '../../math/format.js';
import { estimateFigure, handErrorFigure, torqueFigure, trackingFigure } from '../figures/rehearsal-figures.js';
import type { EmbeddedPlayer } from '../player/embed.js';
import { type Advice, adviseRun, type NextRun } from './advice.js';
import { clearanceGauge, type Gauge, isOver } from './gauges.js';
import { landingText } from './motor-report.js';
import type { Report, Section } from './report.js';
import { busiestMotorGauge, motorsSection } from './run-sections.js';

function headline({ verdict, skips, fell, clearance }: RehearsalSummary): string {
  const count = `${skips.clean} of ${skips.asked} ${skips.asked === 1 ? 'skip' : 'skips'} clean`;
  if (verdict === 'fails') return `${count}${fell ? ', and the robot fell' : ''}.`;
  return `${count}${clearance ? `, never nearer the rope than ${gapLength(clearance.minimum)}` : ''}, and the robot ended standing still.`;
}

function conditionsText({ conditions, pushes, stoppedAt, snaggedAt }: RehearsalSummary): string {
  const { floor, delay, noise, massError, ropeMassError, ropeAngle, sensors, start, set, seed } = conditions;
  return [
    sensors === 'onboard' && 'on-board sensors',
    `a ${floor} floor`,
    start === 'standing' && 'a standing start',
    delay > 0 && `${rounded(1000 * delay)} ms of delay`,
    noise > 0 && `noise × ${noise}`,
    massError > 0 && `links off by up to ${percent(massError)}`,
    ropeMassError > 0 && `the rope off by ${percent(ropeMassError)}`,
    ...pushes.map(({ t, x, y }) => `a push of ${rounded(Math.hypot(x, y), 3)} m/s at ${seconds(t)}`),
    sensors === 'given' && !ropeAngle && 'no rope angle',
    snaggedAt !== undefined && `the rope caught at ${seconds(snaggedAt)}`,
    stoppedAt !== undefined && `stop at ${seconds(stoppedAt)}`,
    ...Object.entries(set ?? {}).map(
      ([key, value]) => `${key} = ${typeof value === 'object' ? JSON.stringify(value) : value}`,
    ),
    `seed ${seed}`,
  ]
    .filter(Boolean)
    .join(', ');
}

const withSign = (text: string): string => (Number.parseFloat(text) > 0 ? `+${text}` : text);
const tenths = (share: number): string => `${fixed(100 * share, 1)}%`;
const signedShare = (share: number): string => withSign(tenths(share));
const signedTime = (time: number): string => withSign(milliseconds(time));

function handFacts({ hands: { size, delay, distance, budget } }: RehearsalSummary): Report['facts'] {
  if (!size || !delay || !distance) return [];
  const range = (format: (value: number) => string, from: number, to: number): string =>
    `${format(from)} to ${format(to)}`;
  const sizes = budget ? `; the plan takes ${range(signedShare, -budget.small.most, budget.large.most)}` : '';
  const delays = budget ? `; the plan takes ${range(signedTime, -budget.early.most, budget.late.most)}` : '';
  return [
    ["Hands' size error", `${range(signedShare, size.least, size.most)}${sizes}`],
    ["Hands' delay", `${range(signedTime, delay.least, delay.most)}${delays}`],
    ['Hands off their path', `${smallLength(distance.rms)} RMS, ${smallLength(distance.most)} at most`],
  ];
}

function estimateFacts({ estimate }: RehearsalSummary): Report['facts'] {
  const { height, speed, tilt, pull, place, heading } = estimate ?? {};
  if (!height || !speed || !tilt || !pull || place === undefined || heading === undefined) return [];
  return [
    [
      "Estimate's error, RMS",
      `${smallLength(height.rms)} in height, ${rounded(speed.rms, 2)} m/s, ${degrees(tilt.rms)} in tilt`,
    ],
    ["Estimate's error at the end", `${centimetres(place)} in place, ${degrees(Math.abs(heading))} in heading`],
    ["Rope's felt pull", `${percent(pull.least)} to ${percent(pull.most)} of the plan's`],
  ];
}

/** The reasons to fail that have no share of a limit. */
function outcomeGauges({ fell, skips, duration, controller, findings }: RehearsalSummary): Gauge[] {
  const hit = findings.find((finding) => finding.check === 'self-contact');
  const lost = skips.asked - skips.clean;
  const texts = {
    Balance: fell && `fell at ${seconds(duration)}`,
    Skips: lost > 0 && `${lost} of ${skips.asked} touched or missed`,
    Itself: hit && `${hit.part} hit ${hit.other}`,
    Controller: !fell && controller.abort && `gave up: ${controller.abort.reason}`,
  };
  return Object.entries(texts).flatMap(([label, text]) => (text ? [{ label, share: Infinity, text }] : []));
}

function gaugesOf(result: RehearsalResult): Gauge[] {
  const { verdict, clearance, scenario, joints, hands } = result.summary;
  const { size, delay, budget } = hands;
  const further = (...gauges: Gauge[][]): Gauge[] =>
    gauges
      .flat()
      .sort((a, b) => b.share - a.share)
      .slice(0, 1);
  const ofBudget = (label: string, error: number, most: number, format: (amount: number) => string): Gauge[] =>
    most > 0 && error >= 0
      ? [{ label, share: error / most, text: `by ${format(error)}; the plan takes ${format(most)}` }]
      : [];
  const gauges = [
    ...outcomeGauges(result.summary),
    ...(clearance ? [clearanceGauge(clearance, scenario)] : []),
    busiestMotorGauge(joints, verdict),
    ...(size && delay && budget
      ? [
          ...further(
            ofBudget('Hands too small', -size.least, budget.small.most, tenths),
            ofBudget('Hands too large', size.most, budget.large.most, tenths),
          ),
          ...further(
            ofBudget('Hands early', -delay.least, budget.early.most, milliseconds),
            ofBudget('Hands late', delay.most, budget.late.most, milliseconds),
          ),
        ]
      : []),
  ];
  // The margins that a failed run kept until it failed would only reassure.
  return verdict === 'fails' ? gauges.filter(isOver) : gauges;
}

const CALM: NextRun['options'] = {
  '--push': false,
  '--delay': false,
  '--noise': false,
  '--mass-error': false,
  '--rope-mass-error': false,
  '--floor': false,
  '--no-rope-angle': false,
  '--sensors': false,
  '--start': false,
  '--set': false,
};

function adviceOf(summary: RehearsalSummary): Advice[] {
  const { push, delay, noise, massError, ropeMassError, floor, ropeAngle, start, set } = summary.conditions;
  if (summary.snaggedAt !== undefined) return [];
  const blamed = summary.findings.some(({ check }) => check === 'push');
  const isRough =
    delay + noise + massError + ropeMassError > 0 ||
    floor === 'hard' ||
    start === 'standing' ||
    !ropeAngle ||
    set !== undefined;
  const halved = { options: { '--push': rounded(push / 2, 2) } };
  const calm = 'To find which condition the plan cannot take, rehearse with none, and add them one at a time.';
  return [
    ...(blamed ? [adviseRun('All went well until the push. Try a smaller one.', 'smaller-push', halved)] : []),
    ...(isRough ? [adviseRun(calm, 'calm', { options: CALM })] : []),
    ...(!blamed && summary.joints.some(({ saturatedAt }) => saturatedAt !== undefined)
      ? ['A motor ran out of torque. Plan again with a larger robot.torqueReserve, or a lower jump.']
      : []),
  ];
}

function factsOf(summary: RehearsalSummary): Report['facts'] {
  const { skips, clearance, ropeLag, drift, still, stoppedAt, controller, duration, computeSeconds } = summary;
  const { selfClearance: own } = summary;
  const fallbacks = Object.entries(controller.fallbacks).map(([reason, ticks]) => `${ticks} ticks for ${reason}`);
  const facts: [string, string | undefined][] = [
    ['Skips', `${skips.clean} clean, ${skips.touched} touched, ${skips.missed} missed`],
    [
      'Least clearance',
      clearance && `${gapLength(clearance.minimum)}, at the ${clearance.part}, at ${seconds(clearance.t)}`,
    ],
    ['Nearest to itself', own && `${gapLength(own.minimum)}, ${own.links.join(' and ')}, at ${seconds(own.t)}`],
    ['Drift', `${centimetres(drift.final)} at the end, ${centimetres(drift.largest)} at most`],
    ['Landing force', summary.landingForce > 0 ? landingText(summary.landingForce, summary.scenario) : undefined],
    ...estimateFacts(summary),
    ...handFacts(summary),
    [
      'Rope behind the plan',
      ropeLag && `${degrees(ropeLag.least)} to ${degrees(ropeLag.most)}, ${degrees(ropeLag.rms)} RMS`,
    ],
    [
      'Standing still',
      still && `${seconds(still.after)} after ${stoppedAt === undefined ? 'the last landing' : 'stop'}`,
    ],
    ['Stand-in commands', fallbacks.join(', ') || 'none'],
    ['Simulated', `${seconds(duration)}, in ${rounded(computeSeconds, 2)} s`],
  ];
  return facts.filter((fact): fact is [string, string] => fact[1] !== undefined);
}

function sectionsOf(result: RehearsalResult, player?: EmbeddedPlayer): Section[] {
  const { joints, touches, touchCount, estimate } = result.summary;
  const touchRows = touches.map(({ t, skip, shape }) => [seconds(t), String(skip), shape]);
  return [
    {
      heading: 'What happened',
      text: 'The robot and its rope as MuJoCo moved them: the start, the skips around the nearest approach, a push or a first fault, and the end.',
      player,
      isOpen: true,
      folds:
        touchCount > 0
          ? [
              {
                label: `Touches: ${touches.length} of ${touchCount}`,
                table: { columns: ['time', 'skip', 'on'], rows: touchRows },
              },
            ]
          : [],
    },
    {
      heading: 'The hands against the budget',
      text: "Each dot fits one hand over one skip to the plan's, moved to where the feet stand. The plan takes either error alone up to the dashed lines; together they share that. The controller shifts the hands in time on purpose, to keep the rope in phase.",
      figures: [handErrorFigure(result)],
    },
    {
      heading: 'Rope phase, clearance and drift',
      text: "The rope's angle behind the plan's, the least gap between rope and body in each skip, and where the middle of the feet stands.",
      figures: [trackingFigure(result)],
    },
    ...(estimate
      ? [
          {
            heading: 'The estimate against the truth',
            text: "How far the controller's idea of the root is from MuJoCo's, and what the arms' torques say of the rope. Nothing on board measures the place, so its error grows, and the robot drifts by as much.",
            figures: [estimateFigure(result)],
          },
        ]
      : []),
    motorsSection(joints, torqueFigure(result), 'step'),
  ];
}

export const rehearsalReport = (result: RehearsalResult, player?: EmbeddedPlayer): Report => ({
  title: `Rehearsal: ${result.robot.tree.name}`,
  summary: result.summary,
  headline: headline(result.summary),
  gauges: gaugesOf(result),
  advice: adviceOf(result.summary),
  facts: factsOf(result.summary),
  caveats: [
    `Conditions: ${conditionsText(result.summary)}.`,
    `This is simulation, in MuJoCo. The robot is driven by torque alone, and the controller ${result.summary.estimate ? 'has only an IMU and the joints, with errors that are guesses' : "is given the root's state"}.`,
  ],
  notes: [`motion.csv is what the robot did, at ${result.fps} frames a second.`],
  sections: () => sectionsOf(result, player),
});
