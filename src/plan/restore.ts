import type { Trajectory } from '../math/trajectory.js';
import type { MotionSample } from '../model/arms.js';
import { type Body, ScaledBody } from '../model/body.js';
import { Jump } from '../model/jump/jump.js';
import type { SimulationFrame } from '../sim/simulation.js';
import { assemblePlan, type Blueprint, fromRest, type RopeRun, runRope } from './assemble.js';
import { steadyRig } from './motion/loop.js';
import { WholeMotion } from './motion/whole-motion.js';
import type { Plan, PlanSummary } from './result.js';

export interface RestoreOptions {
  /** A posed robot's, in place of the scenario's body and the ideal jump. */
  body?: Body;
  pose?: (motion: WholeMotion) => Trajectory<MotionSample>;
  onFrame?: (frame: SimulationFrame) => void;
}

/** Makes a plan again, with no search and no check. Its rope is run when it is first needed, or at `rope()`. */
export function restorePlan(
  { scenario, design, rules, skips, links }: Blueprint,
  summary: PlanSummary,
  { body = new ScaledBody(scenario), pose, onFrame }: RestoreOptions = {},
): { plan: Plan; motion: WholeMotion; rope: () => RopeRun } {
  const model = { scenario, jump: new Jump(scenario), body };
  const motion = new WholeMotion(model, design, skips, rules);
  const rigged = { motion, links, rig: { ...steadyRig(model, design), motion: pose?.(motion) ?? motion } };
  let run: RopeRun | undefined;
  const rope = (): RopeRun => (run ??= runRope(fromRest(rigged), motion, onFrame));
  return { plan: assemblePlan(rigged, summary, rope), motion, rope };
}
