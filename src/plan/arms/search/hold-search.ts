import { costOf, solveLeastSquares } from '../../../math/least-squares.js';
import { least, linspace } from '../../../math/numbers.js';
import { Random } from '../../../math/random.js';
import { NOMINAL } from '../../checks/variants.js';
import { sizeOf } from '../../tuning.js';
import { Tally } from '../costs/cost.js';
import { tallyArms, tallyPosture } from '../costs/limits.js';
import { armLoadsOf, tallyMotors, tallyWaist } from '../costs/motors.js';
import { tallyGap } from '../costs/rope.js';
import { TOLERANCES } from '../motion/arm-track.js';
import { steadyDrive, steadyTrack } from '../motion/drive.js';
import { type Hold, holdAt, Reaching } from '../motion/hold.js';
import { type HeldDesign, SteadyMotion } from '../motion/loop.js';
import {
  decodeLoop,
  LOOP_COORDINATES,
  type LoopChoice,
  loopChoiceAt,
  PLACE_COORDINATES,
} from '../motion/loop-coordinates.js';
import type { PlanningModel, SearchArm } from '../planning-model.js';
import { launchedTrial, runTrials } from '../trial/trial.js';
import { HOLD_SEARCH, LOOP_SEARCH, TRIAL } from '../tuning.js';

/** The limits of the arms in a larger loop, such as the first turns need. */
export function tallyRoom(tally: Tally, model: PlanningModel, { loop, ...design }: HeldDesign): void {
  if (!model.isFromFile) return;
  const { gain, weight } = HOLD_SEARCH.room;
  const larger = { ...loop, radius: gain * loop.radius, stretch: gain * loop.stretch, skew: gain * loop.skew };
  tally.weight = weight;
  tallyArms(tally, model, steadyTrack(model, { ...design, loop: larger }));
  tally.weight = 1;
}

const straying = (point: readonly number[]): number[] =>
  point.flatMap((value, i) =>
    [-1, 1].map((side) => (side * value) / (i < PLACE_COORDINATES ? HOLD_SEARCH.placeScale : HOLD_SEARCH.swivelScale)),
  );

function residualsOf(model: PlanningModel, choice: LoopChoice): number[] {
  const design = decodeLoop(model, choice);
  const [tally, track] = [new Tally(model.scenario), steadyTrack(model, design)];
  tallyArms(tally, model, track);
  tallyRoom(tally, model, design);
  const loads = armLoadsOf(model, track);
  tallyMotors(tally, loads);
  tallyWaist(tally, loads);
  return [...tally.residuals, ...straying(choice.point)];
}

interface Ranked {
  choice: LoopChoice;
  cost: number;
}

/** Ranks holds by the arms' limits, and by how the rope passes the arms. */
function ranked(model: PlanningModel, choices: LoopChoice[]): Ranked[] {
  const { jump, scenario } = model;
  const ends = linspace(0, 2 * jump.period, 1 + 2 * TRIAL.windowsPerTurn).slice(1);
  const runs = runTrials(
    choices.map((choice) =>
      launchedTrial(jump, steadyDrive(model, decodeLoop(model, choice)).rig, NOMINAL, LOOP_SEARCH.rough, ends),
    ),
  );
  const costs = choices.map((choice, i) => {
    const tally = new Tally(scenario);
    for (const window of runs[i].slice(TRIAL.windowsPerTurn))
      if (window.part === 'arms') tallyGap(tally, window, HOLD_SEARCH.gap * sizeOf(scenario));
    return costOf([...tally.residuals, ...residualsOf(model, choice)]);
  });
  return choices.map((choice, i) => ({ choice, cost: costs[i] })).sort(byCost);
}

const byCost = (a: Ranked, b: Ranked): number => a.cost - b.cost;

/** Those whose leading arm differs from that of all before them. */
function distinct(items: readonly Ranked[]): Ranked[] {
  const differ = (one: Ranked, other: Ranked): boolean =>
    one.choice.holds[0].posture.some(
      (angle, i) => Math.abs(angle - other.choice.holds[0].posture[i]) > HOLD_SEARCH.distinct,
    );
  const kept: Ranked[] = [];
  for (const item of items) if (kept.every((other) => differ(other, item))) kept.push(item);
  return kept;
}

/** An arm that reaches the middle of a loop from a posture drawn at random, and what it costs to go round from there. */
function drawHold(model: PlanningModel, arm: SearchArm, place: number[], random: Random): Ranked {
  const motion = new SteadyMotion(model.jump, decodeLoop(model, loopChoiceAt(place, [])).loop);
  const [one, other] = [0.25, 0.75].map((share) =>
    model.trunk.place(motion.sample(share * model.jump.period)).hands[arm.side].slice(),
  );
  const posture = Float64Array.from(arm.ranges, ({ lower, upper }) => random.uniform(lower, upper));
  new Reaching(arm).reach(
    one.map((value, axis) => (value + other[axis]) / 2),
    posture,
    0,
    TOLERANCES.search,
  );
  const choice = loopChoiceAt(place, [holdAt(arm, posture)]);
  const alone = { ...model, arms: [arm] };
  const [{ angles, misses, dexterities }] = steadyTrack(alone, decodeLoop(alone, choice)).paths;
  // The gap to the robot is dear, and is left to those that have come through.
  const tally = new Tally(model.scenario);
  for (const [k, miss] of misses.entries()) tallyPosture(tally, arm, angles, arm.size * k, miss, dexterities[k]);
  return { choice, cost: costOf([...tally.residuals, ...straying(place)]) };
}

/** The best of some draws for one arm, each with a place for the loop. */
function drawHolds(
  model: PlanningModel,
  arm: SearchArm,
  draws: number,
  placeOf: (random: Random) => number[],
): Ranked[] {
  const random = new Random(1);
  const drawn = Array.from({ length: draws }, () => drawHold(model, arm, placeOf(random), random)).sort(byCost);
  const choices = distinct(drawn.slice(0, draws / 4))
    .slice(0, HOLD_SEARCH.measured)
    .map(({ choice }) => choice);
  return ranked({ ...model, arms: [arm] }, choices);
}

/** Moves the loop and swivels the arms, and then makes the holds anew about the middle of their motion. */
function eased(model: PlanningModel, { holds, point: from }: LoopChoice): LoopChoice {
  const choiceAt = (values: number[]): LoopChoice => ({
    holds,
    point: values.toSpliced(PLACE_COORDINATES, 0, ...from.slice(PLACE_COORDINATES, LOOP_COORDINATES)),
  });
  const { point } = solveLeastSquares(
    { residuals: (points) => points.map((values) => residualsOf(model, choiceAt(values))) },
    from.toSpliced(PLACE_COORDINATES, LOOP_COORDINATES - PLACE_COORDINATES),
    { iterations: HOLD_SEARCH.iterations },
  );
  const { paths, times } = steadyTrack(model, decodeLoop(model, choiceAt(point)));
  const centred = model.arms.map((arm, n): Hold => {
    const middle = new Float64Array(arm.size);
    for (const [i, angle] of paths[n].angles.entries()) middle[i % arm.size] += angle / times.length;
    return holdAt(arm, middle);
  });
  const choices = [choiceAt(point), loopChoiceAt(point.slice(0, PLACE_COORDINATES), centred)];
  return least(choices, (choice) => costOf(residualsOf(model, choice)));
}

/** Unlike ways for the arms to go round a loop, and where that loop is: the best first. */
export function firstLoops(model: PlanningModel): LoopChoice[] {
  const { draws, spread, starts } = HOLD_SEARCH;
  const [leader, ...others] = model.arms;
  const anywhere = (random: Random): number[] => {
    const width = spread * random.uniform(0, 1);
    return Array.from({ length: PLACE_COORDINATES }, () => width * random.normal());
  };
  const choices = drawHolds(model, leader, draws, anywhere)
    .slice(0, starts)
    .map(({ choice }) => {
      const place = choice.point.slice(0, PLACE_COORDINATES);
      const holds = others.flatMap((arm) => drawHolds(model, arm, draws / 4, () => place)[0].choice.holds);
      return eased(model, eased(model, loopChoiceAt(place, [...choice.holds, ...holds])));
    });
  const found = ranked(model, choices);
  return distinct(found).map(({ choice }) => choice);
}
