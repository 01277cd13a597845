import { rehearsalMarks } from '../../backends/mujoco/events.js';
import type { RehearsalResult } from '../../backends/mujoco/result.js';
import { marksOf } from '../../findings/marks.js';
import { Approach } from '../../geometry/distance.js';
import type { Clearance } from '../../geometry/scanner.js';
import { POSE_SIZE } from '../../geometry/shapes.js';
import { InputError } from '../../math/errors.js';
import { between, pointOf, type Vec3, ZERO } from '../../math/spatial.js';
import { travels } from '../../model/scenario.js';
import { ROOT_COORDINATES } from '../../motion/joint-motion.js';
import { Playback } from '../../motion/playback.js';
import type { ReviewResult } from '../../pipeline/review-result.js';
import type { WholeBodyPlan } from '../../plan/body/result.js';
import { isPlain } from '../../plan/gait/parts.js';
import { framesAt } from '../../robot/kinematics.js';
import { poseShapes } from '../../robot/link-shapes.js';
import type { RobotModel } from '../../robot/model.js';
import { multibodyOf } from '../../robot/multibody.js';
import type { Surface } from '../../robot/surfaces.js';
import type { Tree } from '../../robot/tree.js';
import { type Skin, skinOf } from './skin.js';
import { type Moment, momentAt, placeOf, type Track, trackOf } from './track.js';

/** All that a player shows, as plain data that can be posted from a worker. */
export interface PlayerScene {
  tree: Tree;
  height: number;
  skin: Skin;
  ropeRadius: number;
  track: Track;
  /** Keeps at least this far in view to each side, and twice as far up, so that two players can have one scale. */
  room?: number;
  /** Whether the view goes along with the robot. */
  travels?: boolean;
  /** The rope's nearest approach, with the point of the rope that makes it. */
  nearest?: Clearance & { point: Vec3 };
  /** Moments for the slider to mark. The player opens at the one that `opens`, or else at the nearest approach. */
  marks?: { t: number; label: string; opens: boolean }[];
  /** The plan, and the time in it that the controller followed at each moment of `track`. */
  ghost?: { track: Track; times: Float64Array };
}

type Stretch = [from: number, to: number];

const FPS = 50;
// A run that never skips is shown whole, up to this many frames.
const MOST_REVIEWED = 3000;
// In skips: shown after the first take-off, either side of an event, and before the last landing.
const SHOWN = { first: 2, around: 1.5, last: 1 };

function shownStretches({ motion, summary }: WholeBodyPlan, events: (number | undefined)[], stop: number): Stretch[] {
  const { period } = summary.scenario.jump;
  const around = (t: number): Stretch => [t - SHOWN.around * period, t + SHOWN.around * period];
  return [
    [0, motion.takeoff + SHOWN.first * period],
    ...events.filter((t) => t !== undefined).map(around),
    [stop - SHOWN.last * period, Infinity],
  ];
}

const isWithin = (stretches: readonly Stretch[], t: number): boolean =>
  stretches.some(([from, to]) => t >= from && t <= to);

function plannedTrack(plan: WholeBodyPlan, stretches: readonly Stretch[]): Track {
  const times = Array.from({ length: Math.ceil(plan.motion.duration * FPS) + 1 }, (_, i) => i / FPS);
  const moments = Array.from(plan.replay(times.filter((t) => isWithin(stretches, t))), ({ t, positions: rope }) => {
    const { positions, orientation } = plan.joints.sample(t);
    const [root, joints] = [positions.subarray(0, ROOT_COORDINATES), positions.subarray(ROOT_COORDINATES)];
    return { t, configuration: [...root, ...orientation, ...joints], rope };
  });
  return trackOf(moments, FPS);
}

/** The parts of a plan that a controller follows, with room at each cut to blend up to it. */
function followedTrack(plan: WholeBodyPlan): Track {
  const playback = new Playback(plan.reference);
  const margin = 3 / FPS;
  const stretches = plan.reference.segments.flatMap(({ clips }) =>
    clips.map((clip): Stretch => {
      const { from } = playback.cueOf(clip);
      return [from - margin, from + clip.duration + margin];
    }),
  );
  return plannedTrack(plan, stretches);
}

function nearestPoint({ tree, shapes }: RobotModel, { configuration, rope }: Moment, part: Clearance['part']): Vec3 {
  const frames = framesAt(multibodyOf(tree), Float64Array.from(configuration));
  const poses = poseShapes(shapes, frames, new Float64Array(POSE_SIZE * shapes.length));
  const [nodes, approach] = [Float64Array.from(rope), new Approach()];
  let nearest = { gap: Infinity, point: pointOf(nodes, 0) };
  for (let node = 0; node < nodes.length / 3 - 1; node++) {
    const [from, to] = [pointOf(nodes, node), pointOf(nodes, node + 1)];
    if (part === 'floor' && from[2] < nearest.gap) nearest = { gap: from[2], point: from };
    for (const [index, shape] of shapes.entries()) {
      if (shape.part !== part) continue;
      approach.measure(nodes, 3 * node, shape, poses, index);
      const gap = approach.distance - shape.radius;
      if (gap < nearest.gap) nearest = { gap, point: between(from, to, approach.share) };
    }
  }
  return nearest.point;
}

async function sceneOf(
  { robot, summary: { scenario } }: WholeBodyPlan,
  surfaces: readonly Surface[],
  track: Track,
  clearance?: Clearance,
): Promise<PlayerScene> {
  // A file's meshes do not fit limbs that were stretched.
  const { arms = 1, legs = 1 } = scenario.robot.scale ?? {};
  return {
    tree: robot.tree,
    height: robot.dimensions.height,
    track,
    travels: travels(scenario),
    ropeRadius: scenario.rope.diameter / 2,
    skin: await skinOf(robot, arms === 1 && legs === 1 ? surfaces : []),
    nearest: clearance && {
      ...clearance,
      point: nearestPoint(robot, momentAt(track, placeOf(track, clearance.t)), clearance.part),
    },
  };
}

/** The start, each change, the skips around the nearest approach, and the stop, with the rope as given. */
export function planScene(plan: WholeBodyPlan, surfaces: readonly Surface[] = []): Promise<PlayerScene> {
  const [{ clearance }] = plan.summary.checks;
  const { parts = [], times } = plan.summary;
  const changes = parts.flatMap(({ from, period, feet }, i): Stretch[] =>
    parts.length > 1 || !isPlain(plan.summary.scenario.jump)
      ? [[parts[i - 1]?.to ?? times.takeoff, from + (SHOWN.first + feet.length) * period]]
      : [],
  );
  const track = plannedTrack(plan, [...shownStretches(plan, [clearance.t], plan.motion.landing), ...changes]);
  return sceneOf(plan, surfaces, track, clearance);
}

/** The start, the skips around the nearest approach, each push and the first fault of each kind, and the end, with the plan as a ghost. */
export async function rehearsalScene(
  { frames, fps, summary }: RehearsalResult,
  plan: WholeBodyPlan,
  surfaces: readonly Surface[] = [],
): Promise<PlayerScene> {
  if (frames.length === 0)
    throw new InputError('This rehearsal has no frames to show. Run it without `record: false`.');
  const { clearance } = summary;
  const [cause] = summary.findings;
  const marks = rehearsalMarks(summary).map(({ t, label }) => ({ t, label, opens: t === cause?.t }));
  const events = [clearance, frames.find(({ stage }) => stage === 'skip'), ...marks].map((event) => event?.t);
  const stop = frames.find(({ stage }) => stage === 'stop')?.t ?? summary.duration;
  const stretches = shownStretches(plan, events, stop);
  const stride = Math.max(1, Math.floor(fps / FPS));
  const shown = frames.filter(({ t }, i) => i % stride === 0 && isWithin(stretches, t));
  const moments = shown.map(({ t, root, q, rope }) => ({ t, configuration: [...root, ...q], rope }));
  return {
    ...(await sceneOf(plan, surfaces, trackOf(moments, fps / stride), clearance)),
    marks,
    ghost: { track: followedTrack(plan), times: Float64Array.from(shown, ({ planTime }) => planTime) },
  };
}

/** The same of a logged run. Its rope is not known, so it has a single node, which draws nothing. */
export async function reviewScene(
  { frames, fps, summary }: ReviewResult,
  plan: WholeBodyPlan,
  surfaces: readonly Surface[] = [],
): Promise<PlayerScene> {
  const marks = marksOf(summary.findings).map(({ t, label }, i) => ({ t, label, opens: i === 0 }));
  const events = [...summary.stages, ...marks].map(({ t }) => t);
  const stretches = shownStretches(plan, events, summary.duration);
  const hasSkipped = summary.skips.made > 0;
  const shown = frames.filter(({ t }) => !hasSkipped || isWithin(stretches, t)).slice(0, MOST_REVIEWED);
  const moments = shown.map(({ t, root, q }) => ({
    t,
    configuration: [...Array.from(root), ...Array.from(q)],
    rope: ZERO,
  }));
  return {
    ...(await sceneOf(plan, surfaces, trackOf(moments, fps))),
    marks,
    ghost: { track: followedTrack(plan), times: Float64Array.from(shown, (frame) => frame.plan_time) },
  };
}

/** The robot at rest beside its ghost, ready for a running rehearsal's frames, which go to the player's `showFrame`. */
export async function liveScene(plan: WholeBodyPlan, surfaces: readonly Surface[] = []): Promise<PlayerScene> {
  const track = followedTrack(plan);
  return {
    ...(await sceneOf(plan, surfaces, trackOf([momentAt(track, 0)], FPS))),
    ghost: { track, times: Float64Array.of(0) },
  };
}
