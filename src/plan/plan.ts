import type { Clearance } from '../geometry/scanner.js';
import { InputError, orRefusal, requireCount } from '../math/errors.js';
import { centimetres, rounded } from '../math/format.js';
import { linspace } from '../math/numbers.js';
import { Spline } from '../math/spline.js';
import type { TimingWindow } from '../model/clearance.js';
import { type JumpFigures, judgeJump } from '../model/jump/jump-summary.js';
import { type Scenario, withRope } from '../model/scenario.js';
import { type Summary, summaryOf } from '../model/verdict.js';
import type { Rig } from '../sim/kernel/stepper.js';
import type { Lock } from '../sim/observers/turning.js';
import { SimulationRun } from '../sim/run.js';
import type { SimulationFrame } from '../sim/simulation.js';
import { CHECK_LINKS } from './check.js';
import type { HandLoop } from './loop.js';
import { type JumpChoice, nearbyJumps, obstacleOf } from './obstacles.js';
import { type CheckedPlan, findPlan } from './search.js';
import { type Progress, type Skipper, scaledSkipper } from './skipper.js';
import type { VariantCheck } from './variant-run.js';
import type { WholeMotion } from './whole-motion.js';

export interface PlanOptions {
  skips?: number;
  onProgress?: Progress;
  /** Whether a plan that fails goes on to look for a nearby jump that works. True by default. */
  suggest?: boolean;
}

/** A jump for which a whole plan was made and passed its check. */
export interface Suggestion extends JumpChoice {
  clearance: number;
}

/** Clearance, timing window, tension, force and power are each the worst over `checks`. */
export interface PlanSummary extends Summary {
  rope: { length: number };
  clearance: Clearance;
  timingWindow: TimingWindow;
  skips: number;
  turns: number;
  leastTension: number;
  hands: { peakForce: number; peakPower: number; meanPower: number; peakSpeed: number; peakAcceleration: number };
  loop: HandLoop;
  lock: Lock;
  jump: JumpFigures;
  /** The first take-off, the start of the steady cycle, the last landing, and the end. */
  times: { takeoff: number; steadyFrom: number; landing: number; end: number };
  /** When the rope as given passes straight down. */
  passTimes: number[];
  /** RMS, at the end: a simulated rope has no inner friction, and keeps swaying. */
  finalRopeSpeed: number;
  checks: VariantCheck[];
  suggestion?: Suggestion;
  computeSeconds: number;
}

export interface Plan {
  /** Hands, body and rope angle at any time. */
  motion: WholeMotion;
  rig: Rig;
  summary: PlanSummary;
  /** Of the rope as given, for figures: the start, the first and last few skips, and the stop. */
  frames: SimulationFrame[];
}

export const SKIPS = { usual: 10, most: 1000 };
const FRAMES_PER_TURN = 24;
const SHOWN_SKIPS = 2;

/** A new run of the plan's rope, as its check simulated it. */
export function replay({ motion, rig }: Pick<Plan, 'motion' | 'rig'>): SimulationRun {
  const scenario = withRope(rig.scenario, { length: rig.ropeLength });
  return new SimulationRun(scenario, {
    hands: motion,
    start: 'hanging',
    duration: motion.duration,
    links: CHECK_LINKS,
    body: rig.body,
  });
}

/** Turns a checked plan into a result. `onFrame` sees every frame of the rope as given. */
export function describePlan(skipper: Skipper, found: CheckedPlan, onFrame?: (frame: SimulationFrame) => void): Plan {
  const { motion, rig, check } = found;
  const { takeoff, steadyFrom, landing, duration, jump } = motion;
  const run = replay(found);
  const times = linspace(
    0,
    duration,
    1 + Math.ceil((duration * FRAMES_PER_TURN * rig.scenario.jump.turns) / jump.period),
  );
  const angles: number[] = [];
  const frames: SimulationFrame[] = [];
  let lock = run.simulation.turning.lock();
  for (const frame of run.frames(times)) {
    angles.push(frame.motion.ropeAngle);
    onFrame?.(frame);
    if (frame.t <= landing) lock = run.simulation.turning.lock();
    if (frame.t < steadyFrom + SHOWN_SKIPS * jump.period || frame.t >= landing - jump.flightTime) frames.push(frame);
  }
  // A run that diverged has no angle after that; the verdict says so.
  motion.ropeAngle = new Spline(
    Float64Array.from(times),
    Float64Array.from(times, (_, i) => angles[Math.min(i, angles.length - 1)]),
  );

  const legs = judgeJump(jump, rig.scenario.robot);
  const problems = [
    ...(check.problems.length > 0 ? [obstacleOf(skipper, found.steady), ...check.problems] : []),
    ...legs.problems,
  ];
  const { clearance, timingWindow, turns, leastTension, peakForce, peakPower, meanPower, demands } = check;
  const summary: PlanSummary = {
    ...summaryOf(withRope(rig.scenario, { length: rig.ropeLength }), problems),
    ...{ rope: { length: rig.ropeLength }, clearance, timingWindow, skips: motion.skips, turns, leastTension },
    hands: { peakForce, peakPower, meanPower, peakSpeed: demands.speed, peakAcceleration: demands.acceleration },
    ...{ loop: motion.design.loop, lock, jump: legs.figures, times: { takeoff, steadyFrom, landing, end: duration } },
    passTimes: run.simulation.turning.passes.filter((t) => t <= landing),
    finalRopeSpeed: Math.hypot(...run.simulation.stepper.chain.velocities) / Math.sqrt(CHECK_LINKS + 1),
    checks: check.variants,
    computeSeconds: 0,
  };
  return { motion, rig, summary, frames };
}

/** Plans with `make`, and if that fails, plans for each of `choices` until one works, and offers it. A text says why there are none. */
export function planOrSuggest<Made extends Plan>(
  scenario: Scenario,
  { skips = SKIPS.usual, onProgress = () => {}, suggest = true }: PlanOptions,
  make: (scenario: Scenario, skips: number, progress: Progress) => Made,
  choices: (failed: Made) => JumpChoice[] | string,
): Made {
  requireCount('The number of skips', skips, 1, SKIPS.most);
  const began = performance.now();
  const plan = make(scenario, skips, onProgress);
  const { summary } = plan;
  const nameOf = ({ height, period }: JumpChoice): string => `${centimetres(height)} at ${rounded(60 / period, 3)} rpm`;
  const offered = suggest && summary.verdict === 'fails' ? choices(plan) : [];
  if (typeof offered === 'string') summary.problems.push(offered);
  const others = typeof offered === 'string' ? [] : offered;
  for (const choice of others) {
    const name = nameOf(choice);
    const progress: Progress = (activity, share) => onProgress(`Trying ${name}. ${activity}`, share);
    const other = orRefusal(
      () => make({ ...scenario, jump: { ...scenario.jump, ...choice } }, skips, progress).summary,
    );
    if (other instanceof InputError || other.verdict === 'fails') continue;
    summary.suggestion = { ...choice, clearance: other.clearance.minimum };
    summary.problems.push(
      `A jump of ${name} was planned and checked too, and works, with ${centimetres(other.clearance.minimum)} of clearance: ` +
        `--set jump.height=${choice.height} --set jump.period=${choice.period}`,
    );
    break;
  }
  if (others.length > 0 && !summary.suggestion)
    summary.problems.push(`These jumps were planned too, and fail as well: ${others.map(nameOf).join(', ')}.`);
  summary.computeSeconds = (performance.now() - began) / 1000;
  return plan;
}

/** Finds how to move the hands and when to jump, from standing start to stop. The same input gives the same plan. */
export function planSkipping(scenario: Scenario, options: PlanOptions = {}): Plan {
  const make = (given: Scenario, skips: number, progress: Progress): Plan => {
    const skipper = scaledSkipper(given);
    return describePlan(skipper, findPlan(skipper, skips, progress));
  };
  return planOrSuggest(scenario, options, make, () => nearbyJumps(scenario));
}
