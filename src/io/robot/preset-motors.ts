// A preset's motors are a guess at a robot's, which its file may refute. The user's own are not. They are told apart
// by their values, since a preset's also come by way of a summary.json, a `Scenario` or an edited copy of its file.
import ratings from '../../../data/motor-ratings.yaml?raw';
import { jointMatcher, outrank } from '../../model/joint-patterns.js';
import type { MotorOverrides } from '../../model/scenario.js';
import { type MotorValues, type Overrides, statedLimit } from '../../robot/motors.js';
import { fileKind, type Joint, type Tree } from '../../robot/tree.js';
import { presetSettings } from '../scenario/resolve.js';
import { parseYaml } from '../yaml.js';
import { someOf } from './description.js';

type Row = [pattern: string, values: MotorValues];
type Rating = Record<'effort' | 'velocity', number>;

const RATINGS = parseYaml(ratings, 'motor-ratings.yaml') as Record<string, Record<string, Rating[]>>;
// Files round a motor's rating differently.
const SAME_RATING = 0.02;

const keysOf = (values: MotorValues) => Object.keys(values) as (keyof MotorValues)[];

/** Those of a row's values that are a preset's. A row that has only a few in common with one is the user's own. */
function presetKeys([pattern, values]: Row, shipped: MotorOverrides): (keyof MotorValues)[] {
  const original = Object.hasOwn(shipped, pattern) ? shipped[pattern] : {};
  const same = keysOf(original).filter((key) => values[key] === original[key]);
  return same.length > keysOf(original).length / 2 ? same : [];
}

/** The preset's motor that a joint's limits are the rating of. With no limits to go by, it is the one for its name. */
function motorRatedAs(
  joint: Joint,
  byName: MotorValues,
  presets: Record<string, MotorOverrides>,
): MotorValues | undefined {
  const [effort, velocity] = [statedLimit(joint, 'effort'), statedLimit(joint, 'velocity')];
  if (effort === undefined) return byName;
  const isNear = (rated: number, stated = rated): boolean => Math.abs(stated / rated - 1) <= SAME_RATING;
  for (const [preset, byPattern] of Object.entries(RATINGS))
    for (const [pattern, known] of Object.entries(byPattern))
      if (known.some((rating) => isNear(rating.effort, effort) && isNear(rating.velocity, velocity)))
        return presets[preset][pattern];
}

/** A change to the very value that a preset has gets a row of its own, or it would be taken for the preset's. */
function keptApart(changes: MotorOverrides, shipped: MotorOverrides): MotorOverrides {
  return Object.fromEntries(
    Object.entries(changes).map(([pattern, values]) => {
      const repeats = keysOf(values).some((key) => values[key] === shipped[pattern]?.[key]);
      if (!repeats || presetKeys([pattern, values], shipped).length > 0) return [pattern, values];
      return [pattern.includes('*') ? pattern.replace('*', '**') : `${pattern}*`, values];
    }),
  );
}

export interface SortedMotors extends Pick<Overrides, 'motors' | 'presets'> {
  /** For the scenario: all that is used, which gives the same motors again. */
  used: MotorOverrides;
  notes: string[];
}

/** Sorts robot.motors into the user's own, and the preset's that are this robot's. */
export function sortMotors(
  base: MotorOverrides,
  changes: MotorOverrides,
  tree: Tree,
  isSameRobot: boolean,
): SortedMotors {
  const byPreset = Object.fromEntries(
    Object.keys(RATINGS).map((name) => [name, presetSettings(name)['robot.motors'] ?? {}]),
  );
  const shipped: MotorOverrides = Object.assign({}, ...Object.values(byPreset));
  const matchesAny = (pattern: string): boolean => tree.joints.map(({ name }) => name).some(jointMatcher(pattern));
  const foreign: string[] = [];
  const kept = Object.entries(base).flatMap((row): Row[] => {
    const [[pattern, values], keys] = [row, presetKeys(row, shipped)];
    if (keys.length === 0 || (isSameRobot && matchesAny(pattern))) return [row];
    foreign.push(pattern);
    const own = Object.entries(values).filter(([key]) => !keys.includes(key as keyof MotorValues));
    return own.length > 0 ? [[pattern, Object.fromEntries(own)]] : [];
  });
  const used = outrank(Object.fromEntries(kept), keptApart(changes, shipped));

  const rows = Object.entries(used);
  // A preset's value still outranks what earlier rows say, so it is blanked rather than left out.
  const blanked = (row: Row): MotorValues =>
    Object.fromEntries(presetKeys(row, shipped).map((key) => [key, undefined]));
  const ofPreset = rows.filter((row) => presetKeys(row, shipped).length > 0).map(([pattern]) => pattern);
  const unknown: string[] = [];
  const presets = tree.joints.map((joint) => {
    const pattern = ofPreset.findLast((pattern) => jointMatcher(pattern)(joint.name));
    const motor = pattern === undefined ? undefined : motorRatedAs(joint, shipped[pattern], byPreset);
    if (pattern !== undefined && !motor) unknown.push(joint.name);
    return motor;
  });

  const kind = fileKind(tree);
  const notes = [
    foreign.length > 0 &&
      (isSameRobot
        ? `The preset's motors for ${foreign.join(', ')} match no joint of the ${kind}, and are not used.`
        : "The preset's motors are another robot's, and are not used."),
    unknown.length > 0 &&
      `The ${kind} rates these joints as none of the preset's motors, so they have its own limits: ${someOf(unknown)}.`,
  ].filter((note) => note !== false);
  const motors = Object.fromEntries(rows.map((row) => [row[0], { ...row[1], ...blanked(row) }]));
  return { used, motors, presets, notes };
}
