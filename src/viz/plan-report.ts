import { centimetres, rounded, seconds } from '../math/format.js';
import type { Plan } from '../plan/result.js';
import { checkSections, cutFact, robustnessFacts } from './check-tables.js';
import { clearanceText, stanceFact, windowText } from './model-report.js';
import { handFigure, pathFigure, planAnimation } from './plan-figures.js';
import type { EmbeddedPlayer } from './player/embed.js';
import type { Report } from './report.js';
import { handleNotes, ropeNote } from './rope-note.js';
import { lockText, SIMULATED, stopFacts } from './sim-report.js';

export function planReport(plan: Plan, name: string, player?: EmbeddedPlayer): Report {
  const { summary } = plan;
  const { loop, hands, scenario, skips } = summary;
  return {
    title: `Plan: ${name}`,
    summary,
    headline:
      summary.verdict === 'ok'
        ? `${skips} ${skips === 1 ? 'skip' : 'skips'} from rest without a trip, clearing the body by at least ${centimetres(summary.clearance.minimum)}.`
        : 'No plan that works was found. The files show the best attempt.',
    facts: [
      cutFact(summary),
      ['Jump', `${centimetres(summary.jump.height)} every ${seconds(scenario.jump.period)}`],
      stanceFact(summary.jump),
      [
        'Hand loop',
        `${centimetres(loop.radius)} radius, ${rounded(loop.centreZ, 3)} m up, ${rounded(loop.handDistance, 3)} m apart`,
      ],
      ['Worst clearance', clearanceText(summary.clearance)],
      ...robustnessFacts(summary),
      ['Take-off may be', windowText(summary.timingWindow)],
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
      `Worst cases are over ${summary.checks.length} ropes, floors and hands; the rope as given takes up to ${rounded(summary.checks[0].peakForce, 3)} N. ${SIMULATED}`,
    ],
    sections: () => [
      {
        heading: 'The motion',
        text: `From rest to rest, in slow motion${player ? '' : ', with the closed-form rope dotted'}. Skips in the middle are left out.`,
        ...(player ? { player } : { figures: [planAnimation(plan)] }),
      },
      {
        heading: 'How it differs from the closed form',
        text: "The closed form's hands stay at the grey dot, and its rope runs on a circle. Real hands must loop to drive the rope, which passes just above the floor. The dashed paths are the swing from rest.",
        figures: [pathFigure(plan), handFigure(plan)],
      },
      ...checkSections(summary),
    ],
  };
}
