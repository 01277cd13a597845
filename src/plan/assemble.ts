import { linspace } from '../math/numbers.js';
import { Spline } from '../math/spline.js';
import { scalarSample, Trajectory } from '../math/trajectory.js';
import { type MotionSample, motionSample } from '../model/arms.js';
import { plainShapes } from '../model/body.js';
import type { Scenario } from '../model/scenario.js';
import type { Rig } from '../sim/kernel/stepper.js';
import { Simulation, type SimulationFrame } from '../sim/simulation.js';
import { hangingState } from '../sim/start.js';
import type { MotionRules } from './motion/rules.js';
import type { Design, WholeMotion } from './motion/whole-motion.js';
import type { Plan, PlanMotion, PlanSummary } from './result.js';
import { KEPT } from './tuning.js';

/** What fixes a plan's hands, jumps and rope, as plain data. */
export interface Blueprint {
  /** As the search saw it. */
  scenario: Scenario;
  design: Design;
  rules: MotionRules;
  skips: number;
  /** Of the simulated rope. */
  links: number;
}

/** Kept beside each plan's motion, and so out of its user's reach. */
export const BLUEPRINTS = new WeakMap<PlanMotion, Blueprint>();

/** A motion, the rig that it drives, and the number of links in the rope. */
export interface RiggedMotion {
  motion: WholeMotion;
  rig: Rig;
  links: number;
}

/** What a plan keeps of its rope's run. */
export interface RopeRun {
  angle: Spline;
  frames: SimulationFrame[];
}

export const fromRest = ({ rig, links }: RiggedMotion): Simulation => new Simulation(rig, hangingState(rig, links, 0));

/** Runs a simulation from rest to the motion's end. `onFrame` sees every frame, at even times. */
export function runRope(
  simulation: Simulation,
  { steadyFrom, landing, duration, jump }: WholeMotion,
  onFrame?: (frame: SimulationFrame) => void,
): RopeRun {
  const times = linspace(0, duration, 1 + Math.ceil((duration * KEPT.framesPerTurn) / jump.turnTime));
  const angles: number[] = [];
  const frames: SimulationFrame[] = [];
  for (const frame of simulation.frames(times)) {
    angles.push(frame.motion.ropeAngle);
    onFrame?.(frame);
    if (frame.t < steadyFrom + KEPT.steadySkips * jump.period || frame.t >= landing - jump.flightTime)
      frames.push(frame);
  }
  // A run that diverged has no angle after that; the verdict says so.
  const held = Float64Array.from(times, (_, i) => angles[Math.min(i, angles.length - 1)]);
  return { angle: new Spline(Float64Array.from(times), held), frames };
}

/** A motion with its simulated rope's angle, and nothing else within reach. */
class MotionWithRope extends Trajectory<MotionSample> implements PlanMotion {
  readonly duration: number;
  readonly skips: number;
  readonly takeoff: number;
  readonly steadyFrom: number;
  readonly landing: number;
  readonly takeoffs: readonly number[];
  readonly #motion: Trajectory<MotionSample>;
  readonly #rope: () => RopeRun;
  readonly #scalar = scalarSample();

  constructor(times: WholeMotion, motion: Trajectory<MotionSample>, rope: () => RopeRun) {
    super();
    this.duration = times.duration;
    this.skips = times.skips;
    this.takeoff = times.takeoff;
    this.steadyFrom = times.steadyFrom;
    this.landing = times.landing;
    this.takeoffs = [...times.takeoffs];
    this.#motion = motion;
    this.#rope = rope;
  }

  createSample(): MotionSample {
    return motionSample();
  }

  fill(sample: MotionSample): void {
    const scalar = this.#scalar;
    this.#motion.fill(sample);
    scalar.t = Math.max(0, Math.min(sample.t, this.duration));
    this.#rope().angle.fill(scalar);
    sample.ropeAngle = scalar.value;
  }
}

/** `rope` is not called until the plan's motion or frames are read. */
export function assemblePlan(rigged: RiggedMotion, summary: PlanSummary, rope: () => RopeRun): Plan {
  const { rig, links } = rigged;
  const { design, rules, skips } = rigged.motion;
  const motion = new MotionWithRope(rigged.motion, rig.motion, rope);
  BLUEPRINTS.set(motion, { scenario: rig.scenario, design, rules, skips, links });
  return {
    motion,
    summary,
    shapes: plainShapes(rig.body),
    get frames() {
      return rope().frames;
    },
    replay: (when) => fromRest(rigged).frames(when),
  };
}
