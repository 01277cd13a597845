import type { Landing, ROPE_DIRECTIONS } from '../model/scenario.js';

/** A way of skipping. A skip is one landing. */
export interface Gait {
  /** In order, and then again. */
  landings: Landing[];
  /** From one landing to the next, once the rope has gathered speed. */
  period: number;
  /** How far each skip goes along the heading. */
  stride: number;
  /** Of the rope, in each skip. */
  turns: number;
  direction: (typeof ROPE_DIRECTIONS)[number];
}

/** A stop that was planned for one landing serves another whose flight is about as long. */
export const sharesStop = (flight: number, other: number): boolean => Math.abs(Math.log(flight / other)) < 0.3;
