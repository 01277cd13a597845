import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { MOST_PLAN_BYTES, parsePlan } from '../io/plan/file.js';
import { InputError } from '../math/errors.js';
import type { WholeBodyPlan } from '../plan/body/result.js';
import { readText } from './files.js';

export const PLAN_FILE = 'plan.json';

/** The robot's plan in a folder that `plan` wrote, or in the file itself. It warns of one that failed its check. */
export function readPlan(folder: string): WholeBodyPlan {
  const path = statSync(folder, { throwIfNoEntry: false })?.isFile() ? folder : join(folder, PLAN_FILE);
  if (!existsSync(path)) throw new InputError(`There is no ${path}. \`skiprope plan --out ${folder}\` writes one.`);
  const plan = parsePlan(readText(path, MOST_PLAN_BYTES), path);
  if (!('robot' in plan)) {
    throw new InputError(
      `${path} was planned without a robot file, so it has no joints to drive. Plan it again with --urdf, or plan hopper.`,
    );
  }
  const { verdict, problems } = plan.summary;
  if (verdict === 'fails') console.error(`warning: This plan fails its own check. ${problems[0]}`);
  return plan;
}

export function refusePlanFolder(out: string): void {
  if (existsSync(join(out, PLAN_FILE)))
    throw new InputError(
      `${out} holds a plan, whose summary.json and motion.csv would be overwritten. Give another --out.`,
    );
}
