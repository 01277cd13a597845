import type { SelfClearance } from '../../plan/body/self-clearance.js';
import { SelfGaps } from '../../robot/collision/gaps.js';
import { Frames, forwardKinematics } from '../../robot/kinematics.js';
import { dynamicsOf, type RobotModel } from '../../robot/model.js';
import { ROOT_POSE, zeroConfiguration } from '../../robot/multibody.js';
import { emptyTruth, type Plant } from './plant.js';

/** Measures how near the robot comes to itself. Where it meets itself, MuJoCo holds the parts apart. */
export class SelfWatch {
  nearest: SelfClearance | undefined;
  private readonly gaps: SelfGaps;
  private readonly frames: Frames;
  private readonly q: Float64Array;
  private readonly truth: ReturnType<typeof emptyTruth>;

  constructor(robot: RobotModel) {
    const body = dynamicsOf(robot);
    this.gaps = new SelfGaps(body, robot.collision);
    this.frames = new Frames(body);
    this.q = zeroConfiguration(body);
    // The gaps depend on the joints alone.
    this.truth = { ...emptyTruth(robot.motors.length), q: this.q.subarray(ROOT_POSE) };
  }

  observe(plant: Plant): void {
    const { gaps, frames } = this;
    plant.read(this.truth);
    forwardKinematics(frames, this.q);
    gaps.place(frames);
    const found = gaps.nearest(gaps.pairs, this.nearest?.minimum);
    if (found)
      this.nearest = { minimum: found.spare, links: [found.pair.first.name, found.pair.second.name], t: plant.t };
  }
}
