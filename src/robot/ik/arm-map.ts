import { Grid } from '../../math/grid.js';
import { least } from '../../math/numbers.js';
import { add, cross, distance, dot, norm, scale, subtract, unit, type Vec3 } from '../../math/spatial.js';
import { overreachAt, roomOf, type Sample } from './arm-space.js';
import { LimbPose } from './limb-pose.js';
import { type ArmLayout, easyArms, easyHandOf } from './postures.js';

const CELLS_PER_REACH = 8;
// Nodes beyond this share of the reach take the posture for the nearest place within it.
const FULL_STRETCH = 0.96;
const SMOOTHING_SWEEPS = 10;
// Smoothing serves the places that skipping needs most: within `stretch` of the shoulder and `side` out from it, in
// reaches. Beyond them a node's weight fades at this rate.
const CORE = { stretch: 0.8, side: 0.45, fading: 14 };
// The share of the way to the easy posture that each sweep goes, which keeps joints off their limits.
const EASING = 0.012;
// Where it can, the elbow stays this many times as far from the trunk's axis as it must.
const ELBOW_ROOM = 1.4;
// A node is unusable if the hand misses it by this many metres, or a joint is this far into LimbPose's u.
const UNUSABLE = { miss: 0.004, u: 2.4 };

// The most maps that are grown, and the room in reaches at which no more are.
const MAPS = { most: 7, enoughRoom: 0.6 };

// In radians between two nodes: more is a tear. An arm with too little room is let into places where it must be quick.
const TEARS = { calm: 0.55, quick: 0.9 };

interface Node extends Sample {
  target: Float64Array;
  weight: number;
  isSolved: boolean;
  neighbours: Node[];
}

/**
 * One posture of an arm for each place of its hand in its chain's coordinates, varying as gently as it can.
 *
 * An arm has joints to spare, and solving each instant from the last lets them wander, and then flip. Starting every
 * solution from this map makes the motion smooth, periodic, and the same for the search as for the result.
 */
export interface ArmMap {
  angles: Grid;
  elbows: Grid;
  /** How far a place is outside the space that the arm can use, in metres. */
  overreach: Grid;
}

/** Grown from one posture. `trunkRoom` is how near the elbow may come to the trunk's axis. */
function mapFrom(arm: ArmLayout, easy: Float64Array, trunkRoom: number): { map: ArmMap; room: number } {
  const { task, shoulder, elbow, reach } = arm;
  const pose = new LimbPose(task);
  const spacing = reach / CELLS_PER_REACH;
  const corner = subtract(shoulder, [reach + spacing, 0, reach + spacing]);
  const counts: Vec3 = [2 * CELLS_PER_REACH + 3, CELLS_PER_REACH + 2, 2 * CELLS_PER_REACH + 3];
  const [angles, elbows] = [easy.length, 3].map((columns) => new Grid(corner, counts, spacing, columns));
  const nodes = Array.from({ length: angles.nodeCount }, (_, index): Node => {
    const place = scale(subtract(angles.placeOf(index), shoulder), 1 / reach);
    const stretch = norm(place);
    const outside = Math.max(0, stretch - CORE.stretch) + Math.max(0, CORE.side - place[1]);
    const target = Float64Array.from(add(shoulder, scale(place, reach * Math.min(1, FULL_STRETCH / stretch))));
    const weight = Math.exp(-CORE.fading * outside);
    return { place, stretch, target, weight, angles: easy.slice(), isSolved: false, isPosed: false, neighbours: [] };
  });
  for (const [index, node] of nodes.entries()) node.neighbours = angles.neighboursOf(index).map((i) => nodes[i]);

  const mean = easy.slice();
  const { positions } = pose.frames;
  const fromTrunk = (): Vec3 => [positions[3 * elbow] - shoulder[0], positions[3 * elbow + 1], 0];
  const settle = (node: Node, steps: number): number => {
    pose.goTo(blend(node.neighbours, easy, mean));
    pushElbowOut(pose, arm, fromTrunk(), ELBOW_ROOM * trunkRoom);
    const miss = pose.solve(node.target, steps, 1e-3);
    node.angles.set(pose.angles);
    node.isSolved = true;
    return miss;
  };
  // The first sweep spreads out from the easy posture. The rest put each node between its neighbours.
  const easyPlace = scale(subtract(easyHandOf(arm), shoulder), 1 / reach);
  const reachable = nodes
    .filter(({ stretch }) => stretch < 1)
    .sort((a, b) => distance(a.place, easyPlace) - distance(b.place, easyPlace));
  for (let sweep = 0; sweep < SMOOTHING_SWEEPS; sweep++)
    for (const node of reachable) settle(node, sweep === 0 ? 5 : 1);
  for (const node of nodes.toSorted((a, b) => a.stretch - b.stretch)) if (!node.isSolved) settle(node, 2);
  nodes.forEach((node, index) => {
    const isFree = settle(node, 5) < UNUSABLE.miss && pose.u.every((u) => Math.abs(u) < UNUSABLE.u);
    node.isPosed = isFree && norm(fromTrunk()) > trunkRoom;
    angles.set(index, pose.angles);
    elbows.set(index, pose.frames.origin(elbow));
  });
  const mapWith = (tear: number): { map: ArmMap; room: number } => {
    const overreach = new Grid(corner, counts, spacing, 1);
    const beyond = overreachAt(nodes, 1 / CELLS_PER_REACH, task.chain.driven.indexOf(elbow), tear);
    for (const [index, node] of nodes.entries()) overreach.set(index, [reach * beyond(node)]);
    return { map: { angles, elbows, overreach }, room: roomOf(arm, overreach) };
  };
  const calm = mapWith(TEARS.calm);
  if (calm.room >= MAPS.enoughRoom) return calm;
  const quick = mapWith(TEARS.quick);
  return { map: quick.map, room: (calm.room + quick.room) / 2 };
}

/** The weighted mean of the postures found so far, drawn a little towards the easy one. */
function blend(nodes: readonly Node[], easy: Float64Array, mean: Float64Array): Float64Array {
  mean.set(easy);
  let total = 1e-12;
  for (const { angles, weight, isSolved } of nodes) {
    if (!isSolved) continue;
    total += weight;
    const share = weight / total;
    for (let i = 0; i < mean.length; i++) mean[i] += (angles[i] - mean[i]) * share;
  }
  for (let i = 0; i < mean.length; i++) mean[i] += EASING * (easy[i] - mean[i]);
  return mean;
}

function pushElbowOut(pose: LimbPose, { task, elbow }: ArmLayout, offset: Vec3, room: number): void {
  const depth = 1 - norm(offset) / room;
  if (depth <= 0) return;
  const { frames } = pose;
  task.chain.driven.forEach((link, i) => {
    if (link >= elbow) return;
    const swing = cross(frames.axis(link), subtract(frames.origin(elbow), frames.origin(link)));
    pose.u[i] += (depth * depth * dot(swing, unit(offset)) * Math.sqrt(pose.weights[i])) / room;
  });
  pose.apply();
}

/** The map that leaves the hand most room. The first is kept if it leaves enough, since each takes a while to grow. */
export function armMapOf(arm: ArmLayout, trunkRoom: number): ArmMap {
  const grown: { map: ArmMap; room: number }[] = [];
  for (const easy of easyArms(arm).slice(0, MAPS.most)) {
    const { map, room } = mapFrom(arm, easy, trunkRoom);
    if (room >= MAPS.enoughRoom) return map;
    grown.push({ map, room });
  }
  return least(grown, ({ room }) => -room).map;
}
