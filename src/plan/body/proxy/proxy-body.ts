import { POSE_SIZE, shapeIndex } from '../../../geometry/shapes.js';
import { PITCH, X, Z } from '../../../math/root-axes.js';
import { distance, type Vec3 } from '../../../math/spatial.js';
import { type MotionSample, SIDES } from '../../../model/arms.js';
import type { Body } from '../../../model/body.js';
import { type Standing, stateAt } from '../standing.js';
import type { ProxyTrunk } from './proxy-trunk.js';

/** The two capsules of an arm. `side` is the arm that they follow, and `sign` that of the y at which they are put. */
interface ArmCapsules {
  side: number;
  sign: number;
  upper: number;
  forearm: number;
  shoulder: Vec3;
  forearmShare: number;
}

export interface ProxyShapes {
  shapes: Body['shapes'];
  arms: ArmCapsules[];
}

/** `folds` adds the left arm's mirror image beside the right arm, for a search that watches only that side. */
export function proxyShapesOf({ robot, body, tasks, posture }: Standing, folds: boolean): ProxyShapes {
  const { shapes } = robot;
  const atRest = stateAt(body, posture);
  const arms = SIDES.map((name, side): ArmCapsules => {
    const [upper, forearm] = ['upper arm', 'forearm'].map((part) => shapeIndex(shapes, `${name} ${part}`));
    const [elbow, wrist] = shapes[forearm].points.map((point) => atRest.point(point));
    const forearmShare = distance(elbow, wrist) / distance(elbow, atRest.point(robot.arms[side].hand));
    return { side, sign: 1 - 2 * side, upper, forearm, shoulder: tasks.arms[side].shoulder, forearmShare };
  });
  if (!folds) return { shapes, arms };
  const [left] = arms;
  const images = [left.upper, left.forearm].map((i) => ({ ...shapes[i], name: `mirrored ${shapes[i].name}` }));
  const image = { ...left, sign: -1, upper: shapes.length, forearm: shapes.length + 1 };
  return { shapes: [...shapes, ...images], arms: [...arms, image] };
}

/** Writes where an elbow is, in its arm's coordinates, given where its hand is. */
export type Elbows = (side: number, sample: MotionSample, hand: Float64Array, out: Float64Array) => void;

/** A proxy's trunk and legs, with arms that run straight from shoulder to elbow to hand. */
export class ProxyBody implements Body {
  readonly shapes: Body['shapes'];
  private readonly arms: ArmCapsules[];
  private readonly trunk: ProxyTrunk;
  private readonly elbows: Elbows;
  private readonly elbow = new Float64Array(3);

  constructor({ shapes, arms }: ProxyShapes, trunk: ProxyTrunk, elbows: Elbows) {
    this.shapes = shapes;
    this.arms = arms;
    this.trunk = trunk;
    this.elbows = elbows;
  }

  pose(sample: MotionSample, poses: Float64Array): void {
    const { elbow } = this;
    const { root, hands } = this.trunk.place(sample);
    this.trunk.poseShapes(sample, poses);
    const sine = Math.sin(root[PITCH]);
    const cosine = Math.cos(root[PITCH]);
    for (let n = 0; n < this.arms.length; n++) {
      const { side, sign, upper, forearm, shoulder, forearmShare } = this.arms[n];
      const hand = hands[side];
      this.elbows(side, sample, hand, elbow);
      for (let axis = 0, i = POSE_SIZE * upper, j = POSE_SIZE * forearm; axis < 3; axis++, i++, j++) {
        poses[i + 3] = (elbow[axis] - shoulder[axis]) / 2;
        poses[i] = elbow[axis] - poses[i + 3];
        poses[j + 3] = (forearmShare * (hand[axis] - elbow[axis])) / 2;
        poses[j] = elbow[axis] + poses[j + 3];
      }
      for (let part = 0; part < 4; part++) {
        const at = POSE_SIZE * (part < 2 ? upper : forearm) + 3 * (part % 2);
        const x = poses[at];
        poses[at] = cosine * x + sine * poses[at + 2] + (part % 2 === 0 ? root[X] : 0);
        poses[at + 1] *= sign;
        poses[at + 2] = cosine * poses[at + 2] - sine * x + (part % 2 === 0 ? root[Z] : 0);
      }
    }
  }
}
