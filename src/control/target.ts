import { linspace } from '../math/numbers.js';
import { AXES } from '../math/trajectory.js';
import type { MotionSample } from '../model/arms.js';
import { inverseDynamics, subtractLoad } from '../robot/dynamics.js';
import { type Frames, framesAt } from '../robot/kinematics.js';
import { pairOf } from '../robot/limbs.js';
import { dynamicsOf } from '../robot/model.js';
import { ROOT_DOFS, ROOT_POSE } from '../robot/multibody.js';
import type { WholeBodyPlan } from '../wholebody/plan.js';
import { type JointSample, ROOT_COORDINATES } from '../wholebody/reference.js';
import { RopeForces } from '../wholebody/rope-forces.js';
import { BodyState } from './body-state.js';

// Several to the time over which the rope's force is averaged.
const FORCES_PER_SECOND = 100;

export function standingFrames({ robot, joints }: WholeBodyPlan): Frames {
  const { positions, orientation } = joints.sample(0);
  const q = [...positions.subarray(0, ROOT_COORDINATES), ...orientation, ...positions.subarray(ROOT_COORDINATES)];
  return framesAt(dynamicsOf(robot), Float64Array.from(q));
}

/** Six numbers a row: the force on the left hand, and on the right. */
function ropeForceTable(plan: WholeBodyPlan, until: number): Float64Array {
  const rows = Math.ceil(until * FORCES_PER_SECOND) + 5;
  const times = linspace(0, rows / FORCES_PER_SECOND, rows + 1);
  const forces = new RopeForces();
  for (const frame of plan.replay(times)) forces.add(frame);
  return Float64Array.from(times.flatMap((t) => forces.at(t).flat()));
}

/** What the plan does at one time. */
export class Target extends BodyState {
  readonly a: Float64Array;
  readonly sample: MotionSample;
  /** The same, as far ahead as the hands lead. */
  readonly handSample: MotionSample;
  /** The rope's load on each hand. */
  readonly pulls = pairOf(() => new Float64Array(6));
  /** Of the ground: the force, and the moment about the centre of mass. */
  readonly wrench = new Float64Array(6);
  private readonly plan: WholeBodyPlan;
  private readonly joints: JointSample;
  private readonly ropeForces: Float64Array;
  private readonly efforts: Float64Array;

  /** The rope's force is known until `until`. In the stop it depends on how the toes catch the rope, and counts as none. */
  constructor(plan: WholeBodyPlan, standing: Frames, until: number) {
    super(plan.robot, standing);
    this.plan = plan;
    this.a = this.v.slice();
    this.efforts = this.v.slice();
    this.sample = plan.motion.createSample();
    this.handSample = plan.motion.createSample();
    this.joints = plan.joints.createSample();
    this.ropeForces = ropeForceTable(plan, until);
  }

  follow(schedule: { t: number }, rope: { lead: number }): void {
    const { plan, joints, sample, handSample } = this;
    joints.t = sample.t = schedule.t;
    handSample.t = schedule.t + rope.lead;
    plan.joints.fill(joints);
    plan.motion.fill(sample);
    plan.motion.fill(handSample);
    this.readJoints();
    this.update();
    this.readPulls();
    this.findWrench();
  }

  private readJoints(): void {
    const { q, v, a } = this;
    const { positions, velocities, accelerations, orientation, angularVelocity, angularAcceleration } = this.joints;
    for (let i = 0; i < positions.length; i++) {
      const joint = i - ROOT_COORDINATES;
      q[joint < 0 ? i : ROOT_POSE + joint] = positions[i];
      v[joint < 0 ? i : ROOT_DOFS + joint] = velocities[i];
      a[joint < 0 ? i : ROOT_DOFS + joint] = accelerations[i];
    }
    q.set(orientation, ROOT_COORDINATES);
    v.set(angularVelocity, ROOT_COORDINATES);
    a.set(angularAcceleration, ROOT_COORDINATES);
  }

  private readPulls(): void {
    const { ropeForces: table, pulls } = this;
    const place = Math.max(0, Math.min(this.handSample.t * FORCES_PER_SECOND, table.length / 6 - 1.000001));
    const known = this.sample.stage === 'stop' ? 0 : 1;
    for (let i = 0, at = 6 * Math.floor(place); i < 6; i++, at++)
      pulls[i < AXES.length ? 0 : 1][i % 3] = known * (table[at] + (place % 1) * (table[at + 6] - table[at]));
  }

  private findWrench(): void {
    const { state, efforts, wrench, hands, q } = this;
    const { centreOfMass: c } = state;
    inverseDynamics(state, this.a, this.plan.summary.scenario.world, efforts);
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
