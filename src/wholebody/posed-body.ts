import { POSE_SIZE } from '../geometry/shapes.js';
import { curveSample, fillFromCurve } from '../math/knots.js';
import { linspace } from '../math/numbers.js';
import { UNSET } from '../math/trajectory.js';
import type { MotionSample } from '../model/arms.js';
import type { Body } from '../model/body.js';
import { writeConfiguration } from '../robot/ik/whole-body.js';
import { Frames, forwardKinematics } from '../robot/kinematics.js';
import { poseShapes } from '../robot/link-shapes.js';
import { dynamicsOf, type RobotModel } from '../robot/model.js';
import { locate, type Reference } from './reference.js';

// Straight lines between these stray by under half a millimetre.
const POSES_PER_SECOND = 200;

/** The robot's shapes as a reference moves them. */
export class PosedBody implements Body {
  readonly shapes: Body['shapes'];
  readonly times: number[];
  readonly poses: Float64Array[];
  private readonly reference: Reference;
  private readonly local = { t: UNSET };

  constructor(robot: RobotModel, reference: Reference) {
    const { postures } = reference;
    const body = dynamicsOf(robot);
    const [frames, posture, q] = [new Frames(body), curveSample(body.dofs), new Float64Array(body.dofs + 1)];
    const end = postures.times[postures.times.length - 1];
    this.shapes = robot.shapes;
    this.reference = reference;
    this.times = linspace(0, end, 1 + Math.ceil(end * POSES_PER_SECOND));
    this.poses = this.times.map((t) => {
      posture.t = t;
      fillFromCurve(postures, posture);
      forwardKinematics(frames, writeConfiguration(body, posture.values, q));
      return poseShapes(robot.shapes, frames, new Float64Array(POSE_SIZE * robot.shapes.length));
    });
  }

  pose(sample: MotionSample, out: Float64Array): void {
    const { poses, local } = this;
    locate(this.reference, sample, local);
    const place = Math.max(0, Math.min(poses.length - 1.000001, local.t / this.times[1]));
    const before = poses[Math.floor(place)];
    const after = poses[Math.floor(place) + 1];
    const share = place % 1;
    for (let i = 0; i < out.length; i++) out[i] = before[i] + share * (after[i] - before[i]);
  }
}
