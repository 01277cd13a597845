import * as z from 'zod';
import { InputError, orRefusal } from '../../math/errors.js';
import { ScaledBody } from '../../model/body.js';
import { Playback } from '../../motion/playback.js';
import type { Reference } from '../../motion/reference.js';
import { assemblePlan, Performance } from '../../plan/assemble.js';
import { assembleWholeBody } from '../../plan/body/assemble.js';
import type { WholeBodyPlan } from '../../plan/body/result.js';
import type { Plan } from '../../plan/result.js';
import { ROOT_DOFS } from '../../robot/multibody.js';
import { isMapping } from '../yaml.js';
import { ROBOT, storedRobot } from './robot.js';
import { HAND_SEGMENTS, SEGMENTS } from './segments.js';
import { fillFindings, type StoredSummary, SUMMARY } from './summary.js';
import { migrate, VERSION_1 } from './version-1.js';

const FORMAT = 'skiprope plan';
const VERSION = 2;
export const MOST_PLAN_BYTES = 32_000_000;

type Stored = Plan['reference'] | Reference;

/** JSON has no infinity and no NaN, so each is written as { "$number": "Infinity" }. */
function spell(_: string, value: unknown): unknown {
  if (value instanceof Float64Array) return [...value];
  return typeof value === 'number' && !Number.isFinite(value) ? { $number: String(value) } : value;
}

const unspell = (_: string, value: unknown): unknown =>
  isMapping(value) && typeof value.$number === 'string' ? Number(value.$number) : value;

/** plan.json: the plan's summary and its reference. The reference's world and rope are in the summary's scenario. */
export function planJson({ summary, reference }: { summary: Plan['summary']; reference: Stored }): string {
  const stored = {
    robot: 'robot' in reference ? storedRobot(reference.robot) : undefined,
    segments: reference.segments,
  };
  return `${JSON.stringify({ format: FORMAT, version: VERSION, summary, reference: stored }, spell)}\n`;
}

function parsed<Shape>(schema: z.ZodType<Shape>, file: unknown): Shape {
  const { data, error } = schema.safeParse(file, { jitless: true });
  if (error) throw new InputError(`${z.core.toDotPath(error.issues[0].path)}: ${error.issues[0].message}`);
  return data;
}

function referenceIn(file: Record<string, unknown>, summary: StoredSummary): Stored {
  if (file.version === 1) return migrate(parsed(VERSION_1, file), summary);
  if (file.version !== VERSION) throw new InputError(`its version is ${JSON.stringify(file.version)}`);
  if (!(isMapping(file.reference) && file.reference.robot))
    return parsed(z.object({ reference: z.object({ segments: HAND_SEGMENTS }) }), file).reference;
  const { robot, segments } = parsed(
    z.object({ reference: z.object({ robot: ROBOT, segments: SEGMENTS }) }),
    file,
  ).reference;
  if (segments.some(({ clips }) => clips.some(({ postures }) => postures.size !== ROOT_DOFS + robot.motors.length)))
    throw new InputError("its postures do not have its robot's joints");
  return { robot, world: summary.scenario.world, rope: summary.scenario.rope, segments };
}

/** A verdict is for one motion of one robot, so a file in which either has been edited is refused. */
function requireAgreement(reference: Stored, { times, skips, scenario, rope, robot }: StoredSummary): void {
  if ('robot' in reference !== (robot !== undefined))
    throw new InputError('only one of its motion and its summary has a robot');
  const { takeoffs, landing, duration } = new Playback(reference);
  const { gait } = reference.segments.find(({ kind }) => kind === 'cycle') ?? reference.segments[0];
  const differences = [
    takeoffs[0] - times.takeoff,
    landing - times.landing,
    duration - times.end,
    takeoffs.length - skips,
    gait.period - scenario.jump.period,
    gait.turns - scenario.jump.turns,
    rope.length - Number(scenario.rope.length),
  ];
  if (!differences.every((difference) => Math.abs(difference) < 1e-6))
    throw new InputError('its motion is not the one that its summary describes');
  if (!('robot' in reference)) return;
  const edited = reference.robot.motors.findIndex(({ drivingTorque, effort }, i) => {
    const judged = robot?.joints[i]?.effort?.limit;
    return drivingTorque > 0 && effort.source !== 'placeholder' && judged?.value !== drivingTorque;
  });
  if (edited >= 0)
    throw new InputError(
      `the motor of ${reference.robot.tree.joints[edited].name} is not the one that its summary judged`,
    );
}

function planIn(file: Record<string, unknown>): Plan | WholeBodyPlan {
  // In the file's own order of keys.
  const summary = {
    ...(file.summary as StoredSummary),
    scenario: parsed(z.object({ summary: SUMMARY }), file).summary.scenario,
  };
  fillFindings(summary);
  const reference = referenceIn(file, summary);
  requireAgreement(reference, summary);
  if ('robot' in reference) return assembleWholeBody(reference, summary as WholeBodyPlan['summary']);
  const { scenario, times } = summary;
  return assemblePlan(
    reference,
    summary,
    new Performance(reference, scenario, new ScaledBody(scenario), times.steadyFrom),
  );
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
  const plan = orRefusal(() => planIn(file));
  if (plan instanceof InputError) throw damaged(plan.message.replace(/\.$/, ''));
  return plan;
}
