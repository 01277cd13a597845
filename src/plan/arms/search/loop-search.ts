import {
  costOf,
  type Residuals,
  type SolverOptions,
  type SolverStatus,
  solveLeastSquares,
} from '../../../math/least-squares.js';
import { clamp, least } from '../../../math/numbers.js';
import { cornerVariants } from '../../checks/variants.js';
import { CLEARANCE, sizeOf } from '../../tuning.js';
import { ReportingTally, type SearchReport, Tally } from '../costs/cost.js';
import { keepsLimits, tallyArms } from '../costs/limits.js';
import { passError, type RopeTurn, tallyDesign, tallyTurn } from '../costs/loop.js';
import { armLoadsOf, tallyMotors, tallyWaist } from '../costs/motors.js';
import type { ArmTrack } from '../motion/arm-track.js';
import { steadyDrive } from '../motion/drive.js';
import type { HeldDesign } from '../motion/loop.js';
import { decodeLoop, LOOP_COORDINATES, type LoopChoice, RHYTHM_COORDINATES } from '../motion/loop-coordinates.js';
import type { ModelFamily, PlanningModel, Progress } from '../planning-model.js';
import { type Fidelity, launchedTrial, runTrials } from '../trial/trial.js';
import { cautious, LOOP_SEARCH, TRIAL } from '../tuning.js';
import { tallyRoom } from './hold-search.js';

/** A loop, and the coordinates of its jump among a family's. */
export interface CycleChoice extends LoopChoice {
  jump: number[];
}

/** A design, and how it did in the search's finest trials. */
export interface LoopResult<Model extends PlanningModel = PlanningModel> extends HeldDesign {
  model: Model;
  choice: CycleChoice;
  /** Whether the rope keeps turning with the hands. */
  locks: boolean;
  staysTaut: boolean;
  keepsLimits: boolean;
  gap: number;
  /** Whether that gap is near enough to its aim. */
  isClear: boolean;
  cost: number;
  report: SearchReport;
}

interface LoopFidelity extends Fidelity {
  /** Measured, after those that the rope gets to find its lag. */
  jumps: number;
}

interface Evaluation<Model> {
  model: Model;
  design: HeldDesign;
  track: ArmTrack;
  /** For each of the ropes. */
  ropes: RopeTurn[][];
}

const chunks = <Item>(items: readonly Item[], size: number): Item[][] =>
  Array.from({ length: items.length / size }, (_, i) => items.slice(i * size, (i + 1) * size));

/** Gravity makes a slow rope take many more turns to find its lag. */
const jumpsFor = ({ jump, scenario }: PlanningModel, most: number): number =>
  clamp(Math.round((most * jump.turnTime ** 2) / sizeOf(scenario)), most * LOOP_SEARCH.leastJumpShare, most);

/** Searches for the hand loop, the arms' hold, the rope's length and the jump's timing, and for the jump if it is free. */
export class LoopSearch<Model extends PlanningModel> {
  private readonly family: ModelFamily<Model>;
  private readonly caution: number;

  /** With more `caution` it asks for more room for the rope, and minds the motors less. One that `keepsHolds` varies only the loop. */
  constructor(
    family: ModelFamily<Model>,
    caution: number,
    private readonly keepsHolds = false,
  ) {
    this.family = family;
    this.caution = caution;
  }

  find(from: CycleChoice, progress: Progress, options: SolverOptions = LOOP_SEARCH.first): LoopResult<Model> {
    const result = this.solve(from, undefined, {
      ...options,
      onProgress: (share) => progress('Searching for the hand loop', share),
    });
    return result.isClear ? result : this.refine(result.choice, 0, progress);
  }

  /** Searches on from a design, and holds it to a finer rope that is not damped. Each round watches more jumps. */
  refine(from: CycleChoice, round: number, progress: Progress): LoopResult<Model> {
    return this.solve(from, round, {
      ...LOOP_SEARCH.refining,
      onProgress: (share) => progress('Refining the hand loop', share),
    });
  }

  private solve(from: CycleChoice, round: number | undefined, options: SolverOptions): LoopResult<Model> {
    const first = this.family.at(from.jump);
    const { rough, fine } = LOOP_SEARCH;
    const finely: LoopFidelity = {
      links: fine.links[(round ?? 0) % fine.links.length],
      stepFactor: fine.stepFactor,
      jumps: (1 + (round ?? 0)) * jumpsFor(first, fine.jumps),
    };
    const split = this.keepsHolds ? LOOP_COORDINATES : from.point.length;
    const beats = first.scenario.jump.turns > 1 ? RHYTHM_COORDINATES : 0;
    const rhythm = Array.from({ length: beats }, (_, i) => from.rhythm?.[i] ?? 0);
    const choiceAt = (point: number[]): CycleChoice => ({
      ...from,
      point: [...point.slice(0, split), ...from.point.slice(split)],
      rhythm: point.slice(split, split + beats),
      jump: point.slice(split + beats),
    });
    const residualsAt =
      (fidelity: LoopFidelity): Residuals =>
      (points) =>
        this.evaluate(points.map(choiceAt), fidelity).map(
          (evaluation) => this.tally(new Tally(first.scenario), evaluation).residuals,
        );
    const problem = {
      residuals: residualsAt({ ...rough, jumps: jumpsFor(first, rough.jumps) }),
      exact: round === undefined ? undefined : [residualsAt(finely)],
    };
    const { point, status } = solveLeastSquares(
      problem,
      [...from.point.slice(0, split), ...rhythm, ...from.jump],
      options,
    );
    const found = choiceAt(point);
    return this.resultOf({ ...found, jump: this.family.rounded(found.jump) }, status, finely);
  }

  private gapAim({ jump, scenario, legLoads }: Model): number {
    const { least, perSize, shareOfJump } = CLEARANCE.loopAim;
    const room = legLoads ? Infinity : shareOfJump * jump.soleHeight;
    return cautious(this.caution).gap * Math.min(least + perSize * sizeOf(scenario), room);
  }

  private evaluate(choices: CycleChoice[], fidelity: LoopFidelity): Evaluation<Model>[] {
    const { windowsPerTurn } = TRIAL;
    const drives = choices.map((choice) => {
      const model = this.family.at(choice.jump);
      const design = decodeLoop(model, choice);
      return { model, design, ...steadyDrive(model, design) };
    });
    const { scenario } = drives[0].model;
    const variants = cornerVariants(scenario);
    const firstTurn = LOOP_SEARCH.settlingJumps * scenario.jump.turns;
    const trials = drives.flatMap(({ model, rig }) => {
      const { jump } = model;
      // The first window is the settling, and ends with the rope overhead.
      const windowEnds = Array.from(
        { length: 1 + fidelity.jumps * scenario.jump.turns * windowsPerTurn },
        (_, i) => jump.passTimes[0] + (firstTurn - 0.5 + i / windowsPerTurn) * jump.turnTime,
      );
      const watching = { ...fidelity, ample: CLEARANCE.ample * this.gapAim(model) };
      return variants.map((variant) => launchedTrial(jump, rig, variant, watching, windowEnds));
    });
    return chunks(runTrials(trials), variants.length).map((runs, i) => ({
      ...drives[i],
      ropes: runs.map((all) =>
        chunks(all.slice(1), windowsPerTurn).map(
          (windows, turn): RopeTurn => ({
            index: firstTurn + turn,
            startAngle: all[turn * windowsPerTurn].angle,
            windows,
          }),
        ),
      ),
    }));
  }

  private tally<Kind extends Tally>(tally: Kind, { model, design, track, ropes }: Evaluation<Model>): Kind {
    const gapAim = this.gapAim(model);
    if (model.scenario.jump.turns > 1) tally.room = LOOP_SEARCH.roomIfSeveral;
    tallyArms(tally, model, track);
    tallyDesign(tally, model, design);
    for (const turns of ropes)
      tally.worstOver(chunks(turns, model.scenario.jump.turns), (ofJump) => {
        for (const turn of ofJump) tallyTurn(tally, turn, gapAim);
      });
    if (!(tally instanceof ReportingTally)) tallyRoom(tally, model, design);
    const loads = armLoadsOf(model, track);
    tally.weight = model.motorWeight * cautious(this.caution).motors;
    tallyMotors(tally, loads);
    tallyWaist(tally, loads);
    if (model.legLoads) tallyMotors(tally, loads.with(LOOP_SEARCH.startOverSteady, model.legLoads));
    return tally;
  }

  private resultOf(choice: CycleChoice, status: SolverStatus, fidelity: LoopFidelity): LoopResult<Model> {
    const [evaluation] = this.evaluate([choice], fidelity);
    const { model, design, ropes } = evaluation;
    const tally = this.tally(new ReportingTally(model.scenario), evaluation);
    const report = tally.report(status);
    const turns = ropes.flat();
    const windows = turns.flatMap((turn) => turn.windows);
    const { gap } = least(windows, (window) => window.gap);
    return {
      ...design,
      model,
      choice,
      locks: turns.every((turn) => Math.abs(passError(turn)) < LOOP_SEARCH.lockAngle),
      staysTaut: !windows.some(({ wasSlackOverhead }) => wasSlackOverhead),
      keepsLimits: keepsLimits(report),
      gap,
      isClear: gap > CLEARANCE.goodLoop * this.gapAim(model),
      cost: costOf(tally.residuals),
      report,
    };
  }
}
