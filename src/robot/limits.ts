import { InputError } from '../math/errors.js';
import { rounded, seconds } from '../math/format.js';
import type { LimitOverrides } from '../model/scenario.js';
import type { Tree } from './tree.js';

/** A placeholder is a limit that the URDF leaves out, or sets to 0 or to a value too large to be meant. */
export type LimitSource = 'URDF' | 'robot.limits' | 'placeholder';

export interface Limit {
  value?: number;
  source: LimitSource;
}

export interface JointLimits {
  name: string;
  isSlide: boolean;
  lower: number;
  upper: number;
  effort: Limit;
  velocity: Limit;
}

const PLACEHOLDER_FROM = { effort: 1000, velocity: 100 };

/** Applies the user's overrides, whose names may hold `*`. Ranges go into the tree, where the poser finds them. */
export function resolveLimits(tree: Tree, overrides: LimitOverrides): JointLimits[] {
  const rules = Object.entries(overrides).map(([pattern, values]) => {
    const expression = new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`);
    if (tree.joints.some(({ name }) => expression.test(name))) return { expression, values };
    throw new InputError(
      `robot.limits names "${pattern}", but the joints are: ${tree.joints.map(({ name }) => name).join(', ')}.`,
    );
  });
  return tree.joints.map((joint) => {
    const given: LimitOverrides[string] = Object.assign(
      {},
      ...rules.filter(({ expression }) => expression.test(joint.name)).map(({ values }) => values),
    );
    joint.lower = given.lower ?? joint.lower;
    joint.upper = given.upper ?? joint.upper;
    const { name, lower, upper } = joint;
    if (lower > upper)
      throw new InputError(`The joint ${name} has a lower limit of ${lower}, above its upper limit of ${upper}.`);
    const limit = (kind: 'effort' | 'velocity'): Limit => {
      if (given[kind] !== undefined) return { value: given[kind], source: 'robot.limits' };
      const value = joint[kind];
      return { value, source: value && value > 0 && value < PLACEHOLDER_FROM[kind] ? 'URDF' : 'placeholder' };
    };
    return {
      name,
      isSlide: joint.kind === 'slide',
      lower,
      upper,
      effort: limit('effort'),
      velocity: limit('velocity'),
    };
  });
}

export interface Peak {
  value: number;
  t: number;
}

/** The most that a motion asks of a joint. */
export interface JointUse {
  name: string;
  range: { from: number; to: number; lower?: number; upper?: number };
  effort: Peak & { limit: Limit };
  velocity: Peak & { limit: Limit };
}

/** A sentence for each limit passed, and one for the placeholders, which are never a pass. */
export function limitProblems(limits: readonly JointLimits[], uses: readonly JointUse[]): string[] {
  const problems = uses.flatMap(({ name, range, ...use }, i) => {
    const { isSlide, lower, upper } = limits[i];
    const units = isSlide ? { effort: 'N', velocity: 'm/s' } : { effort: 'N·m', velocity: 'rad/s' };
    const passed = (['effort', 'velocity'] as const).flatMap((kind) => {
      const { value, t, limit } = use[kind];
      if (limit.source === 'placeholder' || value <= (limit.value as number)) return [];
      const source = limit.source === 'URDF' ? 'the URDF' : limit.source;
      return [
        `${name} needs ${rounded(value, 3)} ${units[kind]} at t = ${seconds(t)}, over the ${limit.value} ${units[kind]} of ${source}.`,
      ];
    });
    const isInRange = range.from >= lower - 1e-9 && range.to <= upper + 1e-9;
    return isInRange
      ? passed
      : [
          ...passed,
          `${name} goes from ${rounded(range.from)} to ${rounded(range.to)}, outside its range of ${lower} to ${upper}.`,
        ];
  });
  const unknown = limits
    .filter(({ effort, velocity }) => [effort.source, velocity.source].includes('placeholder'))
    .map(({ name }) => name);
  if (unknown.length === 0) return problems;
  return [
    ...problems,
    `The URDF has placeholders for the effort or speed limits of ${unknown.length} joints, which so cannot pass. Give real ones in robot.limits: ${unknown.join(', ')}.`,
  ];
}
