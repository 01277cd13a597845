import type { Scenario } from '../../model/scenario.js';

export interface RopeState {
  t: number;
  /** x, y, z of each node, from the right hand to the left. */
  positions: Float64Array;
  velocities: Float64Array;
  /** The nodes stop just past the middle link, and the rest of the rope is their mirror image. */
  isHalf?: boolean;
}

/** The right half of a symmetric rope with an odd number of links. It takes half the time to simulate. */
export function halved({ t, positions, velocities }: RopeState): RopeState {
  const end = positions.length / 2 + 3;
  return { t, positions: positions.slice(0, end), velocities: velocities.slice(0, end), isHalf: true };
}

const MOST_PASSES = 40;
// A step may strain the method no more than this: Courant number squared, swing of a link, and share of speed lost to drag.
const MOST_COURANT_SQUARED = 0.95;
const MOST_SWING = 0.35;
const MOST_DRAG = 0.3;

/**
 * Point masses joined by links that cannot stretch and cannot push, above a floor. The end nodes are driven.
 *
 * A step is leapfrog with SHAKE: `predict`, then `constrain`, then `accept` unless `strain` is over 1.
 * Each is one or a few sweeps along the rope, and none allocates.
 */
export class Chain {
  readonly links: number;
  readonly isHalf: boolean;
  /** The node in the middle of the rope, or next to it. */
  readonly middle: number;
  readonly linkLength: number;
  readonly linkMass: number;
  readonly gravity: number;
  /** The lowest that a node can be. */
  readonly floor: number;

  positions: Float64Array;
  /** Over the last step, and over the one before. */
  velocities: Float64Array;
  earlierVelocities: Float64Array;
  /** Each link's tension over linkMass·linkLength, at the start of the last step. */
  readonly tensions: Float64Array;
  /** Where the nodes will be after the step under way. The caller sets the ends. */
  next: Float64Array;
  /** Their heights if there were no floor. */
  readonly freeHeights: Float64Array;

  /** Of a link's length, as a share of it. */
  tolerance = 2e-6;
  step = 0;
  lastStep = 0;
  /** The time over which forces act: half of the last step and half of this one. */
  kick = 0;
  /** How hard the step was, in proportion to its length. Over 1, it must be taken again, shorter. */
  strain = 0;
  /** In watts, during the step. */
  dragPower = 0;
  fastestSpeed = 0;
  nodesOnFloor = 0;

  private readonly drag: number;
  private readonly friction: number;
  /** SHAKE's Lagrange multipliers: how far each link brings its ends together in this step, as a share of its length. */
  private readonly multipliers: Float64Array;
  private readonly ratios: Float64Array;
  private readonly changes: Float64Array;

  constructor({ rope, world }: Scenario, length: number, state: RopeState, hasFloor: boolean) {
    this.links = state.positions.length / 3 - 1;
    this.isHalf = state.isHalf ?? false;
    this.middle = this.isHalf ? this.links - 1 : this.links >> 1;
    this.linkLength = length / (this.isHalf ? 2 * this.links - 1 : this.links);
    this.linkMass = rope.massPerLength * this.linkLength;
    this.gravity = world.gravity;
    this.floor = hasFloor ? rope.diameter / 2 : -Infinity;
    this.drag = (world.airDensity * rope.dragCoefficient * rope.diameter) / (2 * rope.massPerLength);
    this.friction = world.floorFriction;
    this.positions = state.positions.slice();
    this.next = state.positions.slice();
    this.velocities = state.velocities.slice();
    this.earlierVelocities = state.velocities.slice();
    this.freeHeights = new Float64Array(this.links + 1);
    this.tensions = new Float64Array(this.links);
    this.multipliers = new Float64Array(this.links);
    this.ratios = new Float64Array(this.links);
    this.changes = new Float64Array(this.links + 1);
  }

  /** Moves the inner nodes under gravity, drag, floor friction and the tensions of the last step. */
  predict(): void {
    const { positions: x, velocities: v, next, tensions, multipliers, freeHeights, links, step, floor, gravity } = this;
    const kick = (this.lastStep + step) / 2;
    const lead = this.lastStep / 2;
    const dragPerKick = this.drag * kick;
    const tangentScale = 1 / (4 * this.linkLength * this.linkLength);
    let dragPower = 0;
    let mostDrag = 0;
    let ax = x[3] - x[0];
    let ay = x[4] - x[1];
    let az = x[5] - x[2];
    let tensionA = tensions[0];
    multipliers[0] = tensionA * kick * step;
    for (let node = 1, i = 3; node < links; node++, i += 3) {
      const px = x[i];
      const py = x[i + 1];
      const pz = x[i + 2];
      const bx = x[i + 3] - px;
      const by = x[i + 4] - py;
      const bz = x[i + 5] - pz;
      const tensionB = tensions[node];
      multipliers[node] = tensionB * kick * step;
      const fx = tensionB * bx - tensionA * ax;
      const fy = tensionB * by - tensionA * ay;
      const fz = tensionB * bz - tensionA * az - gravity;

      // Drag acts across the rope, on the velocity at this instant and not that of half a step ago.
      const ux = v[i] + lead * fx;
      const uy = v[i + 1] + lead * fy;
      const uz = v[i + 2] + lead * fz;
      const along = (ux * (ax + bx) + uy * (ay + by) + uz * (az + bz)) * tangentScale;
      const nx = ux - along * (ax + bx);
      const ny = uy - along * (ay + by);
      const nz = uz - along * (az + bz);
      const share = dragPerKick * Math.sqrt(nx * nx + ny * ny + nz * nz);
      const loss = share / (1 + share);
      if (share > mostDrag) mostDrag = share;
      dragPower += loss * (1 - loss / 2) * (nx * ux + ny * uy + nz * uz);

      let dx = step * (v[i] + kick * fx - loss * nx);
      let dy = step * (v[i + 1] + kick * fy - loss * ny);
      let z = pz + step * (v[i + 2] + kick * fz - loss * nz);
      freeHeights[node] = z;
      if (z < floor) {
        const slide = Math.sqrt(dx * dx + dy * dy);
        const grip = this.friction * (floor - z);
        const kept = slide > grip ? 1 - grip / slide : 0;
        dx *= kept;
        dy *= kept;
        z = floor;
      }
      next[i] = px + dx;
      next[i + 1] = py + dy;
      next[i + 2] = z;
      ax = bx;
      ay = by;
      az = bz;
      tensionA = tensionB;
    }
    this.kick = kick;
    this.dragPower = (dragPower * this.linkMass) / kick;
    this.strain = (mostDrag * step) / (kick * MOST_DRAG);
    if (this.isHalf) this.mirror();
  }

  /** Newton's method on the tensions, until every link has its length or is slack. One pass is usual. */
  constrain(): void {
    for (let pass = 0; pass < MOST_PASSES + this.links; pass++) {
      this.eliminate(pass === 0);
      const isSettled = this.correct();
      if (this.isHalf) this.mirror();
      if (isSettled) return;
    }
    this.strain = Infinity;
  }

  /** Symmetry keeps the middle link square to the mirror, so its far end follows its near one. */
  private mirror(): void {
    const { next } = this;
    const end = 3 * this.links;
    next[end] = next[end - 3];
    next[end + 1] = this.linkLength / 2;
    next[end + 2] = next[end - 1];
  }

  /** The forward sweep of the tridiagonal system. Slack links drop out of it, and so does the height of a node on the floor. */
  private eliminate(isFirstPass: boolean): void {
    const { positions: x, next, multipliers, ratios, changes, freeHeights, links, floor } = this;
    const lengthSquared = this.linkLength * this.linkLength;
    // The first pass takes in links that are only just slack, so that a jerk crosses the rope at once.
    const taut = (isFirstPass ? -2 : 0.5) * this.tolerance * lengthSquared;
    let ax = 0;
    let ay = 0;
    let az = 0;
    let bx = x[3] - x[0];
    let by = x[4] - x[1];
    let bz = x[5] - x[2];
    let ratio = 0;
    let change = 0;
    let moves = 0;
    let lifts = 0;
    for (let link = 0, i = 0; link < links; link++, i += 3) {
      const ex = next[i + 3] - next[i];
      const ey = next[i + 4] - next[i + 1];
      const ez = next[i + 5] - next[i + 2];
      let cx = 0;
      let cy = 0;
      let cz = 0;
      let farMoves = 0;
      let farLifts = 0;
      if (link + 1 < links) {
        cx = x[i + 6] - x[i + 3];
        cy = x[i + 7] - x[i + 4];
        cz = x[i + 8] - x[i + 5];
        farMoves = 1;
        farLifts = freeHeights[link + 1] < floor ? 0 : 1;
      }
      const stretch = (ex * ex + ey * ey + ez * ez - lengthSquared) / 2;
      if (multipliers[link] > 0 || stretch > taut) {
        const lower = ex * ax + ey * ay + lifts * ez * az;
        const upper = ex * cx + ey * cy + farLifts * ez * cz;
        const diagonal = (moves + farMoves) * (ex * bx + ey * by) + (lifts + farLifts + 1e-9) * ez * bz;
        const inverse = 1 / (diagonal - lower * ratio);
        ratio = upper * inverse;
        change = (stretch + lower * change) * inverse;
      } else {
        ratio = 0;
        change = 0;
      }
      ratios[link] = ratio;
      changes[link] = change;
      ax = bx;
      ay = by;
      az = bz;
      bx = cx;
      by = cy;
      bz = cz;
      moves = farMoves;
      lifts = farLifts;
    }
  }

  /** The backward sweep: changes the tensions, never to below 0, and moves the nodes. True when all links are right. */
  private correct(): boolean {
    const { positions: x, next, multipliers, ratios, changes, freeHeights, links, floor } = this;
    const lengthSquared = this.linkLength * this.linkLength;
    const tolerance = 2 * this.tolerance * lengthSquared;
    let settled = true;
    let mostMultiplier = 0;
    let mostSwing = 0;
    // The link beyond the node being moved: its old vector, the change in its multiplier, and its far end.
    let i = 3 * links;
    let farX = next[i];
    let farY = next[i + 1];
    let farZ = next[i + 2];
    let bx = x[i] - x[i - 3];
    let by = x[i + 1] - x[i - 2];
    let bz = x[i + 2] - x[i - 1];
    let changeB = changes[links - 1];
    if (changeB < -multipliers[links - 1]) changeB = -multipliers[links - 1];
    for (let node = links - 1; node >= 0; node--) {
      i -= 3;
      const multiplier = multipliers[node] + changeB;
      multipliers[node] = multiplier;
      let px = next[i];
      let py = next[i + 1];
      let pz = next[i + 2];
      let ax = 0;
      let ay = 0;
      let az = 0;
      let changeA = 0;
      if (node > 0) {
        changeA = changes[node - 1] + ratios[node - 1] * changeB;
        if (changeA < -multipliers[node - 1]) changeA = -multipliers[node - 1];
        ax = x[i] - x[i - 3];
        ay = x[i + 1] - x[i - 2];
        az = x[i + 2] - x[i - 1];
        px += changeB * bx - changeA * ax;
        py += changeB * by - changeA * ay;
        pz = freeHeights[node] + changeB * bz - changeA * az;
        freeHeights[node] = pz;
        if (pz < floor) pz = floor;
        next[i] = px;
        next[i + 1] = py;
        next[i + 2] = pz;
      }
      const ex = farX - px;
      const ey = farY - py;
      const ez = farZ - pz;
      const stretch = ex * ex + ey * ey + ez * ez - lengthSquared;
      if (!(stretch < tolerance) || (stretch < -tolerance && multiplier > 0)) settled = false;
      const swing = (ex - bx) * (ex - bx) + (ey - by) * (ey - by) + (ez - bz) * (ez - bz);
      if (swing > mostSwing) mostSwing = swing;
      if (multiplier > mostMultiplier) mostMultiplier = multiplier;
      farX = px;
      farY = py;
      farZ = pz;
      bx = ax;
      by = ay;
      bz = az;
      changeB = changeA;
    }
    if (settled) {
      // A multiplier is the square of the Courant number of waves across the rope.
      const strain = Math.sqrt(
        Math.max(mostMultiplier / MOST_COURANT_SQUARED, mostSwing / (MOST_SWING * MOST_SWING * lengthSquared)),
      );
      if (strain > this.strain) this.strain = strain;
    }
    return settled;
  }

  /** How far the links, together, are short of their length, as a share of it. */
  slack(): number {
    const { tensions, positions: x, links, linkLength } = this;
    let shortfall = 0;
    for (let link = 0, i = 0; link < links; link++, i += 3) {
      if (tensions[link] > 0) continue;
      shortfall +=
        linkLength - Math.sqrt((x[i + 3] - x[i]) ** 2 + (x[i + 4] - x[i + 1]) ** 2 + (x[i + 5] - x[i + 2]) ** 2);
    }
    return shortfall / (links * linkLength);
  }

  /** Keeps the tensions just found, as the start for the next step. */
  keepTensions(): void {
    const { tensions, multipliers } = this;
    const scale = 1 / (this.kick * this.step);
    for (let link = 0; link < tensions.length; link++) tensions[link] = multipliers[link] * scale;
  }

  accept(): void {
    const { positions: x, next, earlierVelocities: v, floor } = this;
    const rate = 1 / this.step;
    let fastest = 0;
    let onFloor = 0;
    for (let i = 0; i < x.length; i += 3) {
      const vx = (next[i] - x[i]) * rate;
      const vy = (next[i + 1] - x[i + 1]) * rate;
      const vz = (next[i + 2] - x[i + 2]) * rate;
      v[i] = vx;
      v[i + 1] = vy;
      v[i + 2] = vz;
      const speedSquared = vx * vx + vy * vy + vz * vz;
      if (speedSquared > fastest) fastest = speedSquared;
      if (next[i + 2] <= floor) onFloor++;
    }
    this.keepTensions();
    this.fastestSpeed = Math.sqrt(fastest);
    this.nodesOnFloor = onFloor;
    this.earlierVelocities = this.velocities;
    this.velocities = v;
    this.positions = next;
    this.next = x;
    this.lastStep = this.step;
  }
}
