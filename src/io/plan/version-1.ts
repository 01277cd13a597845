// Version 1 of plan.json is a recipe: the search's own parameters, and a robot's curves with one steady skip for all.
import * as z from 'zod';
import { InputError } from '../../math/errors.js';
import { Jump } from '../../model/jump/jump.js';
import type { Reference } from '../../motion/reference.js';
import { openingAlone, WholeMotion } from '../../plan/arms/motion/whole-motion.js';
import { performanceOf, referenceOf } from '../../plan/body/assemble.js';
import { cutHandClips, cutPosedClips } from '../../plan/cut-clips.js';
import type { Plan } from '../../plan/result.js';
import { SKIPS } from '../../plan/suggest.js';
import type { RobotModel } from '../../robot/model.js';
import { withoutIdleMotors } from '../../robot/motors.js';
import { ROOT_DOFS } from '../../robot/multibody.js';
import { curve, index, path, point, positive, real, size } from './numbers.js';
import { ROBOT } from './robot.js';
import { SCENARIO, type StoredSummary } from './summary.js';

// Bounds that no planner comes near. They keep a damaged file from asking for endless work.
const [span, few, length] = [real.min(0).max(100), z.int().min(1).max(100), real.min(-1000).max(1000)];

const loop = z
  .object({
    centreX: length,
    centreZ: length,
    handDistance: length,
    radius: length,
    stretch: length,
    skew: length,
    modulationSine: real,
    modulationCosine: real,
    phase: real,
  })
  .transform((flat) => ({ ...flat, flareSine: 0, flareCosine: 0 }));

const spinUp = z
  .object({
    extra: real.min(-100).max(100),
    lead: real,
    gain: real,
    lift: length,
    delays: z.array(real).max(100),
    trims: z
      .array(length)
      .max(10_000)
      .refine(({ length }) => length % 2 === 0, 'must hold pairs'),
  })
  .transform(({ trims, ...rest }) => ({ ...rest, corrections: trims }));

const swing = z.object({
  duration: span.positive(),
  rest: point,
  waypoints: z.array(point).max(1000),
  end: point,
  spinUp,
});

const rules = z
  .object({
    still: z.object({ before: span, after: span }),
    crouchAcceleration: real.min(0.01),
    trimsPerTurn: few,
    takeoffLeeway: real.min(0).max(0.5),
    lastDrive: span,
    braking: span.positive(),
    spinUpSkips: few,
  })
  .transform(({ trimsPerTurn, ...rest }) => ({ ...rest, correctionsPerTurn: trimsPerTurn }));

const curves = z.object({
  postures: curve,
  carriage: path,
  cycle: z.object({ from: size, period: positive, repeats: index }),
});

export const VERSION_1 = z.object({
  blueprint: z.object({
    scenario: SCENARIO,
    design: z.object({ loop, ropeLength: length.positive(), swing }),
    rules,
    skips: z.int().min(1).max(SKIPS.most),
  }),
  body: z.object({ robot: ROBOT, reference: curves }).optional(),
});

function fits({ postures, cycle }: z.output<typeof curves>, { motors }: RobotModel, motion: WholeMotion): boolean {
  const end = postures.times[postures.times.length - 1];
  const isInStep = Math.abs(cycle.period - motion.jump.period) < 1e-9;
  return (
    isInStep &&
    postures.size === ROOT_DOFS + motors.length &&
    end > 0 &&
    end + (cycle.repeats - 1) * cycle.period <= motion.duration
  );
}

/** Cooks the recipe once, and cuts what comes of it into clips. It throws what is wrong with it, as a clause. */
export function migrate(
  { blueprint, body }: z.output<typeof VERSION_1>,
  summary: StoredSummary,
): Plan['reference'] | Reference {
  const { scenario, design, skips, rules } = blueprint;
  const motion = new WholeMotion(
    openingAlone({ scenario, jump: new Jump(scenario) }, design, skips, rules),
    design,
    rules,
  );
  const { times, rope } = summary;
  const differences = [
    motion.landing - times.landing,
    skips - summary.skips,
    design.ropeLength - rope.length,
    ...Object.entries(design.loop).map(([key, value]) => value - (summary.loop[key as keyof typeof design.loop] ?? 0)),
  ];
  if (!differences.every((difference) => Math.abs(difference) < 1e-6))
    throw new InputError('its motion is not the one that its summary describes');
  if (!body) return { segments: cutHandClips(motion) };
  if (!fits(body.reference, body.robot, motion))
    throw new InputError('body.reference does not fit its robot and its duration');
  const robot = { ...body.robot, motors: withoutIdleMotors(body.robot.tree, body.robot.motors) };
  const { postures, carriage } = body.reference;
  const sequence = { segments: cutPosedClips(motion, { postures, body: carriage }) };
  return referenceOf(robot, sequence, performanceOf(robot, sequence, summary.scenario, times.steadyFrom));
}
