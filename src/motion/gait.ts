import type { ROPE_DIRECTIONS } from '../model/scenario.js';

/** The feet that a landing is made on. */
export const LANDINGS = ['both', 'left', 'right'] as const;

/** A way of skipping. A skip is one landing. */
export interface Gait {
  /** In order, and then again. */
  landings: (typeof LANDINGS)[number][];
  /** From one landing to the next, once the rope has gathered speed. */
  period: number;
  /** How far each skip goes along the heading. */
  stride: number;
  /** Of the rope, in each skip. */
  turns: number;
  direction: (typeof ROPE_DIRECTIONS)[number];
}
