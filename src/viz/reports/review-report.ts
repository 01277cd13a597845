import { CONTROL_RATE } from '../../control/messages.js';
import { marksOf } from '../../findings/marks.js';
import { centimetres, degrees, fixed, percent, rounded, seconds, smallLength } from '../../math/format.js';
import type { ReviewResult, ReviewSummary } from '../../pipeline/review-result.js';
import { latenessFigure, loggedEstimateFigure, loggedTrackingFigure } from '../figures/review-figures.js';
import { motorsFigure } from '../figures/run-figures.js';
import type { EmbeddedPlayer } from '../player/embed.js';
import type { Report, Section } from './report.js';
import { busiestMotorGauge, motorsSection } from './run-sections.js';

const inMilliseconds = (time: number): string => `${rounded(1000 * time, 2)} ms`;

const ADVICE: Record<string, string> = {
  trip: 'The rope was turning, and then its pull changed. Check its length and its fixings, and rehearse with --set rope.length to see how much that matters.',
  stall:
    'The rope never pulled as planned. Lay it behind the heels, or before the toes to skip backward, and check its mass a metre against the plan. With empty hands, use --no-rope.',
  unsupported: 'The feet bore no load. Lower the robot until its sling is slack.',
  'bad state':
    'The states were frozen or absurd, or the accelerometer did not show gravity. Check the units, and robot.imu.',
  late: 'The computer could not keep up. Close other programs, and run it under `chrt -f 10`.',
  silence: 'Check the cable, and that the robot is still on.',
  heat: 'Let the motor cool, and make fewer skips at a time.',
};

function whyItStopped({ events, controller, skips, findings, problems }: ReviewSummary): string {
  const [stop, damp, end] = (['stop', 'damp', 'end'] as const).map((kind) =>
    events.find((event) => event.kind === kind),
  );
  if (findings.length > 0) return problems[0];
  if (controller.isDone && skips.made >= skips.asked) return 'It made all its skips.';
  if (stop) return `It was told to stop at ${seconds(stop.t)}, by ${stop.text}.`;
  if (damp && damp.text !== 'listening') return `It was damped at ${seconds(damp.t)}, by ${damp.text}.`;
  return end ? `It was ended by ${end.text}.` : 'It was killed.';
}

function headline({ run, skips, duration, verdict, controller, stages }: ReviewSummary): string {
  if (!run.drivesMotors) return `It listened for ${seconds(duration)}, and sent nothing.`;
  if (!stages.some(({ stage }) => stage === 'start'))
    return `It ran for ${seconds(duration)}, and never began to skip.`;
  const made = `${skips.made} of ${skips.asked} ${run.hasRope ? 'skips' : 'jumps with no rope'}`;
  return verdict === 'ok' && controller.isDone ? `${made}, and the robot came to rest.` : `${made}.`;
}

function factsOf(summary: ReviewSummary): Report['facts'] {
  const { tracking, estimate, standing, lateness, controller, stages, events, ticks, duration } = summary;
  const { hands, height } = tracking;
  const { pull, ropeLag, accBias, gyroBias } = estimate;
  const fallbacks = Object.entries(controller.fallbacks).map(([reason, count]) => `${count} ticks for ${reason}`);
  const facts: [string, string | undefined][] = [
    ['Why it stopped', whyItStopped(summary)],
    [
      'Lateness',
      `${inMilliseconds(lateness.median)} in the median, ${inMilliseconds(lateness.p999)} at the 99.9th percentile, ${inMilliseconds(lateness.most)} at most`,
    ],
    [
      'Standing',
      standing &&
        `the feet bore ${percent(Number(standing.load.toFixed(2)))} of the weight, the IMU felt ${fixed(standing.gravity, 2)} m/s², and the root leant by ${degrees(standing.tilt)}`,
    ],
    ["Rope's felt pull", pull && `${percent(pull.least)} to ${percent(pull.most)} of the plan's`],
    ['Hands off their path', hands && `${smallLength(hands.rms)} RMS, ${smallLength(hands.most)} at most`],
    ["Body off the plan's height", height && `${smallLength(height.rms)} RMS`],
    [
      'Rope behind the plan',
      ropeLag && `${degrees(ropeLag.least)} to ${degrees(ropeLag.most)}, ${degrees(ropeLag.rms)} RMS`,
    ],
    ['From its start, by the estimate', centimetres(estimate.drift)],
    [
      "IMU's biases",
      accBias &&
        gyroBias &&
        `${rounded(Math.hypot(...accBias), 2)} m/s² and ${rounded(Math.hypot(...gyroBias), 2)} rad/s`,
    ],
    ['Stages', stages.map(({ stage, t }) => `${stage} at ${seconds(t)}`).join(', ')],
    ['Stand-in commands', fallbacks.join(', ') || 'none'],
    ['Ticks', `${ticks} in ${seconds(duration)}, at most ${inMilliseconds(lateness.longestGap)} apart`],
    [
      'Log',
      events.some(({ kind }) => kind === 'end')
        ? undefined
        : 'The run was killed, or still goes on. Its last ticks are missing.',
    ],
  ];
  return facts.filter((fact): fact is [string, string] => fact[1] !== undefined);
}

function sectionsOf(result: ReviewResult, player?: EmbeddedPlayer): Section[] {
  const { joints, events, findings, run } = result.summary;
  const angles = joints.map(({ name, range, tracking }) => [
    name,
    ...range.map(degrees),
    tracking === undefined ? '' : degrees(tracking),
  ]);
  const eventRows = events.map(({ t, kind, text }) => [seconds(t), kind, text]);
  return [
    {
      heading: 'What happened',
      text: 'The robot as the controller believed it to be, beside the plan. Nothing measures the shape of the rope, so only the plan has one.',
      player,
      isOpen: true,
      folds: [
        { label: 'Events', table: { columns: ['time', 'event', 'by, or why'], rows: eventRows, isProse: true } },
        {
          label: "Every joint's angles",
          table: { columns: ['joint', 'least', 'most', 'off the plan, RMS'], rows: angles },
        },
      ],
    },
    ...(run.drivesMotors
      ? [
          {
            heading: 'Tracking',
            text: "How far each hand was from its path, and the centre of mass above the plan's, by the estimate.",
            figures: [loggedTrackingFigure(result)],
          },
        ]
      : []),
    {
      heading: 'The estimate',
      text: "Where the root was believed to be, the floor's force on each foot by the legs' torques, and the rope by the arms'.",
      figures: [loggedEstimateFigure(result)],
    },
    motorsSection(joints, motorsFigure(result, marksOf(findings)), 'tick'),
    {
      heading: 'Lateness',
      text: 'From the arrival of a state to its command. Each point is the worst since the one before.',
      figures: [latenessFigure(result)],
    },
  ];
}

export function reviewReport(result: ReviewResult, player?: EmbeddedPlayer): Report {
  const { summary } = result;
  const { lateness, joints, verdict, findings, events, run, hasTorques } = summary;
  return {
    title: `Review: ${result.robot.tree.name}`,
    summary,
    headline: headline(summary),
    gauges: [
      busiestMotorGauge(joints, verdict),
      {
        label: 'Lateness',
        share: lateness.median * CONTROL_RATE,
        text: `${inMilliseconds(lateness.median)} in the median, of a tick's ${inMilliseconds(1 / CONTROL_RATE)}`,
      },
    ],
    advice: findings.flatMap((finding) => ('reason' in finding && ADVICE[String(finding.reason)]) || []),
    facts: factsOf(summary),
    caveats: [
      'A log has only what the controller measured and believed. It cannot show that the rope never touched the robot.',
      ...events.filter(({ kind }) => kind === 'dropped').map(({ t, text }) => `At ${seconds(t)}: ${text}`),
    ],
    notes: [
      `\`skiprope ${run.command}\` logged this at ${run.date}. The torques are those that were ${hasTorques ? 'measured' : 'commanded'}.`,
    ],
    sections: () => sectionsOf(result, player),
  };
}
