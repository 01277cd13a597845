import * as z from 'zod';
import { InputError, orRefusal } from '../math/errors.js';
import { Jump } from '../model/jump/jump.js';
import { BLUEPRINTS, type Blueprint } from '../plan/assemble.js';
import { WholeMotion } from '../plan/motion/whole-motion.js';
import { restorePlan } from '../plan/restore.js';
import type { Plan } from '../plan/result.js';
import { SKIPS } from '../plan/suggest.js';
import type { WholeBodyPlan } from '../wholebody/plan.js';
import { REFERENCES } from '../wholebody/reference.js';
import { restoreWholeBody } from '../wholebody/restore.js';
import { resolveScenario } from './scenario.js';
import { readSettings } from './settings.js';
import { fits, point, REFERENCE, ROBOT, real, storedRobot } from './stored-robot.js';
import { SUMMARY } from './stored-summary.js';
import { isMapping } from './yaml.js';

const FORMAT = 'skiprope plan';
const VERSION = 1;
export const MOST_PLAN_BYTES = 32_000_000;

// Bounds that no planner comes near. They keep a damaged file from asking for endless work.
const [span, few, length] = [real.min(0).max(100), z.int().min(1).max(100), real.min(-1000).max(1000)];

// `auto` only says what the search was free to choose: the jump that it chose is stored.
const SCENARIO = z.looseObject({ robot: z.looseObject({}) }).transform(({ auto: _, ...keys }, context) => {
  const scenario = orRefusal(() => resolveScenario(readSettings(keys)));
  if (!(scenario instanceof InputError)) return scenario;
  context.addIssue(scenario.message.replace(/\.$/, ''));
  return z.NEVER;
});

const BLUEPRINT: z.ZodType<Blueprint> = z.object({
  scenario: SCENARIO,
  design: z.object({
    loop: z.object({
      ...{ centreX: length, centreZ: length, handDistance: length, radius: length, stretch: length, skew: length },
      ...{ modulationSine: real, modulationCosine: real, phase: real },
    }),
    ropeLength: length.positive(),
    swing: z.object({
      ...{ duration: span.positive(), rest: point, waypoints: z.array(point).max(1000), end: point },
      spinUp: z.object({
        ...{ extra: real.min(-100).max(100), lead: real, gain: real, lift: length, delays: z.array(real).max(100) },
        trims: z
          .array(length)
          .max(10_000)
          .refine(({ length }) => length % 2 === 0, 'must hold pairs'),
      }),
    }),
  }),
  rules: z.object({
    still: z.object({ before: span, after: span }),
    ...{ crouchAcceleration: real.min(0.01), trimsPerTurn: few, takeoffLeeway: real.min(0).max(0.5) },
    ...{ lastDrive: span, braking: span.positive(), spinUpSkips: few },
  }),
  skips: z.int().min(1).max(SKIPS.most),
  links: z.int().min(8).max(200),
});

const FILE = z.object({
  blueprint: BLUEPRINT,
  summary: SUMMARY.extend({ scenario: SCENARIO }),
  body: z.object({ robot: ROBOT, reference: REFERENCE }).optional(),
});

/** JSON has no infinity and no NaN, so each is written as { "$number": "Infinity" }. */
function spell(_: string, value: unknown): unknown {
  if (value instanceof Float64Array) return [...value];
  return typeof value === 'number' && !Number.isFinite(value) ? { $number: String(value) } : value;
}

const unspell = (_: string, value: unknown): unknown =>
  isMapping(value) && typeof value.$number === 'string' ? Number(value.$number) : value;

/** plan.json: all that `parsePlan` needs to make the plan again. */
export function planJson(plan: Plan | WholeBodyPlan): string {
  const blueprint = BLUEPRINTS.get(plan.motion);
  const body = 'robot' in plan ? { robot: storedRobot(plan.robot), reference: REFERENCES.get(plan.joints) } : undefined;
  if (!blueprint || (body && !body.reference))
    throw new InputError('Only a plan from planSkipping, planWholeBody or parsePlan can be stored.');
  return `${JSON.stringify({ format: FORMAT, version: VERSION, summary: plan.summary, blueprint, body }, spell)}\n`;
}

/** The plan in the text of a plan.json, with no search. It has `robot` if it was made for one. `name` is for errors. */
export function parsePlan(text: string, name = 'The plan'): Plan | WholeBodyPlan {
  const damaged = (fault: string): InputError => new InputError(`${name} is damaged: ${fault}. Plan it again.`);
  if (text.length > MOST_PLAN_BYTES)
    throw new InputError(`${name} has ${text.length} characters; the limit is ${MOST_PLAN_BYTES}.`);
  let file: unknown;
  try {
    file = JSON.parse(text.trim(), unspell);
  } catch (error) {
    throw damaged(`it is cut short, or is not JSON (${(error as Error).message})`);
  }
  if (!isMapping(file) || file.format !== FORMAT)
    throw new InputError(`${name} is not a stored plan. Give the plan.json that \`skiprope plan\` writes.`);
  if (typeof file.version === 'number' && file.version > VERSION) {
    throw new InputError(
      `${name} has version ${file.version}, and this skiprope reads up to ${VERSION}. Update skiprope, or plan it again.`,
    );
  }
  if (file.version !== VERSION) throw damaged(`its version is ${JSON.stringify(file.version)}`);
  const { data, error } = FILE.safeParse(file, { jitless: true });
  if (error) throw damaged(`${z.core.toDotPath(error.issues[0].path)}: ${error.issues[0].message}`);

  const { blueprint, body } = data;
  const { scenario, design, skips, rules } = blueprint;
  // In the file's own order of keys.
  const summary = { ...(file.summary as WholeBodyPlan['summary']), scenario: data.summary.scenario };
  const motion = orRefusal(() => new WholeMotion({ scenario, jump: new Jump(scenario) }, design, skips, rules));
  if (motion instanceof InputError) throw damaged(motion.message.replace(/\.$/, ''));
  const { times, rope, loop } = summary;
  const differences = [
    ...[motion.landing - times.landing, motion.duration - times.end, skips - summary.skips],
    design.ropeLength - rope.length,
    ...Object.entries(design.loop).map(([key, value]) => value - loop[key as keyof typeof loop]),
  ];
  if (!differences.every((difference) => Math.abs(difference) < 1e-6))
    throw damaged('its motion is not the one that its summary describes');
  if (!body !== !summary.robot) throw damaged('only one of body and summary.robot is there');
  if (!body) return restorePlan(blueprint, summary).plan;
  if (!fits(body.reference, body.robot, motion.duration))
    throw damaged('body.reference does not fit its robot and its duration');
  return restoreWholeBody(blueprint, summary, body.robot, body.reference);
}
