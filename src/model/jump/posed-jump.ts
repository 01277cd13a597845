import { InputError, requireOneOf } from '../../math/errors.js';
import { TURN } from '../../math/numbers.js';
import { type ScalarSample, scalarSample, Trajectory } from '../../math/trajectory.js';
import type { Scenario } from '../scenario.js';
import { Jump, JumpSample } from './jump.js';
import { DEFAULT_POSES, EASINGS, HOLDS, type Hold, PHASES, type Phase, type Poses } from './poses.js';

export interface PosedSample extends JumpSample {
  /** In radians, forward from hanging. */
  armSwing: ScalarSample;
  /** In metres. */
  armLift: ScalarSample;
  /** In radians. Left and right alternate, starting with left. */
  legs: ScalarSample[];
}

export interface PosedJumpOptions {
  /** The phase that starts at t = 0; `rise` by default. */
  from?: Phase;
  /** Freezes the body in the middle of this phase, the first time it gets there. */
  hold?: Hold;
  poses?: Poses;
}

const DEGREE = Math.PI / 180;

/** A jump with poses for arms and legs, which can start at any phase and hold in the air. */
export class PosedJump extends Trajectory<PosedSample> {
  readonly scenario: Scenario;
  readonly options: PosedJumpOptions;
  readonly jump: Jump;
  /** When the hold begins; Infinity without one. */
  readonly holdTime: number;
  private readonly poses: Poses;
  private readonly flutter: Poses['flutter'][Hold];
  /** The jump's own time at t = 0. */
  private readonly offset: number;
  private readonly progress = scalarSample();

  constructor(scenario: Scenario, options: PosedJumpOptions = {}) {
    super();
    const { from = 'rise', hold, poses = DEFAULT_POSES } = options;
    this.options = options;
    this.scenario = scenario;
    this.poses = poses;
    this.jump = new Jump(scenario, poses);
    const { phases, period, flightTime, apexTime } = this.jump;
    const first = phases.find(({ phase }) => phase === from);
    if (!first) throw new InputError(`from is "${from}", but must be one of: ${PHASES.join(', ')}.`);
    if (hold) requireOneOf('hold', hold, HOLDS);
    // Starting on the ground means before the first jump, at x = 0.
    this.offset = first.start < flightTime ? first.start : first.start - period;
    const frozenAt = hold === 'apex' ? apexTime : (phases[2].start + flightTime) / 2;
    this.holdTime = hold ? (frozenAt - this.offset + period) % period : Infinity;
    this.flutter = poses.flutter[hold ?? 'apex'];
  }

  /** When, but for a hold, it first comes to this long after a take-off. */
  timeOf(sinceTakeOff: number): number {
    return (sinceTakeOff - this.offset + this.jump.period) % this.jump.period;
  }

  createSample(): PosedSample {
    const legs = Array.from({ length: this.scenario.robot.legs }, scalarSample);
    return Object.assign(new JumpSample(), { armSwing: scalarSample(), armLift: scalarSample(), legs });
  }

  fill(sample: PosedSample): void {
    const { t } = sample;
    const held = Math.max(0, t - this.holdTime);
    // The nudge keeps rounding from labelling the first sample with the phase before.
    const jumpTime = Math.min(t, this.holdTime) + this.offset + (this.offset < 0 ? 1e-14 : 0);
    sample.t = jumpTime;
    this.jump.fill(sample);
    sample.t = t;
    if (t >= this.holdTime) sample.vx = sample.ax = sample.vz = sample.az = sample.soleVz = sample.soleAz = 0;

    const { phases, period } = this.jump;
    let index = 0;
    while (phases[index].phase !== sample.phase) index++;
    const { start, end } = phases[index];
    const from = this.poses.phases[phases[(index + phases.length - 1) % phases.length].phase];
    const to = this.poses.phases[sample.phase];
    // In a hold the pose finishes easing while the body stands still.
    const elapsed = jumpTime - period * Math.floor(jumpTime / period + 1e-12) - start + held;
    const x = Math.min(1, elapsed / (end - start));
    const pace = x < 1 ? 1 / (end - start) : 0;
    const easing = EASINGS[to.easing];
    const { progress } = this;
    progress.t = t;
    progress.value = x * (easing[0] + x * (easing[1] + x * easing[2]));
    progress.rate = pace * (easing[0] + x * (2 * easing[1] + 3 * x * easing[2]));
    progress.acceleration = pace * pace * (2 * easing[1] + 6 * x * easing[2]);
    const { height } = this.scenario.robot;
    this.blend(sample.armSwing, from.armSwingDegrees * DEGREE, to.armSwingDegrees * DEGREE);
    this.blend(sample.armLift, from.armLift * height, to.armLift * height);

    const frequency = TURN / this.flutter.period;
    for (let i = 0; i < sample.legs.length; i++) {
      const leg = sample.legs[i];
      this.blend(leg, from.legDegrees * DEGREE, to.legDegrees * DEGREE);
      if (held === 0) continue;
      const amplitude = (i % 2 === 0 ? DEGREE : -DEGREE) * this.flutter.degrees;
      leg.value += amplitude * Math.sin(frequency * held);
      leg.rate += amplitude * frequency * Math.cos(frequency * held);
      leg.acceleration -= amplitude * frequency ** 2 * Math.sin(frequency * held);
    }
  }

  private blend(out: ScalarSample, from: number, to: number): void {
    out.t = this.progress.t;
    out.value = from + (to - from) * this.progress.value;
    out.rate = (to - from) * this.progress.rate;
    out.acceleration = (to - from) * this.progress.acceleration;
  }
}
