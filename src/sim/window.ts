import { ClearanceScanner } from '../geometry/scanner.js';
import { findRoot } from '../math/search.js';
import { posesOf } from '../model/body.js';
import type { TimingWindow } from '../model/clearance.js';
import type { RopeState } from './kernel/chain.js';
import { type Rig, Stepper } from './kernel/stepper.js';

// The rope must move much less than a foot's width between two looks.
const LOOKS_PER_TURN = 600;
const NEAR = 0.05;

/** How far the jump may shift against the rope, in the turn that follows a state. The hands keep their timing. */
export function timingWindow(rig: Rig, start: RopeState, until: number): TimingWindow {
  const { body, motion, scenario } = rig;
  if (!body) return { early: 0, late: 0 };
  const turn = scenario.jump.period / scenario.jump.turns;
  const stepper = new Stepper({ ...rig, body: undefined }, start);
  const ropes: { t: number; nodes: Float64Array }[] = [];
  for (let t = start.t; t <= until; t += turn / LOOKS_PER_TURN) {
    stepper.until = t;
    while (stepper.advance());
    const nodes = stepper.chain.positions;
    // Only a low rope can meet a foot.
    if (nodes[3 * (stepper.chain.links >> 1) + 2] < scenario.robot.shoulderHeight / 2)
      ropes.push({ t, nodes: nodes.slice() });
  }
  const scanner = new ClearanceScanner(
    body.shapes,
    scenario.rope.diameter / 2,
    ({ part }) => part === 'feet' || part === 'legs',
  );
  scanner.longestLink = stepper.chain.linkLength;
  const margin = (delay: number): number => {
    scanner.gap = NEAR;
    for (const { t, nodes } of ropes) scanner.measure(nodes, posesOf(body, motion.sample(t - delay)));
    return scanner.gap;
  };
  if (margin(0) <= 0) return { early: 0, late: 0 };
  const edge = (sign: number): number => {
    const stride = (sign * turn) / 16;
    let clear = 0;
    while (Math.abs(clear) < turn / 2 && margin(clear + stride) > 0) clear += stride;
    return Math.abs(Math.abs(clear) < turn / 2 ? findRoot(margin, clear, clear + stride, 2e-4) : clear);
  };
  return { early: edge(-1), late: edge(1) };
}
