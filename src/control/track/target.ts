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
import type { Sequencer } from '../supervise/sequencer.js';
import { GUARD } from '../tuning.js';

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
  /** Of a foot in the air: how long it is so, and how much of that has passed, from 0 to 1. */
  readonly swings = pairOf(() => ({ duration: UNSET, share: UNSET }));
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

  constructor({ robot, world, rope }: Reference, standing: Frames, hasRope: boolean) {
    super(robot, standing);
    this.sense = senseOf(rope);
    this.hasRope = hasRope;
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
      if (!this.contacts[side]) this.findSwing(side, sequencer);
      this.grips[side].t = sequencer.t + rope.lead;
      this.readHand(side, sequencer);
    }
    this.findWrench();
  }

  /** A swing may begin in the clip before, and end in the one after. */
  private findSwing(side: number, { previous, current, next, t }: Sequencer): void {
    let from = -Infinity;
    let to = next.from;
    let hasEnd = false;
    for (let n = 0; n < 3; n++) {
      const cue = n === 0 ? previous : n === 1 ? current : next;
      const spans = cue.clip.contacts[side];
      for (let i = 0; i < spans.length && !hasEnd; i++) {
        hasEnd = cue.from + spans[i][0] > t;
        if (hasEnd) to = cue.from + spans[i][0];
        else from = cue.from + spans[i][1];
      }
    }
    this.swings[side].duration = to - from;
    this.swings[side].share = (t - from) / (to - from);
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
