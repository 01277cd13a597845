import type { ControlLoop } from '../../control/control-loop.js';
import { TURN } from '../../math/numbers.js';
import { eulerOf, writeRotation } from '../../math/rotation.js';
import { distance, multiply, pointOf, transform, transpose } from '../../math/spatial.js';
import { emptyTruth, type Plant, type RobotTruth } from './plant.js';
import type { EstimateErrors, EstimateFrame } from './result.js';
import { Tally } from './tally.js';

/** Compares the controller's estimate with what MuJoCo's robot does. A rehearsal starts in the reference's own frame. */
export class EstimateLog {
  private readonly truth: RobotTruth;
  private readonly tallies = { height: new Tally(), speed: new Tally(), tilt: new Tally(), pull: new Tally() };
  private readonly rotations = [new Float64Array(9), new Float64Array(9)];

  constructor(private readonly loop: ControlLoop) {
    this.truth = emptyTruth(loop.estimator.robot.jointAngles.length);
  }

  /** Straight after a tick of the controller. */
  observe(plant: Plant, isSkipping: boolean): void {
    const { truth, tallies, rotations } = this;
    const { robot, odometry } = this.loop.estimator;
    const { q, v } = robot;
    const { root, rootVelocity } = truth;
    plant.read(truth);
    writeRotation(root, 3, rotations[0]);
    writeRotation(q, 3, rotations[1]);
    if (!isSkipping) return;
    tallies.height.add(q[2] - root[2]);
    // In the root's own axes, since no on-board sensor can keep the heading.
    const [real, believed] = [rootVelocity, v].map((each, i) => transform(transpose(rotations[i]), pointOf(each, 0)));
    tallies.speed.add(distance(real, believed));
    const [, , , , , , x, y, z] = rotations[1];
    tallies.tilt.add(Math.hypot(x - rotations[0][6], y - rotations[0][7], z - rotations[0][8]));
    tallies.pull.add(odometry.rope.share);
  }

  frame(): EstimateFrame {
    const { estimator, rope } = this.loop;
    const { robot, odometry } = estimator;
    return {
      root: robot.q.slice(0, 7),
      velocity: robot.v.slice(0, 3),
      loads: odometry.contacts.map(({ force }) => force[2]),
      pull: odometry.rope.share,
      ropeLag: TURN * rope.lag,
    };
  }

  errors(): EstimateErrors {
    const { height, speed, tilt, pull } = this.tallies;
    const [{ q }, { root }] = [this.loop.estimator.robot, this.truth];
    return {
      height: height.spread(),
      speed: speed.spread(),
      tilt: tilt.spread(),
      pull: pull.spread(),
      place: Math.hypot(q[0] - root[0], q[1] - root[1]),
      heading: eulerOf(multiply(this.rotations[1], transpose(this.rotations[0])))[2],
    };
  }
}
