import type { RobotMeasurement } from '../../../control/messages.js';
import { TURN } from '../../../math/numbers.js';
import type { Random } from '../../../math/random.js';
import { type Conditions, randomFor } from '../conditions.js';
import { emptyTruth, type Plant, type RobotTruth } from '../plant.js';
import type { Sensors } from './delay-line.js';
import { blur, turnQuaternion } from './noise.js';

/** Standard deviations at a `noise` of 1, drawn afresh for each number at each tick. */
const NOISE = { place: 0.001, turn: 0.002, rootVelocity: 0.02, q: 0.0005, qd: 0.05, ropeAngle: 0.05 };

/** The root's state and the rope's angle, as a good motion capture would give them. */
export class GivenSensors implements Sensors<RobotTruth & RobotMeasurement> {
  private readonly random: Random;
  private readonly turn = new Float64Array(3);

  constructor(
    private readonly joints: number,
    private readonly conditions: Pick<Conditions, 'noise' | 'seed' | 'ropeAngle'>,
  ) {
    this.random = randomFor('noise', conditions.seed);
  }

  blank(): RobotTruth & RobotMeasurement {
    return { t: 0, ...emptyTruth(this.joints), ropeAngle: undefined };
  }

  measure(plant: Plant, out: RobotTruth & RobotMeasurement): void {
    const { random, turn } = this;
    const { noise, ropeAngle } = this.conditions;
    plant.read(out);
    out.t = plant.t;
    if (noise > 0) {
      blur(out.root, noise * NOISE.place, random, 3);
      blur(turn.fill(0), noise * NOISE.turn, random);
      turnQuaternion(out.root, 3, turn);
      blur(out.rootVelocity, noise * NOISE.rootVelocity, random);
      blur(out.q, noise * NOISE.q, random);
      blur(out.qd, noise * NOISE.qd, random);
    }
    const angle = plant.ropeAngle + noise * NOISE.ropeAngle * random.normal();
    if (ropeAngle) out.ropeAngle = angle - TURN * Math.floor(angle / TURN);
  }
}
