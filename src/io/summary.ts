import type { Summary } from '../model/verdict.js';
import type { HandLoop } from '../plan/motion/loop.js';

/** summary.json. A hand loop's modulation is also written under the names that files have always had for it. */
export function summaryJson(summary: Summary & { loop?: HandLoop }): string {
  const { loop } = summary;
  const aliases = loop && { loop: { ...loop, hurrySine: loop.modulationSine, hurryCosine: loop.modulationCosine } };
  return `${JSON.stringify({ ...summary, ...aliases }, null, 2)}\n`;
}
