import { InputError, requireCount, requireWithin } from '../math/errors.js';
import { metres, seconds } from '../math/format.js';
import type { Trajectory } from '../math/trajectory.js';
import type { MotionSample } from '../model/arms.js';
import { type Body, ScaledBody } from '../model/body.js';
import { Cycle } from '../model/cycle.js';
import { Jump } from '../model/jump/jump.js';
import type { RopeSource } from '../model/rope-source.js';
import { jumpingWorld, type Scenario, senseOf } from '../model/scenario.js';
import { type Capture, LATEST_TIME, withRecordedJump } from './capture.js';
import { circling, FunctionHands, type HandFunction, type HandTable, TableHands, tabulated } from './hands.js';
import type { Origin } from './judge.js';
import type { RopeState } from './kernel/chain.js';
import { physicalStep, type Rig } from './kernel/stepper.js';
import { checkUnitsAndAxes } from './placement.js';
import { skippingSpan } from './skipping.js';
import { hangingState, linkVectors, savedState, spinningState } from './start.js';

export const STARTS = ['spinning', 'hanging'] as const;

export interface SimulationOptions {
  /** The closed form's by default. A trajectory, such as a plan, brings the body's motion too. */
  hands?: HandFunction | HandTable | Trajectory<MotionSample>;
  /** By default `hanging` for hands that begin at rest or in the stage `start`, and else `spinning`. */
  start?: (typeof STARTS)[number] | RopeState;
  /** By default the whole of a table, or else ten jumps. */
  duration?: number;
  links?: number;
  floor?: boolean;
  body?: boolean | Body;
}

export const LINKS = { fewest: 4, usual: 40, most: 1000 };
// Links times steps: about a quarter of an hour.
const MOST_WORK = 2e10;
// Hands keep pace with the jumps if their rates differ by less than this share.
const SAME_PACE = 0.25;

function motionOf(scenario: Scenario, { hands, start }: SimulationOptions, duration: number): Trajectory<MotionSample> {
  if (!hands) return new Cycle(jumpingWorld(scenario));
  if (typeof hands === 'function') {
    const skipping =
      start === undefined
        ? skippingSpan(tabulated(hands, duration), { takeOff: 0 }, senseOf(scenario.rope))
        : undefined;
    // A launched rope is asked to turn for the whole run, whatever the function does.
    return new FunctionHands(hands, new Jump(jumpingWorld(scenario)), skipping?.from ? skipping : undefined);
  }
  return 'lines' in hands ? new TableHands(hands, new Jump(jumpingWorld(scenario))) : hands;
}

function ropeLengthOf(scenario: Scenario, saved: RopeState | undefined): number {
  if (scenario.rope.length !== 'auto') return scenario.rope.length;
  if (!saved) return new Cycle(jumpingWorld(scenario)).ropeLength;
  // Slack links are short, so the longest tells the length.
  const lengths = linkVectors(saved.positions).map((link) => Math.hypot(...link));
  return lengths.length * Math.max(...lengths);
}

function checkTable({ t, left, right, lines }: HandTable, ropeLength: number, from: number, to: number): void {
  t.forEach((_, row) => {
    const distance = Math.hypot(
      left[0][row] - right[0][row],
      left[1][row] - right[1][row],
      left[2][row] - right[2][row],
    );
    if (distance < ropeLength) return;
    throw new InputError(
      `In row ${lines[row]} the hands are ${metres(distance)} apart, but the rope is only ${metres(ropeLength)} long.`,
    );
  });
  const last = t[t.length - 1];
  if (from < t[0] - 1e-9 || to > last + 1e-9 || from >= last) {
    throw new InputError(
      `The run is from ${seconds(from)} to ${seconds(to)}, but the hands are given from ${seconds(t[0])} to ${seconds(last)}.`,
    );
  }
}

/** The angle and rate at which a rope is launched. Recorded jumps show where it was, which is some way behind the hands. */
function spinAt(
  { scenario, motion }: Rig,
  from: number,
  to: number,
  capture?: Capture,
): { angle: number; rate: number } {
  const jump = new Jump(jumpingWorld(scenario));
  const ofHands = circling(motion, from, Math.min(to, from + 2 * jump.period));
  if (!capture?.jump) return ofHands ?? jump.ropeSpin(from - (capture?.takeOff ?? 0));
  const ofJumps = jump.ropeSpin(from - capture.jump.apexes[0] + jump.apexTime);
  return ofHands && Math.abs(ofHands.rate / ofJumps.rate - 1) > SAME_PACE ? ofHands : ofJumps;
}

function startState(
  rig: Rig,
  start: SimulationOptions['start'],
  links: number,
  from: number,
  to: number,
  capture?: Capture,
): RopeState {
  if (typeof start === 'object') return savedState(rig, start);
  if (start !== undefined && !STARTS.includes(start)) {
    throw new InputError(`start is "${start}", but must be a saved state or one of: ${STARTS.join(', ')}.`);
  }
  if (start === 'hanging' || (!start && rig.motion.sample(from).stage === 'start'))
    return hangingState(rig, links, from);
  return spinningState(rig, links, from, spinAt(rig, from, to, capture));
}

export interface SimulationSetup {
  rig: Rig;
  start: RopeState;
  origin: Origin;
  duration: number;
  ropeSource: RopeSource;
  table?: HandTable;
}

/** Checks the options, and settles all that they leave open. */
export function setUpSimulation(asked: Scenario, options: SimulationOptions = {}): SimulationSetup {
  const { hands, start, links, floor = true, body = true } = options;
  const saved = typeof start === 'object' ? start : undefined;
  const table = typeof hands === 'object' && 'lines' in hands ? hands : undefined;
  if (table) checkUnitsAndAxes(asked, table);
  const scenario = withRecordedJump(asked, table?.capture);
  const linkCount = saved ? saved.positions.length / 3 - 1 : (links ?? LINKS.usual);
  if (links !== undefined && links !== linkCount)
    throw new InputError(`${links} links were asked for, but the saved rope has ${linkCount}.`);
  requireCount('The number of links', linkCount, LINKS.fewest, LINKS.most);
  const from = saved?.t ?? table?.t[0] ?? 0;
  requireWithin('The time at the start, in seconds,', from, -LATEST_TIME, LATEST_TIME);
  const duration = options.duration ?? (table ? table.t[table.t.length - 1] - from : 10 * scenario.jump.period);
  const ropeLength = ropeLengthOf(asked, saved);
  if (table) checkTable(table, ropeLength, from, from + duration);
  const longest = (MOST_WORK / linkCount) * physicalStep(scenario, ropeLength, linkCount);
  requireWithin(`With ${linkCount} links, the duration in seconds`, duration, 0, Math.floor(longest));
  const solid = body === true ? new ScaledBody(scenario) : body || undefined;
  const rig: Rig = { scenario, ropeLength, motion: motionOf(scenario, options, duration), floor, body: solid };
  const automatic = saved ? 'saved state' : 'closed form';
  const ropeSource = scenario.rope.length === 'auto' ? automatic : 'given';
  const state = startState(rig, start, linkCount, from, from + duration, table?.capture);
  const moving = saved ? 'carried on' : 'launched';
  const origin = state.velocities.every((velocity) => velocity === 0) ? 'at rest' : moving;
  return { rig, start: state, origin, duration, ropeSource, table };
}
