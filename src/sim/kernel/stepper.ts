import { metres, rounded, seconds } from '../../math/format.js';
import { TURN } from '../../math/numbers.js';
import type { Trajectory } from '../../math/trajectory.js';
import type { MotionSample } from '../../model/arms.js';
import type { Body } from '../../model/body.js';
import type { Scenario } from '../../model/scenario.js';
import type { HandError } from '../hand-error.js';
import { BodyContact } from './body-contact.js';
import { Chain, type RopeState } from './chain.js';

/** All that a rope's motion depends on, apart from its state. */
export interface Rig {
  scenario: Scenario;
  ropeLength: number;
  motion: Trajectory<MotionSample>;
  /** The body keeps to the motion all the same. */
  handError?: HandError;
  floor: boolean;
  body?: Body;
  /** The longest step. By default it comes from the physics. */
  step?: number;
}

// The longest step, as a share of the time that a wave takes to cross a link.
const COURANT = 0.33;
// The strain that steps aim at. After one has failed they aim lower, and recover by this much a step, if the rope
// has struck the floor: it then keeps ringing at the edge of stability.
const AIM = { usual: 0.92, wary: 0.6, recovery: 0.0002 };
// Shorter than this share of the longest step, the rope is being torn, not turned.
const SHORTEST_SHARE = 1 / 2048;

/** A step that suits a rope turning at the scenario's cadence. Tension beyond that shortens it as it comes. */
export function physicalStep({ jump, world }: Scenario, ropeLength: number, links: number): number {
  const spinSpeed = (TURN * jump.turns * ropeLength) / (3 * jump.period);
  return (COURANT * ropeLength) / links / Math.sqrt(spinSpeed ** 2 + world.gravity * ropeLength);
}

/** Steps a rope through time, with steps that shorten wherever a strike or a snap needs it. */
export class Stepper {
  readonly chain: Chain;
  /** Without it the rope passes through the body. */
  contact?: BodyContact;
  /** The hands and body at the present time. */
  readonly sample: MotionSample;
  readonly longestStep: number;
  t = 0;
  /** No step goes past this time. */
  until = 0;
  /** Lower it for a closer look at what comes next. */
  stepLimit = Infinity;
  steps = 0;
  /** Why the run cannot go on, once it cannot. The state stays at its last good step. */
  divergence?: string;
  private wantedStep = 0;
  private aim = AIM.usual;
  private hasStruckFloor = false;
  private readonly motion: Trajectory<MotionSample>;

  constructor(rig: Rig, state: RopeState) {
    this.chain = new Chain(rig.scenario, rig.ropeLength, state, rig.floor);
    this.motion = rig.motion;
    this.sample = rig.motion.sample(state.t);
    this.contact = rig.body && new BodyContact(rig.body, this.chain, rig.scenario.rope.diameter / 2, this.sample);
    this.t = this.until = state.t;
    this.longestStep = this.wantedStep = rig.step ?? physicalStep(rig.scenario, rig.ropeLength, this.chain.links);
    // A trial step finds the tensions at the start.
    this.chain.step = this.longestStep / 2;
    this.attempt();
    if (this.chain.strain <= 1) this.chain.keepTensions();
    rig.motion.sample(state.t, this.sample);
  }

  /** Takes one step towards `until`. False when it is there, or has diverged. */
  advance(): boolean {
    const { chain } = this;
    const remaining = this.until - this.t;
    if (remaining < 1e-9 * this.longestStep || this.divergence !== undefined) return false;
    for (;;) {
      // Equal steps up to `until`: a sliver of a step at the end would make the velocities noisy.
      chain.step = remaining / Math.ceil(remaining / Math.min(this.wantedStep, this.stepLimit) - 1e-6);
      this.attempt();
      if (chain.strain <= 1) break;
      if (this.hasStruckFloor) this.aim = AIM.wary;
      this.wantedStep = chain.step * (chain.strain < 3 ? 0.75 / chain.strain : 0.25);
      if (this.wantedStep < SHORTEST_SHARE * this.longestStep) return this.diverge();
    }
    chain.accept();
    this.contact?.survey();
    this.hasStruckFloor ||= chain.nodesOnFloor > 0;
    this.t = this.sample.t;
    this.steps++;
    // A calm rope keeps the longest step, which matters: only a constant one conserves energy.
    this.wantedStep = Math.min(this.longestStep, 1.3 * this.wantedStep, (this.aim * chain.step) / chain.strain);
    this.aim = Math.min(AIM.usual, this.aim + AIM.recovery);
    if (this.wantedStep < SHORTEST_SHARE * this.longestStep) this.wantedStep = SHORTEST_SHARE * this.longestStep;
    return true;
  }

  private attempt(): void {
    const { chain, sample, contact } = this;
    sample.t = this.t + chain.step;
    this.motion.fill(sample);
    const { next } = chain;
    const last = next.length - 3;
    next[0] = sample.right.position.x;
    next[1] = sample.right.position.y;
    next[2] = sample.right.position.z;
    next[last] = sample.left.position.x;
    next[last + 1] = sample.left.position.y;
    next[last + 2] = sample.left.position.z;
    chain.predict();
    contact?.pose(sample);
    contact?.resist();
    if (chain.strain <= 1) chain.constrain();
  }

  private diverge(): false {
    const { chain, contact, sample } = this;
    const length = chain.links * chain.linkLength;
    let cause = 'the hands move too abruptly for the rope to follow';
    if (sample.handDistance > 0.995 * length) {
      cause = `hands ${metres(sample.handDistance)} apart pull the rope of ${metres(length)} straight`;
    } else if (contact && contact.gaps[contact.nearest] < 0) {
      cause = `the rope is caught on the ${contact.body.shapes[contact.nearest].part} and pulled tight`;
    }
    this.divergence = `The simulation diverged at t = ${seconds(this.t)}, even with steps of ${rounded(chain.step, 2)} s: ${cause}.`;
    this.motion.sample(this.t, sample);
    return false;
  }

  /** The present state. Leapfrog's velocities are half a step old, so they are carried forward. */
  state(): RopeState {
    const { positions, velocities, earlierVelocities, lastStep, kick, isHalf } = this.chain;
    const lead = lastStep / (2 * kick);
    return {
      t: this.t,
      isHalf,
      positions: positions.slice(),
      velocities: velocities.map((velocity, i) => velocity + lead * (velocity - earlierVelocities[i])),
    };
  }
}
