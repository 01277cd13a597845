import { inTimeOrder } from '../findings/finding.js';
import { type Mark, marksOf } from '../findings/marks.js';
import type { Shape } from '../geometry/shapes.js';
import { plainShapes } from '../model/body.js';
import type { RopeSource } from '../model/rope-source.js';
import { type Scenario, senseOf } from '../model/scenario.js';
import { summaryOf } from '../model/verdict.js';
import type { Capture } from './capture.js';
import { FaultFrames } from './fault-frames.js';
import { jumpsOf } from './hands.js';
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
  /** The findings that happen at an instant, in order of time. */
  faults?: Mark[];
  /** The turns around the first of them, with a frame at its very time. */
  faultFrames?: SimulationFrame[];
  history?: History;
  /** The furthest that the rope was from the count of turns asked for, in turns. */
  slip?: number;
}

const KEPT_FRAMES = 400;
const KEPT_FRAMES_PER_TURN = 32;
// In seconds. Hands may turn the rope much faster than the scenario asks, and no turn may slip between two samples.
const LONGEST_SAMPLE_INTERVAL = 1 / 32;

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
  readonly #sampleInterval: number;
  readonly #samplesPerKept: number;
  #samples = 0;
  readonly #kept: SimulationFrame[] = [];
  readonly #faultFrames = new FaultFrames(KEPT_FRAMES_PER_TURN);
  readonly #historian: Historian;
  /** A state a jump or two before the end of the skipping, from which the timing window is measured. */
  readonly #checkpoints: RopeState[] = [];

  constructor(scenario: Scenario, options: SimulationOptions = {}) {
    const { rig, start, origin, duration, ropeSource, table } = setUpSimulation(scenario, options);
    this.#simulation = new Simulation(rig, start);
    this.#ropeSource = ropeSource;
    this.#judge = new Judge(rig.scenario, origin, table && jumpsOf(table, rig.scenario));
    this.#reach = new Reach(scenario, rig.body, table);
    this.#capture = table?.capture;
    const keptInterval = rig.scenario.jump.period / scenario.jump.turns / KEPT_FRAMES_PER_TURN;
    this.#samplesPerKept = Math.ceil(keptInterval / LONGEST_SAMPLE_INTERVAL);
    this.#sampleInterval = keptInterval / this.#samplesPerKept;
    this.#historian = new Historian(duration, senseOf(scenario.rope));
    this.duration = duration;
    this.links = start.positions.length / 3 - 1;
  }

  /** Steps to each time in turn, counted from the start, and then to the end. It stops early if the run diverges. */
  frames(times: Iterable<number>): Generator<SimulationFrame> {
    return watched(
      (all) => this.#simulation.frames(all),
      this.#sampleTimes(),
      (frame) => this.#sample(frame),
    )(times);
  }

  /** Runs on to the end, if `frames` has not. */
  result(): SimulationResult {
    for (const _ of this.frames([]));
    const simulation = this.#simulation;
    const { rig, stepper } = simulation;
    const ofRope = simulation.findings();
    // A stall or a trip is the cause of any turns that are missing.
    const findings = inTimeOrder([...this.#reach.findings(), ...(ofRope.length > 0 ? ofRope : this.#judge.findings())]);
    const [checkpoint] = this.#checkpoints;
    const window =
      checkpoint && findings.length === 0
        ? timingWindow(rig, checkpoint, Math.min(stepper.t, checkpoint.t + rig.scenario.jump.period))
        : { early: 0, late: 0 };
    const measured = simulation.summary(window, this.#ropeSource);
    const capture = this.#capture && { capture: structuredClone(this.#capture) };
    const summary = { ...measured, ...summaryOf(measured.scenario, findings), ...capture };
    const faults = marksOf(findings);
    return {
      summary,
      shapes: plainShapes(rig.body),
      frames: this.#kept,
      faults,
      ...(faults.length > 0 && { faultFrames: this.#faultFrames.around(rig, faults) }),
      history: this.#historian.history(),
      slip: this.#judge.slip,
    };
  }

  /** Those that are still to come. The last is the end of the run. */
  *#sampleTimes(): Generator<number> {
    const last = Math.ceil(this.duration / this.#sampleInterval - 1e-6);
    for (let sample = this.#samples; sample <= last; sample++)
      yield sample < last ? sample * this.#sampleInterval : this.duration;
  }

  #keep(frame: SimulationFrame): void {
    if (this.#kept.length < KEPT_FRAMES) this.#kept.push(frame);
    const { turning, incidents } = this.#simulation;
    const [stall, trip, slip] = [turning.stalls[0] ?? turning.peakTime, incidents.trips[0]?.t, this.#judge.slipTime];
    this.#faultFrames.observe(frame, { stall, trip, slip, reach: this.#reach.leftAt });
  }

  #sample(frame: SimulationFrame): void {
    const checkpoints = this.#checkpoints;
    const { period } = this.#simulation.rig.scenario.jump;
    this.#judge.observe(frame);
    this.#reach.observe(frame);
    const { left, right } = this.#simulation.loads;
    this.#historian.observe(frame, { left: left.reading(), right: right.reading() });
    if (this.#samples++ % this.#samplesPerKept === 0) this.#keep(frame);
    if (frame.motion.stage === 'skip' && frame.t >= (checkpoints.at(-1)?.t ?? -Infinity) + period - 1e-9) {
      if (checkpoints.push(frame) > 3) checkpoints.shift();
    }
  }
}

/** Simulates the rope, and says what it did. */
export const simulate = (scenario: Scenario, options: SimulationOptions = {}): SimulationResult =>
  new SimulationRun(scenario, options).result();
