import { centimetres, rounded } from '../math/format.js';
import { least, linspace } from '../math/numbers.js';
import type { Rig } from '../sim/kernel/stepper.js';
import { Simulation } from '../sim/simulation.js';
import { hangingState, spinningState } from '../sim/start.js';
import { type HandDemands, handDemands, type Skipper } from './skipper.js';
import { type SteadyDesign, steadyRig } from './steady.js';
import { type Course, type VariantCheck, VariantRun } from './variant-run.js';
import { CHECKED_VARIANTS, varied } from './variants.js';
import type { WholeMotion } from './whole-motion.js';

/** More links than any search has, at the simulator's own step. */
export const CHECK_LINKS = 48;
const STEADY_JUMPS = 10;
const OPENING_SKIPS = 2;

/** The worst of each figure over all variants. */
export interface Check extends Omit<VariantCheck, 'variant' | 'firstTrip'> {
  demands: HandDemands;
  variants: VariantCheck[];
}

function demandProblems({ scenario: { robot } }: Skipper, { overreach, speed, acceleration }: HandDemands): string[] {
  const problems: string[] = [];
  if (overreach > 0) problems.push(`The hands must go ${centimetres(overreach)} beyond the arms' reach.`);
  if (speed > robot.maxHandSpeed) {
    problems.push(
      `The hands must move at ${rounded(speed, 3)} m/s, over robot.maxHandSpeed (${robot.maxHandSpeed} m/s).`,
    );
  }
  if (acceleration > robot.maxHandAcceleration) {
    problems.push(
      `The hands must accelerate at ${rounded(acceleration, 3)} m/s², over robot.maxHandAcceleration (${robot.maxHandAcceleration} m/s²).`,
    );
  }
  return problems;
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
  constructor(skipper: Skipper, motion: WholeMotion, rig: Rig, bodyProblems?: readonly string[]) {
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
      ...linspace(0, Math.min(landing, steadyFrom + jump.period), 1200),
      ...linspace(landing, landing + 2 * jump.period, 200),
    ];
    this.demands = handDemands(bodyProblems ? { ...skipper, overreach: () => 0 } : skipper, motion, times, false);
    this.motionProblems = [...demandProblems(skipper, this.demands), ...(bodyProblems ?? [])];
  }

  /** Runs the start and the first steady skips, where most poor plans show. */
  begin(): void {
    const { steadyFrom, jump } = this.motion;
    const until = Math.min(this.course.lastTakeoff, steadyFrom + OPENING_SKIPS * jump.period);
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
export function checkSteady(skipper: Skipper, design: SteadyDesign): Check {
  const { period, flightTime } = skipper.jump;
  const { turns } = skipper.scenario.jump;
  const rig = steadyRig(skipper, design);
  const landing = (STEADY_JUMPS - 1) * period + flightTime;
  const course = { lastTakeoff: landing - period, landing, end: landing, passes: STEADY_JUMPS * turns };
  const variants = CHECKED_VARIANTS.map((variant) => {
    const free = { ...varied(rig, variant), body: undefined };
    const spin = skipper.jump.ropeSpin(0);
    const settling = new Simulation(free, spinningState(free, CHECK_LINKS, -4 * period, spin));
    settling.advanceTo(0);
    return new VariantRun(varied(rig, variant), settling.stepper.state(), variant).finish(course);
  });
  const demands = handDemands(skipper, rig.motion, linspace(0, period, 100), true);
  return combine(demands, demandProblems(skipper, demands), variants);
}
