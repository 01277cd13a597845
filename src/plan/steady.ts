import { type EvolutionOptions, evolve } from '../math/evolution.js';
import { clamp, linspace, TURN } from '../math/numbers.js';
import { EllipticRope, FittedRope } from '../model/elliptic-rope.js';
import { reachOf } from '../model/scenario.js';
import type { RopeState } from '../sim/chain.js';
import { spinningState } from '../sim/start.js';
import type { Rig } from '../sim/stepper.js';
import { type HandLoop, SteadyMotion } from './loop.js';
import { demandCost, handDemands, type Skipper } from './skipper.js';
import { type Fidelity, Trial } from './trial.js';
import { varied } from './variants.js';

export interface SteadyDesign {
  loop: HandLoop;
  ropeLength: number;
}

/** How a design did in the search's own coarse trials. */
export interface SteadyTrial extends SteadyDesign {
  cost: number;
  /** Whether the rope keeps turning with the hands. */
  locks: boolean;
  staysTaut: boolean;
  gap: number;
  passHeight: number;
  /** The part of the cost that comes from passing the hands' limits. */
  demandCost: number;
  /** The settled rope, a whole number of jumps after some take-off at t = 0, and its angle then. */
  settled?: { state: RopeState; angle: number };
}

export interface SteadySearch {
  point: number[];
  best: SteadyTrial;
}

/** The search stops trading anything for clearance above this, in metres. */
export const WANTED_GAP = 0.034;
// What a metre of hand radius is worth in clearance.
const SIZE_COST = 0.04;
const FIRST_LAG = 0.14 * TURN;
const SETTLING_TURNS = 3;
// A disturbed rope gets this long to find its new lag before a jump is measured.
const ADJUSTING_TURNS = 1.9;
// Overhead, the middle of the rope should pull at least the weight of this much rope, in metres.
const WANTED_PULL = 0.08;
// In m/s.
const NUDGE = 0.1;
const DIMENSIONS = 10;

/** A point of the search, whose coordinates are all about as sensitive, as a design. The origin is the first guess. */
function decode({ scenario, jump }: Skipper, point: readonly number[]): SteadyDesign & { delay: number } {
  const { robot, rope, world } = scenario;
  const reach = reachOf(scenario);
  const [out, drop, forward, size, stretch, skew, hurrySine, hurryCosine, slack, timing] = point;
  const turnTime = jump.period / scenario.jump.turns;
  let handDistance = robot.shoulderWidth + 2 * reach * clamp(0.68 + 0.07 * out, 0, 1);
  let centreZ = Math.max(0.3 * robot.shoulderHeight, robot.shoulderHeight - reach * (0.22 + 0.1 * drop));
  // Drag and gravity each call for a larger circle.
  const drag = (world.airDensity * rope.dragCoefficient * rope.diameter * centreZ) / (2 * rope.massPerLength);
  const sag = (world.gravity * turnTime ** 2) / (TURN * TURN * centreZ);
  const radius = Math.min(0.4 * reach, centreZ * (0.04 + 0.42 * drag + 0.15 * sag)) * Math.exp(0.15 * size);
  const beyondFloor = -0.3 * radius - 0.7 * Math.max(0, jump.soleHeight - 0.1) + 0.02 * slack * centreZ;
  let ropeLength = rope.length;
  if (ropeLength === 'auto') {
    // The closed form's rope whose bulge would just reach the floor.
    ropeLength = new FittedRope(handDistance, { slope: 0, intercept: Math.max(0.05, centreZ + beyondFloor) }).length;
  } else {
    handDistance = Math.min(handDistance, 0.9 * ropeLength);
    const suited = new EllipticRope({ handDistance, length: ropeLength }).bulge - beyondFloor;
    centreZ = clamp(
      suited,
      Math.max(2 * radius, robot.shoulderHeight - 0.8 * reach),
      robot.shoulderHeight + 0.6 * reach,
    );
  }
  const loop = {
    ...{ centreX: 0.06 * reach * forward, centreZ, handDistance, radius },
    ...{ stretch: radius * Math.tanh(0.12 * stretch), skew: radius * Math.tanh(0.12 * skew) },
    ...{
      hurrySine: 0.6 * Math.tanh(0.15 * hurrySine),
      hurryCosine: 0.6 * Math.tanh(0.15 * hurryCosine),
      phase: FIRST_LAG,
    },
  };
  return { loop, ropeLength, delay: 0.02 * turnTime * timing };
}

export function steadyRig(skipper: Skipper, { loop, ropeLength }: SteadyDesign): Rig {
  return {
    scenario: skipper.scenario,
    ropeLength,
    motion: new SteadyMotion(skipper, loop),
    floor: true,
    body: skipper.body,
  };
}

/** The state for a rope a little longer or shorter, nudged sideways to show whether it sways itself off course. */
function disturbed({ t, positions, velocities: calm }: RopeState, factor: number): RopeState {
  const velocities = calm.map((value, i) =>
    i % 3 === 1 ? value + NUDGE * Math.sin((Math.PI * i) / calm.length) : value,
  );
  if (factor >= 1) return { t, positions, velocities };
  const shrink = 1 - 1.6 * (1 - factor);
  return {
    t,
    velocities,
    positions: positions.map((value, i) =>
      i % 3 === 1 ? value : positions[i % 3] + shrink * (value - positions[i % 3]),
    ),
  };
}

/** Lets the rope lock on, times the jump to its passes, and then disturbs it. It gives up once the cost passes `bar`. */
export function trySteady(skipper: Skipper, point: readonly number[], fidelity: Fidelity, bar = Infinity): SteadyTrial {
  const { jump, scenario } = skipper;
  const turnTime = jump.period / scenario.jump.turns;
  const rate = TURN / turnTime;
  const { delay, ...guess } = decode(skipper, point);
  const free = { ...steadyRig(skipper, guess), body: undefined };
  const settling = new Trial(
    free,
    fidelity,
    spinningState(free, fidelity.links, -turnTime / 4, { angle: -TURN / 4, rate }),
    -TURN / 4,
  );
  settling.advanceTo((SETTLING_TURNS - 1) * turnTime);
  settling.startMeasuring();
  settling.advanceTo((SETTLING_TURNS + 0.3) * turnTime);
  const slip = Math.abs(settling.angle / TURN - SETTLING_TURNS - 0.3);
  const locks = slip < 0.25;

  // Shifting the clock puts the middle of the passes at the apex, plus the delay.
  const shift = locks
    ? jump.apexTime + delay - ((scenario.jump.turns - 1) * turnTime) / 2 - settling.lastPass
    : jump.apexTime;
  const loop = { ...guess.loop, phase: (guess.loop.phase - rate * shift) % TURN };
  const rig = steadyRig(skipper, { loop, ropeLength: guess.ropeLength });
  const demands = handDemands(skipper, rig.motion, linspace(0, jump.period, 1 + 16 * scenario.jump.turns).slice(1));
  const size = Math.hypot(loop.radius, loop.stretch, loop.skew) * (1 + loop.hurrySine ** 2 + loop.hurryCosine ** 2);
  const overLimits = demandCost(skipper, demands);
  const fixedCost = overLimits + SIZE_COST * size;
  const trial = {
    loop,
    ropeLength: guess.ropeLength,
    locks,
    staysTaut: settling.leastPull > 0,
    gap: Infinity,
    passHeight: settling.passHeight,
    demandCost: overLimits,
  };
  if (!locks) return { ...trial, gap: -1, cost: 1 + 0.2 * slip + 0.1 * fixedCost };

  const state = { ...settling.stepper.state(), t: settling.stepper.t + shift };
  const angle = settling.angle - SETTLING_TURNS * TURN;
  let worst = 0;
  for (const variant of fidelity.variants) {
    if (fixedCost + worst > bar) break;
    const run = new Trial(varied(rig, variant), fidelity, disturbed(state, variant.length ?? 1), angle);
    run.advanceTo(state.t + ADJUSTING_TURNS * turnTime);
    run.startMeasuring();
    run.advanceTo(run.stepper.t + fidelity.jumps * jump.period);
    const unsteadiness = Math.min(1, Math.abs((run.lastPass - run.passBefore) / turnTime - 1));
    const slackness = Math.max(0, 1 - run.leastPull / WANTED_PULL);
    // Strikes and snaps shake the rope, and a shaken rope never repeats itself.
    const shaking = (0.3 * run.floorTime + 0.2 * run.slackTime) / (fidelity.jumps * jump.period);
    // The gap is ample over much of the flight, but only passes near its middle leave room for a late or early rope.
    const offCentre =
      Math.abs(((run.lastPass - jump.apexTime + jump.period / 2) % jump.period) - jump.period / 2) -
      ((scenario.jump.turns - 1) * turnTime) / 2;
    const mistiming = 0.1 * clamp(Math.abs(offCentre) / jump.flightTime - 0.08, 0, 1);
    // Inside a leg the gap says little, so the height of the pass shows the way out.
    const tooHigh = Math.max(0, run.passHeight - jump.soleHeight / 2);
    trial.gap = Math.min(trial.gap, run.leastGap);
    trial.staysTaut &&= run.leastPull > 0;
    worst = Math.max(
      worst,
      Math.max(0, WANTED_GAP - run.leastGap) +
        0.4 * Math.max(0, unsteadiness - 0.006) +
        0.01 * slackness +
        shaking +
        mistiming +
        tooHigh,
    );
  }
  return { ...trial, cost: fixedCost + Math.min(worst, 0.9), settled: { state, angle } };
}

export type Effort = Fidelity & Omit<EvolutionOptions, 'population' | 'isDone'>;

// Generations spent on making a safe loop smaller.
const POLISHING = 8;

/** Searches for the hand loop, the rope's length and the jump's timing. Given `enough`, it stops at that gap. */
export function searchSteady(
  skipper: Skipper,
  effort: Effort,
  from: number[] = Array(DIMENSIONS).fill(0),
  enough?: number,
): SteadySearch {
  let best: SteadySearch | undefined;
  let safeSince = Infinity;
  const cost = (point: number[], bar: number): number => {
    const trial = trySteady(skipper, point, effort, bar);
    if (!best || trial.cost < best.best.cost) best = { point, best: trial };
    return trial.cost;
  };
  const isDone = (_: unknown, generation: number): boolean => {
    const { gap, demandCost: overLimits } = (best as SteadySearch).best;
    if (gap >= (enough ?? WANTED_GAP - 0.002) && overLimits < 0.002) safeSince = Math.min(safeSince, generation);
    return generation >= safeSince + (enough === undefined ? POLISHING : 0);
  };
  evolve(cost, from, { ...effort, population: 12, isDone });
  return best as SteadySearch;
}
