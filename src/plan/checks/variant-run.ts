import { type Finding, inTimeOrder } from '../../findings/finding.js';
import { marksOf } from '../../findings/marks.js';
import type { Clearance } from '../../geometry/scanner.js';
import { type Findings, worded } from '../../model/verdict.js';
import type { RopeState } from '../../sim/kernel/chain.js';
import type { Rig } from '../../sim/kernel/stepper.js';
import { SimulationBatch } from '../../sim/simulation.js';
import { hangingStates } from '../../sim/start.js';
import { landingOf, type WholeMotion } from '../arms/motion/whole-motion.js';
import { CLEARANCE } from '../tuning.js';
import { type Variant, varied } from './variants.js';

/** Whether one rope made the skips. */
export interface Outcome extends Findings {
  variant: string;
  /** Passes under the feet. */
  turns: number;
  clearance: Clearance;
  firstTrip?: number;
}

/** Up to a landing, and the passes that the rope must have made by then. */
export interface Course {
  landing: number;
  passes: number;
}

export const courseOf = (motion: WholeMotion, skips = motion.skips.length): Course => ({
  landing: landingOf(motion.skips[skips - 1]),
  passes: motion.passesIn(skips),
});

/** The same motion in several worlds at once, with a solid body. */
export class VariantRuns {
  readonly batch: SimulationBatch;
  private readonly variants: readonly Variant[];
  private readonly turnsBefore: number[];

  /** A number of links starts each rope at rest. */
  constructor(rig: Rig, variants: readonly Variant[], start: number | ((rigs: Rig[]) => RopeState[])) {
    const rigs = variants.map((variant) => varied(rig, variant));
    this.variants = variants;
    const starts = typeof start === 'number' ? hangingStates(rigs, start, 0) : start(rigs);
    this.batch = new SimulationBatch(rigs, starts, { dropsFailed: true });
    // A rope at rest may hang a hair to either side of straight down.
    this.turnsBefore = this.batch.runs.map(({ turning }) => (turning.underway ? turning.laps : 0));
  }

  run({ landing, passes }: Course): Outcome[] {
    this.batch.advanceTo(landing);
    return this.batch.runs.map((simulation, i) => {
      const { turning, incidents } = simulation;
      const turns = turning.laps - this.turnsBefore[i];
      const findings = simulation.findings();
      const clearance = incidents.clearance();
      const { part, minimum, t } = clearance;
      if (findings.length === 0 && turns !== passes) findings.push({ check: 'passes', value: turns, limit: passes });
      if (findings.length === 0 && minimum < CLEARANCE.least)
        findings.push({ check: 'near miss', part, t, value: minimum, limit: CLEARANCE.least });
      return {
        variant: this.variants[i].name,
        ...worded(findings),
        turns,
        clearance,
        firstTrip: incidents.trips[0]?.t,
      };
    });
  }
}

export const hasFailed = ({ findings }: Outcome): boolean => findings.length > 0;

/** Those of the motion and of the first rope that fails, and last of all how many ropes fail. */
export function caseFindings(
  outcomes: readonly Outcome[],
  kind: 'checked' | 'unseen',
  ofMotion: Finding[] = [],
): Finding[] {
  const failed = outcomes.filter(hasFailed);
  const ofFirst = failed[0]?.findings.map((finding) => ({ ...finding, variant: failed[0].variant })) ?? [];
  // What no figure marks is a fault of the whole motion, and comes first.
  const findings = inTimeOrder([...ofMotion, ...ofFirst], (finding) => marksOf([finding])[0]?.t);
  if (failed.length === 0) return findings;
  return [...findings, { check: 'failed cases', value: failed.length, count: outcomes.length, kind }];
}
