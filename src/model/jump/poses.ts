import defaultPoses from '../../../data/poses.json?raw';

export const PHASES = ['crouch', 'rise', 'apex', 'fall', 'land', 'recover'] as const;
export type Phase = (typeof PHASES)[number];

export const HOLDS = ['apex', 'fall'] as const;
export type Hold = (typeof HOLDS)[number];

/** Each easing as the coefficients of x, x² and x³, for x from 0 to 1. */
export const EASINGS = { linear: [1, 0, 0], in: [0, 1, 0], out: [2, -1, 0], smooth: [0, 3, -2] } as const;

/** The pose that a phase ends in. */
export interface Pose {
  legDegrees: number;
  armSwingDegrees: number;
  /** As a share of the body's height. */
  armLift: number;
  /** Nominal: only its share among the phases of the flight, or of the stance, matters. */
  duration: number;
  easing: keyof typeof EASINGS;
}

export interface Poses {
  phases: Record<Phase, Pose>;
  flutter: Record<Hold, { degrees: number; period: number }>;
}

export const DEFAULT_POSES: Poses = JSON.parse(defaultPoses);
