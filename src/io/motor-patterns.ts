import { jointMatcher } from '../model/joint-patterns.js';
import type { MotorOverrides } from '../model/scenario.js';
import { fileKind, type Tree } from '../robot/tree.js';
import { presetNames } from './presets.js';
import { presetSettings } from './scenario.js';

type Row = [pattern: string, motor: MotorOverrides[string]];

const matchesAny = (pattern: string, joints: readonly string[]): boolean => joints.some(jointMatcher(pattern));

/**
 * Leaves out a preset's motors where they are not this robot's, and says so. They are known by their values, since
 * they also come by way of a summary.json, a `Scenario` or a copy of the preset's file.
 */
export function dropForeignMotors(
  motors: MotorOverrides,
  tree: Tree,
  isSameRobot: boolean,
): { motors: MotorOverrides; notes: string[] } {
  const joints = tree.joints.map(({ name }) => name);
  const rows = Object.entries(motors);
  const suspects = rows.filter(([pattern]) => !(isSameRobot && matchesAny(pattern, joints)));
  if (suspects.length === 0) return { motors, notes: [] };
  const shipped = presetNames.flatMap((name) => Object.entries(presetSettings(name)['robot.motors'] ?? {}));
  const isShipped = (row: Row): boolean => shipped.some((other) => JSON.stringify(other) === JSON.stringify(row));
  const dropped = suspects.filter(isShipped);
  const note = isSameRobot
    ? `The preset's motors for ${dropped.map(([pattern]) => pattern).join(', ')} match no joint of the ${fileKind(tree)}, and are not used.`
    : "The preset's motors are another robot's, and are not used.";
  return {
    motors: Object.fromEntries(rows.filter((row) => !dropped.includes(row))),
    notes: dropped.length > 0 ? [note] : [],
  };
}
