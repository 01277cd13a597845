import { evolve } from '../math/evolution.js';
import { clamp, linspace, TURN } from '../math/numbers.js';
import { reachOf } from '../model/scenario.js';
import { hangingState } from '../sim/start.js';
import type { Rig } from '../sim/stepper.js';
import { SteadyMotion } from './loop.js';
import { demandCost, handDemands, type Skipper } from './skipper.js';
import { SPIN_UP_SKIPS } from './spin-up.js';
import { type Effort, type SteadyDesign, type SteadyTrial, steadyRig } from './steady.js';
import { Trial } from './trial.js';
import { varied } from './variants.js';
import { STILL_TIME, type Swing, WholeMotion } from './whole-motion.js';

/** A first guess, as a person does it: back and low, then a whip up and over. In reaches, from the loop's centre. */
export interface SwingStyle {
  restX: number;
  /** How far below the centre the hands rest, in loop radii. */
  restDrop: number;
  whip: { x: number; z: number }[];
}

const styleOf = (restX: number, restDrop: number, xs: number[], zs: number[]): SwingStyle => ({
  restX,
  restDrop,
  whip: xs.map((x, i) => ({ x, z: zs[i] })),
});

export const SWING_STYLES: readonly SwingStyle[] = [
  // The rope lies against the heels, which leaves the hands a long stroke.
  styleOf(0.25, 0.7, [0.05, -0.48, -0.85, -0.15, 0.47], [-0.35, -0.58, 0.05, 0.8, 0.55]),
  // The rope hangs free behind the heels, so it starts without a kink.
  styleOf(-0.35, 0.1, [-0.55, -0.8, -0.75, -0.1, 0.6], [-0.15, -0.45, 0.25, 0.9, 0.45]),
];

/** A point of the search, and the guess that it departs from. */
export interface SwingChoice {
  style: SwingStyle;
  point: readonly number[];
}

const TRIAL_SKIPS = SPIN_UP_SKIPS;
const WANTED_GAP = 0.03;
// Straying this far from the settled rope's path, in radians, costs nothing.
const FREE_MISS = 0.3;
// A rope that goes slack snaps taut and then shakes, which no two simulations agree on. In metres of gap a second.
const SLACK_COST = 0.1;
// Nor do they agree on the kinks of a cracked whip. In m/s, and metres of gap for each.
const FREE_KINKS = 0.6;
const KINK_COST = 0.008;
// A swing that falls this far short with one rope is not tried with the others.
const HOPELESS = 0.015;

/** The first guess at the timing: of the waypoints, how many follow the whip, and how much longer the first skips take. */
function pacing({ scenario, jump }: Skipper, ropeLength: number) {
  const { turns } = scenario.jump;
  const turnTime = jump.period / turns;
  // The whip swings the rope as a pendulum, whatever the cadence.
  const pendulum = Math.sqrt(ropeLength / scenario.world.gravity);
  const knot = 0.225 * pendulum;
  // Several passes must fit in one flight from the start, so those cannot begin slowly.
  const firstPace = clamp(turnTime / (1.3 * pendulum), turns > 1 ? 0.92 : 0.5, 0.95);
  const firstPass = jump.apexTime - ((turns - 1) * turnTime) / 2;
  const followers = clamp(Math.round(((0.85 * turnTime) / firstPace - firstPass) / knot - 3.2), 0, 6);
  return { knot, followers, firstPace, extra: (SPIN_UP_SKIPS * jump.period * (1 - firstPace)) / (2 + firstPace) };
}

const SHARED_COORDINATES = 7;

/** The search's coordinates: seven for the whole swing, then x and z of each waypoint. Missing ones are 0. */
export function decodeSwing(
  skipper: Skipper,
  { loop, ropeLength }: SteadyDesign,
  { style, point }: SwingChoice,
): Swing {
  const reach = reachOf(skipper.scenario);
  const [narrowing = 0, slowing = 0, easing = 0, leading = 0, growing = 0, lifting = 0, delaying = 0, ...offsets] =
    point;
  const { knot, followers, extra, firstPace } = pacing(skipper, ropeLength);
  const pace = knot * Math.exp(0.06 * slowing);
  const turnTime = skipper.jump.period / skipper.scenario.jump.turns;
  const spinUp = {
    extra: Math.min(extra * Math.exp(0.12 * easing), skipper.jump.period),
    lead: 0.025 * turnTime * (2 + leading),
    gain: 0.3 + 0.1 * growing,
    lift: 0.04 * reach * lifting,
    delay: 0.02 * turnTime * delaying,
  };
  const steady = new SteadyMotion(skipper, loop);
  const { shoulderWidth, shoulderHeight } = skipper.scenario.robot;
  const y = loop.handDistance / 2;
  const whip = style.whip.map(({ x, z }, i) => ({
    x: loop.centreX + reach * x,
    y: y - reach * (0.42 + 0.05 * narrowing) * Math.sin((Math.PI * (i + 1)) / (style.whip.length + 1)),
    z: loop.centreZ + reach * z,
  }));
  const onLoop = Array.from(
    { length: followers },
    (_, i) => steady.sample((i - followers - 1) * pace * firstPace).left.position,
  );
  const waypoints = [...whip, ...onLoop].map((guess, i) => ({
    x: guess.x + 0.12 * reach * (offsets[2 * i] ?? 0),
    y: guess.y,
    z: guess.z + 0.12 * reach * (offsets[2 * i + 1] ?? 0),
  }));
  const low = loop.centreZ - style.restDrop * loop.radius;
  return {
    duration: pace * (waypoints.length + 3),
    rest: { x: loop.centreX + style.restX * reach, y, z: low },
    waypoints,
    spinUp,
    // Low and close, so that the rope ends on the floor, where friction stops it.
    end: {
      x: 0,
      y: Math.min(y, shoulderWidth / 2 + 0.65 * reach),
      z: Math.min(loop.centreZ, shoulderHeight - 0.45 * reach),
    },
  };
}

function wholeRig(skipper: Skipper, motion: WholeMotion): Rig {
  return { ...steadyRig(skipper, motion.design), motion };
}

/** Where the settled rope's middle is at some times after take-off: what the swing must hand over to. */
function orbitOf(skipper: Skipper, steady: SteadyTrial, effort: Effort, times: number[]) {
  const { state, angle } = steady.settled as NonNullable<SteadyTrial['settled']>;
  const { period, turns } = skipper.scenario.jump;
  const run = new Trial({ ...steadyRig(skipper, steady), body: undefined }, effort, state, angle);
  const takeoff = period * Math.ceil(state.t / period);
  return times.map((t) => {
    run.advanceTo(takeoff + t);
    return { t, angle: run.angle - TURN * ((turns * takeoff) / period - 1), radius: run.radius };
  });
}

/** Searches for the swing that lifts the rope from behind the heels into its steady turning, until the cost is under `enough`. */
export function searchSwing(skipper: Skipper, steady: SteadyTrial, effort: Effort, from: SwingChoice, enough = 0.008) {
  const { jump, scenario } = skipper;
  const turnTime = jump.period / scenario.jump.turns;
  const motionOf = (point: readonly number[]): WholeMotion =>
    new WholeMotion(skipper, { ...steady, swing: decodeSwing(skipper, steady, { ...from, point }) }, TRIAL_SKIPS + 1);
  const orbit = orbitOf(skipper, steady, effort, [0, 0.25 * turnTime, 0.5 * turnTime]);
  const atRest = effort.variants.map((variant) =>
    hangingState(varied(wholeRig(skipper, motionOf(from.point)), variant), effort.links, 0),
  );
  const waypoints = from.style.whip.length + pacing(skipper, steady.ropeLength).followers;
  const wantedGap = Math.min(WANTED_GAP, steady.gap - 0.002);

  const cost = (point: number[], bar: number): number => {
    const motion = motionOf(point);
    const begins = motion.takeoff - motion.design.swing.duration;
    const fixedCost = demandCost(
      skipper,
      handDemands(skipper, motion, linspace(begins, motion.timeAt(1.8 * jump.period), 4 * (waypoints + 9))),
    );
    let worst = 0;
    for (const [index, variant] of effort.variants.entries()) {
      if (fixedCost + worst > bar) break;
      const run = new Trial(
        varied(wholeRig(skipper, motion), variant),
        effort,
        { ...atRest[index], t: Math.max(begins, STILL_TIME.before) },
        'at rest',
      );
      let miss = 0;
      run.advanceTo(motion.takeoff - turnTime / 4);
      let kinks = run.kinks() / 2;
      run.advanceTo(motion.takeoff);
      kinks += run.kinks() / 2;
      for (const { t, angle, radius } of orbit) {
        run.advanceTo(motion.timeAt(t));
        miss += Math.hypot(run.angle - angle, (2 * (run.radius - radius)) / radius) / orbit.length;
      }
      const shortfall = (): number =>
        0.1 * Math.max(0, miss - FREE_MISS) +
        SLACK_COST * run.slackTime +
        KINK_COST * Math.max(0, kinks - FREE_KINKS) +
        Math.max(0, wantedGap - run.leastGap);
      // Far from the orbit, the gap is noise, and the other ropes would say the same.
      if (miss > 0.6) return fixedCost + 0.2 + 0.1 * miss;
      if (fixedCost + shortfall() <= bar)
        run.advanceTo(motion.timeAt((TRIAL_SKIPS - 1) * jump.period) + jump.flightTime);
      worst = Math.max(worst, shortfall());
      if (worst > HOPELESS) return fixedCost + worst + 0.01 * (1 - index / effort.variants.length);
    }
    return fixedCost + worst;
  };
  const best = evolve(
    cost,
    Array.from({ length: SHARED_COORDINATES + 2 * waypoints }, (_, i) => from.point[i] ?? 0),
    { ...effort, population: 12, isDone: (best) => best.cost < enough },
  );
  return { ...best, style: from.style };
}
