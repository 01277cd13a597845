import { Grid } from '../math/grid.js';
import { add, cross, distance, dot, norm, scale, subtract, unit, type Vec3 } from '../math/spatial.js';
import type { Arm } from './anatomy.js';
import { overreachAt, type Sample } from './arm-space.js';
import type { Kinematics } from './kinematics.js';
import type { LimbSolver } from './limb-solver.js';

const CELLS_PER_REACH = 8;
// Nodes beyond this share of the reach take the posture for the nearest place within it.
const FULL_STRETCH = 0.96;
const SMOOTHING_SWEEPS = 16;
// Smoothing serves the places that skipping needs most: within `stretch` of the shoulder and `side` out from it, in
// reaches. Beyond them a node's weight fades at this rate.
const CORE = { stretch: 0.8, side: 0.45, fading: 14 };
// The share of the way to the easy posture that each sweep goes, which keeps joints off their limits.
const EASING = 0.01;
// Where it can, the elbow stays this many times as far from the trunk's axis as it must.
const ELBOW_ROOM = 1.4;
// A node is unusable if the hand misses it by this many metres, or a joint is this far into LimbSolver's u.
const UNUSABLE = { miss: 0.004, u: 2.4 };

interface Node extends Sample {
  target: Vec3;
  weight: number;
  isSolved: boolean;
  neighbours: Node[];
}

/**
 * One posture of the left arm for each place of its hand, varying as gently as it can from place to place.
 *
 * An arm has joints to spare, and solving each instant from the last lets them wander, and then flip. Starting every
 * solution from this map makes the motion smooth, periodic, and the same for the search as for the result.
 * Places are from the root, which is upright.
 */
export class ArmMap {
  readonly angles: Grid;
  readonly elbows: Grid;
  /** How far a place is outside the space that the arm can use, in metres. */
  readonly overreach: Grid;

  /** The solver must be in its easy posture, and is left anywhere. `trunkRoom` is how near the elbow may come to the trunk's axis. */
  constructor(pose: Kinematics, solver: LimbSolver, arm: Arm, reach: number, trunkRoom: number) {
    const [root, shoulder, easyHand] = [pose.origin(0), pose.origin(arm.shoulder), pose.point(arm.hand)];
    const easy = solver.angles.slice();
    const spacing = reach / CELLS_PER_REACH;
    const corner = subtract(subtract(shoulder, root), [reach + spacing, 0, reach + spacing]);
    const counts: Vec3 = [2 * CELLS_PER_REACH + 3, CELLS_PER_REACH + 2, 2 * CELLS_PER_REACH + 3];
    [this.angles, this.elbows, this.overreach] = [easy.length, 3, 1].map(
      (columns) => new Grid(corner, counts, spacing, columns),
    );
    const nodes = Array.from({ length: this.angles.nodeCount }, (_, index): Node => {
      const place = scale(subtract(add(root, this.angles.placeOf(index)), shoulder), 1 / reach);
      const stretch = norm(place);
      const outside = Math.max(0, stretch - CORE.stretch) + Math.max(0, CORE.side - place[1]);
      const target = add(shoulder, scale(place, reach * Math.min(1, FULL_STRETCH / stretch)));
      const weight = Math.exp(-CORE.fading * outside);
      return { place, stretch, target, weight, angles: easy.slice(), isSolved: false, isPosed: false, neighbours: [] };
    });
    for (const [index, node] of nodes.entries()) node.neighbours = this.angles.neighboursOf(index).map((i) => nodes[i]);

    const fromTrunk = (): Vec3 => [pose.positions[arm.elbow][0] - shoulder[0], pose.positions[arm.elbow][1], 0];
    const settle = (node: Node, steps: number): number => {
      solver.goTo(blend(node.neighbours, easy));
      pushElbowOut(pose, solver, arm, fromTrunk(), ELBOW_ROOM * trunkRoom);
      const miss = solver.solve(node.target, steps, 1e-3);
      node.angles.set(solver.angles);
      node.isSolved = true;
      return miss;
    };
    // The first sweep spreads out from the easy posture. The rest put each node between its neighbours.
    const outwards = nodes.toSorted((a, b) => distance(a.target, easyHand) - distance(b.target, easyHand));
    const reachable = outwards.filter(({ stretch }) => stretch < 1);
    for (let sweep = 0; sweep < SMOOTHING_SWEEPS; sweep++)
      for (const node of reachable) settle(node, sweep === 0 ? 5 : 2);
    for (const node of nodes.toSorted((a, b) => a.stretch - b.stretch)) if (!node.isSolved) settle(node, 2);
    nodes.forEach((node, index) => {
      const isFree = settle(node, 5) < UNUSABLE.miss && solver.u.every((u) => Math.abs(u) < UNUSABLE.u);
      node.isPosed = isFree && norm(fromTrunk()) > trunkRoom;
      this.angles.set(index, solver.angles);
      this.elbows.set(index, subtract(pose.origin(arm.elbow), root));
    });
    const beyond = overreachAt(nodes, 1 / CELLS_PER_REACH, arm.driven.indexOf(arm.elbow));
    for (const [index, node] of nodes.entries()) this.overreach.set(index, [reach * beyond(node)]);
  }
}

/** The weighted mean of the postures found so far, drawn a little towards the easy one. */
function blend(nodes: readonly Node[], easy: Float64Array): Float64Array {
  const mean = easy.slice();
  let total = 1e-12;
  for (const { angles, weight, isSolved } of nodes) {
    if (!isSolved) continue;
    total += weight;
    for (let i = 0; i < mean.length; i++) mean[i] += ((angles[i] - mean[i]) * weight) / total;
  }
  for (let i = 0; i < mean.length; i++) mean[i] += EASING * (easy[i] - mean[i]);
  return mean;
}

function pushElbowOut(pose: Kinematics, solver: LimbSolver, { driven, elbow }: Arm, offset: Vec3, room: number): void {
  const depth = 1 - norm(offset) / room;
  if (depth <= 0) return;
  driven.forEach((link, i) => {
    if (link >= elbow) return;
    const outward = dot(cross(pose.axis(link), subtract(pose.origin(elbow), pose.origin(link))), unit(offset)) / room;
    solver.u[i] += depth * depth * outward * Math.sqrt(solver.freedom[i]);
  });
  solver.apply();
}
