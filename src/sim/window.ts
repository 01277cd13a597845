import { ClearanceScanner } from '../geometry/scanner.js';
import { POSE_SIZE, type Shape } from '../geometry/shapes.js';
import { type Body, posesOf } from '../model/body.js';
import type { TimingWindow } from '../model/clearance.js';
import { RopeBatch } from './kernel/batch.js';
import type { RopeState } from './kernel/chain.js';
import { Task } from './kernel/layout.js';
import type { Rig } from './kernel/stepper.js';

// The rope must move much less than a foot's width between two looks.
const LOOKS_PER_TURN = 608;
// The jump is shifted by a sixteenth of a turn at a time until it hits, so that no hit is jumped over.
const STRIDE = LOOKS_PER_TURN / 16;
const MOST_SHIFT = LOOKS_PER_TURN / 2;
// In metres: more than a gap changes from one shift to the next, so the gaps either side of an edge are exact.
const NEAR = 0.02;

const isLeg = ({ part }: Shape): boolean => part === 'feet' || part === 'legs';

/** The body at each look, and at those up to half a turn before the first and after the last. */
class Legs {
  /** From behind to ahead, at any of those times. */
  readonly reach = { from: Infinity, to: -Infinity };
  readonly poses: Float64Array[];

  constructor(body: Body, { motion, posedBy = motion }: Rig, times: readonly number[]) {
    const sample = posedBy.createSample();
    this.poses = times.map((t) => posesOf(body, posedBy.sample(t, sample)));
    body.shapes.forEach((shape, i) => {
      for (const pose of isLeg(shape) ? this.poses : []) {
        const at = POSE_SIZE * i;
        const size = shape.radius + Math.abs(pose[at + 3]) + Math.abs(pose[at + 6]) + Math.abs(pose[at + 9]);
        this.reach.from = Math.min(this.reach.from, pose[at] - size);
        this.reach.to = Math.max(this.reach.to, pose[at] + size);
      }
    });
  }
}

/** The first shift, in looks and in one direction, at which a margin that is positive at 0 is used up. */
function edgeOf(margin: (shift: number) => number, atZero: number): number {
  let [clear, clearMargin, hit, hitMargin] = [0, atZero, 0, atZero];
  const probe = (shift: number): void => {
    const value = margin(shift);
    if (value > 0) [clear, clearMargin] = [shift, value];
    else [hit, hitMargin] = [shift, value];
  };
  while (hit === 0 && clear < MOST_SHIFT) probe(clear + STRIDE);
  if (hit === 0) return clear;
  while (hit - clear > 1) probe((clear + hit) >> 1);
  return clear + clearMargin / (clearMargin - hitMargin);
}

/**
 * How far the jump may shift against each rope, from their states, all at one time, up to `until`. The hands keep
 * their timing. The ropes have the same links, and the body and jump of the first.
 */
export function timingWindows(rigs: readonly Rig[], starts: readonly RopeState[], until: number): TimingWindow[] {
  const body = rigs[0]?.body;
  if (!body) return rigs.map(() => ({ early: 0, late: 0 }));
  const { jump, robot } = rigs[0].scenario;
  const interval = jump.period / jump.turns / LOOKS_PER_TURN;
  const looks = 1 + Math.floor((until - starts[0].t) / interval + 1e-9);
  const times = Array.from({ length: looks + 2 * MOST_SHIFT }, (_, i) => starts[0].t + (i - MOST_SHIFT) * interval);
  const legs = new Legs(body, rigs[0], times);

  const batch = new RopeBatch(
    rigs.map((rig) => ({ ...rig, body: undefined })),
    starts,
    {
      task: Task.move,
      precision: 'single',
      spacing: () => ({ hands: 4 * interval, poses: Infinity }),
    },
  );
  const passes = rigs.map((): { look: number; nodes: Float64Array }[] => []);
  for (let look = MOST_SHIFT; look < MOST_SHIFT + looks; look++) {
    batch.advanceTo(times[look]);
    batch.ropes.forEach((rope, i) => {
      // Only a low rope can meet a foot, and only while its middle is about as far forward.
      const [x, z] = [rope.coordinate(rope.links >> 1, 0), rope.coordinate(rope.links >> 1, 2)];
      const spare = robot.stanceWidth + NEAR;
      if (z < robot.shoulderHeight / 2 && x > legs.reach.from - spare && x < legs.reach.to + spare)
        passes[i].push({ look, nodes: rope.positions() });
    });
  }
  batch.release();

  return batch.ropes.map(({ rig, linkLength }, i) => {
    const scanner = new ClearanceScanner(body.shapes, rig.scenario.rope.diameter / 2, isLeg);
    scanner.longestLink = linkLength;
    const margin = (delay: number): number => {
      scanner.gap = NEAR;
      for (const { look, nodes } of passes[i]) scanner.measure(nodes, legs.poses[look - delay]);
      return scanner.gap;
    };
    const onTime = margin(0);
    if (onTime <= 0) return { early: 0, late: 0 };
    return { early: interval * edgeOf((shift) => margin(-shift), onTime), late: interval * edgeOf(margin, onTime) };
  });
}

export const timingWindow = (rig: Rig, start: RopeState, until: number): TimingWindow =>
  timingWindows([rig], [start], until)[0];
