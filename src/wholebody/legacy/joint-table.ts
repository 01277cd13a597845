import { centimetres } from '../../math/format.js';
import { least, linspace } from '../../math/numbers.js';
import { distance, vec3Of } from '../../math/spatial.js';
import type { WholeMotion } from '../../plan/motion/whole-motion.js';
import { armOverlap, capsuleEnds, posesFromEnds } from '../../robot/capsules.js';
import type { Humanoid } from '../../robot/humanoid.js';
import { REACH_TOLERANCE, type Targets } from '../../robot/poser.js';
import type { RobotSkipper } from './robot-skipper.js';

export const ROOT_COORDINATES = 3;
const SOLVES_PER_SECOND = 200;
// In rad/s: no turn at all, but a leap to another solution.
const FLIP_SPEED = 50;

/** A motion solved at even times. */
export interface JointTable {
  times: Float64Array;
  /** The root's x, y and z, then each movable joint. */
  columns: Float64Array[];
  /** Of the body's capsules, at each time. */
  ends: Float64Array[];
  /** What the robot cannot do, each at its worst. */
  faults: { what: string; t: number }[];
}

const isSame = (a: Targets, b?: Targets): boolean =>
  a.z === b?.z && a.soleZ === b.soleZ && distance(a.hand, b.hand) === 0;

export function solveJoints(robot: Humanoid, { poser, feet }: RobotSkipper, motion: WholeMotion): JointTable {
  const { pose } = poser;
  const times = Float64Array.from(linspace(0, motion.duration, 1 + Math.round(motion.duration * SOLVES_PER_SECOND)));
  const columns = Array.from({ length: ROOT_COORDINATES + pose.q.length }, () => new Float64Array(times.length));
  const sample = motion.createSample();
  let last: Targets | undefined;
  let misses = { feet: 0, hands: 0 };
  poser.stand();
  const rows = Array.from(times, (t, row) => {
    feet.follow(motion.sample(t, sample));
    const targets = { z: sample.z, soleZ: feet.soleZ, inward: feet.inward, hand: vec3Of(sample.left.position) };
    // Solving again would let a stance at rest creep by the solver's tolerance.
    if (!isSame(targets, last)) {
      // A head start saves a pass or two.
      if (row > 1) pose.moveRoot(columns[0][row - 1] - columns[0][row - 2], columns[2][row - 1] - columns[2][row - 2]);
      misses = poser.solve(targets);
    }
    last = targets;
    for (let i = 0; i < columns.length; i++)
      columns[i][row] = i < ROOT_COORDINATES ? pose.positions[0][i] : pose.q[i - ROOT_COORDINATES];
    const ends = posesFromEnds(capsuleEnds(robot.capsules, pose));
    return { t, ends, ...misses, overlap: armOverlap(robot.capsules, ends) };
  });
  poser.stand();

  const worst = (what: string, key: 'feet' | 'hands' | 'overlap'): JointTable['faults'] => {
    const row = least(rows, (each) => -each[key]);
    return row[key] > REACH_TOLERANCE ? [{ what: `${what} by ${centimetres(row[key])}`, t: row.t }] : [];
  };
  const flips = robot.anatomy.tree.joints.flatMap(({ name }, joint) => {
    const angles = columns[ROOT_COORDINATES + joint];
    const row = angles.findIndex((angle, i) => Math.abs(angle - angles[i - 1]) > FLIP_SPEED / SOLVES_PER_SECOND);
    return row < 0 ? [] : [{ what: `${name} flips`, t: times[row] }];
  });
  const faults = [
    ...worst('The legs miss their path', 'feet'),
    ...worst("The arms miss the hands' path", 'hands'),
    ...worst('An arm goes into the trunk or head', 'overlap'),
    ...flips.slice(0, 1),
  ];
  return { times, columns, ends: rows.map(({ ends }) => ends), faults };
}
