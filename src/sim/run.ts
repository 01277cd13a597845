import type { Shape } from '../geometry/shapes.js';
import { plainShapes } from '../model/body.js';
import type { RopeSource } from '../model/rope-source.js';
import type { Scenario } from '../model/scenario.js';
import { summaryOf } from '../model/verdict.js';
import type { Capture } from './capture.js';
import { Historian, type History } from './history.js';
import { Judge } from './judge.js';
import type { RopeState } from './kernel/chain.js';
import { Reach } from './reach.js';
import { type SimulationOptions, setUpSimulation } from './setup.js';
import { watched } from './shared-frames.js';
import { Simulation, type SimulationFrame, type SimulationSummary } from './simulation.js';
import { timingWindow } from './window.js';

export interface SimulationResult {
  summary: SimulationSummary;
  /** The body's, whose poses are in each frame. There are none without a body. */
  shapes: readonly Shape[];
  /** The start of the run, for figures. */
  frames: SimulationFrame[];
  /** The turns around the first stall, trip or loss of count, if that comes after `frames`. */
  faultFrames?: SimulationFrame[];
  history?: History;
  /** The furthest that the rope was from the count of turns asked for, in turns. */
  slip?: number;
}

const KEPT_FRAMES = 400;
const KEPT_FRAMES_PER_TURN = 32;
const AROUND_FAULT = { before: 4 * KEPT_FRAMES_PER_TURN, after: 2 * KEPT_FRAMES_PER_TURN };
// In seconds. Hands may turn the rope much faster than the scenario asks, and no turn may slip between two looks.
const LONGEST_LOOK_INTERVAL = 1 / 32;

/** A run that yields its frames one by one, so that they can be written as they come. */
export class SimulationRun {
  readonly duration: number;
  readonly links: number;
  readonly #simulation: Simulation;
  readonly #ropeSource: RopeSource;
  readonly #judge: Judge;
  readonly #reach: Reach;
  readonly #capture?: Capture;
  /** The run looks at the rope at times of its own, so that its result does not rest on the frames asked for. */
  readonly #lookInterval: number;
  readonly #looksPerKept: number;
  #looks = 0;
  readonly #kept: SimulationFrame[] = [];
  readonly #recent: SimulationFrame[] = [];
  #keptSinceFault = 0;
  readonly #historian: Historian;
  /** A state a jump or two before the end of the skipping, from which the timing window is measured. */
  readonly #checkpoints: RopeState[] = [];

  constructor(scenario: Scenario, options: SimulationOptions = {}) {
    const { rig, start, origin, duration, ropeSource, table } = setUpSimulation(scenario, options);
    this.#simulation = new Simulation(rig, start);
    this.#ropeSource = ropeSource;
    this.#judge = new Judge(rig.scenario, origin, table?.capture?.jump?.apexes);
    this.#reach = new Reach(scenario, rig.body, table);
    this.#capture = table?.capture;
    const keptInterval = rig.scenario.jump.period / scenario.jump.turns / KEPT_FRAMES_PER_TURN;
    this.#looksPerKept = Math.ceil(keptInterval / LONGEST_LOOK_INTERVAL);
    this.#lookInterval = keptInterval / this.#looksPerKept;
    this.#historian = new Historian(duration);
    this.duration = duration;
    this.links = start.positions.length / 3 - 1;
  }

  /** Steps to each time in turn, counted from the start, and then to the end. It stops early if the run diverges. */
  frames(times: Iterable<number>): Generator<SimulationFrame> {
    return watched(
      (all) => this.#simulation.frames(all),
      this.#timesToLook(),
      (frame) => this.#look(frame),
    )(times);
  }

  /** Runs on to the end, if `frames` has not. */
  result(): SimulationResult {
    for (const _ of this.frames([]));
    const simulation = this.#simulation;
    const { rig, stepper } = simulation;
    const faults = simulation.problems();
    // A stall or a trip is the cause of any turns that are missing.
    const problems = [...this.#reach.problems(), ...(faults.length > 0 ? faults : this.#judge.problems())];
    const [checkpoint] = this.#checkpoints;
    const window =
      checkpoint && problems.length === 0
        ? timingWindow(rig, checkpoint, Math.min(stepper.t, checkpoint.t + rig.scenario.jump.period))
        : { early: 0, late: 0 };
    const measured = simulation.summary(window, this.#ropeSource);
    const capture = this.#capture && { capture: structuredClone(this.#capture) };
    const summary = { ...measured, ...summaryOf(measured.scenario, problems), ...capture };
    const isFaultLate = this.#keptSinceFault > 0 && !this.#kept.includes(this.#recent[this.#recent.length - 1]);
    return {
      ...{ summary, shapes: plainShapes(rig.body), frames: this.#kept },
      ...(isFaultLate && { faultFrames: this.#recent }),
      ...{ history: this.#historian.history(), slip: this.#judge.slip },
    };
  }

  /** Those that are still to come. The last is the end of the run. */
  *#timesToLook(): Generator<number> {
    const last = Math.ceil(this.duration / this.#lookInterval - 1e-6);
    for (let look = this.#looks; look <= last; look++) yield look < last ? look * this.#lookInterval : this.duration;
  }

  #keep(frame: SimulationFrame): void {
    if (this.#kept.length < KEPT_FRAMES) this.#kept.push(frame);
    if (this.#keptSinceFault === AROUND_FAULT.after) return;
    const { turning, incidents } = this.#simulation;
    this.#recent.push(frame);
    if (turning.stallCount + incidents.tripCount > 0 || this.#judge.slipTime !== undefined) this.#keptSinceFault++;
    else if (this.#recent.length > AROUND_FAULT.before) this.#recent.shift();
  }

  #look(frame: SimulationFrame): void {
    const checkpoints = this.#checkpoints;
    const { period } = this.#simulation.rig.scenario.jump;
    this.#judge.observe(frame);
    this.#reach.observe(frame);
    const { left, right } = this.#simulation.loads;
    this.#historian.observe(frame, { left: left.reading(), right: right.reading() });
    if (this.#looks++ % this.#looksPerKept === 0) this.#keep(frame);
    if (frame.motion.stage === 'skip' && frame.t >= (checkpoints.at(-1)?.t ?? -Infinity) + period - 1e-9) {
      if (checkpoints.push(frame) > 3) checkpoints.shift();
    }
  }
}

/** Simulates the rope, and says what it did. */
export const simulate = (scenario: Scenario, options: SimulationOptions = {}): SimulationResult =>
  new SimulationRun(scenario, options).result();
