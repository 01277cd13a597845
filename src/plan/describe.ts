import { linspace } from '../math/numbers.js';
import { Spline } from '../math/spline.js';
import { scalarSample, Trajectory } from '../math/trajectory.js';
import { type MotionSample, motionSample } from '../model/arms.js';
import { plainShapes } from '../model/body.js';
import { judgeJump } from '../model/jump/jump-summary.js';
import { withRope } from '../model/scenario.js';
import { summaryOf } from '../model/verdict.js';
import { Simulation, type SimulationFrame } from '../sim/simulation.js';
import { hangingState } from '../sim/start.js';
import type { WholeMotion } from './motion/whole-motion.js';
import type { Plan, PlanMotion, PlanSummary } from './result.js';
import type { Candidate } from './search/candidates.js';
import { CHECK_LINKS, KEPT, SPREAD } from './tuning.js';
import type { CheckedPlan } from './verify/check.js';
import { explainCheck } from './verify/explain.js';

/** A motion with its simulated rope's angle, and nothing else within reach. */
class MotionWithRope extends Trajectory<MotionSample> implements PlanMotion {
  readonly duration: number;
  readonly skips: number;
  readonly takeoff: number;
  readonly steadyFrom: number;
  readonly landing: number;
  readonly takeoffs: readonly number[];
  readonly #motion: Trajectory<MotionSample>;
  readonly #ropeAngle: Spline;
  readonly #scalar = scalarSample();

  constructor(times: WholeMotion, motion: Trajectory<MotionSample>, ropeAngle: Spline) {
    super();
    this.duration = times.duration;
    this.skips = times.skips;
    this.takeoff = times.takeoff;
    this.steadyFrom = times.steadyFrom;
    this.landing = times.landing;
    this.takeoffs = [...times.takeoffs];
    this.#motion = motion;
    this.#ropeAngle = ropeAngle;
  }

  createSample(): MotionSample {
    return motionSample();
  }

  fill(sample: MotionSample): void {
    const scalar = this.#scalar;
    this.#motion.fill(sample);
    scalar.t = Math.max(0, Math.min(sample.t, this.duration));
    this.#ropeAngle.fill(scalar);
    sample.ropeAngle = scalar.value;
  }
}

export interface DescribeOptions {
  /** Reported in place of the searched motion, whose hands and times it must keep: a posed robot's z and soleZ differ. */
  motion?: Trajectory<MotionSample>;
  /** Sees every frame of the rope as given, at even times. */
  onFrame?: (frame: SimulationFrame) => void;
}

/** Turns a checked plan into a result. */
export function describePlan(
  { model, steady, swing }: Candidate,
  found: CheckedPlan,
  options: DescribeOptions = {},
): Plan {
  const { check } = found;
  const { takeoff, steadyFrom, landing, duration, skips, jump, design } = found.motion;
  const rig = { ...found.rig, motion: options.motion ?? found.motion };
  const fromRest = (): Simulation => new Simulation(rig, hangingState(rig, CHECK_LINKS, 0));

  const simulation = fromRest();
  const times = linspace(0, duration, 1 + Math.ceil((duration * KEPT.framesPerTurn) / jump.turnTime));
  const angles: number[] = [];
  const frames: SimulationFrame[] = [];
  let lock = simulation.turning.lock();
  for (const frame of simulation.frames(times)) {
    angles.push(frame.motion.ropeAngle);
    options.onFrame?.(frame);
    if (frame.t <= landing) lock = simulation.turning.lock();
    if (frame.t < steadyFrom + KEPT.steadySkips * jump.period || frame.t >= landing - jump.flightTime)
      frames.push(frame);
  }
  // A run that diverged has no angle after that; the verdict says so.
  const ropeAngle = new Spline(
    Float64Array.from(times),
    Float64Array.from(times, (_, i) => angles[Math.min(i, angles.length - 1)]),
  );

  const legs = judgeJump(jump, rig.scenario.robot);
  const problems = [...explainCheck(model, check, steady, swing), ...legs.problems];
  const { clearance, timingWindow, turns, leastTension, peakForce, peakPower, meanPower, stopPeakForce, demands } =
    check;
  const summary: PlanSummary = {
    ...summaryOf(withRope(rig.scenario, { length: rig.ropeLength }), problems),
    rope: {
      length: rig.ropeLength,
      tolerance: SPREAD.together.length * rig.ropeLength,
      source: rig.scenario.rope.length === 'auto' ? 'search' : 'given',
    },
    ...{ clearance, timingWindow, skips, turns, leastTension },
    hands: {
      peakForce,
      peakPower,
      meanPower,
      peakSpeed: demands.speed,
      peakAcceleration: demands.acceleration,
      stopPeakForce,
    },
    ...{ loop: { ...design.loop }, lock, jump: legs.figures, times: { takeoff, steadyFrom, landing, end: duration } },
    passTimes: simulation.turning.passes.filter((t) => t <= landing),
    finalRopeSpeed: Math.hypot(...simulation.stepper.state().velocities) / Math.sqrt(CHECK_LINKS + 1),
    search: { loop: steady.report, swing: swing.report },
    checks: check.variants,
    computeSeconds: 0,
  };
  return {
    motion: new MotionWithRope(found.motion, rig.motion, ropeAngle),
    summary,
    shapes: plainShapes(rig.body),
    frames,
    replay: (when) => fromRest().frames(when),
  };
}
