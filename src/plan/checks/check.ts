import type { Finding } from '../../findings/finding.js';
import { least, linspace } from '../../math/numbers.js';
import type { Body } from '../../model/body.js';
import type { TimingWindow } from '../../model/clearance.js';
import type { Scenario } from '../../model/scenario.js';
import { worded } from '../../model/verdict.js';
import type { RopeState } from '../../sim/kernel/chain.js';
import type { Rig } from '../../sim/kernel/stepper.js';
import { SimulationBatch } from '../../sim/simulation.js';
import { spinningState } from '../../sim/start.js';
import { timingWindows } from '../../sim/window.js';
import { steadyDrive } from '../arms/motion/drive.js';
import { type HeldDesign, steadyRig } from '../arms/motion/loop.js';
import type { WholeMotion } from '../arms/motion/whole-motion.js';
import type { PlanningModel } from '../arms/planning-model.js';
import { travelled } from '../gait/travelling.js';
import { CHECK, CHECK_LINKS, INSTANTS, UNSEEN } from '../tuning.js';
import { demandFindings, type HandDemands, handDemands, wholeDemands } from './demands.js';
import { unseenVariants } from './unseen.js';
import { type Course, caseFindings, courseOf, hasFailed, type Outcome, VariantRuns } from './variant-run.js';
import { checkedVariants } from './variants.js';

export interface VariantCheck extends Outcome {
  timingWindow: TimingWindow;
  leastTension: number;
  /** At one hand, up to the last landing. */
  peakForce: number;
  peakPower: number;
  meanPower: number;
  /** After the last landing, when the toes stop the rope. */
  stopPeakForce: number;
}

/** The worst of each figure over all variants. */
export interface Check extends Omit<VariantCheck, 'variant' | 'firstTrip' | 'problems'> {
  demands: HandDemands;
  variants: VariantCheck[];
}

/** Runs the course and on to `end`. Power and the timing window are those from `from`, a period before the landing. */
function measure(runs: VariantRuns, course: Course, from: number, end: number): VariantCheck[] {
  const { batch } = runs;
  batch.advanceTo(from);
  const before = batch.runs.map(({ stepper, loads }) => ({ state: stepper.state(), work: loads.left.work }));
  const outcomes = runs.run(course);
  const powers = batch.runs.map(({ loads }, i) => (loads.left.work - before[i].work) / (course.landing - from));
  const windows = timingWindows(
    batch.runs.map(({ rig }) => rig),
    before.map(({ state }) => state),
    course.landing,
  );
  batch.advanceTo(end);
  return batch.runs.map((simulation, i) => {
    const { loads, incidents } = simulation;
    const { peakForce, peakPower, stopPeakForce } = loads.hands().left;
    // A rope can still be torn in the stop.
    const outcome = hasFailed(outcomes[i]) ? outcomes[i] : { ...outcomes[i], ...worded(simulation.findings()) };
    return {
      ...outcome,
      timingWindow: hasFailed(outcome) ? { early: 0, late: 0 } : windows[i],
      leastTension: incidents.leastTension,
      peakForce,
      peakPower,
      meanPower: powers[i],
      stopPeakForce,
    };
  });
}

function combine(demands: HandDemands, ofMotion: Finding[], variants: VariantCheck[]): Check {
  const lowest = (read: (check: VariantCheck) => number): number => Math.min(...variants.map(read));
  return {
    findings: caseFindings(variants, 'checked', ofMotion),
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

export const failedShare = ({ variants }: Check): number => variants.filter(hasFailed).length / variants.length;

export interface CheckedPlan {
  motion: WholeMotion;
  rig: Rig;
  check: Check;
}

/** Simulates the whole motion from rest, finely, with a solid body, for every variant. A posed body says itself what it cannot do. */
export function checkWhole(
  model: PlanningModel,
  scenario: Scenario,
  motion: WholeMotion,
  { body, findings = [] }: { body: Body; findings?: readonly Finding[] },
): CheckedPlan {
  const { takeoff, landing, lastSkip, duration, design } = motion;
  const rig = { ...steadyRig(model, design, body), scenario, motion: travelled(motion) };
  const runs = new VariantRuns(rig, checkedVariants(rig.scenario), CHECK_LINKS);
  const variants = measure(runs, courseOf(motion), Math.max(takeoff, landing - lastSkip.jump.period), duration);
  const demands = wholeDemands(model, motion);
  const ofMotion = [...demandFindings(model, demands), ...findings];
  return { motion, rig, check: combine(demands, ofMotion, variants) };
}

/** The same for the steady cycle alone, after the rope has had a few turns to lock on, with the unseen cases too. */
export function checkSteady(model: PlanningModel, design: HeldDesign): Check {
  const { scenario, jump } = model;
  const { period, flightTime } = jump;
  const { rig } = steadyDrive(model, design);
  const landing = (CHECK.steadyJumps - 1) * period + flightTime;
  const course = { landing, passes: CHECK.steadyJumps * scenario.jump.turns };
  const settled =
    (links: number) =>
    (rigs: Rig[]): RopeState[] => {
      const free = rigs.map((each) => ({ ...each, body: undefined }));
      const starts = free.map((each) => spinningState(each, links, -CHECK.settlingJumps * period, jump.ropeSpin(0)));
      const settling = new SimulationBatch(free, starts);
      settling.advanceTo(0);
      return settling.runs.map(({ stepper }) => stepper.state());
    };
  const runs = new VariantRuns(rig, checkedVariants(scenario), settled(CHECK_LINKS));
  const demands = handDemands(model, rig.motion, linspace(0, period, INSTANTS.check.cycle));
  const check = combine(demands, demandFindings(model, demands), measure(runs, course, landing - period, landing));
  if (check.findings.length > 0) return check;
  const unseen = new VariantRuns(rig, unseenVariants(scenario), settled(UNSEEN.links)).run(course);
  return { ...check, findings: caseFindings(unseen, 'unseen') };
}
