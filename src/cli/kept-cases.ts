// The folders of `sweep --keep`: one for each case that passes, with what `plan` would have written.
import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parsePlan } from '../io/plan/file.js';
import { summaryJson, USUAL_RATE } from './command.js';
import { earlierOutput, MANIFEST } from './earlier-output.js';
import type { FormatOptions } from './formats.js';
import { fileOf, writeOutput } from './output.js';
import { planFiles } from './plan-files.js';

export class KeptCases {
  private readonly written = new Set<string>();

  constructor(
    private readonly options: FormatOptions & { out: string },
    private readonly count: number,
  ) {}

  /** `index` is the case's place in the sweep. It gives the folder's name. */
  async write(index: number, planText: string): Promise<string> {
    const plan = parsePlan(planText);
    const name = `case-${String(index + 1).padStart(String(this.count).length, '0')}`;
    const summary = fileOf('summary.json', [summaryJson(plan)]);
    await writeOutput(join(this.options.out, name), [
      ...planFiles(plan, { ...this.options, rate: USUAL_RATE }),
      summary,
    ]);
    this.written.add(name);
    return name;
  }

  /** Removes what an earlier sweep kept and this one did not, but for files that the user has changed or added. */
  clearEarlier(): void {
    const { out } = this.options;
    for (const entry of readdirSync(out, { withFileTypes: true })) {
      const folder = join(out, entry.name);
      if (!/^case-\d+$/.test(entry.name) || this.written.has(entry.name) || !existsSync(join(folder, MANIFEST)))
        continue;
      for (const name of [...earlierOutput(folder), MANIFEST]) rmSync(join(folder, name));
      if (readdirSync(folder).length === 0) rmdirSync(folder);
    }
  }
}
