import { descend, type Excesses } from '../math/least-squares.js';
import { clamp, linspace, TURN } from '../math/numbers.js';
import type { Rig } from '../sim/kernel/stepper.js';
import { spinningState } from '../sim/start.js';
import type { Progress, Skipper } from './skipper.js';
import { decodeLoop, LOOP_COORDINATES, type SteadyDesign, steadyRig } from './steady.js';
import { type Fidelity, Trial } from './trial.js';
import { LOOP_VARIANTS, varied } from './variants.js';
import { LOOKS_PER_TURN, look, near, withinLimits } from './wishes.js';

/** A design, and how it did in the search's own trials. */
export interface SteadyTrial extends SteadyDesign {
  point: number[];
  /** Whether the rope keeps turning with the hands. */
  locks: boolean;
  staysTaut: boolean;
  keepsLimits: boolean;
  gap: number;
}

interface Effort extends Fidelity {
  /** Measured, after those that the rope gets to find its lag. */
  jumps: number;
}

const SETTLING_JUMPS = 2;
// In m/s.
const NUDGE = 0.1;
// The gap wished for, and the one that needs no refining: in metres, and at most as a share of the jump's height.
const GAP = { wanted: 0.048, wantedShare: 0.7, good: 0.028, goodShare: 0.4 };
// In shoulder heights: a small loop is gentle, and a short rope is easy to start.
const SIZE = { radius: 0.11, freeLength: 1.7, length: 0.3 };
// A plain circle at an even speed is preferred: of the ellipse over the radius, and of the hurry.
const ODDNESS = 0.4;
// In radians: of a pass against the jump, and of the change from one turn to the next.
const TIMING = { free: 0.15, scale: 0.17, freeDrift: 0.02, drift: 0.1 };
// The rope should just brush the floor: of its height in metres, and of `Trial`'s floor time.
const PASS = { height: 0.012, floorTime: 0.025 };
// Past this excess, the hands are over a limit and not just inside its margin.
const OVER_LIMIT = 3;

/** A rope launched in step with the jump, and nudged sideways to show whether it sways itself off course. */
export function launched(skipper: Skipper, rig: Rig, fidelity: Fidelity): Trial {
  const { angle, rate } = skipper.jump.ropeSpin(0);
  const state = spinningState(rig, fidelity.links, 0, { angle, rate });
  const { velocities } = state;
  for (let i = 4; fidelity.links % 2 === 0 && i < velocities.length - 3; i += 3)
    velocities[i] += NUDGE * Math.sin((Math.PI * i) / velocities.length);
  return new Trial(rig, fidelity, state, angle);
}

/** The excesses of one turn, from overhead to overhead. It adds what it sees to the trial. */
function watchTurn(skipper: Skipper, run: Trial, turn: number, trial: SteadyTrial): number[] {
  const { period, soleHeight } = skipper.jump;
  const turnTime = period / skipper.scenario.jump.turns;
  const wantedGap = Math.min(GAP.wanted, GAP.wantedShare * soleHeight);
  const before = run.angle;
  const excesses: number[] = [];
  let [lowest, floorTime] = [Infinity, 0];
  for (let index = 1; index <= LOOKS_PER_TURN; index++) {
    excesses.push(
      ...look(run, skipper.jump.passTimes[0] + (turn - 0.5 + index / LOOKS_PER_TURN) * turnTime, wantedGap),
    );
    lowest = Math.min(lowest, run.lowest);
    floorTime += run.floorTime;
    trial.gap = Math.min(trial.gap, run.leastGap);
    trial.staysTaut &&= run.leastPull > 0;
    if (index !== LOOKS_PER_TURN / 2) continue;
    const ahead = run.angle - TURN * turn - run.angleUnderFeet;
    trial.locks &&= Math.abs(ahead) < TURN / 4;
    excesses.push(...near(ahead, TIMING.free, TIMING.scale));
  }
  const drift = near(run.angle - before - TURN, TIMING.freeDrift, TIMING.drift);
  return [...excesses, ...drift, floorTime / PASS.floorTime, lowest / PASS.height];
}

function tryLoop(skipper: Skipper, point: number[], effort: Effort): { trial: SteadyTrial; excesses: number[] } {
  const { period, turns } = skipper.scenario.jump;
  const { shoulderHeight } = skipper.scenario.robot;
  const design = decodeLoop(skipper, point);
  const rig = steadyRig(skipper, design);
  const excesses = withinLimits(skipper, rig.motion, linspace(0, period, 1 + 16 * turns).slice(1), true);
  const keepsLimits = Math.max(...excesses) < OVER_LIMIT;
  const trial = { ...design, point, keepsLimits, locks: true, staysTaut: true, gap: Infinity };
  const { radius, stretch, skew, hurrySine, hurryCosine } = design.loop;
  excesses.push(
    radius / shoulderHeight / SIZE.radius,
    (design.ropeLength / shoulderHeight - SIZE.freeLength) / SIZE.length,
    ...[stretch / radius, skew / radius, hurrySine, hurryCosine].flatMap((value) => near(value, 0, ODDNESS)),
  );
  for (const variant of LOOP_VARIANTS) {
    const run = launched(skipper, varied(rig, variant), effort);
    run.advanceTo(skipper.jump.passTimes[0] + (SETTLING_JUMPS - 0.5 / turns) * period);
    const jumps = Array.from({ length: effort.jumps }, (_, jump) =>
      Array.from({ length: turns }, (_, turn) =>
        watchTurn(skipper, run, (SETTLING_JUMPS + jump) * turns + turn, trial),
      ).flat(),
    );
    excesses.push(...jumps[0].map((_, wish) => Math.max(...jumps.map((jump) => jump[wish]))));
  }
  return { trial, excesses };
}

/** Gravity makes a slow rope take many more turns to find its lag. */
const jumpsFor = ({ scenario: { jump } }: Skipper, most: number): number =>
  clamp(Math.round(most * (jump.period / jump.turns) ** 2), most / 4, most);

const rough = (skipper: Skipper): Effort => ({ links: 21, stepFactor: 2, damping: 0.01, jumps: jumpsFor(skipper, 4) });

/** Each round has other links, always fewer than the check's, so that a result which was lucky with the last is found out. */
const fine = (skipper: Skipper, round: number): Effort => ({
  links: 32 + 4 * (round % 4),
  stepFactor: 1.3,
  jumps: (1 + round) * jumpsFor(skipper, 12),
});

function wishesOf(skipper: Skipper, effort: Effort): Excesses {
  return (point) => tryLoop(skipper, point, effort).excesses;
}

/** Searches on from a design, and holds it to a finer rope that is not damped. Each round watches more jumps. */
export function refineSteady(skipper: Skipper, from: SteadyTrial, round: number, progress: Progress): SteadyTrial {
  const wishes = { rough: wishesOf(skipper, rough(skipper)), exact: [wishesOf(skipper, fine(skipper, round))] };
  const point = descend(wishes, from.point, {
    iterations: 4,
    onProgress: (share) => progress('Refining the hand loop', share),
  });
  return tryLoop(skipper, point, fine(skipper, round)).trial;
}

/** Searches for the hand loop, the rope's length and the jump's timing. */
export function findSteady(skipper: Skipper, progress: Progress): SteadyTrial {
  const point = descend({ rough: wishesOf(skipper, rough(skipper)) }, Array(LOOP_COORDINATES).fill(0), {
    iterations: 14,
    onProgress: (share) => progress('Searching for the hand loop', share),
  });
  const { trial } = tryLoop(skipper, point, fine(skipper, 0));
  const isGood = trial.gap > Math.min(GAP.good, GAP.goodShare * skipper.jump.soleHeight);
  return isGood ? trial : refineSteady(skipper, trial, 0, progress);
}
