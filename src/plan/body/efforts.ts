import { type CurveSample, curveSample } from '../../math/knots.js';
import { clamp } from '../../math/numbers.js';
import { type Pair, pairOf } from '../../math/pair.js';
import { add, cross, pointOf, scale, subtract, type Vec3, ZERO } from '../../math/spatial.js';
import type { WorldSpec } from '../../model/scenario.js';
import type { PosedClip, Span } from '../../motion/clip.js';
import type { Cue } from '../../motion/cue.js';
import { JointMotion, type JointSample } from '../../motion/joint-motion.js';
import type { Playback } from '../../motion/playback.js';
import { loadLeaders } from '../../robot/mimics.js';
import { dynamicsOf, type RobotModel } from '../../robot/model.js';
import { frictionTorque } from '../../robot/motors.js';
import { ROOT_DOFS } from '../../robot/multibody.js';
import type { RopeForces } from '../rope-forces.js';
import { CHECKS } from './tuning.js';
import { Wrenches } from './wrenches.js';

/** The forces that one instant takes. */
export interface Forces {
  /** Whether any foot is on the floor, and whether the left is and the right is. */
  contact: boolean;
  contacts: Pair<boolean>;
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

/** What solved `loads` ask of the feet that are down, beyond their friction and their edges. */
export function beyondSoles(
  robot: RobotModel,
  world: WorldSpec,
  loads: Wrenches,
  contacts: Pair<boolean>,
): Pick<Forces, 'residualForce' | 'residualMoment'> {
  const down = [0, 1].filter((side) => contacts[side]);
  const middle = scale(down.map((side) => pointOf(loads.soles[side], 0)).reduce(add), 1 / down.length);
  let [residualForce, residualMoment] = [ZERO, ZERO];
  for (const side of down) {
    const [{ heel, toe, halfWidth }, [cosine, sine]] = [robot.legs[side], loads.headings[side]];
    const [[x, y, z], [, , , roll, pitch]] = [loads.feet[side], loads.alongSoles[side]];
    const pressure = Math.max(0, z);
    const slipping = Math.max(0, 1 - (world.footFriction * pressure) / (Math.hypot(x, y) || 1));
    const missing: Vec3 = [slipping * x, slipping * y, z - pressure];
    const beyond = (moment: number, lever: number): number =>
      moment - clamp(moment, -pressure * lever, pressure * lever);
    const [across, along] = [beyond(roll, halfWidth), beyond(pitch, (toe - heel) / 2)];
    const tipping: Vec3 = [cosine * across - sine * along, sine * across + cosine * along, 0];
    residualForce = add(residualForce, missing);
    residualMoment = add(residualMoment, add(cross(subtract(pointOf(loads.soles[side], 0), middle), missing), tipping));
  }
  return { residualForce, residualMoment };
}

/** Inverse dynamics of a robot's clips, with the forces of the ground and the rope. */
export class EffortMeter {
  readonly loads: Wrenches;
  readonly posture: CurveSample;
  private readonly robot: RobotModel;
  private readonly world: WorldSpec;
  readonly playback: Playback<PosedClip>;
  private readonly joints: JointMotion;
  private readonly rope: RopeForces;

  constructor(robot: RobotModel, world: WorldSpec, playback: Playback<PosedClip>, rope: RopeForces) {
    this.robot = robot;
    this.world = world;
    this.playback = playback;
    this.joints = new JointMotion(playback, robot.tree);
    this.rope = rope;
    this.loads = new Wrenches(robot, dynamicsOf(robot), world);
    this.posture = curveSample(ROOT_DOFS + robot.motors.length);
  }

  /** All of the motion but the repeats of a clip whose rope pulls as it did before, and whose forces are so the same. */
  distinctSpans(): Span[] {
    const sameForce = CHECKS.sameForce * this.robot.dimensions.mass * this.world.gravity;
    const kept: Cue<PosedClip>[] = [];
    for (const cue of this.playback.cues) {
      const isSame = ({ clip, from }: Cue<PosedClip>): boolean =>
        clip === cue.clip && this.rope.difference(cue.from, from, clip.duration) <= sameForce;
      if (!kept.slice(-CHECKS.remembered).some(isSame)) kept.push(cue);
    }
    return kept.map(({ from, clip }) => [from, from + clip.duration]);
  }

  frameAt(t: number): EffortFrame {
    return { ...this.joints.sample(t), ...this.forcesAt(t) };
  }

  /** It leaves `posture` and `loads` at that time too. */
  forcesAt(t: number): Forces {
    const { loads, posture, robot, world } = this;
    posture.t = t;
    const cue = this.playback.cueAt(posture);
    const contacts = pairOf((side) => cue.isDown(side, posture));
    const contact = contacts.includes(true);
    cue.fillPosture(cue.clip.postures, posture);
    loads.solve(posture, this.rope.at(t), contacts);
    const efforts = loads.efforts.slice(ROOT_DOFS);
    for (let i = 0; i < efforts.length; i++) efforts[i] += frictionTorque(robot.motors[i], loads.v[ROOT_DOFS + i]);
    loadLeaders(robot.tree, efforts, 0);
    const [force, moment] = [pointOf(loads.wrench, 0), pointOf(loads.wrench, 1)];
    const forces = { contact, contacts, efforts };
    if (!contact)
      return { ...forces, groundForce: ZERO, centreOfPressure: 0, residualForce: force, residualMoment: moment };

    const { centreOfMass } = loads.state;
    const bears = force[2] > LEAST_LOAD * robot.dimensions.mass * world.gravity;
    const centreOfPressure = bears ? centreOfMass[0] - (moment[1] + centreOfMass[2] * force[0]) / force[2] : 0;
    return { ...forces, groundForce: force, centreOfPressure, ...beyondSoles(robot, world, loads, contacts) };
  }
}
