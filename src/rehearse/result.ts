import type { Abort, ControlStage } from '../control/messages.js';
import type { Clearance } from '../geometry/scanner.js';
import { rounded, seconds } from '../math/format.js';
import type { Summary } from '../model/verdict.js';
import type { Budget } from '../plan/verify/budget.js';
import type { RobotModel } from '../robot/model.js';
import type { Conditions, Push } from './conditions.js';
import type { HandFit } from './hand-fit.js';
import type { SkipOutcome, Touch } from './referee.js';
import type { Spread } from './tally.js';

/** What happened. Its `scenario` is the world that was rehearsed in. */
export interface RehearsalSummary extends Summary {
  /** After `stop`, only those begun are asked for. Those never made count as missed. */
  skips: Record<'asked' | SkipOutcome, number>;
  touchCount: number;
  /** The first hundred. */
  touches: Touch[];
  firstMiss?: { skip: number; t: number };
  fell: boolean;
  /** Whether MuJoCo's numbers blew up. */
  diverged: boolean;
  /** From when the robot stood still, if it did so at the end, and how long after `stop` or the last landing that was. */
  still?: { t: number; after: number };
  /** When `stop` was sent. */
  stoppedAt?: number;
  /** Why the controller gave up, and for how many ticks it sent a stand-in command, by reason. */
  controller: { abort?: { reason: Abort; t: number }; fallbacks: Partial<Record<Abort, number>>; isDone: boolean };
  /** These three are of the `skip` stage, if that was reached. */
  clearance?: Clearance;
  hands: { size?: Spread; delay?: Spread; distance?: Spread; budget?: Budget };
  /** Of the rope's angle behind the plan's, in radians. */
  ropeLag?: Spread;
  /** Of the middle of the feet, from where it began; and the turn to the left at the end. */
  drift: { final: number; largest: number; heading: number };
  /** Each motor's peak torque, its peak share of what it had at that speed, and the seconds for which it was asked for more. */
  joints: { name: string; peakTorque: number; peakShare: number; saturated: number }[];
  conditions: Conditions;
  pushes: Push[];
  duration: number;
  computeSeconds: number;
}

export interface RehearsalFrame {
  t: number;
  /** The time of the plan that the controller is following. */
  planTime: number;
  stage: ControlStage;
  /** x, y, z, qx, qy, qz, qw, and the joints in the URDF's order. */
  root: Float64Array;
  q: Float64Array;
  /** What each motor gives, and that as a share of what it has. */
  torques: Float64Array;
  shares: Float64Array;
  /** x, y, z of each node, from the right hand to the left. */
  rope: Float64Array;
  /** Twelve numbers for each of the robot's shapes: its centre, then three half-axes. */
  poses: Float64Array;
  /** Not wrapped. */
  ropeAngle: number;
  ropeLag: number;
  /** Left, then right. */
  contacts: boolean[];
  handErrors: number[];
  /** Of the middle of the feet, along x and y. */
  drift: number[];
}

export interface SkipRecord {
  /** Of its landing. */
  t: number;
  outcome: SkipOutcome;
  clearance?: number;
  hands: HandFit[];
}

export interface RehearsalResult {
  summary: RehearsalSummary;
  /** As it was rehearsed. */
  robot: RobotModel;
  fps: number;
  /** Both are empty with `record: false`. */
  frames: RehearsalFrame[];
  skips: SkipRecord[];
}

// A motor that is saturated for this share of a rehearsal that fails is named, as a likely cause.
const NOTABLE_SATURATION = 0.05;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** All that must happen and did not. */
export function problemsOf(facts: Omit<RehearsalSummary, keyof Summary>): string[] {
  const { skips, touchCount, touches, firstMiss, fell, diverged, still, controller, duration } = facts;
  const problems: string[] = [];
  const end = seconds(duration);
  if (diverged) problems.push(`MuJoCo's simulation blew up at ${end}, so the rehearsal ended there.`);
  if (fell) problems.push(`The robot fell at ${end}.`);
  if (touchCount > 0) {
    const { shape, t, skip } = touches[0];
    problems.push(
      `The rope touched the robot ${touchCount === 1 ? 'once,' : `${touchCount} times, first`} on the ${shape} at ${seconds(t)}, in skip ${skip}.`,
    );
  }
  if (skips.missed > 0) {
    const how = firstMiss
      ? `in skip ${firstMiss.skip}, which ended at ${seconds(firstMiss.t)}, the rope did not pass under both feet in the air`
      : 'the skipping ended early';
    problems.push(
      `${skips.missed} of ${counted(skips.asked, 'skip')} ${skips.missed === 1 ? 'was' : 'were'} missed: ${how}.`,
    );
  }
  if (controller.abort)
    problems.push(`The controller gave up at ${seconds(controller.abort.t)}: ${controller.abort.reason}.`);
  if (!fell && !diverged) {
    if (!still) problems.push(`The robot was not standing still at the end, at ${end}.`);
    else if (!controller.isDone) problems.push(`The controller had not said that it was done by ${end}.`);
  }
  const busiest = facts.joints.reduce((a, b) => (b.saturated > a.saturated ? b : a));
  if (problems.length > 0 && busiest.saturated > NOTABLE_SATURATION * duration)
    problems.push(`${busiest.name} was asked for more than its motor has for ${rounded(busiest.saturated, 2)} s.`);
  return problems;
}
