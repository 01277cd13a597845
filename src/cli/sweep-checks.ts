import { SCALED_DIMENSIONS } from '../io/scenario/scale-keys.js';
import { caseSettings } from '../io/scenario/sweep-axes.js';
import { InputError, orRefusal } from '../math/errors.js';
import type { Sweep, SweepAxis } from '../plan/sweep.js';
import type { Loader } from './load.js';

const OF_JOINTS = /^robot\.(limits|motors)\./;
const OF_FILES = /^robot\.(limits|motors|links)\./;
const OF_BODIES = ['jump.feet', 'routine'];
const MEASURED = ['robot.shoulderWidth', 'robot.stanceWidth', ...Object.values(SCALED_DIMENSIONS)];

function refuseMeasured(key: string): void {
  if (!MEASURED.includes(key)) return;
  const [factor] = Object.entries(SCALED_DIMENSIONS).find(([, dimension]) => dimension === key) ?? [];
  const advice = factor
    ? `Vary ${factor}, such as ${factor}=0.9,1,1.1.`
    : `Only ${Object.keys(SCALED_DIMENSIONS).join(', ')} change the robot.`;
  throw new InputError(`${key} cannot be varied, since the robot's file replaces it. ${advice}`);
}

/** Refuses a pattern that names no joint, and a value that another key outranks. */
function checkJoints(axis: SweepAxis, load: Loader): void {
  const ends = [...new Set([axis.values[0], axis.values[axis.values.length - 1]])];
  const [first, last] = ends.map((value) =>
    orRefusal(() => {
      const { robot } = load(caseSettings([axis], [value]));
      return JSON.stringify([robot?.motors, robot?.tree.joints]);
    }),
  );
  if (first instanceof InputError && typeof last !== 'string') throw first;
  if (first === last) throw new InputError(`Varying ${axis.key} changes nothing, since robot.limits outranks it.`);
}

/** Refuses, before any work, a key that would leave every case the same. `loads` has one for each robot file. */
export function checkAxes({ using, axes, wholeBody }: Sweep, loads: readonly Loader[]): void {
  for (const axis of axes) {
    const { key } = axis;
    if (loads.length > 0) refuseMeasured(key);
    else if (OF_FILES.test(key)) throw new InputError(`${key} is for a robot read from a file. Give one with --robot.`);
    if (OF_BODIES.includes(key) && !wholeBody)
      throw new InputError(`${key} changes only a robot's plan. Add --using plan, and a robot.`);
    if (!OF_JOINTS.test(key)) continue;
    if (using === 'model') throw new InputError(`The closed form has no joints. To vary ${key}, add --using plan.`);
    for (const load of loads) checkJoints(axis, load);
  }
}
