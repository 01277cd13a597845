import type { Clearance } from '../geometry/scanner.js';
import type { Shape } from '../geometry/shapes.js';
import type { Trajectory } from '../math/trajectory.js';
import type { MotionSample } from '../model/arms.js';
import type { TimingWindow } from '../model/clearance.js';
import type { JumpFigures } from '../model/jump/jump-summary.js';
import type { RopeSource } from '../model/rope-source.js';
import type { Landing } from '../model/scenario.js';
import type { Summary } from '../model/verdict.js';
import type { HandClip } from '../motion/clip.js';
import type { MotionTimes } from '../motion/playback.js';
import type { Sequence } from '../motion/reference.js';
import type { Lock } from '../sim/observers/turning.js';
import type { SimulationFrame } from '../sim/simulation.js';
import type { SearchReport } from './arms/costs/cost.js';
import type { HandLoop } from './arms/motion/loop.js';
import type { Budget } from './checks/budget.js';
import type { VariantCheck } from './checks/check.js';
import type { UnseenCheck } from './checks/unseen.js';

/** A jump for which a whole plan was made and passed its check. */
export interface Suggestion {
  height: number;
  period: number;
  clearance: number;
}

/** Clearance, timing window, tension, force and power are each the worst over `checks`. */
export interface Remedy {
  of: 'rope' | 'motors' | 'handles';
  /** Scenario keys, in SI. */
  set: Record<string, number | string>;
  clearance: number;
}

/** One part of a routine, or all of a plan that has none. */
export interface PartSummary {
  /** With those that go to starting, changing and stopping, and without. */
  skips: number;
  steadySkips: number;
  feet: Landing[];
  height: number;
  period: number;
  turns: number;
  speed: number;
  /** The take-offs of its first and last steady skips. */
  from: number;
  to: number;
  loop: HandLoop;
}

export interface PlanSummary extends Summary {
  /** Between the attachment points. The checks cover `tolerance` either way, with all other errors at once. */
  rope: { length: number; tolerance: number; source: RopeSource };
  clearance: Clearance;
  timingWindow: TimingWindow;
  skips: number;
  turns: number;
  leastTension: number;
  hands: {
    peakForce: number;
    peakPower: number;
    meanPower: number;
    peakSpeed: number;
    peakAcceleration: number;
    stopPeakForce: number;
  };
  /** `loop` and `jump` are the first part's. Summaries of the first release have no `parts`. */
  loop: HandLoop;
  parts?: PartSummary[];
  lock: Lock;
  jump: JumpFigures;
  /** The first take-off, the start of the steady cycle, the last landing, and the end. */
  times: { takeoff: number; steadyFrom: number; landing: number; end: number };
  /** When the rope as given passes straight down. */
  passTimes: number[];
  /** RMS, at the end: a simulated rope has no inner friction, and keeps swaying. */
  finalRopeSpeed: number;
  /** How each search ended. There is no swing's when the loop was not worth one. */
  search: { loop: SearchReport; swing?: SearchReport };
  checks: VariantCheck[];
  /** These two are measured only on a plan that passes all of `checks`. */
  unseen?: UnseenCheck;
  budget?: Budget;
  /** For a plan that fails: another jump that was planned and passed, or else some other change that was. */
  suggestion?: Suggestion;
  remedy?: Remedy;
  computeSeconds: number;
}

/** Hands, body and rope angle at any time. Outside its duration it stands still. */
export interface PlanMotion extends Trajectory<MotionSample>, MotionTimes {}

export interface Plan {
  /** The plan as plain data. All else but `summary` is a view of it. */
  reference: Sequence<HandClip>;
  motion: PlanMotion;
  summary: PlanSummary;
  /** The body's, whose poses are in each frame. */
  shapes: readonly Shape[];
  /** Of the rope as given, for figures: the start, the first and last few skips, and the stop. */
  frames: SimulationFrame[];
  /** Simulates the rope as given again, as the check did, and yields its frame at each of these rising times. */
  replay(times: Iterable<number>): Generator<SimulationFrame>;
}
