import type { Vec3 } from '../math/spatial.js';

/** Hands that do not quite follow their motion. Each is at `centre + size · (planned(t − delay) − centre)`. */
export interface HandError {
  /** The left hand's. The right's is its mirror image. */
  centre: Vec3;
  /** Left, then right. */
  size: readonly [number, number];
  delay: readonly [number, number];
}
