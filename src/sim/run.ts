import type { Shape } from '../geometry/shapes.js';
import { plainShapes } from '../model/body.js';
import type { RopeSource } from '../model/rope-source.js';
import type { Scenario } from '../model/scenario.js';
import type { RopeState } from './kernel/chain.js';
import { type SimulationOptions, setUpSimulation } from './setup.js';
import { Simulation, type SimulationFrame, type SimulationSummary } from './simulation.js';
import { timingWindow } from './window.js';

export interface SimulationResult {
  summary: SimulationSummary;
  /** The body's, whose poses are in each frame. There are none without a body. */
  shapes: readonly Shape[];
  /** The start of the run, for figures. */
  frames: SimulationFrame[];
}

const KEPT_FRAMES = 400;
const KEPT_FRAMES_PER_TURN = 32;

/** A run that yields its frames one by one, so that they can be written as they come. */
export class SimulationRun {
  readonly duration: number;
  readonly links: number;
  readonly #simulation: Simulation;
  readonly #ropeSource: RopeSource;
  readonly #kept: SimulationFrame[] = [];
  /** A state a jump or two before the end of the skipping, from which the timing window is measured. */
  readonly #checkpoints: RopeState[] = [];

  constructor(scenario: Scenario, options: SimulationOptions = {}) {
    const { rig, start, duration, ropeSource } = setUpSimulation(scenario, options);
    this.#simulation = new Simulation(rig, start);
    this.#ropeSource = ropeSource;
    this.duration = duration;
    this.links = this.#simulation.stepper.chain.links;
  }

  /** Steps to each time in turn, counted from the start, and then to the end. It stops early if the run diverges. */
  *frames(times: Iterable<number>): Generator<SimulationFrame> {
    const [simulation, kept, checkpoints] = [this.#simulation, this.#kept, this.#checkpoints];
    const { period, turns } = simulation.rig.scenario.jump;
    const keptInterval = period / turns / KEPT_FRAMES_PER_TURN;
    for (const frame of simulation.frames(times)) {
      if (kept.length < KEPT_FRAMES && frame.t - simulation.start.t >= keptInterval * (kept.length - 0.3))
        kept.push(frame);
      if (frame.motion.stage === 'skip' && frame.t >= (checkpoints.at(-1)?.t ?? -Infinity) + period - 1e-9) {
        if (checkpoints.push(frame) > 3) checkpoints.shift();
      }
      yield frame;
    }
    simulation.advanceTo(simulation.start.t + this.duration);
  }

  /** Call it after `frames`. */
  result(): SimulationResult {
    const simulation = this.#simulation;
    const { rig, stepper } = simulation;
    const [checkpoint] = this.#checkpoints;
    const window =
      checkpoint && simulation.problems().length === 0
        ? timingWindow(rig, checkpoint, Math.min(stepper.t, checkpoint.t + rig.scenario.jump.period))
        : { early: 0, late: 0 };
    return { summary: simulation.summary(window, this.#ropeSource), shapes: plainShapes(rig.body), frames: this.#kept };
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
