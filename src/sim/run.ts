import { InputError, requireCount, requireWithin } from '../math/errors.js';
import { metres, seconds } from '../math/format.js';
import type { Trajectory } from '../math/trajectory.js';
import type { MotionSample } from '../model/arms.js';
import { type Body, ScaledBody } from '../model/body.js';
import { Cycle } from '../model/cycle.js';
import { Jump } from '../model/jump/jump.js';
import { jumpingWorld, type Scenario } from '../model/scenario.js';
import { circling, FunctionHands, type HandFunction, type HandTable, TableHands } from './hands.js';
import type { RopeState } from './kernel/chain.js';
import { physicalStep, type Rig } from './kernel/stepper.js';
import { Simulation, type SimulationFrame, type SimulationSummary } from './simulation.js';
import { hangingState, linkVectors, savedState, spinningState } from './start.js';
import { timingWindow } from './window.js';

export const STARTS = ['spinning', 'hanging'] as const;

export interface SimulationOptions {
  /** The closed form's by default. A trajectory, such as a plan, brings the body's motion too. */
  hands?: HandFunction | HandTable | Trajectory<MotionSample>;
  /** `spinning` by default, and `hanging` for hands whose first stage is `start`. */
  start?: (typeof STARTS)[number] | RopeState;
  /** By default the whole of a table, or else ten jumps. */
  duration?: number;
  links?: number;
  floor?: boolean;
  body?: boolean | Body;
}

export interface SimulationResult {
  rig: Rig;
  summary: SimulationSummary;
  /** The start of the run, for figures. */
  frames: SimulationFrame[];
}

export const LINKS = { fewest: 4, usual: 40, most: 1000 };
// Links times steps: about a quarter of an hour.
const MOST_WORK = 2e10;
const KEPT_FRAMES = 400;
const KEPT_FRAMES_PER_TURN = 32;

function motionOf(scenario: Scenario, hands: SimulationOptions['hands']): Trajectory<MotionSample> {
  if (!hands) return new Cycle(jumpingWorld(scenario));
  if (typeof hands === 'function') return new FunctionHands(hands, new Jump(jumpingWorld(scenario)));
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
    const distance = Math.hypot(...left.map((values, axis) => values[row] - right[axis][row]));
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

function startState(rig: Rig, start: SimulationOptions['start'], links: number, from: number, to: number): RopeState {
  if (typeof start === 'object') return savedState(rig, start);
  const { scenario, motion } = rig;
  if (start !== undefined && !STARTS.includes(start)) {
    throw new InputError(`start is "${start}", but must be a saved state or one of: ${STARTS.join(', ')}.`);
  }
  if (start === 'hanging' || (!start && motion.sample(from).stage === 'start')) return hangingState(rig, links, from);
  const { period } = scenario.jump;
  const closedForm = new Jump(jumpingWorld(scenario)).ropeSpin(from);
  return spinningState(rig, links, from, circling(motion, from, Math.min(to, from + 2 * period)) ?? closedForm);
}

/** A run that yields its frames one by one, so that they can be written as they come. */
export class SimulationRun {
  readonly duration: number;
  readonly links: number;
  readonly simulation: Simulation;
  private readonly kept: SimulationFrame[] = [];
  /** A state a jump or two before the end of the skipping, from which the timing window is measured. */
  private checkpoints: RopeState[] = [];

  constructor(
    scenario: Scenario,
    { hands, start, duration, links, floor = true, body = true }: SimulationOptions = {},
  ) {
    const saved = typeof start === 'object' ? start : undefined;
    const table = typeof hands === 'object' && 'lines' in hands ? hands : undefined;
    const linkCount = saved ? saved.positions.length / 3 - 1 : (links ?? LINKS.usual);
    if (links !== undefined && links !== linkCount)
      throw new InputError(`${links} links were asked for, but the saved rope has ${linkCount}.`);
    requireCount('The number of links', linkCount, LINKS.fewest, LINKS.most);
    this.links = linkCount;
    const from = saved?.t ?? table?.t[0] ?? 0;
    this.duration = duration ?? (table ? table.t[table.t.length - 1] - from : 10 * scenario.jump.period);
    const ropeLength = ropeLengthOf(scenario, saved);
    if (table) checkTable(table, ropeLength, from, from + this.duration);
    const longest = (MOST_WORK / linkCount) * physicalStep(scenario, ropeLength, linkCount);
    requireWithin(`With ${linkCount} links, the duration in seconds`, this.duration, 0, Math.floor(longest));
    const solid = body === true ? new ScaledBody(scenario) : body || undefined;
    const rig: Rig = { scenario, ropeLength, motion: motionOf(scenario, hands), floor, body: solid };
    this.simulation = new Simulation(rig, startState(rig, start, linkCount, from, from + this.duration));
  }

  /** Steps to each time in turn, counted from the start, and then to the end. It stops early if the run diverges. */
  *frames(times: Iterable<number>): Generator<SimulationFrame> {
    const { simulation, kept, checkpoints } = this;
    const { period, turns } = simulation.rig.scenario.jump;
    const keptInterval = period / turns / KEPT_FRAMES_PER_TURN;
    for (const time of times) {
      if (!this.advance(time)) return;
      const frame = simulation.frame();
      frame.t = frame.motion.t = simulation.start.t + time;
      if (kept.length < KEPT_FRAMES && time >= keptInterval * (kept.length - 0.3)) kept.push(frame);
      if (frame.motion.stage === 'skip' && frame.t >= (checkpoints.at(-1)?.t ?? -Infinity) + period - 1e-9) {
        if (checkpoints.push(frame) > 3) checkpoints.shift();
      }
      yield frame;
    }
    this.advance(this.duration);
  }

  /** Call it after `frames`. */
  result(): SimulationResult {
    const { simulation, checkpoints } = this;
    const { rig, stepper } = simulation;
    const works = simulation.problems().length === 0 && checkpoints.length > 0;
    const window = works
      ? timingWindow(rig, checkpoints[0], Math.min(stepper.t, checkpoints[0].t + rig.scenario.jump.period))
      : { early: 0, late: 0 };
    return { rig, summary: simulation.summary(window), frames: this.kept };
  }

  private advance(time: number): boolean {
    const began = performance.now();
    const reached = this.simulation.advanceTo(this.simulation.start.t + time);
    this.simulation.computeSeconds += (performance.now() - began) / 1000;
    return reached;
  }
}

/** Simulates the rope, and says what it did. */
export function simulate(scenario: Scenario, options: SimulationOptions = {}): SimulationResult {
  const run = new SimulationRun(scenario, options);
  const interval = scenario.jump.period / scenario.jump.turns / KEPT_FRAMES_PER_TURN;
  const times = function* (): Generator<number> {
    for (let i = 0; i * interval <= run.duration + 1e-9; i++) yield i * interval;
  };
  for (const _ of run.frames(times()));
  return run.result();
}
