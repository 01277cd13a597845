import { cornersOf, shapeIndex } from '../../../geometry/shapes.js';
import { posesOf } from '../../../model/body.js';
import type { Jump } from '../../../model/jump/jump.js';
import { senseOf } from '../../../model/scenario.js';
import { type BatchOptions, haveSameShapes, RopeBatch, spacingInTurns } from '../../../sim/kernel/batch.js';
import { halved, type RopeState } from '../../../sim/kernel/chain.js';
import { Field, Task } from '../../../sim/kernel/layout.js';
import { physicalStep, type Rig, type Stepper } from '../../../sim/kernel/stepper.js';
import { spinningState } from '../../../sim/start.js';
import { type Variant, varied } from '../../checks/variants.js';
import { sizeOf } from '../../tuning.js';
import { LOOP_GUESS, TRIAL } from '../tuning.js';
import type { RopeWindow } from './window.js';

/** How a search simulates. */
export interface Fidelity {
  /** Of an odd number, only the right half is simulated. An even number can sway sideways too. */
  links: number;
  /** Times the simulator's own step. */
  stepFactor: number;
  /** The share of a short wave's speed that each step takes away. It makes results smooth enough to have slopes. */
  damping?: number;
  /** Once the rope is under way. */
  ignoresBody?: boolean;
  /** Larger gaps are all equally safe, and need not be measured. */
  ample?: number;
}

/** One rope to simulate, and the windows of time in which to measure it. */
export interface Trial {
  rig: Rig;
  fidelity: Fidelity;
  start: RopeState;
  /** About where a turning rope starts. Without it the rope is at rest, and the body is solid until it rises. */
  startAngle?: number;
  /** The first window begins with the start, and each other where the last ended. */
  windowEnds: readonly number[];
}

/** Simulates ropes that do not depend on each other. It is the searches' only way to the simulator. */
export function runTrials(trials: readonly Trial[]): RopeWindow[][] {
  const groups: number[][] = [];
  trials.forEach(({ rig, fidelity }, index) => {
    const group = groups.find(
      ([first]) =>
        trials[first].fidelity.links === fidelity.links &&
        haveSameShapes(trials[first].rig.body?.shapes, rig.body?.shapes),
    );
    if (group) group.push(index);
    else groups.push([index]);
  });
  const windows: RopeWindow[][] = Array(trials.length);
  for (const group of groups) {
    const measured = runBatch(group.map((index) => trials[index]));
    for (const [i, index] of group.entries()) windows[index] = measured[i];
  }
  return windows;
}

/**
 * A rope launched about where it will settle: in step with the jump, but for what its variant adds to its lag, whose
 * sine is drag over drive. A whole one is nudged sideways too.
 */
export function launchedTrial(
  jump: Jump,
  given: Rig,
  variant: Variant,
  fidelity: Fidelity,
  windowEnds: readonly number[],
): Trial {
  const { mass = 1, size = [0], delay = [0] } = variant;
  const { angle, rate } = jump.ropeSpin(0);
  const spin = { angle: angle + jump.sense * Math.tan(LOOP_GUESS.lag) * (mass - 1 + size[0]) - rate * delay[0], rate };
  const rig = varied(given, variant);
  const start = spinningState(rig, fidelity.links, 0, spin);
  const { velocities } = start;
  for (let i = 4; fidelity.links % 2 === 0 && i < velocities.length - 3; i += 3)
    velocities[i] += TRIAL.nudge * Math.sin((Math.PI * i) / velocities.length);
  return { rig, fidelity, start, startAngle: spin.angle, windowEnds };
}

// Rows a turn. The hands stray by some 0.02 mm between them, and the body by under a millimetre.
const ROWS = { hands: 24, poses: 32 };

/** A search's rope is measured against the right side and the middle of the body. */
function watchedShapes({ rig: { body, motion, posedBy = motion }, start }: Trial): Partial<BatchOptions> {
  if (!body) return {};
  const poses = posesOf(body, posedBy.sample(start.t));
  return {
    foot: shapeIndex(body.shapes, 'right foot'),
    watched: body.shapes.map((shape, i) => cornersOf(shape, poses, i).some(([, y]) => y <= shape.radius)),
  };
}

/** Once the rope is under way it passes through the body, so that a near miss has a size. */
function prepare(rope: Stepper, { rig, fidelity, startAngle }: Trial): void {
  rope.set(Field.tolerance, TRIAL.lengthTolerance);
  rope.set(Field.damping, fidelity.damping ?? 0);
  rope.set(Field.isSolid, Number(rig.body !== undefined && startAngle === undefined));
  rope.set(Field.measuresGap, Number(rig.body !== undefined && !fidelity.ignoresBody));
  rope.set(Field.launchCosine, Math.cos(TRIAL.launchAngle));
  rope.set(Field.kneeHeight, rig.scenario.robot.shoulderHeight * TRIAL.kneeHeight);
  rope.set(Field.travelNearFoot, TRIAL.travelNearFoot * sizeOf(rig.scenario));
}

function runBatch(trials: readonly Trial[]): RopeWindow[][] {
  const { links } = trials[0].fidelity;
  const batch = new RopeBatch(
    trials.map(({ rig, fidelity }) => ({
      ...rig,
      step: fidelity.stepFactor * physicalStep(rig.scenario, rig.ropeLength, links),
    })),
    trials.map(({ start }) => (links % 2 === 0 || start.isHalf ? start : halved(start))),
    {
      task: Task.trial,
      precision: 'single',
      spacing: spacingInTurns(ROWS),
      prepare: (rope, index) => prepare(rope, trials[index]),
      ...watchedShapes(trials[0]),
    },
  );
  const { ropes } = batch;
  for (const [i, rope] of ropes.entries()) rope.countAngleFrom(trials[i].startAngle ?? 0);
  const windows = trials.map((): RopeWindow[] => []);
  const began = new Float64Array(trials.length);
  const count = Math.max(...trials.map(({ windowEnds }) => windowEnds.length));
  for (let window = 0; window < count; window++) {
    for (let i = 0; i < ropes.length; i++) {
      began[i] = ropes[i].t;
      if (window < trials[i].windowEnds.length) openWindow(ropes[i], trials[i].windowEnds[window], trials[i].fidelity);
    }
    batch.advance();
    for (let i = 0; i < ropes.length; i++)
      if (window < trials[i].windowEnds.length) windows[i].push(closeWindow(ropes[i], began[i]));
  }
  batch.release();
  return windows;
}

function openWindow(rope: Stepper, end: number, { ample = TRIAL.ampleGap }: Fidelity): void {
  rope.set(Field.until, end);
  rope.set(Field.leastGap, ample);
  rope.set(Field.leastGapShape, -1);
  rope.set(Field.lowest, rope.coordinate(rope.isHalf ? rope.links - 1 : rope.links >> 1, 2));
  rope.set(Field.wasSlackOverhead, 0);
  rope.set(Field.floorTime, 0);
  rope.set(Field.tensionTime, 0);
  rope.set(Field.dampedEnergy, 0);
}

function closeWindow(rope: Stepper, began: number): RopeWindow {
  const sense = senseOf(rope.rig.scenario.rope);
  const nearest = rope.isStopped ? -1 : rope.get(Field.leastGapShape);
  return {
    gap: rope.isStopped ? -1 : rope.get(Field.leastGap),
    part: nearest < 0 ? undefined : rope.rig.body?.shapes[nearest].part,
    lowest: rope.get(Field.lowest),
    meanTension: rope.get(Field.tensionTime) / (rope.t - began || 1),
    wasSlackOverhead: rope.get(Field.wasSlackOverhead) > 0,
    floorTime: rope.get(Field.floorTime),
    ripple: Math.sqrt(rope.get(Field.dampedEnergy)),
    slack: rope.get(Field.slack),
    angle: sense * rope.angle,
    radius: Math.sqrt(rope.get(Field.behind) ** 2 + rope.get(Field.below) ** 2),
    handX: sense * rope.coordinate(0, 0),
  };
}
