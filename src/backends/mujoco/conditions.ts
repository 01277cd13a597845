import { MOST_CONTROLLED_SKIPS } from '../../control/controller.js';
import { GUARD } from '../../control/tuning.js';
import { FLOORS, type Floor, SCENE_STEP } from '../../io/export/mjcf/rope.js';
import { MOST_NOISE } from '../../io/flags.js';
import type { ScenarioInput } from '../../io/scenario/input.js';
import { requireCount, requireOneOf, requireWithin } from '../../math/errors.js';
import { TURN } from '../../math/numbers.js';
import { Random } from '../../math/random.js';
import { Playback } from '../../motion/playback.js';
import type { WholeBodyPlan } from '../../plan/body/result.js';

/** The controller is told of `skips`, `delay` and `stopAt`, and of nothing else. */
export interface Conditions {
  /** The plan's own number by default. More repeat its steady skip. */
  skips: number;
  seed: number;
  /** The root's state and the rope's angle, or only what a real robot has: an IMU and its joints. */
  sensors: (typeof SENSORS)[number];
  /** How old each measurement is, to the nearest half millisecond. */
  delay: number;
  /** A multiple of the sensors' usual errors. */
  noise: number;
  /** Each link's mass and inertia are off by up to this share. */
  massError: number;
  /** The rope's mass is off by this share, and the seed says which way. */
  ropeMassError: number;
  /** In m/s: one push on the whole robot, from a random side, at a random time of the steady skipping. */
  push: number;
  floor: Floor;
  /** Whether the controller is given the rope's angle. */
  ropeAngle: boolean;
  /** In the plan's first frame, or in a standing pose with the rope on the floor, both drawn at random. */
  start: (typeof STARTS)[number];
  /** When to send `stop`. */
  stopAt?: number;
  /** When the rope's middle is caught, and held for a skip. */
  snagAt?: number;
  /** Scenario keys, for the world that is rehearsed in. */
  set?: ScenarioInput;
}

export const SENSORS = ['given', 'onboard'] as const;
// Real sensors are never exact, nor on time.
const USUAL = { given: { noise: 0, delay: 0 }, onboard: { noise: 1, delay: 0.004 } };
export const STARTS = ['planned', 'standing'] as const;
// In seconds: no move from a standing pose to the first posture takes longer.
const PREPARING = 12;

export const MOST = { delay: GUARD.longestDelay, noise: MOST_NOISE, massError: 0.9, push: 10, seed: 2 ** 31 - 1 };

/** The most seconds that pass before the plan's own motion begins. */
export const preparingTime = ({ start, sensors }: Pick<Conditions, 'start' | 'sensors'>): number =>
  start === 'standing' || sensors === 'onboard' ? PREPARING : 0;

export function conditionsOf(plan: WholeBodyPlan, given: Partial<Conditions>): Conditions {
  const { sensors = 'given', floor = 'soft', start = 'planned' } = given;
  requireOneOf('sensors', sensors, SENSORS);
  requireOneOf('start', start, STARTS);
  requireOneOf('floor', floor, Object.keys(FLOORS));
  const { delay = USUAL[sensors].delay, noise = USUAL[sensors].noise, massError = 0, ropeMassError = 0 } = given;
  const { skips = plan.motion.skips, seed = 1, push = 0, stopAt, snagAt, set } = given;
  const ropeAngle = sensors === 'given' && (given.ropeAngle ?? true);
  requireCount('The number of skips', skips, 1, MOST_CONTROLLED_SKIPS);
  requireCount('seed', seed, 0, MOST.seed);
  requireWithin('delay', delay, 0, MOST.delay);
  requireWithin('noise', noise, 0, MOST.noise);
  requireWithin('massError', massError, 0, MOST.massError);
  requireWithin('ropeMassError', ropeMassError, 0, MOST.massError);
  requireWithin('push', push, 0, MOST.push);
  const end = Math.floor(100 * (lastLanding(plan, skips) + preparingTime({ start, sensors }))) / 100;
  if (stopAt !== undefined) requireWithin('stopAt', stopAt, 0, end);
  if (snagAt !== undefined) requireWithin('snagAt', snagAt, 0, end);
  const inSteps = Math.round(delay / SCENE_STEP) / Math.round(1 / SCENE_STEP);
  return {
    skips,
    seed,
    sensors,
    delay: inSteps,
    noise,
    massError,
    ropeMassError,
    push,
    floor,
    ropeAngle,
    start,
    stopAt,
    snagAt,
    set,
  };
}

/** Of this many skips, were the plan to go on as it ends. */
export function lastLanding({ reference }: WholeBodyPlan, skips: number): number {
  const { cues } = new Playback(reference);
  const { gait } = reference.segments.findLast(({ kind }) => kind === 'cycle') ?? reference.segments[0];
  const planned = cues.length - 1;
  return cues[Math.min(planned, skips)].from + Math.max(0, skips - planned) * gait.period;
}

const STREAMS = ['links', 'rope', 'push', 'noise', 'start'] as const;

/** Each use of chance has its own stream, so that turning one on leaves the others as they were. */
export function randomFor(use: (typeof STREAMS)[number], seed: number): Random {
  const seeds = new Random(seed);
  return new Random(STREAMS.map(() => seeds.uniform(0, 2 ** 32))[STREAMS.indexOf(use)]);
}

/** A sudden change of the whole robot's velocity. */
export interface Push {
  t: number;
  x: number;
  y: number;
}

/** Its time counts from the start of the plan's own motion. */
export function drawPush(plan: WholeBodyPlan, { push, seed, skips, stopAt = Infinity }: Conditions): Push | undefined {
  if (push === 0) return undefined;
  const { steadyFrom, takeoff } = plan.motion;
  const random = randomFor('push', seed);
  const to = Math.min(lastLanding(plan, skips), Math.max(stopAt, takeoff));
  const side = random.uniform(0, TURN);
  const t = random.uniform(steadyFrom < to ? steadyFrom : takeoff, to);
  return { t, x: push * Math.cos(side), y: push * Math.sin(side) };
}
