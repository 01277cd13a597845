import { distance, scale, type Vec3, vec3Of } from '../../math/spatial.js';
import { AXES, type Trajectory } from '../../math/trajectory.js';
import { type MotionSample, SIDES } from '../../model/arms.js';

/** Hands that do not quite follow their motion. Each is at `centre + size · (planned(t − delay) − centre)`. */
export interface HandError {
  /** The left hand's. The right's is its mirror image. */
  centre: Vec3;
  /** Left, then right. */
  size: readonly [number, number];
  delay: readonly [number, number];
}

/** The error of one hand, the left being side 0, in the form `shift + size · planned(t − delay)`. */
export function handOffsets(error: HandError | undefined, side: number): { shift: Vec3; size: number; delay: number } {
  if (!error) return { shift: [0, 0, 0], size: 1, delay: 0 };
  const [x, y, z] = error.centre;
  const size = error.size[side];
  return { shift: scale([x, side === 0 ? y : -y, z], 1 - size), size, delay: error.delay[side] };
}

/** The motion's sample, with the hands where their error puts them. */
export function actualSample(
  { motion, handError }: { motion: Trajectory<MotionSample>; handError?: HandError },
  t: number,
): MotionSample {
  const sample = motion.sample(t);
  if (!handError) return sample;
  SIDES.forEach((name, side) => {
    const { shift, size, delay } = handOffsets(handError, side);
    const hand = motion.sample(t - delay)[name];
    AXES.forEach((axis, i) => {
      hand.position[axis] = shift[i] + size * hand.position[axis];
      hand.velocity[axis] *= size;
      hand.acceleration[axis] *= size;
    });
    sample[name] = hand;
  });
  sample.handDistance = distance(vec3Of(sample.left.position), vec3Of(sample.right.position));
  return sample;
}
