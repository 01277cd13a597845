import { eulerOf, writeRotation } from '../../math/rotation.js';
import { multiply, transpose } from '../../math/spatial.js';
import type { RobotModel } from '../../robot/model.js';
import { ROOT_DOFS, ROOT_POSE } from '../../robot/multibody.js';
import type { Estimator } from '../estimate/estimator.js';
import type { Abort, ControlStage } from '../messages.js';
import type { Target } from '../track/target.js';
import { SUPERVISION } from '../tuning.js';
import type { Balance } from './balance.js';
import type { Sequencer, TrackedClip } from './sequencer.js';
import { Transitions } from './transition.js';

type Rule = { to: ControlStage; when: (supervisor: Supervisor) => boolean };

/** The first rule of a stage that holds is taken. Beside these, `damp` can be reached from any stage, and is then final. */
const RULES: Record<ControlStage, Rule[]> = {
  damp: [
    { to: 'ready', when: (it) => it.canStand && !it.mustSettle && it.isInFirstPosture() },
    { to: 'prepare', when: (it) => it.canStand },
  ],
  prepare: [
    { to: 'stop', when: (it) => it.mustStop },
    { to: 'ready', when: (it) => it.sequencer.hasEnded && it.balance.isStill },
  ],
  ready: [
    { to: 'stop', when: (it) => it.mustStop },
    { to: 'start', when: (it) => it.mayStart },
  ],
  start: [
    { to: 'stop', when: (it) => it.isHolding || (it.mustStop && it.sequencer.canBrake) },
    { to: 'skip', when: (it) => it.sequencer.hasTakenOff },
  ],
  skip: [{ to: 'stop', when: (it) => it.isHolding || it.sequencer.isInStop }],
  stop: [{ to: 'done', when: (it) => !it.isHolding && it.balance.isStill && !it.isBraking }],
  done: [],
};

interface Parts {
  model: RobotModel;
  estimator: Estimator;
  sequencer: Sequencer;
  target: Target;
  balance: Balance;
}

/** Decides what the robot does: a state machine over the stages, which tells the sequencer what to play. */
export class Supervisor {
  stage: ControlStage = 'damp';
  /** Why the skipping was ended early. Once set, it stays, but for a fall. */
  abort: Abort | undefined = undefined;
  /** Why it went to `damp`, unless it was told to. */
  dampedFor: Abort | undefined = undefined;
  mayStart: boolean;
  mustStop = false;
  /** Whether the robot is left to its motors' own loops, for want of a state or a solution. */
  isHolding = false;
  /** Whether the first jump is being called off. */
  isBraking = false;
  readonly sequencer: Sequencer;
  readonly balance: Balance;
  private hasGivenUp = false;
  private readonly parts: Parts;
  private readonly firstPosture: Float64Array;
  private readonly transitions: Transitions;

  /** The target must be at the reference's start. */
  constructor(parts: Parts, waits: boolean) {
    this.parts = parts;
    this.sequencer = parts.sequencer;
    this.balance = parts.balance;
    this.firstPosture = parts.target.posture.values.slice();
    this.transitions = new Transitions(parts.model, parts.target, this.firstPosture);
    this.mayStart = !waits;
  }

  get canStand(): boolean {
    return !this.hasGivenUp && this.parts.estimator.firstStand !== undefined;
  }

  /** On-board sensors have biases, which are learnt while the robot stands. */
  get mustSettle(): boolean {
    return this.parts.estimator.isOnboard;
  }

  isInFirstPosture(): boolean {
    const offsets = this.measuredPosture().map((value, i) => Math.abs(value - this.firstPosture[i]));
    return offsets.subarray(3).every((offset) => offset < SUPERVISION.samePosture);
  }

  /** Lands, if it must, and stands. */
  endEarly(reason: Abort): void {
    this.abort ??= reason;
    this.mustStop = true;
  }

  /** From now on the motors only damp. */
  giveUp(reason?: Abort): void {
    if (this.hasGivenUp) return;
    this.hasGivenUp = true;
    this.dampedFor = reason;
    if (reason === 'fall' || !this.abort) this.abort = reason;
    this.stage = 'damp';
  }

  hold(reason: Abort): void {
    this.endEarly(reason);
    this.isHolding = true;
  }

  /** The plan has moved on while the robot was held, so it stands up from wherever it is. */
  resume(): void {
    this.isHolding = false;
    this.play(this.transitions.standUp(this.measuredPosture()));
  }

  /** Moves the sequencer on by a tick, and the stage with it. */
  advance(): void {
    const { sequencer } = this;
    const { estimator, target } = this.parts;
    if (estimator.firstStand?.isOnFloor === false) this.giveUp('unsupported');
    this.followRules();
    if (this.stage === 'damp' || this.isHolding) return;
    if (this.isBraking && sequencer.rate === 0) this.play(this.transitions.standUp(target.posture.values.slice()));
    if (this.mustStop && (this.stage === 'start' || this.stage === 'skip')) sequencer.stop();
    sequencer.advance(estimator.clock);
    this.followRules();
  }

  private followRules(): void {
    for (let i = 0; i < RULES[this.stage].length; i++) {
      const { to, when } = RULES[this.stage][i];
      if (!when(this)) continue;
      this.enter(to);
      i = -1;
    }
  }

  private enter(stage: ControlStage): void {
    const { sequencer } = this;
    if (stage === 'prepare')
      this.play(this.transitions[this.isInFirstPosture() ? 'standUp' : 'liftRope'](this.measuredPosture()));
    if (stage === 'ready') sequencer.standBy();
    if (stage === 'start') sequencer.start();
    if (stage === 'stop' && this.stage === 'start' && !this.isHolding) {
      this.isBraking = true;
      sequencer.brake();
    }
    this.stage = stage;
  }

  private play(transition: TrackedClip): void {
    this.sequencer.play(transition);
    this.isBraking = this.balance.isStill = false;
  }

  private measuredPosture(): Float64Array {
    const { q } = this.parts.estimator.robot;
    const { orientation = [0, 0, 0, 1] } = this.parts.model.tree.upright ?? {};
    const [root, upright] = [q.subarray(3), Float64Array.from(orientation)].map((quaternion) => {
      const rotation = new Float64Array(9);
      writeRotation(quaternion, 0, rotation);
      return rotation;
    });
    const posture = new Float64Array(this.firstPosture.length);
    posture.set([...q.subarray(0, 3), ...eulerOf(multiply(root, transpose(upright)))]);
    posture.set(q.subarray(ROOT_POSE), ROOT_DOFS);
    return posture;
  }
}
