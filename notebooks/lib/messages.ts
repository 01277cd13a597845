// What a page and its worker say to each other.
import type { parseQuantity, Scenario } from 'skiprope';
import type { Inputs } from './store.ts';

/** An option as it was typed. One with no `kind` is a word. */
export interface TypedOption {
  text: string;
  kind?: Parameters<typeof parseQuantity>[2] | 'count';
}

/** All that a result depends on. `compute` is a function's source. */
export interface Job {
  inputs: Inputs;
  options: Record<string, TypedOption>;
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
}

export type ToWorker = Question | { order: unknown };
export type News = { activity: string; share: number } | { live: unknown };
export type Answer = { value: unknown } | { refusal: string };
