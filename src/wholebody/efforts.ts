import { type CurveSample, curveSample, fillFromCurve } from '../math/knots.js';
import { clamp } from '../math/numbers.js';
import { add, cross, pointOf, scale, subtract, type Vec3, ZERO } from '../math/spatial.js';
import type { Trajectory } from '../math/trajectory.js';
import type { MotionSample } from '../model/arms.js';
import type { WorldSpec } from '../model/scenario.js';
import { loadLeaders } from '../robot/mimics.js';
import { dynamicsOf, type RobotModel } from '../robot/model.js';
import { frictionTorque } from '../robot/motors.js';
import { ROOT_DOFS } from '../robot/multibody.js';
import { Loads } from './loads.js';
import { JointMotion, type JointSample, locate, type Reference } from './reference.js';
import type { RopeForces } from './rope-forces.js';
import { CHECKS } from './tuning.js';

/** The forces that one instant takes. */
export interface Forces {
  contact: boolean;
  /** What each motor must give, its rotor and friction included. */
  efforts: Float64Array;
  /** On both feet together. */
  groundForce: Vec3;
  /** Where the ground force would have to act, along x, inside the soles or not; 0 when they bear nothing. */
  centreOfPressure: number;
  /** What no contact explains, and so would have to act on the root. In stance, it is what the soles cannot give. */
  residualForce: Vec3;
  residualMoment: Vec3;
}

/** The robot's state at one time, and the forces that it takes. */
export interface EffortFrame extends JointSample, Forces {}

// In weights: below this the centre of pressure is all but 0 over 0.
const LEAST_LOAD = 0.02;

/** Inverse dynamics of a reference, with the forces of the ground and the rope. */
export class EffortMeter {
  readonly loads: Loads;
  readonly posture: CurveSample;
  private readonly robot: RobotModel;
  private readonly world: WorldSpec;
  private readonly reference: Reference;
  private readonly joints: JointMotion;
  private readonly motion: Trajectory<MotionSample>;
  private readonly sample: MotionSample;
  private readonly rope: RopeForces;

  constructor(
    robot: RobotModel,
    world: WorldSpec,
    reference: Reference,
    motion: Trajectory<MotionSample>,
    rope: RopeForces,
  ) {
    this.robot = robot;
    this.world = world;
    this.reference = reference;
    this.joints = new JointMotion(reference, robot.tree);
    this.motion = motion;
    this.sample = motion.createSample();
    this.rope = rope;
    this.loads = new Loads(robot, dynamicsOf(robot), world);
    this.posture = curveSample(reference.postures.size);
  }

  /** All of a motion but the steady skips whose rope pulls as an earlier one's did, and whose forces are so the same. */
  distinctSpans(duration: number): [from: number, to: number][] {
    const { from, period, repeats } = this.reference.cycle;
    const sameForce = CHECKS.sameForce * this.robot.dimensions.mass * this.world.gravity;
    const kept = [from];
    for (let repeat = 1; repeat <= repeats; repeat++) {
      const start = from + repeat * period;
      if (kept.slice(-CHECKS.remembered).every((other) => this.rope.difference(start, other, period) > sameForce))
        kept.push(start);
    }
    const end = Math.min(duration, from + (repeats + 1) * period);
    return [
      [0, Math.min(from, end)],
      ...kept.map((start): [number, number] => [start, Math.min(end, start + period)]),
      [end, duration],
    ];
  }

  frameAt(t: number): EffortFrame {
    return { ...this.joints.sample(t), ...this.forcesAt(t) };
  }

  /** It leaves `posture` and `loads` at that time too. */
  forcesAt(t: number): Forces {
    const { loads, posture, robot, world } = this;
    const { contact } = this.motion.sample(t, this.sample);
    locate(this.reference, this.sample, posture);
    fillFromCurve(this.reference.postures, posture);
    loads.solve(posture, this.rope.at(t), contact);
    const efforts = loads.efforts.slice(ROOT_DOFS);
    for (let i = 0; i < efforts.length; i++) efforts[i] += frictionTorque(robot.motors[i], loads.v[ROOT_DOFS + i]);
    loadLeaders(robot.tree, efforts, 0);
    const [force, moment] = [pointOf(loads.wrench, 0), pointOf(loads.wrench, 1)];
    if (!contact)
      return { contact, efforts, groundForce: ZERO, centreOfPressure: 0, residualForce: force, residualMoment: moment };

    const { centreOfMass } = loads.state;
    const middle = scale(add(pointOf(loads.soles[0], 0), pointOf(loads.soles[1], 0)), 0.5);
    let [residualForce, residualMoment] = [ZERO, ZERO];
    loads.feet.forEach(([x, y, z, , pitch], side) => {
      const { heel, toe } = robot.legs[side];
      const pressure = Math.max(0, z);
      const slipping = Math.max(0, 1 - (world.footFriction * pressure) / (Math.hypot(x, y) || 1));
      const most = (pressure * (toe - heel)) / 2;
      const missing: Vec3 = [slipping * x, slipping * y, z - pressure];
      const tipping = add(cross(subtract(pointOf(loads.soles[side], 0), middle), missing), [
        0,
        pitch - clamp(pitch, -most, most),
        0,
      ]);
      [residualForce, residualMoment] = [add(residualForce, missing), add(residualMoment, tipping)];
    });
    const bears = force[2] > LEAST_LOAD * robot.dimensions.mass * world.gravity;
    const centreOfPressure = bears ? centreOfMass[0] - (moment[1] + centreOfMass[2] * force[0]) / force[2] : 0;
    return { contact, efforts, groundForce: force, centreOfPressure, residualForce, residualMoment };
  }
}
