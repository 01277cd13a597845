import { descend, type Excesses } from '../math/least-squares.js';
import { least, linspace, TURN } from '../math/numbers.js';
import { hangingState } from '../sim/start.js';
import type { Progress, Skipper } from './skipper.js';
import { SPIN_UP_SKIPS } from './spin-up.js';
import { steadyRig } from './steady.js';
import { launched, type SteadyTrial } from './steady-search.js';
import { decodeSwing, type SwingChoice } from './swing.js';
import { type Fidelity, Trial } from './trial.js';
import { NOMINAL, SWING_VARIANTS, type Variant, varied } from './variants.js';
import { WholeMotion } from './whole-motion.js';
import { LOOKS_PER_TURN, look, near, withinLimits } from './wishes.js';

/** What one part of the search looks at. */
interface Scope extends Fidelity {
  variants: readonly Variant[];
  /** After the first take-off. */
  jumps: number;
  /** The weight of the hands' limits. At full weight from the first, they would bar the way to any good swing. */
  firmness: number;
}

const SKETCH = { links: 23, stepFactor: 2, damping: 0.03, ignoresBody: true, variants: [NOMINAL], jumps: 1 };
const WHOLE = { links: 23, stepFactor: 2, damping: 0.01, variants: SWING_VARIANTS, jumps: 3.6, firmness: 1 };
const LOOSE_START = { ...SKETCH, firmness: 0.04, iterations: 6, enough: 1 };
const STRICT_START = { ...SKETCH, variants: [], firmness: 0.25, iterations: 6, enough: 3 };
// Then get one rope over within reach, then two ropes on time, and only then past the body.
const STAGES = [
  { ...SKETCH, firmness: 0.25, iterations: 10, enough: 1 },
  { ...WHOLE, ignoresBody: true, jumps: 1.6, firmness: 0.25, iterations: 6, enough: 5 },
  { ...WHOLE, iterations: 8, enough: 2 },
];
const REFINING = {
  rough: { ...WHOLE, links: 27, damping: 0.005, jumps: 3.8 },
  exact: [39, 45].map((links) => ({ ...WHOLE, links, stepFactor: 1.5, damping: 0.001, jumps: 3.8 })),
  iterations: 5,
  enough: 2,
};

const WANTED_GAP = 0.04;
// Straying from the settled rope: in radians, and as a share of its radius.
const STRAY = { freeAngle: 0.16, angle: 0.3, freeRadius: 0.02, radius: 0.08 };
// Of a pass above the settled rope's, in metres and in jump heights, and of more time on the floor.
const PASS = { free: 0.015, freeShare: 0.3, height: 0.03, floorTime: 0.007 };
// The estimate of a joint's strain runs low, so it should stay under this share of the limit.
const STRAIN = { share: 0.72, scale: 0.2, instants: 116, jumps: 2.7 };
// Where the steady cycle is over a limit already, the swing may ask this many times as much.
const STRAIN_OVER_STEADY = 1.3;
// How many times the hands' limits are looked at.
const LIMIT_INSTANTS = { swing: 40, turn: 16 };
const SETTLED_JUMPS = 6;
// The rope lies slack behind the heels for this many knots of the swing.
const IDLE_KNOTS = 4;

/** The settled rope, at each look after a take-off: what the swing must hand over to. */
function orbitOf(skipper: Skipper, steady: SteadyTrial) {
  const { period, turns } = skipper.scenario.jump;
  const run = launched(skipper, steadyRig(skipper, steady), { ...WHOLE, ignoresBody: true });
  const jumps = SPIN_UP_SKIPS + 1;
  run.advanceTo(SETTLED_JUMPS * period);
  return linspace(0, jumps * period, LOOKS_PER_TURN * turns * jumps + 1).map((t) => {
    run.startMeasuring();
    run.advanceTo(SETTLED_JUMPS * period + t);
    const { radius, lowest, floorTime } = run;
    return { t, angle: run.angle - TURN * (turns * SETTLED_JUMPS - 1), radius, lowest, floorTime };
  });
}

/** Searches for the swing that lifts the rope from behind the heels into its steady turning. */
export class SwingSearch {
  private readonly skipper: Skipper;
  private readonly steady: SteadyTrial;
  private readonly orbit: ReturnType<typeof orbitOf>;
  /** Of the joints' speed and effort limits. */
  private readonly allowedStrains: number[];

  constructor(skipper: Skipper, steady: SteadyTrial) {
    this.skipper = skipper;
    this.steady = steady;
    this.orbit = orbitOf(skipper, steady);
    const cycle = linspace(0, 1.1 * skipper.jump.period, 24);
    const strains = skipper.joints?.strains(steadyRig(skipper, steady).motion, cycle) ?? [];
    this.allowedStrains = [0, 1].map((kind) => {
      const most = Math.max(...strains.filter((_, i) => i % 2 === kind));
      return most > 1 ? STRAIN_OVER_STEADY * most : 1;
    });
  }

  find(from: SwingChoice, progress: Progress): SwingChoice {
    // The search cannot move the resting place, so it is drawn in until the arms can hold it.
    const guess = least(
      linspace(from.restX, 0, 8).map((restX) => ({ ...from, restX })),
      (choice) => Math.max(0, ...withinLimits(this.skipper, this.motionOf(choice), [0], false)),
    );
    let { point } = guess;
    const stages = [guess.startsLoose ? LOOSE_START : STRICT_START, ...STAGES];
    for (const [index, stage] of stages.entries()) {
      const onProgress = (share: number): void => progress('Searching for the swing', (index + share) / stages.length);
      point = descend({ rough: this.wishes(guess, stage) }, point, { ...stage, onProgress });
    }
    return { ...guess, point };
  }

  /** Searches on, against finer ropes that are hardly damped. */
  refine(choice: SwingChoice, progress: Progress): SwingChoice {
    const [rough, ...exact] = [REFINING.rough, ...REFINING.exact].map((scope) => this.wishes(choice, scope));
    const onProgress = (share: number): void => progress('Refining the swing', share);
    return { ...choice, point: descend({ rough, exact }, choice.point, { ...REFINING, onProgress }) };
  }

  private motionOf(choice: SwingChoice): WholeMotion {
    const { skipper, steady } = this;
    return new WholeMotion(skipper, { ...steady, swing: decodeSwing(skipper, steady, choice) }, SPIN_UP_SKIPS + 2);
  }

  private wishes(choice: SwingChoice, scope: Scope): Excesses {
    const { skipper, steady } = this;

    const rig = { ...steadyRig(skipper, steady), motion: this.motionOf(choice) };
    const rigs = scope.variants.map((variant) => varied(rig, variant));
    const atRest = rigs.map((each) => hangingState(each, scope.links, 0));
    return (point) => {
      const motion = this.motionOf({ ...choice, point });
      const begins = motion.takeoff - motion.design.swing.duration;
      const times = linspace(
        begins,
        motion.steadyFrom,
        LIMIT_INSTANTS.swing + LIMIT_INSTANTS.turn * SPIN_UP_SKIPS * skipper.scenario.jump.turns,
      );
      const limits = withinLimits(skipper, motion, times, false).map((excess) => scope.firmness * excess);
      const runs = rigs.map((each, i) => new Trial({ ...each, motion }, scope, { ...atRest[i], t: begins }, 'at rest'));
      return limits.concat(
        scope.ignoresBody ? [] : this.strainExcesses(motion, begins),
        ...runs.map((run) => this.ropeExcesses(run, motion, scope.jumps)),
      );
    };
  }

  /** They level off, since a rope that clears matters more than a limit that cannot be met. */
  private strainExcesses(motion: WholeMotion, begins: number): number[] {
    const { joints, jump } = this.skipper;
    if (!joints) return [];
    return joints
      .strains(motion, linspace(begins, motion.timeAt(STRAIN.jumps * jump.period), STRAIN.instants))
      .map(
        (strain, i) => joints.care * Math.asinh((strain / this.allowedStrains[i % 2] - STRAIN.share) / STRAIN.scale),
      );
  }

  private ropeExcesses(run: Trial, motion: WholeMotion, jumps: number): number[] {
    const { duration, waypoints } = motion.design.swing;
    const { turns } = this.skipper.scenario.jump;
    const wantedGap = Math.min(WANTED_GAP, this.steady.gap + 0.003);
    const knots = waypoints.length + 3;
    const excesses: number[] = [];
    for (let knot = IDLE_KNOTS; knot < knots; knot++)
      excesses.push(...look(run, motion.takeoff - duration * (1 - knot / knots), wantedGap));
    let pass = { lowest: Infinity, wanted: Infinity, floorTime: 0 };
    this.orbit.slice(0, Math.round(jumps * turns * LOOKS_PER_TURN)).forEach((settled, index) => {
      excesses.push(
        ...look(run, motion.timeAt(settled.t), wantedGap),
        ...near(run.angle - settled.angle, STRAY.freeAngle, STRAY.angle),
        (1 - run.radius / settled.radius - STRAY.freeRadius) / STRAY.radius,
      );
      pass.lowest = Math.min(pass.lowest, run.lowest);
      pass.wanted = Math.min(pass.wanted, settled.lowest);
      pass.floorTime += run.floorTime - settled.floorTime;
      if (index % LOOKS_PER_TURN !== LOOKS_PER_TURN / 2) return;
      const highest = Math.max(pass.wanted + PASS.free, PASS.freeShare * motion.jump.soleHeight);
      excesses.push(pass.floorTime / PASS.floorTime, (pass.lowest - highest) / PASS.height);
      pass = { lowest: Infinity, wanted: Infinity, floorTime: 0 };
    });
    return excesses;
  }
}
