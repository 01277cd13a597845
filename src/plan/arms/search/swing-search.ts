import { evolve } from '../../../math/evolution.js';
import { costOf, type Residuals, type SolverOptions, solveLeastSquares } from '../../../math/least-squares.js';
import { linspace, TURN } from '../../../math/numbers.js';
import type { Random } from '../../../math/random.js';
import { hangingStates } from '../../../sim/start.js';
import { both, cornerVariants, livelyFloor, NOMINAL, type Variant, varied } from '../../checks/variants.js';
import { CLEARANCE, SPIN_UP_SKIPS, sizeOf } from '../../tuning.js';
import { ReportingTally, type SearchReport, Tally } from '../costs/cost.js';
import { tallyArms } from '../costs/limits.js';
import { armLoadsOf, tallyMotors, tallyViolence } from '../costs/motors.js';
import { tallyRope } from '../costs/rope.js';
import { entryTimes, tallyEntry } from '../costs/swing.js';
import { type Drive, steadyDrive, wholeDrive } from '../motion/drive.js';
import { TUNED_RULES } from '../motion/rules.js';
import { decodeSwing, LATER_COORDINATES, SWING_SPANS, type SwingChoice } from '../motion/swing-coordinates.js';
import { openingAlone, WholeMotion } from '../motion/whole-motion.js';
import type { Progress } from '../planning-model.js';
import { type Fidelity, launchedTrial, runTrials, type Trial } from '../trial/trial.js';
import type { RopeWindow } from '../trial/window.js';
import { cautious, STRAIN, SWING_SEARCH } from '../tuning.js';
import type { LoopResult } from './loop-search.js';

/** What one stage of the search simulates and weighs. */
interface SwingStage extends Fidelity {
  corners: number;
  /** After the first pass. */
  jumps: number;
  limitWeight: number;
  /** Whether the floor is lively. */
  bounces?: boolean;
}

export interface SwingResult {
  choice: SwingChoice;
  /** Absent for a guess that was not searched from. */
  report?: SearchReport;
}

const SEARCHED_SKIPS = SPIN_UP_SKIPS + 2;

/** Tallies each of several points. One may be short, and then has the rest of the first choice's. */
type Objective = (points: number[][], tallyOf?: () => Tally) => Tally[];

const asResiduals =
  (objective: Objective): Residuals =>
  (points) =>
    objective(points).map(({ residuals }) => residuals);

const firstPassOf = ({ point }: SwingChoice): number[] => point.slice(0, -LATER_COORDINATES);

const withPoint = (choice: SwingChoice, point: number[]): SwingChoice => ({
  ...choice,
  point: [...point, ...choice.point.slice(point.length)],
});

/** Searches for the swing that lifts the rope from behind the heels into its steady turning. */
export class SwingSearch {
  private readonly steady: LoopResult;
  private readonly caution: number;
  private readonly strains: number;
  private readonly gapAim: number;
  private readonly corners: Variant[];
  /** In the windows of the first skips: the rope as given and at the searched corners, once it has settled. */
  private readonly settled: Map<Variant, RopeWindow[]>;

  /** `strains` is how many designs before this one strained the arms. */
  constructor(steady: LoopResult, caution: number, strains = 0) {
    const { scenario, jump } = steady.model;
    const { period } = jump;
    const { rig } = steadyDrive(steady.model, steady);
    const { least, perSize, overLoop } = CLEARANCE.swingAim;
    this.steady = steady;
    this.caution = caution;
    this.strains = strains;
    this.gapAim = cautious(caution).gap * Math.min(least + perSize * sizeOf(scenario), steady.gap + overLoop);
    const [late, early, ...others] = cornerVariants(scenario);
    const sooner = SWING_SEARCH.lateness * Math.sqrt(steady.ropeLength / scenario.world.gravity);
    this.corners = [late, { ...early, delay: both(-scenario.robot.handError.delay - sooner) }, ...others];
    const settled = this.fidelityOf(SWING_SEARCH.settled);
    const takeoffs = Array.from({ length: SEARCHED_SKIPS }, (_, skip) => (settled.jumps + skip) * period);
    const ends = entryTimes(jump, takeoffs, SEARCHED_SKIPS);
    const variants = [NOMINAL, ...this.corners];
    const runs = runTrials(variants.map((variant) => launchedTrial(jump, rig, variant, settled, ends)));
    // A rope that starts from rest has made one turn by its first pass.
    const fromRest = (window: RopeWindow): RopeWindow => ({
      ...window,
      angle: window.angle - TURN * (settled.jumps - 1),
    });
    this.settled = new Map(variants.map((variant, i) => [variant, runs[i].map(fromRest)]));
  }

  /** Gets one rope over, and then two ropes on time. */
  find(guess: SwingChoice, progress: Progress): SwingResult {
    const { sketch } = SWING_SEARCH;
    progress('Searching for the swing', 0);
    const residuals = asResiduals(this.objective(guess, sketch));
    const sketched = withPoint(guess, solveLeastSquares({ residuals }, firstPassOf(guess), sketch).point);
    const head = firstPassOf(sketched);
    const later = asResiduals(this.objective(sketched, SWING_SEARCH.whole));
    const { point } = solveLeastSquares(
      { residuals: (points) => later(points.map((each) => [...head, ...each])) },
      guess.point.slice(head.length),
      { iterations: SWING_SEARCH.turning },
    );
    return this.settle(withPoint(guess, [...head, ...point]), progress);
  }

  /** A local search for the whole start. */
  settle(from: SwingChoice, progress: Progress): SwingResult {
    const { whole } = SWING_SEARCH;
    return this.solve(from, whole, { ...whole, onProgress: (share) => progress('Searching for the swing', share) });
  }

  /** A global search for the first passes, from where a local one has stuck. */
  explore(from: SwingChoice, random: Random, progress: Progress): SwingResult {
    const { evolution } = SWING_SEARCH;
    const residuals = asResiduals(this.objective(from, evolution));
    const onProgress = (share: number): void => progress('Searching widely for the swing', share);
    const { point } = evolve((points) => residuals(points).map(costOf), from.point, {
      ...evolution,
      random,
      onProgress,
    });
    return this.settle(withPoint(from, point), progress);
  }

  /** A search that takes no slopes, for a swing that suits the smooth ropes and not the check's. */
  harden(from: SwingChoice, random: Random, progress: Progress): SwingResult {
    const { stages, ...options } = SWING_SEARCH.hardening;
    const objectives = stages.map((stage) => asResiduals(this.objective(from, stage)));
    const onProgress = (share: number): void => progress('Hardening the swing', share);
    let generation = 0;
    const costsOf = (points: number[][]): number[] => objectives[generation++ % stages.length](points).map(costOf);
    const { mean } = evolve(costsOf, from.point, { ...options, random, onProgress });
    return this.solve(withPoint(from, mean), stages[0], { iterations: 0 });
  }

  /** Searches on, against more ropes, which are finer and hardly damped. One that is `held` moves no more than it must. */
  refine(choice: SwingChoice, progress: Progress, held = false): SwingResult {
    const { rough, exact, ...options } = SWING_SEARCH.refining;
    const onProgress = (share: number): void => progress('Refining the swing', share);
    return this.solve(
      choice,
      rough,
      { ...options, tether: held ? SWING_SEARCH.heldTether : undefined, onProgress },
      exact,
    );
  }

  /** A swing as it is, with what it misses. */
  measure(choice: SwingChoice): SwingResult {
    return this.solve(choice, SWING_SEARCH.whole, { iterations: 0 });
  }

  private solve(choice: SwingChoice, rough: SwingStage, options: SolverOptions, exact?: SwingStage[]): SwingResult {
    const cheap = this.objective(choice, rough);
    const dear = exact?.map((stage) => this.objective(choice, stage));
    const { point, status } = solveLeastSquares(
      { residuals: asResiduals(cheap), exact: dear?.map(asResiduals) },
      choice.point,
      options,
    );
    const tally = new ReportingTally(this.steady.model.scenario);
    for (const objective of dear ?? [cheap]) objective([point], () => tally);
    return { choice: { ...choice, point }, report: tally.report(status) };
  }

  private fidelityOf(stage: SwingStage): SwingStage {
    return { ...stage, ample: CLEARANCE.ample * this.gapAim };
  }

  private objective(choice: SwingChoice, stage: SwingStage): Objective {
    const { steady, gapAim } = this;
    const { model } = steady;
    const driveAt = (point: number[]): Drive & { motion: WholeMotion } => {
      const { design, posing, skipping } = decodeSwing(model, steady, withPoint(choice, point));
      const motion = new WholeMotion(openingAlone(model, design, SEARCHED_SKIPS), design, TUNED_RULES, skipping);
      return { motion, ...wholeDrive(model, motion, posing, stage.jumps + SWING_SEARCH.followedJumps) };
    };
    const { fromHeight, share } = SWING_SEARCH.highJump;
    const spareHeight = share * Math.max(0, model.jump.soleHeight - fromHeight * model.scenario.robot.shoulderHeight);
    const first = driveAt(choice.point);
    const variants = stage.corners > 0 ? this.corners.slice(0, stage.corners) : [NOMINAL];
    const rigs = variants.map((variant) =>
      varied(first.rig, stage.bounces ? { ...variant, bounce: livelyFloor(model.scenario) } : variant),
    );
    const atRest = hangingStates(rigs, stage.links, 0);
    const entryOf = ({ skips }: WholeMotion): number[] =>
      entryTimes(
        model.jump,
        skips.map(({ takeoff }) => takeoff),
        stage.jumps,
      );
    const entered = entryOf(first.motion).length;
    const fidelity = this.fidelityOf(stage);
    const trialsOf = ({ motion, rig: { body } }: typeof first): Trial[] => {
      const knots = linspace(motion.takeoff - motion.design.swing.duration, motion.takeoff, SWING_SPANS.arm + 1);
      const windowEnds = [...knots.slice(SWING_SEARCH.idleKnots, -1), ...entryOf(motion)];
      return rigs.map((rig, i) => ({
        rig: { ...rig, motion, body },
        fidelity,
        start: { ...atRest[i], t: knots[0] },
        windowEnds,
      }));
    };
    return (points, tallyOf = () => new Tally(model.scenario)) => {
      const drives = points.map(driveAt);
      const measured = runTrials(drives.flatMap(trialsOf));
      return drives.map(({ track }, i) => {
        const tally = tallyOf();
        tally.weight = stage.limitWeight * STRAIN.limits ** this.strains;
        tally.room = STRAIN.room ** this.strains;
        const loads = armLoadsOf(model, track);
        tallyArms(tally, model, track);
        tallyViolence(tally, loads);
        tally.weight = model.motorWeight * cautious(this.caution).motors * STRAIN.motors ** this.strains;
        tallyMotors(tally, loads);
        tally.weight = 1;
        for (const [rope, variant] of variants.entries()) {
          const windows = measured[i * variants.length + rope];
          for (const window of windows.slice(0, -entered)) tallyRope(tally, window, gapAim);
          tallyEntry(tally, windows.slice(-entered), this.settled.get(variant) as RopeWindow[], gapAim, spareHeight);
        }
        return tally;
      });
    };
  }
}
