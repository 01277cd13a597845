import { linspace, TURN } from '../../math/numbers.js';
import { Random } from '../../math/random.js';
import { add, IDENTITY, scale, subtract, unit, type Vec3 } from '../../math/spatial.js';
import { LimbPose, type LimbTask } from './limb-pose.js';

/** Where the arms are most at ease, from the shoulder, in reaches. */
const EASY_HAND: Vec3 = [0, 0.68, -0.1];
// A skipping hand goes about this far forward, back and up from there, this far down, and this far in.
const STROKE = { along: 0.62, down: 0.3, inward: 0.15 };
const SPOKES = 12;
const TRIES = 40;

export const levelTarget = (point: Vec3): Float64Array => Float64Array.of(...point, ...IDENTITY);

/** Of many postures that put a limb on a target, the one of least cost and furthest from the limits. */
function choosePosture(
  task: LimbTask,
  target: Vec3,
  spreads: number[],
  cost: (pose: LimbPose, toBeat: number) => number,
): Float64Array {
  const random = new Random(1);
  const pose = new LimbPose(task);
  let best = { angles: pose.angles, cost: Infinity };
  for (let attempt = 0; attempt < TRIES; attempt++) {
    pose.goTo(spreads.map((spread) => random.uniform(-spread, spread)));
    const strain = 300 * pose.solve(levelTarget(target), 40, 1e-5) + 0.5 * pose.u.reduce((sum, u) => sum + u * u, 0);
    const angles = pose.angles.slice();
    const total = strain + cost(pose, best.cost - strain);
    if (total < best.cost) best = { angles, cost: total };
  }
  return best.angles;
}

/** A leg bent, knee forward, with its sole at the target. */
export function bentLeg(task: LimbTask, knee: number, target: Vec3): Float64Array {
  const spreads = task.ranges.map(() => 0.8);
  return choosePosture(task, target, spreads, ({ frames }) => -10 * frames.origin(knee)[0]);
}

/** Takes the hand out along spokes: how far its joints jump from the end of one to the next, and how far it misses. */
function awkwardness(pose: LimbPose, centre: Vec3, reach: number): number {
  const start = pose.angles.slice();
  const target = levelTarget(centre);
  let misses = 0;
  const ends = linspace(0, TURN, SPOKES + 1).map((angle) => {
    const [forward, up] = [Math.sin(angle), Math.cos(angle)];
    const spoke: Vec3 = [STROKE.along * forward, -STROKE.inward, (up > 0 ? STROKE.along : STROKE.down) * up];
    pose.goTo(start);
    for (const share of [0.25, 0.5, 0.75, 1]) {
      target.set(add(centre, scale(spoke, share * reach)));
      misses += pose.solve(target, 5, 1e-3);
    }
    return pose.angles.slice();
  });
  const jumps = ends.slice(1).flatMap((end, spoke) => [...end].map((angle, i) => Math.abs(angle - ends[spoke][i])));
  return 6 * Math.max(...jumps) + 50 * misses;
}

/** An arm's links in its chain, and where its shoulder is. */
export interface ArmLayout {
  task: LimbTask;
  shoulder: Vec3;
  elbow: number;
  reach: number;
}

export const easyHandOf = ({ shoulder, reach }: ArmLayout): Vec3 => add(shoulder, scale(EASY_HAND, reach));

/** An arm held out to the side, in the posture from which it turns a rope most easily, elbow down if it can. */
export function easyArm(arm: ArmLayout): Float64Array {
  const { task, shoulder, elbow, reach } = arm;
  const easy = easyHandOf(arm);
  const spreads = task.chain.driven.map((link) => (link > elbow ? 0 : 2));
  const elbowHeight = ({ frames }: LimbPose): number => unit(subtract(frames.origin(elbow), shoulder))[2];
  return choosePosture(task, easy, spreads, (pose, toBeat) => {
    const raised = 2 * elbowHeight(pose);
    return raised < toBeat ? raised + awkwardness(pose, easy, reach) : raised;
  });
}
