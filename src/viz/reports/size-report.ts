import { sentenceOf } from '../../findings/finding.js';
import { rounded } from '../../math/format.js';
import type { Scenario } from '../../model/scenario.js';
import { summaryOf } from '../../model/verdict.js';
import type { Sizing } from '../../pipeline/size.js';
import type { SweepAxis } from '../../plan/sweep.js';
import { axisTitle, quantityText, valueWriter } from '../figures/sweep-scales.js';
import type { Report, Section } from './report.js';

const METHOD =
  'Each value is a plan of its own, made as `plan` makes it. One that fails had no plan found, though one may exist.';

function probeSection({ probes }: Sizing, axis: SweepAxis, isOpen: boolean): Section {
  const write = valueWriter({ ...axis, values: probes.map(({ value }) => value) });
  return {
    heading: 'The values that were tried',
    text: METHOD,
    isOpen,
    table: {
      columns: [axisTitle(axis), 'verdict', 'why'],
      rows: probes.map(({ value, verdict, problems }) => [write(value), verdict, problems[0] ?? '']),
      isProse: true,
    },
  };
}

function loadNote({ shifted, probes }: Sizing, axis: SweepAxis): string {
  const top = quantityText(axis, probes.findLast(({ verdict }) => verdict === 'ok')?.value as number);
  if (shifted.length === 0) return `No joint's peak torque is a tenth higher than at ${top}.`;
  const rises = shifted.map(({ joint, from, to }) => `${joint}, from ${rounded(from, 3)} to ${rounded(to, 3)} N·m`);
  return `Against the plan at ${top}, the load went to ${rises.join('; ')}.`;
}

/** `ofLeast` is the report of the plan at the least value, or if there is none, the scenario. */
export function sizeReport(sizing: Sizing, axis: SweepAxis, name: string, ofLeast: Report | Scenario): Report {
  const { least, failsAt, binds } = sizing;
  const { key, values: range } = axis;
  const [title, answer] = [`Size: ${name}`, { key, range, ...sizing }];
  const [from, to] = range.map((value) => quantityText(axis, value));
  if (least === undefined || !('summary' in ofLeast)) {
    return {
      title,
      summary: { ...summaryOf(ofLeast as Scenario, binds), ...answer },
      headline: `None of the ${sizing.probes.length} values of ${key} that were tried, from ${from} to ${to}, works. At ${to}:`,
      gauges: [],
      caveats: [],
      facts: [],
      notes: [],
      sections: () => [probeSection(sizing, axis, true)],
    };
  }
  const finding =
    failsAt === undefined
      ? `That is only the bottom of the range, so less may work too.`
      : `At ${quantityText(axis, failsAt)} it fails. ${sentenceOf(binds[0])}`;
  return {
    ...ofLeast,
    title,
    summary: { ...ofLeast.summary, ...answer },
    headline: `The least ${key} that works is ${quantityText(axis, least)}. ${finding}`,
    caveats: [loadNote(sizing, axis), `At the least value: ${ofLeast.headline}`, ...ofLeast.caveats],
    sections: () => [probeSection(sizing, axis, false), ...ofLeast.sections()],
  };
}
