import { type Clearance, ClearanceScanner } from '../geometry/scanner.js';
import { type BodyPart, POSE_SIZE } from '../geometry/shapes.js';
import { least, linspace } from '../math/numbers.js';
import { findMinimum, findRoot, type Minimum } from '../math/search.js';
import type { Cycle, CycleSample } from './cycle.js';

/** How much earlier or later take-off may be, in seconds, before the rope touches the body. */
export interface TimingWindow {
  early: number;
  late: number;
}

// The closed form's arms lie along the rope's axis and hold its ends, so they are no obstacle.
const OBSTACLES: readonly BodyPart[] = ['feet', 'legs', 'trunk', 'head'];
export const CLEARED_PARTS: readonly Clearance['part'][] = [...OBSTACLES, 'floor'];

const OUTLINE_POINTS = 97;
// Rope and body are symmetric, so the left half of the rope will do. From the middle out, most of it is skipped.
const MIDDLE = (OUTLINE_POINTS - 1) / 2;
const TIMES_PER_TURN = 120;

/** Clearance of the whole rope from the whole body, over the whole closed-form cycle. */
export class CycleClearance {
  private readonly cycle: Cycle;
  private readonly state: CycleSample;
  private readonly poses: Float64Array;
  private readonly radii = new Float64Array(OUTLINE_POINTS);
  private readonly nodes = new Float64Array(3 * (MIDDLE + 1));
  private readonly times: number[];
  /** No gap changes faster than this. */
  private readonly speedBound: number;
  private outlinedDistance = 0;

  constructor(cycle: Cycle) {
    this.cycle = cycle;
    this.state = cycle.createSample();
    this.poses = new Float64Array(POSE_SIZE * cycle.body.shapes.length);
    const { period, flightTime } = cycle.jump;
    const grid = (from: number, to: number): number[] =>
      linspace(from, to, 16 + Math.ceil((TIMES_PER_TURN * cycle.passTimes.length * (to - from)) / period));
    this.times = [...grid(0, flightTime), ...grid(flightTime, period).slice(1)];
    const bodySpeed = Math.max(
      ...this.times.map((t) => {
        const { vx, vz, soleVz, left } = cycle.sample(t, this.state);
        return Math.abs(vx) + Math.max(Math.abs(vz), Math.abs(soleVz)) + Math.abs(left.velocity.y);
      }),
    );
    this.speedBound = (cycle.angularSpeed * cycle.ropeLength) / 2 + 3 * bodySpeed;
  }

  /** The gap to a part as a function of time. The floor's is to the rope's centre line, as rope.floorGap is. */
  gapTo(part: Clearance['part']): (t: number) => number {
    if (part !== 'floor') return this.bodyGap([part], 0);
    return (t) => {
      const { left, bulge, ropeAngle } = this.cycle.sample(t, this.state);
      return left.position.z - bulge * Math.max(0, Math.cos(ropeAngle));
    };
  }

  closest(part: Clearance['part']): Clearance {
    const { x, value } = this.lowest(this.gapTo(part), 1e-7);
    return { minimum: value, part, t: x };
  }

  timingWindow(): TimingWindow {
    const { passTimes, jump } = this.cycle;
    const margin = (delay: number): number => this.lowest(this.bodyGap(OBSTACLES, delay), 2e-4).value;
    if (margin(0) <= 0) return { early: 0, late: 0 };
    // At the bound a pass comes with the feet on the floor.
    const edge = (bound: number): number => Math.abs(margin(bound) > 0 ? bound : findRoot(margin, 0, bound, 1e-5));
    return { early: edge(passTimes[passTimes.length - 1] - jump.flightTime), late: edge(passTimes[0]) };
  }

  /** `delay` makes the jump, and the arms with it, that much late for the rope. */
  private bodyGap(parts: readonly BodyPart[], delay: number): (t: number) => number {
    const { cycle, state, radii, nodes } = this;
    const scanner = new ClearanceScanner(cycle.body.shapes, cycle.scenario.rope.diameter / 2, ({ part }) =>
      parts.includes(part),
    );
    return (t) => {
      cycle.sample(t, state);
      const spacing = state.handDistance / (OUTLINE_POINTS - 1);
      if (state.handDistance !== this.outlinedDistance) {
        this.outlinedDistance = state.handDistance;
        cycle.shape.profile(radii);
      }
      const angle = state.ropeAngle + cycle.jump.sense * cycle.angularSpeed * delay;
      const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
      for (let i = 0; i <= MIDDLE; i++) {
        nodes[3 * i] = state.x - radii[MIDDLE + i] * sine;
        nodes[3 * i + 1] = i * spacing;
        nodes[3 * i + 2] = state.left.position.z - radii[MIDDLE + i] * cosine;
      }
      cycle.body.pose(state, this.poses);
      scanner.gap = Infinity;
      // The rope is steepest at the hands.
      scanner.longestLink = Math.sqrt(spacing * spacing + radii[1] * radii[1]);
      scanner.measure(nodes, this.poses);
      return scanner.gap;
    };
  }

  /** Scans the grid, skipping times that cannot hold the minimum, then refines each dip that might. */
  private lowest(gap: (t: number) => number, tolerance: number): Minimum {
    const { times, speedBound } = this;
    const { period } = this.cycle.jump;
    const first = this.cycle.passTimes[0];
    const found: Minimum[] = [{ x: (first + period) % period, value: gap(first) }];
    const values = times.map(() => Infinity);
    let best = found[0].value;
    for (let i = 0, safeUntil = 0; i < times.length; i++) {
      if (times[i + 1] < safeUntil) continue;
      values[i] = gap(times[i]);
      best = Math.min(best, values[i]);
      safeUntil = times[i] + (values[i] - best) / speedBound;
    }
    values.forEach((value, i) => {
      const [before, after] = [Math.max(0, i - 1), Math.min(times.length - 1, i + 1)];
      const isDip = value <= values[before] && value <= values[after];
      if (isDip && value - (speedBound * (times[after] - times[before])) / 4 < best) {
        found.push({ x: times[i], value }, findMinimum(gap, times[before], times[after], tolerance * period));
      }
    });
    return least(found, ({ value }) => value);
  }
}
