import { ClearanceScanner } from '../geometry/scanner.js';
import { POSE_SIZE, type Shape } from '../geometry/shapes.js';
import { type Body, posesOf } from '../model/body.js';
import type { TimingWindow } from '../model/clearance.js';
import { RopeBatch } from './kernel/batch.js';
import type { RopeState } from './kernel/chain.js';
import { Task } from './kernel/layout.js';
import { precisionFor, type Rig, type Stepper } from './kernel/stepper.js';

// The rope must move much less than a foot's width between two instants.
const INSTANTS_PER_TURN = 608;
// The jump is shifted by a sixteenth of a turn at a time until it hits, so that no hit is jumped over.
const STRIDE = INSTANTS_PER_TURN / 16;
const MOST_SHIFT = INSTANTS_PER_TURN / 2;
// In metres: more than a gap changes from one shift to the next, so the gaps either side of an edge are exact.
const NEAR = 0.02;

const isLeg = ({ part }: Shape): boolean => part === 'feet' || part === 'legs';

/** The least and the most of x, of y and of z. */
const emptyBox = (): number[] => [Infinity, -Infinity, Infinity, -Infinity, Infinity, -Infinity];

function widen(box: number[], axis: number, centre: number, size: number): void {
  box[2 * axis] = Math.min(box[2 * axis], centre - size);
  box[2 * axis + 1] = Math.max(box[2 * axis + 1], centre + size);
}

/** Seen from the side. */
const overlap = (a: number[], b: number[]): boolean => a[0] < b[1] && b[0] < a[1] && a[4] < b[5] && b[4] < a[5];

/** The legs at a series of times, each shape in a box that holds all that is near it. */
class Legs {
  readonly shapes: number[];
  readonly poses: Float64Array[];
  readonly boxes: number[][][];
  /** Around all of those boxes. */
  readonly reach = emptyBox();

  constructor(body: Body, { motion, posedBy = motion, scenario }: Rig, times: readonly number[]) {
    const sample = posedBy.createSample();
    this.shapes = body.shapes.flatMap((shape, i) => (isLeg(shape) ? [i] : []));
    this.poses = times.map((t) => posesOf(body, posedBy.sample(t, sample)));
    this.boxes = this.poses.map((pose) =>
      this.shapes.map((shape) => {
        const box = emptyBox();
        const radius = body.shapes[shape].radius + scenario.rope.diameter / 2 + NEAR;
        for (let axis = 0, at = POSE_SIZE * shape; axis < 3; axis++, at++) {
          const size = radius + Math.abs(pose[at + 3]) + Math.abs(pose[at + 6]) + Math.abs(pose[at + 9]);
          widen(box, axis, pose[at], size);
          widen(this.reach, axis, pose[at], size);
        }
        return box;
      }),
    );
  }
}

/** The stretch of a rope that is as far to the side as the legs are, at one instant. */
interface Stretch {
  instant: number;
  nodes: Float64Array;
  box: number[];
}

function stretchOf(rope: Stepper, instant: number, reach: number[]): Stretch | undefined {
  const box = emptyBox();
  let [first, last] = [Infinity, 0];
  for (let node = 0; node <= rope.links; node++) {
    const y = rope.coordinate(node, 1);
    if (y < reach[2] - rope.linkLength || y > reach[3] + rope.linkLength) continue;
    widen(box, 0, rope.coordinate(node, 0), 0);
    widen(box, 2, rope.coordinate(node, 2), 0);
    first = Math.min(first, node);
    last = node;
  }
  return overlap(box, reach) ? { instant, box, nodes: rope.positions().subarray(3 * first, 3 * last + 3) } : undefined;
}

/** The least gap at a shift: exact if it is under `interest`, but for an interest of 0 only its sign is. */
type Margin = (shift: number, interest: number) => number;

/** The first shift, in instants and in one direction, at which a margin that is positive at 0 is used up. */
function edgeOf(margin: Margin): number {
  let [clear, hit] = [0, 0];
  const probe = (shift: number): void => {
    if (margin(shift, 0) < 0) hit = shift;
    else clear = shift;
  };
  while (hit === 0 && clear < MOST_SHIFT) probe(clear + STRIDE);
  if (hit === 0) return clear;
  while (hit - clear > 1) probe((clear + hit) >> 1);
  const clearMargin = margin(clear, NEAR);
  return clear + clearMargin / (clearMargin - margin(hit, NEAR));
}

/**
 * How far the jump may shift against each rope, from their states, all at one time, up to `until`. The hands keep
 * their timing. The ropes have the same links, and the body and jump of the first.
 */
export function timingWindows(rigs: readonly Rig[], starts: readonly RopeState[], until: number): TimingWindow[] {
  const body = rigs[0]?.body;
  if (!body) return rigs.map(() => ({ early: 0, late: 0 }));
  const { jump, robot } = rigs[0].scenario;
  const interval = jump.period / jump.turns / INSTANTS_PER_TURN;
  const instants = 1 + Math.floor((until - starts[0].t) / interval + 1e-9);
  const times = Array.from({ length: instants + 2 * MOST_SHIFT }, (_, i) => starts[0].t + (i - MOST_SHIFT) * interval);
  const legs = new Legs(body, rigs[0], times);

  const batch = new RopeBatch(
    rigs.map((rig) => ({ ...rig, body: undefined })),
    starts,
    {
      task: Task.move,
      precision: precisionFor(rigs[0]),
      spacing: () => ({ hands: 4 * interval, poses: Infinity }),
    },
  );
  const passes = rigs.map((): Stretch[] => []);
  for (let instant = MOST_SHIFT; instant < MOST_SHIFT + instants; instant++) {
    batch.advanceTo(times[instant]);
    batch.ropes.forEach((rope, i) => {
      // Only a low rope can meet a foot.
      const isLow = rope.coordinate(rope.links >> 1, 2) < robot.shoulderHeight / 2;
      const stretch = isLow && stretchOf(rope, instant, legs.reach);
      if (stretch) passes[i].push(stretch);
    });
  }
  batch.release();

  return batch.ropes.map(({ rig, linkLength }, i) => {
    const scanner = new ClearanceScanner(body.shapes, rig.scenario.rope.diameter / 2);
    scanner.longestLink = linkLength;
    const margin: Margin = (delay, interest) => {
      scanner.gap = interest;
      for (const { instant, nodes, box } of passes[i]) {
        const boxes = legs.boxes[instant - delay];
        for (let leg = 0; leg < boxes.length; leg++)
          if (overlap(box, boxes[leg])) scanner.scan(nodes, legs.poses[instant - delay], legs.shapes[leg]);
        if (interest === 0 && scanner.gap < 0) break;
      }
      return scanner.gap;
    };
    if (margin(0, 0) < 0) return { early: 0, late: 0 };
    return { early: interval * edgeOf((shift, interest) => margin(-shift, interest)), late: interval * edgeOf(margin) };
  });
}

export const timingWindow = (rig: Rig, start: RopeState, until: number): TimingWindow =>
  timingWindows([rig], [start], until)[0];
