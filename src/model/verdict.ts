import type { Scenario } from './scenario.js';

export type Verdict = 'ok' | 'fails';

/** How every summary.json begins. */
export interface Summary {
  version: number;
  verdict: Verdict;
  /** What fails, where, when and by how much: a sentence each. */
  problems: string[];
  scenario: Scenario;
}

const SUMMARY_VERSION = 1;

/** Its scenario has the jump that was used, so that it gives the same again. */
export function summaryOf({ auto: _, ...scenario }: Scenario, problems: string[]): Summary {
  return { version: SUMMARY_VERSION, verdict: problems.length === 0 ? 'ok' : 'fails', problems, scenario };
}
