import { POSE_SIZE } from '../../geometry/shapes.js';
import { add, distance, pointOf, scale, subtract, type Vec3, vec3Of } from '../../math/spatial.js';
import type { Utilisation } from '../../plan/planning-model.js';
import { Dynamics } from '../../robot/dynamics.js';
import type { Humanoid } from '../../robot/humanoid.js';
import type { Limit } from '../../robot/limits.js';
import type { Poser } from '../../robot/poser.js';
import { subtree } from '../../robot/tree.js';
import type { QuickBody } from './quick-body.js';

// In rad/s. A joint faster than this is near a singularity, where its torque has a spike too short to be sampled.
const CALM_SPEED = 19;
// The robot's weight on a lever of this many arm lengths stands in for a placeholder, so that the motion is still gentle.
const USUAL_LEVER = 0.15;

interface Instant {
  /** From the root. */
  hand: Vec3;
  root: Vec3;
  q: number[];
  speed: number;
  effort: number;
}

/** Estimates the strain on all joints above the legs, from the real arms on the quick body. */
export function armStrains({ anatomy, limits }: Humanoid, poser: Poser, body: QuickBody, gravity: number): Utilisation {
  const { tree, legs, dimensions } = anatomy;
  const { pose } = poser;
  const below = legs.flatMap(({ path }) => subtree(tree, path[0]));
  const links = tree.links.flatMap((_, link) => (below.includes(link) ? [] : [link]));
  const moving = links.slice(1);
  const joints = moving.map((link) => tree.links[link].joint.index).filter((index) => index >= 0);
  const dynamics = new Dynamics(pose, gravity, links);
  const usable = ({ value, source }: Limit, usual: number): number =>
    source === 'placeholder' ? usual : (value as number);
  const speeds = limits.map(({ velocity }) => Math.min(CALM_SPEED, usable(velocity, CALM_SPEED)));
  const efforts = limits.map(({ effort }) =>
    usable(effort, USUAL_LEVER * dimensions.armLength * dimensions.mass * gravity),
  );
  const poses = new Float64Array(POSE_SIZE * body.shapes.length);
  const [velocities, accelerations] = [pose.q.slice(), pose.q.slice()];

  // A search moves one waypoint at a time, so most instants are as they were in its last call.
  const instants: Instant[] = [];
  let lastStep = 0;

  const strain = (before: Instant, now: Instant, after: Instant, step: number): void => {
    now.speed = now.effort = 0;
    for (const joint of joints) {
      pose.q[joint] = now.q[joint];
      velocities[joint] = (after.q[joint] - before.q[joint]) / (2 * step);
      accelerations[joint] = (after.q[joint] - 2 * now.q[joint] + before.q[joint]) / (step * step);
      now.speed = Math.max(now.speed, Math.abs(after.q[joint] - now.q[joint]) / step / speeds[joint]);
    }
    pose.update(moving);
    const rootAcceleration = scale(subtract(add(before.root, after.root), scale(now.root, 2)), 1 / (step * step));
    dynamics.solve({ rootAcceleration, velocities, accelerations });
    for (const joint of joints) now.effort = Math.max(now.effort, Math.abs(dynamics.efforts[joint]) / efforts[joint]);
  };

  return (motion, times) => {
    const sample = motion.createSample();
    const step = times[1] - times[0];
    const isNew = times.map((t, i) => {
      body.pose(motion.sample(t, sample), poses);
      const hand = pointOf(body.hand, 0);
      const root = subtract(vec3Of(sample.left.position), hand);
      const known = step === lastStep && instants[i];
      if (known && distance(known.hand, hand) + distance(known.root, root) === 0) return false;
      poser.reachWithBoth(add(pose.origin(0), hand));
      instants[i] = { hand, root, q: Array.from(pose.q), speed: 0, effort: 0 };
      return true;
    });
    lastStep = step;
    instants.length = times.length;
    return instants.slice(1, -1).flatMap((now, i) => {
      if (isNew[i] || isNew[i + 1] || isNew[i + 2]) strain(instants[i], now, instants[i + 2], step);
      return [now.speed, now.effort];
    });
  };
}
