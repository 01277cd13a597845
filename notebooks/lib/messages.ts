// What a page and its worker say to each other.
import type { LiveFrame, PlayerScene, RehearsalSummary, Scenario } from 'skiprope';
import type { Option } from './options.ts';
import type { Inputs } from './store.ts';

export interface TypedOption {
  option: Option;
  text: string;
}

/** All that a result depends on. `compute` is a function's source. */
export interface Job {
  inputs: Inputs;
  options: TypedOption[];
  compute: string;
  /** Counts the times that the user asked for the same again. */
  attempt: number;
}

export type Question =
  | { ask: 'description'; inputs: Inputs }
  | { ask: 'result'; job: Job }
  | { ask: 'view'; job: Job; view: string; options: Job['options'] };

export interface Description {
  scenario: Scenario;
  /** What was assumed of the robot, or given but not used. */
  notes: string[];
  /** What the command needs as `--package`. */
  packages: string[];
}

/** How a rehearsal stands. */
export interface Tally extends Pick<RehearsalSummary, 'pushes' | 'snaggedAt' | 'stoppedAt' | 'skips'> {
  made: number;
  wanted: number;
}

/** What a running rehearsal shows: its scene once, and then the other two again and again. */
export interface Live {
  scene?: PlayerScene;
  frame?: LiveFrame;
  tally?: Tally;
}

export type ToWorker = Question | { order: unknown };
export type News = { activity: string; share: number } | { live: Live } | { planned: Scenario };
export type Answer = { value: unknown } | { refusal: string };
