import { Lattice } from '../../../math/lattice.js';
import { PITCH, X, Z } from '../../../math/root-axes.js';
import type { Vec3 } from '../../../math/spatial.js';
import type { Scenario } from '../../../model/scenario.js';
import { inverseDynamics } from '../../../robot/dynamics.js';
import { ArmKinematics } from '../../../robot/ik/arm-kinematics.js';
import { type Chain, moversOf } from '../../../robot/ik/chain.js';
import type { Range } from '../../../robot/ik/limb-pose.js';
import { frictionTorque, hasMotor, type Motor, torqueShareAt } from '../../../robot/motors.js';
import { followLeaders, ROOT_DOFS, ROOT_POSE, zeroConfiguration } from '../../../robot/multibody.js';
import { RobotState } from '../../../robot/state.js';
import type { Tally } from '../../arms/costs/cost.js';
import { JOINT_RANGE } from '../../arms/costs/limits.js';
import type { MotorLoads } from '../../arms/costs/motor-loads.js';
import type { ArmPath, SearchArm, Track } from '../../arms/planning-model.js';
import { sizeOf } from '../../tuning.js';
import { pitchingWaistOf, usableBy } from '../motor-groups.js';
import type { Standing } from '../standing.js';
import { ARM_SEARCH } from '../tuning.js';

// The root's degrees of freedom that a track has.
const SAGITTAL = [X, Z, PITCH];

/** An arm from a robot's file: its stops, its distance from the rest of the robot, and what its motors must give. */
export class RealArm extends ArmKinematics implements SearchArm {
  readonly side: number;
  readonly shoulder: Vec3;
  readonly reach: number;
  readonly ranges: Range[];
  private readonly stops: { name: string; lower: number; upper: number; slack: number }[];
  private readonly selfGaps: Lattice;
  private readonly limb: Chain;
  private readonly state: RobotState;
  private readonly world: Scenario['world'];
  /** Each driven joint's motors: those of both arms, if it stands for two that differ. */
  private readonly motors: Motor[][];
  /** Each joint that moves, as its degree of freedom, the driven joint that it goes with, and by how much. */
  private readonly gears: { dof: number; column: number; gain: number }[];
  private readonly caps: { torque: number; speed: number };
  /** The share of the waist's pitching motor that each N·m from this arm, and from any twin, takes. */
  private readonly ofWaist: number;
  private readonly configuration: Float64Array;
  private readonly rates: Float64Array;
  private readonly torques: Float64Array;
  private readonly motion: Record<'v' | 'a' | 'efforts', Float64Array>;

  constructor(standing: Standing, side: number, scenario: Scenario) {
    const { robot, tasks } = standing;
    const arm = tasks.arms[side];
    const { chain, ranges } = arm.task;
    const { body, joints, ownJoints } = chain;
    super(arm);
    this.side = side;
    this.shoulder = arm.shoulder;
    this.reach = arm.reach;
    this.ranges = ranges.slice(0, this.size).map(({ lower, upper }) => {
      const middle = Number.isFinite(lower + upper) ? (lower + upper) / 2 : 0;
      return { lower: Math.max(lower, middle - Math.PI), upper: Math.min(upper, middle + Math.PI) };
    });
    this.stops = ranges.slice(0, this.size).map(({ lower, upper }, i) => ({
      name: robot.tree.joints[joints[i]].name,
      lower,
      upper,
      // A narrow range cannot spare the whole margin.
      slack: Math.max(0, JOINT_RANGE.aim - (upper - lower) / 6),
    }));
    const angles = arm.easy.slice();
    this.selfGaps = new Lattice(this.size, ARM_SEARCH.lattice, (node) => {
      angles.set(node);
      return arm.clearance.spareAt(angles, ARM_SEARCH.ampleSelfGap * sizeOf(scenario));
    });

    this.limb = chain;
    this.state = new RobotState(body);
    this.world = scenario.world;
    const twins = tasks.armsMatch ? tasks.arms : [arm];
    this.motors = joints.map((_, i) => {
      const own = twins.map(({ task }) => robot.motors[task.chain.joints[i]]).filter(hasMotor);
      return [...new Map(own.map((motor) => [JSON.stringify(motor), motor])).values()];
    });
    this.gears = moversOf(chain).map(({ link, ...mover }) => ({ ...mover, dof: ROOT_DOFS + body.jointIndices[link] }));
    this.caps = usableBy('arms', standing, scenario);
    const waist = pitchingWaistOf(standing)
      .map((joint) => robot.motors[joint])
      .filter(hasMotor);
    this.ofWaist = twins.length / Math.min(...waist.map(({ drivingTorque }) => drivingTorque));
    this.configuration = zeroConfiguration(body);
    for (const [i, joint] of ownJoints.entries()) this.configuration[ROOT_POSE + joint] = arm.easy[i];
    [this.rates, this.torques] = [0, 0].map(() => new Float64Array(joints.length));
    const [v, a, efforts] = [0, 0, 0].map(() => new Float64Array(body.dofs));
    this.motion = { v, a, efforts };
  }

  tallyLimits(tally: Tally, angles: Float64Array, at: number): void {
    for (let i = 0; i < this.size; i++) {
      const { name, lower, upper, slack } = this.stops[i];
      tally.where = name;
      tally.atLeast(JOINT_RANGE, Math.min(angles[at + i] - lower, upper - angles[at + i]) + slack);
    }
  }

  selfGapAt(angles: Float64Array, at: number): number {
    return this.selfGaps.read(angles, at);
  }

  /** A motor counts as no stronger or faster than the body could stand. */
  addLoads(track: Track, { angles }: ArmPath, loads: MotorLoads): void {
    const { rates, torques, motors, caps } = this;
    for (let k = 1; k < track.times.length - 1; k++) {
      this.solveAt(track, angles, k);
      loads.waist[k - 1] += this.ofWaist * this.motion.efforts[PITCH];
      for (let i = 0; i < motors.length; i++) {
        let torqueShare = Math.abs(torques[i]) / caps.torque;
        let speedShare = Math.abs(rates[i]) / caps.speed;
        loads.violence[k - 1] = Math.max(loads.violence[k - 1], torqueShare, speedShare);
        for (let n = 0; n < motors[i].length; n++) {
          const motor = motors[i][n];
          const available = motor.drivingTorque * Math.max(ARM_SEARCH.leastTorque, torqueShareAt(motor, rates[i]));
          torqueShare = Math.max(torqueShare, Math.abs(torques[i] + frictionTorque(motor, rates[i])) / available);
          speedShare = Math.max(speedShare, Math.abs(rates[i]) / motor.speedLimit);
        }
        loads.addTorque(k - 1, torqueShare);
        loads.addSpeed(k - 1, speedShare);
      }
    }
  }

  /** Sets `rates` and `torques`, from the differences around an instant. */
  private solveAt({ times, roots }: Track, angles: Float64Array, k: number): void {
    const { size, gears, configuration: q, rates, torques, state } = this;
    const { v, a, efforts } = this.motion;
    const before = times[k] - times[k - 1];
    const after = times[k + 1] - times[k];
    const span = before + after;
    for (let i = 0, at = 3 * k; i < 3; i++, at++) {
      const rose = (roots[at] - roots[at - 3]) / before;
      const rises = (roots[at + 3] - roots[at]) / after;
      v[SAGITTAL[i]] = (after * rose + before * rises) / span;
      a[SAGITTAL[i]] = (2 * (rises - rose)) / span;
    }
    for (let n = 0; n < gears.length; n++) {
      const { dof, column, gain } = gears[n];
      if (column >= size) continue;
      const at = size * k + column;
      const rose = (angles[at] - angles[at - size]) / before;
      const rises = (angles[at + size] - angles[at]) / after;
      q[ROOT_POSE + this.limb.ownJoints[column]] = angles[at];
      rates[column] = (after * rose + before * rises) / span;
      v[dof] = gain * rates[column];
      a[dof] = (2 * gain * (rises - rose)) / span;
    }
    q[4] = Math.sin(roots[3 * k + 2] / 2);
    q[6] = Math.cos(roots[3 * k + 2] / 2);
    followLeaders(state.body, q);
    state.set(q, v);
    inverseDynamics(state, a, this.world, efforts);
    torques.fill(0);
    for (let n = 0; n < gears.length; n++) torques[gears[n].column] += gears[n].gain * efforts[gears[n].dof];
  }
}
