import { clamp, linspace } from '../../../math/numbers.js';
import { type Vec3, vec3Of } from '../../../math/spatial.js';
import { AXES, type PointSample } from '../../../math/trajectory.js';
import { solveTridiagonal } from '../../../math/tridiagonal.js';
import { UniformSpline } from '../../../math/uniform-spline.js';
import { motionSample } from '../../../model/arms.js';
import { SPIN_UP_SKIPS } from '../../tuning.js';
import type { PlanningModel } from '../planning-model.js';
import { SWING_GUESS } from '../tuning.js';
import { type Posing, TOLERANCES } from './arm-track.js';
import { crouchOf } from './crouch.js';
import { Reaching } from './hold.js';
import type { HandLoop, HeldDesign } from './loop.js';
import { TUNED_RULES } from './rules.js';
import { Skipping, type SpinUp } from './spin-up.js';
import type { Design } from './whole-motion.js';

/** A point of the search, and what it does not vary. */
export interface SwingChoice {
  /** The leading arm's angles at rest. */
  rest: number[];
  /** Five for the whole swing, the angles at each waypoint, and then those that matter only after the first pass. */
  point: number[];
}

export const SHARED_COORDINATES = 5;
export const GAIN_COORDINATE = 3;
export const LATER_COORDINATES = SPIN_UP_SKIPS - 1 + 2 * SWING_GUESS.corrections;

/** The spans of the arm's spline, and those of the hand's. */
export const SWING_SPANS = { arm: SWING_GUESS.waypoints + 3, hand: 4 * (SWING_GUESS.waypoints + 3) };

/** Of the loop that the first turns usually need. */
const firstRadiusOf = ({ arms: [{ reach }] }: PlanningModel, { centreZ }: HandLoop): number =>
  Math.min(SWING_GUESS.firstLoop.radius * centreZ, SWING_GUESS.firstLoop.mostReach * reach);

export function decodeSpinUp(model: PlanningModel, steady: HeldDesign, point: readonly number[]): SpinUp {
  const { world, jump } = model.scenario;
  const [{ reach }] = model.arms;
  const [, easing, leading, growing, lifting] = point;
  const later = point.slice(-LATER_COORDINATES);
  const { turnTime } = model.jump;
  const { step, firstTurn, firstLoop, firstPace: pace } = SWING_GUESS;
  const firstPace = clamp(turnTime / (firstTurn * Math.sqrt(steady.ropeLength / world.gravity)), pace.least, pace.most);
  const extra = (SPIN_UP_SKIPS * jump.period * (1 - firstPace)) / (2 + firstPace);
  return {
    extra: Math.min(extra * Math.exp(step.extra * easing), jump.period),
    lead: step.lead * turnTime * (SWING_GUESS.lead + leading),
    gain: clamp(firstRadiusOf(model, steady.loop) / steady.loop.radius - 1, 0, firstLoop.gain) + step.gain * growing,
    lift: step.lift * reach * (SWING_GUESS.lift + lifting),
    delays: later.slice(0, SPIN_UP_SKIPS - 1).map((delay) => step.delay * turnTime * delay),
    corrections: later.slice(SPIN_UP_SKIPS - 1).map((offset) => step.correction * reach * offset),
  };
}

/** The three control points that give the leading arm the angles, rates and accelerations of its first skip. */
function joiningPoints(
  { trunk, arms: [arm] }: PlanningModel,
  { holds: [hold] }: HeldDesign,
  skipping: Skipping,
  duration: number,
): number[] {
  const reaching = new Reaching(arm, hold);
  const [knot, step] = [duration / SWING_SPANS.arm, duration / SWING_SPANS.hand];
  const angles = hold.posture.slice();
  const sample = skipping.createSample();
  const [before, now, after] = [-step, 0, step].map((t) => {
    reaching.reach(trunk.place(skipping.sample(t, sample)).hands[arm.side], angles, 0, TOLERANCES.search);
    return [...angles];
  });
  return [-1, 0, 1].flatMap((side) =>
    now.map((angle, i) => {
      const [rate, acceleration] = [
        (after[i] - before[i]) / (2 * step),
        (after[i] - 2 * angle + before[i]) / step ** 2,
      ];
      return angle + side * knot * rate + (side === 0 ? -1 / 6 : 1 / 3) * knot ** 2 * acceleration;
    }),
  );
}

/** The leading arm's angles from rest to the first take-off, and the skipping that they lead into. */
export function armSwingOf(
  model: PlanningModel,
  steady: HeldDesign,
  choice: SwingChoice,
): { swing: UniformSpline; spinUp: SpinUp; skipping: Skipping } {
  const { rest, point } = choice;
  const { step } = SWING_GUESS;
  const spinUp = decodeSpinUp(model, steady, point);
  const skipping = new Skipping(model, steady.loop, spinUp, TUNED_RULES);
  const pendulum = Math.sqrt(steady.ropeLength / model.scenario.world.gravity);
  // The arm is still until the body moves.
  const duration = Math.max(
    crouchOf(model, TUNED_RULES).duration,
    SWING_GUESS.duration * pendulum * Math.exp(step.duration * point[0]),
  );
  const waypoints = point.slice(SHARED_COORDINATES, -LATER_COORDINATES).map((value) => step.angle * value);
  const controls = [...rest, ...rest, ...rest, ...waypoints, ...joiningPoints(model, steady, skipping, duration)];
  return { swing: new UniformSpline(rest.length, controls, duration), spinUp, skipping };
}

/** Where the leading arm and the crouching body take the left hand, at each knot of a swing. */
export function handsAtKnots(model: PlanningModel, swing: UniformSpline): Vec3[] {
  const {
    trunk,
    arms: [arm],
  } = model;
  const crouch = crouchOf(model, TUNED_RULES);
  const [height, sample] = [crouch.windUp(swing.duration - crouch.duration), motionSample()];
  const scalar = height.createSample();
  sample.soleX = sample.soleZ = 0;
  return linspace(0, swing.duration, 1 + SWING_SPANS.arm).map((t) => {
    sample.z = height.sample(t, scalar).value;
    swing.fill(scalar);
    arm.place(swing.values, 0);
    trunk.carry(arm.hand, sample);
    return vec3Of(sample.left.position);
  });
}

/** The free control points of the hand's spline that has these places at its knots, from rest, and joins that motion. */
function splineThrough(places: Vec3[], { position, velocity, acceleration }: PointSample, knot: number): Vec3[] {
  const inner = places.slice(2, -2);
  const [x, y, z] = AXES.map((name, axis) => {
    const right = Float64Array.from(inner, (place) => 6 * place[axis]);
    right[0] -= places[0][axis];
    right[inner.length - 1] -= position[name] - knot * velocity[name] + (knot ** 2 * acceleration[name]) / 3;
    const ones = right.map(() => 1);
    solveTridiagonal(
      ones,
      right.map(() => 4),
      ones,
      right,
    );
    return right;
  });
  return inner.map((_, i) => [x[i], y[i], z[i]]);
}

/** The arm's joint angles are the unknowns, and the hands' path follows from them. */
export function decodeSwing(
  model: PlanningModel,
  steady: HeldDesign,
  choice: SwingChoice,
): { design: Design; posing: Posing; skipping: Skipping } {
  const { loop, ropeLength, holds } = steady;
  const { swing, spinUp, skipping } = armSwingOf(model, steady, choice);
  const { duration } = swing;
  const hands = handsAtKnots(model, swing);
  const path = splineThrough(hands, skipping.sample(0).left, duration / SWING_SPANS.arm);
  const end: Vec3 = [loop.centreX, loop.handDistance / 2, loop.centreZ];
  return {
    design: { loop, ropeLength, swing: { duration, rest: hands[0], waypoints: path, spinUp, end } },
    posing: { holds, swing },
    skipping,
  };
}
