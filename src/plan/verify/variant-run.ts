import type { Clearance } from '../../geometry/scanner.js';
import { centimetres, seconds } from '../../math/format.js';
import { TURN } from '../../math/numbers.js';
import type { TimingWindow } from '../../model/clearance.js';
import type { RopeState } from '../../sim/kernel/chain.js';
import type { Rig } from '../../sim/kernel/stepper.js';
import { Simulation } from '../../sim/simulation.js';
import { timingWindow } from '../../sim/window.js';
import { CLEARANCE } from '../tuning.js';
import type { Variant } from '../variants.js';

export interface VariantCheck {
  variant: string;
  problems: string[];
  /** Passes under the feet. */
  turns: number;
  clearance: Clearance;
  firstTrip?: number;
  timingWindow: TimingWindow;
  leastTension: number;
  /** At one hand, up to the last landing. */
  peakForce: number;
  peakPower: number;
  meanPower: number;
  /** After the last landing, when the toes stop the rope. */
  stopPeakForce: number;
}

export interface Course {
  /** Of the last whole jump, and the last landing. */
  lastTakeoff: number;
  landing: number;
  end: number;
  passes: number;
}

/** One rope on its way through a check. */
export class VariantRun {
  private readonly variant: Variant;
  readonly simulation: Simulation;
  private readonly turnsBefore: number;

  constructor(rig: Rig, start: RopeState, variant: Variant) {
    this.variant = variant;
    this.simulation = new Simulation(rig, start);
    const { underway, angle } = this.simulation.turning;
    // A rope at rest may hang a hair to either side of straight down.
    this.turnsBefore = underway ? Math.floor(angle / TURN) : 0;
  }

  finish(course: Course): VariantCheck {
    const { simulation } = this;
    const { rig, stepper, turning, loads, incidents } = simulation;
    simulation.advanceTo(course.lastTakeoff);
    const [lastJump, workBefore] = [stepper.state(), loads.left.work];
    simulation.advanceTo(course.landing);
    const turns = Math.floor(turning.angle / TURN) - this.turnsBefore;
    const meanPower = (loads.left.work - workBefore) / (course.landing - course.lastTakeoff);
    simulation.advanceTo(course.end);

    const { peakForce, peakPower, stopPeakForce } = loads.hands().left;
    const problems = simulation.problems();
    const clearance = incidents.clearance();
    if (problems.length === 0 && turns !== course.passes)
      problems.push(`The rope passes the feet ${turns} times, not ${course.passes}.`);
    if (problems.length === 0 && clearance.minimum < CLEARANCE.least) {
      problems.push(
        `The rope misses the ${clearance.part} by only ${centimetres(clearance.minimum)} at t = ${seconds(clearance.t)}; ${centimetres(CLEARANCE.least)} is the least that counts.`,
      );
    }
    return {
      ...{ variant: this.variant.name, problems, turns, clearance, firstTrip: incidents.trips[0]?.t },
      timingWindow: problems.length === 0 ? timingWindow(rig, lastJump, course.landing) : { early: 0, late: 0 },
      ...{ leastTension: incidents.leastTension, peakForce, peakPower, meanPower, stopPeakForce },
    };
  }
}
