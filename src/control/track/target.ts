import { type CurveSample, curveSample } from '../../math/knots.js';
import { pairOf } from '../../math/pair.js';
import { ROLL } from '../../math/root-axes.js';
import { toAngular } from '../../math/rotation.js';
import { UNSET } from '../../math/trajectory.js';
import { senseOf } from '../../model/scenario.js';
import type { Reference } from '../../motion/reference.js';
import { inverseDynamics, subtractLoad } from '../../robot/dynamics.js';
import { writeConfiguration } from '../../robot/ik/whole-body.js';
import type { Frames } from '../../robot/kinematics.js';
import { BodyState } from '../body-state.js';
import type { Sequencer, TrackedClip } from '../supervise/sequencer.js';
import { GUARD } from '../tuning.js';
import { type Hop, hopsOf } from './hop-stiffness.js';

/** Gives a sample of a clip the rates that it has when the clip's clock runs at the sequencer's pace. */
function pace({ rates, accelerations }: CurveSample, { rate, rateChange }: Sequencer): void {
  for (let i = 0; i < rates.length; i++) {
    accelerations[i] = accelerations[i] * rate * rate + rates[i] * rateChange;
    rates[i] *= rate;
  }
}

/** What the reference does at one time. */
export class Target extends BodyState {
  readonly posture: CurveSample;
  readonly a: Float64Array;
  readonly contacts = [true, true];
  /** While no foot is down: for how long none is, how much of that has passed from 0 to 1, and which feet end it. */
  readonly flight = { duration: UNSET, share: UNSET, lands: [true, true] };
  /** The clip's, or the last that had a flight. */
  hop: Hop;
  /** As far ahead as the hands lead: where each is, and the rope's load on it. */
  readonly grips = pairOf(() => curveSample(3));
  readonly pulls = pairOf(() => new Float64Array(6));
  /** Of the ground: the force, and the moment about the centre of mass. */
  readonly wrench = new Float64Array(6);
  /** The sign of the rope's turning. */
  readonly sense: number;
  isAtRest = true;
  private readonly world: Reference['world'];
  private readonly efforts: Float64Array;
  private readonly hasRope: boolean;
  private readonly hops: Map<TrackedClip, Hop>;

  constructor({ robot, world, rope, segments }: Reference, standing: Frames, hasRope: boolean) {
    super(robot, standing);
    this.sense = senseOf(rope);
    this.hasRope = hasRope;
    this.hops = hopsOf(segments);
    this.hop = this.hops.get(segments[0].clips[0]) as Hop;
    this.world = world;
    this.posture = curveSample(this.v.length);
    this.a = this.v.slice();
    this.efforts = this.v.slice();
  }

  follow(sequencer: Sequencer, rope: { lead: number }): void {
    const { posture, v, a } = this;
    const { current } = sequencer;
    posture.t = sequencer.t;
    current.fillPosture(current.clip.postures, posture);
    pace(posture, sequencer);
    writeConfiguration(this.state.body, posture.values, this.q);
    v.set(posture.rates);
    a.set(posture.accelerations);
    toAngular(posture.values, v, a, ROLL);
    this.update();
    this.isAtRest = true;
    for (let i = 0; i < v.length; i++) this.isAtRest &&= Math.abs(v[i]) < GUARD.restingSpeed;
    for (let side = 0; side < 2; side++) {
      this.contacts[side] = current.isDown(side, posture);
      this.grips[side].t = sequencer.t + rope.lead;
      this.readHand(side, sequencer);
    }
    this.hop = this.hops.get(current.clip) ?? this.hop;
    if (!this.contacts[0] && !this.contacts[1]) this.findFlight(sequencer);
    this.findWrench();
  }

  private findFlight({ current, next, t }: Sequencer): void {
    const { flight, posture } = this;
    const { contacts } = current.clip;
    let from = current.from;
    let to = next.from;
    for (let side = 0; side < 2; side++) {
      for (let i = 0; i < contacts[side].length; i++) {
        if (current.from + contacts[side][i][0] > t) to = Math.min(to, current.from + contacts[side][i][0]);
        else from = Math.max(from, current.from + contacts[side][i][1]);
      }
    }
    flight.duration = to - from;
    flight.share = (t - from) / (to - from);
    posture.t = to;
    for (let side = 0; side < 2; side++) flight.lands[side] = (to < next.from ? current : next).isDown(side, posture);
    posture.t = t;
  }

  private readHand(side: number, sequencer: Sequencer): void {
    const grip = this.grips[side];
    const pull = this.pulls[side];
    const cue = sequencer.cueAt(grip);
    const { duration, grips, rope } = cue.clip;
    cue.fillPlace(grips[side], grip);
    pace(grip, sequencer);
    if (!this.hasRope) return;
    const table = rope.pulls[side];
    const last = table.length / 3 - 1;
    const place = Math.max(0, Math.min(last - 1e-6, (last * (grip.t - cue.from)) / duration));
    // A rope that is no longer driven pulls less, and in no way that was planned.
    const share = sequencer.rateChange === 0 ? 1 : sequencer.rate;
    for (let i = 0, at = 3 * Math.floor(place); i < 3; i++, at++)
      pull[i] = share * (table[at] + (place % 1) * (table[at + 3] - table[at]));
    cue.turn(pull, 0);
  }

  private findWrench(): void {
    const { state, efforts, wrench, hands, q } = this;
    const { centreOfMass: c } = state;
    inverseDynamics(state, this.a, this.world, efforts);
    for (let side = 0; side < 2; side++)
      subtractLoad(state, hands[side].anchor.link, hands[side].position, this.pulls[side], efforts);
    for (let x = 0; x < 3; x++) {
      const y = (x + 1) % 3;
      const z = (x + 2) % 3;
      wrench[x] = efforts[x];
      wrench[3 + x] = efforts[3 + x] + (q[y] - c[y]) * efforts[z] - (q[z] - c[z]) * efforts[y];
    }
  }
}
