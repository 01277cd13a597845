import { InputError, requireCount, requireWithin } from '../math/errors.js';
import { metres } from '../math/format.js';
import { TURN } from '../math/numbers.js';
import { findRoot } from '../math/search.js';
import { Trajectory, UNSET, type Vector, vector } from '../math/trajectory.js';
import { type ArmSample, Arms, motionSample } from './arms.js';
import { type Body, posesOf, ScaledBody, type Snapshot } from './body.js';
import { type BulgeFit, fitBulge } from './bulge-fit.js';
import { CatenaryRope } from './catenary.js';
import { EllipticRope, FittedRope } from './elliptic-rope.js';
import { Jump } from './jump/jump.js';
import type { RopeShape } from './rope-shape.js';
import { type Scenario, withRope } from './scenario.js';

export interface CycleSample extends ArmSample {
  bulge: number;
}

export const ROPE_NODES = 41;

/** The closed-form cycle: the jump, the arms and the rope at any time. Kinematic: no gravity or drag acts on its rope. */
export class Cycle extends Trajectory<CycleSample> {
  /** With the rope's length resolved. */
  readonly scenario: Scenario;
  readonly jump: Jump;
  readonly arms: Arms;
  readonly body: Body;
  readonly ropeLength: number;
  readonly fit: BulgeFit;
  /** Of the rope, in rad/s. */
  readonly angularSpeed: number;
  /** When the rope is straight down in the first jump: once a turn, centred on the apex. */
  readonly passTimes: readonly number[];
  /** The rope's profile at the time last sampled. */
  readonly shape: RopeShape;
  private readonly state = this.createSample();
  private readonly place = { along: 0, y: 0, radius: 0 };
  private readonly node = vector();

  constructor(scenario: Scenario) {
    super();
    const { period, turns } = scenario.jump;
    this.jump = new Jump(scenario);
    this.arms = new Arms(scenario, this.jump);
    this.body = new ScaledBody(scenario);
    this.angularSpeed = (TURN * turns) / period;
    this.passTimes = this.jump.passTimes;
    const { shape, length: given, fitDegree: degree, fitSamples: samples } = scenario.rope;
    const length = given === 'auto' ? this.automaticLength(scenario) : given;
    this.ropeLength = length;
    this.scenario = withRope(scenario, { length });
    const handDistance = this.arms.handDistances.to;
    const exact = new (shape === 'catenary' ? CatenaryRope : EllipticRope)({ handDistance, length });
    this.fit = fitBulge(length, this.arms.handDistances, { degree, samples });
    this.shape = shape === 'fitted' ? new FittedRope(handDistance, this.fit) : exact;
  }

  createSample(): CycleSample {
    return Object.assign(motionSample(), {
      armAngle: UNSET,
      armAngleRate: UNSET,
      armAngleAcceleration: UNSET,
      bulge: UNSET,
    });
  }

  fill(sample: CycleSample): void {
    this.jump.fill(sample);
    this.arms.fill(sample);
    sample.ropeAngle = this.jump.sense * this.angularSpeed * (sample.t - this.passTimes[0]);
    if (this.shape.handDistance !== sample.handDistance) {
      this.shape.handDistance = sample.handDistance;
      this.shape.solve();
    }
    sample.bulge = this.shape.bulge;
  }

  /** Any point of the rope at any time. `along` is the share of its length, from 0 at the right hand to 1 at the left. */
  ropePoint(t: number, along: number, out: Vector = vector()): Vector {
    requireWithin('along', along, 0, 1);
    this.sample(t, this.state);
    this.place.along = along;
    this.locate(out);
    return out;
  }

  /** Fills `out` with x, y, z of nodes equally spaced along the rope, the first at the right hand. */
  ropeNodes(t: number, out: Float64Array = new Float64Array(3 * ROPE_NODES)): Float64Array {
    const last = out.length / 3 - 1;
    requireCount('The number of nodes', last + 1, 2, 100_000);
    this.sample(t, this.state);
    const { node } = this;
    for (let i = 0; 2 * i <= last; i++) {
      this.place.along = i / last;
      this.locate(node);
      out[3 * i] = out[3 * (last - i)] = node.x;
      out[3 * (last - i) + 1] = 0 - node.y;
      out[3 * i + 1] = node.y;
      out[3 * i + 2] = out[3 * (last - i) + 2] = node.z;
    }
    return out;
  }

  snapshot(t: number): Snapshot {
    return { t, rope: this.ropeNodes(t), body: posesOf(this.body, this.sample(t)) };
  }

  private locate(out: Vector): void {
    const { place, state } = this;
    this.shape.fillAlong(place);
    out.x = state.x - place.radius * Math.sin(state.ropeAngle);
    out.y = place.y;
    out.z = state.left.position.z - place.radius * Math.cos(state.ropeAngle);
  }

  /** The length whose lowest pass is floorGap above the floor: that is the pass with the hands closest. */
  private automaticLength({ robot, rope }: Scenario): number {
    const bulge = robot.shoulderHeight - rope.floorGap;
    if (bulge < 0.001) {
      throw new InputError(
        `rope.floorGap is ${metres(rope.floorGap)}, but must be below the hands, at ${metres(robot.shoulderHeight)}.`,
      );
    }
    const distances = this.passTimes.map((t) => {
      this.jump.sample(t, this.state);
      this.arms.fill(this.state);
      return this.state.handDistance;
    });
    const handDistance = Math.min(...distances);
    const Shape = rope.shape === 'catenary' ? CatenaryRope : EllipticRope;
    const excess = (length: number): number => new Shape({ handDistance, length }).bulge - bulge;
    // The rope is longer than two straight lines to its tip, and shorter than three sides of a rectangle.
    return findRoot(excess, Math.hypot(handDistance, 2 * bulge), handDistance + 2 * bulge);
  }
}
