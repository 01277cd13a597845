import { lengthOf, type Trajectory } from '../math/trajectory.js';
import type { MotionSample } from '../model/arms.js';
import type { Skipper } from './skipper.js';
import type { Trial } from './trial.js';

// What both searches wish for. Each wish gives an excess, scaled so that 1 is a clear miss.

export const LOOKS_PER_TURN = 6;

const SCALE = {
  /** Of the gap to the body, in metres. */
  gap: 0.008,
  /** Of the speed of the short waves that damping took, in m/s. Ropes with different links never agree on those. */
  waves: 0.9,
  /** Of the pull, as `Trial` gives it. */
  pull: 0.15,
  /** Of the share of the rope that is slack: it snaps taut, and then shakes. */
  slack: 0.01,
  reach: 0.004,
  /** Of a limit on the hands' speed or acceleration. */
  share: 0.02,
};
const WANTED_PULL = 0.22;
// Inside the body the gap counts for less, so that one hit does not drown all else.
const INSIDE_WEIGHT = 0.5;
// The searches sample coarsely, so they keep this far inside each limit.
const MARGIN = { reach: 0.012, share: 0.94 };

/** The wish that a value stay within `free` of 0. */
export const near = (value: number, free: number, scale: number): number[] => [
  (value - free) / scale,
  (-value - free) / scale,
];

/** Runs a trial up to a time, and wishes it a gap to the body and a calm, taut rope on the way. */
export function look(run: Trial, t: number, wantedGap: number): number[] {
  run.startMeasuring();
  run.advanceTo(t);
  return [
    (wantedGap - Math.max(run.leastGap, INSIDE_WEIGHT * run.leastGap)) / SCALE.gap,
    Math.sqrt(run.damped) / SCALE.waves,
    (WANTED_PULL - run.meanPull()) / SCALE.pull,
    run.stepper.chain.slack() / SCALE.slack,
  ];
}

/** The wishes that the hands keep within reach, speed and acceleration at each time. */
export function withinLimits(
  skipper: Skipper,
  motion: Trajectory<MotionSample>,
  times: readonly number[],
  isSteady: boolean,
): number[] {
  const { maxHandSpeed, maxHandAcceleration } = skipper.scenario.robot;
  const sample = motion.createSample();
  const excesses: number[] = [];
  for (const t of times) {
    const { velocity, acceleration } = motion.sample(t, sample).left;
    excesses.push(
      (skipper.overreach(sample, isSteady) + MARGIN.reach) / SCALE.reach,
      (lengthOf(velocity) / maxHandSpeed - MARGIN.share) / SCALE.share,
      (lengthOf(acceleration) / maxHandAcceleration - MARGIN.share) / SCALE.share,
    );
  }
  return excesses;
}
