import { CONTROL_RATE, type Measurement } from '../../../control/messages.js';
import { SCENE_STEP } from '../../../io/export/mjcf/rope.js';
import type { Plant } from '../plant.js';

export const STEPS_PER_TICK = Math.round(1 / CONTROL_RATE / SCENE_STEP);

export interface Sensors<State extends Measurement = Measurement> {
  blank(): State;
  /** Called at the start, and then once a tick. */
  measure(plant: Plant, out: State): void;
}

/** What the controller is told: each measurement, once its delay has passed. */
export class DelayLine {
  private readonly sensors: Sensors;
  private readonly delaySteps: number;
  private readonly first: Measurement;
  /** Those on their way, by the tick at which they arrive. */
  private readonly pending: Measurement[];

  constructor(plant: Plant, sensors: Sensors, delay: number) {
    const blank = (): Measurement => Object.assign(sensors.blank(), { delay });
    this.sensors = sensors;
    this.delaySteps = Math.round(delay / SCENE_STEP);
    this.pending = Array.from({ length: Math.ceil(this.delaySteps / STEPS_PER_TICK) + 1 }, blank);
    this.first = blank();
    sensors.measure(plant, this.first);
  }

  /** Call it after every step. */
  observe(plant: Plant): void {
    const arrival = (plant.steps + this.delaySteps) / STEPS_PER_TICK;
    if (Number.isInteger(arrival)) this.sensors.measure(plant, this.pending[arrival % this.pending.length]);
  }

  /** At a tick. Until the delay has passed, it is the first state again. */
  latest({ steps }: Plant): Measurement {
    return steps <= this.delaySteps ? this.first : this.pending[(steps / STEPS_PER_TICK) % this.pending.length];
  }
}
