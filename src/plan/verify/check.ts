import { least, linspace } from '../../math/numbers.js';
import type { Rig } from '../../sim/kernel/stepper.js';
import { Simulation } from '../../sim/simulation.js';
import { hangingState, spinningState } from '../../sim/start.js';
import { type SteadyDesign, steadyRig } from '../motion/loop.js';
import type { WholeMotion } from '../motion/whole-motion.js';
import type { PlanningModel } from '../planning-model.js';
import { CHECK, CHECK_LINKS, CHECKED_VARIANTS, INSTANTS } from '../tuning.js';
import { varied } from '../variants.js';
import { demandProblems, type HandDemands, handDemands } from './demands.js';
import { type Course, type VariantCheck, VariantRun } from './variant-run.js';

/** The worst of each figure over all variants. */
export interface Check extends Omit<VariantCheck, 'variant' | 'firstTrip'> {
  demands: HandDemands;
  variants: VariantCheck[];
}

function combine(demands: HandDemands, motionProblems: string[], variants: VariantCheck[]): Check {
  const failed = variants.filter(({ problems }) => problems.length > 0);
  const others = failed.length > 1 ? [`${failed.length} of the ${variants.length} checked ropes and floors fail.`] : [];
  const first = failed
    .slice(0, 1)
    .flatMap(({ variant, problems }) => problems.map((problem) => `With ${variant}: ${problem}`));
  const lowest = (read: (check: VariantCheck) => number): number => Math.min(...variants.map(read));
  return {
    problems: [...motionProblems, ...first, ...others],
    turns: lowest(({ turns }) => turns),
    clearance: least(variants, ({ clearance }) => clearance.minimum).clearance,
    timingWindow: {
      early: lowest(({ timingWindow }) => timingWindow.early),
      late: lowest(({ timingWindow }) => timingWindow.late),
    },
    leastTension: lowest(({ leastTension }) => leastTension),
    peakForce: -lowest(({ peakForce }) => -peakForce),
    stopPeakForce: -lowest(({ stopPeakForce }) => -stopPeakForce),
    peakPower: -lowest(({ peakPower }) => -peakPower),
    meanPower: -lowest(({ meanPower }) => -meanPower),
    demands,
    variants,
  };
}

/** The closest call so far, or the first trip. */
export interface Standing {
  /** The clearance, less 1 for a failure of the rope and 1 for one of the motion. */
  margin: number;
  t: number;
}

/** Simulates the whole motion from rest, finely, with a solid body, for every variant. The verdict comes from this alone. */
export class WholeCheck {
  private readonly motion: WholeMotion;
  private readonly runs: VariantRun[];
  private readonly course: Course;
  private readonly demands: HandDemands;
  private readonly motionProblems: string[];

  /** `bodyProblems` are what a posed body cannot do. It knows its reach better than the search's estimate does. */
  constructor(model: PlanningModel, motion: WholeMotion, rig: Rig, bodyProblems?: readonly string[]) {
    const { takeoff, steadyFrom, landing, duration, skips, jump } = motion;
    this.motion = motion;
    const lastTakeoff = Math.max(takeoff, landing - jump.period);
    this.course = { lastTakeoff, landing, end: duration, passes: skips * rig.scenario.jump.turns };
    this.runs = CHECKED_VARIANTS.map((variant) => {
      const changed = varied(rig, variant);
      return new VariantRun(changed, hangingState(changed, CHECK_LINKS, 0), variant);
    });
    // The skips between the first and the last are all alike.
    const times = [
      ...linspace(0, Math.min(landing, steadyFrom + jump.period), INSTANTS.check.start),
      ...linspace(landing, landing + INSTANTS.check.stopJumps * jump.period, INSTANTS.check.stop),
    ];
    this.demands = handDemands(bodyProblems ? { ...model, overreach: () => 0 } : model, motion, times, false);
    this.motionProblems = [...demandProblems(model, this.demands), ...(bodyProblems ?? [])];
  }

  /** Runs the start and the first steady skips, where most poor plans show. */
  begin(): void {
    const { steadyFrom, jump } = this.motion;
    const until = Math.min(this.course.lastTakeoff, steadyFrom + CHECK.openingSkips * jump.period);
    for (const { simulation } of this.runs) simulation.advanceTo(until);
  }

  standing(): Standing {
    const standings = this.runs.map(({ simulation }) => {
      const { minimum, t } = simulation.incidents.clearance();
      const failures = simulation.problems().length > 0 ? 1 : 0;
      return { t: simulation.incidents.trips[0]?.t ?? t, margin: minimum - failures };
    });
    const worst = least(standings, ({ margin }) => margin);
    return this.motionProblems.length > 0 ? { ...worst, t: 0, margin: worst.margin - 1 } : worst;
  }

  finish(onProgress: (share: number) => void): Check {
    const variants = this.runs.map((run, index) => {
      onProgress(index / this.runs.length);
      return run.finish(this.course);
    });
    return combine(this.demands, this.motionProblems, variants);
  }
}

/** The same for the steady cycle alone, after the rope has had a few turns to lock on. */
export function checkSteady(model: PlanningModel, design: SteadyDesign): Check {
  const { period, flightTime } = model.jump;
  const { turns } = model.scenario.jump;
  const rig = steadyRig(model, design);
  const landing = (CHECK.steadyJumps - 1) * period + flightTime;
  const course = { lastTakeoff: landing - period, landing, end: landing, passes: CHECK.steadyJumps * turns };
  const variants = CHECKED_VARIANTS.map((variant) => {
    const free = { ...varied(rig, variant), body: undefined };
    const spin = model.jump.ropeSpin(0);
    const settling = new Simulation(free, spinningState(free, CHECK_LINKS, -CHECK.settlingJumps * period, spin));
    settling.advanceTo(0);
    return new VariantRun(varied(rig, variant), settling.stepper.state(), variant).finish(course);
  });
  const demands = handDemands(model, rig.motion, linspace(0, period, INSTANTS.check.cycle), true);
  return combine(demands, demandProblems(model, demands), variants);
}
